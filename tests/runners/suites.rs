//! Which changed files select a package's whole suite.

use crate::common::{Project, assert_contains};

const FILES: &[(&str, &str)] = &[
    ("pyproject.toml", "[tool.pytest.ini_options]\n"),
    ("shop.py", "def price(): pass\n"),
    ("test_shop.py", "from shop import price\ndef test_price():\n    price()\ndef test_other(): pass\n"),
    ("web/package.json", r#"{ "scripts": { "test": "jest" } }"#),
    ("web/a.test.js", "it('works', () => {});\n"),
    ("web/icons/package.json", "{}"),
];

/// The commands for a diff that adds the file.
fn commands_for(path: &str) -> Vec<String> {
    let project = Project::new(FILES);
    project.write(path, "\n");
    let diff = project.write("../change.diff", format!("--- /dev/null\n+++ b/{path}\n@@ -0,0 +1 @@\n+\n"));
    let answer = project.json(&["tests", "--diff", diff.to_str().unwrap()]);
    serde_json::from_value(answer["matches"][0]["commands"].clone()).unwrap()
}

#[test]
fn a_file_of_unknown_effect_selects_its_package() {
    for path in ["uv.lock", "conftest.py", "app/settings.py", "requirements-dev.txt"] {
        assert_eq!(commands_for(path), ["pytest"], "{path}");
    }
    for path in ["web/yarn.lock", "web/jest.config.js", "web/page.hbs", "web/icons/a.svg", "package-lock.json"] {
        assert_eq!(commands_for(path), ["(cd ./web && npm test)"], "{path}");
    }
    for path in ["config.yaml", "templates/mail.md", "query.sql"] {
        assert_eq!(commands_for(path), ["pytest", "(cd ./web && npm test)"], "{path}");
    }
}

#[test]
fn docs_outputs_and_sources_select_no_suite() {
    for path in ["README.md", "docs/logo.png", "LICENSE-MIT", ".gitignore", "__pycache__/shop.pyc", "empty.py"] {
        assert_eq!(commands_for(path), [""; 0], "{path}");
    }
}

#[test]
fn the_plain_lines_list_the_suite_and_a_note_says_why() {
    let run = Project::new(FILES).run(&["tests", "pyproject.toml", "price"]).exits(0);
    assert_eq!(run.stdout, "test_shop.py::test_price\ntest_shop.py::test_other\n");
    assert_contains(&run.stderr, "What pyproject.toml affects is not known");
}
