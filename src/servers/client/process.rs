//! A running server as a process: its pipes, the end of its error output, and its death.

use std::collections::VecDeque;
use std::io;
use std::process::{Command, Stdio};
use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout};
use tokio::sync::watch;
use tokio::time::timeout;

use crate::base::platform::ProcessGroup;
use crate::servers::launch::run::quote;

/// Enough for the lines that an error message quotes, even after a long backtrace.
const MAX_STDERR_TAIL_BYTES: usize = 8 << 10;

/// Dropping it kills the server and all that the server started.
pub struct Process {
    group: Option<ProcessGroup>,
    child: Child,
    stderr_tail: watch::Receiver<VecDeque<u8>>,
}

impl Process {
    /// Must be called inside a runtime.
    pub fn spawn(mut command: Command) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let group = ProcessGroup::new()?;
        group.enrol(&mut command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = tokio::process::Command::from(command).kill_on_drop(true).spawn()?;
        let (Some(stdin), Some(stdout), Some(stderr)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let (tail, stderr_tail) = watch::channel(VecDeque::new());
        tokio::spawn(keep_tail(stderr, tail));
        Ok((Self { group: Some(group), child, stderr_tail }, stdin, stdout))
    }

    pub fn cpu_time(&self) -> Option<Duration> {
        self.group.as_ref()?.cpu_time()
    }

    /// Gives the server `grace` to end by itself, then kills its group. Returns the status of a voluntary end.
    pub async fn end(&mut self, grace: Duration) -> Option<std::process::ExitStatus> {
        let status = timeout(grace, self.child.wait()).await.ok().and_then(Result::ok);
        self.group = None;
        let _ = self.child.kill().await;
        status
    }

    /// The last lines of error output, ready to append to a message. Call it after [`Self::end`].
    pub async fn stderr_excerpt(&mut self, grace: Duration) -> String {
        let drained = async { while self.stderr_tail.changed().await.is_ok() {} };
        let _ = timeout(grace, drained).await;
        let bytes: Vec<u8> = self.stderr_tail.borrow().iter().copied().collect();
        quote(&String::from_utf8_lossy(&bytes))
    }
}

/// A server blocks when nobody reads its error output.
async fn keep_tail(mut stderr: ChildStderr, tail: watch::Sender<VecDeque<u8>>) {
    let mut chunk = Vec::with_capacity(MAX_STDERR_TAIL_BYTES);
    while let Ok(1..) = stderr.read_buf(&mut chunk).await {
        tracing::trace!("{}", String::from_utf8_lossy(&chunk).trim_end());
        tail.send_modify(|tail| {
            tail.extend(chunk.drain(..));
            tail.drain(..tail.len().saturating_sub(MAX_STDERR_TAIL_BYTES));
        });
    }
}
