//! Follows the mounts outwards from a place, to all the prefixes that its routes are served under.

use super::mounts::{id_of, routers_of};
use super::paths;
use crate::ir::facts::{DefKind, Expr};
use crate::ir::wiring::routing::{Mount, Place, RouteFlags};
use crate::resolve::calls::Call;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef, Key, MountTable, RouterId};
use crate::resolve::types;
use crate::resolve::value::{Candidate, Value};

/// Mounts that are followed outwards from one route. Routers that share their mounts have very many paths.
const MAX_STEPS: usize = 256;
/// Mounts inside each other, which bounds the stack.
const MAX_DEPTH: usize = 64;

/// What one mount adds.
#[derive(Clone, PartialEq)]
pub struct Step<'p> {
    pub path: String,
    pub namespace: &'p str,
    /// The hash of its file's path and its rank there, if it decides when the routes are tried.
    pub rank: Option<(u64, u32)>,
}

/// The outermost mount comes first.
type Prefix<'p> = Vec<Step<'p>>;

pub struct Prefixes<'a, 'p> {
    cx: &'a Context<'p>,
    table: &'a MountTable,
    /// The routers that have led here, since routers may be mounted in each other.
    passed: Vec<RouterId>,
    room: usize,
}

impl<'a, 'p> Prefixes<'a, 'p> {
    pub fn new(cx: &'a Context<'p>, table: &'a MountTable) -> Self {
        Self { cx, table, passed: Vec::new(), room: 0 }
    }

