//! From a place that builds a message to the arms that take it.
//!
//! Errors, syntax trees and states are built and matched just as messages are, so these links are no edges of the
//! graph. Only the search for a path follows them.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{FileId, SymbolId, SymbolKind};
use crate::query::snapshot::Snapshot;
pub use crate::store::{MessageArm, MessageBuild};

/// A value that more functions match is taken for data, unless it is seen to be sent.
const MAX_TAKERS_OF_UNSENT: usize = 3;

/// Hands out each arm once for all the builds of one sort, so that the work is their sum and not their product.
#[derive(Default)]
pub struct Deliveries {
    waiting: FxHashMap<Sort, ArmsByInner>,
}

/// All about a build that decides which arms can take it, but for the message inside it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Sort {
    message: SymbolId,
    is_sent: bool,
    is_in_test: bool,
    preferred_file: Option<FileId>,
}

/// A variant inside a message, after the file and name of its enum.
type Inner = Option<((FileId, String), SymbolId)>;
type ArmsByInner = BTreeMap<Option<(FileId, String)>, BTreeMap<Option<SymbolId>, Vec<MessageArm>>>;

impl Deliveries {
    /// The arms that take what is built, and that no earlier build of its sort was given. In reading order.
    pub fn arms_for(&mut self, snapshot: &Snapshot, build: &MessageBuild) -> Result<Vec<MessageArm>> {
        let sort = Sort {
            message: build.site.message,
            is_sent: build.is_sent,
            is_in_test: snapshot.file_of(build.site.caller)?.is_test,
            preferred_file: build.site.caller.file().filter(|_| build.prefers_own_file),
        };
        let waiting = match self.waiting.entry(sort) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => slot.insert(by_inner(snapshot, arms_taking(snapshot, sort)?)?),
        };
        if waiting.is_empty() {
            return Ok(Vec::new());
        }
        // An arm that asks for another variant of the inner enum does not take it, and goes on waiting.
        let (owner, variant) = inner_variant(snapshot, build.site.message, build.site.inner)?.unzip();
        let of_same_enum = owner.is_some().then(|| waiting.remove(&owner)).flatten();
        let mut arms: Vec<_> =
            std::mem::take(waiting).into_values().flat_map(BTreeMap::into_values).flatten().collect();
        if let Some(mut by_variant) = of_same_enum {
            arms.extend(by_variant.remove(&variant).into_iter().flatten());
            waiting.insert(owner, by_variant);
        }
        let mut keyed =
            arms.into_iter().map(|arm| Ok((snapshot.file_of(arm.site.caller)?, arm))).collect::<Result<Vec<_>>>()?;
        keyed.sort_by(|(a, x), (b, y)| (a, x.site.position).cmp(&(b, y.site.position)));
        Ok(keyed.into_iter().map(|(_, arm)| arm).collect())
    }
}

pub fn builds_by(snapshot: &Snapshot, symbol: SymbolId) -> Result<Vec<MessageBuild>> {
    snapshot.store.builds_by(symbol)
}

fn arms_taking(snapshot: &Snapshot, sort: Sort) -> Result<Vec<MessageArm>> {
    let mut named = snapshot.store.arms_naming(sort.message, sort.preferred_file)?;
    if named.is_empty() && sort.preferred_file.is_some() {
        named = snapshot.store.arms_naming(sort.message, None)?;
    }
    let (mut arms, mut takers) = (Vec::new(), FxHashSet::default());
    for arm in named.into_iter().filter(|arm| sort.is_sent || !arm.takes_only_sent) {
        let is_in_test = snapshot.file_of(arm.site.caller)?.is_test;
        takers.extend((!is_in_test).then_some(arm.site.caller));
        arms.extend((sort.is_in_test || !is_in_test).then_some(arm));
    }
    Ok(if sort.is_sent || takers.len() <= MAX_TAKERS_OF_UNSENT { arms } else { Vec::new() })
}

fn by_inner(snapshot: &Snapshot, arms: Vec<MessageArm>) -> Result<ArmsByInner> {
    let mut grouped = ArmsByInner::new();
    for arm in arms {
        let (owner, variant) = inner_variant(snapshot, arm.site.message, arm.site.inner)?.unzip();
        grouped.entry(owner).or_default().entry(variant).or_default().push(arm);
    }
    Ok(grouped)
}

/// A variant of the message's own enum does not count, since in a pattern it is most often an alternative.
fn inner_variant(snapshot: &Snapshot, message: SymbolId, inner: Option<SymbolId>) -> Result<Inner> {
    let Some(inner) = inner else { return Ok(None) };
    let (owner, own) = (enum_of(snapshot, inner)?, enum_of(snapshot, message)?);
    Ok(owner.filter(|owner| Some(owner) != own.as_ref()).map(|owner| (owner, inner)))
}

fn enum_of(snapshot: &Snapshot, id: SymbolId) -> Result<Option<(FileId, String)>> {
    let Some(file) = id.file() else { return Ok(None) };
    let symbol = snapshot.symbol(id)?;
    Ok((symbol.kind == SymbolKind::Variant).then(|| (file, symbol.container().to_owned())))
}
