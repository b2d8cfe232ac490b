//! `callweave mcp`, as a host sees it.

#[path = "../common/mod.rs"]
mod common;
mod messages;
mod roots;

use common::host::Host;
use common::peer::wait_for;
use common::shapes::SHAPES;
use common::{Project, assert_contains, assert_lacks, column};
use serde_json::{Value, json};

#[test]
fn tools_are_few_bytes_and_read_only_and_have_flat_schemas() {
    let project = Project::new(SHAPES);
    let mut host = Host::of(&project);
    assert_eq!(host.greeting["serverInfo"]["name"], "callweave");
    let instructions = host.greeting["instructions"].as_str().unwrap();
    assert!(instructions.len() < 1200);
    assert_contains(instructions.get(..512).unwrap_or(instructions), "believe the source");

    let tools = host.tools();
    let names = [
        "explore_code",
        "read_code",
        "query_symbol",
        "find_references",
        "get_call_graph",
        "get_dependencies",
        "get_impact_radius",
        "get_architecture",
    ];
    assert_eq!(column(&json!(tools), "/name"), names);
    assert!(json!(tools).to_string().len() < 7950, "{}", json!(tools).to_string().len());
    for tool in &tools {
        assert_eq!(tool["annotations"]["readOnlyHint"], true);
        assert_eq!(tool["_meta"]["anthropic/alwaysLoad"] == true, tool["name"] == "explore_code");
        let is_plain =
            |property: &Value| ["string", "integer", "boolean", "array"].iter().any(|plain| property["type"] == *plain);
        assert!(tool["inputSchema"]["properties"].as_object().unwrap().values().all(is_plain), "{tool}");
    }
}

#[test]
fn a_search_of_the_tools_finds_the_right_one() {
    let tools = Host::of(&Project::new(&[])).tools();
    let search = rusqlite::Connection::open_in_memory().unwrap();
    search.execute("CREATE VIRTUAL TABLE tools USING fts5(name, description)", []).unwrap();
    for tool in &tools {
        search
            .execute("INSERT INTO tools VALUES (?1, ?2)", ["name", "description"].map(|key| tool[key].as_str()))
            .unwrap();
    }
    let mut best = search.prepare("SELECT name FROM tools WHERE tools MATCH ?1 ORDER BY bm25(tools) LIMIT 3").unwrap();
    for line in include_str!("../support/tool-requests.tsv").lines().skip(1) {
        let (request, wanted) = line.split_once('\t').unwrap();
        let found: Vec<String> =
            best.query_map([request.replace(' ', " OR ")], |row| row.get(0)).unwrap().flatten().collect();
        assert!(found.iter().any(|name| name == wanted), "`{request}` finds {found:?}");
    }
}

#[test]
fn a_subset_of_the_tools_can_be_chosen() {
    let project = Project::new(SHAPES);
    let mut host = Host::start(&mut project.command(&["mcp", "--tools", "read_code,explore_code"]));
    assert_eq!(column(&json!(host.tools()), "/name"), ["explore_code", "read_code"]);
    let reply = host.peer.exchange("tools/call", json!({ "name": "query_symbol", "arguments": { "name": "main" } }));
    assert_contains(reply["error"]["message"].as_str().unwrap(), "use one of: explore_code, read_code");
    assert_contains(&project.run(&["mcp", "--tools", "grep"]).exits(2).stderr, "find_references");
}

#[test]
fn each_tool_answers_as_its_command_does() {
    let project = Project::new(SHAPES);
    let mut host = Host::of(&project);
    for (tool, arguments, command) in [
        ("explore_code", json!({ "query": "main Circle.area" }), &["explore", "main", "Circle.area"][..]),
        (
            "read_code",
            json!({ "file": "app.py", "offset": 5, "limit": 2 }),
            &["read", "app.py", "--offset=5", "--limit=2"],
        ),
        ("read_code", json!({ "file": "shapes.py", "symbols_only": true }), &["read", "shapes.py", "--symbols-only"]),
        ("read_code", json!({ "file": "shapes.py", "symbol": "Tile" }), &["read", "shapes.py:Tile"]),
        ("get_call_graph", json!({ "symbol": "main", "to": "Tile.area" }), &["path", "main", "Tile.area"]),
    ] {
        assert_eq!(host.call(tool, arguments).unwrap(), project.text(command));
    }
    assert_contains(&host.call("read_code", json!({})).unwrap_err(), "give `file` or `symbol`");
    assert_contains(&host.call("read_code", json!({ "file": "../x" })).unwrap(), "leads out of the project");
}

