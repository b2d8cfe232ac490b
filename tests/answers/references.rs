//! `refs` accounts for every occurrence of a name.

use std::collections::BTreeSet;

use insta::assert_snapshot;
use regex::Regex;
use serde_json::Value;

use crate::common::{Project, assert_contains, assert_lacks, column};
use crate::{places, repeated, shop};

fn class(answer: &Value, name: &str) -> Vec<String> {
    let classes = answer["occurrences"]["classes"].as_array().unwrap();
    classes.iter().find(|list| list["class"] == name).map(places).unwrap_or_default()
}

#[test]
fn leads_are_shown_and_the_rest_is_summed_up() {
    assert_snapshot!(shop().text(&["refs", "Site.zone"]));
}

#[test]
fn each_occurrence_is_in_one_class() {
    let answer = shop().json(&["refs", "Site.zone", "--all"]);
    assert_eq!(class(&answer, "definition"), ["app/models.py:2"]);
    let uses = ["app/models.py:7", "app/models.py:10", "app/views.py:5", "app/views.py:6", "app/test_site.py:4"];
    assert_eq!(class(&answer, "use"), uses);
    assert_eq!(class(&answer, "possible"), ["app/views.py:7"]);
    assert_eq!(class(&answer, "string"), ["app/models.py:3"]);
    assert_eq!(class(&answer, "file"), ["templates/site.liquid:1"]);
    assert_eq!(class(&answer, "other"), ["app/models.py:5", "app/models.py:7", "app/models.py:14", "app/views.py:6"]);
    assert_eq!(class(&answer, "comment"), ["app/models.py:6", "app/models.py:10", "README.md:1"]);
    assert_eq!(class(&answer, "longer"), ["app/views.py:8", "app/test_site.py:3"]);
    assert_eq!(answer["occurrences"]["total"], 16);
}

#[test]
fn uses_say_whether_they_read_or_write_and_can_be_chosen_by_that() {
    let project = shop();
    let references = |role| project.json(&["refs", "Site.zone", "--role", role])["matches"][0]["references"].clone();
    assert_eq!(places(&references("write")), ["app/models.py:7", "app/views.py:5"]);
    assert_eq!(column(&references("read")["items"], "/access"), ["read"; 3]);
    assert_contains(&project.text(&["refs", "Site.zone", "--role=other"]), "6 show -> Clock.zone: print(site.zone");
}

#[test]
fn a_name_that_is_no_symbol_is_still_accounted_for() {
    let project = Project::new(&[("a.py", "def bump(page):\n    page.revisions += 1\n    return 'revisions'\n")]);
    let answer = project.run(&["refs", "Page.revisions"]).exits(1).stdout;
    for part in ["Nothing in the index is named", "2 bump: page.revisions += 1", "1 possible use, 1 in strings"] {
        assert_contains(&answer, part);
    }
}

#[test]
fn an_import_of_a_namespace_is_not_taken_for_another_symbol() {
    let project = Project::new(&[
        ("Cart.cs", "namespace Shop.Orders;\nclass Cart {}\n"),
        ("Till.cs", "using Shop.Orders;\nclass Till { Cart cart; }\n"),
    ]);
    let answer = project.json(&["refs", "Cart.cs:1", "--all"]);
    assert_eq!(class(&answer, "possible"), ["Till.cs:1"]);
    assert!(class(&answer, "other").is_empty());
}

#[test]
fn a_string_has_writers_matchers_and_the_uses_of_its_constant() {
    let project = Project::new(&[
        ("events.js", "export const PAID = 'order.paid';\nexport function pay(bus) {\n  bus.send('order.paid');\n}\n"),
        ("log.js", "import { PAID } from './events';\nfunction log(e) {\n  if (e === \"order.paid\") show(PAID);\n}\n"),
        ("notes.js", "// order.paid is sent once\nconst late = 'order.paid.late';\n"),
    ]);
    let answer = project.json(&["refs", "\"order.paid\""]);
    assert_eq!(class(&answer, "written"), ["events.js:1", "events.js:3"]);
    assert_eq!(class(&answer, "matched"), ["log.js:3"]);
    assert_eq!(class(&answer, "string"), ["notes.js:2"]);
    assert_eq!(places(&answer["matches"][0]["references"]), ["log.js:1", "log.js:3"]);
    assert_contains(&project.run(&["refs", "'order.lost'"]).exits(1).stdout, "No file has this text.");
}

#[test]
fn a_long_list_ends_with_the_rest_in_short() {
    let callers = repeated(30, |number| format!("def user{number}():\n    target()\n"));
    let project = Project::new(&[("a.py", &format!("def target(): pass\n{callers}"))]);
    for command in ["refs", "callers"] {
        let answer = project.text(&[command, "target"]);
        assert_contains(&answer, "41 user19: target()\n  (1-20 of 30;");
        assert_contains(&answer, "a.py: 43 user20; 45 user21;");
        assert_lacks(&project.text(&[command, "target", "--limit=20"]), "user20");
    }
}

#[test]
fn a_function_with_no_callers_says_where_it_is_passed_or_named() {
    let project = Project::new(&[
        ("a.py", "import lib\ndef shout(): pass\nlib.on(shout)\nCOLUMNS = ['shout']\n"),
        ("page.html", "{{ shout }}\n"),
    ]);
    let answer = project.text(&["callers", "shout"]);
    for part in ["No known callers.", "3: lib.on(shout)", "4 COLUMNS: COLUMNS = ['shout']", "1: {{ shout }}"] {
        assert_contains(&answer, part);
    }
}

