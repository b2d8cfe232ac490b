//! Keeps a page of the manual equal to what a test generates from the source.

/// Fails with the command that updates the page. Under that command it writes the page instead.
#[track_caller]
pub fn assert_page_is(path: &str, current: &str, update_command: &str) {
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        std::fs::write(path, current).unwrap();
    } else {
        assert!(std::fs::read_to_string(path).unwrap() == current, "run `{update_command}`");
    }
}
