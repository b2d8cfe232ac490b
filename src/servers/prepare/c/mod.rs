//! Writes the compilation database that clangd reads: the project's own, cleaned, or else a guessed one.
//!
//! clangd keeps its index beside the database, so even a sound one is copied.

mod arguments;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{PrepareContext, Prepared, normalise, read, text_of};
use crate::base::{RelPath, RelPathBuf};

const DATABASE: &str = "compile_commands.json";
/// Where clangd keeps its index, as one shard for each file.
const SHARDS_FOLDER: &str = ".cache/clangd/index";
const FLAGS_FILE: &str = "compile_flags.txt";
const CPP_EXTENSIONS: &[&str] = &["cc", "cpp", "cxx", "c++", "C"];
const HOW_TO_EXPORT: &str = "write one with `cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON` or `bear -- make`";

#[derive(Deserialize, Serialize)]
struct CompileCommand {
    directory: PathBuf,
    file: PathBuf,
    #[serde(default)]
    arguments: Vec<String>,
    #[serde(default, skip_serializing)]
    command: String,
}

pub fn compile_commands(context: &PrepareContext) -> io::Result<Prepared> {
    let mut prepared = Prepared::default();
    let mut entries: BTreeMap<PathBuf, CompileCommand> = BTreeMap::new();
    for database in databases(context) {
        match read(&database).and_then(|text| serde_json::from_str(&text).ok()) {
            Some(listed) => {
                for entry in entries_for(context, &database, listed) {
                    entries.entry(entry.file.clone()).or_insert(entry);
                }
            }
            None => prepared.warn(format!("{} cannot be read", context.display(&database)), HOW_TO_EXPORT),
        }
    }

    let mut unlisted: Vec<PathBuf> =
        context.sources().filter(|file| is_unit(file) && !entries.contains_key(file)).collect();
    if entries.is_empty() {
        // A library may be all headers, and without an entry the server never reports on its index.
        if unlisted.is_empty() {
            unlisted.extend(context.sources());
        }
        entries = guessed_entries(context, unlisted, &mut prepared);
    } else if !unlisted.is_empty() {
        let names = super::some_of(unlisted.iter().map(|file| context.display(file)));
        prepared.warn(
            format!("{DATABASE} leaves out {names}, so their flags are guessed and they are not searched for uses"),
            "write it again with every target enabled",
        );
    }
    if !context.policy.trusted {
        for entry in entries.values_mut() {
            entry.arguments = arguments::harmless(std::mem::take(&mut entry.arguments), &entry.file, &context.policy);
        }
    }
    prepared.layout = serde_json::to_string(&entries.values().collect::<Vec<_>>())?;
    context.scratch.write(DATABASE, &prepared.layout)?;
    if !context.is_running {
        remove_outdated_shards(context)?;
    }
    Ok(prepared)
}

/// A header's shard holds the places of the bodies that it declares, and clangd writes it again only when the header
/// changes. It indexes a file again whose shard is missing.
fn remove_outdated_shards(context: &PrepareContext) -> io::Result<()> {
    let outdated: BTreeSet<_> = context.outdated.iter().map(|file| file.file_name()).collect();
    for shard in std::fs::read_dir(context.scratch.folder(SHARDS_FOLDER)?)? {
        let shard = shard?;
        // A shard is called `FILE.HASH.idx`.
        if shard.file_name().to_string_lossy().rsplitn(3, '.').nth(2).is_some_and(|file| outdated.contains(file)) {
            std::fs::remove_file(shard.path())?;
        }
    }
    Ok(())
}

/// The databases in the source folders, and in the build folders of the root and of each nested build.
fn databases(context: &PrepareContext) -> Vec<PathBuf> {
    let subfolders = |folder: &Path| {
        let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|path| path.is_dir()).collect::<BTreeSet<_>>()
    };
    let mut folders = context.folders();
    let mut builds = BTreeSet::from_iter(context.folders_with(&["CMakeLists.txt", "meson.build"]));
    builds.insert(context.root().to_owned());
    for build in builds {
        folders.extend(subfolders(&build));
        folders.extend(["build", "out", "out/build"].iter().flat_map(|name| subfolders(&build.join(name))));
    }
    let mut seen = BTreeSet::new();
    folders
        .into_iter()
        .map(|folder| folder.join(DATABASE))
        .filter(|it| it.is_file() && seen.insert(it.clone()))
        .collect()
}

