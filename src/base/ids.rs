//! The small numbers by which the index knows files and symbols.

use serde::{Deserialize, Serialize};

use super::{combine, hash};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FileId(pub u32);

/// What a use points at.
///
/// A project symbol is its file and a key made from its qualified name, so its id survives any edit that leaves it
/// in place. Ids below zero stand for a library's symbol, or for a name that nothing has resolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SymbolId(pub i64);

impl SymbolId {
    /// The target of a use by which a function says that it may be called in a way that is not known.
    pub const UNFOLLOWED: Self = Self(-2);
    /// The receiver of a use whose name is taken from a module that was not found.
    pub const UNRESOLVED_MODULE: Self = Self(-3);

    pub fn new(file: FileId, key: u32) -> Self {
        Self(i64::from(file.0) << 32 | i64::from(key))
    }

    /// The symbol that stands for a whole file.
    pub fn of_file(file: FileId) -> Self {
        Self::new(file, 0)
    }

    /// Where a call of a library's method meets the overrides of it. The two may spell its type differently, so only
    /// the type's last name counts here. The call's receiver then decides which of the overrides it reaches.
    pub fn method_slot(adapter: &str, owner: &str, method: &str) -> Self {
        Self::outside(combine(hash(adapter), hash(owner))).slot(method)
    }

    /// A slot that belongs to the type or slot `self`, for something that has no symbol.
    pub fn slot(self, name: &str) -> Self {
        Self::outside(combine(self.0 as u64, hash(name)))
    }

    /// Stands in for the type `self` where it only seems to fit an interface, so that it is not listed as a subtype.
    pub fn guessed_subtype(self) -> Self {
        self.slot("guessed subtype")
    }

    /// Gathers the sites called `name` whose target is unknown.
    pub fn unresolved(name: &str) -> Self {
        Self(Self::outside(hash(name)).0 | 1)
    }

    pub fn is_unresolved(self) -> bool {
        self.0 < 0 && self.0 & 1 == 1
    }

    /// Gathers the calls of a bare `name` that nothing in scope defines.
    pub fn unbound(name: &str) -> Self {
        Self::outside(combine(0, hash(name)))
    }

    /// Stands for the messages that a text tells apart, in one family of languages.
    pub fn tag(family: &str, text: &str) -> Self {
        Self::outside(hash(family)).slot(text)
    }

    /// The file of a project symbol.
    pub fn file(self) -> Option<FileId> {
        (self.0 >= 0).then_some(FileId((self.0 >> 32) as u32))
    }

    pub fn key(self) -> u32 {
        self.0 as u32
    }

    /// 47 bits are ample, and SQLite stores them in six bytes. The lowest is left clear for `unresolved`.
    pub(super) fn outside(hash: u64) -> Self {
        Self(!((hash >> 17) as i64 | 1))
    }
}
