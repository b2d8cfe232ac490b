//! Reads the whole text that a hit is in: a literal with those that are joined to it, or the text of a template.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::template::HOLE;
use crate::ir::tokens::{Token, Tokens};

/// How far a text is read to either side of a hit.
const REACH: usize = 1000;
/// How many literals are joined to one, on each side.
const MAX_JOINED: usize = 12;
const QUOTES: [char; 3] = ['"', '\'', '`'];

const QUOTED: &str = r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`\n]*`"#;
/// As in `f"…"` and `$@"…"`.
const PREFIX: &str = "[A-Za-z$@]{0,2}";
const OPERATOR: &str = r"\s*(?:\+|\.\.?|<<|<>)\s*";
const OPERAND: &str = r"(?:[A-Za-z0-9_$@.:>!?-]|\((?:[^()\n]|\([^()\n]*\))*\)|\[[^\]\n]*\])+";

pub struct Reading {
    /// Where it starts in the file. It is the same for every hit in one text.
    pub start: usize,
    /// Without its quotes, and with its escapes.
    pub text: String,
}

/// Nothing for a hit in code or in a comment. Where no parser has told strings from the rest, there may be two
/// readings.
pub fn around(text: &str, offset: usize, tokens: Option<&Tokens>) -> Vec<Reading> {
    let near = text.floor_char_boundary(offset.saturating_sub(REACH))..text.floor_char_boundary(offset + REACH);
    match tokens.map(|tokens| tokens.at(offset as u32)) {
        Some(Token::String { range, .. }) => {
            let range = near.start.max(range.start as usize)..near.end.min(range.end as usize);
            Vec::from_iter(joined(text, range))
        }
        Some(Token::Unread) => {
            quoted(text, offset, &near).into_iter().chain(between_tags(text, offset, &near)).collect()
        }
        Some(_) => Vec::new(),
        None => {
            let bare = between_tags(text, offset, &near).unwrap_or_else(|| value_of_line(text, offset, &near));
            quoted(text, offset, &near).into_iter().chain([bare]).collect()
        }
    }
}

/// A literal with those before and after it that an operator joins to it, or that only white space parts from it.
fn joined(text: &str, mut range: Range<usize>) -> Option<Reading> {
    static JOINS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        let join = format!(r"(?:[\s\\]*|(?<operands>(?:{OPERATOR}{OPERAND})+)?{OPERATOR}){PREFIX}");
        let before = format!("(?<literal>{QUOTED}){join}$");
        let after = format!("^{join}(?<literal>{QUOTED})");
        [&*before, &*after, r"(?:\+|\s\.)\s*$", r"^\s*(?:\+|\.[\s$])"].map(|it| Regex::new(it).expect("it is valid"))
    });
    let [before, after, operator_before, operator_after] = &*JOINS;
    let mut whole = contents(text.get(range.clone())?).to_owned();
    let hole = |is_there| if is_there { HOLE } else { "" };
    for _ in 0..MAX_JOINED {
        let start = text.floor_char_boundary(range.start.saturating_sub(REACH));
        let Some(groups) = before.captures(&text[start..range.start]) else {
            whole.insert_str(0, hole(operator_before.is_match(&text[start..range.start])));
            break;
        };
        whole = [contents(&groups["literal"]), hole(groups.name("operands").is_some()), &whole].concat();
        range.start = start + groups.get(0)?.start();
    }
    for _ in 0..MAX_JOINED {
        let rest = &text[range.end..text.floor_char_boundary(range.end + REACH)];
        let Some(groups) = after.captures(rest) else {
            whole.push_str(hole(operator_after.is_match(rest)));
            break;
        };
        whole.extend([hole(groups.name("operands").is_some()), contents(&groups["literal"])]);
        range.end += groups.get(0)?.end();
    }
    Some(Reading { start: range.start, text: whole })
}

/// A literal without its prefix and its quotes.
fn contents(literal: &str) -> &str {
    let opened = literal.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || "$@#".contains(it));
    match opened.strip_prefix(QUOTES).filter(|_| literal.len() - opened.len() <= "br##".len()) {
        Some(inner) => inner.trim_end_matches('#').strip_suffix(QUOTES).unwrap_or(inner),
        None => literal,
    }
}

/// The line of an offset, as far as it is `near`.
fn line_of(text: &str, offset: usize, near: &Range<usize>) -> Range<usize> {
    let start = text[near.start..offset].rfind('\n').map_or(near.start, |at| near.start + at + 1);
    start..text[offset..near.end].find('\n').map_or(near.end, |at| offset + at)
}

fn quoted(text: &str, offset: usize, near: &Range<usize>) -> Option<Reading> {
    static ANY: LazyLock<Regex> = LazyLock::new(|| Regex::new(QUOTED).expect("it is valid"));
    let line = line_of(text, offset, near);
    let mut ranges = ANY.find_iter(&text[line.clone()]).map(|it| line.start + it.start()..line.start + it.end());
    joined(text, ranges.find(|range| range.contains(&offset))?)
}

fn between_tags(text: &str, offset: usize, near: &Range<usize>) -> Option<Reading> {
    // The brackets of `<%= x %>` and `<?= x ?>` belong to the text.
    let is_tag_end = |&(at, _): &(usize, &str)| !text[..near.start + at].ends_with(['%', '?', '-', '=']);
    let is_tag_start = |&(at, _): &(usize, &str)| !text[offset + at + 1..].starts_with(['%', '?']);
    let start = near.start + text[near.start..offset].rmatch_indices('>').find(is_tag_end)?.0 + 1;
    let end = offset + text[offset..near.end].match_indices('<').find(is_tag_start)?.0;
    (!text[start..offset].contains("</")).then(|| Reading { start, text: text[start..end].to_owned() })
}

/// A line without the key that it may start with.
fn value_of_line(text: &str, offset: usize, near: &Range<usize>) -> Reading {
    static KEY: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^\s*[^\s:=]+\s*[:=]").expect("it is valid"));
    let line = line_of(text, offset, near);
    let start = line.start + KEY.find(&text[line.start..offset]).map_or(0, |key| key.end());
    Reading { start, text: text[start..line.end].to_owned() }
}
