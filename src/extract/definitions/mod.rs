//! The fourth step: gives each definition its types and its value, and makes those that open no scope.
//!
//! Drafts are taken in source order, so what a type or function declares is known inside it.

mod defining_names;
mod functions;
mod owners;
mod types;
mod values;

use super::expressions::Lowerer;
use super::scopes::Scoped;
use crate::language::vocabulary::{Part, QueryFlags};
pub use defining_names::DefiningNames;

/// A file whose written definitions are complete. Of its expressions, only those that they hold are lowered.
pub struct Defined<'a> {
    pub lowerer: Lowerer<'a>,
    pub defining: DefiningNames,
}

pub fn complete(Scoped { out, drafts, bare_names, containers }: Scoped) -> Defined {
    let mut defining = DefiningNames::new(out.source());
    let defined_by = drafts.iter().filter(|(draft, _)| draft.kind.has_members() || !draft.has(QueryFlags::GENERATED));
    let defined_by = defined_by.filter_map(|(draft, def)| Some((draft.node.id, (*def)?))).collect();
    let mut lowerer = Lowerer::new(out, bare_names, defined_by);
    for (draft, def) in &drafts {
        match *def {
            Some(def) => {
                // The name inside a declarator is no `@name`, so nothing has claimed it yet.
                draft.part(Part::Pattern).and(draft.binds).into_iter().for_each(|name| defining.add(name));
                owners::complete(&mut lowerer, draft, def);
            }
            None => {
                // A nameless parameter may be no more than a function type, whose scope is not the parameter's.
                let written_in = || lowerer.out.scope_outside(draft.binds.unwrap_or(draft.node));
                let scope = containers.scope_of(&lowerer.out, draft).unwrap_or_else(written_in);
                values::define_all(&mut lowerer, &mut defining, draft, scope);
            }
        }
    }
    functions::attach_parameters(&mut lowerer.out);
    functions::attach_returns(&mut lowerer);
    Defined { lowerer, defining }
}
