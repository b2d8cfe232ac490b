//! Finds, adds and removes our member in JSON that may have comments and trailing commas.
//!
//! The library parses without loss and lays out the new member in the file's style. Its own edits also tidy the
//! container (they spread a one-line object and drop blank lines), so we take only the member's text from them.

use std::collections::VecDeque;

use anyhow::{Context, Result, ensure};
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstNode, CstRootNode};
use serde_json::{Value, json};

use super::{Scaffold, in_reading_order, line_end, without_line_end};
use crate::install::NAME;

/// The hosts reject any looser syntax, so we do too.
const JSON_WITH_COMMENTS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// How our member is recognised among the others in its container.
#[derive(Clone, Copy)]
pub enum Member<'a> {
    /// By its name.
    Property,
    /// By running the same commands as this value, and no others.
    ElementLike(&'a Value),
}

pub fn find(text: &str, under: &[String], member: Member) -> Result<Option<Value>> {
    let root = parse(text)?;
    let path = MemberPath::through(&root, under, member)?;
    Ok(path.members.get(under.len()).and_then(value_of))
}

pub fn add(text: &str, under: &[String], member: Member, value: &Value) -> Result<(String, Scaffold)> {
    let root = parse(text)?;
    let path = MemberPath::through(&root, under, member)?;
    let Some(container) = path.containers.last() else {
        let (text, scaffold) = add(&with_empty_root(text), under, member, value)?;
        return Ok((text, Scaffold { containers: scaffold.containers + 1, line_break: false }));
    };
    let missing = &under[path.containers.len() - 1..];
    let innermost = match member {
        Member::Property => json!({ NAME: value }),
        Member::ElementLike(_) => json!([value]),
    };
    let addition = missing.iter().rev().fold(innermost, |inner, key| json!({ key: inner }));
    let (text, line_break) = append(text, container, &addition)?;
    Ok((text, Scaffold { containers: missing.len(), line_break }))
}

pub fn remove(text: &str, under: &[String], member: Member, scaffold: Scaffold) -> Result<String> {
    let root = parse(text)?;
    let path = MemberPath::through(&root, under, member)?;
    if path.members.len() <= under.len() {
        return Ok(text.to_owned());
    }
    let emptied =
        path.containers.iter().rev().take(scaffold.containers).take_while(|node| holds_one_thing(node)).count();
    let Some(level) = under.len().checked_sub(emptied) else { return Ok(without_root(text, &path.containers[0])) };
    let container = &path.containers[level];
    let rejoins = scaffold.line_break && emptied == scaffold.containers && members(container).len() == 1;
    Ok(cut(text, container, &path.members[level], rejoins))
}

/// Removes the first element like `ours` at any depth below the top-level `key`. `None` if there is none.
pub fn remove_below(text: &str, key: &str, ours: &Value) -> Result<Option<String>> {
    let root = parse(text)?;
    let top = root.value().map(|top| property(&top, key, "its top level")).transpose()?.flatten();
    let mut open = VecDeque::from_iter(top);
    while let Some(node) = open.pop_front() {
        if let Ok(Some(element)) = element_like(&node, ours, key) {
            return Ok(Some(cut(text, &node, &element, false)));
        }
        open.extend(members(&node));
    }
    Ok(None)
}

fn parse(text: &str) -> Result<CstRootNode> {
    let root = CstRootNode::parse(text, &JSON_WITH_COMMENTS).context("it is not valid JSON")?;
    // Positions are sums of the nodes' lengths.
    ensure!(root.to_string() == text, "it has white space that JSON does not allow");
    Ok(root)
}

/// The path from the top of a document to our member, as far as it exists. `members[i]` lies in `containers[i]`.
struct MemberPath {
    containers: Vec<CstNode>,
    members: Vec<CstNode>,
}

impl MemberPath {
    fn through(root: &CstRootNode, under: &[String], member: Member) -> Result<Self> {
        let mut path = Self { containers: Vec::new(), members: Vec::new() };
        let mut next = root.value();
        for level in 0..=under.len() {
            let Some(container) = next else { break };
            let label = if level == 0 { "its top level".to_owned() } else { format!("`{}`", under[..level].join(".")) };
            let found = match (under.get(level), member) {
                (Some(key), _) => property(&container, key, &label)?,
                (None, Member::Property) => property(&container, NAME, &label)?,
                (None, Member::ElementLike(ours)) => element_like(&container, ours, &label)?,
            };
            next = found.as_ref().and_then(|found| found.as_object_prop()?.value());
            path.containers.push(container);
            path.members.extend(found);
        }
        Ok(path)
    }
}

fn property(container: &CstNode, key: &str, label: &str) -> Result<Option<CstNode>> {
    let properties = container.as_object().with_context(|| format!("{label} is not an object"))?.properties();
    let mut named = properties.into_iter().filter(|property| property.decoded_name().is_some_and(|name| name == key));
    let first = named.next();
    ensure!(named.next().is_none(), "{label} has the key `{key}` twice");
    Ok(first.map(CstNode::from))
}

fn element_like(container: &CstNode, ours: &Value, label: &str) -> Result<Option<CstNode>> {
    let elements = container.as_array().with_context(|| format!("{label} is not an array"))?.elements();
    Ok(elements.into_iter().find(|element| value_of(element).is_some_and(|value| commands(&value) == commands(ours))))
}

/// What a hook runs. One that is not a command, such as a prompt, counts as `None`.
fn commands(hook: &Value) -> Vec<Option<&Value>> {
    match hook.get("hooks").and_then(Value::as_array) {
        Some(group) => group.iter().flat_map(commands).collect(),
        None => vec![hook.get("command")],
    }
}

