//! An editor at the other end of the real binary's pipes.

use std::collections::VecDeque;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use url::Url;

use crate::common::Project;
use crate::common::peer::{Framing, Peer};

pub struct Editor {
    pub peer: Peer,
    /// Ends in a slash.
    pub root: String,
    pub capabilities: Value,
    /// What the server has sent unasked, and no test has looked at yet.
    inbox: VecDeque<Value>,
}

pub fn folder_uri(folder: &Path) -> String {
    Url::from_directory_path(folder).unwrap().into()
}

impl Editor {
    pub fn of(project: &Project) -> Self {
        Self::opening(project, &project.root, json!({}))
    }

    /// `greeting` is all that the editor says at the start.
    pub fn greeting(project: &Project, flags: &[&str], greeting: Value) -> Self {
        Self::start(project.command(&["lsp"]).args(flags), &project.root, greeting)
    }

    /// Starts elsewhere, so that only the workspace folder tells the server where the project is.
    pub fn opening(project: &Project, folder: &Path, capabilities: Value) -> Self {
        let folders = json!([{ "name": "project", "uri": folder_uri(folder) }]);
        let greeting = json!({ "rootUri": null, "workspaceFolders": folders, "capabilities": capabilities });
        Self::start(
            project.command(&["lsp", "--syntax-only", "--stdio"]).current_dir(project.beside("home")),
            folder,
            greeting,
        )
    }

    pub fn start(command: &mut Command, root: &Path, greeting: Value) -> Self {
        let mut peer = Peer::start(command, Framing::Headers);
        let capabilities = peer.request("initialize", greeting)["capabilities"].take();
        peer.notify("initialized", json!({}));
        Self { peer, root: folder_uri(root), capabilities, inbox: VecDeque::new() }
    }

    /// The whole reply to a request that has been sent.
    pub fn reply_to(&mut self, id: u64) -> Value {
        loop {
            let message = self.peer.receive();
            if message["method"].is_null() && message["id"] == id {
                return message;
            }
            self.inbox.push_back(message);
        }
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.peer.begin(method, params);
        let reply = self.reply_to(id);
        reply.get("result").unwrap_or_else(|| panic!("{method} failed: {reply}")).clone()
    }

    /// The parameters of the server's next message of this kind. If it is a request, it gets `result`.
    pub fn expect(&mut self, method: &str, result: Value) -> Value {
        while !self.inbox.iter().any(|message| message["method"] == method) {
            self.inbox.push_back(self.peer.receive());
        }
        let at = self.inbox.iter().position(|message| message["method"] == method).unwrap();
        let mut message = self.inbox.remove(at).unwrap();
        if let Some(id) = message.get("id") {
            self.peer.send(json!({ "jsonrpc": "2.0", "id": id, "result": result }).to_string().as_bytes());
        }
        message["params"].take()
    }

    pub fn document(&self, file: &str) -> Value {
        json!({ "textDocument": { "uri": format!("{}{file}", self.root) } })
    }

    pub fn open(&mut self, file: &str, text: &str) {
        let uri = format!("{}{file}", self.root);
        let document = json!({ "uri": uri, "languageId": "any", "version": 0, "text": text });
        self.peer.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    /// Each end is a line and a column.
    pub fn replace(&mut self, file: &str, start: (u32, u32), end: (u32, u32), text: &str) {
        let mut params = self.document(file);
        params["textDocument"]["version"] = 1.into();
        params["contentChanges"] = json!([{ "range": range(start, end), "text": text }]);
        self.peer.notify("textDocument/didChange", params);
    }

    pub fn lenses(&mut self, file: &str) -> Vec<Value> {
        list(&self.request("textDocument/codeLens", self.document(file))).to_vec()
    }

    /// Each is written as its line and its title.
    pub fn lens_titles(&mut self, file: &str) -> Vec<String> {
        let describe = |lens: &Value| format!("{} {}", lens["range"]["start"]["line"], text(&lens["command"]["title"]));
        self.lenses(file).iter().map(describe).collect()
    }

    pub fn at(&self, file: &str, line: u32, character: u32) -> Value {
        let uri = format!("{}{file}", self.root);
        json!({ "textDocument": { "uri": uri }, "position": { "line": line, "character": character } })
    }

    pub fn places(&mut self, method: &str, params: Value) -> Vec<String> {
        let found = self.request(method, params);
        let file = |location: &Value| location["uri"].as_str().unwrap().strip_prefix(&self.root).unwrap().to_owned();
        list(&found).iter().map(|location| format!("{}:{}", file(location), span(&location["range"]))).collect()
    }

    pub fn definition(&mut self, file: &str, line: u32, character: u32) -> Vec<String> {
        self.places("textDocument/definition", self.at(file, line, character))
    }

    pub fn implementations(&mut self, file: &str, line: u32, character: u32) -> Vec<String> {
        self.places("textDocument/implementation", self.at(file, line, character))
    }

    pub fn references(&mut self, file: &str, line: u32, character: u32, with_declaration: bool) -> Vec<String> {
        let mut params = self.at(file, line, character);
        params["context"] = json!({ "includeDeclaration": with_declaration });
        self.places("textDocument/references", params)
    }

    pub fn item(&mut self, file: &str, line: u32, character: u32) -> Value {
        self.request("textDocument/prepareCallHierarchy", self.at(file, line, character))[0].clone()
    }

    pub fn incoming(&mut self, item: &Value) -> Vec<String> {
        self.calls("callHierarchy/incomingCalls", "from", item)
    }

    pub fn outgoing(&mut self, item: &Value) -> Vec<String> {
        self.calls("callHierarchy/outgoingCalls", "to", item)
    }

    /// Each is written as its name, its detail and where the calls are.
    pub fn calls(&mut self, method: &str, end: &str, item: &Value) -> Vec<String> {
        let describe = |call: &Value| {
            let [name, detail] = ["name", "detail"].map(|key| call[end][key].as_str().unwrap());
            format!("{name} {detail} {}", list(&call["fromRanges"]).iter().map(span).collect::<Vec<_>>().join(" "))
        };
        list(&self.request(method, json!({ "item": item }))).iter().map(describe).collect()
    }
}

pub fn list(value: &Value) -> &[Value] {
    if value.is_null() { &[] } else { value.as_array().unwrap() }
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no text"))
}

pub fn range(start: (u32, u32), end: (u32, u32)) -> Value {
    json!({ "start": { "line": start.0, "character": start.1 }, "end": { "line": end.0, "character": end.1 } })
}

pub fn span(range: &Value) -> String {
    assert_eq!(range["start"]["line"], range["end"]["line"]);
    format!("{}:{}-{}", range["start"]["line"], range["start"]["character"], range["end"]["character"])
}

pub const NOTHING: [&str; 0] = [];
