//! What is indexed, and how it is ranked and shown.

use crate::common::dump::dump_terms;
use crate::common::{Project, assert_contains, assert_lacks, column};
use crate::{filler, shown};

fn with_filler(files: &[(&str, &str)]) -> Project {
    let project = Project::new(files);
    project.write("filler.py", filler());
    project
}

#[test]
fn bodies_strings_comments_templates_keys_and_documents_are_found() {
    let project = with_filler(&[
        ("a.py", "def one(order):\n    return order.refundedAmount\n\ndef two():\n    log('parcel was weighed')\n"),
        ("b.go", "package b\n\n// Throttles visitors.\nfunc Three() {}\n"),
        ("page.html", "<h1>Your wishlist</h1>\n"),
        ("app.yaml", "mail:\n  retries: 3\n"),
        ("README.md", "# Shop\nWelcome.\n\n## Vouchers\nThey lapse yearly; see `two()`.\n"),
    ]);
    let cases = [
        ("amounts of refunds", "one"),
        ("weighing of parcels", "two"),
        ("throttling a visitor", "Three"),
        ("where is the wishlist", "page.html"),
        ("retry of mails", "mail.retries"),
        ("voucher lapsing", "README.md"),
    ];
    cases.iter().for_each(|(description, wanted)| assert_eq!(shown(&project, description), [*wanted], "{description}"));
    assert_contains(&project.text(&["explore", "throttling a visitor"]), "3\t// Throttles visitors.\n4\tfunc Three");
    let section = project.text(&["explore", "voucher lapsing"]);
    assert_contains(&section, "README.md\n4\t## Vouchers\n");
    assert_contains(&section, "The documents name:\n  two (function) a.py:4");
    assert_contains(&project.run(&["explore", "zeppelins and airships"]).exits(1).stdout, "has any of these words");
}

#[test]
fn an_abbreviation_finds_the_whole_word_and_the_reverse() {
    let project = with_filler(&[("a.py", "def one():\n    authenticate()\n\ndef two():\n    read(config)\n")]);
    assert_eq!(shown(&project, "where is auth"), ["one"]);
    assert_eq!(shown(&project, "the configuration"), ["two"]);
}

#[test]
fn chinese_and_japanese_words_are_found_within_a_sentence() {
    let code = "def settle(x):\n    '计算订单的退款金额'\n\ndef pull_all(x):\n    '同步CRM客户'\n\n\
        def drop(x):\n    # 注文をキャンセルする\n    pass\n";
    let project = with_filler(&[("a.py", code)]);
    for (words, wanted) in [("退款", "settle"), ("CRM", "pull_all"), ("キャンセル", "drop"), ("退", "settle")] {
        assert_eq!(column(&project.json(&["symbol", words])["matches"], "/qualified"), [wanted], "{words}");
    }
    assert_eq!(shown(&project, "退款是怎么算的")[0], "settle");
    let named = project.json(&["explore", "pull_all函数怎么工作？"]);
    assert_eq!(column(&named["matches"][0]["definitions"], "/reason"), ["named"]);
}

#[test]
fn source_comes_before_tests_examples_generated_code_and_documents() {
    let code = "def charge(card):\n    return card.decline_when_expired()\n";
    let others = ["a/test_pay.py", "a/examples/pay.py", "a/client/pay.py", "a/migrations/pay.py", "a/pay.md"];
    let project = with_filler(&[("z/pay.py", code), (".gitattributes", "a/client/** linguist-generated\n")]);
    others.iter().for_each(|path| drop(project.write(path, code)));
    let files = |options: &[&str]| {
        let answer = project.json(&[&["explore", "declining of expired cards"], options].concat());
        (column(&answer["matches"][0]["files"], "/file"), answer)
    };
    assert_eq!((&*files(&[]).0[0], files(&[]).0.len()), ("z/pay.py", 6));
    let (_, tests) = files(&["--tests", "only"]);
    assert_eq!(column(&tests["matches"][0]["definitions"], "/symbol/file"), ["a/test_pay.py"]);
    assert_eq!(tests["hidden"]["tests"], 5);
}

#[test]
fn words_side_by_side_rank_higher() {
    let project = with_filler(&[
        ("a.py", "def one():\n    go(limit, other, rate)\n"),
        ("b.py", "def two():\n    go(other, rate, limit)\n"),
    ]);
    assert_eq!(shown(&project, "the rate limiting"), ["two", "one"]);
}

#[test]
fn a_function_ranks_higher_if_its_caller_matches_too() {
    let helpers = "def first(x):\n    x.resize()\n\ndef second(x):\n    x.resize()\n";
    let caller = "from a import second\n\ndef handle(x):\n    x.upload(x.avatar)\n    second(x)\n";
    let project = with_filler(&[("a.py", helpers), ("b.py", caller)]);
    assert_eq!(shown(&project, "resizing an uploaded avatar"), ["handle", "second", "first"]);
}

#[test]
fn a_text_for_users_leads_to_the_code_that_has_its_key() {
    let project = with_filler(&[
        ("locales/en.json", "{\n\"cart\": {\n\"e17\": \"Basket holds perishable goods\",\n\"e18\": \"Paid\"\n}\n}\n"),
        ("locales/de.json", "{\"cart\": {\"e17\": \"Basket: perishable goods\"}}\n"),
        ("a.js", "function one() { warn(t('cart.e17')) }\nfunction two() { warn(t('cart.e18')) }\n"),
    ]);
    assert_eq!(shown(&project, "goods that perish in baskets"), ["one", "locales/en.json"]);
}

