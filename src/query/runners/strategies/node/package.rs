//! Which test tool a `package.json` sets up, and which of its scripts can run one file.

use serde_json::Value;

use super::tool::NodeTool;
use crate::base::RelPath;
use crate::query::runners::files::ProjectFiles;
use crate::query::runners::shell::{Invocation, TestCommand};

pub struct Package<'p> {
    pub folder: &'p RelPath,
    pub manifest: Value,
}

impl Package<'_> {
    /// The scripts that run tests, `test` first, each with its words.
    fn scripts(&self) -> impl Iterator<Item = (&str, Vec<String>)> {
        let scripts = self.manifest["scripts"].as_object().into_iter().flatten();
        let for_tests = scripts.filter(|(name, _)| *name == "test" || name.starts_with("test:"));
        for_tests.filter_map(|(name, script)| Some((name.as_str(), shlex::split(script.as_str()?)?)))
    }

    pub fn has_test_script(&self) -> bool {
        self.manifest["scripts"]["test"].as_str().is_some_and(|script| !script.contains("no test specified"))
    }

    pub fn runs(&self, tool: &NodeTool) -> bool {
        self.scripts().any(|(_, words)| tool.arguments_in(&words).is_some())
    }

    fn configures(&self, files: &ProjectFiles, tool: &NodeTool) -> bool {
        files.has(self.folder, tool.settings) || self.manifest[tool.program[0]].is_object()
    }

    pub fn depends_on(&self, tool: &NodeTool) -> bool {
        ["devDependencies", "dependencies"].iter().any(|list| !self.manifest[list][tool.modules[0]].is_null())
    }

    /// Of the tools that fit, that of the `test` script comes first.
    pub fn tool(&self, files: &ProjectFiles, fitting: &[&'static NodeTool]) -> Option<&'static NodeTool> {
        let started = |(_, words): (_, Vec<_>)| fitting.iter().find(|tool| tool.arguments_in(&words).is_some());
        self.scripts().find_map(started).or_else(|| fitting.iter().find(|tool| self.configures(files, tool))).copied()
    }

    /// Through a script where one takes paths, since its options and variables may be needed.
    pub fn select(&self, tool: &NodeTool, path: &str) -> Invocation {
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

    pub fn script(&self, name: &str) -> TestCommand {
        TestCommand::new(self.folder, "npm").words((name != "test").then_some("run")).word(name)
    }

    fn direct(&self, tool: &NodeTool) -> TestCommand {
        let program = tool.program.join(" ");
        TestCommand::new(self.folder, if tool.is_runtime() { program } else { format!("npx --no-install {program}") })
    }

    pub fn suite(&self, tool: &NodeTool) -> Invocation {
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
