//! What Python's many kinds of manifest say about where modules lie, and which come from elsewhere.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::base::{RelPath, RelPathBuf};
use crate::language::modules::fields::{self, ManifestError, entries, items, refuse_conflict, strings};

/// The fields of `[tool]` that name folders whose contents are installed as top-level modules.
const ROOTS: [&str; 6] = [
    "/setuptools/packages/find/where",
    "/maturin/python-source",
    "/pdm/build/package-dir",
    "/pdm/package-dir",
    "/uv/build-backend/module-root",
    "/hatch/build/dev-mode-dirs",
];
/// The fields of `[tool]` that list folders which only the project's own code searches.
const SEARCH_PATHS: [&str; 4] =
    ["/pytest/pythonpath", "/pyright/extraPaths", "/ty/environment/root", "/ty/environment/extra-paths"];

/// What one manifest says. The names of distributions are [`normalised`].
#[derive(Default, Serialize, Deserialize)]
pub struct PythonProject {
    pub name: Option<String>,
    /// The folders that hold its top-level modules.
    pub roots: Vec<RelPathBuf>,
    /// Packages that lie in a folder of any name: the package, with slashes for its dots, and the folder.
    pub packages: Vec<(RelPathBuf, RelPathBuf)>,
    pub search_path: Vec<RelPathBuf>,
    pub required: Vec<String>,
    /// Those of `required` that come from a path or a workspace.
    pub linked: Vec<String>,
    pub has_unknown_layout: bool,
}

impl PythonProject {
    /// The layouts that the tools find by themselves, if the file is one that makes its folder installable.
    pub fn usual(manifest: &RelPath) -> Self {
        let is_installable = ["pyproject.toml", "setup.py", "setup.cfg"].contains(&manifest.file_name());
        let roots = ["", "src", "lib"].into_iter().filter(|_| is_installable);
        Self { roots: roots.map(|root| manifest.parent().join(root)).collect(), ..Self::default() }
    }
}

pub fn fields_read(path: &RelPath, text: &str) -> Result<Value, ManifestError> {
    refuse_conflict(text)?;
    let mut reader = ManifestReader { folder: path.parent(), project: PythonProject::default() };
    match path.file_name() {
        "pyproject.toml" => reader.pyproject(&fields::parse(path, text)?),
        "hatch.toml" => reader.tools(&json!({ "hatch": fields::parse(path, text)? })),
        "pytest.toml" | ".pytest.toml" => reader.tools(&fields::parse(path, text)?),
        "Pipfile" => entries(&fields::parse(path, text)?).for_each(|(name, table)| {
            if name.ends_with("packages") {
                reader.dependency_table(table);
            }
        }),
        // An ordinary module may be called `setup.py` too.
        "setup.py" if !text.lines().any(calls_setup) => return Ok(json!(PythonProject::default())),
        "setup.py" => reader.setup_script(text),
        name if name.ends_with(".cfg") || name.ends_with(".ini") => reader.setup_config(&ini(text)?),
        _ => text.lines().for_each(|line| reader.requirement(line)),
    }
    reader.project.roots.extend(PythonProject::usual(path).roots);
    Ok(json!(reader.project))
}

fn calls_setup(line: &str) -> bool {
    line.split_once('(').is_some_and(|(callee, _)| matches!(callee.trim(), "setup" | "setuptools.setup"))
}

/// Distributions' names ignore case, and which separator is used.
pub fn normalised(name: &str) -> String {
    name.to_lowercase().replace(['-', '.'], "_")
}

struct ManifestReader<'f> {
    folder: &'f RelPath,
    project: PythonProject,
}