#[test]
fn query_symbol_gives_definitions_by_kind_and_page() {
    let project = Project::new(SHAPES);
    let mut host = Host::of(&project);
    let all = host.call("query_symbol", json!({ "name": "area", "kind": "method" })).unwrap();
    assert_contains(&all, "Shape.area (method) shapes.py:2");
    assert_contains(&all, "How much it covers.");
    assert_lacks(&host.call("query_symbol", json!({ "name": "area", "kind": "class" })).unwrap(), "How much");

    let second = host.call("query_symbol", json!({ "name": "area", "limit": 1, "offset": "1", "kind": null })).unwrap();
    assert_contains(&second, "Circle.area");
    assert_eq!(second, project.text(&["symbol", "area", "--limit", "1", "--offset", "1"]));
}

#[test]
fn find_references_gives_each_use_with_its_source() {
    let project = Project::new(SHAPES);
    let text = Host::of(&project).call("find_references", json!({ "symbol": "Shape" })).unwrap();
    assert_contains(&text, "from shapes import Shape, Square");
    assert_contains(&text, "class Circle(Shape):");
    assert_eq!(text, project.text(&["refs", "Shape"]));
}

#[test]
fn a_dispatch_caller_is_the_same_as_on_the_command_line() {
    let project = Project::new(SHAPES);
    let text = Host::of(&project).callers("Circle.area").unwrap();
    assert_contains(&text, "6 report [dispatch]: return shape.area()");
    assert_lacks(&text, "square_only");
    assert_eq!(text, project.text(&["callers", "Circle.area"]));
}

#[test]
fn get_call_graph_follows_direction_and_depth() {
    let project = Project::new(SHAPES);
    let mut host = Host::of(&project);
    let mut graph = |arguments| host.call("get_call_graph", arguments).unwrap();
    let (caller, callee) = ("report(Square(2))", "-> Shape.area");

    let callees = graph(json!({ "symbol": "report", "direction": "callees" }));
    assert_contains(&callees, callee);
    assert_lacks(&callees, caller);
    let both = graph(json!({ "symbol": "report", "direction": "both" }));
    assert_contains(&both, callee);
    assert_contains(&both, caller);
    assert_eq!(graph(json!({ "symbol": "report" })), both);
    assert_lacks(&graph(json!({ "symbol": "Circle.area" })), caller);
    assert_contains(&graph(json!({ "symbol": "Circle.area", "depth": 2 })), caller);
    assert_contains(&graph(json!({ "symbol": "Circle.area", "depth": u64::MAX, "limit": u64::MAX })), caller);
}

#[test]
fn get_dependencies_looks_both_ways() {
    let project = Project::new(SHAPES);
    let mut host = Host::of(&project);
    assert_contains(&host.call("get_dependencies", json!({ "file": "app.py" })).unwrap(), "shapes.py (line 2)");
    assert_contains(&host.call("get_dependencies", json!({ "file": "shapes.py" })).unwrap(), "app.py:2");
}

#[test]
fn the_next_question_sees_an_edit() {
    let project = Project::new(SHAPES);
    let mut host = Host::of(&project);
    assert_contains(&host.callers("main").unwrap(), "No known callers");
    project.write("start.py", "from app import main\ndef start(): main()\n");
    assert_contains(&host.callers("main").unwrap(), "2 start:");
    project.write("start.py", "from app import main\ndef begin(): main()\n");
    assert_contains(&host.callers("main").unwrap(), "2 begin:");
}

#[test]
fn an_unknown_symbol_is_an_ordinary_result() {
    let project = Project::new(SHAPES);
    assert_contains(&Host::of(&project).callers("reprot").unwrap(), "Near matches:\n  report");
}

