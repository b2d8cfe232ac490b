//! A JSON-RPC client of a child process. It fails on any output that is not protocol.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

/// Only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Clone, Copy)]
pub enum Framing {
    Lines,
    Headers,
}

pub struct Peer {
    child: Child,
    framing: Framing,
    output: Receiver<String>,
    last_id: u64,
}

impl Peer {
    pub fn start(command: &mut Command, framing: Framing) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| next_body(&mut stdout, framing)).try_for_each(|body| sender.send(body))
        });
        Self { child, framing, output, last_id: 0 }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &[u8]) {
        self.write(&match self.framing {
            Framing::Lines => [body, b"\n"].concat(),
            Framing::Headers => [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat(),
        });
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string().as_bytes());
    }

    /// Sends a request without waiting for its reply.
    pub fn begin(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        let request = json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params });
        self.send(request.to_string().as_bytes());
        self.last_id
    }

    pub fn receive(&mut self) -> Value {
        let message = self.receive_any();
        assert_eq!(message["jsonrpc"], "2.0");
        message
    }

    /// A message, or a batch of them.
    pub fn receive_any(&mut self) -> Value {
        let body = self.output.recv_timeout(PATIENCE).expect("the server should reply");
        serde_json::from_str(&body).unwrap_or_else(|_| panic!("stray output: {body}"))
    }

    /// The whole reply, which may be an error.
    pub fn exchange(&mut self, method: &str, params: Value) -> Value {
        let id = self.begin(method, params);
        std::iter::repeat_with(|| self.receive()).find(|message| message["id"] == id).unwrap()
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let reply = self.exchange(method, params);
        reply.get("result").unwrap_or_else(|| panic!("{method} failed: {reply}")).clone()
    }

    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    /// Waits for the process to end by itself.
    pub fn exit_code(&mut self) -> Option<i32> {
        wait_for("the server's exit", || self.child.try_wait().unwrap()).code()
    }
}

pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Tries until it is gone, since an update in the background can put a file in a folder that is being emptied.
pub fn remove_folder_in_use(folder: &Path) {
    wait_for("the removal of a folder", || std::fs::remove_dir_all(folder).ok());
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A line that is no header is handed on as a body, so that the test fails on it.
fn next_body(output: &mut impl BufRead, framing: Framing) -> Option<String> {
    let mut line = String::new();
    output.read_line(&mut line).ok().filter(|&bytes| bytes > 0)?;
    let (Framing::Headers, Some(length)) = (framing, line.strip_prefix("Content-Length: ")) else { return Some(line) };
    let mut rest = vec![0; "\r\n".len() + length.trim().parse::<usize>().ok()?];
    output.read_exact(&mut rest).ok()?;
    String::from_utf8(rest).ok()
}
