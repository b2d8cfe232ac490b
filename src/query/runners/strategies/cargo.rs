//! `cargo test`, for the package and the target that a file is part of.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;
use serde_json::Value;

use crate::base::{FileId, Position, RelPath, SymbolKind};
use crate::query::lookup::conventions;
use crate::query::runners::files::relative;
use crate::query::runners::shell::TestCommand;
use crate::query::runners::{Runnable, Runner, TestItem, TestProject};

/// The kinds of target besides the library, each with the folder in which Cargo finds them.
const TARGETS: [(&str, &str); 4] =
    [("bin", "src/bin/"), ("test", "tests/"), ("example", "examples/"), ("bench", "benches/")];

static MODULE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\bmod\s+([\w#]+)\s*;").unwrap());
static FEATURE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"(not\s*\(\s*)?feature\s*=\s*"([^"]+)""#).unwrap());
/// Any other attribute may be a macro that makes several tests, which are named after the function.
static PLAIN_ATTRIBUTE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^#\[((tokio::)?test|cfg|ignore|should_panic|allow|expect)\b").unwrap());

pub struct Cargo {
    package: TestCommand,
    /// `None` if the file is not known to be part of any, as when a macro includes it.
    target: Option<CargoTarget>,
    /// Those without which the file is not compiled.
    features: BTreeSet<String>,
}

struct CargoTarget {
    options: Vec<String>,
    /// The file's module, with a `::` after each name.
    module: String,
}

impl Cargo {
    pub fn new(project: &TestProject, file: FileId, folder: &RelPath) -> Result<Self> {
        let manifest: Value = toml::from_str(&project.files.text(folder, "Cargo.toml")).unwrap_or_default();
        let mut package = TestCommand::new(folder, "cargo test --no-fail-fast");
        if let (Some(name), true) = (manifest["package"]["name"].as_str(), manifest["workspace"].is_object()) {
            // The workspace's `default-members` may leave its root out.
            package = package.words(["-p", name]);
        }
        let (mut features, mut module, mut inner, mut seen) = (BTreeSet::new(), String::new(), file, vec![file]);
        let target = loop {
            features.extend(features_in(project.snapshot.unshown_text(inner)?.as_str(), "#![cfg("));
            let path = relative(folder, &project.snapshot.file(inner)?.path);
            match (target_at(&manifest, &path), ModDeclaration::of(project, inner)?) {
                (Some((options, required)), _) => {
                    features.extend(required);
                    break Some(CargoTarget { options, module });
                }
                (None, Some(declaration)) if !seen.contains(&declaration.file) => {
                    features.extend(features_in(&declaration.attributes, "#[cfg("));
                    (module, inner) = (format!("{}::{module}", declaration.name), declaration.file);
                    seen.push(inner);
                }
                _ => break None,
            }
        };
        Ok(Self { package, target, features })
    }
}

impl Runner for Cargo {
    fn runnables(&self, project: &TestProject, &TestItem { symbol, .. }: &TestItem) -> Result<Vec<Runnable>> {
        let mut features = self.features.clone();
        for outer in project.test_classes.nesting(symbol)? {
            features.extend(features_in(&conventions::annotations_of(project.snapshot, &outer)?, "#[cfg("));
        }
        let features = Vec::from_iter(features).join(",");
        let suite = self.package.clone().words(["--features", &features].iter().filter(|_| !features.is_empty()));
        let name = symbol.qualified.replace('.', "::");
        let alone = match &self.target {
            Some(CargoTarget { options, module }) => {
                let attributes = conventions::annotations_of(project.snapshot, symbol)?;
                let is_exact = attributes.lines().all(|line| PLAIN_ATTRIBUTE.is_match(line));
                let command = suite.clone().words(options).word("--").words(is_exact.then_some("--exact"));
                command.with(format!("{module}{name}"))
            }
            None => suite.clone().word("--").with(&name),
        };
        // Examples and benchmarks are not tested unless they are named.
        let is_optional = |target: &CargoTarget| ["--example", "--bench"].contains(&&*target.options[0]);
        let optional = self.target.iter().filter(|target| is_optional(target)).flat_map(|target| &target.options);
        Ok(vec![Runnable::new(name, alone, suite.words(optional).bare())])
    }
}

/// The `mod name;` that makes a file a module.
struct ModDeclaration {
    file: FileId,
    /// With the inline modules around it.
    name: String,
    attributes: String,
}

impl ModDeclaration {
    fn of(project: &TestProject, module: FileId) -> Result<Option<Self>> {
        let snapshot = project.snapshot;
        let mut found = Vec::new();
        for (file, import) in snapshot.store.importers_of(module)? {
            let text = snapshot.unshown_text(file)?;
            let mut declared = MODULE.captures_iter(text.line(import.line));
            let Some(captures) = declared.find(|it| it[1] == import.specifier) else { continue };
            let at = Position { line: import.line, column: captures.get(0).map_or(0, |it| it.start() as u32) };
            let around = snapshot
                .store
                .symbols_in(file)?
                .into_iter()
                .filter(|outer| outer.kind == SymbolKind::Module && outer.position < at && at < outer.end);
            let outer = around.max_by_key(|outer| outer.start).map(|outer| outer.qualified + ".").unwrap_or_default();
            let above = (1..import.line).rev().map(|line| text.line(line).trim());
            let attributes = above.take_while(|line| line.starts_with(['#', '/']) && !line.ends_with(';'));
            let attributes = attributes.chain([text.line(import.line).trim()]).collect::<Vec<_>>().join("\n");
            let name = format!("{}{}", outer.replace('.', "::"), &captures[1]);
            found.push((snapshot.file(file)?, Self { file, name, attributes }));
        }
        Ok(found.into_iter().min_by(|(a, _), (b, _)| a.cmp(b)).map(|(_, declaration)| declaration))
    }
}

/// The options that select the target whose root is `path` within the package, and the features that it requires.
fn target_at(manifest: &Value, path: &str) -> Option<(Vec<String>, Vec<String>)> {
    if RelPath::ROOT.join(manifest["lib"]["path"].as_str().unwrap_or("src/lib.rs")).as_str() == path {
        return Some((vec!["--lib".to_owned()], Vec::new()));
    }
    TARGETS.iter().find_map(|&(kind, folder)| {
        let by_convention = match path.strip_prefix(folder) {
            Some(rest) => rest.strip_suffix("/main.rs").or(rest.strip_suffix(".rs")).filter(|name| !name.contains('/')),
            None => manifest["package"]["name"].as_str().filter(|_| kind == "bin" && path == "src/main.rs"),
        };
        let declared = manifest[kind].as_array().into_iter().flatten().find(|target| match target["path"].as_str() {
            Some(own) => RelPath::ROOT.join(own).as_str() == path,
            None => target["name"].as_str() == by_convention,
        });
        let is_discovered =
            manifest["package"][format!("auto{kind}{}s", if kind == "bench" { "e" } else { "" })] != false;
        let name = declared.and_then(|target| target["name"].as_str()).or(by_convention.filter(|_| is_discovered))?;
        let required = declared.and_then(|target| target["required-features"].as_array()).into_iter().flatten();
        let required = required.filter_map(|feature| Some(feature.as_str()?.to_owned()));
        Some((vec![format!("--{kind}"), name.to_owned()], required.collect()))
    })
}

/// The features that the attributes which start with `opening` ask for.
fn features_in(text: &str, opening: &str) -> Vec<String> {
    let conditions = text.lines().map(str::trim).filter(|line| line.starts_with(opening) && !line.contains("not(a"));
    let wanted = conditions.flat_map(|line| FEATURE.captures_iter(line)).filter(|found| found.get(1).is_none());
    wanted.map(|found| found[2].to_owned()).collect()
}
