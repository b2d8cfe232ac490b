//! Every request gets a reply, however it is written.

use serde_json::{Value, json};

use crate::common::host::Host;
use crate::common::shapes::SHAPES;
use crate::common::{Project, assert_contains};

fn call(id: u64, name: &str) -> Value {
    let params = json!({ "name": "query_symbol", "arguments": { "name": name } });
    json!({ "jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params })
}

fn exchange(host: &mut Host, message: impl AsRef<[u8]>) -> Value {
    host.peer.send(message.as_ref());
    host.peer.receive_any()
}

#[test]
fn a_call_with_what_is_no_character_is_answered() {
    let project = Project::new(SHAPES);
    let mut host = Host::of(&project);
    let call = call(7, "report @").to_string();
    let (before, after) = call.split_once('@').unwrap();
    for odd in [&br"\ud83d"[..], br"\ude00", b"\xF0\x9F", br"\u0000"] {
        let reply = exchange(&mut host, [before.as_bytes(), odd, after.as_bytes()].concat());
        assert_eq!(reply["id"], 7);
        assert_contains(reply["result"]["content"][0]["text"].as_str().unwrap(), "app.py:5");
    }
}

#[test]
fn a_message_that_cannot_be_handled_gets_an_error_under_its_id() {
    let project = Project::new(SHAPES);
    let mut host = Host::of(&project);
    for (message, id, code) in [
        ("{not json", Value::Null, -32700),
        (r#"{"jsonrpc":"2.0","id":1,"method":"ping","params":{"#, json!(1), -32700),
        (r#"{"method":"ping","params":{"a":NaN},"jsonrpc":"2.0","id":"b"}"#, json!("b"), -32700),
        ("[]", Value::Null, -32600),
        ("7", Value::Null, -32600),
        (r#"{"id":2,"method":"ping"}"#, json!(2), -32600),
        (r#"{"jsonrpc":"2.0","id":3}"#, json!(3), -32600),
        (r#"{"jsonrpc":"2.0","id":null,"method":"ping"}"#, Value::Null, -32600),
        (r#"{"jsonrpc":"2.0","id":1.5,"method":"ping"}"#, json!(1.5), -32600),
        (r#"{"jsonrpc":"2.0","id":4,"method":"no/such"}"#, json!(4), -32601),
        (r#"{"jsonrpc":"2.0","id":5,"method":"tools/call"}"#, json!(5), -32602),
    ] {
        let reply = exchange(&mut host, message);
        assert_eq!((&reply["id"], &reply["error"]["code"]), (&id, &json!(code)), "{message}");
    }
    assert_contains(&host.callers("report").unwrap(), "14 main");
}

#[test]
fn what_is_too_long_is_refused_with_the_limit_and_waits_for_no_index() {
    let project = Project::new(SHAPES);
    let _held = project.hold_up_indexing();
    let mut host = Host::of(&project);
    let long = "a.".repeat(150_000);
    assert_contains(&host.callers(&long).unwrap_err(), "`symbol` is 300000 bytes long, over the limit of 256 KiB");
    let targets = json!({ "targets": vec!["a".repeat(100); 3000] });
    assert_contains(&host.call("get_impact_radius", targets).unwrap_err(), "256 KiB");
    let part = &long[..100_000];
    assert_contains(&project.run(&["explore", part, part, part]).exits(1).stderr, "256 KiB");

    let params = format!(r#""params":{{"id":0,"text":"{}"}}"#, "a".repeat(17 << 20));
    for message in
        [format!(r#"{{"id":7,"method":"ping",{params}}}"#), format!(r#"{{"method":"ping",{params},"id":7}}"#)]
    {
        let reply = exchange(&mut host, message);
        assert_eq!(reply["id"], 7);
        assert_contains(reply["error"]["message"].as_str().unwrap(), "16 MiB");
    }
}

#[test]
fn an_argument_of_very_many_parts_is_answered_below_the_limit() {
    let project = Project::new(SHAPES);
    let mut host = Host::of(&project);
    for part in ["a.", "/a", "a_"] {
        let long = part.repeat((256 << 10) / part.len());
        for (tool, key) in [("get_call_graph", "symbol"), ("query_symbol", "name"), ("explore_code", "query")] {
            let answer = host.call(tool, json!({ key: long }));
            assert!(answer.is_ok(), "{tool} of {part}");
        }
    }
}

#[test]
fn a_batch_is_answered_as_one_without_its_notifications_and_cancelled_calls() {
    let project = Project::new(SHAPES);
    let mut host = Host::of(&project);
    let cancel = json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": { "requestId": 3 } });
    let ping = json!({ "jsonrpc": "2.0", "id": "p", "method": "ping" });
    host.peer.send(json!([cancel]).to_string().as_bytes());
    let replies = exchange(&mut host, json!([call(2, "report"), call(3, "main"), ping, ping, 7, cancel]).to_string());

    let outcome = |reply: &Value| format!("{} {}", reply["id"], reply["error"]["code"]);
    let mut outcomes: Vec<_> = replies.as_array().unwrap().iter().map(outcome).collect();
    outcomes.sort();
    assert_eq!(outcomes, [r#""p" -32600"#, r#""p" null"#, "2 null", "null -32600"]);
    assert_contains(&replies.to_string(), "app.py:5");
}

#[test]
fn a_host_that_probes_for_resources_finds_none() {
    let project = Project::new(SHAPES);
    let mut host = Host::of(&project);
    assert_eq!(host.peer.request("resources/list", json!({}))["resources"], json!([]));
    assert_eq!(
        host.peer.request("resources/templates/list", json!({ "cursor": null }))["resourceTemplates"],
        json!([])
    );
}

#[test]
fn zero_null_and_an_empty_string_stand_for_an_optional_argument_that_is_left_out() {
    let project = Project::new(SHAPES);
    let mut host = Host::of(&project);
    let subjects = json!({ "query": "main", "name": "main", "symbol": "main", "file": "app.py", "targets": ["main"] });
    for tool in host.tools() {
        let names: Vec<_> = tool["inputSchema"]["properties"].as_object().unwrap().keys().collect();
        let given = |unset: Option<&Value>| {
            Value::from_iter(names.iter().filter_map(|&name| Some((name, subjects.get(name).or(unset)?.clone()))))
        };
        let name = tool["name"].as_str().unwrap();
        let expected = host.call(name, given(None)).unwrap();
        for unset in [json!(0), json!(0.0), json!(""), Value::Null] {
            assert_eq!(host.call(name, given(Some(&unset))).unwrap(), expected, "{name} with {unset}");
        }
    }
    let reply = host.peer.request("tools/call", json!({ "name": "get_architecture", "arguments": null }));
    assert_eq!(reply["isError"], false);
}

#[test]
fn calls_that_wait_hold_up_neither_a_ping_nor_a_cancellation() {
    let project = Project::new(SHAPES);
    let held = project.hold_up_indexing();
    let mut host = Host::of(&project);
    let asked: Vec<_> = (0..600).map(|_| host.peer.begin("tools/call", call(0, "report")["params"].take())).collect();
    for id in &asked[..599] {
        host.peer.notify("notifications/cancelled", json!({ "requestId": id }));
    }
    let ping = host.peer.begin("ping", json!({}));
    assert_eq!(host.peer.receive()["id"], ping);
    drop(held);
    assert_eq!(host.peer.receive()["id"], asked[599]);
}
