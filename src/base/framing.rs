//! Reads and writes the framing of LSP messages, and their file URIs. Editors and language servers both use it.
//!
//! The protocol libraries close a connection at the first stray line, and allocate whatever length a header claims. So
//! input is checked here, and they get it framed again.

use std::io;
use std::path::Path;

use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};
use url::Url;

const LENGTH_HEADER: &[u8] = b"content-length:";
/// A longer line is stray output, and is read in pieces so that it costs no more memory than this.
const MAX_LINE_BYTES: u64 = 64 << 10;
/// The length header with the longest number fits in this. So much of a long line is kept from piece to piece.
const MAX_HEADER_BYTES: usize = 64;
/// A greater length may be garbage, so what follows it is searched for the next header.
pub const MAX_BODY_BYTES: u64 = 256 << 20;

/// The URI of an absolute path.
pub fn uri_of(path: &Path) -> String {
    let uri = Url::from_file_path(path).map(String::from).unwrap_or_default();
    // `Url` leaves these as they are, and strict parsers such as Java's refuse them.
    uri.replace('[', "%5B").replace(']', "%5D").replace('^', "%5E").replace('|', "%7C")
}

pub fn frame(body: &[u8]) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}

pub enum Frame {
    Body(Vec<u8>),
    /// The beginning of a body that is too long to be read.
    Oversized(Vec<u8>),
}

/// The body of the next message that is not too long, or `None` at the end of the input.
pub async fn next_body(input: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Option<Vec<u8>>> {
    while let Some(frame) = next_frame(input).await? {
        if let Frame::Body(body) = frame {
            return Ok(Some(body));
        }
    }
    Ok(None)
}

/// The next message, or `None` at the end of the input. Stray output between messages is skipped.
pub async fn next_frame(input: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Option<Frame>> {
    let mut line = Vec::new();
    let mut length = None;
    loop {
        // A long line is read in pieces, and a header may begin at the end of one.
        let kept = if line.ends_with(b"\n") { 0 } else { MAX_HEADER_BYTES };
        line.drain(..line.len().saturating_sub(kept));
        if input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line).await? == 0 {
            return Ok(None);
        }
        if !line.trim_ascii().is_empty() {
            length = claimed_length(&line).or(length);
        } else if let Some(length) = length {
            if length > MAX_BODY_BYTES {
                return Ok(Some(Frame::Oversized(input.fill_buf().await?.to_vec())));
            }
            let mut body = Vec::with_capacity(length.min(MAX_LINE_BYTES) as usize);
            input.take(length).read_to_end(&mut body).await?;
            return Ok(Some(Frame::Body(body)));
        }
    }
}

/// The header may follow stray output that did not end its line.
fn claimed_length(line: &[u8]) -> Option<u64> {
    let at = line.windows(LENGTH_HEADER.len()).rposition(|window| window.eq_ignore_ascii_case(LENGTH_HEADER))?;
    str::from_utf8(line.get(at + LENGTH_HEADER.len()..)?).ok()?.trim().parse().ok()
}
