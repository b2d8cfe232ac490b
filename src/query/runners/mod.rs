//! How test runners are told which tests to run. An adapter's `[runner]` selects a strategy, or gives a template.

mod cargo;
mod ctest;
mod files;
mod go;
mod hierarchy;
mod jvm;
mod node;
mod others;
mod python;
mod shell;
mod template;

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::Result;

use super::Snapshot;
use super::snapshot::Cache;
use crate::base::{FileId, Symbol, SymbolId};
use crate::language::spec::Strategy;
pub use files::Files;
pub use hierarchy::Hierarchy;
pub use shell::{Invocation, command_lines, script};

/// A test as a runner sees it. One that is inherited is a test of each class that has it.
struct Test<'t> {
    symbol: &'t Symbol,
    class: Option<&'t Symbol>,
}

/// One way to run a test.
pub struct Case {
    /// As the language's usual runner takes it.
    pub id: String,
    /// `None` if the language has no known runner.
    pub alone: Option<Invocation>,
    /// Runs it with the rest of its package's tests.
    pub suite: Option<Invocation>,
}

impl Case {
    fn new(id: impl Into<String>, alone: Invocation, suite: Invocation) -> Self {
        Self { id: id.into(), alone: Some(alone), suite: Some(suite) }
    }
}

/// The runner of one file's tests.
trait Runner {
    /// None for what only looks like a test, such as a method of an abstract class.
    fn cases(&self, project: &Project, test: &Test) -> Result<Vec<Case>>;
}

/// What a strategy may look at.
pub struct Project<'s> {
    snapshot: &'s Snapshot<'s>,
    pub files: Files<'s>,
    pub hierarchy: Hierarchy<'s>,
    runners: Cache<FileId, Rc<dyn Runner>>,
    /// The folders that Python's tests import from, by package.
    import_roots: Cache<String, Rc<BTreeSet<String>>>,
}

impl<'s> Project<'s> {
    pub fn new(snapshot: &'s Snapshot<'s>) -> Self {
        let (files, hierarchy) = (Files::new(snapshot), Hierarchy::new(snapshot));
        Self { snapshot, files, hierarchy, runners: Cache::default(), import_roots: Cache::default() }
    }

    /// The ways to run a test under the given classes and their subtypes or, with none given, under all that have it.
    pub fn cases(&self, symbol: &Symbol, classes: &[SymbolId]) -> Result<Vec<Case>> {
        let classes = self.hierarchy.classes_with(symbol, classes)?;
        let mut cases = Vec::new();
        for class in classes.iter().map(|class| Some(&**class)).chain(classes.is_empty().then_some(None)) {
            let Some(file) = class.unwrap_or(symbol).id.file() else { continue };
            let runner = self.runners.get(file, || self.runner_of(file))?;
            cases.extend(runner.cases(self, &Test { symbol, class })?);
        }
        Ok(cases)
    }

    fn runner_of(&self, file: FileId) -> Result<Rc<dyn Runner>> {
        let path = &self.snapshot.file(file)?.path;
        let keys = self.snapshot.adapters.for_source(path).and_then(|adapter| adapter.spec.runner.as_ref());
        let Some(keys) = keys else { return Ok(Rc::new(others::Unknown)) };
        let package = self.files.nearest(path, &keys.packages).unwrap_or_default();
        let template = || template::Template::new(keys, path, package);
        Ok(match keys.strategy {
            None => Rc::new(template()),
            Some(Strategy::Cargo) => Rc::new(cargo::Cargo::new(self, file, package)?),
            Some(Strategy::Ctest) => Rc::new(ctest::Ctest::new(&self.files, path)),
            Some(Strategy::Dart) => Rc::new(others::dart(&self.files, package, template())),
            Some(Strategy::Dotnet) => Rc::new(others::Dotnet::new(package)),
            Some(Strategy::Forge) => Rc::new(others::Forge::new(package)),
            Some(Strategy::Go) => Rc::new(go::Go::new(&self.files, path, package)),
            Some(Strategy::Jvm) => Rc::new(jvm::Jvm::new(&self.files, keys, path, package)),
            Some(Strategy::Node) => Rc::new(node::Node::new(self, file)?),
            Some(Strategy::Pester) => Rc::new(others::pester(path)),
            Some(Strategy::Phpunit) => Rc::new(others::Phpunit::new(&self.files, path, package, template())),
            Some(Strategy::Python) => Rc::new(python::Python::new(self, file, package)?),
            Some(Strategy::Zig) => Rc::new(others::zig(&self.files, path, package)),
        })
    }
}
