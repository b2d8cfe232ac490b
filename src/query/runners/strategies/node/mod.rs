//! The runners of JavaScript and TypeScript. Each is given whole files.

mod package;
mod tool;

use anyhow::Result;
use serde_json::Value;

use crate::base::{FileId, RelPath};
use crate::query::runners::files::{ProjectFiles, relative};
use crate::query::runners::shell::{Invocation, operand};
use crate::query::runners::{Runnable, Runner, TestItem, TestProject};
use package::Package;
use tool::{NodeTool, TOOLS};

pub struct Node {
    /// The file's own, or those of the test files that share its tests by importing it.
    runnables: Vec<(String, Invocation, Invocation)>,
}

impl Node {
    pub fn new(project: &TestProject, file: FileId) -> Result<Self> {
        let snapshot = project.snapshot;
        let name = snapshot.file(file)?;
        let mut test_files = Vec::new();
        if ![".test.", ".spec.", "-test.", "-spec."].iter().any(|mark| name.path.file_name().contains(mark)) {
            for (importer, _) in snapshot.store.importers_of(file)? {
                test_files.extend(Some((snapshot.file(importer)?, importer)).filter(|(name, _)| name.is_test));
            }
        }
        test_files.extend(test_files.is_empty().then_some((name, file)));
        test_files.sort();
        let mut runnables = Vec::new();
        for (name, file) in test_files {
            let imports: Vec<_> = snapshot.store.imports_of(file)?.into_iter().map(|it| it.specifier).collect();
            let (alone, suite) = invocations(&project.files, &name.path, &imports);
            runnables.push((operand(name.path.as_str()), alone, suite));
        }
        Ok(Self { runnables })
    }
}

impl Runner for Node {
    fn runnables(&self, _: &TestProject, _: &TestItem) -> Result<Vec<Runnable>> {
        Ok(self.runnables.iter().cloned().map(|(id, alone, suite)| Runnable::new(id, alone, suite)).collect())
    }
}

/// Those that run a file, and its package's suite.
fn invocations(files: &ProjectFiles, path: &RelPath, imports: &[String]) -> (Invocation, Invocation) {
    let read =
        |folder| Some(Package { folder, manifest: serde_json::from_str(&files.text(folder, "package.json")).ok()? });
    let mut packages: Vec<_> = path.parents().filter_map(read).collect();
    packages.extend(packages.is_empty().then_some(Package { folder: RelPath::ROOT, manifest: Value::Null }));
    // A package with a script of its own is not run by the workspace around it.
    let scope = packages.iter().position(Package::has_test_script).map_or(&packages[..], |at| &packages[..=at]);
    let imported = TOOLS.iter().find(|tool| imports.iter().any(|module| tool.modules.contains(&&**module)));
    // Playwright's and the runtimes' tests always import them.
    let may_be_implicit = |tool: &&NodeTool| !tool.is_runtime() && tool.program[0] != "playwright";
    let fitting: Vec<_> = imported.map_or_else(|| TOOLS.iter().filter(may_be_implicit).collect(), |tool| vec![tool]);
    let set_up = scope.iter().find_map(|package| Some((package, package.tool(files, &fitting)?)));
    let outermost = &scope[scope.len() - 1];
    let installed = || {
        let is_installed =
            |tool: &&NodeTool| packages.iter().any(|package| package.depends_on(tool) || package.runs(tool));
        let tool =
            imported.or_else(|| fitting.iter().copied().find(is_installed).filter(|_| !outermost.has_test_script()));
        Some((&packages[0], tool?))
    };
    match set_up.or_else(installed) {
        Some((package, tool)) => (package.select(tool, &relative(package.folder, path)), package.suite(tool)),
        // What a script that starts an unknown runner does with a path is not known.
        None => (outermost.script("test").bare(), outermost.script("test").bare()),
    }
}
