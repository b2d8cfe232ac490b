//! Reads the contents that git has stored for files.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};

/// Reads files as a repository has stored them, through one git process.
pub struct Blobs {
    process: Child,
    replies: BufReader<ChildStdout>,
}

pub enum Blob {
    Bytes(Vec<u8>),
    TooLarge,
    Missing,
}

impl Blobs {
    /// `command` runs `git cat-file --batch`.
    pub(super) fn spawn(mut command: Command) -> Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().context("cannot run git")?;
        Ok(Self { replies: BufReader::new(process.stdout.take().context("git has no output")?), process })
    }

    /// `name` is an id, or a commit and a path as in `HEAD:./a.py`.
    pub fn read(&mut self, name: &str, max_bytes: u64) -> Result<Blob> {
        if name.contains('\n') {
            return Ok(Blob::Missing);
        }
        let mut header = String::new();
        writeln!(self.process.stdin.as_mut().context("git takes no input")?, "{name}")?;
        ensure!(self.replies.read_line(&mut header)? > 0, "git cat-file ended before it had read {name}");
        let Some(size) = header.trim_end().rsplit(' ').next().and_then(|size| size.parse::<u64>().ok()) else {
            return Ok(Blob::Missing);
        };
        // A line end follows the contents.
        let (mut contents, mut bytes) = ((&mut self.replies).take(size + 1), Vec::new());
        if size > max_bytes {
            io::copy(&mut contents, &mut io::sink())?;
            return Ok(Blob::TooLarge);
        }
        ensure!(contents.read_to_end(&mut bytes)? as u64 == size + 1, "git cat-file ended in the middle of {name}");
        bytes.pop();
        Ok(Blob::Bytes(bytes))
    }
}

impl Drop for Blobs {
    fn drop(&mut self) {
        // It only reads, so nothing is lost, and it may have ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
