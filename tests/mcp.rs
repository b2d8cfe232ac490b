//! `callweave mcp`, as a host sees it.

mod protocol;

use std::process::Command;

use protocol::peer::{Framing, Peer, wait_for};
use protocol::project::{Project, SHAPES};
use serde_json::{Value, json};

struct Host {
    peer: Peer,
    greeting: Value,
}

impl Host {
    fn of(project: &Project) -> Self {
        Self::start(&mut project.command(&["mcp", "--syntax-only"]))
    }

    fn start(command: &mut Command) -> Self {
        let mut peer = Peer::start(command, Framing::Lines);
        let client = json!({ "name": "test", "version": "1" });
        let greeting = peer.request(
            "initialize",
            json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client }),
        );
        peer.notify("notifications/initialized", Value::Null);
        Self { peer, greeting }
    }

    fn tools(&mut self) -> Vec<Value> {
        self.peer.request("tools/list", json!({}))["tools"].as_array().unwrap().clone()
    }

    fn call(&mut self, tool: &str, arguments: Value) -> Result<String, String> {
        let result = self.peer.request("tools/call", json!({ "name": tool, "arguments": arguments }));
        let text = result["content"][0]["text"].as_str().unwrap().to_owned();
        if result["isError"] == true { Err(text) } else { Ok(text) }
    }

    fn callers(&mut self, symbol: &str) -> Result<String, String> {
        self.call("get_call_graph", json!({ "symbol": symbol, "direction": "callers" }))
    }
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "`{wanted}` is not in:\n{text}");
}

#[track_caller]
fn assert_lacks(text: &str, unwanted: &str) {
    assert!(!text.contains(unwanted), "`{unwanted}` is in:\n{text}");
}

#[test]
fn tools_are_read_only_and_paged_and_have_flat_schemas() {
    let project = Project::of(SHAPES);
    let mut host = Host::of(&project);
    assert_eq!(host.greeting["serverInfo"]["name"], "callweave");
    assert_has(&host.greeting["instructions"].as_str().unwrap()[..512], "believe the source");

    let tools = host.tools();
    let names: Vec<_> = tools.iter().map(|tool| &tool["name"]).collect();
    assert_eq!(names, ["query_symbol", "find_references", "get_call_graph", "get_dependencies"]);
    for tool in &tools {
        assert_eq!(tool["annotations"]["readOnlyHint"], true);
        let properties = tool["inputSchema"]["properties"].as_object().unwrap();
        assert!(properties.contains_key("limit") && properties.contains_key("offset"), "{tool}");
        assert!(properties.values().all(|one| one["type"] == "string" || one["type"] == "integer"), "{tool}");
    }
}

#[test]
fn query_symbol_gives_definitions_by_kind_and_page() {
    let project = Project::of(SHAPES);
    let mut host = Host::of(&project);
    let all = host.call("query_symbol", json!({ "name": "area", "kind": "method" })).unwrap();
    assert_has(&all, "Shape.area (method) shapes.py:2");
    assert_has(&all, "How much it covers.");
    assert_lacks(&host.call("query_symbol", json!({ "name": "area", "kind": "class" })).unwrap(), "How much");

    let second = host.call("query_symbol", json!({ "name": "area", "limit": 1, "offset": "1", "kind": null })).unwrap();
    assert_has(&second, "Circle.area");
    assert_eq!(second, project.run(&["symbol", "area", "--limit", "1", "--offset", "1"]));
}

#[test]
fn find_references_gives_each_use_with_its_source() {
    let project = Project::of(SHAPES);
    let text = Host::of(&project).call("find_references", json!({ "symbol": "Shape" })).unwrap();
    assert_has(&text, "from shapes import Shape, Square");
    assert_has(&text, "class Circle(Shape):");
    assert_eq!(text, project.run(&["refs", "Shape"]));
}

#[test]
fn a_dispatch_caller_is_the_same_as_on_the_command_line() {
    let project = Project::of(SHAPES);
    let text = Host::of(&project).callers("Circle.area").unwrap();
    assert_has(&text, "6 report [dispatch]: return shape.area()");
    assert_lacks(&text, "square_only");
    assert_eq!(text, project.run(&["callers", "Circle.area"]));
}

#[test]
fn get_call_graph_follows_direction_and_depth() {
    let project = Project::of(SHAPES);
    let mut host = Host::of(&project);
    let mut graph = |arguments| host.call("get_call_graph", arguments).unwrap();
    let (caller, callee) = ("report(Square(2))", "-> Shape.area");

    let callees = graph(json!({ "symbol": "report", "direction": "callees" }));
    assert_has(&callees, callee);
    assert_lacks(&callees, caller);
    let both = graph(json!({ "symbol": "report", "direction": "both" }));
    assert_has(&both, callee);
    assert_has(&both, caller);
    assert_eq!(graph(json!({ "symbol": "report" })), both);
    assert_lacks(&graph(json!({ "symbol": "Circle.area" })), caller);
    assert_has(&graph(json!({ "symbol": "Circle.area", "depth": 2 })), caller);
    assert_has(&graph(json!({ "symbol": "Circle.area", "depth": u64::MAX, "limit": u64::MAX })), caller);
}

#[test]
fn get_dependencies_looks_both_ways() {
    let project = Project::of(SHAPES);
    let mut host = Host::of(&project);
    assert_has(&host.call("get_dependencies", json!({ "file": "app.py" })).unwrap(), "shapes.py (line 2)");
    assert_has(&host.call("get_dependencies", json!({ "file": "shapes.py" })).unwrap(), "app.py:2");
}

