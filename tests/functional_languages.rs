//! What fixtures cannot state of the functional languages: a symbol's extent, its names, and the effect of an edit.

#![cfg(feature = "all-languages")]

mod common;

use common::{Project, assert_contains, assert_lacks};

#[test]
fn a_function_is_read_with_its_signature_and_all_of_its_clauses() {
    let source = "module Sign where\n\nsign :: Int -> Int\nsign 0 = 0\nsign _ = 1\n\nother = 2\n";
    let text = Project::new(&[("Sign.hs", source)]).text(&["read", "Sign.sign"]);
    assert_contains(&text, "sign :: Int -> Int");
    assert_contains(&text, "sign _ = 1");
    assert_lacks(&text, "other = 2");
}

#[test]
fn a_call_of_a_function_with_many_clauses_is_certain() {
    let clauses: String = (0..100).map(|code| format!("name({code}) -> {code};\n")).collect();
    let source = format!("-module(codes).\n{clauses}name(_) -> none.\nrun() -> name(1).\n");
    let edges = Project::new(&[("codes.erl", &source)]).text(&["export", "--format", "edges"]);
    assert_eq!(edges.lines().count(), 1);
    assert_contains(&edges, r#""evidence":"scope""#);
}

#[test]
fn a_module_is_asked_for_by_its_capitalised_name() {
    let project = Project::new(&[
        ("cart.ml", "let total x = x\n"),
        ("report.ml", "let total x = x\n"),
        ("main.ml", "let pay x = Cart.total x\nlet show x = Report.total x\n"),
    ]);
    let callers = project.text(&["callers", "Cart.total"]);
    assert_contains(&callers, "pay");
    assert_lacks(&callers, "show");
}

#[test]
fn including_a_file_lets_it_see_the_rest_of_the_module() {
    let project = Project::new(&[
        ("Shop.jl", "module Shop\ninclude(\"cart.jl\")\nend\n"),
        ("cart.jl", "total(cart) = 1\n"),
        ("checkout.jl", "checkout(cart) = total(cart)\n"),
    ]);
    assert_lacks(&project.text(&["export", "--format", "edges"]), "total");
    project.write("Shop.jl", "module Shop\ninclude(\"cart.jl\")\ninclude(\"checkout.jl\")\nend\n");
    assert_contains(&project.text(&["export", "--format", "edges"]), "total");
}
