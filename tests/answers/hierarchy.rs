//! `hierarchy` lists supertypes, subtypes and overrides.

use insta::assert_snapshot;
use serde_json::json;

use crate::common::host::Host;
use crate::common::{Project, assert_contains};

fn project() -> Project {
    Project::new(&[
        ("base.py", "from lib import Model\nclass Root(Model): pass\nclass Shape(Root):\n    def area(self): pass\n"),
        (
            "round.py",
            "from base import Shape\nclass Round(Shape): pass\nclass Circle(Round):\n    def area(self): pass\n",
        ),
        (
            "square.py",
            "from base import Shape\nclass Square(Shape):\n    def area(self): pass\nclass Field:\n    def area(self): pass\n",
        ),
    ])
}

#[test]
fn a_type_has_a_tree_and_a_method_its_overrides() {
    let project = project();
    assert_snapshot!(["Shape", "Shape.area", "Circle.area"].map(|name| project.text(&["hierarchy", name])).join("\n"));
    let answer = Host::of(&project).call("get_call_graph", json!({ "symbol": "Shape", "direction": "hierarchy" }));
    assert_eq!(answer.unwrap(), project.text(&["hierarchy", "Shape"]));
}

#[test]
fn a_librarys_type_has_the_projects_subtypes() {
    assert_contains(
        &project().text(&["hierarchy", "lib.Model"]),
        "Has 5 subtypes:\n  Root (class) base.py:2\n    Shape",
    );
}
