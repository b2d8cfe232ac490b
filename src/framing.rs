//! The envelope of LSP messages, towards editors and servers alike.
//!
//! The protocol libraries end a connection at the first stray line, and allocate whatever length a header claims. So
//! they only ever see what has been read here, checked, and framed anew.

use std::io;

use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};

const LENGTH_HEADER: &[u8] = b"content-length:";
const MAX_LINE_BYTES: u64 = 64 << 10;
/// A greater length is taken for garbage.
const MAX_BODY_BYTES: u64 = 256 << 20;

pub fn frame(body: &[u8]) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}

/// The body of the next message, or `None` at the end of the input. Stray output between messages is skipped.
pub async fn next_body(input: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    let mut length = None;
    loop {
        line.clear();
        if input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line).await? == 0 {
            return Ok(None);
        }
        if !line.trim_ascii().is_empty() {
            length = claimed_length(&line).or(length);
        } else if let Some(length) = length.take().filter(|&length| length <= MAX_BODY_BYTES) {
            let mut body = Vec::with_capacity(length.min(MAX_LINE_BYTES) as usize);
            input.take(length).read_to_end(&mut body).await?;
            return Ok(Some(body));
        }
    }
}

/// The header may follow stray output that did not end its line.
fn claimed_length(line: &[u8]) -> Option<u64> {
    let at = line.windows(LENGTH_HEADER.len()).rposition(|window| window.eq_ignore_ascii_case(LENGTH_HEADER))?;
    str::from_utf8(line.get(at + LENGTH_HEADER.len()..)?).ok()?.trim().parse().ok()
}
