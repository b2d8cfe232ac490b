//! The definitions that a change makes less visible, and the places that they are then hidden from.

use rustc_hash::FxHashMap;

use super::id_of;

use crate::base::{Symbol, SymbolId};
use crate::ir::facts::{DefId, DefKind, Facts, ScopeId, SiteId};
use crate::language::spec::Visibility;
use crate::query::features::impact::change::versions::{Version, Versions};
use crate::resolve::{File, Named, Prober};
use crate::search::is_in_word;

/// Each symbol whose modifiers now allow less, with its name and its new visibility.
pub struct NarrowedSymbols<'a>(FxHashMap<SymbolId, (&'a str, Visibility)>);

impl<'a> NarrowedSymbols<'a> {
    pub fn of(sources: &'a [Versions<'a>]) -> Self {
        let mut narrowed = FxHashMap::default();
        for source in sources {
            let Some((before, after)) = source.before.as_ref().zip(source.after.as_ref()) else { continue };
            let visibility = |version: &Version, symbol: &Symbol| {
                let changes = &source.adapter.spec.changes;
                let written = modifiers(version, symbol).filter_map(|word| changes.visibility.get(word));
                written.max().copied().unwrap_or(changes.default_visibility)
            };
            let old: FxHashMap<_, _> = before.symbols.iter().map(|it| (it.id, visibility(before, it))).collect();
            for symbol in after.symbols.iter().filter(|symbol| !symbol.is_generated) {
                let new = visibility(after, symbol);
                if old.get(&symbol.id).is_some_and(|&old| new < old) {
                    narrowed.insert(symbol.id, (symbol.name.as_str(), new));
                }
            }
        }
        Self(narrowed)
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.0.values().map(|&(name, _)| name)
    }

    /// Whether the change hides a definition from a site of the file that `prober` probes.
    pub fn hides<'p>(&self, named: Named<'p>, (user, site): (&'p File, SiteId), prober: &Prober<'p>) -> bool {
        let ((file, Some(def)), Some(&(_, visibility))) = (named, id_of(named).and_then(|id| self.0.get(&id))) else {
            return false;
        };
        let (home, place) = (file.facts[def].scope, user.facts[site].scope);
        // These members take their visibility from the interface, whatever is written.
        let owner = file.facts.owner_of(def).map(|owner| &file.facts[owner]);
        let follows_interface = owner.is_some_and(|it| {
            it.kind == DefKind::Interface || it.kind == DefKind::Extension && !it.supertypes.is_empty()
        });
        let is_in_type = match types_around(&file.facts, home).last() {
            // By name, since a type may be written in several parts.
            Some(outermost) => types_around(&user.facts, place)
                .any(|it| user.facts.name(user.facts[it].name) == file.facts.name(file.facts[outermost].name)),
            None => file.id == user.id,
        };
        let [package, users_package] = [file, user].map(|it| it.facts.package.map(|name| it.facts.name(name).text));
        let may_be_in_subtype = types_around(&user.facts, place).any(|it| !user.facts[it].supertypes.is_empty());
        let has_packages = file.adapter.spec.changes.default_visibility == Visibility::Package;
        let is_visible = match visibility {
            Visibility::Type => is_in_type,
            Visibility::Module => prober.is_in_module_of(site, (file, home)),
            Visibility::Package => package == users_package,
            Visibility::Subtypes => is_in_type || may_be_in_subtype || has_packages && package == users_package,
            Visibility::Public => true,
        };
        !is_visible && !follows_interface
    }
}

/// The words of a definition's own header that stand before its name on that line.
fn modifiers<'v>(version: &Version<'v>, symbol: &Symbol) -> impl Iterator<Item = &'v str> + use<'v> {
    let line = version.text.line(symbol.position.line);
    let start = line.get(..symbol.position.column as usize).unwrap_or_default();
    start.rsplit(['{', '}', ';']).next().unwrap_or_default().split(|it| !is_in_word(it))
}

/// Innermost first.
fn types_around(facts: &Facts, scope: ScopeId) -> impl Iterator<Item = DefId> {
    let owners = facts.scopes_from(scope).filter_map(|scope| facts[scope].owner);
    owners.filter(|&it| facts[it].kind.has_members() && facts[it].kind != DefKind::Module)
}