#[test]
fn of_a_long_function_the_lines_that_match_are_shown() {
    let steps = |from: usize| (from..from + 150).map(|it| format!("    step_{it} = go({it})\n")).collect::<String>();
    let code = format!("def run():\n{}    if late:\n        waive_penalty()\n{}", steps(0), steps(150));
    let answer = with_filler(&[("a.py", &code)]).text(&["explore", "waiving penalties"]);
    assert_contains(&answer, "1\tdef run():\n… 2-");
    assert_contains(&answer, "152\t    if late:\n153\t        waive_penalty()\n");
    assert!(answer.len() < 2000, "{answer}");
}

#[test]
fn a_sentence_that_quotes_a_message_is_also_searched_for_by_its_words() {
    let project = with_filler(&[
        ("a.py", "def one():\n    fail('page not found')\n\ndef two():\n    expand_include_macro(project_list)\n"),
        ("CHANGELOG", "expanding the include macro\n"),
    ]);
    let found = shown(&project, "expanding the include macro in a list of projects ends with \"page not found\"");
    assert_eq!(found[..2], ["one", "two"]);
}

#[test]
fn a_notebook_is_found_by_its_code_and_not_by_its_output() {
    let cell =
        r#"{"cell_type": "code", "outputs": [{"text": ["zeppelin"]}], "source": ["def one():\n", "  forecast()"]}"#;
    let project = with_filler(&[("a.ipynb", &format!(r#"{{"cells": [{cell}]}}"#))]);
    assert_eq!(shown(&project, "the forecasting"), ["one"]);
    assert_eq!(shown(&project, "the zeppelins"), [""; 0]);
}

#[test]
fn no_withheld_value_and_no_constant_named_as_a_secret_is_in_the_index() {
    let project = with_filler(&[
        (".env", "PAYMENT_TOKEN=quokka\n"),
        ("more.py", "cache_key = numbat()\nSECRETS = [\n1,\n2,\n3,\n'quokka']\nPEM_KEY = '-----BEGIN A\\nquokka'\n"),
        ("app.yaml", "# quokka\npayment:\n  token: quokka\n"),
        ("id_rsa", "-----BEGIN OPENSSH PRIVATE KEY-----\nquokka\n"),
        (
            "keys.py",
            "API_KEY = 'quokka'\nclass A:\n    password = (\n        'quokka'\n    )\nBAD_TOKEN = 'no wombat'\n",
        ),
    ]);
    assert_lacks(&project.text(&["explore", "the tokens of payments", "--path", "!*.py"]), "quokka");
    let terms = dump_terms(&project);
    assert_contains(&terms, "wombat");
    assert_contains(&terms, "numbat");
    assert_lacks(&terms, "quokka");
}

#[test]
fn no_description_is_taken_for_the_syntax_of_the_index() {
    let project = with_filler(&[("a.py", "def one():\n    near(x)\n")]);
    for description in
        ["NEAR(\"a\" OR b*) AND -c: ^d", "' OR 1=1 -- near", "near \u{301} 😀 ǅ İ", "the of and", "_ _ _"]
    {
        let run = project.run(&["explore", description]);
        assert!(matches!(run.status, Some(0 | 1)) && run.stderr.is_empty(), "{run:?}");
    }
    assert_eq!(shown(&project, &format!("nearing {}", "many words ".repeat(2000))), ["one"]);
}

#[test]
fn paging_reaches_definitions_templates_and_code_outside_definitions() {
    let project = with_filler(&[
        ("a.py", "def brew_coffee():\n    pass\n"),
        ("b.py", "brew(coffee)\n"),
        ("c.html", "<p>Brew some coffee</p>\n"),
    ]);
    let page = |offset: &str| project.text(&["explore", "brewing of coffee", "--limit", "1", "--offset", offset]);
    let pages = ["0", "1", "2"].map(page);
    for line in ["\tdef brew_coffee", "\tbrew(coffee)", "\t<p>Brew"] {
        assert_eq!(pages.iter().filter(|page| page.contains(line)).count(), 1, "{line}: {pages:#?}");
    }
    assert_contains(&page("3"), "use a lower offset");
    assert_lacks(&project.text(&["explore", "brewing of coffee", "--offset", "1"]), "\tdef brew_coffee");
}

#[test]
fn a_short_description_gains_the_words_that_stand_beside_its_own() {
    let project = with_filler(&[
        ("a.py", "def one(parcel):\n    parcel.colour\n\ndef two(parcel):\n    parcel.tariff\n"),
        ("b.html", "<p>The postage is the tariff.</p>\n"),
        ("c.html", "<p>Each tariff sets a postage.</p>\n"),
    ]);
    assert_eq!(shown(&project, "postage of parcels")[0], "two");
}

#[test]
fn a_line_that_is_cut_is_shown_once() {
    let project = with_filler(&[("a.md", &format!("{}narwhal horns\n", "words ".repeat(500)))]);
    assert_eq!(project.text(&["explore", "horn of narwhals"]).matches("1\twords").count(), 1);
}
