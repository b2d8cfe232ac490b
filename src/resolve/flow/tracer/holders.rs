//! The calls that run a function under another name: that of a variable or a parameter which holds it.
//!
//! Only the home file is searched for the places that hand a function over, since only that is read as a whole.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use crate::ir::facts::{DefId, Expr, ExprId, ExprNode};
use crate::resolve::calls::{self, Call};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef};
use crate::resolve::value::{Candidate, Value};
use crate::resolve::{names, types};

/// Variables and parameters in a row that a function is followed through.
const MAX_STEPS: u32 = 3;
/// Places that hand over something of one name, and holders of one function.
const MAX_PLACES: usize = 16;

/// A closure, or the hash of a name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Handed {
    Closure(DefId),
    Named(u64),
}

/// What a value is written as, with the definition or the call that it belongs to.
#[derive(Clone, Copy)]
enum Place {
    Value(DefId),
    Result(DefId),
    Argument(ExprId),
    /// A closure is called where it is written.
    Callee(ExprId),
}

/// The places of the home file at which each function, variable and parameter is used as a value.
#[derive(Default)]
pub struct Handovers(OnceCell<FxHashMap<Handed, Vec<(Expr, Place)>>>);

/// Where a function has got to.
#[derive(Default)]
pub struct Reach<'p> {
    pub holders: Vec<DefRef<'p>>,
    pub immediate_calls: Vec<Call<'p>>,
}

impl Handovers {
    pub fn reach_of<'p>(&self, cx: &Context<'p>, function: DefRef<'p>) -> Reach<'p> {
        let (cx, home) = (cx.declared(), cx.home());
        let (mut reach, mut latest) = (Reach::default(), vec![function]);
        for _ in 0..MAX_STEPS {
            let known = reach.holders.len();
            latest.into_iter().filter(|def| def.file() == home).for_each(|def| self.step(cx, def, &mut reach));
            latest = reach.holders[known..].to_vec();
        }
        reach
    }

    /// The named functions of the home file that return one of its functions by name.
    pub fn returned_by<'p>(&self, cx: &Context<'p>, function: DefRef<'p>) -> Vec<DefRef<'p>> {
        let is_followed = cx.spec.untyped.is_some() && function.file() == cx.home() && function.is_named();
        let places = is_followed.then(|| self.places(cx).get(&Handed::Named(function.name().hash))).flatten();
        let returning = places.into_iter().flatten().take(MAX_PLACES).filter_map(|&(_, place)| match place {
            Place::Result(def) => Some(cx.home().def(def)),
            _ => None,
        });
        let is_outer = |def: &DefRef| function.file().owner_of(function.scope()) == Some(*def);
        returning.filter(|def| def.is_named() && !is_outer(def)).collect()
    }

    fn places(&self, cx: &Context) -> &FxHashMap<Handed, Vec<(Expr, Place)>> {
        self.0.get_or_init(|| places_in(cx.home()))
    }

    fn step<'p>(&self, cx: &Context<'p>, def: DefRef<'p>, reach: &mut Reach<'p>) {
        let (file, places) = (cx.home(), self.places(cx));
        let by_name = def.is_named().then(|| Handed::Named(def.name().hash));
        let found = by_name.into_iter().chain([Handed::Closure(def.id())]).filter_map(|it| places.get(&it));
        for &(value, place) in found.flat_map(|places| near(file, def, places)) {
            if matches!(value, Expr::Site(it) if !names::candidates(cx, file, it).defs().any(|it| it == def)) {
                continue;
            }
            let holders = match place {
                Place::Value(holder) => vec![file.def(holder)],
                Place::Argument(call) => Call::at(file, call).map(|it| takers(cx, it, value)).unwrap_or_default(),
                Place::Result(_) => continue,
                Place::Callee(call) => {
                    reach.immediate_calls.extend(Call::at(file, call));
                    continue;
                }
            };
            for holder in holders.into_iter().filter(|it| it.is_named() && !it.is_stub()) {
                if reach.holders.len() < MAX_PLACES && !reach.holders.contains(&holder) {
                    reach.holders.push(holder);
                }
            }
        }
    }
}

/// The first of some places, which are in source order. Those of a local come after its definition.
fn near<'a>(file: FileRef, def: DefRef, places: &'a [(Expr, Place)]) -> &'a [(Expr, Place)] {
    let is_local = def.kind().holds_a_value() && !def.has_symbol();
    let first = if is_local { places.partition_point(|&(value, _)| offset_of(file, value) < def.at()) } else { 0 };
    &places[first..places.len().min(first + MAX_PLACES)]
}

fn offset_of(file: FileRef, value: Expr) -> u32 {
    if let Expr::Site(site) = value { file.site(site).at } else { u32::MAX }
}

fn places_in(file: FileRef) -> FxHashMap<Handed, Vec<(Expr, Place)>> {
    let (facts, mut places) = (file.facts(), FxHashMap::<_, Vec<_>>::default());
    let mut note = |value: Expr, place| match value {
        Expr::Def(id) => places.entry(Handed::Closure(id)).or_default().push((value, place)),
        Expr::Site(id) => {
            places.entry(Handed::Named(facts.name(facts[id].name).hash)).or_default().push((value, place))
        }
        _ => {}
    };
    for (id, value) in facts.def_ids().filter_map(|id| Some((id, facts[id].value?))) {
        note(value, if facts[id].kind.is_callable() { Place::Result(id) } else { Place::Value(id) });
    }
    for call in (0..facts.expr_nodes.len() as u32).filter_map(|id| Call::at(file, ExprId(id))) {
        if let Expr::Def(_) = call.callee {
            note(call.callee, Place::Callee(call.id));
        }
        for &argument in call.arguments {
            match argument {
                Expr::Node(id) if let ExprNode::Keyword { value, .. } = facts[id] => {
                    note(value, Place::Argument(call.id))
                }
                _ => note(argument, Place::Argument(call.id)),
            }
        }
    }
    places.values_mut().for_each(|places| places.sort_by_key(|&(value, _)| offset_of(file, value)));
    places
}

/// The parameters that a call passes an argument for.
fn takers<'p>(cx: &Context<'p>, call: Call<'p>, argument: Expr) -> Vec<DefRef<'p>> {
    let mut functions = Vec::new();
    for callee in types::eval(cx, call.file, call.callee).iter() {
        match callee {
            Value::Function(function) => functions.push(Candidate::clone(function)),
            Value::Type(made) => functions.extend(calls::constructors(cx, made, call).found),
            _ => {}
        }
    }
    let pairs = functions.iter().flat_map(|function| call.pairs(function));
    pairs.filter(|&(given, _)| given == argument).map(|(_, parameter)| parameter).collect()
}
