//! Tells Dart's server where each `package:` import leads, whether or not `dart pub get` has run.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use serde_json::{Value, json};
use url::Url;

use super::{PrepareContext, Prepared, read};

/// Lists the project's own packages, and then those that Pub has fetched for any of them.
pub fn packages(context: &PrepareContext) -> io::Result<Prepared> {
    let folders = context.folders_with(&["pubspec.yaml"]);
    let own = folders.iter().filter_map(|folder| own_package(folder));
    let mut packages = BTreeMap::new();
    for package in own.chain(folders.iter().filter_map(|folder| fetched_packages(folder)).flatten()) {
        packages.entry(package["name"].to_string()).or_insert(package);
    }
    let layout = json!({"configVersion": 2, "packages": Vec::from_iter(packages.into_values())}).to_string();
    context.scratch.write("package_config.json", &layout)?;
    Ok(Prepared { layout, ..Prepared::default() })
}

fn own_package(folder: &Path) -> Option<Value> {
    let manifest = read(&folder.join("pubspec.yaml"))?;
    let value = manifest.lines().find_map(|line| line.strip_prefix("name:"))?;
    let name = value.split_whitespace().next()?.trim_matches(['"', '\'']);
    Some(json!({"name": name, "rootUri": Url::from_directory_path(folder).ok()?.as_str(), "packageUri": "lib/"}))
}

/// The members of a workspace share the list of its root.
fn fetched_packages(folder: &Path) -> Option<Vec<Value>> {
    let path = folder.ancestors().map(|above| above.join(".dart_tool/package_config.json")).find(|it| it.is_file())?;
    let (config, base) = (serde_json::from_str::<Value>(&read(&path)?).ok()?, Url::from_file_path(&path).ok()?);
    let moved = |package: &Value| {
        let root = base.join(package["rootUri"].as_str()?).ok()?;
        let mut package = package.clone();
        package["rootUri"] = root.as_str().into();
        Some(package)
    };
    Some(config["packages"].as_array()?.iter().filter_map(moved).collect())
}
