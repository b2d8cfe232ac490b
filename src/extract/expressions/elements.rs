//! Lowers containers, and the keys and positions by which one element is put in or taken out.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::Lowerer;
use crate::extract::source::{Match, Node, Source};
use crate::ir::facts::{Expr, ExprNode, NameId, Shape};
use crate::language::vocabulary::{Construct, Part, QueryFlags};

/// Further elements of a literal that name nothing tell no more than the first few.
const MAX_PLAIN_ELEMENTS: usize = 8;
/// The code between a store and a use that is searched for other uses of the container.
const MAX_BYTES_SINCE_STORE: u32 = 2048;
const MAX_KEY_BYTES: usize = 200;

/// The stores under a constant key in source order, by that key without its quotes. Few files need them.
#[derive(Default)]
pub struct Overwrites<'a>(OnceCell<FxHashMap<&'a str, Vec<&'a Match<'a>>>>);

impl<'a> Lowerer<'a> {
    /// Its elements become the type's arguments: iterating gives the first argument, and indexing gives the last.
    pub(super) fn literal(&mut self, found: &'a Match<'a>) -> ExprNode {
        let source = self.source;
        let type_name = self.out.intern(found.settings.library_type.as_deref().unwrap_or_default());
        let nodes: Vec<_> = source.parts(found, Part::Value).map(|node| (node, self.is_plain(node))).collect();
        let starts = std::iter::once(found.node.start).chain(nodes.iter().map(|(node, _)| node.end));
        let is_placed = |(&(node, _), from): (&(Node, bool), u32)| {
            let has_key = source.expression(node).is_some_and(|entry| key_of_entry(source, entry).is_some());
            !source.is(node, Construct::Spread) && !has_key && holes_before(source, found.node, from, node) == 0
        };
        let is_ordered = found.has(QueryFlags::ORDERED)
            && nodes.iter().any(|(_, is_plain)| !is_plain)
            && nodes.iter().zip(starts).all(is_placed);
        let mut elements = Vec::new();
        for (index, (node, is_plain)) in nodes.into_iter().enumerate() {
            if !is_plain {
                elements.push(self.entry(node));
            } else if index < MAX_PLAIN_ELEMENTS {
                elements.push(if found.has(QueryFlags::MAPPING) { self.entry(node) } else { self.lower(node) });
            } else if is_ordered {
                elements.push(Expr::Nothing);
            }
        }
        if is_ordered {
            let contents = Box::from([self.out.add_expr(ExprNode::Either(elements.into()))]);
            return ExprNode::Literal { type_name, contents, shape: Shape::Ordered };
        }
        elements.dedup();
        let contents: Box<[Expr]> = match (&elements[..], found.has(QueryFlags::MAPPING)) {
            ([], _) | ([Expr::Unknown], true) => Box::default(),
            (_, true) => Box::from([Expr::Unknown, self.out.either(elements)]),
            (_, false) => Box::from([self.out.either(elements)]),
        };
        ExprNode::Literal { type_name, contents, shape: Shape::Loose }
    }

    /// An element of a literal, under its key if that is a constant.
    fn entry(&mut self, node: Node) -> Expr {
        let (source, value) = (self.source, self.lower(node));
        let key = source.expression(node).and_then(|entry| key_of_entry(source, entry));
        let name = key.and_then(|key| self.constant_text(key));
        name.map_or(value, |name| self.out.add_expr(ExprNode::Keyword { name, value }))
    }

    /// Whether a value is made of literals alone.
    fn is_plain(&self, value: Node) -> bool {
        use Construct::{Literal, Nothing, Same, Tuple};
        let mut pending = vec![value];
        while let Some(node) = pending.pop() {
            match self.source.expression(node) {
                Some(found @ Match { construct: Literal | Tuple | Nothing | Same, .. }) => {
                    let is_smaller = |inner: &Node| inner.range().len() < node.range().len();
                    pending.extend(self.source.parts(found, Part::Value).filter(is_smaller));
                }
                None if self.definition_of(node).is_none() => {}
                _ => return false,
            }
        }
        true
    }

    pub(super) fn index(&mut self, found: &'a Match<'a>) -> ExprNode {
        let (base, key) = (self.lower_part(found, Part::Object), self.source.part(found, Part::Key));
        if found.has(QueryFlags::SLICE) {
            return ExprNode::Slice { of: base, bounds: key.and_then(|key| bounds(self.source.text_of(key))) };
        }
        let mut arguments = self.lower_parts(found, Part::Argument);
        // A name in quotes is a type argument.
        if let (Some(key), [] | [Expr::Node(_) | Expr::Unknown]) = (key, &arguments[..]) {
            let value = arguments.first().copied().unwrap_or(Expr::Unknown);
            arguments = self.constant(key, value).map_or(arguments, |constant| Box::from([constant]));
        }
        ExprNode::Index { base, arguments }
    }

