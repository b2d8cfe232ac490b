//! Which project a call is answered from.

use std::path::Path;

use serde_json::{Value, json};

use crate::common::host::Host;
use crate::common::peer::{Framing, Peer};
use crate::common::shapes::SHAPES;
use crate::common::{Project, assert_contains, assert_lacks};

fn projects() -> (Project, Project) {
    (Project::new(SHAPES), Project::new(&[("other.py", "def report(): pass\n")]))
}

fn listing(folders: &[&Path]) -> Value {
    let root = |folder| json!({ "uri": url::Url::from_file_path(folder).unwrap().as_str() });
    json!({ "roots": Value::from_iter(folders.iter().map(root)) })
}

/// A host that has started the server in `project`, and been asked for its roots.
fn asked_host(project: &Project) -> (Host, Value) {
    let capabilities = json!({ "roots": { "listChanged": true } });
    let mut host = Host::offering(capabilities, &mut project.command(&["mcp", "--syntax-only"]));
    let request = host.peer.receive();
    assert_eq!(request["method"], "roots/list");
    (host, request)
}

fn give(host: &mut Host, request: &Value, folders: &[&Path]) {
    host.peer.send(json!({ "jsonrpc": "2.0", "id": request["id"], "result": listing(folders) }).to_string().as_bytes());
}

fn change_roots(host: &mut Host) -> Value {
    host.peer.notify("notifications/roots/list_changed", Value::Null);
    host.peer.receive()
}

fn heading(folder: &Path) -> String {
    format!("In {}:\n", folder.display())
}

#[test]
fn the_root_is_the_named_one_or_else_the_hosts() {
    let (project, other) = projects();
    let mut command = other.command(&["mcp", "--syntax-only"]);
    command.env("CLAUDE_PROJECT_DIR", &project.root);
    assert_contains(&Host::start(&mut command).callers("report").unwrap(), "app.py:5");
    assert_contains(&Host::start(command.arg("--root").arg(&other.root)).callers("report").unwrap(), "other.py:1");
}

#[test]
fn the_latest_roots_count_whatever_the_order_of_the_replies() {
    let (project, other) = projects();
    let (mut host, first) = asked_host(&other);
    give(&mut host, &first, &[&project.root]);
    assert_eq!(host.callers("report").unwrap(), project.text(&["callers", "report"]));
    let [earlier, later] = [(); 2].map(|()| change_roots(&mut host));
    give(&mut host, &later, &[&other.root]);
    give(&mut host, &earlier, &[&project.root]);
    assert_eq!(host.callers("report").unwrap(), other.text(&["callers", "report"]));
}

#[test]
fn until_the_roots_come_an_answer_names_its_folder() {
    let (project, other) = projects();
    let (mut host, request) = asked_host(&other);
    let early = host.callers("report").unwrap();
    assert_contains(&early, "has not yet said");
    assert_contains(&early, &heading(&other.root));
    give(&mut host, &request, &[&project.root]);
    assert_eq!(host.callers("report").unwrap(), project.text(&["callers", "report"]));

    let request = change_roots(&mut host);
    assert_contains(&host.callers("report").unwrap(), &heading(&project.root));
    give(&mut host, &request, &[]);
    let rootless = host.callers("report").unwrap();
    assert_contains(&rootless, "names no local folder");
    assert_contains(&rootless, &heading(&other.root));
}

#[test]
fn each_of_several_roots_answers_under_its_name() {
    let (project, other) = projects();
    let (mut host, request) = asked_host(&other);
    give(&mut host, &request, &[&project.root, &other.root, &project.beside("gone"), &other.root]);
    let answer = host.callers("report").unwrap();
    for one in [&project, &other] {
        assert_eq!(answer.matches(&(heading(&one.root) + &one.text(&["callers", "report"]))).count(), 1, "{answer}");
    }
    assert_contains(&answer, "gone does not exist");
}

#[test]
fn no_other_folder_answers_for_a_root_that_is_missing() {
    let (project, other) = projects();
    let ((mut host, request), later) = (asked_host(&other), project.beside("later"));
    give(&mut host, &request, &[&later]);
    assert_contains(&host.callers("report").unwrap_err(), "later does not exist");
    std::fs::rename(&project.root, later).unwrap();
    assert_contains(&host.callers("report").unwrap(), "app.py:5");
}

#[test]
fn without_a_handshake_each_call_asks_for_the_roots_by_its_reply() {
    let (project, other) = projects();
    let mut peer = Peer::start(&mut other.command(&["mcp", "--syntax-only"]), Framing::Lines);
    let call = |capabilities: Value| {
        let meta = json!({
            "io.modelcontextprotocol/protocolVersion": "2026-07-28",
            "io.modelcontextprotocol/clientInfo": { "name": "test", "version": "1" },
            "io.modelcontextprotocol/clientCapabilities": capabilities,
        });
        json!({ "name": "query_symbol", "arguments": { "name": "report" }, "_meta": meta })
    };
    assert_contains(&peer.request("tools/call", call(json!({}))).to_string(), "other.py:1");
    for (root, place) in [(&project.root, "app.py:5"), (&other.root, "other.py:1")] {
        let mut call = call(json!({ "roots": {} }));
        let asking = peer.request("tools/call", call.clone());
        let (key, request) = asking["inputRequests"].as_object().unwrap().iter().next().unwrap();
        assert_eq!(request["method"], "roots/list");
        call["inputResponses"] = json!({ key: listing(&[root]) });
        call["requestState"] = asking["requestState"].clone();
        let answer = peer.request("tools/call", call).to_string();
        assert_contains(&answer, place);
        assert_lacks(&answer, "--root");
    }
}
