//! What people paste in the place of a name: paths of other machines, ranges, signatures, frames and messages.

mod common;

use common::{Project, assert_contains, column};

/// Each symbol that has the name, as its qualified name and line.
fn found(project: &Project, query: &str) -> String {
    let answer = project.run(&["symbol", "--json", query]).json();
    let exact = answer["matches"].as_array().unwrap().iter().filter(|found| found["is_exact"] == true);
    exact.map(|it| format!("{}:{}", it["qualified"].as_str().unwrap(), it["line"])).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(project: &Project, cases: &[(&str, &str)]) {
    let wrong = cases.iter().map(|&(query, expected)| (query, expected, found(project, query)));
    let wrong: Vec<_> = wrong.filter(|(_, expected, found)| expected != found).collect();
    assert!(wrong.is_empty(), "query, expected, found: {wrong:#?}");
}

fn near(project: &Project, query: &str) -> Vec<String> {
    column(&project.run(&["callers", "--json", query]).json()["near"], "/qualified")
}

const MODELS: &str =
    "class Cart:\n  def total(self):\n    pass\n\n  def clear(self):\n    pass\n\ndef load():\n  pass\n";

#[test]
fn a_path_may_have_any_prefix_but_a_library_s() {
    let project = Project::new(&[
        ("src/shop/models.py", MODELS),
        ("src/blog/models.py", "def post():\n  pass\n  pass\n"),
        ("src/a.ts", "export function run() {\n}\n"),
        ("package.json", r#"{ "name": "shop" }"#),
        ("go.mod", "module github.com/x/y\n"),
        ("pkg/a.go", "package pkg\nfunc Open() {\n}\n"),
    ]);
    let cases = [
        ("/opt/app/shop/models.py:3", "Cart.total:2"),
        (r"C:\work\blog\models.py:line 3", "post:1"),
        ("file:///home/my%20name/src/shop/models.py:3", "Cart.total:2"),
        ("https://example.com/x/y/blob/main/src/shop/models.py#L3", "Cart.total:2"),
        ("/opt/app/shop/models.py:Cart.clear", "Cart.clear:5"),
        ("/venv/lib/python3.11/site-packages/shop/models.py:3", "Cart.total:2"),
        ("/venv/lib/python3.11/site-packages/django/models.py:3", ""),
        ("/usr/lib/python3.11/shop/models.py:3", ""),
        ("src/other/models.py:3", ""),
        ("webpack:///./src/a.ts:2:9", "run:1"),
        ("src/a.ts(2,9)", "run:1"),
        ("/app/node_modules/shop/src/a.ts:2", "run:1"),
        ("/app/node_modules/other/src/a.ts:2", ""),
        ("github.com/x/y@v1.2.0/pkg/a.go:3 +0x1d", "Open:2"),
        ("github.com/x/z@v1.2.0/pkg/a.go:3 +0x1d", ""),
        (r#"File "/opt/app/shop/models.py", line 3, in clear"#, "Cart.clear:5"),
    ];
    check(&project, &cases);
}

#[test]
fn a_range_names_what_it_covers_or_lies_in() {
    let project = Project::new(&[("models.py", MODELS)]);
    let cases = [
        ("models.py:2-3", "Cart.total:2"),
        ("models.py:3-5", "Cart.total:2 Cart.clear:5"),
        ("models.py#L1-L8", "Cart:1 load:8"),
        ("models.py:4-4", "Cart:1"),
        ("models.py:90-99", ""),
    ];
    check(&project, &cases);
    assert_contains(&project.run(&["callers", "models.py:5-2"]).stderr, "it ends before it starts");
}

#[test]
fn parameters_choose_among_overloads() {
    let source = "package shop;\nclass Owner {\n Owner() {}\n Owner(int id) {}\n Pet getPet(String name) {}\n \
        Pet getPet(Integer id) {}\n Pet getPet(@Named(a = \"x,y\") String name, boolean all) {}\n \
        void add(int n, List<Pet> pets) {}\n void add(int n, Pet[] pets) {}\n void add(int n, Pet pet) {}\n \
        class Card { void print() {} } }\n";
    let project = Project::new(&[("Owner.java", source), ("a.py", "def load(path, mode='r'): pass\n")]);
    let cases = [
        ("Owner.getPet(String)", "Owner.getPet:5"),
        ("shop.Owner#getPet(java.lang.Integer)", "Owner.getPet:6"),
        ("getPet(String, boolean)", "Owner.getPet:7"),
        ("getPet(a, b)", "Owner.getPet:7"),
        ("Owner.getPet()", "Owner.getPet:5 Owner.getPet:6 Owner.getPet:7"),
        ("Owner.getPet(Long)", ""),
        ("Owner.getPet(int)", ""),
        ("Owner.getPet(String, boolean, int)", ""),
        ("add(int, List<T>)", "Owner.add:8"),
        ("add(int, Pet[])", "Owner.add:9"),
        ("Owner.java:add(int, Pet)", "Owner.add:10"),
        ("Owner(int)", "Owner.Owner:4"),
        ("Owner$Card.print", "Owner.Card.print:11"),
        ("at shop.Owner.getPet(Owner.java:6)", "Owner.getPet:6"),
        ("load(path)", "load:1"),
    ];
    check(&project, &cases);
    assert_eq!(near(&project, "Owner.getPet(Long)")[..3], ["Owner.getPet"; 3]);
}

#[test]
fn a_name_may_be_spelled_as_its_runtime_does() {
    let rust = "pub struct Cart<T>(T);\nimpl<T> Debug for Cart<T> {\n    fn fmt(&self) {}\n}\n\
        impl<T> Display for Cart<T> {\n    fn fmt(&self) {}\n}\nimpl<T> Cart<T> {\n    fn sum(&self, n: u8) {}\n}\n";
    let project = Project::new(&[
        ("go.mod", "module example.com/shop\n"),
        ("http/a.go", "package proxy\ntype Handler struct{}\nfunc (h *Handler) Serve() {}\n"),
        ("view.js", "function View() {}\nView.prototype.render = function () {}\n"),
        ("a.py", "def cached(f): pass\n"),
        ("my-shop/src/lib.rs", rust),
    ]);
    let cases = [
        ("proxy.(*Handler).Serve", "Handler.Serve:3"),
        ("proxy.Handler.Serve.func1.2", "Handler.Serve:3"),
        ("example.com/shop/http.(*Handler).Serve", "Handler.Serve:3"),
        ("net/http.(*Handler).Serve", ""),
        ("View.prototype.render", "View.render:2"),
        ("@cached", "cached:1"),
        ("my_shop::Cart<T>::sum", "Cart.sum:9"),
        ("Cart::sum(&self, u8)", "Cart.sum:9"),
        ("<Cart<T> as fmt::Display>::fmt", "Cart.fmt:6"),
    ];
    check(&project, &cases);
}

#[test]
#[cfg(feature = "all-languages")]
fn near_matches_are_the_type_s_members_and_then_its_language_s() {
    let user = "<?php\nnamespace Shop\\Models;\nclass Model { function saveAll() {} }\n\
        class User extends Model { function save() {} }\nfunction saveNew() {}\n";
    let project = Project::new(&[("app/User.php", user), ("a.ts", "export function saveNow() {}\n")]);
    check(&project, &[(r"Shop\Models\User->save()", "User.save:4"), (r"Other\Models\User->save()", "")]);
    let mut names = near(&project, "User::saveNow");
    assert_eq!(names.pop().as_deref(), Some("saveNew"));
    names.sort();
    assert_eq!(names, ["Model.saveAll", "User.save"]);
}