    /// `value`, marked as the constant key that a node is. `None` if the key is computed.
    pub fn constant(&mut self, key: Node, value: Expr) -> Option<Expr> {
        let text = self.constant_text(key)?;
        Some(self.out.add_expr(ExprNode::Constant { text, value }))
    }

    fn constant_text(&mut self, key: Node) -> Option<NameId> {
        constant_text(self.source, key).map(|text| self.out.intern(text))
    }

    /// What was last stored in the element that a node takes, if nothing has touched the container since.
    pub(super) fn just_stored(&mut self, element: Node) -> Option<Expr> {
        let source = self.source;
        let index = source.expression(element).filter(|found| found.construct == Construct::Index)?;
        let key = bare_key(source, index)?;
        let stores = self.overwrites.0.get_or_init(|| stores_by_key(source)).get(key)?;
        let store = stores[..stores.partition_point(|store| store.node.end <= element.start)].last()?;
        let [container, written] = [index, store].map(|it| source.part(it, Part::Object).map(|it| source.text_of(it)));
        let variable = container?.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()?;
        let (from, to) = (store.node.end, element.start);
        let is_sure = container == written
            && !store.has(QueryFlags::IF_ABSENT)
            && to - from <= MAX_BYTES_SINCE_STORE
            && source.block_end(store.node.start) == source.block_end(to)
            && self.out.scope_at(store.node.start) == self.out.scope_at(to)
            && !source.slice(from..to).split(|it: char| !it.is_alphanumeric() && it != '_').any(|it| it == variable);
        let stored = self.lower(source.part(store, Part::Value).filter(|_| is_sure)?);
        // A function that was called meanwhile may have changed it.
        Some(self.out.either(vec![stored, Expr::Unknown]))
    }
}

fn key_of_entry(source: &Source, entry: &Match) -> Option<Node> {
    source.part(entry, Part::Key).filter(|_| entry.construct == Construct::Same)
}

fn stores_by_key<'a>(source: &'a Source<'a>) -> FxHashMap<&'a str, Vec<&'a Match<'a>>> {
    let mut stores: Vec<_> = source.all(Construct::Store).collect();
    stores.sort_by_key(|store| store.node.end);
    let mut by_key: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (key, store) in stores.into_iter().filter_map(|store| Some((bare_key(source, store)?, store))) {
        by_key.entry(key).or_default().push(store);
    }
    by_key
}

fn bare_key<'a>(source: &Source<'a>, found: &Match) -> Option<&'a str> {
    Some(constant_text(source, source.part(found, Part::Key)?)?.trim_start_matches(['"', '\'', '`']))
}

/// A whole number, a symbol, a word that is no expression, or a string up to its closing quote.
fn constant_text<'a>(source: &Source<'a>, key: Node) -> Option<&'a str> {
    let text = Some(source.text_of(key)).filter(|text| text.len() <= MAX_KEY_BYTES)?;
    if let Some(quote) = text.chars().next().filter(|first| matches!(first, '"' | '\'' | '`')) {
        let inside = text[1..].strip_suffix(quote)?;
        return (!inside.contains([quote, '\\', '{', '$'])).then(|| &text[..text.len() - 1]);
    }
    let word = text.strip_prefix(':').unwrap_or(text);
    let is_word = word.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && word.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    (text.parse::<i32>().is_ok() || is_word && source.expression(key).is_none()).then_some(word)
}

/// `None` unless both are numbers or left out, and there is no step.
fn bounds(written: &str) -> Option<(i32, Option<i32>)> {
    let (start, end) = written.split_once(':')?;
    let bound = |text: &str| if text.trim().is_empty() { Ok(None) } else { text.trim().parse().map(Some) };
    Some((bound(start).ok()?.unwrap_or(0), bound(end).ok()?))
}

/// The places that a list leaves empty between an offset and an element, as `[a, , b]` does before `b`.
pub fn holes_before(source: &Source, list: Node, from: u32, element: Node) -> usize {
    let gap = source.slice(from..element.start);
    let commas = if gap.contains(['/', '#']) { 0 } else { gap.matches(',').count() };
    commas.saturating_sub(usize::from(from != list.start))
}