impl ManifestReader<'_> {
    fn root(&mut self, folder: &str) {
        self.project.roots.push(self.folder.join(folder));
    }

    /// The package with an empty name is the root.
    fn package(&mut self, name: &str, folder: &str) {
        match RelPath::ROOT.join(name.trim().replace('.', "/")) {
            name if name.is_root() => self.root(folder.trim()),
            name => self.project.packages.push((name, self.folder.join(folder.trim()))),
        }
    }

    /// Folders as a shell would split them, which is how pytest reads a list from one string.
    fn search_words(&mut self, words: &Value) {
        let split = words.as_str().and_then(shlex::split);
        let folders = split.unwrap_or_else(|| strings(words).map(str::to_owned).collect());
        self.project.search_path.extend(folders.iter().map(|folder| self.folder.join(folder)));
    }

    /// Takes only the name, and nothing from a line that is an option or a bare address.
    fn requirement(&mut self, line: &str) {
        let line = line.trim();
        let (name, rest) =
            line.split_at(line.find(|it: char| !it.is_alphanumeric() && !"-_.".contains(it)).unwrap_or(line.len()));
        let ends_name = |next: char| next.is_whitespace() || "[(<>=!~;@".contains(next);
        if name.starts_with(char::is_alphanumeric) && rest.chars().next().is_none_or(ends_name) {
            let address = rest.split_once('@').map_or("", |(_, address)| address.trim_start());
            self.dependency(name, ["file:", ".", "{root"].iter().any(|start| address.starts_with(start)));
        }
    }

    fn dependency(&mut self, name: &str, is_linked: bool) {
        if is_linked { &mut self.project.linked } else { &mut self.project.required }.push(normalised(name));
    }

    /// Names with where each comes from, as Poetry, uv and Pipenv write them.
    fn dependency_table(&mut self, table: &Value) {
        for (name, sources) in entries(table) {
            self.dependency(name, items(sources).any(|it| it["path"].is_string() || it["workspace"] == true));
        }
    }

    fn pyproject(&mut self, all: &Value) {
        let (project, tool) = (&all["project"], &all["tool"]);
        self.project.name = project["name"].as_str().or(tool["poetry"]["name"].as_str()).map(normalised);
        let groups = [&project["optional-dependencies"], &all["dependency-groups"], &tool["pdm"]["dev-dependencies"]];
        let lists = groups.into_iter().flat_map(entries).map(|(_, list)| list);
        let lists = lists.chain([&project["dependencies"], &tool["uv"]["dev-dependencies"]]);
        lists.flat_map(strings).for_each(|line| self.requirement(line));
        let poetry = entries(&tool["poetry"]["group"]).map(|(_, group)| group).chain([&tool["poetry"]]);
        let tables = poetry.flat_map(|group| [&group["dependencies"], &group["dev-dependencies"]]);
        tables.chain([&tool["uv"]["sources"]]).for_each(|table| self.dependency_table(table));
        self.tools(tool);
    }

    fn tools(&mut self, tool: &Value) {
        let at = |pointers: &'static [&str]| pointers.iter().filter_map(|it| tool.pointer(it)).flat_map(strings);
        at(&ROOTS).for_each(|root| self.root(root));
        self.project.search_path.extend(at(&SEARCH_PATHS).map(|folder| self.folder.join(folder)));
        self.search_words(&tool["pytest"]["ini_options"]["pythonpath"]);
        for (name, folder) in entries(&tool["setuptools"]["package-dir"]) {
            strings(folder).for_each(|folder| self.package(name, folder));
        }
        items(&tool["poetry"]["packages"]).filter_map(|it| it["from"].as_str()).for_each(|root| self.root(root));
        let hatch = &tool["hatch"]["build"];
        for wheel in [&hatch["targets"]["wheel"], hatch, &tool["scikit-build"]["wheel"]] {
            // A listed package is installed under the last part of its path.
            strings(&wheel["packages"]).for_each(|package| self.root(RelPath::ROOT.join(package).parent().as_str()));
            strings(&wheel["sources"]).for_each(|root| self.root(root));
            for (folder, name) in entries(&wheel["sources"]) {
                strings(name).for_each(|name| self.package(name, folder));
            }
        }
    }

    fn setup_config(&mut self, all: &Value) {
        let list = |value| strings(value).flat_map(|text| text.split(['\n', ','])).map(str::trim);
        self.project.name = all["metadata"]["name"].as_str().map(normalised);
        for (name, folder) in list(&all["options"]["package_dir"]).filter_map(|pair| pair.split_once('=')) {
            self.package(name, folder);
        }
        list(&all["options.packages.find"]["where"]).for_each(|root| self.root(root));
        let extras = entries(&all["options.extras_require"]).map(|(_, lines)| lines);
        extras.chain([&all["options"]["install_requires"]]).flat_map(list).for_each(|line| self.requirement(line));
        ["pytest", "tool:pytest"].into_iter().for_each(|section| self.search_words(&all[section]["pythonpath"]));
    }

    /// The script is never run, so only literal arguments are known.
    fn setup_script(&mut self, text: &str) {
        const STRING: &str = r#"["']([^"'\n]*)["']"#;
        static PATTERNS: LazyLock<[Option<Regex>; 6]> = LazyLock::new(|| {
            let patterns = [
                r"\bsetup\(\s*name\s*=\s*STRING",
                r"\bpackage_dir\s*=\s*(\{[^}]*\}|)",
                r"STRING\s*:\s*STRING\s*[,}]",
                r"\bfind_(?:namespace_)?packages\(\s*(?:where\s*=\s*)?STRING",
                r#"\binstall_requires\s*=\s*\[((?:"[^"\n]*"|'[^'\n]*'|[^\]])*)"#,
                r#"(?m)(?:^|,)\s*STRING"#,
            ];
            patterns.map(|pattern| Regex::new(&pattern.replace("STRING", STRING)).ok())
        });
        let [Some(name), Some(mapping), Some(pair), Some(find), Some(requires), Some(item)] = &*PATTERNS else {
            return;
        };
        let code = text.lines().filter(|line| !line.trim_start().starts_with('#')).collect::<Vec<_>>().join("\n");
        self.project.name = name.captures(&code).map(|found| normalised(&found[1]));
        for mapping in mapping.captures_iter(&code) {
            let pairs: Vec<_> = pair.captures_iter(&mapping[1]).collect();
            self.project.has_unknown_layout |= mapping[1].is_empty() || pairs.len() < mapping[1].matches(':').count();
            pairs.iter().for_each(|pair| self.package(&pair[1], &pair[2]));
        }
        find.captures_iter(&code).for_each(|found| self.root(&found[1]));
        for list in requires.captures_iter(&code) {
            item.captures_iter(&list[1]).for_each(|line| self.requirement(&line[1]));
        }
    }
}