#[test]
fn several_names_are_answered_at_once_and_an_unknown_one_is_named() {
    let answer = shop().run(&["refs", "Site.label, Clock, nonesuch"]).exits(1).stdout;
    for part in ["Site.label (method)", "Clock (class)", "Note: Nothing in the index is named `nonesuch`."] {
        assert_contains(&answer, part);
    }
}

/// Files of many kinds and encodings, with the names in code, strings, comments and broken syntax.
#[test]
fn no_line_with_the_whole_word_is_missing_in_generated_projects() {
    const NAMES: [&str; 3] = ["total", "Cart", "add_item"];
    const FILES: [&str; 10] =
        ["a.py", "b.ts", "c.go", "d.rs", "e.vue", "f.html", "g.md", "h.json", "i.php", "test_j.py"];
    const LINES: &str = "N()|x.N|x.N = N + 1|# N|// N é|\"N\"|'a N b'|`${N}`|/* N|N */|def N(N): pass|function N() {}|\
        fn N() {}|func N() {}|class N:|{{ N }}|N__in, getN, N|$N|N-N|)) N {|\"\"\"N|<script>|</script>|<?php|\tN|import N";
    let lines: Vec<_> = LINES.split('|').collect();
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let project = Project::new(&[("defs.py", "class Cart:\n    total = 0\n    def add_item(self): pass\n")]);
        let mut written = Vec::new();
        for file in FILES {
            let line = |_| lines[random.usize(..lines.len())].replace('N', NAMES[random.usize(..NAMES.len())]);
            let own: Vec<_> = (0..12).map(line).collect();
            let text = own.join(["\n", "\r\n"][random.usize(..2)]);
            let bytes = match random.usize(..4) {
                0 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
                1 => text.chars().map(|letter| letter as u8).collect(),
                _ => text.into_bytes(),
            };
            project.write(file, bytes);
            written.extend(own.into_iter().zip(1..).map(|(line, number)| (format!("{file}:{number}"), line)));
        }
        for (symbol, name) in ["defs.py:total", "defs.py:Cart", "defs.py:add_item"].into_iter().zip(NAMES) {
            let answer = project.json(&["refs", symbol, "--all"]);
            let (listed, word) = (BTreeSet::from_iter(places(&answer)), Regex::new(&format!(r"\b{name}\b")).unwrap());
            for (place, line) in written.iter().filter(|(_, line)| word.is_match(line)) {
                assert!(listed.contains(place), "seed {seed}: {place} `{line}` is not in `refs {symbol}`");
            }
            let count: usize = written.iter().map(|(_, line)| word.find_iter(line).count()).sum();
            assert_eq!(answer["occurrences"]["total"], count + 1, "seed {seed}: {symbol}");
        }
    }
}

#[test]
fn taking_a_value_apart_reads_and_a_generated_setter_writes() {
    let project = Project::new(&[
        ("a.py", "class User:\n    email = ''\ndef of(x):\n    match x:\n        case User(email=found): pass\n"),
        ("b.ts", "class Cart { items = [] }\nfunction of(cart: Cart) {\n  const { items } = cart;\n}\n"),
        ("c.rb", "class Post\n  attr_accessor :title\n  def reset\n    self.title = 2\n  end\nend\n"),
    ]);
    for (symbol, role, place) in
        [("User.email", "read", "a.py:5"), ("Cart.items", "read", "b.ts:3"), ("Post.title", "write", "c.rb:4")]
    {
        assert_eq!(places(&project.json(&["refs", symbol, "--role", role])["matches"][0]["references"]), [place]);
    }
}

#[test]
fn a_guess_is_not_counted_as_a_fact() {
    let code = "class A:\n    def rare_thing(self): pass\ndef g(x): x.rare_thing()\nA().rare_thing()\n";
    assert_contains(&Project::new(&[("a.py", code)]).text(&["refs", "rare_thing"]), "2 uses (1 guessed)");
}

#[test]
fn the_account_of_a_string_keeps_to_the_size_of_an_answer() {
    let lines = |form: &'static str| repeated(30, move |_| form.replace('_', &"x".repeat(200)));
    let code = [lines("f('ghost', '_')\n"), lines("a == 'ghost' or '_'\n"), lines("f('ghost._')\n")].concat();
    let project = Project::new(&[("a.py", &code), ("b.html", &lines("ghost _\n")), ("c.rb", &lines(")) ghost _\n"))]);
    assert!(project.text(&["refs", "'ghost'"]).len() < 24_000);
}

#[test]
fn a_template_or_a_translation_is_no_code_though_a_grammar_reads_it() {
    let project = Project::new(&[
        ("Log.php", "<?php\nclass Log { function add() {} }\n"),
        ("views/list.blade.php", "<a class=\"add\">{{ $title }}</a>\n"),
        ("lang/de/common.php", "<?php\nreturn ['add' => 'Neu'];\n"),
    ]);
    let answer = project.json(&["refs", "Log.add", "--all"]);
    assert_eq!(
        [class(&answer, "file"), class(&answer, "generated")],
        [["views/list.blade.php:1"], ["lang/de/common.php:2"]]
    );
}
