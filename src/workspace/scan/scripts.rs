//! Scripts that have no extension, and tell their language by a `#!` line.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::base::RelPath;

/// Linux reads no more of a `#!` line.
const MAX_LINE_BYTES: usize = 256;
/// Programs that only find and start the one that is named after them.
const LAUNCHERS: [&str; 4] = ["env", "npx", "bunx", "pnpx"];

/// The program that runs a script, without its folder and version. A file with an extension goes by that instead.
pub fn interpreter<'t>(path: &RelPath, text: &'t str) -> Option<&'t str> {
    let line = text.strip_prefix("#!").filter(|_| may_be_script(path))?;
    let line = line[..line.floor_char_boundary(MAX_LINE_BYTES - "#!".len())].lines().next()?;
    let words = line.split_whitespace().filter(|word| !word.starts_with('-') && !word.contains('='));
    let program = words.filter_map(|word| word.rsplit('/').next()).find(|name| !LAUNCHERS.contains(name))?;
    Some(program.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.'))
}

pub fn may_be_script(path: &RelPath) -> bool {
    !path.file_name().contains('.')
}

/// The same for a regular file on disk.
pub(super) fn interpreter_on_disk(root: &Path, path: &RelPath) -> Option<String> {
    let file = may_be_script(path).then(|| File::open(path.to_path(root)))?.ok()?;
    let mut start = Vec::with_capacity(MAX_LINE_BYTES);
    file.take(MAX_LINE_BYTES as u64).read_to_end(&mut start).ok()?;
    interpreter(path, &String::from_utf8_lossy(&start)).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interpreter_is_named_without_folder_launcher_or_version() {
        let lines = [
            ("#!/bin/sh -e\n", Some("sh")),
            ("#! /usr/bin/python3.11\r\nimport os", Some("python")),
            ("#!/usr/bin/env -S NODE_ENV=test npx --yes tsx", Some("tsx")),
            ("#!/usr/bin/env\nruby", None),
            ("# /bin/sh", None),
            ("#!", None),
        ];
        for (text, wanted) in lines {
            assert_eq!(interpreter("bin/tool".into(), text), wanted, "{text}");
        }
        assert_eq!(interpreter("bin/tool.txt".into(), "#!/bin/sh"), None);
    }
}
