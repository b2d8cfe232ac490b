//! Files as people save and name them give the same graph as clean ones.

mod common;
mod comparison;
mod mutation;

use common::{Project, assert_contains, assert_lacks, column};
use comparison::{EDGES, difference};
use mutation::tree::{self, Tree};

const ARCHIVES: [(&str, &str); 6] = [
    ("c", include_str!("mutation/projects/c.txt")),
    ("go", include_str!("mutation/projects/go.txt")),
    ("java", include_str!("mutation/projects/java.txt")),
    ("python", include_str!("mutation/projects/python.txt")),
    ("rust", include_str!("mutation/projects/rust.txt")),
    ("typescript", include_str!("mutation/projects/typescript.txt")),
];

type Form = fn(&str) -> Vec<u8>;

const FORMS: [(&str, Form); 6] = [
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("a BOM", |text| format!("\u{feff}{text}").into()),
    ("UTF-16 as Windows saves it", |text| {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
    }),
    ("big-endian UTF-16", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()),
    ("Latin-1", |text| text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()),
];

/// Every language and its manifests, with a letter beyond ASCII in a name that all of them use.
fn all_languages() -> Tree {
    let files = ARCHIVES.into_iter().flat_map(|(folder, archive)| {
        let archive = archive.replace("price", "précis").replace("Price", "Précis");
        tree::unpack(&archive).into_iter().map(move |(path, text)| (format!("{folder}/{path}"), text))
    });
    let config = [("callweave.toml", "# Généré\nexclude = ['old']\n"), ("old/left_out.py", "def précis(): précis()\n")];
    files.chain(config.map(|(path, text)| (path.to_owned(), text.to_owned()))).collect()
}

#[test]
fn every_form_of_a_file_gives_the_same_edges_columns_and_source() {
    let files = all_languages();
    let answers = |form: Form| {
        let project = Project::new(&[]);
        for (path, text) in &files {
            project.write(path, form(text));
        }
        project.text(EDGES) + &project.text(&["refs", "précis", "--json", "--limit", "100"])
    };
    let clean = answers(|text| text.into());
    for (language, _) in ARCHIVES {
        let is_named = |edge: &str| edge.contains(&format!("\"{language}/")) && edge.contains("récis\"},\"via");
        assert!(clean.lines().any(is_named), "no edge to the name in {language}:\n{clean}");
    }
    let differences: Vec<_> =
        FORMS.iter().filter_map(|(name, form)| difference(name, &answers(*form), &clean)).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n\n"));
}

#[test]
fn status_says_how_each_file_that_is_not_clean_utf8_was_read() {
    let project = Project::new(&[("clean.py", "\u{feff}# été\n")]);
    let wide: Vec<_> = "def wide(): pass\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    project.write("marked.py", [&b"\xFF\xFE"[..], &wide].concat());
    project.write("unmarked.py", wide);
    project.write("latin.py", b"def caf\xE9(): pass\n");
    project.write("latin.properties", b"title = caf\xE9\n");
    project.write("cut.py", b"\xEF\xBB\xBF# it\x92s\n");
    // The second byte of the last letter is a backslash, which would carry the comment over the call.
    let japanese = "void f(void) {}\nvoid g(void) {\n  // 注文を計算する機能\n  f();\n}\n";
    project.write("japanese.c", encoding_rs::SHIFT_JIS.encode(japanese).0);
    let status = project.text(&["status"]);
    let notes = [
        "marked.py: not clean UTF-8; read as UTF-16LE",
        "latin.py: not clean UTF-8; read as windows-1252",
        "latin.properties: not clean UTF-8; read as windows-1252",
        "cut.py: not clean UTF-8; read as UTF-8, with invalid bytes replaced",
        "japanese.c: not clean UTF-8; read as Shift_JIS",
        "unmarked.py: skipped: binary data, or UTF-16 with no byte order mark",
    ];
    notes.into_iter().for_each(|note| assert_contains(&status, note));
    assert_lacks(&status, "clean.py");
    assert_contains(&project.text(&["callers", "f"]), "g: f();");

    project.write("latin.py", "def café(): pass\n");
    assert_lacks(&project.text(&["status"]), "latin.py");
}

const ODD_FOLDERS: [&str; 5] = ["app/[id]", "my pages/(group)", "données/日本語", "100% #1", "a+b&c=d"];

fn with_odd_paths() -> Project {
    let mut project = Project::new(&[]);
    project.root.set_file_name("my prøject [1]");
    for folder in ODD_FOLDERS {
        project.write(format!("{folder}/[...slug] é.ts"), "export class Page { größe() {} }\n");
        // The syntax cannot follow the value through `Reflect`, so a server has something to add.
        let main = "import { Page } from './[...slug] é';\nnew Page().größe();\n\
            Reflect.get({ page: new Page() }, 'page').größe();\n";
        project.write(format!("{folder}/main.ts"), main);
    }
    project.write("tsconfig.json", r#"{ "compilerOptions": { "target": "es2022" } }"#);
    project
}

fn callers_of_method(project: &Project, folder: &str) -> serde_json::Value {
    project.json(&["callers", &format!("{folder}/[...slug] é.ts:größe")])["matches"][0]["callers"]["items"].take()
}

#[test]
fn odd_paths_can_be_imported_named_and_read_back() {
    let project = with_odd_paths();
    for folder in ODD_FOLDERS {
        let call = &callers_of_method(&project, folder)[0];
        assert_eq!(call["file"], format!("{folder}/main.ts"));
        assert_eq!(call["source"], "new Page().größe();");
    }
}

#[test]
fn a_server_is_understood_about_odd_paths() {
    let Some(project) = with_odd_paths().with_servers(&["typescript"]) else { return };
    project.text(&["index"]);
    for folder in ODD_FOLDERS {
        assert_eq!(column(&callers_of_method(&project, folder), "/evidence")[1], "server", "{folder}");
    }
}

#[test]
fn a_server_is_asked_at_the_right_column_in_every_form() {
    let text = "import weakref\nclass Card:\n    def draw(self): pass\nclass Circle:\n    def draw(self): pass\n\
        def show(cards: weakref.WeakValueDictionary[str, Card]):\n    print('éééééééé', cards.popitem()[1].draw())\n";
    let Some(project) = Project::new(&[]).with_servers(&["python"]) else { return };
    for (number, (_, form)) in FORMS.iter().enumerate() {
        project.write(format!("form{number}.py"), form(text));
    }
    project.write("emoji.py", text.replace('é', "😀"));
    project.text(&["index"]);
    let files = (0..FORMS.len()).map(|number| format!("form{number}.py")).chain(["emoji.py".to_owned()]);
    for file in files {
        let calls = &project.json(&["callers", &format!("{file}:Card.draw")])["matches"][0]["callers"]["items"];
        assert_eq!(column(calls, "/evidence"), ["server"], "{file}");
    }
}
