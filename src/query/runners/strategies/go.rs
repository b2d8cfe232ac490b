//! `go test`, in the test's own module.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use crate::base::{RelPath, Symbol, SymbolKind};
use crate::query::lookup::source;
use crate::query::runners::files::{ProjectFiles, relative};
use crate::query::runners::shell::TestCommand;
use crate::query::runners::{Runnable, Runner, TestItem, TestProject};

/// The build tags that the toolchain sets, and that a command must not claim.
const PLATFORM_TAGS: &str = "aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris \
    unix wasip1 windows 386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm \
    cgo gc gccgo race msan asan ignore";

pub struct Go {
    /// `None` in a folder that the go tool ignores.
    package: Option<TestCommand>,
    module: TestCommand,
}

impl Go {
    pub fn new(files: &ProjectFiles, path: &RelPath, module: &RelPath) -> Self {
        let is_left_out = files.nearest(&module.join("go.mod"), &["go.work"]).is_some_and(|top| {
            let text = files.text(top, "go.work");
            let mut words = text.lines().flat_map(|line| line.split("//").take(1)).flat_map(str::split_whitespace);
            !words.any(|word| word.contains(['.', '/']) && top.join(word.trim_matches(['"', '(', ')'])) == module)
        });
        let mut command = TestCommand::new(module, if is_left_out { "GOWORK=off go test" } else { "go test" });
        let tags = build_tags(&files.text_at(path)).join(",");
        if !tags.is_empty() {
            command = command.words(["-tags", &tags]);
        }
        let inner = relative(module, path);
        let is_ignored = inner.split('/').any(|name| name == "testdata" || name.starts_with(['_', '.']));
        let package = (!is_ignored).then(|| command.clone().word(&format!("./{}", RelPath::new(&inner).parent())));
        Self { package, module: command.word("./...") }
    }
}

impl Runner for Go {
    fn runnables(&self, project: &TestProject, &TestItem { symbol, class }: &TestItem) -> Result<Vec<Runnable>> {
        let Some(package) = &self.package else { return Ok(Vec::new()) };
        let runnable = |id: &str, alone| Runnable::new(id, alone, self.module.clone().bare());
        let run = |before: &str, name: &str| package.clone().word("-run").joining(before, "|", ")$").with(name);
        let Some(suite) = class else { return Ok(vec![runnable(&symbol.name, run("^(", &symbol.name))]) };
        let entry_tests = entry_tests_of(project, suite)?;
        // A suite that no test function names is registered some other way, as gocheck's are, or is only embedded.
        if entry_tests.is_empty() && project.snapshot.store.subtypes_of(suite.id)?.is_empty() {
            return Ok(vec![runnable(&symbol.name, package.clone().bare())]);
        }
        let start = |entry_test: &Rc<Symbol>| {
            let lines = source::text_of(project.snapshot, entry_test)?.0;
            let has = |text| lines.iter().any(|line| line.text.contains(text));
            // testify makes each method a subtest, which `-run` can name only if its depth is known.
            Ok(if has("suite.Run(") && !has("t.Run(") {
                runnable(
                    &format!("{}/{}", entry_test.name, symbol.name),
                    run(&format!("^{}$/^(", entry_test.name), &symbol.name),
                )
            } else {
                runnable(&entry_test.name, run("^(", &entry_test.name))
            })
        };
        entry_tests.iter().map(start).collect()
    }
}

/// The test functions of a suite's package that make one, themselves or through other functions.
fn entry_tests_of(project: &TestProject, suite: &Symbol) -> Result<Vec<Rc<Symbol>>> {
    let snapshot = project.snapshot;
    let home = snapshot.file_of(suite.id)?;
    let (mut entry_tests, mut open, mut seen) = (Vec::new(), vec![suite.id], FxHashSet::default());
    while let Some(used) = open.pop() {
        for site in snapshot.store.uses_of(used)?.into_iter().filter(|site| seen.insert(site.caller)) {
            let user = snapshot.symbol(site.caller)?;
            let is_beside = snapshot.file_of(user.id)?.path.parent() == home.path.parent();
            match user.kind {
                SymbolKind::Test if is_beside && user.container().is_empty() => entry_tests.push(user),
                SymbolKind::Function => open.push(user.id),
                _ => {}
            }
        }
    }
    entry_tests.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(entry_tests)
}

/// The project's own tags that a file asks for, as in `//go:build integration`.
fn build_tags(text: &str) -> Vec<&str> {
    let mut header = text.lines().take_while(|line| !line.starts_with("package "));
    let constraint = header.find_map(|line| line.strip_prefix("//go:build ")).unwrap_or_default();
    let wanted = constraint.split("!(").take(1).flat_map(|part| part.split([' ', '\t', '(', ')', '&', '|']));
    let is_own = |tag: &&str| !PLATFORM_TAGS.split_whitespace().any(|known| known == *tag) && !tag.contains(['!', '.']);
    wanted.filter(|tag| !tag.is_empty()).filter(is_own).collect()
}
