//! The calls that declared types do not explain: on untyped values, through callbacks, and by a framework's rules.
//!
//! [`Flows`] evaluates the same expressions as the other parts, in a context of its own that also follows values back
//! through arguments and assignments. It does so only where the declarations leave a gap, and what it finds is a guess.

mod callees;
mod gaps;
mod hooks;
mod inference;
mod receivers;
mod routing;
mod subclasses;
mod tables;
mod templates;
mod tracer;
mod triggers;

use std::rc::Rc;

use super::context::Context;
use super::db::DefRef;
use super::resolution::{Resolution, Target};
use crate::base::{Evidence, Role, SymbolId};
use crate::ir::facts::SiteId;
use crate::ir::wiring::Cause;
pub use callees::names_its_function;
use inference::FlowInference;
pub use receivers::ArgumentCounts;
pub use routing::Declared as DeclaredRoutes;
use routing::Routing;

pub struct Flows<'p> {
    cx: Context<'p>,
    routing: Routing,
}

impl<'p> Flows<'p> {
    pub fn new(declared: &Rc<Context<'p>>) -> Self {
        Self { cx: declared.with_inference(FlowInference::default()), routing: Routing::default() }
    }

    /// The context in which values are followed.
    pub fn context(&self) -> &Context<'p> {
        &self.cx
    }

    /// The targets to add to those that the syntax or a server has `settled` for a site of the home file.
    pub fn infer(&self, id: SiteId, settled: &Resolution) -> Vec<Target> {
        let gap = gaps::gap_at(self.cx.declared(), id, settled);
        let fill = || gap.map(|gap| gaps::fill(&self.cx, gap, id)).unwrap_or_default();
        let (mut targets, is_cut_off) = self.cx.with_cutoff(fill);
        targets.extend(hooks::run_at(self.cx.declared(), id));
        targets.retain(|new| !settled.targets.iter().any(|known| known.symbol == new.symbol && known.role == new.role));
        // A site that is a guess is already listed under its name.
        if is_cut_off && !settled.is_guess {
            let (file, site) = (self.cx.home(), self.cx.home().site(id));
            targets.push(Target::unresolved(file.name(site.name).text, site.role));
        }
        targets
    }

    /// What a trigger of the home file runs.
    pub fn triggered_by(&self, cause: Cause) -> Vec<Target> {
        let (mut targets, is_cut_off) = self.cx.with_cutoff(|| triggers::run_by(&self.cx, &self.routing, cause));
        if let (Cause::Implicit { method, .. }, true) = (cause, is_cut_off) {
            targets.iter_mut().for_each(|target| target.evidence = Evidence::Inferred);
            targets.push(Target::unresolved(self.cx.home().name(method).text, Role::Call));
        }
        targets
    }

    /// The functions that serve a route of the home file.
    pub fn handlers_of(&self, route: DefRef<'p>) -> Vec<Target> {
        routing::handlers_of(&self.cx, route)
    }

    pub fn routes(&self) -> DeclaredRoutes {
        self.routing.declared(self.cx.declared())
    }

    /// The tables that hold the instances of a class.
    pub fn tables_of(&self, model: DefRef<'p>) -> Vec<SymbolId> {
        tables::of_model(self.cx.declared(), model)
    }

    pub fn has_table(&self, name: &str) -> bool {
        !tables::named(self.cx.declared(), self.cx.home(), name).is_empty()
    }
}