#[test]
fn a_bad_argument_names_cause_and_remedy() {
    let project = Project::new(SHAPES);
    let mut host = Host::of(&project);
    for (arguments, complaint) in [
        (json!({}), "`symbol` is missing; give it as: A name"),
        (json!({ "name": "main" }), "no argument `name`; this tool takes: symbol, direction"),
        (json!({ "symbol": " " }), "it must be a string that is not empty"),
        (json!({ "symbol": "main", "direction": "up" }), "is \"up\"; it must be one of callers, callees, both"),
        (json!({ "symbol": "main", "depth": 1.5 }), "`depth` is 1.5; it must be a whole number"),
        (json!({ "symbol": "main", "limit": -1 }), "`limit` is -1"),
    ] {
        assert_contains(&host.call("get_call_graph", arguments).unwrap_err(), complaint);
    }
    let reply = host.peer.exchange("tools/call", json!({ "name": "grep" }));
    assert_contains(reply["error"]["message"].as_str().unwrap(), "no tool `grep`; use one of: explore_code");
}

#[test]
fn a_broken_config_is_explained_until_it_is_mended() {
    let project = Project::new(SHAPES);
    project.write("callweave.toml", "\nexclude = 3\n");
    let mut host = Host::of(&project);
    assert_contains(&host.callers("report").unwrap_err(), "callweave.toml:2");
    project.write("callweave.toml", "");
    assert_contains(&host.callers("report").unwrap(), "14 main");
}

#[test]
fn in_a_home_folder_tools_are_listed_and_each_call_explains() {
    let project = Project::new(SHAPES);
    let mut host = Host::start(project.command(&["mcp"]).current_dir(project.beside("home")));
    assert!(!host.tools().is_empty());
    for _ in 0..2 {
        assert_contains(&host.callers("report").unwrap_err(), "--root");
    }
    assert_eq!(project.beside("home").read_dir().unwrap().count(), 0);
}

#[test]
fn an_early_call_reports_progress_and_then_answers_from_what_exists() {
    let project = Project::new(SHAPES);
    let held = project.hold_up_indexing();
    let mut host = Host::of(&project);
    let call = json!({ "name": "read_code", "arguments": { "file": "app.py" }, "_meta": { "progressToken": 7 } });
    host.peer.begin("tools/call", call);
    let progress = host.peer.receive();
    assert_eq!(progress["params"]["progressToken"], 7);
    assert_contains(progress["params"]["message"].as_str().unwrap(), "Indexing");
    let reply = std::iter::repeat_with(|| host.peer.receive()).find(|message| message.get("id").is_some()).unwrap();
    assert_contains(reply["result"]["content"][0]["text"].as_str().unwrap(), "\n1\timport json\n");
    let early = host.callers("report").unwrap();
    assert_contains(&early, "still being");
    assert_contains(&early, "(callweave index --syntax-only), which is building the index");
    drop(held);
    assert_contains(&host.callers("report").unwrap(), "14 main");
}

#[test]
fn neither_the_handshake_nor_the_exit_waits_for_the_index() {
    let project = Project::new(SHAPES);
    let _held = project.hold_up_indexing();
    let mut host = Host::of(&project);
    host.peer.begin("tools/call", json!({ "name": "query_symbol", "arguments": { "name": "main" } }));
    assert!(!host.tools().is_empty());
    host.peer.close_input();
    assert_eq!(host.peer.exit_code(), Some(0));
}

#[test]
fn input_that_ends_before_the_handshake_is_no_failure() {
    let project = Project::new(SHAPES);
    assert_eq!(project.text(&["mcp", "--syntax-only"]), "");
}

#[test]
fn a_real_server_improves_answers_in_the_background() {
    // Only a type checker knows what this function of the standard library returns.
    let source = "import secrets\n\nclass Disk:\n    def save(self): pass\n\nclass Cloud:\n    def save(self): pass\n\n\
        def backup(disks: list[Disk]):\n    secrets.choice(disks).save()\n";
    let project = Project::new(&[("store.py", source), ("callweave.toml", "[servers]\npython = ['ty']\n")]);
    let Some(project) = project.with_servers(&["ty"]) else { return };
    let evidence = || project.json(&["callers", "Disk.save"])["matches"][0]["callers"]["items"][0]["evidence"].clone();
    assert_ne!(evidence(), "server");

    let mut host = Host::start(&mut project.command(&["mcp"]));
    wait_for("ty's answer", || (evidence() == "server").then_some(()));
    assert_contains(&host.callers("Disk.save").unwrap(), "Called from 1 place:\n  store.py\n    10 backup: ");
    assert_lacks(&host.callers("Cloud.save").unwrap(), "backup");
}
