//! What a project's files say about pytest.

use std::sync::LazyLock;

use globset::{Glob, GlobSet};
use regex::Regex;

use crate::base::{RelPath, RelPathBuf};
use crate::query::runners::files::ProjectFiles;

/// Where pytest looks for its settings, in its order, each with the text that shows that it has some.
const SETTINGS_FILES: [(&str, &str); 7] = [
    ("pytest.toml", ""),
    (".pytest.toml", ""),
    ("pytest.ini", ""),
    (".pytest.ini", ""),
    ("pyproject.toml", "[tool.pytest"),
    ("tox.ini", "[pytest]"),
    ("setup.cfg", "[tool:pytest]"),
];
const DEPENDENCY_FILES: [&str; 6] = ["pyproject.toml", "setup.py", "setup.cfg", "tox.ini", "noxfile.py", "Pipfile"];

/// A naming option with its value, which INI and TOML both continue on indented lines.
static NAMING_OPTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^[ \t]*python_(files|classes|functions)\s*[=:](.*(?:\n[ \t]+[^=\n]*$)*)").unwrap()
});

pub struct PytestSettings {
    /// That of the file which pytest takes its settings from.
    pub folder: Option<RelPathBuf>,
    pub mentions_pytest: bool,
    /// Whether pytest can run Django's tests, which need its settings loaded and a database made.
    pub sets_up_django: bool,
    pub sets_import_path: bool,
    pub naming: Naming,
}

/// The names that pytest collects.
pub struct Naming {
    pub files: GlobSet,
    pub classes: GlobSet,
    pub functions: GlobSet,
}

impl PytestSettings {
    pub fn around(files: &ProjectFiles, path: &RelPath) -> Self {
        let found = settings_file(files, path);
        let text = found.map(|(folder, name)| files.text(folder, name)).unwrap_or_default();
        let mentions = |word: &str| {
            path.parents().any(|folder| {
                let lists = files.matching(folder, "*.txt").into_iter().filter(|name| name.contains("requirements"));
                let mut names = DEPENDENCY_FILES.map(str::to_owned).into_iter().chain(lists);
                names.any(|name| files.text(folder, &name).contains(word))
            })
        };
        let conftests: Vec<_> = path.parents().filter(|folder| files.has(folder, "conftest.py")).collect();
        let loads_django = |folder: &&RelPath| files.text(folder, "conftest.py").contains("django");
        Self {
            folder: found.map(|(folder, _)| folder.to_owned()),
            mentions_pytest: found.is_some() || !conftests.is_empty() || mentions("pytest"),
            sets_up_django: text.contains("DJANGO_SETTINGS_MODULE")
                || text.contains("--ds")
                || conftests.iter().any(loads_django),
            sets_import_path: text.contains("pythonpath"),
            naming: Naming {
                files: patterns(&text, "files", "test_*.py *_test.py"),
                classes: patterns(&text, "classes", "Test"),
                functions: patterns(&text, "functions", "test"),
            },
        }
    }
}

pub fn folder_of_settings<'p>(files: &ProjectFiles, path: &'p RelPath) -> Option<&'p RelPath> {
    settings_file(files, path).map(|(folder, _)| folder)
}

fn settings_file<'p>(files: &ProjectFiles, path: &'p RelPath) -> Option<(&'p RelPath, &'static str)> {
    let mut candidates = path.parents().flat_map(|folder| SETTINGS_FILES.map(|(name, mark)| (folder, name, mark)));
    let found =
        candidates.find(|(folder, name, mark)| files.has(folder, name) && files.text(folder, name).contains(mark));
    found.map(|(folder, name, _)| (folder, name))
}

/// A word that is no glob is the start of a name.
fn patterns(settings: &str, option: &str, default: &str) -> GlobSet {
    let given = NAMING_OPTION.captures_iter(settings).find(|found| &found[1] == option);
    let value = given.and_then(|found| found.get(2)).map_or(default, |value| value.as_str());
    let value = value.trim().strip_prefix('[').map_or(value, |list| list.trim_end_matches(']'));
    let words = value.split([' ', '\t', '\r', '\n', '"', '\'', ',']).filter(|word| !word.is_empty());
    let globs = words.map(|word| if word.contains(['*', '?', '[']) { word.to_owned() } else { format!("{word}*") });
    GlobSet::new(globs.filter_map(|glob| Glob::new(&glob).ok())).unwrap_or_default()
}
