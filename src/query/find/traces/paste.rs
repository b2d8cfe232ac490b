//! Undoes what logs and terminals do to a text.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// The text with plain line ends, without colours, and with the strings of a JSON log decoded.
pub fn restored(text: &str) -> String {
    static COLOUR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?:\x1b|\\u001[bB]|\\x1[bB]|\\033)\[[0-9;]*m").expect("it is valid"));
    // A Windows path such as `C:\new` has these letters after a backslash too, so more is asked for.
    static ESCAPED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"\\n(?:[ #"]|\\[nt])|(?::[0-9]+|[')]|\\r)\\n|\\"|\\/"#).expect("it is valid"));
    // syslog writes control characters in octal.
    let text = COLOUR.replace_all(text, "").replace("#012", "\n").replace("#011", "\t");
    let lines = text.lines().map(|line| if ESCAPED.is_match(line) { unescaped(line) } else { line.to_owned() });
    lines.collect::<Vec<_>>().join("\n").replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ")
}

/// Each string of the line comes to stand on lines of its own.
fn unescaped(line: &str) -> String {
    static ESCAPE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"\\(?:u([0-9a-fA-F]{4})|[nrt"'/\\])|""#).expect("it is valid"));
    let has_strings = line.contains("\\\"") || line.contains("\":");
    let decoded = |escape: &Captures| match &escape[0] {
        "\"" if has_strings => '\n',
        "\\n" => '\n',
        "\\r" => '\r',
        "\\t" => '\t',
        written => match escape.get(1) {
            Some(code) => u32::from_str_radix(code.as_str(), 16).ok().and_then(char::from_u32).unwrap_or(' '),
            None => written.chars().last().unwrap_or(' '),
        },
    };
    ESCAPE.replace_all(line, |escape: &Captures| decoded(escape).to_string()).into_owned()
}
