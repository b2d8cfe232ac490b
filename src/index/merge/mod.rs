//! Links one file, and lays the servers' answers over what the syntax says.

mod hierarchy;
mod sites;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::base::{Evidence, FileId, Role, SymbolId, SymbolKind, Use, Via};
use crate::index::answers::{ServerAnswers, SiteKey, Topic};
use crate::ir::facts::{DefKind, Lookup, SiteId};
use crate::resolve::{Db, File, Key, LibraryTarget, Linker, Outcome, Program, Resolution, Target};
use crate::store::{LibraryLinks, Links};
use sites::Settled;

#[derive(Default)]
pub struct Merged {
    pub links: Links,
    /// The topics on which an answer has made a difference.
    pub fruitful: BTreeSet<Topic>,
}

pub fn link_file(program: &Program, file: &Arc<File>, answers: Option<&ServerAnswers>) -> Links {
    merge_file(program, file, answers).links
}

pub fn merge_file(program: &Program, file: &Arc<File>, answers: Option<&ServerAnswers>) -> Merged {
    let Some(id) = file.id else { return Merged::default() };
    tracing::trace!("linking {}", file.path);
    let db = Db::new(program, file.clone());
    let (links, fruitful, has_unresolved_import) = Default::default();
    let mut merge = Merge { db: &db, linker: Linker::new(&db), file, id, links, fruitful, has_unresolved_import };
    let keys = answers.map(|_| SiteKey::all(file)).unwrap_or_default();
    let settle = |site: SiteId| merge.settle_site(site, answers.map(|answers| (answers, keys[site.0 as usize])));
    let settled: Vec<_> = file.facts.site_ids().map(settle).collect();
    // What is read from here on is found by searching, and is not seen by the file's own code.
    merge.links.imports = merge.linker.imports();
    let imported = merge.links.imports.iter().filter_map(|import| import.target);
    db.depend_on_surfaces(imported, merge.has_unresolved_import);
    for (site, settled) in file.facts.site_ids().zip(&settled) {
        merge.add_site(site, settled);
    }
    merge.links.is_test = merge.linker.is_test_module();
    merge.add_labels();
    merge.add_wiring();
    merge.add_declarations();
    let relations = merge.linker.relations();
    for id in merge.linker.decorated().into_iter().chain(relations.cut_off) {
        let marker = Target::direct(SymbolId::UNFOLLOWED, Role::Reference, Evidence::Unresolved);
        merge.add_targets(file.facts[id].key, file.facts[id].at, 0, &[marker]);
    }
    (merge.links.overrides, merge.links.supertypes) = (relations.overrides, relations.supertypes);
    if let Some(answers) = answers {
        merge.add_supertypes(answers);
        merge.add_implementations(answers);
        merge.add_extra_uses(answers);
    }
    merge.links.library = merge.library_links(&settled);
    merge.finish()
}

/// Whether a server could tell more about a site than the syntax has.
pub fn is_uncertain(resolution: &Resolution) -> bool {
    let is_guessed = |target: &Target| target.via == Via::Direct && !target.evidence.is_certain();
    let calls = resolution.targets.iter().filter(|target| target.via == Via::Direct && target.role == Role::Call);
    resolution.is_guess
        || calls.count() > 1
        || resolution.outcome <= Outcome::Unbound
        || resolution.targets.iter().any(is_guessed)
}

/// Whether a site's name is one that an import has made up, so that its target may be called otherwise.
pub fn is_renamed_import(file: &File, id: SiteId) -> bool {
    let (facts, site) = (&file.facts, &file.facts[id]);
    let bound = facts.scopes_from(site.scope).flat_map(|scope| facts.bound(scope, facts.name(site.name)));
    matches!(site.lookup, Lookup::Lexical) && bound.take(1).any(|&def| facts[def].kind == DefKind::Alias)
}

struct Merge<'p> {
    db: &'p Db<'p>,
    linker: Linker<'p>,
    file: &'p File,
    id: FileId,
    links: Links,
    fruitful: BTreeSet<Topic>,
    /// The syntax cannot tell where one of the imports leads, so the file may depend on any other.
    has_unresolved_import: bool,
}

