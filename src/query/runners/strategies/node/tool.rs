//! The test tools of JavaScript: how each is recognised, and how it takes a file.

use crate::base::RelPath;
use crate::query::runners::shell::{Invocation, TestCommand};

pub struct NodeTool {
    /// The words that start it. The first is also what a script calls it.
    pub program: &'static [&'static str],
    /// Other programs that start it.
    wrappers: &'static [&'static str],
    /// The package that has it, or the module that its tests import.
    pub modules: &'static [&'static str],
    pub settings: &'static str,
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

pub const TOOLS: &[NodeTool] = &[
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
    pub fn is_runtime(&self) -> bool {
        self.modules[0].contains(':')
    }

    /// What follows the tool's name in a command that starts it.
    pub fn arguments_in<'w>(&self, words: &'w [String]) -> Option<&'w [String]> {
        let is_it = |word: &String| {
            let name = RelPath::new(word).file_name().trim_end_matches(".js");
            name == self.program[0] || self.wrappers.contains(&name) || name == "tsx" && self.program[0] == "node"
        };
        let arguments = &words[words.iter().position(is_it)? + 1..];
        (!self.is_runtime() || arguments.iter().any(|word| word == self.program[1])).then_some(arguments)
    }

    /// For a command that would otherwise wait for changes, when it has a terminal.
    pub fn option_to_run_once(&self, words: &[String]) -> Option<&'static str> {
        match self.program[0] {
            "vitest" => words.iter().all(|word| !["run", "--run"].contains(&&**word)).then_some("--run"),
            _ => words.iter().any(|word| self.wrappers.contains(&&**word)).then_some("--watchAll=false"),
        }
    }

    pub fn select(&self, command: TestCommand, path: &str) -> Invocation {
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