#[test]
fn the_next_question_sees_an_edit() {
    let project = Project::of(SHAPES);
    let mut host = Host::of(&project);
    assert_has(&host.callers("main").unwrap(), "No known callers");
    project.write("start.py", "from app import main\ndef start(): main()\n");
    assert_has(&host.callers("main").unwrap(), "2 start:");
    project.write("start.py", "from app import main\ndef begin(): main()\n");
    assert_has(&host.callers("main").unwrap(), "2 begin:");
}

#[test]
fn an_unknown_symbol_is_an_ordinary_result() {
    let project = Project::of(SHAPES);
    assert_has(&Host::of(&project).callers("reprot").unwrap(), "Near matches:\n  report");
}

#[test]
fn a_bad_argument_names_cause_and_remedy() {
    let project = Project::of(SHAPES);
    let mut host = Host::of(&project);
    for (arguments, complaint) in [
        (json!({}), "`symbol` is missing; give it as: A name"),
        (json!({ "name": "main" }), "no argument `name`; this tool takes: symbol, direction"),
        (json!({ "symbol": " " }), "it must be a string that is not empty"),
        (json!({ "symbol": "main", "direction": "up" }), "is \"up\"; it must be one of callers, callees, both"),
        (json!({ "symbol": "main", "depth": 0 }), "`depth` is 0; it must be a whole number of at least 1"),
        (json!({ "symbol": "main", "limit": -1 }), "`limit` is -1"),
    ] {
        assert_has(&host.call("get_call_graph", arguments).unwrap_err(), complaint);
    }
    let reply = host.peer.exchange("tools/call", json!({ "name": "grep" }));
    assert_has(reply["error"]["message"].as_str().unwrap(), "no tool `grep`; use one of: query_symbol");
}

#[test]
fn malformed_messages_do_not_end_the_server() {
    let project = Project::of(SHAPES);
    let mut host = Host::of(&project);
    for garbage in [&b"{not json"[..], b"[1]", b"{}", b"\xFF\xFE", b""] {
        host.peer.send(garbage);
    }
    assert_has(&host.callers("report").unwrap(), "14 main");
}

#[test]
fn a_broken_config_is_explained_until_it_is_mended() {
    let project = Project::of(SHAPES);
    project.write("callweave.toml", "\nexclude = 3\n");
    let mut host = Host::of(&project);
    assert_has(&host.callers("report").unwrap_err(), "callweave.toml:2");
    project.write("callweave.toml", "");
    assert_has(&host.callers("report").unwrap(), "14 main");
}

#[test]
fn in_a_home_folder_tools_are_listed_and_each_call_explains() {
    let project = Project::of(SHAPES);
    let mut host = Host::start(project.command(&["mcp"]).current_dir(&project.home));
    assert!(!host.tools().is_empty());
    for _ in 0..2 {
        assert_has(&host.callers("report").unwrap_err(), "--root");
    }
    assert_eq!(project.home.read_dir().unwrap().count(), 0);
}

#[test]
fn the_root_is_the_named_one_or_else_the_hosts() {
    let (project, other) = (Project::of(SHAPES), Project::of(&[("other.py", "def report(): pass\n")]));
    let mut command = other.command(&["mcp", "--syntax-only"]);
    command.env("CLAUDE_PROJECT_DIR", &project.root);
    assert_has(&Host::start(&mut command).callers("report").unwrap(), "app.py:5");
    assert_has(&Host::start(command.arg("--root").arg(&other.root)).callers("report").unwrap(), "other.py:1");
}

#[test]
fn neither_the_handshake_nor_the_exit_waits_for_the_index() {
    let project = Project::of(SHAPES);
    let _held = project.hold_up_indexing();
    let mut host = Host::of(&project);
    host.peer.begin("tools/call", json!({ "name": "query_symbol", "arguments": { "name": "main" } }));
    assert!(!host.tools().is_empty());
    host.peer.close_input();
    assert_eq!(host.peer.exit_code(), Some(0));
}

#[test]
fn input_that_ends_before_the_handshake_is_no_failure() {
    let project = Project::of(SHAPES);
    assert_eq!(project.run(&["mcp", "--syntax-only"]), "");
}

#[test]
fn a_real_server_improves_answers_in_the_background() {
    // Only a type checker knows what this function of the standard library returns.
    let source = "import secrets\n\nclass Disk:\n    def save(self): pass\n\nclass Cloud:\n    def save(self): pass\n\n\
        def backup(disks: list[Disk]):\n    secrets.choice(disks).save()\n";
    let project = Project::of(&[("store.py", source), ("callweave.toml", "[servers]\npython = ['ty']\n")]);
    if !has_ty(&project) {
        assert!(std::env::var_os("CALLWEAVE_REQUIRE_SERVERS").is_none(), "ty is not installed");
        return eprintln!("skipped: ty is not installed");
    }
    let evidence = || {
        let answer: Value = serde_json::from_str(&project.run(&["callers", "Disk.save", "--json"])).unwrap();
        answer["matches"][0]["callers"]["items"][0]["evidence"].clone()
    };
    assert_ne!(evidence(), "server");

    let mut host = Host::start(&mut project.command(&["mcp"]));
    wait_for("ty's answer", || (evidence() == "server").then_some(()));
    assert_has(&host.callers("Disk.save").unwrap(), "Called from 1 place:\n  store.py\n    10 backup: ");
    assert_lacks(&host.callers("Cloud.save").unwrap(), "backup");
}

fn has_ty(project: &Project) -> bool {
    let diagnosis: Value = serde_json::from_str(&project.run(&["doctor", "--json"])).unwrap();
    let languages = diagnosis["languages"].as_array().unwrap().iter();
    let mut servers = languages.flat_map(|language| language["servers"].as_array().unwrap());
    servers.any(|server| server["name"] == "ty" && server["program"].is_string())
}