impl Merge<'_> {
    /// No server is asked about these, so what the syntax cannot place stays possible.
    fn add_labels(&mut self) {
        let facts = &self.file.facts;
        for label in &facts.labels {
            let (name, labelled) = (facts.name(label.name).text, self.linker.labelled(label));
            let fields = labelled.fields.into_iter().map(|field| (field, Evidence::Scope));
            for (target, evidence) in
                fields.chain(labelled.may_set_others.then(|| (SymbolId::unresolved(name), Evidence::Unresolved)))
            {
                self.add_targets(
                    label.caller,
                    label.at,
                    name.len() as u32,
                    &[Target::direct(target, Role::Reference, evidence)],
                );
            }
        }
    }

    fn add_wiring(&mut self) {
        let facts = &self.file.facts;
        for trigger in &facts.wiring.triggers {
            let targets = self.linker.triggered_by(trigger.cause);
            self.add_targets(trigger.caller, trigger.at, trigger.length, &targets);
        }
        for id in facts.def_ids() {
            let handlers = self.linker.handlers_of(id);
            self.add_targets(facts[id].key, facts[id].at, 0, &handlers);
        }
        for class in facts.wiring.models.iter().map(|model| model.class) {
            let tables = self.linker.tables_of(class).into_iter();
            let tables: Vec<_> = tables.map(|table| Target::direct(table, Role::Reference, Evidence::Rule)).collect();
            self.add_targets(facts[class].key, facts[class].at, 0, &tables);
        }
        let routes = self.linker.routes();
        (self.links.routes, self.links.route_names) = (routes.served, routes.names);
    }

    fn add_targets(&mut self, caller: u32, at: u32, length: u32, targets: &[Target]) {
        for &target in targets {
            self.links.uses.push(self.use_at(caller, at, length, target));
        }
    }

    fn use_at(&self, caller: u32, at: u32, length: u32, target: Target) -> Use {
        let (Target { symbol, role, via, evidence, receiver, wiring }, lines) = (target, &self.file.facts.lines);
        let (caller, position, length) = (SymbolId::new(self.id, caller), lines.position(at), lines.length(at, length));
        Use { caller, position, length, target: symbol, role, via, evidence, receiver, wiring }
    }

    /// A server does not say what a library's symbol is called, so these come from the syntax. It can only rule one
    /// out, by finding the name in the project.
    fn library_links(&self, settled: &[Settled]) -> LibraryLinks {
        let (facts, adapter) = (&self.file.facts, self.file.adapter);
        let is_open = |id: &SiteId| {
            let Settled { resolution, evidence, .. } = &settled[id.0 as usize];
            *evidence != Evidence::Server || resolution.outcome != Outcome::Project
        };
        let types = self.linker.library_names().into_iter().map(|(id, name)| (id, (name, None)));
        let (mut symbols, mut uses) = (types.collect::<BTreeMap<_, _>>(), Vec::new());
        for (id, target) in self.linker.library_targets(facts.site_ids().filter(is_open)) {
            let (LibraryTarget { name, kind, role, evidence }, site) = (target, &facts[id]);
            let symbol = name.id(adapter.name);
            let (_, known) = symbols.entry(symbol).or_insert((name, None));
            *known = Some(kind.min(known.unwrap_or(kind)));
            uses.push(self.use_at(site.caller, site.at, site.length, Target::direct(symbol, role, evidence)));
        }
        for trigger in &facts.wiring.triggers {
            let Some((name, via)) = self.linker.outside_table(trigger.cause) else { continue };
            // Its id differs from that of a built-in function of the same name.
            let table = name.id(SymbolKind::Table.as_str());
            symbols.insert(table, (name, Some(SymbolKind::Table)));
            let target = Target { via, ..Target::direct(table, Role::Call, Evidence::Rule) };
            uses.push(self.use_at(trigger.caller, trigger.at, trigger.length, target));
        }
        uses.sort_by_key(|found| (found.caller, found.position));
        let symbols = symbols.into_iter().map(|(id, (name, kind))| (id, name, kind)).collect();
        LibraryLinks { family: adapter.family(), symbols, uses }
    }

    /// A prototype or overload signature is a use of the function that it declares.
    fn add_declarations(&mut self) {
        let facts = &self.file.facts;
        for id in facts.def_ids() {
            let Some(target) = self.linker.declared_by(id) else { continue };
            let def = &facts[id];
            let length = facts.name(def.name).text.len() as u32;
            self.add_targets(def.key, def.at, length, &[Target::direct(target, Role::Declaration, Evidence::Scope)]);
        }
    }

    /// The uses that `references` has found where extraction saw no site.
    fn add_extra_uses(&mut self, answers: &ServerAnswers) {
        for extra in &answers.extra_uses {
            self.mention(extra.target);
            if self.linker.exists(extra.target) {
                self.links.gains.added += 1;
                self.links.uses.push(Use {
                    caller: extra.caller,
                    position: extra.position,
                    length: extra.length,
                    target: extra.target,
                    role: Role::Reference,
                    via: Via::Direct,
                    evidence: if extra.is_demoted { Evidence::Inferred } else { Evidence::Server },
                    receiver: None,
                    wiring: None,
                });
            }
        }
    }

    /// Demotes this file's answers when the file of `symbol` changes, even if this file does not import that one.
    fn mention(&mut self, symbol: SymbolId) {
        if let Some(file) = symbol.file() {
            self.db.depend_on(Key::surface_mentioned(file));
        }
    }

    fn finish(self) -> Merged {
        let mut links = self.links;

        links.uses.sort_by_key(|found| (found.caller, found.position));
        links.uses.dedup();
        super::messages::add_to(&mut links, self.file, self.id);
        let calls = self.file.facts.value_calls();
        links.value_calls =
            calls.map(|(caller, at)| (SymbolId::new(self.id, caller), self.file.facts.lines.position(at))).collect();
        links.overrides.sort_unstable();
        links.supertypes.sort_unstable();
        links.reads = self.db.reads();
        Merged { links, fruitful: self.fruitful }
    }
}
