//! How test runners are told which tests to run. It only writes command lines, and runs nothing.

mod classes;
mod files;
mod shell;
mod strategies;

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::Result;

use super::snapshot::{Cache, Snapshot};
use crate::base::{FileId, RelPathBuf, Symbol, SymbolId};
pub use classes::TestClasses;
pub use files::ProjectFiles;
pub use shell::{Invocation, command_lines, script};

/// A test as a runner sees it. One that is inherited is a test of each class that has it.
struct TestItem<'t> {
    symbol: &'t Symbol,
    class: Option<&'t Symbol>,
}

/// One way to run a test.
pub struct Runnable {
    /// As the language's usual runner takes it.
    pub id: String,
    /// `None` if the language has no known runner.
    pub alone: Option<Invocation>,
    /// Runs it with the rest of its package's tests.
    pub suite: Option<Invocation>,
}

impl Runnable {
    fn new(id: impl Into<String>, alone: Invocation, suite: Invocation) -> Self {
        Self { id: id.into(), alone: Some(alone), suite: Some(suite) }
    }
}

/// The runner of one file's tests.
trait Runner {
    /// Empty for what only looks like a test, such as a method of an abstract class.
    fn runnables(&self, project: &TestProject, test: &TestItem) -> Result<Vec<Runnable>>;
}

/// What a strategy may look at.
pub struct TestProject<'s> {
    snapshot: &'s Snapshot<'s>,
    pub files: ProjectFiles<'s>,
    pub test_classes: TestClasses<'s>,
    runners: Cache<FileId, Rc<dyn Runner>>,
    /// The folders that Python's tests import from, by package.
    import_roots: Cache<RelPathBuf, Rc<BTreeSet<RelPathBuf>>>,
}

impl<'s> TestProject<'s> {
    pub fn new(snapshot: &'s Snapshot<'s>) -> Self {
        let (files, test_classes) = (ProjectFiles::new(snapshot), TestClasses::new(snapshot));
        Self { snapshot, files, test_classes, runners: Cache::default(), import_roots: Cache::default() }
    }

    /// The ways to run a test under the given classes and their subtypes or, with none given, under all that have it.
    pub fn runnables(&self, symbol: &Symbol, classes: &[SymbolId]) -> Result<Vec<Runnable>> {
        let classes = self.test_classes.classes_with(symbol, classes)?;
        let mut runnables = Vec::new();
        for class in classes.iter().map(|class| Some(&**class)).chain(classes.is_empty().then_some(None)) {
            let Some(file) = class.unwrap_or(symbol).id.file() else { continue };
            let runner = self.runners.get_or_load(file, || strategies::runner_for(self, file))?;
            runnables.extend(runner.runnables(self, &TestItem { symbol, class })?);
        }
        Ok(runnables)
    }
}
