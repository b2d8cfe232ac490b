//! Finds dependencies in Cargo's download folder one by one, since Cargo itself resolves either all or none.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::packages::{CargoPackage, CrateDependency, Requirement};

/// Gives each package those of its unresolved dependencies that are on this machine, and likewise to these.
pub fn add(packages: &mut BTreeMap<PathBuf, CargoPackage>) {
    let available = unpacked();
    let mut pending: Vec<PathBuf> = packages.keys().cloned().collect();
    while let Some(folder) = pending.pop() {
        let requirements = packages.get_mut(&folder).map(|package| std::mem::take(&mut package.requirements));
        for requirement in requirements.unwrap_or_default() {
            let Some(source) = best_for(&requirement, &available) else { continue };
            if !packages.contains_key(source) {
                let Some(library) = CargoPackage::as_dependency(source) else { continue };
                packages.insert(source.clone(), library);
                pending.push(source.clone());
            }
            if let Some(package) = packages.get_mut(&folder) {
                package.unresolved.remove(&requirement.name);
                let rename = (requirement.name != requirement.package).then_some(requirement.name);
                package.dependencies.push(CrateDependency {
                    folder: source.clone(),
                    rename,
                    is_dev: requirement.is_dev,
                });
            }
        }
    }
}

/// Each unpacked crate's folder, by its name, such as `memchr-2.7.4`.
fn unpacked() -> BTreeMap<String, PathBuf> {
    let home = std::env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(dirs::home_dir()?.join(".cargo")));
    let entries = |folder: PathBuf| std::fs::read_dir(folder).into_iter().flatten().flatten();
    let registries = home.into_iter().flat_map(|home| entries(home.join("registry/src")));
    let crates = registries.flat_map(|registry| entries(registry.path()));
    crates.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path()))).collect()
}

/// The newest version that is compatible with the required one.
fn best_for<'a>(requirement: &Requirement, available: &'a BTreeMap<String, PathBuf>) -> Option<&'a PathBuf> {
    let wanted = numbers(requirement.version.trim_start_matches(|letter: char| !letter.is_ascii_digit()));
    let fixed = wanted.iter().position(|&number| number != 0).map_or(wanted.len(), |at| at + 1);
    let prefix = format!("{}-", requirement.package);
    let versions = available.iter().filter_map(|(name, folder)| Some((numbers(name.strip_prefix(&prefix)?), folder)));
    versions
        .filter(|(version, _)| version.len() == 3 && version.starts_with(&wanted[..fixed]))
        .max()
        .map(|(_, folder)| folder)
}

fn numbers(version: &str) -> Vec<u64> {
    version.split(['.', '+', '-', ',']).take(3).map_while(|part| part.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_compatible_version_is_chosen() {
        let names = ["log-0.3.9", "log-0.4.9", "log-0.4.20+extra", "log-1.2.0", "log-panics-0.4.99"];
        let available = names.map(|name| (name.to_owned(), PathBuf::from(name))).into();
        let best = |version: &str| {
            let requirement = Requirement {
                name: "log".into(),
                package: "log".into(),
                version: version.into(),
                ..Default::default()
            };
            best_for(&requirement, &available).and_then(|folder| folder.to_str())
        };
        assert_eq!(best("^0.4.1"), Some("log-0.4.20+extra"));
        assert_eq!(best("1"), Some("log-1.2.0"));
        assert_eq!(best("2.0"), None);
    }
}