fn value_of(member: &CstNode) -> Option<Value> {
    let node = member.as_object_prop().map_or_else(|| Some(member.clone()), |property| property.value())?;
    jsonc_parser::parse_to_serde_value(&node.to_string(), &JSON_WITH_COMMENTS).ok()
}

/// Appends the one member of `addition` to `container`, and says whether that moved the closing bracket to a new line.
fn append(text: &str, container: &CstNode, addition: &Value) -> Result<(String, bool)> {
    let mut pieces = Pieces::of(container);
    let children = container.children();
    let closer = children.len() - 1;
    let margin = closer - children[..closer].iter().rev().take_while(|child| is_blank(child)).count();
    let first_break = (margin..closer).find(|&index| children[index].is_newline());
    let last = members(container).pop();

    let mut comma = "";
    match &last {
        Some(last) if last.trailing_comma().is_some() => comma = ",",
        Some(last) => pieces.texts[last.child_index()].push(','),
        None => {}
    }
    let newline = line_end(text);
    match (first_break, &last) {
        (Some(at), _) => {
            let (member, _) = lay_out(container, addition, newline)?;
            pieces.texts.insert(at, format!("{newline}{member}{comma}"));
        }
        (None, Some(_)) => {
            let compact = addition.to_string();
            pieces.texts.insert(margin, format!(" {}{comma}", &compact[1..compact.len() - 1]));
        }
        (None, None) => {
            let (member, closer_indent) = lay_out(container, addition, newline)?;
            pieces.texts.insert(closer, format!("{newline}{member}{newline}{closer_indent}"));
        }
    }
    Ok((pieces.put_into(text), first_break.is_none() && last.is_none()))
}

/// The indented text of the one member of `addition`, and the indent of the closing bracket after it. Changes the tree.
fn lay_out(container: &CstNode, addition: &Value, newline: &str) -> Result<(String, String)> {
    let property = || {
        let (key, value) = addition.as_object()?.iter().next()?;
        Some(CstNode::from(container.as_object()?.append(key, input(value))))
    };
    let element = || Some(container.as_array()?.append(input(addition.get(0)?)));
    let member = property().or_else(element).context("the entry does not fit into its container")?;
    let indent = |node: &CstNode| node.indent_text().unwrap_or_default();
    let lines: Vec<_> = member.to_string().lines().map(str::to_owned).collect();
    Ok((indent(&member) + &lines.join(newline), container.children().last().map(indent).unwrap_or_default()))
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(fields) => CstInputValue::Object(
            in_reading_order(fields).into_iter().map(|(key, field)| (key.clone(), input(field))).collect(),
        ),
    }
}

/// The inverse of `append`. Comments beside the member stay.
fn cut(text: &str, container: &CstNode, member: &CstNode, rejoins: bool) -> String {
    let mut pieces = Pieces::of(container);
    let mut erase = |node: &CstNode| pieces.texts[node.child_index()].clear();
    erase(member);
    let comma =
        member.trailing_comma().map(CstNode::from).or_else(|| member.previous_siblings().find(CstNode::is_comma));
    comma.iter().for_each(&mut erase);

    let mut before = member.previous_siblings().peekable();
    let indent = before.next_if(CstNode::is_whitespace);
    let line_start = before.next_if(CstNode::is_newline);
    let mut after = member.next_siblings().filter(|node| !node.is_whitespace() && !node.is_comma());
    let ends_line = after.next().is_some_and(|node| node.is_newline());
    if ends_line || line_start.is_none() {
        indent.iter().chain(&line_start).for_each(&mut erase);
    }
    // A bracket that moved up behind a line comment would become part of it.
    let follows_line_comment = before.next().and_then(|node| node.as_comment()).is_some_and(|it| it.is_line_comment());
    if rejoins && !follows_line_comment {
        member.next_siblings().take_while(is_blank).for_each(|node| erase(&node));
    }
    pieces.put_into(text)
}

/// Adds an empty object to a file that has only comments and white space, and keeps its final line end.
fn with_empty_root(text: &str) -> String {
    let newline = line_end(text);
    if text.is_empty() || text.ends_with('\n') {
        format!("{text}{{}}{newline}")
    } else {
        format!("{text}{newline}{{}}")
    }
}

fn without_root(text: &str, root: &CstNode) -> String {
    let range = Pieces::of(root).range;
    let (before, after) = (&text[..range.start], &text[range.end..]);
    match after.strip_prefix("\r\n").or_else(|| after.strip_prefix('\n')) {
        Some(rest) => format!("{before}{rest}"),
        None if after.is_empty() => without_line_end(before).to_owned(),
        None => format!("{before}{after}"),
    }
}

/// The text of each child of a container, and where the container lies in the document.
struct Pieces {
    range: std::ops::Range<usize>,
    texts: Vec<String>,
}

impl Pieces {
    fn of(container: &CstNode) -> Self {
        let ancestors = std::iter::once(container.clone()).chain(container.ancestors().map(CstNode::from));
        let length = |node: CstNode| node.to_string().len();
        let start: usize = ancestors.map(|node| node.previous_siblings().map(length).sum::<usize>()).sum();
        let texts = container.children().iter().map(CstNode::to_string).collect();
        Self { range: start..start + length(container.clone()), texts }
    }

    fn put_into(self, text: &str) -> String {
        [&text[..self.range.start], &self.texts.concat(), &text[self.range.end..]].concat()
    }
}

fn members(container: &CstNode) -> Vec<CstNode> {
    container.children_exclude_trivia_and_tokens()
}

fn holds_one_thing(container: &CstNode) -> bool {
    members(container).len() == 1 && !container.children().iter().any(CstNode::is_comment)
}

fn is_blank(node: &CstNode) -> bool {
    node.is_whitespace() || node.is_newline()
}
