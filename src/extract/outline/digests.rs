//! Hashes the parts of a file's text, so that an update can tell which of them an edit has changed.
//!
//! A digest must change whenever its part may mean something else to another file. The fewer other edits change it, the
//! fewer files are linked again.

use std::ops::Range;

use xxhash_rust::xxh3::Xxh3;

use crate::base::{Nesting, combine, hash};
use crate::extract::source::Source;
use crate::extract::writer::Layouts;
use crate::ir::facts::{DefId, DefKind, Expr, Facts, Flags, Lookup, OUTER_REGION, Region};
use crate::language::vocabulary::Construct;

/// The symbols must have their keys.
pub fn add(source: &Source, facts: &mut Facts, layouts: &Layouts) {
    let functions = add_regions(source, facts, layouts);
    for def in facts.def_ids() {
        let layout = &layouts[def];
        let written = hash(source.slice(layout.span.start..layout.header().end)) ^ layout.types;
        // The text of an import does not always hold the module that it is taken from.
        let prefixes = source.prefixes_at(facts[def].at).map(|path| source.text_of(path));
        facts[def].digest = prefixes.chain(imported_names(facts, def)).map(hash).fold(written, combine) as u32;
        facts[def].region = functions.innermost(facts[def].at).map_or(OUTER_REGION, |entry| entry.item);
    }
}

/// Adds a region for each outermost function, and one for the rest. Returns the functions with their regions' keys.
fn add_regions(source: &Source, facts: &mut Facts, layouts: &Layouts) -> Nesting<u32> {
    let functions = facts.def_ids().filter(|&def| facts[def].kind.is_callable() && !facts[def].is(Flags::GENERATED));
    let functions = Nesting::new(functions.map(|def| (layouts[def].node.clone(), def)));
    let (effects, mut outermost) = (effects(source, facts), Vec::new());
    let (mut rest, mut hashed_to) = (Xxh3::new(), 0);
    for (number, entry) in (1..).zip(functions.entries().iter().filter(|entry| entry.parent.is_none())) {
        // A closure is no symbol, and so has no key.
        let key = Some(facts[entry.item].key).filter(|&key| key != OUTER_REGION).unwrap_or(number);
        let text = hash(source.slice(entry.range.clone())) as u32;
        facts.regions.push(Region { key, text, values: digest_without(source, &effects, entry.range.clone()) });
        outermost.push((entry.range.clone(), key));
        rest.update(source.slice(hashed_to..layouts[entry.item].header().end).as_bytes());
        hashed_to = entry.range.end;
    }
    rest.update(source.slice(hashed_to..source.end()).as_bytes());
    facts.regions.push(Region { key: OUTER_REGION, text: rest.digest() as u32, values: rest.digest() as u32 });
    Nesting::new(outermost)
}

/// The `@effect`s that define and return nothing, in order.
fn effects(source: &Source, facts: &Facts) -> Vec<Range<u32>> {
    let returns = source.all(Construct::Return).map(|found| found.node.start);
    let mut valued: Vec<_> = facts.defs.iter().map(|def| def.at).chain(returns).collect();
    valued.sort_unstable();
    let is_valued = |range: &Range<u32>| {
        valued.get(valued.partition_point(|&at| at < range.start)).is_some_and(|&at| at < range.end)
    };
    let ranges = source.all(Construct::Effect).map(|found| found.node.range()).filter(|range| !is_valued(range));
    let mut effects: Vec<_> = ranges.map(|range| with_own_lines(source, range)).collect();
    effects.sort_unstable_by_key(|range| range.start);
    effects
}

/// A statement that has its lines to itself takes them along, so that adding or removing it changes nothing else.
fn with_own_lines(source: &Source, statement: Range<u32>) -> Range<u32> {
    let before = source.slice(0..statement.start).trim_end_matches([' ', '\t']);
    let after = source.slice(statement.end..source.end()).trim_start_matches([' ', '\t']);
    let is_line_comment = source.spec.comments.iter().any(|mark| after.starts_with(mark) && !mark.contains('*'));
    let rest = if is_line_comment { after.trim_start_matches(|letter| letter != '\n') } else { after };
    let is_alone = before.ends_with('\n') && rest.starts_with(['\r', '\n']);
    if is_alone { before.len() as u32 - 1..source.end() - rest.len() as u32 } else { statement }
}

/// `gaps` are in order.
fn digest_without(source: &Source, gaps: &[Range<u32>], whole: Range<u32>) -> u32 {
    let within =
        gaps[gaps.partition_point(|gap| gap.start < whole.start)..].iter().take_while(|gap| gap.start < whole.end);
    let (mut kept, mut from) = (String::with_capacity(whole.len()), whole.start);
    for gap in within {
        kept.push_str(source.slice(from..gap.start));
        from = gap.end;
    }
    kept.push_str(source.slice(from..whole.end));
    hash(kept) as u32
}

/// Each step of the path that an import names, and of those that a wildcard leaves out.
fn imported_names(facts: &Facts, def: DefId) -> impl Iterator<Item = &str> {
    let import = Some(&facts[def]).filter(|def| matches!(def.kind, DefKind::Alias | DefKind::Glob));
    let site_of = |expr: &Expr| if let Expr::Site(site) = *expr { Some(&facts[site]) } else { None };
    let ends = import.into_iter().flat_map(|import| import.value.iter().chain(&import.exceptions));
    let steps = ends.flat_map(move |end| {
        std::iter::successors(site_of(end), move |site| match &site.lookup {
            Lookup::Member(object) => site_of(object),
            _ => None,
        })
    });
    steps.map(|site| facts.name(site.name).text)
}