/// The sections of a file in the syntax of Python's `configparser`, where an indented line goes on with a value.
fn ini(text: &str) -> Result<Value, ManifestError> {
    let mut sections: Vec<(&str, Vec<(String, String)>)> = Vec::new();
    let mut key_indent = 0;
    for (at, line) in text.lines().enumerate() {
        let (content, indent) = (line.trim(), line.len() - line.trim_start().len());
        if content.is_empty() || content.starts_with(['#', ';']) {
            continue;
        }
        let keys = sections.last_mut().map(|(_, keys)| keys);
        let header = content.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        match (keys, header, content.split_once(['=', ':'])) {
            (Some(keys), ..) if indent > key_indent && !keys.is_empty() => {
                keys.last_mut().into_iter().for_each(|(_, value)| value.extend(["\n", content]));
            }
            (_, Some((name, _)), _) => sections.push((name, Vec::new())),
            (Some(keys), _, Some((key, value))) => {
                key_indent = indent;
                keys.push((key.trim().replace('-', "_"), value.trim().to_owned()));
            }
            _ => return Err(ManifestError::Syntax { line: at + 1 }),
        }
    }
    let section = |(name, keys): (&str, _)| (name.to_owned(), Value::from_iter::<Vec<(String, String)>>(keys));
    Ok(sections.into_iter().map(section).collect::<Map<_, _>>().into())
}
