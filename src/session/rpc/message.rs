//! Parses a JSON-RPC message leniently. If that fails, it recovers the request's id, so that the error can be sent.
//!
//! The protocol libraries pass over such a message in silence, and its sender then waits for ever.

use std::borrow::Cow;
use std::fmt;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;

/// The error that a message gets in place of being handled.
#[derive(Debug, Serialize, Deserialize)]
pub struct RpcError {
    /// Null if the message has none that can be read.
    #[serde(skip)]
    pub id: Value,
    pub code: i32,
    pub message: String,
}

impl RpcError {
    pub fn invalid(request: &Value, reason: impl fmt::Display) -> Self {
        Self { id: id_of(request), code: INVALID_REQUEST, message: format!("the request is not valid: {reason}") }
    }

    pub fn unknown_method(request: &Value) -> Self {
        Self { id: id_of(request), code: METHOD_NOT_FOUND, message: "Method not found".to_owned() }
    }

    /// For a message of which only the beginning and the end were kept.
    pub fn oversized(head: &[u8], tail: &[u8], max_bytes: u64) -> Self {
        let message = format!("the message is over the limit of {} MiB; send a shorter one", max_bytes >> 20);
        Self { id: salvaged_id(&repaired(head), &repaired(tail)), code: INVALID_REQUEST, message }
    }
}

pub fn parse(bytes: &[u8]) -> Result<Value, RpcError> {
    serde_json::from_slice(bytes).or_else(|_| {
        let text = repaired(bytes);
        serde_json::from_str(&text).map_err(|error| RpcError {
            id: salvaged_id(&text, &text),
            code: PARSE_ERROR,
            message: format!("the message cannot be read as JSON: {error}"),
        })
    })
}

/// Whether a message is a reply. A reply is never answered, or two programs could answer each other for ever.
pub fn is_response(message: &Value) -> bool {
    message.get("method").is_none() && (message.get("result").is_some() || message.get("error").is_some())
}

fn id_of(message: &Value) -> Value {
    message.get("id").filter(|id| id.is_number() || id.is_string()).cloned().unwrap_or_default()
}

/// Replaces invalid bytes and lone surrogates with U+FFFD. That is one UTF-16 unit, so an editor's positions still
/// hold.
fn repaired(bytes: &[u8]) -> String {
    static ESCAPE: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"\\(?:u(?i:d[89ab]..)\\u(?i:d[c-f]..)|(u(?i:d[89a-f][0-9a-f]{2}))|.)").ok());
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches('\u{FEFF}');
    let repair = |escape: &Captures| escape.get(1).map_or(&escape[0], |_| r"\uFFFD").to_owned();
    ESCAPE.as_ref().map_or(Cow::Borrowed(text), |escape| escape.replace_all(text, repair)).into_owned()
}

/// Clients write the id either before the parameters or after them.
fn salvaged_id(head: &str, tail: &str) -> Value {
    let mut leading = LeadingId::default();
    // The message is known to be broken, so this error is expected.
    let _ = serde_json::Deserializer::from_str(head).deserialize_map(&mut leading);
    // From a key of the outermost object on, and only from there, the rest is an object without its opening brace.
    let trailing = || serde_json::from_str(&format!("{{{}", &tail[tail.rfind(r#""id""#)?..])).ok();
    leading.0.or_else(trailing).map_or(Value::Null, |message| id_of(&message))
}

/// A message with the id alone, kept even though reading fails further on.
#[derive(Default)]
struct LeadingId(Option<Value>);

impl<'de> Visitor<'de> for &mut LeadingId {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<Fields: MapAccess<'de>>(self, mut fields: Fields) -> Result<(), Fields::Error> {
        while let Some(key) = fields.next_key::<String>()? {
            if key == "id" {
                self.0 = Some(Value::from_iter([(key, fields.next_value::<Value>()?)]));
            } else {
                fields.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_what_is_no_character_is_replaced() {
        let text = parse(br#""\ud83d \uDE00 \ud83d\ude00 \ud83d\ud83d\uDE00 \\ud83d \u00e9\ud83d""#).unwrap();
        assert_eq!(text, "\u{FFFD} \u{FFFD} 😀 \u{FFFD}😀 \\ud83d é\u{FFFD}");
        assert_eq!(parse(b"\xEF\xBB\xBF\"a\xFF\"").unwrap(), "a\u{FFFD}");
    }

    #[test]
    fn the_id_of_a_broken_message_is_found_at_either_end_and_never_inside() {
        let deep = format!(r#"{{"params":{}{},"id":3}}"#, "[".repeat(9999), "]".repeat(9999));
        for (message, id) in [
            (r#"{"jsonrpc":"2.0","id":7,"params":{"a":"#, json!(7)),
            (r#"{"params":{"a":NaN},"id":"b","jsonrpc":"2.0"}"#, json!("b")),
            (r#"{"params":{"a":NaN,"id":7}}"#, Value::Null),
            (r#"{"id":[7],"#, Value::Null),
            (&deep, json!(3)),
        ] {
            assert_eq!(parse(message.as_bytes()).unwrap_err().id, id, "{message}");
        }
    }
}
