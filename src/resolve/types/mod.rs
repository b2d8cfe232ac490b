//! The values of expressions and definitions, and the members of values.
//!
//! It follows what the code declares, and fills in generics by position. It proves nothing and reports no errors: what
//! it cannot follow is unknown, and is left to inference or to a language server.

mod ancestors;
mod definitions;
mod elements;
mod eval;
mod extensions;
mod generics;
mod members;
mod partial;
mod receivers;
mod signals;

use std::rc::Rc;

use super::context::Memo;
use super::db::{Addition, DefRef, Defs};
use super::value::{Value, Values};
pub use ancestors::{ancestors, ancestors_by_name, extends_a_library, is_subtype};
pub use definitions::{declared_values, descriptors_in, instances, returned, value_of, values_of};
pub use elements::{by_key, constant_key, element};
pub use eval::{eval, result_of_method};
pub use extensions::{all_members, extended_by, extensions_named, in_library_type, own_members};
pub use generics::{bounds, is_generic, learn, specialise, substitution_for, type_parameters};
pub use members::member;
pub use partial::{join_parts, primary_part};
pub use receivers::{extended_type, extension_member, in_lambda_receivers, with_unwritten_receiver};
pub use signals::{Heard, hooks_of, listeners_to, provided_as, provided_in};

#[derive(Default)]
pub struct Cache<'p> {
    values: Memo<DefRef<'p>, Values<'p>>,
    results: Memo<DefRef<'p>, Values<'p>>,
    ancestors: Memo<DefRef<'p>, Rc<[Value<'p>]>>,
    extensions: Memo<(DefRef<'p>, Addition), Defs<'p>>,
    wholes: Memo<DefRef<'p>, DefRef<'p>>,
    type_parameters: Memo<DefRef<'p>, Rc<[DefRef<'p>]>>,
}
