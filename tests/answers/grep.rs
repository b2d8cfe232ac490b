//! `grep`: what it shows, what it refuses, and what it must never reveal.

use insta::assert_snapshot;
use serde_json::json;

use crate::common::host::Host;
use crate::common::{Project, assert_contains, assert_lacks};
use crate::{places, repeated, shop};

fn lines(project: &Project, arguments: &[&str]) -> Vec<String> {
    places(&project.json(&[&["grep"], arguments].concat())["matches"][0]["items"])
}

#[test]
fn few_hits_bring_their_functions_and_callers() {
    let project = shop();
    project.write("app/jobs.py", "from models import Site\n\ndef nightly():\n    Site().move('CET')\n");
    assert_snapshot!(project.text(&["grep", r"self\.zone =|\{\{|Each"]));
}

#[test]
fn many_hits_are_listed_by_symbol_and_the_rest_in_short() {
    let functions = repeated(150, |number| format!("def f{number}():\n    needle()\n    hay()\n"));
    let answer = Project::new(&[("a.py", &functions)]).text(&["grep", "needle"]);
    assert_contains(&answer, "150 lines in 1 file match:\n  a.py\n    2 f0 (1-3): needle()\n");
    assert_contains(&answer, "; 449 f149\n");
    assert_lacks(&answer, "hay");
}

#[test]
fn a_long_function_is_cut_to_its_hits_and_the_conditions_around_them() {
    let filler =
        |name: &'static str| repeated(300, move |number| format!("        {name}_{number} = compute({number})\n"));
    let text = format!("def long(flag):\n    if flag:\n{}        needle()\n{}", filler("early"), filler("late"));
    let answer = Project::new(&[("a.py", &text)]).text(&["grep", "needle"]);
    for part in
        ["1\tdef long(flag):\n2\t    if flag:\n", "303\t        needle()\n304\t        late_0", "-603 not shown"]
    {
        assert_contains(&answer, part);
    }
    assert_lacks(&answer, "early_100");
}

#[test]
fn a_pattern_is_a_regular_expression_unless_it_is_fixed() {
    let project = Project::new(&[("a.txt", "a.b(\r\naxb(\r\nA.B(\r\n--flag\r\n")]);
    assert_eq!(lines(&project, &[r"^a.b\($"]), ["a.txt:1", "a.txt:2"]);
    assert_eq!(lines(&project, &["-F", "a.b("]), ["a.txt:1"]);
    assert_eq!(lines(&project, &["-Fi", "a.b("]), ["a.txt:1", "a.txt:3"]);
    assert_eq!(lines(&project, &["--flag"]), ["a.txt:4"]);
    assert_eq!(project.run(&["grep", "absent"]).exits(1).stdout, "No line matches.\n");
}

#[test]
fn a_mistake_is_shown_in_its_place() {
    let project = shop();
    assert_contains(&project.run(&["grep", "save(x"]).exits(1).stderr, "    save(x\n        ^\nerror: unclosed group");
    assert_contains(&project.run(&["grep", "x", "--path=src/[ab"]).exits(1).stderr, "    src/[ab\n        ^\n");
    assert_contains(&project.run(&["grep", r"a\nb"]).exits(1).stderr, "give one line");
    assert_contains(&project.run(&["grep", "(a{999}){999}"]).exits(1).stderr, "give a simpler one");
}

