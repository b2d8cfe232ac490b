//! The runners that differ from a template in a line or two.

use anyhow::Result;

use super::template::TemplateRunner;
use crate::base::{RelPath, RelPathBuf};
use crate::query::runners::classes::is_abstract;
use crate::query::runners::files::{ProjectFiles, relative};
use crate::query::runners::shell::{Invocation, TestCommand, operand};
use crate::query::runners::{Runnable, Runner, TestItem, TestProject};

/// For a language whose adapter names no runner.
pub struct Unknown;

impl Runner for Unknown {
    fn runnables(&self, _: &TestProject, test: &TestItem) -> Result<Vec<Runnable>> {
        Ok(vec![Runnable { id: test.symbol.qualified.clone(), alone: None, suite: None }])
    }
}

/// Runs a file's tests together.
pub struct WholeFile {
    path: RelPathBuf,
    alone: Invocation,
    suite: Invocation,
}

impl Runner for WholeFile {
    fn runnables(&self, _: &TestProject, _: &TestItem) -> Result<Vec<Runnable>> {
        Ok(vec![Runnable::new(operand(self.path.as_str()), self.alone.clone(), self.suite.clone())])
    }
}

/// `dart test` cannot load Flutter's libraries.
pub fn dart(files: &ProjectFiles, package: &RelPath, template: TemplateRunner) -> TemplateRunner {
    let is_flutter = files.text(package, "pubspec.yaml").contains("flutter_test");
    if is_flutter { template.with_program("flutter test") } else { template }
}

/// `Invoke-Pester` is no program, takes its paths as one array, and by itself sets no exit status.
pub fn pester(path: &RelPath) -> WholeFile {
    // A path is a wildcard pattern, in a string that any kind of single quote would end.
    let escaped = path.as_str().chars().flat_map(|letter| match letter {
        '\'' | '\u{2018}'..='\u{201b}' => vec![letter, letter],
        '[' | ']' | '*' | '?' | '`' => vec!['`', letter],
        _ => vec![letter],
    });
    let alone = TestCommand::new(RelPath::ROOT, "pwsh -NoProfile -Command")
        .joining("if ((Invoke-Pester -PassThru -Path ", ",", ").Result -ne 'Passed') { exit 1 }")
        .with(format!("'./{}'", escaped.collect::<String>()));
    WholeFile { path: path.to_owned(), suite: alone.clone(), alone }
}

/// `zig test` takes one file, which can import neither a file above its folder nor a module that the build defines.
pub fn zig(files: &ProjectFiles, path: &RelPath, package: &RelPath) -> WholeFile {
    let text = files.text_at(path);
    let mut imports = text.split("@import(\"").skip(1).filter_map(|rest| rest.split('"').next());
    let stands_alone =
        imports.all(|name| ["std", "builtin"].contains(&name) || name.ends_with(".zig") && !name.starts_with(".."));
    let file = TestCommand::new(package, "zig test").once_for_each().with(operand(&relative(package, path)));
    let has_step = files.text(package, "build.zig").contains("\"test\"");
    let suite = if has_step { TestCommand::new(package, "zig build test").bare() } else { file.clone() };
    WholeFile { path: path.to_owned(), alone: if stands_alone { file } else { suite.clone() }, suite }
}

pub struct Dotnet(TestCommand);

impl Dotnet {
    pub fn new(package: &RelPath) -> Self {
        Self(TestCommand::new(package, "dotnet test"))
    }
}

impl Runner for Dotnet {
    fn runnables(&self, project: &TestProject, test: &TestItem) -> Result<Vec<Runnable>> {
        let Some(class) = test.class.filter(|class| !is_abstract(class)) else { return Ok(Vec::new()) };
        // The runtime writes a nested class as `Outer+Inner`.
        let nesting = project.test_classes.nesting(class)?;
        let mut types = nesting.iter().filter(|outer| outer.kind.is_type());
        let outermost = types.next().map_or(&class.qualified, |outermost| &outermost.qualified);
        let name = types.fold(outermost.clone(), |name, inner| format!("{name}+{}", inner.name));
        let id = format!("FullyQualifiedName~{name}.{}", test.symbol.name);
        let alone = self.0.clone().word("--filter").joining("", "|", "").with(&id);
        Ok(vec![Runnable::new(id, alone, self.0.clone().bare())])
    }
}

/// Contracts and functions have filters of their own.
pub struct Forge(TestCommand);

impl Forge {
    pub fn new(package: &RelPath) -> Self {
        Self(TestCommand::new(package, "forge test"))
    }
}

impl Runner for Forge {
    fn runnables(&self, _: &TestProject, test: &TestItem) -> Result<Vec<Runnable>> {
        let Some(contract) = test.class.filter(|class| !is_abstract(class)) else { return Ok(Vec::new()) };
        let filter = ["--match-contract", &format!("^{}$", regex::escape(&contract.name)), "--match-test"];
        // Some versions match the name, and others the name with its parameters.
        let command = self.0.clone().words(filter).joining("^(", "|", ")($|[(])");
        Ok(vec![Runnable::new(
            &test.symbol.name,
            command.with(regex::escape(&test.symbol.name)),
            self.0.clone().bare(),
        )])
    }
}

/// PHPUnit, or Pest where the project has that, since PHPUnit then refuses to run.
pub struct Phpunit {
    methods: TemplateRunner,
    pest: Option<WholeFile>,
}

impl Phpunit {
    pub fn new(files: &ProjectFiles, path: &RelPath, package: &RelPath, methods: TemplateRunner) -> Self {
        let command = TestCommand::new(package, "vendor/bin/pest");
        let pest = files.text(package, "composer.json").contains("\"pestphp/pest\"").then(|| WholeFile {
            path: path.to_owned(),
            alone: command.clone().with(operand(&relative(package, path))),
            suite: command.bare(),
        });
        Self { methods, pest }
    }
}

impl Runner for Phpunit {
    fn runnables(&self, project: &TestProject, test: &TestItem) -> Result<Vec<Runnable>> {
        match &self.pest {
            Some(pest) if !test.class.is_some_and(is_abstract) => pest.runnables(project, test),
            _ => self.methods.runnables(project, test),
        }
    }
}
