//! Gives each symbol its qualified name and its key, and each use the key of the symbol around it.
//!
//! A key depends only on the qualified name and on how many symbols above have the same, so most edits leave it alone.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{Nesting, combine, hash};
use crate::extract::writer::Layouts;
use crate::ir::facts::{DefId, DefKind, Facts, Flags, NameId};

const ANONYMOUS: &str = "<anonymous>";
/// Stands for the file, as the caller of the code that is in no symbol.
const FILE_KEY: u32 = 0;

/// Returns the symbols, each with its qualified name.
pub fn assign(facts: &mut Facts, layouts: &Layouts, has_clauses: bool) -> Vec<(DefId, String)> {
    let mut symbols: Vec<_> = facts.def_ids().filter(|&def| facts[def].symbol == Some(def)).collect();
    // A generated member may stand before its type, whose name it needs.
    let turn = |def: DefId| facts[def].is(Flags::GENERATED).then(|| !facts[def].kind.has_members());
    symbols.sort_by_key(|&def| (turn(def), layouts[def].node.start, facts[def].at));
    let enclosing = enclosing_symbols(facts, layouts, &symbols, has_clauses);

    let mut qualifiers: FxHashMap<DefId, String> = FxHashMap::default();
    let mut same_named: FxHashMap<u64, u64> = FxHashMap::default();
    let mut keys = FxHashSet::from_iter([FILE_KEY]);
    let mut named = Vec::with_capacity(symbols.len());
    for def in symbols {
        let name = qualified_name(facts, def, &enclosing, &qualifiers);
        let earlier = same_named.entry(hash(&name)).or_default();
        let mut key = combine(hash(&name), *earlier) as u32;
        *earlier += 1;
        while !keys.insert(key) {
            key = key.wrapping_add(1);
        }
        facts[def].key = key;
        if facts[def].name != NameId::NONE && !facts[def].kind.is_titled() {
            qualifiers.insert(def, name.clone());
        }
        named.push((def, name));
    }
    set_callers(facts, &enclosing);
    named
}

pub fn own_name(facts: &Facts, def: DefId) -> &str {
    let name = facts[def].name;
    if name == NameId::NONE { ANONYMOUS } else { facts.name(name).text }
}

/// The code of each symbol. That of an assignment or a promoted parameter belongs to the function around it.
fn enclosing_symbols(facts: &Facts, layouts: &Layouts, symbols: &[DefId], has_clauses: bool) -> Nesting<DefId> {
    let has_code = |&&def: &&DefId| {
        !facts[def].is(Flags::ASSIGNMENT | Flags::PROMOTED | Flags::GENERATED) && facts[def].kind != DefKind::Table
    };
    let own = symbols.iter().filter(has_code).map(|&def| (def, def));
    let functions = facts.def_ids().filter(|&def| has_clauses && facts[def].kind.is_callable());
    let clauses = functions.filter_map(|def| Some((def, facts[def].symbol.filter(|&symbol| symbol != def)?)));
    Nesting::new(own.chain(clauses).map(|(def, symbol)| (layouts[def].node.clone(), symbol)))
}

/// `qualifiers` has the qualified names of the symbols above.
fn qualified_name(
    facts: &Facts,
    def: DefId,
    enclosing: &Nesting<DefId>,
    qualifiers: &FxHashMap<DefId, String>,
) -> String {
    if facts[def].kind.is_titled() {
        return own_name(facts, def).to_owned();
    }
    let owner = facts.owner_of(def);
    let around = enclosing.around(facts[def].at).map(|entry| entry.item);
    let around = around.filter(|&outer| outer != def && facts[def].origin != Some(outer));
    // A field is the type's, whichever function of an extension assigns it.
    let members = owner.filter(|&owner| facts[owner].kind == DefKind::Extension).and_then(|owner| facts[owner].inner);
    let is_inside =
        |outer: DefId| facts[outer].inner.is_some_and(|it| facts.scopes_from(it).any(|it| Some(it) == members));
    let around = around.filter(|&outer| members.is_none() || !is_inside(outer));
    let outer = owner.into_iter().chain(around).find_map(|outer| qualifiers.get(&outer));
    let extended = owner.filter(|&owner| facts[owner].kind == DefKind::Extension && facts[owner].name != NameId::NONE);
    let path = [outer.map(String::as_str), extended.map(|owner| own_name(facts, owner)), Some(own_name(facts, def))];
    path.into_iter().flatten().collect::<Vec<_>>().join(".")
}

fn set_callers(Facts { defs, sites, labels, wiring, .. }: &mut Facts, enclosing: &Nesting<DefId>) {
    let caller_at = |at| enclosing.innermost(at).map_or(FILE_KEY, |entry| defs[entry.item.0 as usize].key);
    sites.iter_mut().for_each(|site| site.caller = caller_at(site.at));
    labels.iter_mut().for_each(|label| label.caller = caller_at(label.at));
    wiring.triggers.iter_mut().for_each(|trigger| trigger.caller = caller_at(trigger.at));
    wiring.listeners.iter_mut().for_each(|listener| listener.caller = caller_at(listener.at));
    wiring.builds.iter_mut().for_each(|build| build.caller = caller_at(build.name.at));
    wiring.arms.iter_mut().for_each(|arm| arm.caller = caller_at(arm.names[0].at));
}