#[test]
fn text_is_found_however_it_was_saved_and_binary_data_is_not() {
    let project = Project::new(&[("long.js", &format!("{0} café {0}\n", "x;".repeat(9000)))]);
    project.write("latin.txt", b"le caf\xe9 est pr\xeat, d\xe9j\xe0\n");
    project.write("wide.txt", "\u{feff}\ncafé".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    project.write("image.png", "\0\0\0\0café");
    assert_eq!(lines(&project, &["café"]), ["latin.txt:1", "wide.txt:2", "long.js:1"]);
    let answer = project.text(&["grep", "café"]);
    assert!(answer.contains("x; café x;") && answer.len() < 600, "{answer}");
}

#[test]
fn a_match_late_in_a_huge_line_of_a_function_is_shown() {
    let project = Project::new(&[("a.py", &format!("def data():\n    return '{}tailword'\n", "z ".repeat(9000)))]);
    assert_contains(&project.text(&["grep", "tail[w]ord"]), "z tailword");
}

#[test]
fn a_withheld_value_changes_no_answer() {
    let project_with = |value: &str| {
        Project::new(&[
            ("app.py", "password = None\n"),
            (".env", &format!("password={value}\n")),
            ("config/app.yml", &format!("db:\n  password: {value}\n")),
            ("secrets.json", &format!("{{\"password\": \"{value}\"}}\n")),
            ("id_rsa", &format!("password {value}\n")),
            ("notes.txt", &format!("-----BEGIN PRIVATE KEY-----\nMIIE{value}\npassword\n")),
            (".gitignore", "local/\n"),
            ("local/notes.txt", &format!("password {value}\n")),
        ])
    };
    let (one, other) = (project_with("hunter2"), project_with("swordfish"));
    let questions: [&[&str]; 7] = [
        &["grep", "hunter2"],
        &["grep", "password.*"],
        &["grep", r#"password"?[=:] ?"?h|password\s*$"#],
        &["refs", "password", "--all"],
        &["refs", "\"hunter2\""],
        &["explore", "\"hunter2\" db_password"],
        &["read", "\"hunter2\"", ".env:1-1", "secrets.json:1-1", "id_rsa:1-1"],
    ];
    for question in questions {
        assert_eq!(one.run(question).stdout, other.run(question).stdout, "{question:?}");
    }
    assert_eq!(lines(&one, &["password"]), ["app.py:1", ".env:1", "config/app.yml:2", "secrets.json:1"]);
    assert_contains(&one.run(&["grep", "hunter2"]).exits(1).stdout, "In 3 settings files only keys were searched");
    assert_contains(&one.run(&["grep", "hunter2"]).exits(1).stdout, "so not searched: id_rsa, notes.txt.");
}

#[test]
fn a_translation_catalogue_is_text_for_grep_and_read() {
    let project = Project::new(&[
        ("config/locales/en.yml", "en:\n  locked: Your account is locked\n"),
        ("src/messages_de.properties", "locked=Ihr Konto ist locked\n"),
    ]);
    assert_eq!(lines(&project, &["(is|ist) locked"]), ["config/locales/en.yml:2", "src/messages_de.properties:1"]);
    assert_contains(&project.text(&["read", "config/locales/en.yml"]), "Your account is locked");
}

#[test]
fn a_running_server_sees_each_change_of_a_file_outside_the_graph() {
    let project = shop();
    let mut host = Host::of(&project);
    let mut files = || {
        let answer = host.call("explore_code", json!({ "pattern": "marker" })).unwrap();
        ["templates/site.liquid", "templates/new.html", "mail/body.txt"].map(|file| answer.contains(file))
    };
    assert_eq!(files(), [false; 3]);
    project.write("templates/site.liquid", "<p>{{ site.marker }}</p>\n");
    assert_eq!(files(), [true, false, false]);
    project.write("templates/new.html", "marker\n");
    project.write("mail/body.txt", "marker\n");
    assert_eq!(files(), [true; 3]);
    project.write("templates/new.html", "market\n");
    std::fs::remove_file(project.root.join("templates/site.liquid")).unwrap();
    assert_eq!(files(), [false, false, true]);
}

#[test]
fn a_query_and_a_pattern_share_one_answer_and_repeat_no_line() {
    let arguments = json!({ "query": "Site.move", "pattern": r"\.zone\b", "tests": "exclude" });
    let answer = Host::of(&shop()).call("explore_code", arguments).unwrap();
    for line in ["self.zone = zone", "anything.zone.strip()", "{{ site.zone }}", "Hidden by the filters"] {
        assert_eq!(answer.matches(line).count(), 1, "{line}: {answer}");
    }
}

#[test]
fn the_head_of_an_arm_brings_its_body() {
    let arm = |number| {
        format!(
            "        Step::S{number} => {{\n{}        }}\n",
            repeated(70, |line| format!("            work_{number}_{line}(state, more);\n"))
        )
    };
    let project = Project::new(&[(
        "a.rs",
        &format!("fn run(step: Step) {{\n    match step {{\n{}    }}\n}}\n", repeated(9, arm)),
    )]);
    let answer = project.text(&["grep", "Step::S4"]);
    assert_contains(&answer, "work_4_69");
    assert_lacks(&answer, "work_3_5(");
}

#[test]
fn a_field_brings_its_short_class_and_a_function_its_few_possible_callers() {
    let project = Project::new(&[
        ("jobs.py", "class Job:\n    events = ['suspend']\n    def save(self):\n        revoke()\n"),
        ("queue.py", "def work(item):\n    item.save()\n"),
        ("other.py", "class Other:\n    def save(self): pass\n"),
    ]);
    assert_contains(&project.text(&["grep", "suspend"]), "4\t        revoke()");
    assert_contains(&project.text(&["grep", "revoke"]), "1 unresolved call of this name, in work (queue.py:2)");
}
