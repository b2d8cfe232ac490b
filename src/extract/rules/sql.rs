//! Finds SQL in a file's strings, and the tables that it reads and writes.
//!
//! Such SQL is seldom whole: it has placeholders, interpolations and a mapper's tags, and comes in any dialect. So it
//! is not parsed. Only the words that come before a table's name are looked for.

use std::sync::LazyLock;

use regex::bytes::Regex;
use rustc_hash::FxHashSet;

use crate::extract::source::{Node, Source};
use crate::language::vocabulary::TokenKind;

/// A sentence starts with one capital, and SQL with none or with capitals only.
const FIRST_WORDS: [&str; 16] = [
    "SELECT", "INSERT", "UPDATE", "DELETE", "WITH", "MERGE", "REPLACE", "TRUNCATE", "select", "insert", "update",
    "delete", "with", "merge", "replace", "truncate",
];
/// The functions that have `FROM` between their arguments.
const TAKING_FROM: [&str; 5] = ["extract", "substring", "trim", "overlay", "position"];
/// What may come after `FROM` or `UPDATE` without being a table.
const NO_TABLES: [&str; 8] = ["select", "set", "where", "dual", "lateral", "unnest", "values", "table"];

static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?xs-u) ^\s* (?: SELECT \s.*\b FROM \b | DELETE \s+ FROM \b | (?i: truncate \s+ table \b
        | select \s (?: .*[*(].*\b from \s | \s*[\w.]+ (?:\s*,\s*[\w.]+)* \s+ from \s+ \S+ \s*(?:;|$) | .*\b from \s.*\b (?:where|join|order\s+by|group\s+by|limit) \b )
        | delete \s+ from \s+ \S+ (?: \s*(?:;|$) | .*\b where \b )
        | (?:insert|replace|merge) \s+ (?:\w+\s+){0,2} into \s+ [^\s(]+ \s* (?: \( | (?:values|select|set|using|default|as) \b )
        | update \s+ (?:\S+\s+){1,3} set \s+ \S+ \s* =
        | with \s+ (?:recursive\s+)? \w+ [^;]* \b as \s* \( \s* (?:select|insert|update|delete) \b ))",
    )
});
/// The first group is a word or a sign. Comments, strings, tags and escapes are passed over.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r#"(?s-u)--[^\n]*|/\*.*?\*/|<!--.*?-->|'[^']*'|</?[a-zA-Z]+(?: [^<>]*)?/?>|\\[nrt]|([$#]?\{[^}]*\}\w*|[(),;]|(?:[\w$#@%:.?`"\[\]{}]|\\")+)"#,
    )
});

fn regex(source: &str) -> Regex {
    Regex::new(source).expect("the expression is valid")
}

/// The statements in a file's strings. Each is the insides of some strings that the code joins.
pub fn in_strings(source: &Source) -> Vec<Vec<Node>> {
    let starts_like_sql = |string: Node| {
        let text = source.text_of(inside(source, string)).trim_start();
        FIRST_WORDS.iter().any(|word| text.strip_prefix(word).is_some_and(|rest| rest.starts_with(char::is_whitespace)))
    };
    if !source.marked(TokenKind::String).any(starts_like_sql) {
        return Vec::new();
    }
    let docs: FxHashSet<_> = source.marked(TokenKind::Comment).map(|doc| doc.start).collect();
    let mut strings: Vec<_> = source.marked(TokenKind::String).filter(|it| !docs.contains(&it.start)).collect();
    strings.sort_by_key(|string| (string.start, string.end));
    // Of a string and those that it holds, the first and shortest stays.
    strings.dedup_by(|later, earlier| later.start < earlier.end);
    let is_joint = |byte: u8| byte.is_ascii_whitespace() || b"+.\\".contains(&byte);
    let runs = strings.chunk_by(|one, next| source.slice(one.end..next.start).bytes().all(is_joint));
    let runs = runs.filter(|run| starts_like_sql(run[0]));
    let statements = runs.map(|run| run.iter().map(|&string| inside(source, string)).collect::<Vec<_>>());
    statements.filter(|pieces| STATEMENT.is_match(&text_of(source, pieces))).collect()
}

