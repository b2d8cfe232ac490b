use super::messages;
use crate::query::find::ask;

/// Each case is a text, and the places that it must give, each with its key.
fn check(files: &[(&str, &str)], cases: &[(&str, &str)]) {
    ask(files, |snapshot| {
        let places = |text| {
            let found = messages(snapshot, text, || ()).unwrap().into_iter();
            let key = |key: Option<String>| key.map(|key| format!("={key}")).unwrap_or_default();
            found.map(|it| format!("{}:{}{}", it.file, it.line, key(it.key))).collect::<Vec<_>>().join(" ")
        };
        let all = cases.iter().map(|&(text, expected)| (text, expected, places(text)));
        let wrong: Vec<_> = all.filter(|(_, expected, found)| expected != found).collect();
        assert!(wrong.is_empty(), "text, expected, found: {wrong:#?}");
    });
}

const PYTHON: &str = r#"def check(rack, name):
    fail("U{position} is already occupied or does not have "
         "sufficient space for {kind}")
    fail("Rear port %(name)s is already occupied.")
    fail(f"Can't open \"{name}\": disk {rack.id:>3} is full\n")
    # The rack was moved to another site
    fail("user name")
"#;

#[test]
fn placeholders_of_every_kind_are_filled_in() {
    let files = [
        ("a.py", PYTHON),
        ("a.js", "fail(`Upload of ${file.name} timed out`)\nfail('User ' + name(a, 1) + ' lacks ' +\n right)\n"),
        ("A.java", "class A { void a() {\n log(\"Order {0} expired {}\");\n fail(\"库存不足，无法下单\"); } }\n"),
        ("page.html", "<p>\n  Welcome back, {{ user.name }}, your basket waits\n</p>\n"),
    ];
    let cases = [
        ("U4 is already occupied or does not have sufficient space for Switch 9", "a.py:2"),
        ("Rear port eth0/1 is already occupied.", "a.py:4"),
        ("Can't open \"/var/a b.txt\": disk 7 is full", "a.py:5"),
        ("Upload of cat.png timed out", "a.js:1"),
        ("User bob lacks admin", "a.js:2"),
        ("Order 17 expired 2024-05-01", "A.java:2"),
        ("Welcome back, Ada, your basket waits", "page.html:2"),
        ("库存不足", "A.java:3"),
    ];
    check(&files, &cases);
}

#[test]
fn a_message_may_be_cut_or_stand_in_other_text() {
    let cases = [
        ("U4 is already occupied", "a.py:2"),
        ("2024-05-01 10:00:00,123 ERROR dcim.views U4 is already occupied or does not...", "a.py:2"),
        (r#"{"level":"error","msg":"Can't open \"a\": disk 7 is full","time":17}"#, "a.py:5"),
        ("where does \"Rear port 3 is already occupied\" come from?", "a.py:4"),
    ];
    check(&[("a.py", PYTHON)], &cases);
}

#[test]
fn a_wrapped_error_gives_each_of_its_literals() {
    let source = "package a\nvar a = e(\"loading new config: %w\")\nvar b = e(\"provision %s: %v\")\n\
        var c = e(\"no such upstream host %q\")\n";
    let text = "loading new config: provision http.proxy: no such upstream host \"db\"";
    check(&[("a.go", source)], &[(text, "a.go:4 a.go:2 a.go:3"), ("provision servers", "")]);
}

#[test]
fn punctuation_decides_between_literals_of_the_same_words() {
    let source = "fail('parsing address %s: %s')\nfail('parsing address: %s')\n";
    check(&[("a.py", source)], &[("parsing address: 10.0.0.1", "a.py:2 a.py:1")]);
}

#[test]
fn source_comes_before_one_translation_and_before_tests() {
    let entry = |text| format!("msgid \"\"\n\"Rack {{name}} \"\n\"is far too small\"\nmsgstr \"{text}\"\n");
    let files = [
        ("a_tests/test_a.py", "check('Rack R1 is far too small')\n"),
        ("docs/errors.md", "Rack R1 is far too small\n"),
        ("locale/de/django.po", &entry("Gestell {name} ist viel zu klein")),
        ("locale/en/django.po", &entry("")),
        ("rack.py", "fail(_('Rack {name} is far too small'))\n"),
        ("config/locales/en.yml", "en:\n  cart:\n    empty: Your cart %{name} holds nothing\n"),
        ("lang/en/errors.json", "{\n \"auth\": {\n  \"taken\": \"The address :email belongs to someone\" } }\n"),
    ];
    let key = "Rack {name} is far too small";
    let cases = [
        ("Rack R1 is far too small", &*format!("rack.py:1 locale/en/django.po:2={key} a_tests/test_a.py:1")),
        ("Gestell R1 ist viel zu klein", &format!("locale/de/django.po:4={key}")),
        ("Your cart 7 holds nothing", "config/locales/en.yml:3=cart.empty"),
        ("The address a@example.com belongs to someone", "lang/en/errors.json:3=auth.taken"),
    ];
    check(&files, &cases);
}

#[test]
fn questions_names_comments_and_secrets_give_nothing() {
    let texts = [
        "how is the user name checked",
        "what happens when a position is already occupied by a device",
        "user, name",
        "check rack name",
        "The rack was moved to another site",
        "correct horse battery staple",
        "",
    ];
    check(&[("a.py", PYTHON), ("app.yml", "pass: correct horse battery staple\n")], &texts.map(|text| (text, "")));
}
