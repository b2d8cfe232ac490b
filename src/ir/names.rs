//! A file's table of names. Names are compared by their hashes, which ignore case where the language does.

use serde::{Deserialize, Serialize};

use super::ids::NameId;
use crate::base::hash;
use crate::language::spec::IgnoreCase;

/// The name under which a scope keeps its wildcard imports.
pub const GLOB: &str = "*";
/// The name under which a module keeps the value that it is as a whole.
pub const MODULE_VALUE: &str = "=";
/// The name under which a type keeps each prefix by which it looks up its own methods.
pub const PREFIXED: &str = "+";

/// A name that compares across files at the cost of one word.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub text: &'a str,
    pub hash: u64,
}

impl<'a> Name<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, hash: hash(text) }
    }
}

impl PartialEq for Name<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

/// A file's names, end to end in one string.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(from = "StoredNames")]
pub struct Names {
    text: String,
    ends: Vec<u32>,
    case: IgnoreCase,
    #[serde(skip)]
    hashes: Vec<u64>,
}

#[derive(Deserialize)]
struct StoredNames {
    text: String,
    ends: Vec<u32>,
    case: IgnoreCase,
}

impl From<StoredNames> for Names {
    fn from(StoredNames { text, ends, case }: StoredNames) -> Self {
        let starts = std::iter::once(&0).chain(&ends);
        let names = starts.zip(&ends).map(|(&start, &end)| text.get(start as usize..end as usize).unwrap_or_default());
        Self { hashes: names.map(|name| hash(&*case.fold(name))).collect(), text, ends, case }
    }
}

impl Names {
    pub fn new(case: IgnoreCase) -> Self {
        Self { case, ..Self::default() }
    }

    /// The same for all spellings of one name.
    pub fn hash_of(&self, name: &str) -> u64 {
        hash(&*self.case.fold(name))
    }

    pub fn push(&mut self, name: &str) -> NameId {
        self.text.push_str(name);
        self.ends.push(self.text.len() as u32);
        self.hashes.push(self.hash_of(name));
        NameId(self.ends.len() as u32 - 1)
    }

    /// The hash of a name, without the cost of finding its text.
    pub(super) fn hash(&self, NameId(index): NameId) -> u64 {
        self.hashes[index as usize]
    }

    pub(super) fn get(&self, NameId(index): NameId) -> Name<'_> {
        let index = index as usize;
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        Name { text: &self.text[start as usize..self.ends[index] as usize], hash: self.hashes[index] }
    }
}