/// The entries for the project's own files, with absolute paths, moved here if the checkout has moved.
fn entries_for(context: &PrepareContext, database: &Path, mut entries: Vec<CompileCommand>) -> Vec<CompileCommand> {
    for entry in &mut entries {
        entry.directory = normalise(&database.with_file_name("").join(&entry.directory));
        if entry.arguments.is_empty() {
            entry.arguments = shlex::Shlex::new(&entry.command).collect();
        }
        entry.file = normalise(&entry.directory.join(&entry.file));
    }
    if let Some(old_root) = former_root(context, &entries) {
        let (old, new) = (text_of(&old_root), text_of(context.root()));
        let moved = |path: &Path| path.strip_prefix(&old_root).map_or(path.to_owned(), |it| context.root().join(it));
        for entry in &mut entries {
            (entry.directory, entry.file) = (moved(&entry.directory), moved(&entry.file));
            entry.arguments.iter_mut().for_each(|argument| *argument = argument.replacen(&old, &new, 1));
        }
    }
    entries
        .retain(|entry| !entry.arguments.is_empty() && entry.file.starts_with(context.root()) && entry.file.is_file());
    // The server does not index a file whose working folder is gone.
    for entry in entries.iter_mut().filter(|entry| !entry.directory.is_dir()) {
        context.root().clone_into(&mut entry.directory);
    }
    entries
}

/// The root under which a database was written, if none of its files lies in the present one.
fn former_root(context: &PrepareContext, entries: &[CompileCommand]) -> Option<PathBuf> {
    if entries.iter().any(|entry| entry.file.starts_with(context.root())) {
        return None;
    }
    entries.iter().find_map(|entry| {
        let holds_file =
            |root: &&Path| RelPathBuf::from_path(root, &entry.file).is_some_and(|it| context.files.contains(&it));
        entry.file.ancestors().filter(holds_file).last().map(Path::to_owned)
    })
}

/// Entries from the nearest `compile_flags.txt`, or else from the project's `#include` lines.
fn guessed_entries(
    context: &PrepareContext,
    files: Vec<PathBuf>,
    prepared: &mut Prepared,
) -> BTreeMap<PathBuf, CompileCommand> {
    let flags_in = |folder: PathBuf| {
        let text = read(&folder.join(FLAGS_FILE)).unwrap_or_default();
        (folder, text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect())
    };
    let mut flags: BTreeMap<PathBuf, Vec<String>> =
        context.folders_with(&[FLAGS_FILE]).into_iter().map(flags_in).collect();
    if files.iter().any(|file| !file.ancestors().any(|folder| flags.contains_key(folder))) {
        let includes = include_folders(context).iter().map(|folder| format!("-I{}", folder.display())).collect();
        flags.insert(context.root().to_owned(), includes);
        prepared.warn(
            format!("there is no {DATABASE}, so include folders are guessed and the build's macros are unknown"),
            HOW_TO_EXPORT,
        );
    }
    let entry_for = |file: PathBuf| {
        let (directory, flags) = file.ancestors().find_map(|folder| flags.get_key_value(folder))?;
        let compiler = if file.extension().is_some_and(|extension| extension == "c") { "cc" } else { "c++" };
        let arguments = [&[compiler.to_owned()], flags.as_slice(), &[text_of(&file)]].concat();
        Some((file.clone(), CompileCommand { directory: directory.clone(), file, arguments, command: String::new() }))
    };
    files.into_iter().filter_map(entry_for).collect()
}

/// The folders from which the project's `#include` lines reach its own files, the most needed first.
fn include_folders(context: &PrepareContext) -> Vec<PathBuf> {
    let mut by_name: BTreeMap<&str, Vec<&RelPath>> = BTreeMap::new();
    for file in &context.files {
        by_name.entry(file.file_name()).or_default().push(file);
    }
    let mut votes: BTreeMap<&str, usize> = BTreeMap::new();
    for source in context.sources() {
        for (name, is_quoted) in read(&source).iter().flat_map(|text| text.lines()).filter_map(included) {
            if is_quoted && source.with_file_name(name).is_file() {
                continue;
            }
            let same_named = by_name.get(RelPath::new(name).file_name()).into_iter().flatten();
            let folders = same_named.filter_map(|file| file.as_str().strip_suffix(name));
            // `<time.h>` means the system's header, not a file of that name somewhere in the project.
            let is_meant = |folder: &&str| is_quoted || name.contains('/') || folder.ends_with("include/");
            for folder in folders.filter(|folder| folder.is_empty() || folder.ends_with('/')).filter(is_meant) {
                *votes.entry(folder).or_default() += 1;
            }
        }
    }
    let mut folders = Vec::from_iter(votes);
    folders.sort_by_key(|&(_, votes)| std::cmp::Reverse(votes));
    folders.into_iter().map(|(folder, _)| normalise(&context.root().join(folder))).collect()
}

/// The name in an `#include` line, and whether it is in quotes.
fn included(line: &str) -> Option<(&str, bool)> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    Some((rest.strip_prefix(['"', '<'])?.split_once(['"', '>'])?.0, rest.starts_with('"')))
}

fn is_unit(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "c" || CPP_EXTENSIONS.iter().any(|cpp| extension == *cpp))
}
