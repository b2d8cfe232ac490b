//! The calls that written types do not explain: on untyped values, through callbacks, and by a framework's rules.
//!
//! While it follows flows, the linker evaluates the same expressions but also follows values backwards through arguments
//! and assignments. It does so only where what is written leaves a gap, and all that it finds then is a guess.

mod containers;
mod families;
mod flows;
mod index;
mod routes;
mod signals;
mod triggers;

use super::calls::Call;
use super::db::keys::Key;
use super::limits::MAX_ENTRIES;
use super::linker::Linker;
use super::names::lexical::NameQuery;
use super::targets::{Outcome, Resolution, Target};
use super::value::{Candidate, Candidates, DefRef, Value, Values};
use crate::base::{Evidence, Role, SymbolId, Via};
use crate::ir::facts::{DefId, DefKind, Expr, ExprId, Flags, Lookup, Name, SiteId, WantedKind};
pub use containers::{container_of, contents_of};
pub use families::Family;
pub use index::{FlowIndex, fingerprints, published_keys};

/// What the written types leave open at a site.
enum Gap {
    /// Which object a member is taken from.
    Receiver,
    /// Which function a variable holds.
    Callee,
    /// Which types fit an interface without naming it.
    Implementers,
}

impl<'p> Linker<'p> {
    /// The targets to add to those that the syntax or a server has `settled` for one of this file's sites.
    pub fn infer(&mut self, id: SiteId, settled: &Resolution) -> Vec<Target> {
        let Some(gap) = self.gap_at(id, settled) else { return Vec::new() };
        let (mut targets, is_cut_off) =
            self.with_cutoff(|linker| linker.following_flows(|linker| linker.fill(gap, id)));
        targets.retain(|new| !settled.targets.iter().any(|known| known.symbol == new.symbol && known.role == new.role));
        let site = &self.file.facts[id];
        if is_cut_off && !settled.is_guess {
            targets.push(Target::direct(
                SymbolId::unresolved(self.file.facts.name(site.name).text),
                site.role,
                Evidence::Unresolved,
            ));
        }
        targets
    }

    /// This file's functions that one of the project's own takes as a decorator, and so may call from anywhere.
    pub fn decorated(&mut self) -> Vec<DefId> {
        let (file, mut decorated) = (self.file, Vec::new());
        for call in (0..file.facts.expr_nodes.len() as u32).filter_map(|id| Call::at(file, ExprId(id))) {
            let &[Expr::Def(function)] = call.arguments else { continue };
            let def = &file.facts[function];
            let decorator =
                file.facts.called_site(call.id).filter(|_| def.symbol == Some(function) && def.context.is_none());
            if decorator.is_some_and(|site| {
                self.candidates(file, site)
                    .found
                    .iter()
                    .any(|found| found.def.kind.is_callable() && !found.def.is_stub())
            }) {
                decorated.push(function);
            }
        }
        decorated
    }

    fn fill(&mut self, gap: Gap, id: SiteId) -> Vec<Target> {
        let file = self.file;
        let call = file.facts[id].call.and_then(|call| Call::at(file, call));
        let candidates = self.candidates(file, id);
        let mut targets = Vec::new();
        for found in &candidates.found {
            let is_declared = found.def.is(Flags::SIGNATURE) || self.is_of_structural_type(found.def);
            match (&gap, found.def.kind) {
                (Gap::Receiver, DefKind::Property) if candidates.found.len() == 1 => {
                    targets.extend(self.running(found, Via::Implicit))
                }
                (Gap::Receiver, DefKind::Function) if call.is_some() => {
                    targets.extend(self.running(found, Via::Direct))
                }
                (Gap::Implementers, DefKind::Function) if !is_declared => {
                    targets.extend(self.running(found, Via::Dispatch))
                }
                _ => {}
            }
        }
        if let Some(call) =
            call.filter(|_| candidates.found.iter().any(is_held) || candidates.others.iter().any(Value::is_container))
        {
            let callees = self.eval(file, call.callee);
            targets.extend(self.run_by(&callees, Via::Callback));
        }
        targets
    }

