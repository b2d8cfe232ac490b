//! Joins a repository's Go modules into one workspace, and gives it a module if it has none.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::{PrepareContext, Prepared, normalise, read, some_of, text_of, works_only_in_project};
use crate::base::RelPath;

/// The version of a generated module: the first in which each iteration of a loop has its own variables.
const GENERATED_VERSION: &str = "1.22";
/// The first version that has workspaces.
const OLDEST_WORKSPACE: &str = "1.18";

struct GoModule {
    folder: PathBuf,
    path: String,
    version: String,
    go_mod: String,
}

struct Toolchain {
    version: String,
    module_cache: PathBuf,
    root: PathBuf,
    /// The user's `GOFLAGS`.
    flags: String,
}

/// Sets `${go_env}` and `${go_flags}` for the `go` command that the server runs.
pub fn modules(context: &PrepareContext) -> io::Result<Prepared> {
    let mut prepared = Prepared::default();
    prepared.set("go_env", json!({}));
    prepared.set("go_flags", json!([]));
    let is_above = |name| context.root().ancestors().any(|folder| folder.join(name).is_file());
    let toolchain = Toolchain::find(context);
    if !context.policy.trusted {
        toolchain.as_ref().ok_or_else(|| works_only_in_project("go"))?.restrict(context, &mut prepared)?;
    }
    let mut modules: Vec<GoModule> = context.folders_with(&["go.mod"]).into_iter().filter_map(GoModule::read).collect();
    if modules.is_empty() && !is_above("go.mod") {
        let path = imported_as(context);
        let text = format!("module {}\n\ngo {GENERATED_VERSION}\n", json!(path));
        prepared.overlay(&context.root().join("go.mod"), "go.mod", text);
        prepared.warn(
            format!("there is no go.mod, so the code is read as the module {path} with no dependencies"),
            "run `go mod init` and `go mod tidy`",
        );
        return Ok(prepared);
    }

    if let Some(toolchain) = toolchain.as_ref().filter(|_| !context.full_build) {
        lower_versions(&mut modules, toolchain, &mut prepared);
        share_overlays_with_go(context, &mut prepared)?;
        warn_of_missing_dependencies(&modules, toolchain, &mut prepared);
    }
    let members = workspace_members(context, &modules);
    if members.len() > 1 && !is_above("go.work") {
        let work = context.scratch.write("go.work", &workspace(&members))?;
        prepared.set("go_env", json!({"GOWORK": text_of(&work)}));
        prepared.layout = workspace(&members);
    }
    Ok(prepared)
}

impl GoModule {
    fn read(folder: PathBuf) -> Option<Self> {
        let go_mod = read(&folder.join("go.mod"))?;
        let value = |name| Some((*directives(&go_mod, name).first()?.first()?).to_owned());
        Some(Self { path: value("module")?, version: value("go").unwrap_or_default(), folder, go_mod })
    }

    /// The module paths that the directives called `name` are about.
    fn subjects(&self, name: &str) -> Vec<&str> {
        directives(&self.go_mod, name).iter().filter_map(|words| words.first().copied()).collect()
    }
}

impl Toolchain {
    fn find(context: &PrepareContext) -> Option<Self> {
        let args = ["env", "GOVERSION", "GOMODCACHE", "GOROOT", "GOFLAGS"];
        let output = context.run("go", &args, &[("GOTOOLCHAIN", "local")])?;
        let mut lines = output.lines();
        let version = lines.next()?.strip_prefix("go")?.split([' ', '-']).next()?.to_owned();
        Some(Self {
            version,
            module_cache: lines.next()?.into(),
            root: lines.next()?.into(),
            flags: lines.next()?.into(),
        })
    }

    /// Keeps the `go` that the server runs in the project from running anything there, and from writing outside.
    fn restrict(&self, context: &PrepareContext, prepared: &mut Prepared) -> io::Result<()> {
        prepared.toolchain = Some(self.root.join("bin"));
        // Other flags may name a program by a relative path, or let `go` edit go.mod. Stamping a build runs git.
        let selects_files = |flag: &&str| flag.trim_start_matches('-').starts_with("tags=") || *flag == "-mod=vendor";
        let flags: Vec<_> = self.flags.split_whitespace().filter(selects_files).chain(["-buildvcs=false"]).collect();
        prepared.env.insert("GOFLAGS".to_owned(), flags.join(" "));
        if !self.module_cache.is_dir() {
            prepared.env.insert("GOMODCACHE".to_owned(), text_of(&context.scratch.folder("modules")?));
        }
        Ok(())
    }

    /// Whether any version of a module is downloaded.
    fn has(&self, module: &str) -> bool {
        // The cache spells a capital letter as `!` and the small one.
        let escape = |letter: char| letter.is_uppercase().then_some('!').into_iter().chain(letter.to_lowercase());
        let escaped: String = module.chars().flat_map(escape).collect();
        self.module_cache.join("cache/download").join(escaped).join("@v/list").is_file()
    }
}

fn numbers(version: &str) -> Vec<u32> {
    version.split('.').map(|part| part.parse().unwrap_or(0)).collect()
}

