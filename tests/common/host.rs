//! An MCP host, at the other end of a pipe from `callweave mcp`.

use std::process::Command;

use serde_json::{Value, json};

use super::Project;
use super::peer::{Framing, Peer};

/// Dropping it kills the server with `SIGKILL`.
pub struct Host {
    pub peer: Peer,
    pub greeting: Value,
}

impl Host {
    pub fn of(project: &Project) -> Self {
        Self::start(&mut project.command(&["mcp", "--syntax-only"]))
    }

    pub fn start(command: &mut Command) -> Self {
        Self::offering(json!({}), command)
    }

    pub fn offering(capabilities: Value, command: &mut Command) -> Self {
        let mut peer = Peer::start(command, Framing::Lines);
        let client = json!({ "name": "test", "version": "1" });
        let greeting = peer.request(
            "initialize",
            json!({ "protocolVersion": "2025-06-18", "capabilities": capabilities, "clientInfo": client }),
        );
        peer.notify("notifications/initialized", Value::Null);
        Self { peer, greeting }
    }

    pub fn tools(&mut self) -> Vec<Value> {
        self.peer.request("tools/list", json!({}))["tools"].as_array().unwrap().clone()
    }

    pub fn call(&mut self, tool: &str, arguments: Value) -> Result<String, String> {
        let result = self.peer.request("tools/call", json!({ "name": tool, "arguments": arguments }));
        let text = result["content"][0]["text"].as_str().unwrap().to_owned();
        if result["isError"] == true { Err(text) } else { Ok(text) }
    }

    pub fn callers(&mut self, symbol: &str) -> Result<String, String> {
        self.call("get_call_graph", json!({ "symbol": symbol, "direction": "callers" }))
    }

    #[track_caller]
    pub fn references(&mut self, symbol: &str) -> String {
        self.call("find_references", json!({ "symbol": symbol, "limit": 1000 })).unwrap()
    }

    #[track_caller]
    pub fn dependencies(&mut self, file: &str) -> String {
        self.call("get_dependencies", json!({ "file": file, "limit": 1000 })).unwrap()
    }
}
