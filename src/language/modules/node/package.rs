//! What a `package.json` says about its own entry points, and about where its dependencies come from.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::exports::SubpathMap;
use crate::base::{RelPath, RelPathBuf};
use crate::language::modules::fields::{self, ManifestError, entries, strings};

/// A later table overrides an earlier one.
const DEPENDENCY_TABLES: [&str; 4] = ["peerDependencies", "devDependencies", "dependencies", "optionalDependencies"];
/// Where tools keep aliases in a `package.json`.
const ALIAS_FIELDS: [&str; 6] =
    ["/alias", "/_moduleAliases", "/babel", "/jest/moduleNameMapper", "/jest/modulePaths", "/jest/moduleDirectories"];

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct NodePackage {
    pub name: Option<String>,
    pub major_version: Option<u64>,
    /// Its `.js` files are ECMAScript modules.
    pub is_module: bool,
    pub source: Option<String>,
    /// The entry points that count where `exports` gives none, best first.
    pub mains: Vec<String>,
    pub exports: SubpathMap,
    pub imports: SubpathMap,
    /// The config that others get who extend the package.
    pub tsconfig: Option<String>,
    pub dependencies: BTreeMap<String, NodeDependency>,
    /// The packages that are taken from the project, whatever anyone asks for.
    pub overrides: BTreeMap<String, NodeDependency>,
    pub workspaces: Vec<String>,
    pub has_aliases: bool,
    #[serde(skip)]
    pub is_broken: bool,
}

/// All that is kept of a dependency's value, which may be an address with a password.
#[derive(Serialize, Deserialize)]
pub enum NodeDependency {
    Folder(RelPathBuf),
    /// The workspace's package of this name.
    Workspace(String),
    /// A range of versions, which a workspace's package may satisfy. Some ranges allow only one major version.
    Range {
        major: Option<u64>,
    },
    /// An address, or another package of a registry.
    Remote,
}

impl NodeDependency {
    fn read(folder: &RelPath, name: &str, value: &str) -> Self {
        let (protocol, rest) = value.split_once(':').unwrap_or(("", value));
        let is_archive = [".tgz", ".tar.gz", ".tar"].iter().any(|ending| rest.ends_with(ending));
        match protocol {
            _ if is_archive || rest.starts_with('/') => Self::Remote,
            "file" | "link" | "portal" => Self::Folder(folder.join(rest)),
            "" | "workspace" if rest.starts_with('.') => Self::Folder(folder.join(rest)),
            "workspace" => {
                let alias = rest.rsplit_once('@').map(|(alias, _)| alias).filter(|alias| !alias.is_empty());
                Self::Workspace(alias.unwrap_or(name).to_owned())
            }
            "catalog" => Self::Range { major: None },
            "" if !rest.contains('/') => Self::Range { major: major_of(rest.trim_start_matches(['^', '~', '='])) },
            _ => Self::Remote,
        }
    }
}

fn major_of(version: &str) -> Option<u64> {
    version.split('.').next()?.parse().ok().filter(|_| !version.contains([' ', '|']))
}

/// The entries of `tables` that lead into the project.
pub fn local_overrides(folder: &RelPath, tables: &[&Value]) -> BTreeMap<String, NodeDependency> {
    let mut all = dependencies(folder, tables);
    all.retain(|_, dependency| matches!(dependency, NodeDependency::Folder(_) | NodeDependency::Workspace(_)));
    all
}

fn dependencies(folder: &RelPath, tables: &[&Value]) -> BTreeMap<String, NodeDependency> {
    let read =
        |(name, value): (&str, &Value)| Some((name.to_owned(), NodeDependency::read(folder, name, value.as_str()?)));
    tables.iter().copied().flat_map(entries).filter_map(read).collect()
}

pub fn fields_read(path: &RelPath, text: &str) -> Result<Value, ManifestError> {
    let (all, folder) = (fields::parse(path, text)?, path.parent());
    let string = |key: &str| all[key].as_str().map(str::to_owned);
    // Only the syntax tree keeps the order of keys.
    let tree = jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default()).ok().and_then(|it| it.value);
    let map = |key| Some(SubpathMap::read(&tree.as_ref()?.as_object()?.get(key)?.value));
    let workspaces = strings(&all["workspaces"]).chain(strings(&all["workspaces"]["packages"]));
    Ok(json!(NodePackage {
        name: string("name"),
        major_version: all["version"].as_str().and_then(major_of),
        is_module: all["type"] == "module",
        source: string("source"),
        mains: ["module", "main", "types", "typings"].into_iter().filter_map(string).collect(),
        exports: map("exports").unwrap_or_default(),
        imports: map("imports").unwrap_or_default(),
        tsconfig: string("tsconfig"),
        dependencies: dependencies(folder, &DEPENDENCY_TABLES.map(|table| &all[table])),
        overrides: local_overrides(folder, &[&all["overrides"], &all["resolutions"], &all["pnpm"]["overrides"]]),
        workspaces: workspaces.map(str::to_owned).collect(),
        has_aliases: ALIAS_FIELDS.iter().any(|field| all.pointer(field).is_some()),
        is_broken: false,
    }))
}