/// `go` refuses a module that asks for a later version, though it can nearly always read it.
fn lower_versions(modules: &mut [GoModule], toolchain: &Toolchain, prepared: &mut Prepared) {
    for module in modules.iter_mut().filter(|module| numbers(&module.version) > numbers(&toolchain.version)) {
        let kept =
            module.go_mod.lines().filter(|line| !matches!(line.split_whitespace().next(), Some("go" | "toolchain")));
        let text = format!("{}\ngo {}\n", kept.collect::<Vec<_>>().join("\n"), toolchain.version);
        prepared.overlay(&module.folder.join("go.mod"), "go.mod", text);
        prepared.warn(
            format!("{} asks for Go {} and is read with {}", module.path, module.version, toolchain.version),
            "install the newer Go",
        );
        module.version.clone_from(&toolchain.version);
    }
}

/// The server loads the workspace before it hears of open documents, and does not load it again if that failed.
fn share_overlays_with_go(context: &PrepareContext, prepared: &mut Prepared) -> io::Result<()> {
    let mut replaced = BTreeMap::new();
    for (number, overlay) in prepared.overlays.iter().enumerate() {
        replaced.insert(
            text_of(&overlay.path),
            context.scratch.write(&format!("overlay-{number}.mod"), overlay.text.as_str())?,
        );
    }
    if !replaced.is_empty() {
        let file =
            context.scratch.write("overlay.json", &serde_json::to_string(&BTreeMap::from([("Replace", replaced)]))?)?;
        prepared.set("go_flags", vec![format!("-overlay={}", file.display())]);
    }
    Ok(())
}

/// The words of each directive called `name`, whether it stands alone or in a block.
fn directives<'a>(go_mod: &'a str, name: &str) -> Vec<Vec<&'a str>> {
    let mut found = Vec::new();
    let mut block = None;
    for line in go_mod.lines() {
        let code = line.split("//").next().unwrap_or_default();
        let words: Vec<&str> = code.split_whitespace().map(|word| word.trim_matches('"')).collect();
        match (block, words.as_slice()) {
            (_, [")"]) => block = None,
            (None, [keyword, "("]) => block = Some(*keyword),
            (None, [keyword, rest @ ..]) if *keyword == name => found.push(rest.to_vec()),
            (Some(keyword), [_, ..]) if keyword == name => found.push(words),
            _ => {}
        }
    }
    found
}

/// The modules that can share a workspace. The server loads each of the others alone when one of its files is opened.
fn workspace_members<'a>(context: &PrepareContext, modules: &'a [GoModule]) -> Vec<&'a GoModule> {
    let mut paths = BTreeSet::new();
    let mut replaced = BTreeMap::new();
    let mut members = Vec::new();
    for module in modules {
        let relative = context.display(&module.folder);
        let is_skipped_by_go = Path::new(&relative).iter().any(|name| name == "testdata" || name == "vendor");
        // A workspace ignores its members' vendor folders.
        if is_skipped_by_go || module.folder.join("vendor/modules.txt").is_file() {
            continue;
        }
        let replacements = directives(&module.go_mod, "replace").into_iter().filter_map(|words| {
            let (old, new) = words.split_at_checked(words.iter().position(|word| *word == "=>")?)?;
            Some((old.to_vec(), normalise(&module.folder.join(new.get(1..)?.join(" ")))))
        });
        let replacements: Vec<_> = replacements.collect();
        let conflicts = replacements.iter().any(|(old, new)| replaced.get(old).is_some_and(|other| other != new));
        if !conflicts && paths.insert(&module.path) {
            replaced.extend(replacements);
            members.push(module);
        }
    }
    members
}

fn workspace(members: &[&GoModule]) -> String {
    let versions = members.iter().map(|module| module.version.as_str()).chain([OLDEST_WORKSPACE]);
    let version = versions.max_by_key(|version| numbers(version)).unwrap_or(OLDEST_WORKSPACE);
    let uses: Vec<String> = members.iter().map(|module| format!("use {}\n", json!(text_of(&module.folder)))).collect();
    format!("go {version}\n\n{}", uses.concat())
}

fn warn_of_missing_dependencies(modules: &[GoModule], toolchain: &Toolchain, prepared: &mut Prepared) {
    let mut missing = BTreeSet::new();
    for module in modules.iter().filter(|module| !module.folder.join("vendor").is_dir()) {
        let replaced = module.subjects("replace");
        let is_local = |path: &str| replaced.contains(&path) || modules.iter().any(|module| module.path == path);
        missing.extend(module.subjects("require").into_iter().filter(|path| !is_local(path) && !toolchain.has(path)));
    }
    if !missing.is_empty() {
        let names = some_of(missing);
        let cause = format!("Go modules are not downloaded ({names}), so calls through their types stay unanswered");
        prepared.warn(cause, "run `go mod download`");
    }
}

/// The module path under which the project imports its own folders most often.
fn imported_as(context: &PrepareContext) -> String {
    let packages: BTreeSet<_> = context.files.iter().map(|file| file.parent()).filter(|it| !it.is_root()).collect();
    let mut votes: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for text in context.sources().filter_map(|file| read(&file)) {
        for import in directives(&text, "import").iter().filter_map(|words| words.last()) {
            for (at, _) in import.match_indices('/') {
                let (prefix, folder) = (&import[..at], &import[at + 1..]);
                if packages.contains(RelPath::new(folder)) {
                    votes.entry(prefix.to_owned()).or_default().insert(folder.to_owned());
                }
            }
        }
    }
    // A dot tells a module from the standard library, whose `text/template` may match a folder by chance.
    let best = votes.into_iter().max_by_key(|(prefix, folders)| (folders.len(), prefix.contains('.')));
    best.map_or("project".to_owned(), |(prefix, _)| prefix)
}
