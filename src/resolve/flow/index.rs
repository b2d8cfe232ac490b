//! How a file is found by what it passes, stores and offers, and how an edit changes that.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::base::combine;
use crate::base::path::folder_of;
use crate::ir::facts::{DefKind, Expr, ExprId, ExprNode, Facts, Name, NameId, ScopeId, SiteId};
use crate::ir::wiring::{Destination, Reach};
use crate::resolve::db::file::File;
use crate::resolve::db::keys::Key;

/// A place that gives a value to something of a name.
#[derive(Clone, Copy)]
pub enum Flow {
    Call(ExprId),
    /// A position in `Wiring::stores`.
    Assignment(usize),
}

#[derive(Default)]
pub struct FlowIndex {
    /// By the hash of the name.
    flows: FxHashMap<u64, SmallVec<[Flow; 2]>>,
    /// The members that are taken from each receiver.
    members_used: FxHashMap<Receiver, SmallVec<[SiteId; 4]>>,
    /// Positions in `Wiring::listeners`, by the hash of the key.
    listeners: FxHashMap<u64, Vec<usize>>,
}

/// The key of a function, and the name that a value has in it.
type Receiver = (u32, NameId);

impl FlowIndex {
    pub fn of(file: &File) -> Self {
        let (facts, mut index) = (&file.facts, Self::default());
        each_flow(facts, |name, flow, _| index.flows.entry(facts.name(name).hash).or_default().push(flow));
        for id in facts.site_ids() {
            if let Some(receiver) = receiver_of(file, id) {
                index.members_used.entry(receiver).or_default().push(id);
            }
        }
        for (position, listener) in facts.wiring.listeners.iter().enumerate() {
            index.listeners.entry(facts.name(listener.signal.key).hash).or_default().push(position);
        }
        index
    }

    pub fn named(&self, name: Name) -> &[Flow] {
        self.flows.get(&name.hash).map_or(&[], SmallVec::as_slice)
    }

    /// The sites that take a member from the same value as this one does, in the same function.
    pub fn beside(&self, file: &File, site: SiteId) -> &[SiteId] {
        receiver_of(file, site).and_then(|receiver| self.members_used.get(&receiver)).map_or(&[], SmallVec::as_slice)
    }

    pub fn listeners(&self, key: Name) -> &[usize] {
        self.listeners.get(&key.hash).map_or(&[], Vec::as_slice)
    }
}

fn receiver_of(file: &File, site: SiteId) -> Option<Receiver> {
    let object = file.facts.object_of(site, file.adapter.spec.types.mixins)?;
    Some((file.facts[site].caller, file.facts[object].name))
}

fn each_flow(facts: &Facts, mut visit: impl FnMut(NameId, Flow, ScopeId)) {
    for (id, expr_node) in (0..).map(ExprId).zip(&facts.expr_nodes) {
        if let ExprNode::Call { arguments, .. } = expr_node
            && arguments.iter().any(|&argument| facts.may_hold_code(argument))
            && let Some(site) = facts.called_site(id)
        {
            visit(facts[site].name, Flow::Call(id), facts[site].scope);
        }
    }
    for (position, store) in facts.wiring.stores.iter().enumerate() {
        visit(store.name, Flow::Assignment(position), store.scope);
    }
}

/// What a test passes or defines is no evidence of how the program runs, so only its own file sees that.
pub fn published_keys(file: &File, keys: &mut Vec<Key>) {
    let (facts, adapter) = (&file.facts, file.adapter);
    keys.extend(facts.wiring.listeners.iter().filter_map(|listener| {
        let key = facts.name(listener.signal.key).hash;
        match listener.reach {
            Reach::Folder => Some(Key::listeners_in(adapter, folder_of(&file.path), key)),
            Reach::Project if !file.is_test => Some(Key::listeners(adapter, key)),
            _ => None,
        }
    }));
    if file.is_test {
        return;
    }
    if !facts.wiring.mounts.is_empty() || facts.defs.iter().any(|def| def.kind == DefKind::Route) {
        keys.push(Key::routes());
    }
    each_flow(facts, |name, flow, _| {
        let is_local = matches!(flow, Flow::Assignment(at) if matches!(facts.wiring.stores[at].target, Destination::Whole(Expr::Def(_)) | Destination::Inside(Expr::Def(_))));
        keys.extend((!is_local).then(|| Key::flows(adapter, facts.name(name).hash)));
    });
    for id in facts.def_ids().filter(|&id| adapter.spec.untyped.is_some() && facts[id].symbol == Some(id)) {
        let name = facts.name(facts[id].name).hash;
        keys.extend(facts.owner_of(id).map(|_| Key::member(adapter, name)));
        keys.extend((facts[id].kind == DefKind::Property).then(|| Key::property(adapter, name)));
    }
}

/// Each key stands for all the code around the places that it is about.
pub fn fingerprints(file: &File, add: &mut impl FnMut(Key, u64)) {
    let facts = &file.facts;
    let digests: FxHashMap<_, _> = facts.regions.iter().map(|region| (region.key, region.text)).collect();
    let print = |region: u32| combine(region.into(), digests.get(&region).copied().unwrap_or_default().into());
    each_flow(facts, |name, flow, scope| {
        let key = if matches!(flow, Flow::Call(_)) { Key::flows_in } else { Key::stores_in };
        add(key(file, facts.name(name).hash), print(facts.region_of(scope)));
    });
    for listener in &facts.wiring.listeners {
        let key = Key::flows_in(file, facts.name(listener.signal.key).hash);
        add(key, combine(listener.caller.into(), print(facts.region_of(listener.signal.scope))));
    }
    for mount in &facts.wiring.mounts {
        add(Key::routes(), combine(facts.name(mount.prefix).hash, print(facts.region_of(mount.scope))));
    }
    for route in facts.defs.iter().filter(|def| def.kind == DefKind::Route) {
        add(Key::routes(), combine(route.key.into(), route.region.into()));
    }
}
