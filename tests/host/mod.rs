//! An MCP host, for tests that keep a `callweave mcp` running while they change the world around it.

#![allow(dead_code, reason = "each test binary uses a part of this module")]

#[path = "../protocol/peer.rs"]
pub mod peer;

use std::process::Command;

use peer::{Framing, Peer};
use serde_json::{Value, json};

/// Dropping it kills the server with `SIGKILL`.
pub struct Host(Peer);

impl Host {
    pub fn start(command: &mut Command) -> Self {
        let mut peer = Peer::start(command, Framing::Lines);
        let client = json!({ "name": "test", "version": "1" });
        peer.request(
            "initialize",
            json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client }),
        );
        peer.notify("notifications/initialized", Value::Null);
        Self(peer)
    }

    pub fn call(&mut self, tool: &str, mut arguments: Value) -> Result<String, String> {
        arguments["limit"] = 1000.into();
        let result = self.0.request("tools/call", json!({ "name": tool, "arguments": arguments }));
        let text = result["content"][0]["text"].as_str().unwrap().to_owned();
        if result["isError"] == true { Err(text) } else { Ok(text) }
    }

    #[track_caller]
    pub fn references(&mut self, symbol: &str) -> String {
        self.call("find_references", json!({ "symbol": symbol })).unwrap()
    }

    #[track_caller]
    pub fn dependencies(&mut self, file: &str) -> String {
        self.call("get_dependencies", json!({ "file": file })).unwrap()
    }
}
