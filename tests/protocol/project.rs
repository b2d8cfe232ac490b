//! A project in a temporary folder, with a home folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

/// `report` calls `Shape.area`, which can run either override. `square_only` can reach no circle.
pub const SHAPES: &[(&str, &str)] = &[
    (
        "shapes.py",
        r#"class Shape:
    def area(self):
        """How much it covers."""


class Circle(Shape):
    def area(self):
        return 3


class Square(Shape):
    def __init__(self, side):
        self.side = side

    def area(self):
        return 4


class Tile(Square):
    def area(self):
        return 1
"#,
    ),
    (
        "app.py",
        r#"import json
from shapes import Shape, Square


def report(shape: Shape):
    return shape.area()


def square_only(square: Square):
    return square.area()


def main():
    report(Square(2))
"#,
    ),
];

pub struct Project {
    pub root: PathBuf,
    pub home: PathBuf,
    _folder: TempDir,
}

impl Project {
    pub fn of(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let base = folder.path().canonicalize().unwrap();
        let project = Self { root: base.join("my project"), home: base.join("home"), _folder: folder };
        fs::create_dir(&project.home).unwrap();
        // The mark keeps the search for the root from going further up.
        project.write("callweave.toml", "");
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// The binary, in the project's folder and cut off from the settings of whoever runs the tests.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_callweave"));
        command.args(arguments).current_dir(&self.root).env("HOME", &self.home);
        for setting in ["CALLWEAVE_DIR", "CLAUDE_PROJECT_DIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
            command.env_remove(setting);
        }
        command
    }

    /// What a command prints.
    pub fn run(&self, arguments: &[&str]) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{arguments:?}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Holds the lock that the first build takes, so that the index is unfinished until the file is dropped.
    pub fn hold_up_indexing(&self) -> fs::File {
        self.run(&["index", "--syntax-only"]);
        let entries = || fs::read_dir(self.root.join(".callweave")).unwrap().map(|entry| entry.unwrap().path());
        let database = entries().find(|path| path.extension().is_some_and(|extension| extension == "db")).unwrap();
        fs::remove_file(&database).unwrap();
        let lock = fs::File::open(database.with_extension("lock")).unwrap();
        lock.lock().unwrap();
        lock
    }
}
