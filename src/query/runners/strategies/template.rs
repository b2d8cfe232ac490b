//! A runner that the keys of `[runner]` describe in full.

use anyhow::Result;

use crate::base::{RelPath, RelPathBuf};
use crate::language::spec;
use crate::query::runners::classes::is_abstract;
use crate::query::runners::files::relative;
use crate::query::runners::shell::{TestCommand, operand, quoted};
use crate::query::runners::{Runnable, Runner, TestItem, TestProject};

pub struct TemplateRunner {
    keys: &'static spec::Runner,
    path: RelPathBuf,
    package: RelPathBuf,
    program: String,
}

impl TemplateRunner {
    pub fn new(keys: &'static spec::Runner, path: &RelPath, package: &RelPath) -> Self {
        let folder = quoted(&format!("./{}", RelPath::new(&relative(package, path)).parent()));
        let program = keys.command_for(path).replace("{folder}", &folder);
        Self { keys, path: path.to_owned(), package: package.to_owned(), program }
    }

    pub fn with_program(self, program: &str) -> Self {
        Self { program: program.to_owned(), ..self }
    }
}

impl Runner for TemplateRunner {
    fn runnables(&self, _: &TestProject, &TestItem { symbol, class }: &TestItem) -> Result<Vec<Runnable>> {
        if class.is_some_and(is_abstract) {
            return Ok(Vec::new());
        }
        let container = class.map_or_else(|| symbol.container().to_owned(), |class| format!("{}.", class.qualified));
        let name = format!("{}{}", container.replace('.', &self.keys.separator), symbol.name);
        let command = TestCommand::new(&self.package, &self.program);
        let Some(pattern) = &self.keys.id else {
            return Ok(vec![Runnable::new(&symbol.qualified, command.clone().bare(), command.bare())]);
        };
        let argument = fill(pattern, &operand(&relative(&self.package, &self.path)), &name);
        let alone = match &self.keys.filter {
            Some([before, between, after]) => command.joining(before, between, after).with(argument),
            None if pattern.starts_with('{') => command.with(operand(&argument)),
            None => command.with(argument),
        };
        let suite = self.keys.suite.as_ref().filter(|_| self.keys.command_for(&self.path) == self.keys.command);
        let suite = suite.map_or_else(|| alone.clone(), |suite| TestCommand::new(&self.package, suite).bare());
        Ok(vec![Runnable::new(fill(pattern, &operand(self.path.as_str()), &name), alone, suite)])
    }
}

/// In one pass, so that a file named `{name}` stays as it is.
pub fn fill(pattern: &str, file: &str, name: &str) -> String {
    let fill = |part: &str| match part.strip_suffix("{file}") {
        Some(before) => format!("{before}{file}"),
        None => part.replace("{name}", name),
    };
    pattern.split_inclusive('}').map(fill).collect()
}
