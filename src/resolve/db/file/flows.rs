//! Finds the places where a file gives values to something, by that thing's name.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::File;
use crate::ir::facts::{DefId, Expr, ExprId, ExprNode, Facts, Name, NameId, Site, SiteId};
use crate::ir::wiring::{Assignment, Destination};
use crate::language::spec::Strategy;

/// The first four tables are by the hash of a name.
#[derive(Default)]
pub struct FlowIndex {
    calls: FxHashMap<u64, SmallVec<[ExprId; 2]>>,
    /// Positions in `Wiring::stores`.
    assignments: FxHashMap<u64, SmallVec<[usize; 2]>>,
    /// Positions in `Wiring::listeners`.
    listeners: FxHashMap<u64, Vec<usize>>,
    /// By the name of a supertype.
    subtypes: FxHashMap<u64, SmallVec<[DefId; 2]>>,
    /// The members that are taken from each variable.
    members_used: FxHashMap<Variable, SmallVec<[SiteId; 4]>>,
}

/// The key of a function, and a name in it.
type Variable = (u32, NameId);

impl FlowIndex {
    pub(super) fn of(file: &File) -> Self {
        let (facts, mut index) = (&file.facts, Self::default());
        for (call, callee) in calls_with_code(facts) {
            index.calls.entry(facts.name(callee.name).hash).or_default().push(call);
        }
        for (position, assignment) in facts.wiring.assignments.iter().enumerate() {
            index.assignments.entry(facts.name(assignment.name).hash).or_default().push(position);
        }
        for (position, listener) in facts.wiring.listeners.iter().enumerate() {
            index.listeners.entry(facts.name(listener.signal.key).hash).or_default().push(position);
        }
        for (supertype, id) in supertype_names(file) {
            index.subtypes.entry(supertype).or_default().push(id);
        }
        for id in facts.site_ids() {
            if let Some(variable) = variable_of(file, id) {
                index.members_used.entry(variable).or_default().push(id);
            }
        }
        index
    }

    pub fn calls_of(&self, name: Name) -> &[ExprId] {
        self.calls.get(&name.hash).map_or(&[], SmallVec::as_slice)
    }

    pub fn assignments_to(&self, name: Name) -> &[usize] {
        self.assignments.get(&name.hash).map_or(&[], SmallVec::as_slice)
    }

    pub fn subtypes_of(&self, name: Name) -> &[DefId] {
        self.subtypes.get(&name.hash).map_or(&[], SmallVec::as_slice)
    }

    pub fn listeners(&self, key: Name) -> &[usize] {
        self.listeners.get(&key.hash).map_or(&[], Vec::as_slice)
    }

    pub fn members_beside(&self, file: &File, member: SiteId) -> &[SiteId] {
        variable_of(file, member).and_then(|variable| self.members_used.get(&variable)).map_or(&[], SmallVec::as_slice)
    }
}

fn variable_of(file: &File, member: SiteId) -> Option<Variable> {
    Some((file.facts[member].caller, file.facts[file.object_of(member)?].name))
}

/// The calls that may pass a function or an object of the project, each with the site that names its callee.
pub fn calls_with_code(facts: &Facts) -> impl Iterator<Item = (ExprId, &Site)> {
    (0..).map(ExprId).zip(&facts.expr_nodes).filter_map(|(id, node)| {
        let ExprNode::Call { arguments, .. } = node else { return None };
        let passes_code = arguments.iter().any(|&argument| facts.may_hold_code(argument));
        Some((id, &facts[passes_code.then(|| facts.called_site(id))??]))
    })
}

/// Whether an assignment's target is known to be in its own file.
pub fn is_local_assignment(assignment: &Assignment) -> bool {
    matches!(assignment.target, Destination::Variable(Expr::Def(_)) | Destination::Inside(Expr::Def(_)))
}

/// Each type with the hash of each of its supertypes' names, as their own modules have them. Only untyped languages and
/// Rust search downwards.
pub fn supertype_names(file: &File) -> impl Iterator<Item = (u64, DefId)> {
    let (facts, spec) = (&file.facts, &file.adapter.spec);
    facts.def_ids().filter(|_| spec.untyped.is_some() || spec.uses(Strategy::RustTraits)).flat_map(move |id| {
        let sites = facts[id].supertypes.iter().filter_map(|&supertype| facts.head_of(supertype)).map(|it| &facts[it]);
        let names = sites.flat_map(|site| {
            let written = facts.name(site.name);
            [Some(written), facts.imported_name(site).filter(|imported| *imported != written)]
        });
        names.flatten().map(move |name| (name.hash, id))
    })
}
