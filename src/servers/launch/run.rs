//! Runs a tool to its end under a time limit, and quotes its errors.

use std::io::{self, Read, Seek};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::base::platform::ProcessGroup;

/// A message quotes only the end of a program's error output, so that it stays short enough for `status`.
const MAX_QUOTED_LINES: usize = 6;
const MAX_QUOTED_LINE_BYTES: usize = 300;
/// Most tools end within some milliseconds, and a command waits for them.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// Runs `command` to its end and returns what it printed. The error reads as the end of a sentence about the program.
pub fn output_of(command: &mut Command, limit: Duration) -> Result<String, String> {
    run(command, limit).unwrap_or_else(|error| Err(format!("cannot be run: {error}")))
}

fn run(command: &mut Command, limit: Duration) -> io::Result<Result<String, String>> {
    // Files, unlike pipes, neither fill up nor stay open in a grandchild.
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let group = ProcessGroup::new()?;
    group.enrol(command);
    let mut child = command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?).spawn()?;
    let started = Instant::now();
    loop {
        match child.try_wait()? {
            Some(status) if status.success() => return read_back(stdout).map(Ok),
            Some(status) => return Ok(Err(format!("failed ({status}){}", quote(&read_back(stderr)?)))),
            None if started.elapsed() < limit => thread::sleep(POLL_INTERVAL),
            None => {
                child.kill()?;
                child.wait()?;
                return Ok(Err(format!("did not finish in {limit:.0?}")));
            }
        }
    }
}

fn read_back(mut file: std::fs::File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The last lines of `output` on one line, after a colon; nothing if there are none.
pub fn quote(output: &str) -> String {
    // The frames of a backtrace would crowd out the message above them.
    let is_frame = |line: &str| {
        line.starts_with([' ', '\t']) && ["at ", "from "].iter().any(|word| line.trim_start().starts_with(word))
    };
    let message = output.lines().filter(|line| !is_frame(line)).map(str::trim);
    let message = message.take_while(|line| !line.eq_ignore_ascii_case("stack backtrace:"));
    let message: Vec<_> = message.filter(|line| !line.is_empty()).collect();
    let shorten = |line: &str| line[..line.floor_char_boundary(MAX_QUOTED_LINE_BYTES)].replace(char::is_control, " ");
    let lines: Vec<_> =
        message[message.len().saturating_sub(MAX_QUOTED_LINES)..].iter().map(|line| shorten(line)).collect();
    if lines.is_empty() { String::new() } else { format!(": {}", lines.join(" | ")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quotation_ends_before_a_backtrace() {
        let frames = "   0: main\n".repeat(9);
        assert_eq!(quote(&format!("error: no such tool\n\nStack backtrace:\n{frames}")), ": error: no such tool");
        for frame in ["\tfrom a.rb:1:in 'run'\n", "    at run (a.js:1:1)\n"] {
            assert_eq!(quote(&format!("at last, an error\n{}", frame.repeat(9))), ": at last, an error");
        }
    }
}
