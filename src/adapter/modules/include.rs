//! `#include`, without knowing the build's include folders.

use super::{Resolved, Resolver, Tree, folder_of, folders_around, join, name_of};

/// A project's file of one of these names is meant only by the files around it.
const STANDARD_HEADERS: [&str; 14] = [
    "assert.h", "ctype.h", "errno.h", "float.h", "limits.h", "locale.h", "math.h", "memory.h", "signal.h", "stddef.h",
    "stdint.h", "stdio.h", "string.h", "time.h",
];

pub struct Include;

impl Resolver for Include {
    fn resolve(&self, tree: &mut dyn Tree, from: &str, specifier: &str) -> Resolved {
        if let Some(nearby) =
            folders_around(from).map(|folder| join(folder, specifier)).find(|path| tree.has_file(path))
        {
            return Resolved::File(nearby);
        }
        if STANDARD_HEADERS.contains(&specifier) {
            return Resolved::Library;
        }
        let ending = format!("/{specifier}");
        let shared =
            |path: &String| folder_of(path).split('/').zip(from.split('/')).take_while(|(a, b)| a == b).count();
        let candidates = tree.files_named(name_of(specifier)).into_iter().filter(|path| path.ends_with(&ending));
        candidates.rev().max_by_key(shared).map_or(Resolved::Library, Resolved::File)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_is_found_nearby_first_and_then_by_its_ending() {
        let files = ["app/util.h", "lib/include/kit/db.h", "lib/src/util.h", "lib/src/port/string.h"];
        let resolve = |specifier| Include.resolve(&mut files.as_slice(), "app/main.c", specifier);
        assert_eq!(resolve("util.h"), Resolved::File("app/util.h".into()));
        assert_eq!(resolve("kit/db.h"), Resolved::File("lib/include/kit/db.h".into()));
        assert_eq!(resolve("string.h"), Resolved::Library);
    }
}
