//! The runners of JavaScript and TypeScript. Each is given whole files.

use anyhow::Result;
use serde_json::Value;

use crate::base::{FileId, RelPath};
use crate::query::runners::files::{ProjectFiles, relative};
use crate::query::runners::shell::{Command, Invocation, operand};
use crate::query::runners::{Runnable, Runner, TestItem, TestProject};

struct NodeTool {
    /// The words that start it. The first is also what a script calls it.
    program: &'static [&'static str],
    /// Other programs that start it.
    wrappers: &'static [&'static str],
    /// The package that has it, or the module that its tests import.
    modules: &'static [&'static str],
    settings: &'static str,
    paths: PathSyntax,
}

/// What a runner takes a path for.
#[derive(Clone, Copy)]
enum PathSyntax {
    Literal,
    /// Literal after this option.
    After(&'static str),
    Regex,
    Glob,
}

const fn tool(
    program: &'static [&str],
    modules: &'static [&str],
    settings: &'static str,
    paths: PathSyntax,
) -> NodeTool {
    NodeTool { program, wrappers: &[], modules, settings, paths }
}

const TOOLS: &[NodeTool] = &[
    tool(&["vitest", "run"], &["vitest"], "vitest.*", PathSyntax::Literal),
    NodeTool {
        wrappers: &["react-scripts", "craco"],
        ..tool(&["jest"], &["jest", "@jest/globals"], "jest.config.*", PathSyntax::After("--runTestsByPath"))
    },
    tool(&["mocha"], &["mocha"], ".mocharc.*", PathSyntax::Literal),
    tool(&["jasmine"], &["jasmine"], "jasmine.json", PathSyntax::Glob),
    tool(&["ava"], &["ava"], "ava.config.*", PathSyntax::Glob),
    tool(&["playwright", "test"], &["@playwright/test"], "playwright.config.*", PathSyntax::Regex),
    tool(&["node", "--test"], &["node:test"], "node.config.json", PathSyntax::Glob),
    tool(&["bun", "test"], &["bun:test"], "bunfig.toml", PathSyntax::Literal),
];

impl NodeTool {
    fn is_runtime(&self) -> bool {
        self.modules[0].contains(':')
    }

    /// What follows the tool's name in a command that starts it.
    fn arguments_in<'w>(&self, words: &'w [String]) -> Option<&'w [String]> {
        let is_it = |word: &String| {
            let name = RelPath::new(word).file_name().trim_end_matches(".js");
            name == self.program[0] || self.wrappers.contains(&name) || name == "tsx" && self.program[0] == "node"
        };
        let arguments = &words[words.iter().position(is_it)? + 1..];
        (!self.is_runtime() || arguments.iter().any(|word| word == self.program[1])).then_some(arguments)
    }

    /// For a command that would otherwise wait for changes, when it has a terminal.
    fn option_to_run_once(&self, words: &[String]) -> Option<&'static str> {
        match self.program[0] {
            "vitest" => words.iter().all(|word| !["run", "--run"].contains(&&**word)).then_some("--run"),
            _ => words.iter().any(|word| self.wrappers.contains(&&**word)).then_some("--watchAll=false"),
        }
    }

    fn select(&self, command: Command, path: &str) -> Invocation {
        match self.paths {
            PathSyntax::Literal => command.with(format!("./{path}")),
            PathSyntax::After(option) => command.word(option).with(format!("./{path}")),
            PathSyntax::Regex => {
                command.with(format!("/{}$", path.split('/').map(js_regex).collect::<Vec<_>>().join("/")))
            }
            // Whether an escape is understood depends on the version, and a pattern that fits nothing may pass.
            PathSyntax::Glob if path.contains(['[', '{', '(', '*', '?', '\\']) => command.bare(),
            PathSyntax::Glob => command.with(format!("./{path}")),
        }
    }
}

fn js_regex(text: &str) -> String {
    regex::escape(text).replace(r"\-", "-")
}

struct Package<'p> {
    folder: &'p RelPath,
    manifest: Value,
}

