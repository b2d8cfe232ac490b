//! The calls that declared types do not explain: on untyped values, through callbacks, and by a framework's rules.
//!
//! [`Flows`] evaluates the same expressions as the other parts, in a context of its own that also follows values back
//! through arguments and assignments. It does so only where the declarations leave a gap, and what it finds is a guess.

mod callees;
mod gaps;
mod inference;
mod origins;
mod receivers;
mod routes;
mod tracer;
mod triggers;

use std::rc::Rc;

use super::context::Context;
use super::db::DefRef;
use super::resolution::{Resolution, Target};
use crate::base::{Evidence, Role};
use crate::ir::facts::SiteId;
use crate::ir::wiring::Cause;
use inference::FlowInference;
use routes::Routes;

pub struct Flows<'p> {
    cx: Context<'p>,
    routes: Routes,
}

impl<'p> Flows<'p> {
    pub fn new(declared: &Rc<Context<'p>>) -> Self {
        Self { cx: declared.with_inference(FlowInference::default()), routes: Routes::default() }
    }

    /// The context in which values are followed.
    pub fn context(&self) -> &Context<'p> {
        &self.cx
    }

    /// The targets to add to those that the syntax or a server has `settled` for a site of the home file.
    pub fn infer(&self, id: SiteId, settled: &Resolution) -> Vec<Target> {
        let Some(gap) = gaps::gap_at(self.cx.declared(), id, settled) else { return Vec::new() };
        let (mut targets, is_cut_off) = self.cx.with_cutoff(|| gaps::fill(&self.cx, gap, id));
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
        let (mut targets, is_cut_off) = self.cx.with_cutoff(|| triggers::run_by(&self.cx, &self.routes, cause));
        if let (Cause::Implicit { method, .. }, true) = (cause, is_cut_off) {
            targets.iter_mut().for_each(|target| target.evidence = Evidence::Inferred);
            targets.push(Target::unresolved(self.cx.home().name(method).text, Role::Call));
        }
        targets
    }

    /// The functions that serve a route of the home file.
    pub fn handlers_of(&self, route: DefRef<'p>) -> Vec<Target> {
        routes::handlers_of(&self.cx, route)
    }
}
