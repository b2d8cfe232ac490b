//! The keys of settings files are symbols, their values are nowhere, and the code's answers are as without them.

mod common;
mod comparison;

use common::dump::{database, dump, dump_tables, dump_terms};
use common::{Project, assert_contains, assert_lacks, column};
use comparison::{Fresh, assert_equals_fresh_build};

/// Stands in every value and comment.
const SECRET: &str = "zqx";

const CODE: [(&str, &str); 2] = [
    ("db.py", "def connect():\n    pass\n\ndef retry_timeout():\n    pass\n"),
    ("app.py", "from db import connect\n\ndef main():\n    connect()\n"),
];

/// Each file with the lines and names of its keys.
const FILES: &[(&str, &str, &str)] = &[
    (
        "app.yaml",
        "# zqx\nbase: &zqx\n  connect: zqx\ndb:\n  <<: *zqx\n  pem: |\n    zqx: 1\n  hosts:\n    - name: zqx\n    - zqx\n\
         \x20   - curl -u zqx -H \"Accept: zqx\"\n  odd: {zqx}\n  \"https://zqx@host\": {zqx: 1}\n---\ndb: {timeout: !zqx zqx}\n",
        "2 base, 3 base.connect, 4 db, 6 db.pem, 8 db.hosts, 9 db.hosts.name, 12 db.odd, 15 db, 15 db.timeout",
    ),
    ("chart.yml", "image: zqx\ntag: {{ zqx }}\nlater: zqx\n", "1 image, 2 tag"),
    ("cipher.yml", "token: {zqx}zqx\n", "1 token"),
    (
        "app.toml",
        "# zqx\n[db.pool]\nconnect = \"\"\"\nzqx = 1\n\"\"\"\n[[jobs]]\nsteps = [{ run = 'zqx' }]\n[db]\nlog.level = 'zqx'\n",
        "2 db.pool, 3 db.pool.connect, 6 jobs, 7 jobs.steps, 7 jobs.steps.run, 8 db, 9 db.log, 9 db.log.level",
    ),
    ("broken.toml", "first = 'zqx'\nsecond = zqx\nthird = 3\n", "1 first"),
    (
        "app.jsonc",
        "// zqx\n{\n\"db\": {\"connect\": \"\\\"zqx\\\": 1\", /* zqx */\n\"hosts\": [\"zqx\", {\"name\": 1},],},\n\"editor.tabSize\": 2}",
        "3 db, 3 db.connect, 4 db.hosts, 4 db.hosts.name, 5 editor.tabSize",
    ),
    ("broken.json", "{\"first\": \"a\" \"zqx\": 1, \"later\": 2}", "1 first"),
    (
        "app.properties",
        "! zqx\ndb.connect = it's\\\n  zqx=1\nshort:'zqx\nspaced zqx\n",
        "2 db.connect, 4 short, 5 spaced",
    ),
    (
        ".env",
        "# OLD=zqx\nexport DATABASE_URL=it's # zqx\"\nQUOTED=\"one\nzqx=\\\"\nzqx=\"\nPEM=-----BEGIN PRIVATE KEY-----\nzqxA=\n\
         -----END PRIVATE KEY-----\nconnect=x\\\nzqx=1\nEMPTY=\n",
        "2 DATABASE_URL, 3 QUOTED, 6 PEM, 9 connect, 11 EMPTY",
    ),
    (".env.local", "KEY=\nzqxAbc==\nLATER=1\n", "1 KEY"),
    (".env.js", "exports.token = 'zqx'\nfunction zqx() {}\n", "1 exports.token"),
    (".env.yml", "stage:\n  token: zqx\n", "1 stage, 2 stage.token"),
];