    /// Never empty. Past the limits, the outer part of some is missing.
    pub fn at(&mut self, file: FileRef<'p>, place: Place) -> Vec<Prefix<'p>> {
        self.room = MAX_STEPS;
        self.of_place(file, place)
    }

    /// The base URL of a client, if it has one.
    pub fn base_of(&self, file: FileRef<'p>, client: Expr) -> Option<String> {
        let mut mounts = self.mounts_of(&routers_of(self.cx, file, client)).into_iter();
        let (file, base) = mounts.find(|(_, mount)| mount.flags.contains(RouteFlags::CLIENT))?;
        Some(paths::of_request(self.cx, file, &base.path))
    }

    fn of_place(&mut self, file: FileRef<'p>, place: Place) -> Vec<Prefix<'p>> {
        let mut prefixes =
            (!self.table.is_empty()).then(|| self.of_first_mounted(file, place)).flatten().unwrap_or_default();
        prefixes.extend(prefixes.is_empty().then(Vec::new));
        let mut distinct: Vec<Prefix> = Vec::new();
        for prefix in prefixes {
            let spelled = |prefix: &Prefix| {
                prefix.iter().map(|step| step.path.clone()).filter(|it| !it.is_empty()).collect::<Vec<_>>()
            };
            distinct.extend(distinct.iter().all(|known| spelled(known) != spelled(&prefix)).then_some(prefix));
        }
        distinct
    }

    fn of_first_mounted(&mut self, file: FileRef<'p>, place: Place) -> Option<Vec<Prefix<'p>>> {
        let named = place.named.map(|name| RouterId::Named(file.name(name).hash));
        let given =
            self.of_router(named.as_slice()).or_else(|| self.of_router(&routers_of(self.cx, file, place.router)));
        if let Some(prefixes) = given.or_else(|| self.of_parameter(file, place.router)) {
            return Some(prefixes);
        }
        for around in place.holder.map(|holder| file.def(holder)).into_iter().chain(file.owners_around(place.scope)) {
            let inherits = around.kind().has_members() && !place.has_prefix;
            if let Some(prefixes) =
                self.of_router(&[id_of(around)]).or_else(|| inherits.then(|| self.inherited(around))?)
            {
                return Some(prefixes);
            }
        }
        self.of_router(&[RouterId::File(file.path_hash())])
    }

    /// `None` if no mount applies to the router, of which `ids` are all the names.
    fn of_router(&mut self, ids: &[RouterId]) -> Option<Vec<Prefix<'p>>> {
        let mut mounts = self.mounts_of(ids);
        mounts.retain(|(_, mount)| !mount.flags.intersects(RouteFlags::CLIENT | RouteFlags::INHERITED));
        let (own, taking): (Vec<_>, Vec<_>) =
            mounts.into_iter().partition(|(_, it)| it.flags.contains(RouteFlags::OWN));
        let (maker_file, maker) = *own.last().or(taking.first())?;
        self.passing(ids, |search| {
            let own_steps: Vec<_> = own.iter().rev().map(|&(file, mount)| search.step(file, mount)).collect();
            let mut all = Vec::new();
            if taking.is_empty() {
                all.extend(
                    search
                        .of_place(maker_file, maker.place)
                        .into_iter()
                        .map(|outer| [outer, own_steps.clone()].concat()),
                );
            }
            for &(file, mount) in taking.iter().take(search.room) {
                search.room = search.room.saturating_sub(1);
                let mut inner = vec![search.step(file, mount)];
                // A mount that replaces the router's own path leaves its namespace, unless it gives one.
                let replaces = mount.flags.contains(RouteFlags::REPLACES);
                let kept = own_steps.iter().filter(|_| !replaces || mount.namespace.is_none()).cloned();
                inner.extend(kept.map(|step| if replaces { Step { path: String::new(), ..step } } else { step }));
                all.extend(search.of_place(file, mount.place).into_iter().map(|outer| [outer, inner.clone()].concat()));
            }
            all
        })
    }

    /// A router that a function is given has the prefixes of the arguments.
    fn of_parameter(&mut self, file: FileRef<'p>, router: Expr) -> Option<Vec<Prefix<'p>>> {
        let cx = self.cx;
        let parameter = paths::variable(cx, file, router).filter(|def| def.kind() == DefKind::Parameter)?;
        let function = parameter.file().owner_of(parameter.scope()).filter(|function| function.is_named())?;
        let callers = cx.publishers_near(Key::flows(file.adapter(), function.name().hash), file);
        let calls =
            callers.flat_map(|file| file.calls_of(function.name()).iter().filter_map(move |&id| Call::at(file, id)));
        let place_of = |call: Call<'p>| {
            let site = call.file.called_site(call.id)?;
            let called = types::eval(cx, call.file, call.callee).iter().find_map(|value| match value {
                Value::Function(called) if called.def == function => Some(Candidate::clone(called)),
                _ => None,
            })?;
            let (router, _) = call.pairs(&called).into_iter().find(|(_, given)| *given == parameter)?;
            let scope = call.file.site(site).scope;
            Some((call.file, Place { named: None, router, holder: None, scope, has_prefix: true, rank: 0 }))
        };
        let places: Vec<_> = calls.filter_map(place_of).take(self.room).collect();
        self.room -= places.len();
        let outwards =
            |search: &mut Self| places.iter().flat_map(|&(file, place)| search.of_place(file, place)).collect();
        self.passing(&[id_of(parameter)], outwards).filter(|prefixes| prefixes.iter().any(|it| !it.is_empty()))
    }

    /// The prefix that the nearest ancestor gives the routes in its body.
    fn inherited(&self, class: DefRef<'p>) -> Option<Vec<Prefix<'p>>> {
        let ancestors: Vec<_> = types::ancestors(self.cx, class).iter().filter_map(Value::class).map(id_of).collect();
        let (file, mount) =
            self.mounts_of(&ancestors).into_iter().find(|(_, it)| it.flags.contains(RouteFlags::INHERITED))?;
        Some(vec![vec![self.step(file, mount)]])
    }

    /// Does `work` unless the way has passed these routers already, or is too long.
    fn passing(
        &mut self,
        ids: &[RouterId],
        work: impl FnOnce(&mut Self) -> Vec<Prefix<'p>>,
    ) -> Option<Vec<Prefix<'p>>> {
        let depth = self.passed.len();
        if depth >= MAX_DEPTH || ids.iter().any(|id| self.passed.contains(id)) {
            return None;
        }
        self.passed.extend(ids.first());
        let prefixes = work(self);
        self.passed.truncate(depth);
        Some(prefixes)
    }

    fn mounts_of(&self, ids: &[RouterId]) -> Vec<(FileRef<'p>, &'p Mount)> {
        let mut places = Vec::new();
        for place in ids.iter().filter_map(|id| self.table.get(id)).flatten().take(MAX_STEPS) {
            places.extend((!places.contains(place)).then_some(*place));
        }
        let mount =
            |(file, index)| self.cx.db.file_with_id(file).and_then(|file| Some((file, file.mounts().get(index)?)));
        places.into_iter().filter_map(mount).collect()
    }

    fn step(&self, file: FileRef<'p>, mount: &Mount) -> Step<'p> {
        Step {
            path: paths::of_route(self.cx, file, &mount.path),
            namespace: mount.namespace.map_or("", |namespace| file.name(namespace).text),
            rank: (!mount.flags.contains(RouteFlags::OWN)).then_some((file.path_hash(), mount.place.rank)),
        }
    }
}
