//! Maven's Surefire and Gradle.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::template::fill;
use crate::base::{RelPath, Symbol};
use crate::language::spec;
use crate::query::lookup::conventions;
use crate::query::runners::classes::is_abstract;
use crate::query::runners::files::{ProjectFiles, relative};
use crate::query::runners::shell::{TestCommand, quoted};
use crate::query::runners::{Runnable, Runner, TestItem, TestProject};

static PACKAGE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^\s*package\s+([\w.`]+)").unwrap());
static MODULE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"<(?:module|subproject)>\s*([^<]*?)\s*</").unwrap());
static TEST_ANNOTATION: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"@[\w.]*Test").unwrap());

pub struct Jvm {
    keys: &'static spec::Runner,
    tool: BuildTool,
    /// Runs the tests of the file's module.
    suite: TestCommand,
    /// With its last dot.
    package: String,
}

enum BuildTool {
    Maven,
    Gradle,
}

impl Jvm {
    pub fn new(files: &ProjectFiles, keys: &'static spec::Runner, path: &RelPath, module: &RelPath) -> Self {
        let text = files.text_at(path);
        let package = PACKAGE.captures(&text).map(|found| found[1].replace('`', "") + ".").unwrap_or_default();
        let is_gradle = if files.has(module, "pom.xml") {
            false
        } else {
            files.has(module, "*.gradle") || files.has(module, "*.gradle.kts") || keys.command.starts_with("gradle")
        };
        let (tool, suite) = if is_gradle {
            (BuildTool::Gradle, gradle(files, path, module))
        } else {
            (BuildTool::Maven, maven(files, module))
        };
        Self { keys, tool, suite, package }
    }
}

impl Runner for Jvm {
    fn runnables(&self, project: &TestProject, &TestItem { symbol, class }: &TestItem) -> Result<Vec<Runnable>> {
        let Some(class) = class.filter(|class| !is_abstract(class)) else { return Ok(Vec::new()) };
        let mut header = String::new();
        for class in project.test_classes.with_supertypes(class)? {
            header += &format!("{}\n{}\n", conventions::annotations_of(project.snapshot, &class)?, class.signature);
        }
        if is_helper(project, symbol, &header)? {
            return Ok(Vec::new());
        }
        let is_in_abstract = project.test_classes.nesting(class)?.iter().any(|outer| is_abstract(outer));
        let (class, method) = (class.qualified.replace('.', "$"), symbol.name.trim_matches('`'));
        let id = self.keys.id.as_deref().unwrap_or("{name}");
        let id = fill(id, "", &format!("{class}{}{method}", self.keys.separator));
        // JUnit 4's runners add each parameter to the name, as in `adds[0]`.
        let rest = if header.contains("@RunWith") { "*" } else { "" };
        let (suite, package) = (self.suite.clone(), &self.package);
        let alone = match self.tool {
            // It runs within each subclass of the class around it, under names that differ between versions.
            _ if is_in_abstract => suite.bare(),
            // Kotlin's names can hold Surefire's separators.
            BuildTool::Maven => suite
                .for_surefire()
                .with(format!("{package}{class}#{}{rest}", method.replace([',', '+', '#', '!', '%'], "?"))),
            BuildTool::Gradle => suite.with(format!("--tests={package}{class}.{method}{rest}")),
        };
        Ok(vec![Runnable::new(id, alone, self.suite.clone().bare())])
    }
}

/// A name that starts with `test` makes a test only in JUnit 3's classes, and in those that TestNG marks as a whole.
fn is_helper(project: &TestProject, method: &Symbol, class_header: &str) -> Result<bool> {
    let own = format!("{}\n{}", conventions::annotations_of(project.snapshot, method)?, method.signature);
    let may_be_by_name = ["extends ", " : ", "@Test"].iter().any(|mark| class_header.contains(mark));
    Ok(!TEST_ANNOTATION.is_match(&own) && (!may_be_by_name || own.contains("private ") || own.contains("static ")))
}

/// From the top of the reactor, which builds the modules that this one needs.
fn maven(files: &ProjectFiles, module: &RelPath) -> TestCommand {
    let lists = |outer: &RelPath, inner: &RelPath| {
        let text = files.text(outer, "pom.xml");
        MODULE.captures_iter(&text).any(|found| outer.join(found[1].trim_end_matches("pom.xml")) == inner)
    };
    let top = module.parents().fold(module, |top, outer| if lists(outer, top) { outer } else { top });
    let command = TestCommand::new(top, format!("{} test", program(files, top, "mvnw", "mvn")));
    if top == module && !MODULE.is_match(&files.text(top, "pom.xml")) {
        return command;
    }
    // The other modules have none of the named tests. Surefire renamed the option in 3.0.
    let allowances = ["-Dsurefire.failIfNoSpecifiedTests=false", "-DfailIfNoTests=false"];
    command.words(["--fail-at-end", "-am", "-pl", &relative(top, module)]).words(allowances)
}

fn gradle(files: &ProjectFiles, path: &RelPath, nearest: &RelPath) -> TestCommand {
    let top = files.nearest(path, &["settings.gradle", "settings.gradle.kts"]).unwrap_or(nearest);
    // A project need not have a build file of its own.
    let inner = format!("/{}", relative(nearest, path));
    let (project, sources) = inner.split_once("/src/").unwrap_or(("", "test"));
    let project = nearest.join(project);
    let build = ["build.gradle", "build.gradle.kts"].map(|name| files.text(&project, name)).concat();
    let task = match sources.split('/').next() {
        Some("commonTest") => "jvmTest",
        Some(set) if set.ends_with("Test") && !set.starts_with("android") => set,
        // Android's `test` only gathers other tasks, and takes no filter.
        _ if build.contains("android {") => "testDebugUnitTest",
        _ => "test",
    };
    let command = TestCommand::new(top, program(files, top, "gradlew", "gradle"));
    // A bare task of the root would run in every subproject too, and fail in those without the test.
    if project == top {
        command.word(&format!(":{task}"))
    } else {
        command.words(["-p", &relative(top, &project), task])
    }
}

/// The project's wrapper, if it has one.
fn program(files: &ProjectFiles, folder: &RelPath, wrapper: &str, installed: &str) -> String {
    match files.nearest(&folder.join(wrapper), &[wrapper]) {
        Some(home) => quoted(&format!("./{}", relative(folder, &home.join(wrapper)))),
        None => installed.to_owned(),
    }
}
