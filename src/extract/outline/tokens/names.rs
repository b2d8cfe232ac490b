//! Finds where the names of a file's sites, labels and definitions are written, and which of them get a value.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Span, marked_with_values};
use crate::extract::bindings::Bound;
use crate::extract::source::{Node, Source};
use crate::ir::facts::{Def, DefKind, Flags, Lookup};
use crate::ir::tokens::Token;
use crate::language::vocabulary::{Construct, Part, TokenKind};

/// The marks before a name, which some grammars make a part of it and others do not.
const SIGILS: [u8; 3] = [b'$', b'@', b'#'];
const QUOTES: [u8; 3] = [b'"', b'\'', b'`'];

pub fn all(Bound { source, facts, layouts }: &Bound) -> Vec<Span> {
    let capacity = facts.sites.len() + facts.defs.len() + facts.labels.len() + source.marks().len();
    let (text, mut spans) = (source.text.as_str().as_bytes(), Vec::with_capacity(capacity));
    let written = written_ranges(source);
    let mut add = |range: Range<u32>, is_written: bool, is_definition: bool| {
        let range = with_sigil(text, range);
        let is_written = is_written || written.contains(&range);
        spans.push((range, Token::Name { is_written, is_definition }));
    };
    // A query may give a name to a whole phrase, whose words are then no names.
    let is_a_name = |range: &Range<u32>, name: &str| {
        range.len() <= name.len() + 2 || !source.slice(range.clone()).contains(char::is_whitespace)
    };

    let (mut specifiers, mut members) = (FxHashSet::default(), FxHashSet::default());
    for site in &facts.sites {
        let (range, is_specifier) = (site.at..site.at + site.length, matches!(site.lookup, Lookup::Module));
        specifiers.extend(is_specifier.then_some(site.at));
        members.extend(matches!(site.lookup, Lookup::Member(_)).then_some(site.at));
        if is_specifier || is_a_name(&range, facts.name(site.name).text) {
            add(range, site.is_set, false);
        }
    }
    // An extension is named by a use of its type, and an import may be by its specifier.
    let has_own_name = |def: &Def| def.kind != DefKind::Extension && !specifiers.contains(&def.at);
    for (id, def) in facts.def_ids().zip(&facts.defs).filter(|(_, def)| has_own_name(def)) {
        if let Some(range) = layouts[id].name.clone().filter(|range| is_a_name(range, facts.name(def.name).text)) {
            let is_variable = matches!(def.kind, DefKind::Variable | DefKind::Field) && !def.is(Flags::PROMOTED);
            // In `{ total } = cart`, the word that defines a variable reads a member.
            let reads_a_member = def.kind == DefKind::Variable && members.contains(&def.at);
            add(range, is_variable && def.value.is_some() && !reads_a_member, !def.is(Flags::REASSIGNS));
        }
    }
    let mut mentions = FxHashSet::default();
    for found in source.matches() {
        let is_definition = matches!(found.construct, Construct::Define(_) | Construct::Amend);
        source.parts(found, Part::Piece).for_each(|piece| add(piece.range(), false, is_definition));
        match found.construct {
            Construct::Package => add(found.node.range(), false, false),
            // A label that is picked out of a longer text, such as a dotted path, sets nothing.
            Construct::Label if found.settings.name_pattern.is_some() => {
                let picked = found.picked_in(source.text_of(found.node));
                mentions.extend(picked.map(|picked| found.node.within(picked).start));
            }
            _ => {}
        }
    }
    for label in &facts.labels {
        let quotes = if text.get(label.at as usize).is_some_and(|byte| QUOTES.contains(byte)) { 2 } else { 0 };
        let length = facts.name(label.name).text.len() as u32 + quotes;
        add(label.at..label.at + length, !mentions.contains(&label.at), false);
    }
    source.marked(TokenKind::Name).for_each(|node| add(node.range(), false, false));
    spans
}

/// The places where a name, if there is one, is the target of an assignment.
fn written_ranges(source: &Source) -> FxHashSet<Range<u32>> {
    let name_in = |target: Node| {
        let member = source.expression(target).filter(|found| found.construct == Construct::Member);
        member.and_then(|member| source.part(member, Part::Name)).unwrap_or(target)
    };
    let targets = marked_with_values(source, TokenKind::Written, &[Construct::Tuple, Construct::Spread]);
    targets.map(|target| with_sigil(source.text.as_str().as_bytes(), name_in(target).range())).collect()
}

fn with_sigil(text: &[u8], name: Range<u32>) -> Range<u32> {
    let start = name.start.checked_sub(1).filter(|&at| text.get(at as usize).is_some_and(|it| SIGILS.contains(it)));
    start.unwrap_or(name.start)..name.end
}
