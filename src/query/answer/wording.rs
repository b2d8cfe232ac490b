//! Phrases that notes and text forms share.

use std::fmt::Display;

/// A longer line is probably generated, and would crowd out the rest of an answer.
const MAX_QUOTED_BYTES: usize = 200;
/// A line, or the part around `column` of one that is too long to show.
pub fn clip(line: &str, column: usize) -> String {
    if line.trim().len() <= MAX_QUOTED_BYTES {
        return line.trim().to_owned();
    }
    let start = line.floor_char_boundary(column.saturating_sub(MAX_QUOTED_BYTES / 2));
    let end = line.floor_char_boundary(start + MAX_QUOTED_BYTES);
    let cut = |rest: &str| if rest.trim().is_empty() { "" } else { "…" };
    format!("{}{}{}", cut(&line[..start]), line[start..end].trim(), cut(&line[end..]))
}

/// "a, b, c".
pub fn joined(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// "1 call", "2 calls".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
