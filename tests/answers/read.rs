//! `read` takes several symbols, files and ranges at once.

use serde_json::json;

use crate::common::host::Host;
use crate::common::{Project, assert_contains};
use crate::{repeated, shop};

#[test]
fn several_targets_are_read_and_no_line_twice() {
    let project = shop();
    let targets = ["Site.label", "views.py:5-6", "models.py:9-10", "templates/site.liquid"];
    let expected = "Site.label (method) app/models.py:9, 2 lines.\n9\t    def label(self):\n\
        10\t        return self.zone  # the zone as text\n\n\
        app/views.py, lines 5-6 of 8.\n5\t    site.zone += \"!\"\n6\t    print(site.zone, clock.zone)\n\n\
        templates/site.liquid, 1 line.\n1\t<p>{{ site.zone }}</p>\n";
    assert_eq!(project.text(&[&["read"], &targets[..]].concat()), expected);
    assert_eq!(Host::of(&project).call("read_code", json!({ "targets": targets })).unwrap(), expected);
}

#[test]
fn a_target_that_is_wrong_is_named_and_the_others_are_still_read() {
    let answer =
        shop().run(&["read", "Clock", "Clok", "views.py:50-60", "views.py:5-2", "site.liquid:1"]).exits(1).stdout;
    for part in [
        "13\tclass Clock:",
        "1\t<p>",
        "views.py:5-2",
        "Nothing in the index is named `Clok`",
        "has 8 lines, so a range cannot start at 50",
    ] {
        assert_contains(&answer, part);
    }
}

#[test]
fn long_targets_share_the_answer_and_say_where_to_go_on() {
    let long = repeated(1500, |number| format!("line {number:040}\n"));
    let project = Project::new(&[("a.txt", &long), ("b.txt", &long), ("c.txt", "short\n")]);
    let answer = project.text(&["read", "a.txt", "b.txt:1-1400", "c.txt"]);
    for part in ["gives the next", "-1400 gives the rest", "1\tshort"] {
        assert_contains(&answer, part);
    }
    assert!(answer.len() < 61_000, "{}", answer.len());
}

#[test]
fn a_quoted_string_reads_the_functions_that_have_it() {
    let project = Project::new(&[("a.py", "def pay():\n    send('paid')\n\ndef other():\n    pass  # paid\n")]);
    assert_eq!(
        project.text(&["read", "\"paid\""]),
        "pay (function) a.py:1, 2 lines.\n1\tdef pay():\n2\t    send('paid')\n"
    );
}
