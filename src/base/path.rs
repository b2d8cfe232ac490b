//! Paths as the index spells them: from the project's root, with `/` on every system, and empty for the root itself.

/// The folder that holds `path`.
pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn name_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The folders around `path`, innermost first, down to the root.
pub fn folders_around(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder_of(path)), |folder| (!folder.is_empty()).then(|| folder_of(folder)))
}

/// What is left of a path that is `folder` or lies in it.
pub fn below<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    if folder.is_empty() {
        return Some(path);
    }
    let rest = path.strip_prefix(folder)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

/// Whether a path is `folder` or lies in it.
pub fn is_within(path: &str, folder: &str) -> bool {
    below(path, folder).is_some()
}

/// Whether `ending` is the last whole segments of `path`.
pub fn ends_in(path: &str, ending: &str) -> bool {
    path.strip_suffix(ending).is_some_and(|start| start.is_empty() || start.ends_with('/'))
}

/// How many leading segments two paths share.
pub fn shared_segments(first: &str, second: &str) -> usize {
    first.split('/').zip(second.split('/')).take_while(|(a, b)| a == b).count()
}

/// Follows a relative path from a folder. A result outside the root starts with `..`, and so matches no file.
pub fn join(folder: &str, relative: &str) -> String {
    let mut segments: Vec<&str> = Vec::new();
    for segment in folder.split('/').chain(relative.split('/')) {
        match segment {
            "" | "." => {}
            ".." if segments.last().is_some_and(|last| *last != "..") => drop(segments.pop()),
            _ => segments.push(segment),
        }
    }
    segments.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_compared_by_whole_segments() {
        assert_eq!(
            [below("app/a.py", "app"), below("app", "app"), below("apps/a.py", "app")],
            [Some("a.py"), Some(""), None]
        );
        assert!(ends_in("app/a.py", "a.py") && !ends_in("app/data.py", "a.py"));
        assert_eq!(shared_segments("app/a/x.py", "app/ab/x.py"), 1);
    }

    #[test]
    fn the_root_is_the_empty_path() {
        assert_eq!(folders_around("a/b/c.py").collect::<Vec<_>>(), ["a/b", "a", ""]);
        assert_eq!([join("a/b", "../../c"), join("a", "../../c"), join("a", "..")], ["c", "../c", ""]);
    }
}
