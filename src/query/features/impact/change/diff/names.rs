//! The ways in which a diff spells a path.

use std::path::{Component, Path};

/// The path after `---` or `+++`, unless the line says that there is no such file.
pub fn in_marker(marker: &str) -> Option<String> {
    // A time or a revision may follow a tab. `diff -N` dates a missing file at the start of Unix time.
    let (path, remark) = marker.split_once('\t').unwrap_or((marker, ""));
    let is_at_epoch = remark.starts_with("1969-12-31") || remark.starts_with("1970-01-01");
    let is_missing = path == "/dev/null" || marker.ends_with("(nonexistent)") || is_at_epoch;
    (!is_missing).then(|| if path.starts_with('"') { unquoted(path) } else { path.replace('\\', "/") })
}

/// The one path that both names after `diff --git` end in, whatever their prefixes are. A name may hold spaces.
pub fn in_git_header(names: &str) -> Option<String> {
    /// Each space is tried as the border between the names, and no real path has more.
    const MAX_SPACES: usize = 256;
    let shared_at = |(at, _): (usize, &str)| {
        let (old, new) = (unquoted(&names[..at]), unquoted(&names[at + 1..]));
        let pairs = old.rsplit('/').zip(new.rsplit('/'));
        let mut shared: Vec<_> = pairs.take_while(|(old, new)| old == new).map(|(segment, _)| segment).collect();
        shared.reverse();
        Some(shared.join("/")).filter(|path| !path.is_empty())
    };
    names.match_indices(' ').take(MAX_SPACES).filter_map(shared_at).max_by_key(String::len)
}

/// Git puts an unusual path in quotes, with C's escapes.
pub fn unquoted(written: &str) -> String {
    let Some(quoted) = written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return written.to_owned();
    };
    let (mut bytes, mut rest) = (Vec::new(), quoted.as_bytes());
    loop {
        let (byte, after) = match rest {
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', after @ ..] => {
                ((a & 7) << 6 | (b & 7) << 3 | c & 7, after)
            }
            [b'\\', b't', after @ ..] => (b'\t', after),
            [b'\\', b'n', after @ ..] => (b'\n', after),
            [b'\\', b'r', after @ ..] => (b'\r', after),
            [b'\\', byte, after @ ..] | [byte, after @ ..] => (*byte, after),
            [] => return String::from_utf8_lossy(&bytes).into_owned(),
        };
        bytes.push(byte);
        rest = after;
    }
}

/// Whether a path names something below the folder that it starts from.
pub fn is_inside(path: &str) -> bool {
    !path.is_empty()
        && path.split('/').next() != Some(".")
        && Path::new(path).components().all(|it| matches!(it, Component::Normal(_)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_prefixes_are_dropped() {
        for names in
            ["a/b/x y.py b/b/x y.py", "b/x y.py b/x y.py", "c/b/x y.py w/b/x y.py", "\"1/b/x y.py\" \"2/b/x y.py\""]
        {
            assert_eq!(in_git_header(names).as_deref(), Some("b/x y.py"), "{names}");
        }
    }
}
