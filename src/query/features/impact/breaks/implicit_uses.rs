//! The definitions that rely on another by sharing its name: overrides, and parameters that a framework fills.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::broken_use::{Breakage, BrokenTarget, BrokenUse};
use super::removals::{Removal, Removals, id_of};
use crate::base::{Override, Role, SourceText, SymbolId};
use crate::ir::facts::{DefId, DefKind, Facts, Flags};
use crate::ir::wiring::Cause;
use crate::language::spec::Strategy;
use crate::resolve::{Db, File, Prober, Program, Relations};
use crate::search::{is_in_word, word_of};

/// The methods of a file that fitted a supertype's method before the change, must still do so, and do not.
pub fn broken_overrides(
    [before, after]: [&Program; 2],
    file: &Arc<File>,
    text: &SourceText,
    removals: &Removals,
) -> Vec<BrokenUse> {
    // A type that fits an interface without naming it may have done so by chance.
    let Some(old_file) =
        file.id.and_then(|id| before.file(id)).filter(|_| !file.adapter.spec.uses(Strategy::GoMethodSets))
    else {
        return Vec::new();
    };
    let views = [Db::new(before, old_file), Db::new(after, file.clone())];
    let [old, new] = views.each_ref().map(Prober::new);
    let (was, now) = (old.relations(), new.relations());
    let check = |&Override { base, method, subtype, .. }: &Override| {
        removals.sources.get(&base.file()?)?;
        let (_, def) = new.definition(method).filter(|(home, _)| home.id == file.id)?;
        // With other supertypes, the method may have another purpose.
        if supertypes(&was, subtype) != supertypes(&now, subtype) || now.cut_off.contains(&def) {
            return None;
        }
        let (facts, name) = (&file.facts, file.facts.name(file.facts[def].name).text);
        let bases: Vec<_> = now.overrides.iter().filter(|it| it.method == method).map(|it| it.base).collect();
        let owner = &facts[facts.owner_of(def)?];
        let is_in_implementation = owner.kind == DefKind::Extension && !owner.supertypes.is_empty();
        let is_broken = if bases.contains(&base) {
            let count = |(file, def): (&File, DefId)| file.facts[def].parameters.len();
            is_in_implementation
                && count(old.definition(base)?) == count(old.definition(method)?)
                && count(new.definition(base)?) != count((&**file, def))
        } else {
            let is_universal = file.adapter.spec.changes.universal_members.contains(name);
            let lacks = |it: &SymbolId| !now.overrides.iter().any(|new| new.base == *it && new.subtype == subtype);
            bases.is_empty() && !is_universal && (is_in_implementation || is_marked(text, facts, def))
                || bases.iter().all(|it| it.file().is_none())
                    && replacements(old.definition(base)?, after).iter().any(lacks)
        };
        let breakage =
            if removals.of_symbol(base).is_some() { Breakage::Dangling } else { Breakage::SignatureMismatch };
        is_broken.then(|| broken_use(base, breakage, name, facts[def].at, method.key()))
    };
    was.overrides.iter().filter_map(check).collect()
}

fn supertypes(relations: &Relations, subtype: SymbolId) -> FxHashSet<SymbolId> {
    relations.supertypes.iter().filter(|it| it.subtype == subtype).map(|it| it.supertype).collect()
}

/// Whether a method's line, or an annotation above it, says that it overrides.
fn is_marked(text: &SourceText, facts: &Facts, method: DefId) -> bool {
    let line = facts.lines.position(facts[method].at).line;
    let annotations = (1..line).rev().map(|line| text.line(line).trim());
    let header = annotations.take_while(|it| it.starts_with('@') && !it.ends_with(['}', ';'])).chain([text.line(line)]);
    let name = facts.name(facts[method].name).text;
    let mut words = header.flat_map(|line| line.split(|it| !is_in_word(it)));
    words.any(|word| word.eq_ignore_ascii_case("override") && word != name)
}

/// For an abstract method, the abstract methods that its type has gained or redeclared.
fn replacements((old_file, base): (&File, DefId), after: &Program) -> Vec<SymbolId> {
    let old = &old_file.facts;
    let owner = old.owner_of(base).filter(|_| old[base].is(Flags::SIGNATURE));
    let Some((owner, file)) = owner.zip(old_file.id.and_then(|id| after.file(id))) else { return Vec::new() };
    let known: FxHashSet<_> = old.bound_in(old[base].scope).iter().map(|&it| old[it].digest).collect();
    let facts = &file.facts;
    let is_replacement = |&def: &DefId| {
        facts[def].is(Flags::SIGNATURE)
            && !known.contains(&facts[def].digest)
            && facts.owner_of(def).is_some_and(|it| facts[it].key == old[owner].key)
    };
    facts.def_ids().filter(is_replacement).filter_map(|def| id_of((&file, Some(def)))).collect()
}

/// The parameters that ask by their name for what a removed function provided, as a test does for a fixture.
pub fn broken_injections(file: &File, text: &SourceText, removals: &Removals) -> Vec<BrokenUse> {
    let facts = &file.facts;
    let check = |trigger: &crate::ir::wiring::Trigger| {
        let Cause::Emit(signal) = trigger.cause else { return None };
        let parameter = &facts[*file.definitions_from(trigger.at).first()?];
        if parameter.at != trigger.at || parameter.kind != DefKind::Parameter {
            return None;
        }
        let (name, key) = (facts.name(parameter.name).text, facts.name(signal.key).text);
        let was_provider = |removal: &&Removal| {
            let old = removal.source.before.as_ref().and_then(|it| it.facts.unpack::<Facts>().ok());
            old.is_some_and(|old| old.wiring.listeners.iter().any(|it| old.name(it.signal.key).text == key))
        };
        let removal = removals.spelled(name).filter(|removal| removal.was_last).find(was_provider)?;
        // A decorator's string may provide the name instead.
        let mut texts = removal.source.after.iter().map(|after| after.text).chain([text]);
        let is_provided = texts.any(|text| is_in_a_string(text, word_of(name)));
        (!is_provided).then(|| broken_use(removal.symbol.id, Breakage::Dangling, name, trigger.at, trigger.caller))
    };
    facts.wiring.triggers.iter().filter_map(check).collect()
}

fn is_in_a_string(text: &SourceText, word: &str) -> bool {
    let mut strings = text.as_str().lines().flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    strings.any(|string| string.split(|it| !is_in_word(it)).any(|it| it == word))
}

fn broken_use(target: SymbolId, breakage: Breakage, name: &str, at: u32, caller: u32) -> BrokenUse {
    BrokenUse {
        target: BrokenTarget::Symbol(target),
        breakage,
        name: name.to_owned(),
        at,
        role: Role::Reference,
        caller,
    }
}
