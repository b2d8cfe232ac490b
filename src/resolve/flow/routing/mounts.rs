//! Which router an expression means, and which mounts apply to each router.

use crate::ir::facts::{DefKind, Expr, ExprNode};
use crate::ir::wiring::routing::{Mounted, RouteFlags};
use crate::resolve::context::Context;
use crate::resolve::db::{Db, DefRef, FileRef, Key, MountTable, RouterId};
use crate::resolve::value::{Module, Value};
use crate::resolve::{names, types};

/// Variables, calls and lists that are followed from one expression, on all its ways together.
const MAX_STEPS: usize = 64;

/// Those of the home file's language.
pub fn all(db: &Db) -> MountTable {
    let (cx, home, mut table) = (Context::new(db), db.home(), MountTable::default());
    for file in db.publishers(Key::mounts(home.adapter())).chain(Some(home).filter(|home| home.is_test())) {
        for (index, mount) in file.mounts().iter().enumerate() {
            let routers = match mount.router {
                Mounted::Named(name) => vec![RouterId::Named(file.name(name).hash)],
                Mounted::File => vec![RouterId::File(file.path_hash())],
                Mounted::Value(value) if mount.flags.intersects(RouteFlags::OWN | RouteFlags::INHERITED) => {
                    routers_of(&cx, file, value).into_iter().take(1).collect()
                }
                Mounted::Value(value) => RouterSearch::run(&cx, file, value, true),
            };
            routers
                .into_iter()
                .for_each(|router| table.entry(router).or_default().extend(file.id().map(|id| (id, index))));
        }
    }
    table
}

/// What an expression that routes are added to stands for: a variable, then what that is assigned, and so on.
pub fn routers_of<'p>(cx: &Context<'p>, file: FileRef<'p>, router: Expr) -> Vec<RouterId> {
    RouterSearch::run(cx, file, router, false)
}

pub fn id_of(def: DefRef) -> RouterId {
    RouterId::Definition(def.file().path_hash(), def.canonical().id())
}

struct RouterSearch<'a, 'p> {
    cx: &'a Context<'p>,
    /// What is mounted also takes in the function that makes it, and a module that gives it.
    is_mounted: bool,
    steps: usize,
    found: Vec<RouterId>,
}

impl<'a, 'p> RouterSearch<'a, 'p> {
    fn run(cx: &'a Context<'p>, file: FileRef<'p>, router: Expr, is_mounted: bool) -> Vec<RouterId> {
        let mut search = Self { cx, is_mounted, steps: 0, found: Vec::new() };
        search.expression(file, router);
        search.found
    }

    fn expression(&mut self, file: FileRef<'p>, router: Expr) {
        self.steps += 1;
        match router {
            _ if self.steps > MAX_STEPS => {}
            Expr::Def(def) => self.definition(file.def(def)),
            Expr::Site(site) => {
                let candidates = names::candidates(self.cx, file, site);
                candidates.defs().for_each(|def| self.definition(def));
                for other in candidates.others.iter() {
                    if let (&Value::Module(Module::Scope(module, _)), true) = (other, self.is_mounted) {
                        self.add(RouterId::File(module.path_hash()));
                    }
                }
            }
            Expr::Node(id) => match file.node(id) {
                ExprNode::Call { callee, .. } => {
                    self.add(RouterId::Made(file.path_hash(), id));
                    if self.is_mounted {
                        self.expression(file, *callee);
                    }
                }
                ExprNode::Tuple(parts) | ExprNode::Either(parts) | ExprNode::Literal { contents: parts, .. } => {
                    parts.iter().for_each(|&part| self.expression(file, part));
                }
                ExprNode::Spread(inner) | ExprNode::Keyword { value: inner, .. } => self.expression(file, *inner),
                _ => {}
            },
            _ => {}
        }
    }

    fn definition(&mut self, def: DefRef<'p>) {
        if def.is_stub() || !self.add(id_of(def)) {
            return;
        }
        if def.kind().has_members() {
            // A class has the routes that it inherits.
            let ancestors = types::ancestors(self.cx, def);
            ancestors.iter().filter_map(Value::class).filter(|it| !it.is_stub()).for_each(|it| _ = self.add(id_of(it)));
        } else if matches!(def.kind(), DefKind::Variable | DefKind::Field)
            && let Some(value) = def.value()
        {
            // The elements of a list are routes, and no routers.
            let is_list = matches!(value, Expr::Node(id) if matches!(def.file().node(id), ExprNode::Literal { .. }));
            self.expression(def.file(), if is_list { Expr::Unknown } else { value });
        }
    }

    /// Returns whether it is new.
    fn add(&mut self, router: RouterId) -> bool {
        let is_new = !self.found.contains(&router);
        self.found.extend(is_new.then_some(router));
        is_new
    }
}
