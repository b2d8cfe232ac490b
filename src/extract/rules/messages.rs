//! The places that build a message and those that take it: `@message`, `@send` and `@arm`.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::base::{Nesting, SEPARATORS};
use crate::extract::expressions::Lowerer;
use crate::extract::source::{Match, Node, Source, first_written};
use crate::extract::writer::Writer;
use crate::ir::facts::{DefId, DefKind, Lookup, ScopeId, SiteId};
use crate::ir::wiring::messages::{Arm, Build, MessageName};
use crate::language::vocabulary::{Construct, Part, QueryFlags};

pub fn add_all<'a>(lowerer: &mut Lowerer<'a>, rules: Vec<&'a Match<'a>>) {
    if rules.is_empty() {
        return;
    }
    let of = |construct| rules.iter().copied().filter(|rule| rule.construct == construct).collect::<Vec<_>>();
    let arms = first_written(of(Construct::Arm), |rule| rule.node.id);
    arms.iter().for_each(|arm| name_bare_constant(lowerer, arm));
    let out = &mut lowerer.out;
    let (source, names) = (out.source(), PathEnds::of(out));
    let patterns = arms.iter().flat_map(|arm| source.parts(arm, Part::Pattern));
    let patterns = Nesting::new(patterns.map(|pattern| (pattern.range(), ())));
    let sent = sent_code(out, &names, &of(Construct::Send));
    for rule in first_written(of(Construct::Message), |rule| rule.node.id) {
        if patterns.innermost(rule.node.start).is_none() {
            add_build(out, &names, &sent, rule);
        }
    }
    add_arms(out, &names, arms);
}

/// The sites that end a path, as that of `Reload` does in `Command::Reload`, with their offsets and in source order.
struct PathEnds(Vec<(u32, SiteId)>);

impl PathEnds {
    fn of(out: &Writer) -> Self {
        let mut sites: Vec<_> = out.site_ids().map(|site| (out[site].at, site)).collect();
        sites.sort_by_key(|&(at, _)| at);
        sites.dedup_by_key(|&mut (at, _)| at);
        let is_qualifier = |index: usize| {
            let (at, site) = sites[index];
            let gap = sites.get(index + 1).map(|&(next, _)| out.source().slice(at + out[site].length..next));
            gap.is_some_and(|gap| !gap.is_empty() && gap.trim_start_matches(SEPARATORS).is_empty())
        };
        Self((0..sites.len()).filter(|&index| !is_qualifier(index)).map(|index| sites[index]).collect())
    }

    fn within(&self, node: Node) -> &[(u32, SiteId)] {
        let from = |offset| self.0.partition_point(|&(at, _)| at < offset);
        &self.0[from(node.start)..from(node.end)]
    }
}

/// Makes a pattern that is one bare name a member of the value that is tested.
fn name_bare_constant(lowerer: &mut Lowerer, arm: &Match) {
    let source = lowerer.out.source();
    if let (Some(tested), Some(constant)) = (source.part(arm, Part::Object), source.part(arm, Part::Pattern)) {
        let tested = lowerer.lower(tested);
        lowerer.out.add_site(constant, Lookup::Member(tested));
    }
}

/// What is sent, and the declarations of the variables that are sent, each with the function that it is in.
fn sent_code(out: &Writer, names: &PathEnds, sends: &[&Match]) -> Nesting<Option<DefId>> {
    let (mut ranges, mut variables) = (Vec::new(), FxHashSet::default());
    for &&Match { node, .. } in sends {
        ranges.push((node.range(), function_of(out, out.scope_outside(node))));
        if let [(_, site)] = *names.within(node)
            && matches!(out[site].lookup, Lookup::Lexical)
        {
            variables.extend(out.scopes_from(out[site].scope).map(|scope| (scope, out[site].name)));
        }
    }
    let sent =
        out.defs.iter().filter(|def| def.kind == DefKind::Variable && variables.contains(&(def.scope, def.name)));
    ranges.extend(sent.map(|def| (def.declaration.clone(), function_of(out, def.scope))));
    Nesting::new(ranges)
}

fn function_of(out: &Writer, scope: ScopeId) -> Option<DefId> {
    out.scopes_from(scope).filter_map(|scope| out[scope].owner).find(|&owner| out[owner].kind.is_callable())
}

fn add_build(out: &mut Writer, names: &PathEnds, sent: &Nesting<Option<DefId>>, rule: &Match) {
    // What a closure builds is not sent along with the closure.
    let is_sent = sent
        .innermost(rule.node.start)
        .is_some_and(|code| code.item == function_of(out, out.scope_at(rule.node.start)));
    if rule.has(QueryFlags::SENT_ONLY) && !is_sent {
        return;
    }
    let written = names.within(out.source().part(rule, Part::Name).unwrap_or(rule.node)).first();
    let Some(name) = tag_of(out, rule).or(written.map(|&(at, _)| MessageName { at, tag: None })) else { return };
    let prefers_own_file = rule.has(QueryFlags::OWN_FILE_FIRST);
    out.wiring_mut().builds.push(Build { name, extent: rule.node.range(), is_sent, prefers_own_file, caller: 0 });
}

fn add_arms(out: &mut Writer, names: &PathEnds, mut rules: Vec<&Match>) {
    let (source, mut body) = (out.source(), 0..0);
    // Backwards, so that an arm which falls through comes right after the one whose body it runs.
    rules.sort_by_key(|rule| std::cmp::Reverse(rule.node.start));
    for rule in rules {
        if !rule.has(QueryFlags::FALLS_THROUGH) {
            body = body_of(source, rule);
        }
        let written = source.parts(rule, Part::Pattern).flat_map(|pattern| names.within(pattern));
        let names: Vec<_> = match tag_of(out, rule) {
            Some(tag) => vec![tag],
            None => written.map(|&(at, _)| MessageName { at, tag: None }).collect(),
        };
        if !names.is_empty() && !body.is_empty() {
            let takes_only_sent = rule.has(QueryFlags::SENT_ONLY);
            out.wiring_mut().arms.push(Arm { names, body: body.clone(), takes_only_sent, caller: 0 });
        }
    }
}

fn body_of(source: &Source, arm: &Match) -> Range<u32> {
    if arm.has(QueryFlags::REST_OF_BLOCK) {
        return arm.node.end..source.block_end(arm.node.start).min(source.end());
    }
    let head = source.parts(arm, Part::Pattern).chain(source.parts(arm, Part::Key)).map(|part| part.end).max();
    source.part(arm, Part::Body).map_or(head.unwrap_or(arm.node.start)..arm.node.end, Node::range)
}

fn tag_of(out: &mut Writer, rule: &Match) -> Option<MessageName> {
    let source = out.source();
    let at = source.parts(rule, Part::Key).last()?.start;
    let keys: Vec<_> = source.parts(rule, Part::Key).map(|key| source.unquoted(key)).collect();
    Some(MessageName { at, tag: Some(out.add_name(&keys.join(" "))) })
}
