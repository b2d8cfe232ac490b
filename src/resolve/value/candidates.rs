//! A question about a name, and the definitions that answer it.

use smallvec::SmallVec;

use super::{MAX_LEVELS_COMPARED, Value, Values};
use crate::base::SymbolId;
use crate::ir::facts::{Name, Site, WantedKind};
use crate::resolve::db::{DefRef, FileRef};

/// Definitions of one name that a site chooses among. Each of its calls compares them all.
pub const MAX_CANDIDATES: usize = 512;
/// A name with more bindings than this is as good as unknown, unless they are functions.
const MAX_BINDINGS: usize = 48;

/// A name, and the sort of thing that it should lead to.
#[derive(Clone, Copy)]
pub struct NameQuery<'p> {
    pub name: Name<'p>,
    pub want: WantedKind,
    /// The file that asks, which decides what is within reach.
    pub from: FileRef<'p>,
}

impl<'p> NameQuery<'p> {
    /// What a site asks.
    pub fn at(from: FileRef<'p>, site: &Site) -> Self {
        Self { name: from.name(site.name), want: site.want, from }
    }

    pub fn function(name: Name<'p>, from: FileRef<'p>) -> Self {
        Self { name, want: WantedKind::Function, from }
    }
}

/// Type parameters, with what they stand for.
pub type Substitution<'p> = Vec<(DefRef<'p>, Values<'p>)>;

/// A definition, with the way by which a name led to it.
#[derive(Clone)]
pub struct Candidate<'p> {
    pub def: DefRef<'p>,
    pub receiver: Option<Value<'p>>,
    pub substitution: Substitution<'p>,
    /// The symbol in which a function was taken as a value, if a flow was followed from there.
    pub wiring: Option<SymbolId>,
}

impl<'p> Candidate<'p> {
    pub fn plain(def: DefRef<'p>) -> Self {
        Self { def, receiver: None, substitution: Vec::new(), wiring: None }
    }

    /// A member, as it is found on a value.
    pub fn on(receiver: Value<'p>, def: DefRef<'p>) -> Self {
        Self { receiver: Some(receiver), ..Self::plain(def) }
    }
}

/// What a name refers to.
#[derive(Clone, Default)]
pub struct Candidates<'p> {
    pub found: SmallVec<[Candidate<'p>; 1]>,
    /// What has no definition: modules, library items, and the unknown.
    pub others: Values<'p>,
    /// Just one of several overloads is meant, and nothing tells which.
    pub is_tied: bool,
}

impl<'p> Candidates<'p> {
    pub fn unknown() -> Self {
        Value::Unknown.into()
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty() && self.others.is_empty()
    }

    /// Whether a look-up has really found something, as opposed to something that may exist.
    pub fn is_definite(&self) -> bool {
        !self.found.is_empty() || self.others.iter().any(Value::is_definite)
    }

    pub fn defs(&self) -> impl Iterator<Item = DefRef<'p>> + Clone {
        self.found.iter().map(|found| found.def)
    }

    pub fn absorb(&mut self, other: Self) {
        self.is_tied |= other.is_tied;
        self.others.absorb(other.others);
        for found in other.found {
            if self.found.len() > if found.def.kind().is_callable() { MAX_CANDIDATES } else { MAX_BINDINGS } {
                return self.others.add(Value::Unknown);
            }
            let same_receiver = |known: &Candidate<'p>| match (&known.receiver, &found.receiver) {
                (Some(a), Some(b)) => a.resembles(b, MAX_LEVELS_COMPARED),
                (a, b) => a.is_none() && b.is_none(),
            };
            if !self.found.iter().any(|known| known.def == found.def && same_receiver(known)) {
                self.found.push(found);
            }
        }
    }

    pub fn guessed_if(mut self, is_guess: bool) -> Self {
        self.others.is_guess |= is_guess;
        self
    }

    /// `None` in place of a name that means nothing here, so that a lookup can go on elsewhere.
    pub fn non_empty(self) -> Option<Self> {
        (!self.is_empty()).then_some(self)
    }

    /// `None` unless there is a definition among them.
    pub fn defined(self) -> Option<Self> {
        (!self.found.is_empty()).then_some(self)
    }
}

impl<'p> From<Value<'p>> for Candidates<'p> {
    fn from(value: Value<'p>) -> Self {
        Values::from(value).into()
    }
}

impl<'p> From<Values<'p>> for Candidates<'p> {
    fn from(others: Values<'p>) -> Self {
        Self { others, ..Self::default() }
    }
}

impl<'p> From<Candidate<'p>> for Candidates<'p> {
    fn from(found: Candidate<'p>) -> Self {
        Self { found: SmallVec::from_buf([found]), ..Self::default() }
    }
}

impl<'p> FromIterator<Candidate<'p>> for Candidates<'p> {
    fn from_iter<I: IntoIterator<Item = Candidate<'p>>>(found: I) -> Self {
        Self { found: found.into_iter().collect(), ..Self::default() }
    }
}
