//! The places where evaluation can be given more than the code declares.

use super::Context;
use crate::ir::facts::{Expr, SiteId};
use crate::resolve::calls::Call;
use crate::resolve::db::{DefRef, FileRef};
use crate::resolve::value::{Library, Values, Written};

/// Adds guesses to the values of expressions. Each default adds none.
///
/// `flow` implements it. The other parts call it without knowing of `flow`, and so have no mode of their own.
pub trait Inference<'p> {
    /// What else the object of a member site may be. `has_member` says whether any `known` value has the member.
    fn receivers(
        &self,
        _cx: &Context<'p>,
        _site: (FileRef<'p>, SiteId),
        _known: &Values<'p>,
        _has_member: bool,
    ) -> Values<'p> {
        Values::default()
    }

    /// All that a variable, field or parameter holds.
    fn variable(&self, _cx: &Context<'p>, _def: DefRef<'p>, declared: Values<'p>) -> Values<'p> {
        declared
    }

    /// All that a function returns.
    fn result(&self, _cx: &Context<'p>, _function: DefRef<'p>, declared: Values<'p>) -> Values<'p> {
        declared
    }

    /// What a call returns, if its function only hands back what it is given.
    fn handed_back(&self, _cx: &Context<'p>, _call: Call<'p>) -> Option<Values<'p>> {
        None
    }

    /// The same values, as they are named in the symbol of `file` that has the key `symbol`.
    fn named_in(&self, _file: FileRef<'p>, _symbol: u32, values: Values<'p>) -> Values<'p> {
        values
    }

    /// What else a literal with these contents is.
    fn literal(&self, _contents: &[Values<'p>], _written: Written<'p>) -> Values<'p> {
        Values::default()
    }

    /// What indexing an object literal gives, if that can be said.
    fn entry_of(&self, _cx: &Context<'p>, _object: DefRef<'p>) -> Option<Values<'p>> {
        None
    }

    /// The methods that a type's prefix marker stands for.
    fn prefixed(&self, _marker: DefRef<'p>) -> Values<'p> {
        Values::unknown()
    }

    /// What a library's function or type makes.
    fn made_by_library(&self, _called: &Library<'p>) -> Values<'p> {
        Values::unknown()
    }

    /// What a library hands back of the arguments that it was called with.
    fn passed_through(&self, _cx: &Context<'p>, _file: FileRef<'p>, _arguments: &[Expr]) -> Values<'p> {
        Values::default()
    }
}

pub struct NoInference;

impl Inference<'_> for NoInference {}