    fn gap_at(&mut self, id: SiteId, settled: &Resolution) -> Option<Gap> {
        let (file, site) = (self.file, &self.file.facts[id]);
        let (written, is_call) = (self.candidates(file, id), site.call.is_some());
        if is_call && written.found.iter().any(is_held) {
            return Some(Gap::Callee);
        }
        let is_open = written.others.is_guess || written.others.has_unknown();
        if is_open && self.rules.untyped.is_some() && matches!(site.lookup, Lookup::Member(_)) {
            if !settled.is_guess {
                let names_data =
                    |target: &Target| self.definition(target.symbol).is_some_and(|def| def.kind.holds_a_value());
                return (is_call && settled.outcome != Outcome::Library && settled.targets.iter().any(names_data))
                    .then_some(Gap::Callee);
            }
            let name = file.facts.name(site.name);
            let is_known =
                self.is_published(if is_call { Key::member } else { Key::property }(file.adapter, name.hash));
            return (is_known || is_call && !file.members_named(name).is_empty()).then_some(Gap::Receiver);
        }
        (is_call && written.found.iter().any(|found| self.is_of_structural_type(found.def)))
            .then_some(Gap::Implementers)
    }

    fn is_of_structural_type(&self, member: DefRef) -> bool {
        member.owner().is_some_and(|owner| owner.is(Flags::STRUCTURAL) && !owner.is_stub())
    }

    /// What calling the values runs.
    fn run_by(&mut self, values: &Values<'p>, via: Via) -> Vec<Target> {
        let mut targets = Vec::new();
        for value in values.iter() {
            match value {
                Value::Function(function) => targets.extend(self.running(function, via)),
                Value::Type(made) if !made.is_parameter() => {
                    let constructors = self.methods_of(&Value::Instance(made.clone()), &self.rules.types.constructors);
                    let own: Vec<_> = constructors.found.iter().filter_map(|found| self.running(found, via)).collect();
                    let class = own.is_empty().then(|| self.running(&Candidate::plain(made.def), via)).flatten();
                    targets.extend(own.into_iter().chain(class));
                }
                Value::Instance(_) => {
                    // Only the arguments can choose among overloads.
                    let types = &self.rules.types;
                    if types.overloading && self.methods_of(value, types.call_method.as_slice()).found.len() > 1 {
                        continue;
                    }
                    let method = self.call_method(value);
                    targets.extend(method.and_then(|method| self.running(&method, Via::Implicit)));
                }
                _ => {}
            }
        }
        self.cutoffs.note_if(values.len() >= MAX_ENTRIES);
        targets
    }

    fn methods_of(&mut self, receiver: &Value<'p>, names: &'p [String]) -> Candidates<'p> {
        let mut all = Candidates::default();
        for name in names {
            all.absorb(
                self.member(receiver, NameQuery { name: Name::new(name), want: WantedKind::Function, from: self.file }),
            );
        }
        all
    }

    fn running(&mut self, function: &Candidate<'p>, via: Via) -> Option<Target> {
        let symbol = match function.def.kind {
            DefKind::Alias => self.prefix_id(function.def),
            kind if kind.is_callable() => self.body_of(function.def).unwrap_or(function.def).symbol(),
            _ => function.def.symbol(),
        }?;
        let evidence = if function.wiring.is_some() { Evidence::Rule } else { Evidence::Inferred };
        Some(Target {
            symbol,
            role: Role::Call,
            via,
            evidence,
            receiver: self.dispatch_below(function),
            wiring: function.wiring,
        })
    }

    /// Stands for all methods with a prefix, as a library's method stands for its overrides.
    pub fn prefix_id(&mut self, marker: DefRef<'p>) -> Option<SymbolId> {
        Some(self.type_id(marker.owner()?)?.library_member(marker.prefix()?))
    }
}

fn is_held(found: &Candidate) -> bool {
    found.def.kind.holds_a_value() || found.def.kind == DefKind::Property
}
