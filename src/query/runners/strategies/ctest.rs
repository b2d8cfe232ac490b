//! CTest, and the other build systems of C and C++. Each has to build before it tests.

use anyhow::Result;

use crate::base::RelPath;
use crate::query::runners::files::ProjectFiles;
use crate::query::runners::shell::{TestCommand, quoted};
use crate::query::runners::{Runnable, Runner, TestItem, TestProject};

pub struct Ctest {
    suite: TestCommand,
    /// Whether CTest knows GoogleTest's tests one by one. Otherwise it knows only whole programs.
    knows_cases: bool,
}

impl Ctest {
    pub fn new(files: &ProjectFiles, path: &RelPath) -> Self {
        let outermost = |name| path.parents().filter(|folder| files.has(folder, name)).last();
        let build_folder = |top: &RelPath, mark| {
            let configured = files.matching(top, "*").into_iter().find(|name| files.has(&top.join(name), mark));
            quoted(&format!("./{}", configured.as_deref().unwrap_or("build")))
        };
        let suite = match (outermost("CMakeLists.txt"), outermost("meson.build"), outermost("Makefile")) {
            (Some(top), ..) => {
                let build = build_folder(top, "CMakeCache.txt");
                let steps = format!("cmake -B {build} && cmake --build {build} && ctest --test-dir {build}");
                TestCommand::new(top, format!("{steps} --no-tests=error"))
            }
            (_, Some(top), _) => {
                let build = build_folder(top, "meson-info");
                TestCommand::new(top, format!("meson setup {build} && meson test -C {build}"))
            }
            (.., Some(top)) => {
                let has_test = files.text(top, "Makefile").lines().any(|line| line.starts_with("test:"));
                TestCommand::new(top, if has_test { "make test" } else { "make check" })
            }
            _ => TestCommand::new(RelPath::ROOT, "ctest --no-tests=error"),
        };
        let lists = files.nearest(path, &["CMakeLists.txt"]).map(|folder| files.text(folder, "CMakeLists.txt"));
        let registers = |text: &str| {
            (text.contains("gtest_discover_tests") || text.contains("gtest_add_tests")) && !text.contains("TEST_PREFIX")
        };
        Self { suite, knows_cases: lists.is_some_and(|text| registers(&text)) }
    }
}

impl Runner for Ctest {
    fn runnables(&self, _: &TestProject, &TestItem { symbol, .. }: &TestItem) -> Result<Vec<Runnable>> {
        let suite = self.suite.clone();
        // GoogleTest's are named `Suite.Runnable`, and with a parameter `Prefix/Suite.Runnable/0`.
        let alone = if self.knows_cases && symbol.name.contains('.') {
            suite.clone().word("-R").joining("^(.*/)?(", "|", ")(/|$)").with(symbol.name.replace('.', "[.]"))
        } else {
            suite.clone().bare()
        };
        Ok(vec![Runnable::new(&symbol.name, alone, suite.bare())])
    }
}
