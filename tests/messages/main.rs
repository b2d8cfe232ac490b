//! Paths that cross a message, and what `path` says when there is none.

#[path = "../common/mod.rs"]
mod common;
#[path = "../comparison/mod.rs"]
mod comparison;
mod ends;

use std::path::Path;

use common::{Project, assert_contains, assert_lacks, column};
use comparison::Fresh;

/// Each project has the same functions. `bystander` names the messages, or builds their look-alikes.
const STARTS: [&str; 4] = ["sender", "passer", "constant", "bystander"];
const GOALS: [&str; 4] = ["reload", "pause", "flush", "quit"];

/// The files end in `.txt`, which keeps linters and the index of this project away from them.
fn project_in(language: &str) -> Project {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/messages/projects").join(language);
    let project = Project::new(&[]);
    for file in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        project.write(file.path().file_stem().unwrap(), std::fs::read(file.path()).unwrap());
    }
    project
}

/// Each pair that has a path, as `start>goal`.
fn connected(project: &Project, starts: &[&str], goals: &[&str]) -> Vec<String> {
    let pairs = starts.iter().flat_map(|&start| goals.iter().map(move |&goal| (start, goal)));
    let has_path = |&(start, goal): &(&str, &str)| project.text(&["path", start, goal]).contains(" reaches ");
    pairs.filter(has_path).map(|(start, goal)| format!("{start}>{goal}")).collect()
}

macro_rules! each_message_leads_to_its_own_arm {
    ($($language:ident)*) => {$(
        #[test]
        fn $language() {
            let found = connected(&project_in(stringify!($language)), &STARTS, &GOALS);
            assert_eq!(found, ["sender>reload", "passer>pause", "constant>flush"]);
        }
    )*};
}

each_message_leads_to_its_own_arm!(rust go typescript python java);
#[cfg(feature = "all-languages")]
each_message_leads_to_its_own_arm!(kotlin csharp scala swift elixir erlang);

#[test]
fn the_step_is_marked_as_a_rule_and_shows_its_arm() {
    let project = project_in("rust");
    let text = project.text(&["path", "sender", "reload"]);
    assert_contains(&text, "6 sender -> run [message, rule]: fn sender(");
    assert_contains(&text, "16 run takes it, -> reload: Ok(Command::Reload { id }) => reload(id),");
    let path = &project.json(&["path", "sender", "reload"])["matches"][0]["path"];
    assert_eq!(column(path, "/via"), ["message", "direct"]);
    assert_eq!((&path[0]["evidence"], &path[0]["arm"]["line"]), (&"rule".into(), &16.into()));
    assert_contains(&project.text(&["path", "constant", "run"]), "18 run takes it [rule]: Ok(Command::Flush)");
    assert_contains(&project.text(&["explore", "sender reload"]), "[message, rule]");
}

#[test]
fn no_other_answer_follows_a_message() {
    let project = project_in("rust");
    for question in [&["callers", "reload", "--depth", "5"][..], &["impact", "reload"]] {
        let answer = project.text(question);
        assert_contains(&answer, "run");
        assert_lacks(&answer, "sender");
    }
    assert_lacks(&project.text(&["export", "--format", "edges"]), "message");
}

#[test]
fn a_message_inside_another_chooses_among_its_arms() {
    let source = "enum Event { Server(Note), Key }\nenum Note { Log, Progress }\n\
        fn logs(tx: Tx) { tx.send(Event::Server(Note::Log)); }\n\
        fn forwards(tx: Tx, note: Note) { tx.send(Event::Server(note)); }\n\
        fn run(event: Event) { match event {\n\
            Event::Server(Note::Log) => write(),\n Event::Server(Note::Progress) => draw(),\n _ => {}\n} }\n\
        fn count(event: Event) { if let Event::Server(_) | Event::Key = event { tally() } }\n\
        fn write() {}\nfn draw() {}\nfn tally() {}\n";
    assert_eq!(
        connected(&Project::new(&[("main.rs", source)]), &["logs", "forwards"], &["write", "draw", "tally"]),
        ["logs>write", "logs>tally", "forwards>write", "forwards>draw", "forwards>tally"]
    );
}

#[test]
fn a_value_that_many_functions_match_is_a_message_only_where_it_is_sent() {
    let takers: String =
        (0..4).map(|n| format!("fn take{n}(n: Node) {{ if let Node::Leaf(_) = n {{ visit() }} }}\n")).collect();
    let source = "enum Node { Leaf(u8) }\nfn visit() {}\nfn parses() -> Node { Node::Leaf(1) }\n\
        fn sends(tx: Tx) { let node = Node::Leaf(1); tx.send(node); }\n\
        fn defers(tx: Tx) { tx.send(|| Node::Leaf(1)); }\n";
    let project = Project::new(&[("main.rs", &(takers + source))]);
    assert_eq!(connected(&project, &["parses", "sends", "defers"], &["visit"]), ["sends>visit"]);
}

#[test]
fn a_handler_takes_only_what_is_sent_and_has_its_parameters_type() {
    let source = "class Saved: pass\nclass Lost: pass\n\
        def sends(bus): bus.publish(Saved())\ndef keeps(): return Saved()\n\
        def on_saved(event: Saved): pass\ndef on_lost(event: Lost): pass\ndef describe(event: Saved): pass\n";
    let project = Project::new(&[("app.py", source)]);
    assert_eq!(connected(&project, &["sends", "keeps"], &["on_saved", "on_lost", "describe"]), ["sends>on_saved"]);
}

#[cfg(feature = "all-languages")]
#[test]
fn a_server_keeps_the_tags_that_it_sends_to_itself() {
    let server = |name: &str| {
        format!(
            "-module({name}).\nask_{name}(P) -> gen_server:call(P, get).\nhandle_call(get, _, _) -> read_{name}().\nread_{name}() -> ok.\n"
        )
    };
    let project = Project::new(&[("a.erl", &server("a")), ("b.erl", &server("b"))]);
    assert_eq!(connected(&project, &["ask_a", "ask_b"], &["read_a", "read_b"]), ["ask_a>read_a", "ask_b>read_b"]);
}

#[test]
fn an_edit_to_any_side_gives_the_path_of_a_fresh_index() {
    let taker = |class: &str| {
        format!("from kinds import *\ndef run(m):\n    if isinstance(m, {class}): work()\ndef work(): pass\n")
    };
    let kinds = "class Start: pass\nclass Stop: pass\n";
    let sender = "from kinds import *\ndef sender(queue): queue.put(Start())\n";
    let project = Project::new(&[("kinds.py", kinds), ("sender.py", sender), ("taker.py", &taker("Start"))]);
    for (file, text, has_path) in [
        ("taker.py", format!("\n{}", taker("Start")), true),
        ("taker.py", taker("Stop"), false),
        ("sender.py", sender.replace("Start", "Stop"), true),
        ("kinds.py", "class Start: pass\n".to_owned(), false),
        ("kinds.py", kinds.to_owned(), true),
    ] {
        project.text(&["status"]);
        project.write(file, &text);
        assert_eq!(!connected(&project, &["sender"], &["work"]).is_empty(), has_path, "{file}: {text}");
        assert_eq!(Fresh::of(&project).difference(&["path", "sender", "work", "--json"]), None);
    }
}

#[test]
fn a_certain_path_crosses_no_message() {
    let answer = project_in("rust").text(&["path", "sender", "reload", "--certain"]);
    assert_contains(&answer, "No known call path");
    assert_contains(&answer, "not certain");
}
