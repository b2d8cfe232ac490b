//! Describes a repository's crates to rust-analyzer, so that it runs no cargo in the project.
//!
//! Cargo obeys a project's `.cargo/config.toml`, writes `Cargo.lock`, and fails if one dependency is not downloaded.

mod downloaded;
mod packages;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{PrepareContext, Prepared, some_of, text_of, works_only_in_project};
use crate::base::platform::link_folder;
use packages::{CargoPackage, LibraryTarget};

/// Sets `${projects}` to the value of `linkedProjects`, and `${sysroot}` to the user's toolchain.
pub fn crates(context: &PrepareContext) -> io::Result<Prepared> {
    let mut prepared = Prepared::default();
    let mut packages: BTreeMap<PathBuf, CargoPackage> = BTreeMap::new();
    let mut workspaces = BTreeSet::new();
    for folder in context.folders_with(&["Cargo.toml"]) {
        if let Some(package) = CargoPackage::from_manifest(&folder) {
            workspaces.insert(package.workspace.join("Cargo.toml"));
            packages.insert(folder, package);
        }
    }
    if context.full_build && !workspaces.is_empty() {
        prepared.set("projects", workspaces.iter().map(|manifest| text_of(manifest)).collect::<Vec<_>>());
        return Ok(prepared);
    }

    if packages.is_empty() {
        packages.insert(context.root().to_owned(), loose_package(context));
        prepared.warn("there is no Cargo.toml, so the crate roots are guessed", "run `cargo init`");
    }
    add_dependencies(context, &workspaces, &mut packages);
    downloaded::add(&mut packages);
    warn_of_gaps(context, &packages, &mut prepared);
    let mut project = json!({"crates": crate_graph(context, &packages)});
    let sysroot = sysroot(context);
    if sysroot.is_none() && !context.policy.trusted {
        return Err(works_only_in_project("rustc"));
    }
    project["sysroot"] = json!(sysroot);
    prepared.toolchain = sysroot.as_ref().map(|sysroot| Path::new(sysroot).join("bin"));
    prepared.set("sysroot", sysroot.as_deref().unwrap_or("stable"));
    match standard_library(context, Path::new(&sysroot.unwrap_or_default()))? {
        Some(source) => project["sysroot_src"] = text_of(&source).into(),
        None => prepared.warn(
            "the source of Rust's standard library is missing, so many method calls stay unanswered",
            "run `rustup component add rust-src`",
        ),
    }
    prepared.set("projects", vec![project]);
    Ok(prepared)
}

fn sysroot(context: &PrepareContext) -> Option<String> {
    // rustup may have no default toolchain.
    let of_stable = || run(context, "rustc", &["+stable", "--print", "sysroot"]);
    run(context, "rustc", &["--print", "sysroot"]).or_else(of_stable).map(|output| output.trim().to_owned())
}

fn run(context: &PrepareContext, tool: &str, args: &[&str]) -> Option<String> {
    let rustc = text_of(context.companions.get("rustc")?);
    // Cargo would keep what it learns of rustc in the project's `target` folder.
    context.run(tool, args, &[("RUSTUP_AUTO_INSTALL", "0"), ("RUSTC", &rustc), ("CARGO_CACHE_RUSTC_INFO", "0")])
}

/// Adds what cargo can resolve without the network and without writing a lock file.
fn add_dependencies(
    context: &PrepareContext,
    workspaces: &BTreeSet<PathBuf>,
    packages: &mut BTreeMap<PathBuf, CargoPackage>,
) {
    let version = run(context, "rustc", &["-vV"]).unwrap_or_default();
    let Some(host) = version.lines().find_map(|line| line.strip_prefix("host: ")) else { return };
    for manifest in workspaces.iter().filter(|manifest| manifest.with_file_name("Cargo.lock").is_file()) {
        let manifest = text_of(manifest);
        let args =
            ["metadata", "--format-version=1", "--frozen", "--filter-platform", host, "--manifest-path", &manifest];
        let with_features = |features: &[&str]| run(context, "cargo", &[&args, features].concat());
        let output = with_features(&["--all-features"]).or_else(|| with_features(&[]));
        let metadata = output.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or(Value::Null);
        for (folder, resolved) in CargoPackage::from_metadata(&metadata) {
            match packages.get_mut(&folder) {
                Some(known) => known.take_resolution(resolved),
                None => packages.extend([(folder, resolved)]),
            }
        }
    }
}

fn warn_of_gaps(context: &PrepareContext, packages: &BTreeMap<PathBuf, CargoPackage>, prepared: &mut Prepared) {
    let missing: BTreeSet<&String> = packages.values().flat_map(|package| &package.unresolved).collect();
    if !missing.is_empty() {
        prepared.warn(
            format!("crates are not downloaded ({}), so calls through their types stay unanswered", some_of(missing)),
            "run `cargo fetch`",
        );
    }
    let mut own = packages.iter().filter(|(folder, _)| folder.starts_with(context.root()));
    if !context.policy.trusted
        && own.any(|(folder, package)| package.is_proc_macro || folder.join("build.rs").is_file())
    {
        prepared.warn(
            "build scripts and procedural macros are not run, so the code that they generate is unknown",
            "run `callweave trust` if this project may run code",
        );
    }
}

