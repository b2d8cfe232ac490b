//! Finds, adds and removes our table in TOML.
//!
//! Printing a whole document through the library would change its line ends and regroup its dotted keys, so the library
//! says where things are and prints only what is new.

use std::ops::Range;

use anyhow::{Context, Result, bail};
use serde_json::Value;
use toml_edit::{Document, InlineTable, Item, Key, Table};

use super::{in_reading_order, line_end, without_line_end};
use crate::install::NAME;

pub fn find(text: &str, under: &[String]) -> Result<Option<Value>> {
    parent(&parse(text)?, under)?;
    let document: Value = toml::from_str(text)?;
    Ok(under.iter().fold(&document, |table, key| &table[key]).get(NAME).cloned())
}

pub fn add(text: &str, under: &[String], value: &Value) -> Result<String> {
    let toml_edit::Value::InlineTable(ours) = to_toml(value)? else { bail!("the entry is not a table") };
    if let Some(inline) = parent(&parse(text)?, under)?.and_then(Item::as_inline_table) {
        // An inline table is closed to later headers. At its start, no trailing comma or comment is in the way.
        let (before, after) = text.split_at(located(inline.span())?.start + 1);
        let comma = if inline.is_empty() { "" } else { "," };
        return Ok(format!("{before} {NAME} = {ours}{comma}{after}"));
    }
    let header: Vec<_> = under.iter().map(String::as_str).chain([NAME]).map(|key| Key::new(key).to_string()).collect();
    let newline = line_end(text);
    let table = format!("[{}]\n{}", header.join("."), ours.into_table()).replace('\n', newline);
    Ok(match text.chars().next_back() {
        None => table,
        Some('\n') => format!("{text}{newline}{table}"),
        Some(_) => format!("{text}{newline}{newline}{}", without_line_end(&table)),
    })
}

pub fn remove(text: &str, under: &[String]) -> Result<String> {
    let document = parse(text)?;
    let Some(parent) = parent(&document, under)? else { return Ok(text.to_owned()) };
    let Some(ours) = parent.get(NAME) else { return Ok(text.to_owned()) };
    if let Some(inline) = parent.as_inline_table() {
        let start = located(inline.key(NAME).and_then(Key::span))?.start;
        let (before, after) = (&text[..start], &text[located(ours.span())?.end..]);
        let before = before.strip_suffix(' ').unwrap_or(before);
        return Ok(match after.trim_start().strip_prefix(',') {
            Some(rest) => [before, rest].concat(),
            None => [before.strip_suffix(',').unwrap_or(before), after].concat(),
        });
    }
    let mut lines = Vec::new();
    collect_lines(text, ours, &mut lines)?;
    lines.sort_by_key(|lines| lines.start);
    let (mut kept, mut from) = (String::new(), 0);
    for range in lines {
        kept += &text[from..range.start.max(from)];
        from = range.end;
    }
    kept += &text[from..];
    let took_last_line = from == text.len() && !text.ends_with('\n');
    Ok(if took_last_line { without_line_end(&kept).to_owned() } else { kept })
}

fn parse(text: &str) -> Result<Document<&str>> {
    // The library's own message quotes the line, which may hold a secret.
    Document::parse(text).or_else(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        bail!("it is not valid TOML: {} on line {}", error.message(), before.matches('\n').count() + 1)
    })
}

fn parent<'a>(document: &'a Document<&str>, under: &[String]) -> Result<Option<&'a Item>> {
    let mut table = document.as_item();
    for key in under {
        match table.get(key) {
            Some(inner) if inner.is_table_like() => table = inner,
            Some(_) => bail!("`{key}` is not a table"),
            None => return Ok(None),
        }
    }
    Ok(Some(table))
}

/// The whole lines that define `item`, wherever they are. Lines of comment between them are the user's.
fn collect_lines(text: &str, item: &Item, lines: &mut Vec<Range<usize>>) -> Result<()> {
    let tables: Vec<&Table> = match item {
        Item::Table(table) => vec![table],
        Item::ArrayOfTables(tables) => tables.iter().collect(),
        Item::Value(_) | Item::None => {
            let span = located(item.span())?;
            lines.push(line_start(text, span.start)..next_line(text, span.end));
            return Ok(());
        }
    };
    for table in tables {
        if !table.is_implicit() && !table.is_dotted() {
            let header = line_start(text, located(table.span())?.start);
            let above = without_line_end(&text[..header]);
            let start = if above.ends_with('\n') { above.len() } else { header };
            lines.push(start..next_line(text, header));
        }
        table.iter().try_for_each(|(_, inner)| collect_lines(text, inner, lines))?;
    }
    Ok(())
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
}

fn next_line(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |newline| offset + newline + 1)
}

fn located(span: Option<Range<usize>>) -> Result<Range<usize>> {
    span.context("it spreads the entry over dotted keys of an inline table")
}

fn to_toml(value: &Value) -> Result<toml_edit::Value> {
    Ok(match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) if let Some(whole) = number.as_i64() => whole.into(),
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().map(to_toml).collect::<Result<_>>()?,
        Value::Object(fields) => {
            let fields = in_reading_order(fields).into_iter().map(|(key, field)| Ok((key, to_toml(field)?)));
            fields.collect::<Result<InlineTable>>()?.into()
        }
        Value::Null | Value::Number(_) => bail!("an entry cannot hold {value}"),
    })
}
