//! A folder of ours in which no write follows a link.

use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

/// Anything in the place of a wanted folder or file is removed first. That is safe, since all here is generated.
///
/// Each name is a relative path, and every step of it is checked at each use, since links may appear at any time.
#[derive(Clone, Debug)]
pub struct ScratchFolder(PathBuf);

impl ScratchFolder {
    /// Links on the way to `path` are the user's own choice, and are followed.
    pub fn open(path: &Path) -> io::Result<Self> {
        path.canonicalize().map(Self)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Creates the folder if it is absent, and returns its path.
    pub fn folder(&self, name: impl AsRef<Path>) -> io::Result<PathBuf> {
        // The path was canonical when it was opened, so any difference means that a link has replaced a part of it.
        if self.0.canonicalize()? != self.0 {
            return Err(io::Error::other("it has been replaced by a link"));
        }
        let mut path = self.0.clone();
        for step in name.as_ref().components().filter(|step| *step != Component::CurDir) {
            let Component::Normal(step) = step else { return Err(leads_outside(name.as_ref())) };
            path.push(step);
            if path.symlink_metadata().is_ok_and(|metadata| !metadata.is_dir()) {
                remove(&path)?;
            }
            // One level at a time, so that a root which has just been removed does not come back.
            match fs::create_dir(&path) {
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
                _ => {}
            }
        }
        Ok(path)
    }

    pub fn subfolder(&self, name: impl AsRef<Path>) -> io::Result<Self> {
        self.folder(name).map(Self)
    }

    /// Like [`Self::folder`], but with nothing in it.
    pub fn empty_folder(&self, name: &str) -> io::Result<PathBuf> {
        remove(&self.folder(name)?)?;
        self.folder(name)
    }

    pub fn holds(&self, name: &str, text: &str) -> io::Result<bool> {
        Ok(fs::read(self.place_for_file(name)?).is_ok_and(|bytes| bytes == text.as_bytes()))
    }

    /// Writes a file, unless it has this text already: servers reload what was touched.
    pub fn write(&self, name: &str, text: &str) -> io::Result<PathBuf> {
        let path = self.place_for_file(name)?;
        if !self.holds(name, text)? {
            // Writing in place would also change the file under any other name that it has.
            let mut file = tempfile::NamedTempFile::new_in(&self.0)?;
            file.write_all(text.as_bytes())?;
            file.persist(&path)?;
        }
        Ok(path)
    }

    /// Writes a file that can be run on Unix.
    pub fn write_script(&self, name: &str, text: &str) -> io::Result<()> {
        let path = self.write(name, text)?;
        let permissions = path.metadata()?.permissions();
        #[cfg(unix)]
        let permissions = {
            use std::os::unix::fs::PermissionsExt;
            fs::Permissions::from_mode(permissions.mode() | 0o755)
        };
        fs::set_permissions(path, permissions)
    }

    /// Leaves only folders and regular files, at any depth, for a server that would follow a link.
    pub fn remove_links(&self) -> io::Result<()> {
        let mut pending = vec![self.folder("")?];
        while let Some(folder) = pending.pop() {
            for entry in fs::read_dir(folder)? {
                let entry = entry?;
                match entry.file_type()? {
                    kind if kind.is_dir() => pending.push(entry.path()),
                    kind if kind.is_file() => {}
                    _ => remove(&entry.path())?,
                }
            }
        }
        Ok(())
    }

    /// A path at which there is a regular file or nothing.
    fn place_for_file(&self, name: &str) -> io::Result<PathBuf> {
        let name = Path::new(name);
        let (folder, file) = name.parent().zip(name.file_name()).ok_or_else(|| leads_outside(name))?;
        let path = self.folder(folder)?.join(file);
        if path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file()) {
            remove(&path)?;
        }
        Ok(path)
    }
}

/// Removes a link itself, never its target.
fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|_| fs::remove_dir_all(path))
}

fn leads_outside(name: &Path) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, format!("`{}` is not a name inside it", name.display()))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    /// A scratch folder, and beside it a folder with the file `kept`.
    fn beside_a_victim() -> (tempfile::TempDir, ScratchFolder, PathBuf) {
        let top = tempfile::tempdir().unwrap();
        let victim = top.path().join("victim");
        fs::create_dir(&victim).unwrap();
        fs::write(victim.join("kept"), "kept").unwrap();
        let scratch = ScratchFolder::open(top.path()).unwrap().subfolder("scratch").unwrap();
        (top, scratch, victim)
    }

    #[track_caller]
    fn assert_unharmed(victim: &Path) {
        assert_eq!(fs::read_dir(victim).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(victim.join("kept")).unwrap(), "kept");
    }

    #[test]
    fn a_link_at_any_depth_is_replaced() {
        for (link, target) in [("a", ""), ("a/b", ""), ("a/b/kept", "kept"), ("a/b/kept", "absent")] {
            let (_top, scratch, victim) = beside_a_victim();
            let path = scratch.write("a/b/kept", "old").unwrap();
            let plant = || {
                remove(&scratch.path().join(link)).unwrap();
                symlink(victim.join(target), scratch.path().join(link)).unwrap();
            };
            plant();
            scratch.write("a/b/kept", "new").unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), "new");
            plant();
            scratch.empty_folder("a/b").unwrap();
            assert_unharmed(&victim);
        }
    }

    #[test]
    fn a_hard_link_is_not_written_through() {
        let (_top, scratch, victim) = beside_a_victim();
        fs::hard_link(victim.join("kept"), scratch.path().join("file")).unwrap();
        scratch.write("file", "new").unwrap();
        assert_unharmed(&victim);
    }

    #[test]
    fn a_folder_that_has_become_a_link_is_refused() {
        let (_top, scratch, victim) = beside_a_victim();
        let inner = scratch.subfolder("inner").unwrap();
        remove(inner.path()).unwrap();
        symlink(&victim, inner.path()).unwrap();
        assert!(inner.write("kept", "new").is_err());
        assert_unharmed(&victim);
    }

    #[test]
    fn a_name_cannot_lead_outside() {
        let (_top, scratch, victim) = beside_a_victim();
        for name in ["../victim/kept", victim.join("kept").to_str().unwrap(), "..", ""] {
            assert!(scratch.write(name, "new").is_err(), "{name}");
        }
        assert_unharmed(&victim);
    }
}
