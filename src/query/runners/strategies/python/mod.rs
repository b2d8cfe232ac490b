//! pytest, unittest and Django's runner. A test's id is always pytest's.

mod collection;
mod settings;

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::Result;

use crate::base::{FileId, RelPath, RelPathBuf};
use crate::query::runners::files::{ProjectFiles, relative};
use crate::query::runners::shell::{TestCommand, operand, quoted};
use crate::query::runners::{Runnable, Runner, TestItem, TestProject};
use collection::{Collected, Collector};
use settings::{PytestSettings, folder_of_settings};

pub struct Python {
    path: RelPathBuf,
    collector: Collector,
    pytest: TestCommand,
    /// The folder that `pytest` runs in.
    package: RelPathBuf,
    /// What runs the file's subclasses of `TestCase`, unless pytest does.
    unittest: Option<Unittest>,
}

struct Unittest {
    command: TestCommand,
    /// The file's dotted name.
    module: String,
    /// Whether the command finds all tests when it is given none.
    discovers: bool,
}

impl Python {
    pub fn new(project: &TestProject, file: FileId, package: &RelPath) -> Result<Self> {
        let (files, path) = (&project.files, project.snapshot.file(file)?.path.clone());
        let settings = PytestSettings::around(files, &path);
        let package = settings.folder.as_deref().unwrap_or(package).to_owned();
        let imports = project.snapshot.store.imports_of(file)?;
        let roots =
            project.import_roots.get_or_load(package.clone(), || Ok(Rc::new(import_roots(project, &package)?)))?;
        let top = top_folder(files, &path);
        let module_from = |folder| relative(folder, &path).trim_end_matches(".py").replace('/', ".");
        let wants_pytest = imports.iter().any(|import| import.specifier.split('.').next() == Some("pytest"));
        let unittest = match files.nearest(&path, &["manage.py"]) {
            Some(site) if !settings.sets_up_django && files.text(site, "manage.py").contains("django") => {
                let command = TestCommand::new(site, "python3 manage.py test");
                // Discovery enters only packages, and the files whose names start with `test`.
                let discovers = top == site && module_from(path.parent()).starts_with("test");
                Some(Unittest { command, module: module_from(site), discovers })
            }
            _ if settings.mentions_pytest || wants_pytest => None,
            _ => {
                // Without an `__init__.py`, a relative import needs the folder to be a namespace package.
                let is_namespace = top == path.parent() && imports.iter().any(|it| it.specifier.starts_with('.'));
                let base = if is_namespace { &package } else { top };
                let others = roots.iter().map(RelPathBuf::as_rel_path).filter(|root| *root != base);
                let missing = std::iter::once(base).chain(others).filter(|root| *root != package);
                let command = command_in(&package, missing, "python3 -m unittest");
                Some(Unittest { command, module: module_from(base), discovers: false })
            }
        };
        let missing = roots.iter().map(RelPathBuf::as_rel_path).filter(|_| !settings.sets_import_path);
        let pytest = command_in(&package, missing, "pytest");
        Ok(Self { collector: Collector::new(project, file, settings.naming)?, path, pytest, package, unittest })
    }
}

impl Runner for Python {
    fn runnables(&self, project: &TestProject, test: &TestItem) -> Result<Vec<Runnable>> {
        let Some(Collected { names, may_be_test_case }) = self.collector.collect(project, test)? else {
            return Ok(Vec::new());
        };
        let id = node_id(self.path.as_str(), &names);
        Ok(vec![match self.unittest.as_ref().filter(|_| may_be_test_case) {
            Some(Unittest { command, module, discovers }) => {
                let label = std::iter::once(module).chain(&names).map(String::as_str).collect::<Vec<_>>().join(".");
                let suite = if *discovers { command.clone().bare() } else { command.clone().with(module) };
                Runnable::new(id, command.clone().with(label), suite)
            }
            None => {
                let (path, pytest) = (relative(&self.package, &self.path), self.pytest.clone());
                let suite = if self.collector.is_discovered && self.unittest.is_none() {
                    pytest.clone().bare()
                } else {
                    pytest.clone().with(node_id(&path, &[]))
                };
                Runnable::new(id, pytest.with(node_id(&path, &names)), suite)
            }
        }])
    }
}

fn node_id(path: &str, names: &[String]) -> String {
    // pytest takes these in a path for a parameter or a name, and can only be given a folder above them.
    let is_plain = |path: &&str| !path.contains('[') && !path.contains("::");
    if !is_plain(&path) {
        return format!("./{}", RelPath::new(path).parents().map(RelPath::as_str).find(is_plain).unwrap_or_default());
    }
    names.iter().fold(operand(path), |id, name| format!("{id}::{name}"))
}

/// The first folder around a file that is no package.
fn top_folder<'p>(files: &ProjectFiles, path: &'p RelPath) -> &'p RelPath {
    path.parents().find(|folder| !files.has(folder, "__init__.py")).unwrap_or(RelPath::ROOT)
}

/// The folders that a package's tests import from, besides their own top folders, which the runners add themselves.
fn import_roots(project: &TestProject, package: &RelPath) -> Result<BTreeSet<RelPathBuf>> {
    let (snapshot, mut roots, mut imported) = (project.snapshot, BTreeSet::new(), BTreeSet::new());
    for file in project.files.indexed_below(package)? {
        let is_test = file.path.as_str().ends_with(".py") && snapshot.file(file.id)?.is_test;
        if !is_test || folder_of_settings(&project.files, &file.path).is_some_and(|own| own != package) {
            continue;
        }
        let top = top_folder(&project.files, &file.path);
        for import in snapshot.store.imports_of(file.id)? {
            let target = import.target.map(|target| snapshot.file(target)).transpose()?;
            let Some(root) = target.and_then(|it| import_root(&import.specifier, &it.path)) else { continue };
            imported.insert(root.join(import.specifier.split('.').next().unwrap_or_default()));
            roots.extend(Some(root).filter(|root| root != top));
        }
    }
    // In `from shop import types`, `types` looks like a module of its own. On the path it would hide the standard one.
    roots.retain(|root| !imported.iter().any(|package| root.starts_with(package)));
    Ok(roots)
}

/// The folder that must be on the import path for an absolute import to find its target.
fn import_root(specifier: &str, target: &RelPath) -> Option<RelPathBuf> {
    let module = target.as_str().rsplit_once('.')?.0.trim_end_matches("/__init__");
    let root = module.strip_suffix(&specifier.replace('.', "/")).filter(|_| !specifier.starts_with('.'))?;
    (root.is_empty() || root.ends_with('/')).then(|| RelPath::ROOT.join(root))
}

/// With the project's own code importable, whether or not it is installed.
fn command_in<'r>(folder: &RelPath, roots: impl Iterator<Item = &'r RelPath>, program: &str) -> TestCommand {
    let roots = roots.map(|root| relative(folder, root)).collect::<Vec<_>>().join(":");
    if roots.is_empty() {
        return TestCommand::new(folder, program);
    }
    TestCommand::new(folder, format!("PYTHONPATH={}${{PYTHONPATH:+:$PYTHONPATH}} {program}", quoted(&roots)))
}
