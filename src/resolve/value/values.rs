//! The set of values that an expression can have.

use std::ops::Deref;

use smallvec::SmallVec;

use super::{MAX_LEVELS_COMPARED, Value};

/// Entries of one table, and functions that one value can be. Each call through it has an edge to them all.
pub const MAX_ENTRIES: usize = 1024;
/// A value that could be more things than this is as good as unknown.
const MAX_ALTERNATIVES: usize = 12;

/// Everything that an expression may be. Null is the empty set.
#[derive(Clone, Default)]
pub struct Values<'p> {
    items: SmallVec<[Value<'p>; 1]>,
    /// The code allows these, but does not promise them.
    pub is_guess: bool,
}

impl<'p> Values<'p> {
    pub fn unknown() -> Self {
        Value::Unknown.into()
    }

    /// Values that are known to differ, however many they are.
    pub fn distinct(values: impl IntoIterator<Item = Value<'p>>) -> Self {
        Self { items: values.into_iter().collect(), is_guess: false }
    }

    pub fn add(&mut self, value: Value<'p>) {
        let limit =
            if matches!(value, Value::Function(_) | Value::Container(_)) { MAX_ENTRIES } else { MAX_ALTERNATIVES };
        let value = if self.items.len() < limit { value } else { Value::Unknown };
        match (self.items.iter_mut().find(|known| known.resembles(&value, MAX_LEVELS_COMPARED)), value) {
            (None, value) => self.items.push(value),
            (Some(Value::Library(known)), Value::Library(other)) => known.widen_to(&other),
            (Some(Value::Instance(known)), Value::Instance(other)) => known.making.widen_to(other.making),
            (Some(_), _) => {}
        }
    }

    pub fn absorb(&mut self, other: Self) {
        self.is_guess |= other.is_guess;
        if self.items.is_empty() {
            self.items = other.items;
        } else {
            other.items.into_iter().for_each(|value| self.add(value));
        }
    }

    /// The union of what `change` makes of each value.
    pub fn flat_map(&self, mut change: impl FnMut(&Value<'p>) -> Self) -> Self {
        let mut all = Self { items: SmallVec::new(), is_guess: self.is_guess };
        self.items.iter().for_each(|value| all.absorb(change(value)));
        all
    }

    pub fn guessed_if(mut self, is_guess: bool) -> Self {
        self.is_guess |= is_guess;
        self
    }

    /// Where code gives a value different types at different times, each of them is only possible.
    pub fn guessed_if_mixed(self) -> Self {
        let is_mixed = self.iter().any(|value| !value.resembles(&self[0], 0));
        self.guessed_if(is_mixed)
    }

    pub fn filter(&self, mut keep: impl FnMut(&Value<'p>) -> bool) -> Self {
        self.flat_map(|value| if keep(value) { value.clone().into() } else { Self::default() })
    }

    pub fn has_unknown(&self) -> bool {
        self.items.iter().any(Value::is_unknown)
    }

    pub fn resembles(&self, other: &Self, depth: u8) -> bool {
        self.len() == other.len() && self.iter().zip(other.iter()).all(|(a, b)| a.resembles(b, depth))
    }
}

impl<'p> Deref for Values<'p> {
    type Target = [Value<'p>];

    fn deref(&self) -> &Self::Target {
        &self.items
    }
}

impl<'p> From<Value<'p>> for Values<'p> {
    fn from(value: Value<'p>) -> Self {
        Self { items: SmallVec::from_buf([value]), is_guess: false }
    }
}

impl<'p> FromIterator<Values<'p>> for Values<'p> {
    fn from_iter<I: IntoIterator<Item = Values<'p>>>(alternatives: I) -> Self {
        let mut all = Self::default();
        alternatives.into_iter().for_each(|values| all.absorb(values));
        all
    }
}