/// What is between a string's quotes, or below the first line of a here document.
fn inside(source: &Source, string: Node) -> Node {
    let text = source.text_of(string);
    match text.find('\n').filter(|_| text.starts_with("<<")) {
        Some(line_end) => string.within(line_end..text.len()),
        None if text.starts_with("r#") => {
            source.inside_quotes(string.within("r#".len()..text.trim_end_matches('#').len()))
        }
        None => source.inside_quotes(string),
    }
}

/// From the first piece to the last, with spaces in place of what lies between them.
fn text_of(source: &Source, pieces: &[Node]) -> Vec<u8> {
    let mut text = Vec::new();
    for &piece in pieces {
        text.resize((piece.start - pieces[0].start) as usize, b' ');
        text.extend(source.text_of(piece).bytes());
    }
    text
}

/// The last step of each table's name in one statement, with whether the statement writes to it.
pub fn tables_in(source: &Source, pieces: &[Node]) -> Vec<(Node, bool)> {
    let text = text_of(source, pieces);
    let tokens: Vec<_> = TOKEN.captures_iter(&text).filter_map(|groups| groups.get(1)).collect();
    let words: Vec<_> = tokens.iter().map(|it| String::from_utf8_lossy(it.as_bytes()).to_ascii_lowercase()).collect();
    let name_at = |(at, writes): (usize, bool)| {
        let is_quote = |letter: char| matches!(letter, '`' | '"' | '[' | ']' | '\\');
        let whole = words[at].trim_end_matches(is_quote);
        let name = whole.rsplit('.').next()?.trim_start_matches(is_quote);
        let is_name = name.starts_with(char::is_alphabetic) && name.chars().all(|it| it.is_alphanumeric() || it == '_');
        let end = tokens[at].start() + whole.len();
        is_name.then(|| (pieces[0].within(end - name.len()..end), writes))
    };
    table_words(&words.iter().map(String::as_str).collect::<Vec<_>>()).into_iter().filter_map(name_at).collect()
}

/// The positions of the words that stand where a table does, each with whether it is written to.
fn table_words(words: &[&str]) -> Vec<(usize, bool)> {
    let word = |at: usize| words.get(at).copied().unwrap_or_default();
    let before = |at: usize| at.checked_sub(1).map_or("", word);
    let is_common_table =
        |at: &usize| ["with", "recursive", ","].contains(&before(*at)) && words[*at + 1..].starts_with(&["as", "("]);
    let common_tables: FxHashSet<_> = (0..words.len()).filter(is_common_table).map(word).collect();
    let (mut found, mut functions) = (Vec::new(), Vec::new());
    for (at, &keyword) in words.iter().enumerate() {
        let next = at + 1 + usize::from(["only", "ignore", "table"].contains(&word(at + 1)));
        match (before(at), keyword) {
            (function, "(") => functions.push(function),
            (_, ")") => _ = functions.pop(),
            ("for" | "key" | "do" | "on" | "then", "update") | ("distinct", "from") => {}
            ("insert" | "ignore" | "replace" | "merge", "into") | ("delete", "from") | (_, "update" | "truncate") => {
                found.push((next, true));
            }
            (_, "from" | "join") if !functions.last().is_some_and(|function| TAKING_FROM.contains(function)) => {
                // A table in a list may have an alias.
                let after = |&table: &usize| {
                    let alias_length = if word(table + 1) == "as" { 2 } else { usize::from(word(table + 1) != ",") };
                    let comma = table + 1 + alias_length;
                    (word(comma) == "," && ![")", "("].contains(&word(table + 1))).then_some(comma + 1)
                };
                let listed = std::iter::successors(Some(next), after);
                found.extend(listed.take_while(|&table| word(table + 1) != "(").map(|table| (table, false)));
            }
            _ => {}
        }
    }
    found.retain(|&(at, _)| at < words.len() && !NO_TABLES.contains(&word(at)) && !common_tables.contains(word(at)));
    found
}
