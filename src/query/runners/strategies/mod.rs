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
use crate::base::FileId;
use crate::language::spec::Strategy;

pub(super) fn runner_for(project: &TestProject, file: FileId) -> Result<Rc<dyn Runner>> {
    let path = &project.snapshot.file(file)?.path;
    let keys = project.snapshot.adapters.for_source(path).and_then(|adapter| adapter.spec.runner.as_ref());
    let Some(keys) = keys else { return Ok(Rc::new(simple::Unknown)) };
    let package = project.files.nearest(path, &keys.packages).unwrap_or_default();
    let template = || template::TemplateRunner::new(keys, path, package);
    Ok(match keys.strategy {
        None => Rc::new(template()),
        Some(Strategy::Cargo) => Rc::new(cargo::Cargo::new(project, file, package)?),
        Some(Strategy::Ctest) => Rc::new(ctest::Ctest::new(&project.files, path)),
        Some(Strategy::Dart) => Rc::new(simple::dart(&project.files, package, template())),
        Some(Strategy::Dotnet) => Rc::new(simple::Dotnet::new(package)),
        Some(Strategy::Forge) => Rc::new(simple::Forge::new(package)),
        Some(Strategy::Go) => Rc::new(go::Go::new(&project.files, path, package)),
        Some(Strategy::Jvm) => Rc::new(jvm::Jvm::new(&project.files, keys, path, package)),
        Some(Strategy::Node) => Rc::new(node::Node::new(project, file)?),
        Some(Strategy::Pester) => Rc::new(simple::pester(path)),
        Some(Strategy::Phpunit) => Rc::new(simple::Phpunit::new(&project.files, path, package, template())),
        Some(Strategy::Python) => Rc::new(python::Python::new(project, file, package)?),
        Some(Strategy::Zig) => Rc::new(simple::zig(&project.files, path, package)),
    })
}
