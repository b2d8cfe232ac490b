//! Finds the folders from which a repository's Python packages are imported, and the interpreter to ask for the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{Path, PathBuf};

use super::{PrepareContext, Prepared, normalise, read, text_of};

const PROJECT_FILES: &[&str] = &["pyproject.toml", "setup.py", "setup.cfg"];
/// Every project has modules of these names, and none imports them.
const SCRIPTS: &[&str] = &["setup", "conftest", "noxfile"];
/// Modules of the standard library whose names projects often take for their own.
const OFTEN_SHADOWED: &str = "abc calendar code collections email enum html http io json logging math operator \
                              platform queue random secrets select signal socket statistics string time token types";

/// Sets `${source_roots}` to the `src` folders and nested projects, which servers find only when they are installed.
pub fn source_roots(context: &PrepareContext) -> Prepared {
    let root = context.root();
    let is_package = |folder: &Path| folder.join("__init__.py").is_file();

    let mut names = BTreeMap::from([(root.to_owned(), top_level_names(context, root))]);
    for project in context.folders().into_iter().filter(|folder| folder == root || !is_package(folder)) {
        let src = project.join("src");
        let in_src = top_level_names(context, &src);
        if !in_src.is_empty() && !is_package(&src) {
            names.insert(src, in_src);
        } else if PROJECT_FILES.iter().any(|name| project.join(name).is_file()) {
            names.insert(project.clone(), top_level_names(context, &project));
        }
    }

    // The path is shared by all files, so where two folders offer one name, adding either would misdirect imports.
    let is_unambiguous = |folder: &PathBuf, own: &BTreeSet<&str>| {
        names.iter().all(|(other, theirs)| other == folder || own.is_disjoint(theirs))
            && !OFTEN_SHADOWED.split(' ').any(|name| own.contains(name))
    };
    let roots = names.iter().filter(|(folder, own)| *folder != root && is_unambiguous(folder, own));
    let mut roots: Vec<PathBuf> = roots.map(|(folder, _)| folder.clone()).collect();
    let mut prepared = Prepared::default();
    if !context.policy.trusted {
        roots.splice(..0, withheld_import_path(context));
        let python = real_interpreter(context);
        // With no interpreter named, the server would look for one itself.
        prepared.set("python", text_of(python.as_deref().unwrap_or(&context.scratch.path().join("no-python"))));
        // A folder that is on `PATH` already, such as `/usr/bin`, would put its other programs first too.
        let folder = python.as_deref().and_then(Path::parent).map(Path::to_owned);
        prepared.toolchain = folder.filter(|folder| !context.policy.path.contains(folder));
    }
    prepared.set("source_roots", roots.iter().map(|folder| text_of(folder)).collect::<Vec<_>>());
    prepared
}

/// The project's folders on `PYTHONPATH`. An interpreter must not see them, but the server may read them.
fn withheld_import_path(context: &PrepareContext) -> Vec<PathBuf> {
    let list = env::var_os("PYTHONPATH").unwrap_or_default();
    let folders = env::split_paths(&list).map(|entry| normalise(&context.root().join(entry)));
    folders.filter(|folder| folder.is_dir() && folder != context.root() && !context.policy.permits(folder)).collect()
}

/// The interpreter behind the `python` companion, which may be a shim that lets the project choose any program.
fn real_interpreter(context: &PrepareContext) -> Option<PathBuf> {
    let ask = |env: &[(&str, &str)]| context.run("python", &["-I", "-c", "import sys; print(sys.executable)"], env);
    // The name of an installed version is safe to obey, unlike a path.
    let is_name = |name: &&str| name.starts_with(char::is_alphanumeric) && !name.contains(['/', '\\', ':']);
    let pinned = context.root().ancestors().find_map(|folder| read(&folder.join(".python-version")));
    let pinned = pinned.as_deref().and_then(|text| text.split_whitespace().next()).filter(is_name);
    let chosen = pinned.filter(|_| env::var_os("PYENV_VERSION").is_none());
    let output = chosen.and_then(|version| ask(&[("PYENV_VERSION", version)])).or_else(|| ask(&[]))?;
    Some(PathBuf::from(output.trim_end())).filter(|python| python.is_absolute() && context.policy.permits(python))
}

/// What `import` would find in `folder`. A folder without `__init__.py` hides nothing, since such packages merge.
fn top_level_names<'a>(context: &'a PrepareContext, folder: &Path) -> BTreeSet<&'a str> {
    let below = context.files_below(folder).map(|file| Path::new(file.as_str()));
    let modules = below.filter_map(|file| if file.ends_with("__init__.py") { file.parent() } else { Some(file) });
    let modules: Vec<&Path> = modules.collect();
    // Below a namespace package, the first module or regular package is what may collide.
    let packages: BTreeSet<&Path> = modules.iter().copied().filter(|module| module.extension().is_none()).collect();
    let outermost = modules.iter().filter(|module| !module.ancestors().skip(1).any(|above| packages.contains(above)));
    let names = outermost.filter_map(|module| module.to_str()).map(|name| name.split('.').next().unwrap_or(name));
    names.filter(|name| !SCRIPTS.contains(name)).collect()
}
