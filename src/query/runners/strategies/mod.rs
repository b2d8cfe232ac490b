//! One module for each test runner. An adapter's `[runner]` selects one as its `strategy`, or fills in the template.

mod cargo;
mod ctest;
mod go;
mod jvm;
mod node;
mod python;
mod simple;
mod template;

use std::rc::Rc;

use anyhow::Result;

use super::{Runner, TestProject};
use crate::base::{FileId, RelPath};
use crate::language::spec::RunnerStrategy;

pub(super) fn runner_for(project: &TestProject, file: FileId) -> Result<Rc<dyn Runner>> {
    let path = &project.snapshot.file(file)?.path;
    let keys = project.snapshot.adapters.for_source(path).and_then(|adapter| adapter.spec.runner.as_ref());
    let Some(keys) = keys else { return Ok(Rc::new(simple::Unknown)) };
    let package = project.files.nearest(path, &keys.packages).unwrap_or(RelPath::ROOT);
    let template = || template::TemplateRunner::new(keys, path, package);
    Ok(match keys.strategy {
        None => Rc::new(template()),
        Some(RunnerStrategy::Cargo) => Rc::new(cargo::Cargo::new(project, file, package)?),
        Some(RunnerStrategy::Ctest) => Rc::new(ctest::Ctest::new(&project.files, path)),
        Some(RunnerStrategy::Dart) => Rc::new(simple::dart(&project.files, package, template())),
        Some(RunnerStrategy::Dotnet) => Rc::new(simple::Dotnet::new(package)),
        Some(RunnerStrategy::Forge) => Rc::new(simple::Forge::new(package)),
        Some(RunnerStrategy::Go) => Rc::new(go::Go::new(&project.files, path, package)),
        Some(RunnerStrategy::Jvm) => Rc::new(jvm::Jvm::new(&project.files, keys, path, package)),
        Some(RunnerStrategy::Node) => Rc::new(node::Node::new(project, file)?),
        Some(RunnerStrategy::Pester) => Rc::new(simple::pester(path)),
        Some(RunnerStrategy::Phpunit) => Rc::new(simple::Phpunit::new(&project.files, path, package, template())),
        Some(RunnerStrategy::Python) => Rc::new(python::Python::new(project, file, package)?),
        Some(RunnerStrategy::Zig) => Rc::new(simple::zig(&project.files, path, package)),
    })
}
