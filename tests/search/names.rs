//! Names as people type them, and which of several namesakes comes first.

use crate::common::host::Host;
use crate::common::{Project, column};

fn found(project: &Project, typed: &str, field: &str) -> Vec<String> {
    column(&project.run(&["symbol", typed, "--json"]).json()["matches"], field)
}

#[test]
fn the_starts_of_its_words_find_a_name() {
    let code = "class OmsPortalOrderServiceImpl { void generateConfirmOrder() {} void generateOrder() {} }\n";
    let project = Project::new(&[("A.java", code)]);
    assert_eq!(found(&project, "genOrd", "/name"), ["generateOrder", "generateConfirmOrder"]);
    assert_eq!(found(&project, "OPOSI", "/name"), ["OmsPortalOrderServiceImpl"]);
    assert_eq!(found(&project, "orderConfirmed", "/name"), ["generateConfirmOrder"]);
    assert_eq!(found(&project, "confirmed order", "/name")[0], "generateConfirmOrder");
    assert_eq!(found(&project, "generateOrdre", "/name"), [""; 0]);
}

#[test]
fn a_field_is_found_by_its_own_comment() {
    let code = "package a\n\ntype Cart struct {\n\t// Seconds until it is abandoned.\n\tTTL int\n\tSize int\n}\n";
    let project = Project::new(&[("a.go", code)]);
    assert_eq!(found(&project, "abandoning after some seconds", "/qualified"), ["Cart.TTL", "Cart"]);
}

#[test]
fn what_git_marks_as_generated_comes_last_for_as_long_as_it_is_marked() {
    let code = "export function fetchOrder() {}\n";
    let project = Project::new(&[("client/orders.ts", code), ("src/orders.ts", code)]);
    let mut host = Host::of(&project);
    let cases = [
        (".gitattributes", "*.ts text\n", "client"),
        (".gitattributes", "\u{feff}client/** linguist-generated=true\r\n", "src"),
        ("client/.gitattributes", "orders.ts -linguist-generated\n", "client"),
    ];
    for (path, attributes, first) in cases {
        project.write(path, attributes);
        let answer = host.call("explore_code", serde_json::json!({ "query": "fetchOrder" })).unwrap();
        assert!(answer.starts_with(&format!("fetchOrder (function) {first}/")), "{attributes}: {answer}");
        assert_eq!(found(&project, "fetchOrder", "/file")[0], format!("{first}/orders.ts"));
    }
}
