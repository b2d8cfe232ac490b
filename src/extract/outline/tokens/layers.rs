//! Decides which token counts where several cover the same text.

use std::cmp::Reverse;

use super::Span;
use crate::ir::tokens::Token;

/// Gives spans that are in order and do not overlap. An inner span wins, except that nothing but a name shows inside a
/// name or a comment.
pub fn flatten(mut spans: Vec<Span>) -> Vec<Span> {
    spans.retain(|(span, _)| !span.is_empty());
    spans.sort_by_key(|(span, token)| (span.start, Reverse(span.end), !is_name(token), *token != Token::Comment));
    spans.dedup_by(join_names);
    let mut layers = Layers { flat: Vec::with_capacity(spans.len()), open: Vec::new(), done: 0 };
    for (span, token) in spans {
        layers.advance_to(span.start);
        let is_covered =
            |(outer, around): &Span| span.end <= outer.end && (is_name(around) || *around == Token::Comment);
        if is_name(&token) || !layers.open.last().is_some_and(is_covered) {
            layers.open.push((span, token));
        }
    }
    layers.advance_to(u32::MAX);
    layers.flat
}

fn is_name(token: &Token) -> bool {
    matches!(token, Token::Name { .. })
}

/// One word may be a site, a label and a definition at once.
fn join_names((span, later): &mut Span, (kept_span, kept): &mut Span) -> bool {
    match (later, kept) {
        (Token::Name { is_written: writes, is_definition: defines }, Token::Name { is_written, is_definition })
            if span == kept_span =>
        {
            *is_written |= *writes;
            *is_definition |= *defines;
            true
        }
        _ => false,
    }
}

struct Layers {
    flat: Vec<Span>,
    /// The spans that have started, the innermost last.
    open: Vec<Span>,
    /// The offset up to which `flat` is complete.
    done: u32,
}

impl Layers {
    fn advance_to(&mut self, offset: u32) {
        while let Some((span, token)) = self.open.last() {
            let end = span.end.min(offset);
            if self.done < end {
                match self.flat.last_mut() {
                    Some((last, same)) if last.end == self.done && same == token => last.end = end,
                    _ => self.flat.push((self.done..end, token.clone())),
                }
                self.done = end;
            }
            if span.end > offset {
                break;
            }
            self.open.pop();
        }
        self.done = offset;
    }
}
