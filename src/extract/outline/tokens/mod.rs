//! Says what each word of a file is, from the names in its facts and from what the queries have marked.

mod layers;
mod names;
#[cfg(all(test, feature = "all-languages"))]
mod tests;

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::base::Origins;
use crate::extract::bindings::Bound;
use crate::extract::source::{Match, Node, Source};
use crate::ir::facts::Facts;
use crate::ir::tokens::{Token, Tokens};
use crate::language::vocabulary::{Construct, Part, TokenKind};

type Span = (Range<u32>, Token);

/// With `origins`, the code was taken out of a container, and the offsets become those of that file.
pub fn find(bound: &Bound, origins: Option<&Origins>) -> Tokens {
    let (source, mut spans) = (bound.source, names::all(bound));
    let matched = matched_ranges(source, &bound.facts);
    spans.extend(source.marks().iter().filter_map(|&(kind, node)| {
        let token = match kind {
            TokenKind::String => Token::String { range: node.range(), is_matched: matched.contains(&node.range()) },
            TokenKind::Comment => Token::Comment,
            TokenKind::Keyword => Token::Keyword,
            TokenKind::Name | TokenKind::Written | TokenKind::Matched => return None,
        };
        Some((node.range(), token))
    }));
    let keywords = source.matches().iter().filter(|found| is_keyword(source, found));
    spans.extend(keywords.map(|found| (found.node.range(), Token::Keyword)));
    let mut spans = layers::flatten(spans);
    if let Some(origins) = origins {
        // A container may copy parts of the file out of order, or twice.
        spans = layers::flatten(spans.into_iter().flat_map(|span| in_file(span, origins)).collect());
    }
    Tokens::new(spans)
}

/// Whether an expression is one word that the language gives its meaning, as `self` and `null` are.
fn is_keyword(source: &Source, found: &Match) -> bool {
    use Construct::{Builtin, Nothing, ParentModule, Super, This, ThisModule};
    let is_in_word = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$');
    matches!(found.construct, This | Super | Nothing | ThisModule | ParentModule | Builtin)
        && source.text_of(found.node).chars().all(is_in_word)
}

fn in_file((span, mut token): Span, origins: &Origins) -> impl Iterator<Item = Span> {
    if let Token::String { range, .. } = &mut token {
        *range = origins.start_in_file(range.start)..origins.end_in_file(range.end);
    }
    let pieces = origins.pieces_in(span.start as usize..span.end as usize);
    pieces.map(move |(_, place)| (place.start as u32..place.end as u32, token.clone()))
}

/// The places where a string, if there is one, is tested or looked for.
fn matched_ranges(source: &Source, facts: &Facts) -> FxHashSet<Range<u32>> {
    let holders = [Construct::Same, Construct::Either, Construct::Tuple, Construct::Literal];
    let mut ranges: FxHashSet<_> = marked_with_values(source, TokenKind::Matched, &holders).map(Node::range).collect();
    let listeners: FxHashSet<_> = facts.wiring.listeners.iter().map(|listener| listener.at).collect();
    if !listeners.is_empty() {
        let rules = source.all(Construct::Listen).filter(|rule| listeners.contains(&rule.node.start));
        for key in rules.flat_map(|rule| source.parts(rule, Part::Key)) {
            // A key is the literal, or what lies between its quotes.
            ranges.extend([key.range(), key.start.saturating_sub(1)..key.end + 1]);
        }
    }
    ranges
}

/// The nodes with a mark, and at any depth the `@value`s of those that are one of the `holders` or a mere
/// wrapper, which adds no text.
fn marked_with_values(source: &Source, kind: TokenKind, holders: &[Construct]) -> impl Iterator<Item = Node> {
    let (mut pending, mut seen): (Vec<_>, _) = (source.marked(kind).collect(), FxHashSet::default());
    let holds = move |found: &Match| {
        let is_as_long = |inner: Node| inner.range() == found.node.range();
        holders.contains(&found.construct)
            || found.construct == Construct::Same && source.part(found, Part::Value).is_some_and(is_as_long)
    };
    std::iter::from_fn(move || {
        let node = pending.pop()?;
        let holder = source.expression(node).filter(|found| holds(found) && seen.insert(node.id));
        pending.extend(holder.into_iter().flat_map(|holder| source.parts(holder, Part::Value)));
        Some(node)
    })
}