/// Without a manifest, each `lib.rs` and `main.rs` is a crate; failing those, each file at the top.
fn loose_package(context: &PrepareContext) -> CargoPackage {
    let mut roots: Vec<PathBuf> =
        context.sources().filter(|it| it.ends_with("lib.rs") || it.ends_with("main.rs")).collect();
    if roots.is_empty() {
        roots.extend(context.sources().filter(|file| file.parent() == Some(context.root())));
    }
    CargoPackage { edition: "2021".to_owned(), programs: roots, ..CargoPackage::default() }
}

/// The `crates` of a `rust-project.json`: first every library, then the programs and tests that use them.
fn crate_graph(context: &PrepareContext, packages: &BTreeMap<PathBuf, CargoPackage>) -> Vec<Value> {
    let libraries =
        || packages.iter().filter_map(|(folder, package)| Some((folder, package, package.library.as_ref()?)));
    let numbers: BTreeMap<&PathBuf, (usize, &LibraryTarget)> =
        libraries().enumerate().map(|(number, (folder, _, library))| (folder, (number, library))).collect();
    let describe = |folder: &PathBuf, package: &CargoPackage, root: &Path, is_library: bool| {
        let is_own = folder.starts_with(context.root()) && !folder.join(".cargo-checksum.json").exists();
        // Unit tests need a library's dev-dependencies, but the server would break a cycle at any of its edges.
        let wanted = package.dependencies.iter().filter(|dependency| {
            !dependency.is_dev || !is_library || !depends_on(packages, &dependency.folder, folder)
        });
        let named = wanted.map(|dependency| (&dependency.folder, dependency.rename.as_ref()));
        let deps = named.chain((!is_library).then_some((folder, None))).filter_map(|(folder, rename)| {
            let (number, library) = numbers.get(folder)?;
            Some((rename.unwrap_or(&library.name).replace('-', "_"), number))
        });
        let deps: Vec<Value> = BTreeMap::from_iter(deps)
            .into_iter()
            .map(|(name, number)| json!({"crate": number, "name": name}))
            .collect();
        let features = package.features.iter().map(|feature| format!("feature=\"{feature}\""));
        let cfg: Vec<String> = features.chain(is_own.then(|| "test".to_owned())).collect();
        json!({
            "root_module": text_of(root),
            "edition": package.edition,
            "deps": deps,
            "cfg": cfg,
            "is_workspace_member": is_own,
            "is_proc_macro": is_library && package.is_proc_macro,
            // By default only the root's own folder is loaded, and `#[path]` or `mod common` may lead out of it.
            "source": {"include_dirs": [text_of(folder)], "exclude_dirs": [text_of(&folder.join("target"))]},
        })
    };
    let mut crates: Vec<Value> =
        libraries().map(|(folder, package, library)| describe(folder, package, &library.root, true)).collect();
    for (folder, package) in packages {
        crates.extend(package.programs.iter().map(|root| describe(folder, package, root, false)));
    }
    crates
}

/// Whether the library in `from` needs the one in `to`, however indirectly.
fn depends_on(packages: &BTreeMap<PathBuf, CargoPackage>, from: &PathBuf, to: &PathBuf) -> bool {
    let (mut pending, mut seen) = (vec![from], BTreeSet::new());
    while let Some(folder) = pending.pop() {
        if seen.insert(folder) {
            let dependencies = packages.get(folder).into_iter().flat_map(|package| &package.dependencies);
            pending.extend(dependencies.filter(|it| !it.is_dev).map(|it| &it.folder));
        }
    }
    seen.contains(to)
}

/// A view of the standard library's source without the top `Cargo.toml`, which would need crates from a registry.
fn standard_library(context: &PrepareContext, sysroot: &Path) -> io::Result<Option<PathBuf>> {
    let source = sysroot.join("lib/rustlib/src/rust/library");
    let source = std::env::var_os("RUST_SRC_PATH").map_or(source, PathBuf::from);
    let Some(entries) = std::fs::read_dir(&source).ok().filter(|_| source.is_absolute()) else { return Ok(None) };
    let view = context.scratch.folder("std")?;
    if !std::fs::read_link(view.join("core")).is_ok_and(|core| core == source.join("core")) {
        context.scratch.empty_folder("std")?;
        for entry in entries.flatten().filter(|entry| entry.path().is_dir()) {
            link_folder(&entry.path(), &view.join(entry.file_name()))?;
        }
    }
    Ok(Some(view))
}