const MANIFESTS: &[(&str, &str)] = &[
    ("package.json", r#"{"name": "shop", "scripts": {"deploy:live": "zqx"}, "dependencies": {"kit": "zqx"}}"#),
    ("tsconfig.json", r#"{"compilerOptions": {"paths": {"~/*": ["lib/*"]}, "types": ["zqx"]}} // zqx"#),
    ("Cargo.toml", "[package]\nname = 'shop'\nauthors = ['zqx']\n[dependencies]\nkit = { package = 'k', git = 'zqx' }"),
    ("pyproject.toml", "[tool.index]\nurl = 'zqx'\n"),
    ("setup.cfg", "[upload]\npassword = zqx\n"),
    ("go.mod", "module shop.test/app // zqx\nrequire zqx.test/kit v1.0.0\n"),
    ("go.work", "use ./app // zqx\n"),
    ("pom.xml", "<project><password>zqx</password></project>"),
    ("build.gradle", "password = 'zqx'\n"),
    ("compile_commands.json", r#"[{"command": "cc -DKEY=zqx"}]"#),
    ("compile_flags.txt", "-DKEY=zqx\n"),
    ("composer.json", r#"{"autoload": {"psr-4": {"App\\": "app/"}}, "config": {"token": "zqx"}}"#),
    ("pubspec.yaml", "name: shop\npublish_to: zqx\n"),
];

fn with_settings() -> Project {
    let settings = FILES.iter().map(|&(path, text, _)| (path, text));
    Project::new(&settings.chain(CODE).chain(MANIFESTS.iter().copied()).collect::<Vec<_>>())
}

fn found(project: &Project, query: &str) -> Vec<String> {
    let matches = &project.run(&["symbol", query, "--json", "--limit=99"]).json()["matches"];
    let places = column(matches, "/file").into_iter().zip(column(matches, "/line"));
    places.zip(column(matches, "/qualified")).map(|((file, line), name)| format!("{file}:{line} {name}")).collect()
}

#[test]
fn each_format_gives_its_keys_and_stops_where_it_makes_no_sense() {
    let project = with_settings();
    let database = database(&project);
    for (path, _, expected) in FILES {
        let sql = format!(
            "SELECT line || ' ' || container || name FROM settings JOIN files ON files.id = settings.id >> 32
             WHERE path = '{path}' ORDER BY settings.id"
        );
        assert_eq!(dump(&database, &sql).trim().replace('\n', ", "), *expected, "{path}");
        let outline = project.text(&["read", path, "--symbols-only"]);
        let lines: Vec<_> = outline.lines().filter(|line| line.contains('\t')).collect();
        assert_eq!(lines.join(", ").replace('\t', " "), *expected, "{path}");
    }
    let status = project.text(&["status"]);
    assert_contains(&status, "properties        1  settings, with 3 keys");
    assert_contains(&status, "6 settings files not understood, so keys are missing: .env.js (from line 2), ");
    assert_contains(&project.text(&["languages"]), "YAML (yaml): .yaml");
}

#[test]
fn no_value_is_in_any_table_or_answer() {
    let project = with_settings();
    let database = database(&project);
    let stored = dump_tables(&database);
    // The dump does reach keys, manifests' fields and packed facts.
    for kept in ["DATABASE_URL", "lib/*", "shop.test/app"] {
        assert_contains(&stored, kept);
    }
    assert_contains(&dump(&database, "SELECT bytes FROM contents"), "retry_timeout");
    assert_lacks(&stored, SECRET);
    let terms = dump_terms(&project);
    assert_contains(&terms, "pool");
    assert_lacks(&terms, SECRET);

    let answer = |arguments: &[&str]| {
        let run = project.run(arguments);
        assert!(matches!(run.status, Some(0 | 1)), "{run:?}");
        assert_lacks(&(run.stdout + &run.stderr), SECRET);
    };
    for (path, ..) in FILES {
        let is_shown = path.contains(".json") || path.ends_with(".toml");
        answer(&["read", path, if is_shown { "--symbols-only" } else { "--json" }]);
        answer(&["explore", path]);
        answer(&["read", &format!("{path}:2")]);
    }
    for command in ["read", "explore", "symbol", "refs", "callers", "impact"] {
        for subject in ["db", "connect", "DATABASE_URL", "deploy:live", "token"] {
            answer(&[command, subject, "--json"]);
        }
    }
    for command in ["status", "architecture", "unused"] {
        answer(&[command, "--json"]);
    }
}

#[test]
fn a_key_is_found_by_its_name_place_or_words_and_after_the_code() {
    let project = with_settings();
    assert_eq!(found(&project, "pool.connect"), ["app.toml:3 db.pool.connect"]);
    assert_eq!(found(&project, "tabSize"), ["app.jsonc:5 editor.tabSize"]);
    assert_eq!(found(&project, "scripts.deploy:live"), ["package.json:1 scripts.deploy:live"]);
    assert_eq!(found(&project, "app.properties:connect"), ["app.properties:2 db.connect"]);
    assert_eq!(found(&project, "app.yaml:9"), ["app.yaml:9 db.hosts.name"]);
    assert_eq!(found(&project, "the database url"), [".env:2 DATABASE_URL"]);
    assert_eq!(found(&project, "connect")[..2], ["db.py:1 connect", ".env:9 connect"]);
    assert_eq!(found(&project, "timeouts"), ["db.py:4 retry_timeout", "app.yaml:15 db.timeout"]);
    assert_lacks(&project.text(&["symbol", "connect", "--kind=setting"]), "db.py");
    assert_lacks(&project.text(&["symbol", "connect", "--kind=function"]), "setting");
    assert_contains(&project.text(&["read", "db.pool"]), "secrets.\n2\tdb.pool\n3\tdb.pool.connect\n");
    assert_contains(&project.text(&["explore", "who reads DATABASE_URL"]), "DATABASE_URL (setting) .env:2, without");
    let by_words = project.text(&["explore", "timeouts"]);
    assert!(by_words.find("retry_timeout").unwrap() < by_words.find("db.timeout").unwrap(), "{by_words}");
    assert_contains(&project.text(&["read", "app.toml"]), "9\tlog.level = 'zqx'");
}

#[test]
fn answers_about_code_are_as_without_settings() {
    let (plain, project) = (Project::new(&CODE), with_settings());
    project.write("package-lock.json", r#"{"packages": {}}"#);
    let questions: [&[&str]; 8] = [
        &["callers", "connect"],
        &["impact", "connect"],
        &["read", "connect"],
        &["explore", "main connect"],
        &["architecture"],
        &["unused"],
        &["export", "--format=json"],
        &["export", "--format=mermaid"],
    ];
    for question in questions {
        assert_eq!(project.text(question), plain.text(question));
    }
    assert_eq!(project.json(&["refs", "connect"])["matches"], plain.json(&["refs", "connect"])["matches"]);
}

#[test]
fn a_question_about_a_key_says_what_the_graph_does_not_know() {
    let project = with_settings();
    assert_contains(&project.run(&["refs", "DATABASE_URL"]).exits(1).stdout, "`DATABASE_URL` is a setting. The graph");
    assert_contains(&project.run(&["impact", "app.yaml"]).exits(1).stdout, "`app.yaml` is a settings file.");
    let both = project.text(&["impact", "app.yaml", "db.py"]);
    assert_contains(&both, "calls connect");
    assert_contains(&both, "Note: `app.yaml` is a settings file.");
    let diff = project.beside("change.diff");
    std::fs::write(&diff, "--- a/chart.yml\n+++ b/chart.yml\n@@ -1 +1 @@\n-image: old\n+image: zqx\n").unwrap();
    let impact = project.text(&["impact", "--diff", diff.to_str().unwrap()]);
    assert_contains(&impact, "chart.yml is not in the graph, so what that affects is not known");
    assert_lacks(&impact, SECRET);
}

#[test]
fn data_and_ignored_files_have_no_keys() {
    let many: String = (0..2001).map(|number| format!("left_out{number}: 1\n")).collect();
    let large = format!(r#"{{"left_out": "{}"}}"#, "x".repeat(300_000));
    let project = Project::new(&[
        CODE[0],
        (".gitignore", ".env\n"),
        (".env", "left_out=1\n"),
        ("callweave.toml", "[limits]\nfile_bytes = 280000\n"),
        ("dump.json", r#"[{"left_out": 1}]"#),
        ("large.json", &large),
        ("many.yaml", &many),
        ("pnpm-lock.yaml", "left_out: 1\n"),
        ("tests/fixtures/a.json", r#"{"left_out": 1}"#),
    ]);
    assert_eq!(found(&project, "left_out"), [""; 0]);
    let note = "5 settings files taken for data, so no keys are indexed: dump.json, large.json, many.yaml and 2 more";
    assert_contains(&project.text(&["status"]), note);
    assert_lacks(&project.text(&["callers", "connect"]), "could not be read");
    assert_contains(&project.text(&["read", "a.json", "--symbols-only"]), "1\tleft_out");
    assert_contains(&project.run(&["read", ".env"]).exits(1).stdout, "is ignored");
}

#[test]
fn settings_alone_are_no_source() {
    let project = Project::new(&[("app.yaml", "port: 80\n")]);
    assert_contains(&project.run(&["index"]).exits(1).stdout, "No source file was found");
    assert_eq!(found(&project, "port"), ["app.yaml:1 port"]);
}

#[test]
fn a_project_can_name_more_settings_files() {
    let project = Project::new(&[
        ("callweave.toml", "[[language]]\nname = 'yaml'\nextensions = ['conf']\n"),
        ("app.conf", "port: zqx\n"),
    ]);
    assert_eq!(found(&project, "port"), ["app.conf:1 port"]);
    assert_lacks(&project.text(&["read", "app.conf"]), SECRET);
}

#[test]
fn edits_are_followed_and_link_only_what_they_must() {
    let project = with_settings();
    project.write("lib/time.ts", "export function now() {}\n");
    project.write("main.ts", "import { now } from '~/time'\nnow()\n");
    let database = database(&project);
    let (digest, links) = ("SELECT digest FROM files WHERE path = '.env.yml'", "SELECT DISTINCT unresolved FROM links");
    let before = dump(&database, digest);
    // Linking a file would overwrite this.
    database.execute("UPDATE links SET unresolved = 77", []).unwrap();

    project.write(".env.yml", "stage:\n  token: another\n");
    project.write("chart.yml", "\nrenamed: 1\n");
    project.write("tsconfig.json", r#"{"compilerOptions": {"strict": true, "paths": {"~/*": ["lib/*"]}}}"#);
    std::fs::remove_file(project.root.join("app.toml")).unwrap();
    assert_eq!(found(&project, "renamed"), ["chart.yml:2 renamed"]);
    for query in ["image", "strict", "connect", "db"] {
        assert_eq!(Fresh::of(&project).difference(&["symbol", query, "--limit=99"]), None);
    }
    assert_eq!(dump(&database, digest), before, "a digest must say nothing of a value");
    assert_eq!(dump(&database, links), "Integer(77)\n");

    assert_contains(&project.text(&["callers", "now"]), "Called from 1 place");
    project.write("tsconfig.json", "{}");
    assert_lacks(&project.text(&["callers", "now"]), "Called from 1 place");
    project.write("db.py", format!("{}\n", CODE[0].1));
    project.write("app.py", format!("{}\n", CODE[1].1));
    assert_equals_fresh_build(&project);
}

#[test]
fn no_input_is_too_odd() {
    let deep = |open: &str| open.repeat(30_000);
    let laughs: String = (1..40).map(|at| format!("k{at}: &a{at} [*a{0}, *a{0}, *a{0}]\n", at - 1)).collect();
    let project = Project::new(&[
        CODE[0],
        ("deep.json", &deep("{\"a\":")),
        ("deep.yaml", &deep("- ")),
        ("flow.yaml", &deep("{a: ")),
        ("deep.toml", &format!("a = {}", deep("["))),
        ("dotted.toml", &format!("{}a = 1", deep("a."))),
        ("laughs.yaml", &format!("k0: &a0 x\n{laughs}")),
        ("empty.json", ""),
        ("binary.json", "\0\0\0\0\0\0\0\0"),
        ("wide.yaml", "\u{feff}é: {'ü': 1, ? ß : 2, '': 3, [a]: 4}\r\n"),
        ("ghost/package.json", &deep("{\"exports\":")),
    ]);
    assert_eq!(found(&project, "k39"), ["laughs.yaml:40 k39"]);
    assert_eq!(found(&project, "ß"), ["wide.yaml:1 é.ß"]);
    assert_lacks(&project.text(&["callers", "connect"]), "could not be read");
}
