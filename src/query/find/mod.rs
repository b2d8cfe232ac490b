//! From what a user has typed to the symbols, settings or files that it means.
//!
//! A function here returns every match, the likeliest first, and nothing if there is none. It never picks one for the
//! user.

mod files;
mod library;
mod matches;
mod messages;
mod names;
mod places;
mod qualified;
mod search;
mod settings;
mod similar;
mod traces;

pub use files::{settings_files, source_files};
pub use library::library_symbols;
pub use matches::{Match, code_matches, with_settings};
pub use messages::{Message, messages};
pub use names::lists::{Listed, items_of, listed};
pub use names::symbols;
pub use places::{LineRange, line_range};
pub use search::{MAX_RANKED, owner_of, prominence, terms};
pub use settings::{MAX_LEADING_KEYS, settings_named, why_not_code};
pub use similar::similar_symbols;
pub use traces::{Frame, Trace, trace};

/// Indexes a project of these files, and asks it a question.
#[cfg(test)]
fn ask(files: &[(&str, &str)], question: impl Fn(&crate::query::snapshot::Snapshot)) {
    use crate::index::{Index, NoProgress};
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let mut index = Index::open(crate::workspace::Workspace::open(Some(folder.path())).unwrap(), &NoProgress).unwrap();
    let asked = index.read(&NoProgress, |index, store| {
        question(&crate::query::snapshot::Snapshot::new(index, store));
        Ok(())
    });
    asked.unwrap();
}
