//! `read`, `explore`, `symbol`, `refs` and `path`: the answers that stand in for a round of grep and read.

mod common;

use common::shapes::SHAPES;
use common::{Project, assert_contains, assert_lacks, column};
use insta::assert_snapshot;

/// 8,000 tokens of three bytes.
const ANSWER_BYTES: usize = 24_000;

fn repeated(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn a_file_is_read_as_numbered_lines_and_paged_honestly() {
    let project = Project::new(SHAPES);
    project.write("notes.txt", "one\r\n\ttwo\r\nthree");
    assert_eq!(project.text(&["read", "notes.txt"]), "notes.txt, 3 lines.\n1\tone\n2\t\ttwo\n3\tthree\n");
    assert_eq!(
        project.text(&["read", "shapes.py", "--offset=6", "--limit=2"]),
        "shapes.py, lines 6-7 of 21; offset 8 gives the next. Depended on by app.py.\n6\tclass Circle(Shape):\n7\t    def area(self):\n"
    );
    assert_contains(&project.text(&["read", "shapes.py", "--offset=99"]), "21 lines, and none is on this page");

    project.write("tall.txt", "x\n".repeat(2500));
    assert_contains(&project.text(&["read", "tall.txt"]), "lines 1-2000 of 2500; offset 2001");
    project.write("wide.txt", format!("{}\n", "x".repeat(995)).repeat(100));
    assert_contains(&project.text(&["read", "wide.txt"]), "lines 1-60 of 100; offset 61");
    assert_contains(&project.text(&["read", "wide.txt", "--limit=100"]), "100 lines.");
}

#[test]
fn a_file_has_an_outline_and_a_name_has_every_body() {
    let project = Project::new(SHAPES);
    assert_snapshot!(project.text(&["read", "shapes.py", "--symbols-only"]));
    let bodies = project.text(&["read", "area"]);
    for line in ["3\t        \"\"\"How much", "8\t        return 3", "16\t        return 4", "21\t        return 1"] {
        assert_contains(&bodies, line);
    }
    assert_lacks(&bodies, "side");
}

#[cfg(unix)]
#[test]
fn nothing_outside_ignored_or_private_is_read() {
    let key = "-----BEGIN OPENSSH PRIVATE KEY-----\nhunter2\n";
    let project = Project::new(&[
        (".gitignore", "local/\n"),
        ("local/notes.txt", "hunter2"),
        (".git/config", "hunter2"),
        ("deploy/id_ed25519", "hunter2"),
        ("server.pem", key),
        ("innocent.txt", key),
    ]);
    let outside = project.beside("outside.txt");
    std::fs::write(&outside, "hunter2").unwrap();
    for (link, target) in
        [("link.txt", &*outside), ("up", outside.parent().unwrap()), ("alias.txt", "local/notes.txt".as_ref())]
    {
        std::os::unix::fs::symlink(target, project.root.join(link)).unwrap();
    }
    for (path, cause) in [
        ("../outside.txt", "leads out"),
        (outside.to_str().unwrap(), "leads out"),
        ("link.txt", "leads out"),
        ("up/outside.txt", "leads out"),
        ("local/notes.txt", "is ignored"),
        ("alias.txt", "is ignored"),
        (".git/config", "is ignored"),
        ("deploy/id_ed25519", "private key"),
        ("server.pem", "private key"),
        ("innocent.txt", "private key"),
    ] {
        let refusal = project.run(&["read", path]).exits(1).stdout;
        assert_contains(&refusal, cause);
        assert_lacks(&refusal, "hunter2");
    }
}

#[test]
fn settings_show_their_names_and_no_tool_their_values() {
    let files = [
        (".env.local", "TOKEN=hunter2\n"),
        ("app.yml", "db:\n  TOKEN: hunter2\n"),
        ("app.properties", "TOKEN: hunter2\n"),
    ];
    let project = Project::new(&files);
    for (file, _) in files {
        let names = project.text(&["read", file]);
        assert_contains(&names, "TOKEN\n");
        assert_contains(&names, "Only their names are shown");
        for (command, subject) in
            ["read", "explore", "symbol", "refs"].into_iter().flat_map(|it| [(it, file), (it, "TOKEN")])
        {
            assert_lacks(&project.run(&[command, subject, "--json"]).stdout, "hunter2");
        }
    }
}

#[test]
fn exploring_names_gives_the_path_between_them_and_their_source() {
    assert_snapshot!(Project::new(SHAPES).text(&["explore", "how does `main` get to Circle.area?"]));
}

#[test]
fn words_find_source_before_tests() {
    let project = Project::new(&[
        ("tests/test_net.py", "def retry_upload(): pass\n"),
        ("net.py", "def resend(job):\n    \"\"\"Retries an upload that failed.\"\"\"\n\ndef download(url): pass\n"),
        ("ui.ts", "export function retryUpload() {}\nexport function parseHTTPHeader(rawBytes: string) {}\n"),
    ]);
    let found = |query| column(&project.json(&["symbol", query])["matches"], "/name");
    assert_eq!(found("upload"), ["retryUpload", "retry_upload"]);
    assert_eq!(found("http_header"), ["parseHTTPHeader"]);
    assert_eq!(found("raw bytes"), ["parseHTTPHeader"]);
    assert_eq!(found("what failed"), ["resend"]);
    assert_eq!(found("failed\" OR name:* NEAR("), ["resend"]);

    let explored = project.json(&["explore", "where is a failed upload retried"]);
    assert_eq!(column(&explored["matches"][0]["definitions"], "/symbol/name"), ["retryUpload", "resend"]);
    project.write("net.py", "def give_up():\n    \"\"\"It failed.\"\"\"\n");
    assert_eq!(found("what failed"), ["give_up"]);
}

#[test]
fn an_exploration_marks_what_it_cuts_and_a_limit_gives_it_whole() {
    let body = "    total = total + 1\n".repeat(150);
    let project =
        Project::new(&[("a.py", &repeated(12, |n| format!("def step_{n}(total):\n{body}    return 'end'\n")))]);
    let names = repeated(12, |n| format!("step_{n} "));
    let text = project.text(&["explore", &names]);
    assert!(text.len() < ANSWER_BYTES, "{} bytes", text.len());
    assert_eq!([text.matches("\tdef step_").count(), text.matches(" not shown\n").count()], [12, 12]);
    assert_eq!(project.text(&["explore", &names, "--limit=12"]).matches("return 'end'").count(), 12);
}

#[test]
fn no_answer_is_long_unless_the_caller_asks() {
    let calls = repeated(30, |_| format!("        self.run('{}')\n", "x".repeat(170)));
    let project =
        Project::new(&[("a.py", &repeated(30, |n| format!("class C{n}:\n    def run(self, text):\n{calls}")))]);
    for command in ["refs", "callers", "callees", "read", "explore", "symbol"] {
        let bytes = project.text(&[command, "run"]).len();
        assert!(bytes < ANSWER_BYTES, "{command}: {bytes}");
    }
    assert_contains(&project.text(&["refs", "run"]), "of 30 matches are answered");
    assert!(project.text(&["refs", "run", "--limit=30"]).len() > ANSWER_BYTES);
}

#[test]
fn references_cover_the_whole_override_family() {
    let project = Project::new(SHAPES);
    project.write(
        "other.py",
        "class Plot:\n    def area(self): pass\n\ndef f(thing):\n    Plot().area()\n    thing.area()\n    patch('shapes.Tile.area')\n",
    );
    assert_snapshot!(project.text(&["refs", "Circle.area"]));
}

#[test]
fn a_path_goes_through_dispatch_or_says_why_there_is_none() {
    let project = Project::new(SHAPES);
    assert_snapshot!(project.text(&["path", "main", "Tile.area"]));
    let backwards = project.text(&["path", "report", "main"]);
    assert_contains(&backwards, "No known call path");
    assert_contains(&backwards, "There is a path the other way.");
    assert_contains(&project.run(&["path", "main", "reprot"]).exits(1).stdout, "Near matches:\n  report");
}

#[test]
fn generated_code_ranks_below_source_and_stays_out_of_the_overview() {
    let source = "def send_order(): pass\n";
    let generated = format!("# Generated by a tool. DO NOT EDIT.\n{source}");
    let project = Project::new(&[("api.py", &generated), ("shop.py", source)]);
    assert_eq!(column(&project.json(&["symbol", "order"])["matches"], "/file"), ["shop.py", "api.py"]);
    assert_contains(&project.text(&["architecture"]), "leaving out 1 test or generated file");
}
