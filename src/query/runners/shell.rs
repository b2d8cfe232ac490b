//! Command lines for a POSIX shell at the project's root.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::base::{RelPath, RelPathBuf};

/// Windows takes 32,767 characters in a command, and Linux 128 KiB in one argument. A longer list is split.
const MAX_ARGUMENT_BYTES: usize = 24_000;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct TestCommand {
    folder: RelPathBuf,
    /// Shell text, in which whatever comes from the project is quoted.
    program: String,
    arguments: ArgumentStyle,
}

/// How a command takes several tests.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum ArgumentStyle {
    Separate,
    /// As one argument, with what comes before, between and after them.
    Joined([String; 3]),
    /// As one argument that names each class once: `-Dtest=A#a+b,B#c`. Older versions take only a class's first entry.
    Surefire,
    OnlyOne,
}

/// A command with the argument that selects a test, or with none if it needs none.
#[derive(Clone)]
pub struct Invocation {
    command: TestCommand,
    argument: Option<String>,
}

impl TestCommand {
    pub fn new(folder: &RelPath, program: impl Into<String>) -> Self {
        Self { folder: folder.to_owned(), program: program.into(), arguments: ArgumentStyle::Separate }
    }

    /// Adds a word that may come from the project.
    pub fn word(self, word: &str) -> Self {
        Self { program: format!("{} {}", self.program, quoted(word)), ..self }
    }

    pub fn words(self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        words.into_iter().fold(self, |command, word| command.word(word.as_ref()))
    }

    pub fn joining(self, before: &str, between: &str, after: &str) -> Self {
        Self { arguments: ArgumentStyle::Joined([before, between, after].map(str::to_owned)), ..self }
    }

    pub fn for_surefire(self) -> Self {
        Self { arguments: ArgumentStyle::Surefire, ..self }
    }

    pub fn once_for_each(self) -> Self {
        Self { arguments: ArgumentStyle::OnlyOne, ..self }
    }

    pub fn with(self, argument: impl Into<String>) -> Invocation {
        Invocation { command: self, argument: Some(argument.into()) }
    }

    pub fn bare(self) -> Invocation {
        Invocation { command: self, argument: None }
    }

    fn line(&self, arguments: &[&str]) -> String {
        let Self { folder, program, .. } = match &self.arguments {
            ArgumentStyle::Joined([before, between, after]) if !arguments.is_empty() => {
                self.clone().word(&format!("{before}{}{after}", arguments.join(between)))
            }
            ArgumentStyle::Surefire if !arguments.is_empty() => self.clone().word(&surefire_filter(arguments)),
            _ => self.clone().words(arguments),
        };
        if folder.is_root() { program } else { format!("(cd {} && {program})", quoted(&format!("./{folder}"))) }
    }

    fn lines(&self, arguments: &[&str]) -> Vec<String> {
        let mut bytes = 0;
        let fits = |last: &&str, next: &&str| {
            bytes += last.len() + 1;
            let fits = self.arguments != ArgumentStyle::OnlyOne && bytes + next.len() <= MAX_ARGUMENT_BYTES;
            bytes = if fits { bytes } else { 0 };
            fits
        };
        arguments.chunk_by(fits).map(|batch| self.line(batch)).collect()
    }
}

fn surefire_filter(tests: &[&str]) -> String {
    let mut classes: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (class, method) in tests.iter().filter_map(|test| test.split_once('#')) {
        classes.entry(class).or_default().push(method);
    }
    let entries: Vec<_> = classes.iter().map(|(class, methods)| format!("{class}#{}", methods.join("+"))).collect();
    format!("-Dtest={}", entries.join(","))
}

/// As few commands as make all the invocations.
pub fn command_lines<'i>(invocations: impl IntoIterator<Item = &'i Invocation>) -> Vec<String> {
    let mut groups: BTreeMap<&TestCommand, Vec<Option<&str>>> = BTreeMap::new();
    for Invocation { command, argument } in invocations {
        groups.entry(command).or_default().push(argument.as_deref());
    }
    let lines = groups.into_iter().flat_map(|(command, arguments)| {
        let mut seen = FxHashSet::default();
        let whole = arguments.contains(&None).then(|| command.line(&[]));
        let arguments: Vec<_> = arguments.into_iter().flatten().filter(|&argument| seen.insert(argument)).collect();
        whole.into_iter().chain(command.lines(&arguments))
    });
    lines.collect()
}

/// Runs every command, and fails if any did. A shell that reads it from a pipe would by itself report only the last
/// command's status, and lose the rest of the script to a runner that reads its input.
pub fn script(commands: &[String]) -> String {
    match commands {
        [] => String::new(),
        [only] => format!("{only}\n"),
        // The `!` keeps each line's own status, for those who run the lines apart.
        several => {
            let lines = several.iter().map(|command| format!("{command} </dev/null || ! tests_failed=1\n"));
            lines.chain(["test -z \"${tests_failed-}\"\n".to_owned()]).collect()
        }
    }
}

/// One word.
pub fn quoted(text: &str) -> String {
    // A NUL is all that it refuses, and no path or name has one.
    shlex::try_quote(&text.replace('\0', "")).unwrap_or_default().into_owned()
}

/// A path that no program takes for an option, or for a file of options.
pub fn operand(path: &str) -> String {
    if path.starts_with(['-', '+', '@']) { format!("./{path}") } else { path.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_is_split_and_loses_nothing() {
        let names: Vec<_> = (0..20_000).map(|number| format!("Test{number}")).collect();
        let command = TestCommand::new(RelPath::ROOT, "go test -run").joining("", "|", "");
        let invocations: Vec<_> = names.iter().map(|name| command.clone().with(name)).collect();
        let filters: Vec<_> =
            command_lines(&invocations).iter().map(|line| shlex::split(line).unwrap().remove(3)).collect();
        assert!(filters.iter().all(|filter| filter.len() <= MAX_ARGUMENT_BYTES));
        assert_eq!(filters.join("|"), names.join("|"));
    }
}