impl Package<'_> {
    /// The scripts that run tests, `test` first, each with its words.
    fn scripts(&self) -> impl Iterator<Item = (&str, Vec<String>)> {
        let scripts = self.manifest["scripts"].as_object().into_iter().flatten();
        let for_tests = scripts.filter(|(name, _)| *name == "test" || name.starts_with("test:"));
        for_tests.filter_map(|(name, script)| Some((name.as_str(), shlex::split(script.as_str()?)?)))
    }

    fn has_test_script(&self) -> bool {
        self.manifest["scripts"]["test"].as_str().is_some_and(|script| !script.contains("no test specified"))
    }

    fn runs(&self, tool: &NodeTool) -> bool {
        self.scripts().any(|(_, words)| tool.arguments_in(&words).is_some())
    }

    fn configures(&self, files: &ProjectFiles, tool: &NodeTool) -> bool {
        files.has(self.folder, tool.settings) || self.manifest[tool.program[0]].is_object()
    }

    fn depends_on(&self, tool: &NodeTool) -> bool {
        ["devDependencies", "dependencies"].iter().any(|list| !self.manifest[list][tool.modules[0]].is_null())
    }

    /// Of the tools that fit, that of the `test` script comes first.
    fn tool(&self, files: &ProjectFiles, fitting: &[&'static NodeTool]) -> Option<&'static NodeTool> {
        let started = |(_, words): (_, Vec<_>)| fitting.iter().find(|tool| tool.arguments_in(&words).is_some());
        self.scripts().find_map(started).or_else(|| fitting.iter().find(|tool| self.configures(files, tool))).copied()
    }

    /// Through a script where one takes paths, since its options and variables may be needed.
    fn select(&self, tool: &NodeTool, path: &str) -> Invocation {
        for (name, words) in self.scripts() {
            let last = words.rsplit(|word| ["&&", "||", ";", "|"].contains(&&**word)).next().unwrap_or_default();
            let Some(arguments) = tool.arguments_in(last) else { continue };
            let arguments: Vec<_> =
                arguments.iter().filter(|word| !["run", "test", "--test"].contains(&&***word)).collect();
            if arguments.iter().any(|word| word.starts_with("--watch") && !word.ends_with("=false") || *word == "watch")
            {
                continue;
            }
            let is_operand =
                |at: usize| !arguments[at].starts_with('-') && (at == 0 || !takes_value(arguments[at - 1]));
            if !(0..arguments.len()).any(is_operand) {
                return tool.select(self.script(name).word("--").words(tool.option_to_run_once(last)), path);
            }
            // The script names its own files, to which ours would only add. Without it, what else it sets is lost.
            if words[0] != tool.program[0] || !(0..arguments.len()).all(is_operand) {
                return self.script(name).bare();
            }
        }
        tool.select(self.direct(tool), path)
    }

    fn script(&self, name: &str) -> Command {
        Command::new(self.folder, "npm").words((name != "test").then_some("run")).word(name)
    }

    fn direct(&self, tool: &NodeTool) -> Command {
        let program = tool.program.join(" ");
        Command::new(self.folder, if tool.is_runtime() { program } else { format!("npx --no-install {program}") })
    }

    fn suite(&self, tool: &NodeTool) -> Invocation {
        let script = self.scripts().find(|(name, words)| *name == "test" && tool.arguments_in(words).is_some());
        match script.filter(|(_, words)| !words.iter().any(|word| word.starts_with("--watch"))) {
            Some((name, words)) => self
                .script(name)
                .words(tool.option_to_run_once(&words).into_iter().flat_map(|once| ["--", once]))
                .bare(),
            None => self.direct(tool).bare(),
        }
    }
}

/// Whether the word after this option may be its value.
fn takes_value(word: &str) -> bool {
    let switches = ["--coverage", "--runInBand", "-i", "--ci", "--verbose", "--recursive", "--exit", "--run", "--bail"];
    word.starts_with('-') && !word.contains('=') && !switches.contains(&word)
}

pub struct Node {
    /// The file's own, or those of the test files that share its tests by importing it.
    runnables: Vec<(String, Invocation, Invocation)>,
}

impl Node {
    pub fn new(project: &TestProject, file: FileId) -> Result<Self> {
        let snapshot = project.snapshot;
        let name = snapshot.file(file)?;
        let mut hosts = Vec::new();
        if ![".test.", ".spec.", "-test.", "-spec."].iter().any(|mark| name.path.file_name().contains(mark)) {
            for (importer, _) in snapshot.store.importers_of(file)? {
                hosts.extend(Some((snapshot.file(importer)?, importer)).filter(|(name, _)| name.is_test));
            }
        }
        hosts.extend(hosts.is_empty().then_some((name, file)));
        hosts.sort();
        let mut runnables = Vec::new();
        for (name, file) in hosts {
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
