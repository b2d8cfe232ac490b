//! `explore` reads a query as a whole.

use crate::common::{Project, assert_contains, assert_lacks, column};
use crate::repeated;

/// Makes a file too long to be shown whole.
fn padded(code: &str) -> String {
    format!("{code}{}", repeated(80, |number| format!("def filler_{number}():\n    return {number}\n")))
}

fn shown(project: &Project, query: &str) -> Vec<String> {
    column(&project.json(&["explore", query])["matches"][0]["definitions"], "/symbol/file")
}

#[test]
fn the_other_names_choose_among_namesakes() {
    let package = |user: &str| format!("from .store import save_all\ndef {user}():\n    save_all()\n");
    let project = Project::new(&[
        ("billing/store.py", "def save_all(): pass\n"),
        ("billing/run.py", &package("send_invoice")),
        ("mail/store.py", "def save_all(): pass\n"),
        ("mail/run.py", &package("send_letter")),
    ]);
    assert_eq!(shown(&project, "save_all send_letter"), ["mail/store.py", "mail/run.py"]);
    assert_eq!(shown(&project, "save_all send_invoice"), ["billing/store.py", "billing/run.py"]);
    assert_contains(
        &project.text(&["explore", "save_all send_letter"]),
        "less related:\n  save_all (function) billing",
    );
    assert_eq!(shown(&project, "save_all").len(), 2);
}

#[test]
fn every_name_is_shown_however_long_the_others_are() {
    let body = repeated(400, |number| format!("    value_{number} = compute({number})\n"));
    let project = Project::new(&[("a.py", &repeated(6, |number| format!("def step_{number}():\n{body}")))]);
    let answer = project.text(&["explore", &repeated(6, |number| format!("step_{number} "))]);
    (0..6).for_each(|number| assert_contains(&answer, &format!("\tdef step_{number}():\n")));
    assert!(answer.len() <= 24_000, "{}", answer.len());
}

#[test]
fn a_name_that_is_no_symbol_is_looked_up_as_text() {
    let project = Project::new(&[("a.py", &padded("def load(row):\n    return row['retry_after']\n"))]);
    let answer = project.text(&["explore", "filler_3 retry_after lost_name"]);
    for part in ["\tdef filler_3", "has the text `retry_after`", "1\tdef load(row):", "Nothing is named `lost_name`"] {
        assert_contains(&answer, part);
    }
    assert_contains(&project.text(&["explore", "\"retry_after\""]), "1\tdef load(row):");
}

#[test]
fn small_helpers_constants_and_short_files_come_along() {
    let large = repeated(60, |number| format!("    value_{number} = {number}\n"));
    let helpers = padded(&format!("MAX_TRIES = 3\nUNUSED = 4\ndef pause():\n    return 250\ndef large():\n{large}"));
    let main = padded("from helpers import *\ndef retry_job():\n    return MAX_TRIES, pause(), large()\n");
    let project = Project::new(&[
        ("helpers.py", &helpers),
        ("main.py", &main),
        ("short.py", "import os\n\ndef only_one():\n    pass\n\nonly_one()\n"),
    ]);
    let answer = project.text(&["explore", "retry_job only_one"]);
    for part in ["1\tMAX_TRIES = 3", "4\t    return 250", "short.py, whole\n1\timport os"] {
        assert_contains(&answer, part);
    }
    for part in ["UNUSED", "value_1", "filler"] {
        assert_lacks(&answer, part);
    }
    assert_eq!(answer.matches("def only_one").count(), 1, "{answer}");
}

#[test]
fn a_long_function_is_cut_to_the_parts_that_match() {
    let filler = |name: &'static str| repeated(400, move |number| format!("    {name}_{number} = compute({number})\n"));
    let text = format!("def handle_all():\n{}    refund(order)\n{}", filler("early"), filler("late"));
    let answer = Project::new(&[("a.py", &text)]).text(&["explore", "handle_all refunds"]);
    assert_contains(&answer, "402\t    refund(order)");
    assert_lacks(&answer, "early_200");
    assert_lacks(&answer, "late_300");
}

#[test]
fn a_long_path_between_distant_names_is_left_out() {
    let chain = repeated(12, |number| format!("def hop_{number}():\n    hop_{}()\n", number + 1));
    let project = Project::new(&[("a.py", &padded(&chain))]);
    assert_contains(&project.text(&["explore", "hop_0 hop_4"]), "in 4 calls");
    assert_lacks(&project.text(&["explore", "hop_0 hop_11"]), "reaches");
}

fn racks() -> Project {
    let place = "def place(rack, unit):\n    if rack.has(unit):\n        raise Full(f\"U{unit} is already occupied in {rack}\")\n";
    Project::new(&[
        ("dcim/racks.py", &padded(place)),
        ("dcim/views.py", &padded("from .racks import place\ndef install(rack):\n    place(rack, 4)\n")),
        ("dcim/login.py", &padded("def login(user):\n    fail(t('auth.locked'))\n")),
        ("locales/en.yml", "auth:\n  locked: The account of %{name} is locked for today\n"),
    ])
}

#[test]
fn a_message_leads_to_its_format_string_also_through_a_translation() {
    let answer = racks().text(&["explore", "2026-01-05 12:00:01 ERROR U4 is already occupied in Row_A"]);
    assert_contains(&answer, "place (function) dcim/racks.py:1 [match: 3]");
    assert_lacks(&answer, "Row_A");
    let answer = racks().text(&["explore", "The account of bob is locked for today"]);
    assert_contains(&answer, "locales/en.yml");
    assert_contains(&answer, "login (function) dcim/login.py:1 [match: 2]");
}

#[test]
fn a_trace_gives_the_projects_frames_from_the_innermost() {
    let trace = "Traceback (most recent call last):\n  File \"/usr/lib/python3/site-packages/web/views.py\", line 9, in run\n    \
        view()\n  File \"/opt/app/dcim/views.py\", line 3, in install\n    place(rack, 4)\n  \
        File \"/opt/app/dcim/racks.py\", line 3, in place\n    raise Full(…)\nFull: U4 is already occupied in A1\n";
    let project = racks();
    assert_eq!(shown(&project, trace), ["dcim/racks.py", "dcim/views.py"]);
    let answer = project.text(&["explore", trace]);
    assert_contains(&answer, "install (function) dcim/views.py:2 [frame at line 3]");
    assert_contains(&answer, "1 frame of the trace could not be placed in the project.");
}

#[test]
fn a_range_is_shown_as_it_is() {
    assert_contains(
        &racks().text(&["explore", "why does racks.py:2-3 fail"]),
        "dcim/racks.py\n2\t    if rack.has(unit):\n3\t",
    );
}
