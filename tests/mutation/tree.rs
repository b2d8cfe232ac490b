//! A project's text files, held in memory.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// Each file's text, by its path from the root.
pub type Tree = BTreeMap<String, String>;

/// Reads an archive in which a line `-- PATH` starts each file.
pub fn unpack(archive: &str) -> Tree {
    let archive = format!("\n{}", archive.trim_end());
    let files = archive.split("\n-- ").skip(1).map(|file| file.split_once('\n').unwrap());
    files.map(|(path, text)| (path.to_owned(), format!("{text}\n"))).collect()
}

/// Leaves out hidden files, and those that are not UTF-8.
pub fn load(root: &Path) -> Tree {
    let paths = ignore::Walk::new(root).map(|entry| entry.unwrap().into_path());
    let read = |path: &Path| Some((path.strip_prefix(root).ok()?.to_str()?.to_owned(), fs::read_to_string(path).ok()?));
    paths.filter_map(|path| read(&path)).collect()
}

/// Turns the folder that holds `before` into `after`, and touches only what differs.
pub fn save(root: &Path, before: &Tree, after: &Tree) {
    for gone in before.keys().filter(|path| !after.contains_key(*path)) {
        fs::remove_file(root.join(gone)).unwrap();
        // Like git, leave no empty folder behind.
        let mut folders = Path::new(gone).ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
        let _stopped_at_a_full_one = folders.try_for_each(|folder| fs::remove_dir(root.join(folder)));
    }
    for (path, text) in after.iter().filter(|(path, text)| before.get(*path) != Some(text)) {
        let path = root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}
