//! Takes a path apart into its text and the expressions that the code joins it from.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::sync::LazyLock;

use regex::Regex;

use crate::extract::expressions::Lowerer;
use crate::extract::source::{Match, Node, Source};
use crate::extract::writer::naming::Namer;
use crate::ir::facts::Expr;
use crate::language::vocabulary::{Construct, Part, TokenKind};

/// A path that is written at greater length is none.
const MAX_WRITTEN_BYTES: usize = 1000;
/// Takes the place of an address on another host, which may hold a password.
const OUTSIDE: &str = "https://outside.invalid/";

static ADDRESS: LazyLock<Regex> = LazyLock::new(|| regex(r"^[\w+]+://(?:[^/]*@)?([^/]*)(.*)"));
static PATH_VALUE: LazyLock<Regex> = LazyLock::new(|| regex(r#"["'`}](/[\w{$:<]|/["'`]|https?://)"#));
static PATH_NAME: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)(path|route|prefix|url|uri|endpoint|mapping|version)s?$"));
static RELATIVE_VALUE: LazyLock<Regex> = LazyLock::new(|| regex(r#"^["'`][a-z0-9/_{}:-]{0,40}["'`]$"#));

fn regex(source: &str) -> Regex {
    Regex::new(source).expect("the expression is valid")
}

#[derive(Clone)]
pub enum Piece {
    Text(String),
    Value(Expr),
}

/// The file's strings, and its expressions that may name a constant, each list in source order with the outer first.
#[derive(Default)]
pub struct Paths(OnceCell<[Vec<Node>; 2]>);

impl Paths {
    /// What the settings make of the `@key`, or else the key, or else the part of the file's path that `file` picks.
    /// `None` if the key is computed in a way that is not understood.
    pub fn of_rule(&self, lowerer: &Lowerer, rule: &Match) -> Option<Vec<Piece>> {
        let (source, settings) = (lowerer.out.source(), rule.settings);
        if let Some(template) = &settings.key {
            let keys: Vec<_> = source.parts(rule, Part::Key).map(|key| source.word(key)).collect();
            return Some(vec![Piece::Text(
                Namer { out: &lowerer.out, settings, node: rule.node }.filled(template, &keys),
            )]);
        }
        if let Some(key) = source.part(rule, Part::Key) {
            // Where the path lies deep in a chain of calls, the whole chain is both the key and the body.
            let picked = rule.picked_in(source.text_of(key)).filter(|_| source.part(rule, Part::Body) == Some(key));
            return self.pieces(lowerer, picked.map_or(key, |range| key.within(range)));
        }
        let picked = settings.file.as_ref().and_then(|file| file.captures(source.path.as_str())?.get(1));
        // By the convention of file routers, `index`, `(group)` and `@slot` are no part of a URL.
        let segments = picked.map_or("", |path| path.as_str()).split('/');
        let segments: Vec<_> = segments.filter(|name| !name.starts_with(['(', '@']) && *name != "index").collect();
        Some(vec![Piece::Text(segments.join("/"))])
    }

    /// The value of a variable, if it looks like a path. No other text of the source is kept, since it may be a secret.
    pub fn of_constant(&self, lowerer: &Lowerer, name: &str, value: Node) -> Option<Vec<Piece>> {
        let text = Some(lowerer.out.source().text_of(value)).filter(|text| text.len() <= MAX_WRITTEN_BYTES)?;
        let is_quoted = text.contains(['"', '\'', '`']);
        let is_path =
            is_quoted && (PATH_VALUE.is_match(text) || RELATIVE_VALUE.is_match(text) && PATH_NAME.is_match(name));
        let pieces = is_path.then(|| self.pieces(lowerer, value))??;
        let first_text =
            pieces.iter().find_map(|piece| if let Piece::Text(text) = piece { Some(text) } else { None })?;
        let is_path = first_text.starts_with(['/', 'h']) || RELATIVE_VALUE.is_match(text);
        (is_path && !first_text.contains(char::is_whitespace)).then_some(pieces)
    }

    fn pieces(&self, lowerer: &Lowerer, path: Node) -> Option<Vec<Piece>> {
        let source = lowerer.out.source();
        if path.range().len() > MAX_WRITTEN_BYTES {
            return None;
        }
        let [strings, values] = self.0.get_or_init(|| candidates(source));
        let values: Vec<_> = within(values, path).filter_map(|it| Some((it, lowerer.lowered(it)?))).collect();
        let strings = within(strings, path).map(|string| (string, None));
        let operands = outermost(values.iter().map(|&(node, value)| (node, Some(value))).chain(strings).collect());
        let (mut pieces, mut at) = (Vec::new(), path.start);
        if operands.is_empty() {
            return Some(vec![Piece::Text(source.word(path).to_owned())]);
        }
        let is_joint = |range| source.slice(range).chars().all(|it| it.is_whitespace() || "+.()%~$&".contains(it));
        for (node, value) in operands {
            is_joint(at..node.start).then_some(())?;
            match value {
                Some(value) => pieces.push(Piece::Value(value)),
                None => add_string(source, source.inside_quotes(node), &values, &mut pieces),
            }
            at = node.end;
        }
        if let Some(Piece::Text(text)) = pieces.first_mut() {
            *text = without_host(text);
        }
        is_joint(at..path.end).then_some(pieces)
    }
}

fn candidates(source: &Source) -> [Vec<Node>; 2] {
    let may_be_value =
        |found: &&Match| matches!(found.construct, Construct::Reference | Construct::Member | Construct::Call);
    let values = source.matches().iter().filter(may_be_value).map(|found| found.node);
    let values = values.filter(|&node| source.expression(node).is_some_and(|it| may_be_value(&it)));
    let mut lists: [Vec<_>; 2] = [source.marked(TokenKind::String).collect(), values.collect()];
    lists.iter_mut().for_each(|list| list.sort_by_key(|node| (node.start, Reverse(node.end))));
    lists
}

fn within(nodes: &[Node], outer: Node) -> impl Iterator<Item = Node> {
    let from = nodes[nodes.partition_point(|node| node.start < outer.start)..].iter().copied();
    from.take_while(move |node| node.start < outer.end).filter(move |node| node.end <= outer.end)
}

/// Of two with the same range, the later stays: a string that some rule also reads as a name is still text.
fn outermost<T>(mut nodes: Vec<(Node, T)>) -> Vec<(Node, T)> {
    nodes.reverse();
    nodes.sort_by_key(|(node, _)| (node.start, Reverse(node.end)));
    nodes.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
    nodes
}

/// Adds the inside of a string, in which each of `values` that follows a sign of interpolation is one.
fn add_string(source: &Source, inside: Node, values: &[(Node, Expr)], pieces: &mut Vec<Piece>) {
    let mut at = inside.start;
    for &(node, value) in values.iter().filter(|(node, _)| node.end <= inside.end) {
        let before = source.slice(at.min(node.start)..node.start);
        let text = before.trim_end_matches(['$', '#', '{']);
        if node.start < at || text.len() == before.len() && !source.text_of(node).starts_with('$') {
            continue;
        }
        pieces.extend((!text.is_empty()).then(|| Piece::Text(text.to_owned())));
        pieces.push(Piece::Value(value));
        let close = source.slice(node.end..inside.end).find('}').filter(|_| before[text.len()..].contains('{'));
        at = node.end + close.map_or(0, |close| close as u32 + 1);
    }
    pieces.push(Piece::Text(source.slice(at..inside.end).to_owned()));
}

/// A host matters only as far as it is this machine, a service beside it, or an outside one.
fn without_host(url: &str) -> String {
    match ADDRESS.captures(url).map(|groups| groups.extract()) {
        Some((_, [host, _])) if host.contains('.') && !host.starts_with("127.0.0.1") => OUTSIDE.to_owned(),
        Some((_, ["", _])) | None => url.to_owned(),
        Some((_, [_, path])) => format!("http://localhost{path}"),
    }
}
