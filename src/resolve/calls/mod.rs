//! Calls: which of several functions a call means, what it returns, and what it tells about its arguments.

mod applicability;
mod by_name;
mod call;
mod constructors;
mod dispatch;
mod expected;
mod fit;
mod overloads;
mod results;
mod signatures;
mod singletons;

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::context::Memo;
use super::value::Values;
use crate::base::{LibraryName, SymbolId};
use crate::ir::facts::ExprId;
pub use applicability::{
    is_applicable, keep_applicable, may_be_from_library, may_inherit_overloads, none_fits, or_inherited_overload,
};
pub use by_name::run_by_name;
pub use call::{Call, has_arity, written_parameters};
pub use constructors::{call_method, call_methods, constructors, inherited_constructors};
pub use dispatch::{
    class_id, dispatch_below, filters, library_method_id, library_names, library_receiver, library_type_id, method_id,
    name_in_stub, prefix_id, shape_of, stub_method_id, type_id,
};
pub use expected::{accepted_by, expected_argument, expected_parameter, expected_type};
pub use fit::{Fit, fit};
pub use overloads::{choose_overload, keep_if_any};
pub use results::call_result;
pub use signatures::{OverloadSet, are_interchangeable, body_of, can_override, fills_in};
pub use singletons::choose_companion;

#[derive(Default)]
pub struct Cache<'p> {
    /// By the hash of the file's path, and the call.
    results: Memo<(u64, ExprId), Values<'p>>,
    library_names: RefCell<BTreeMap<SymbolId, LibraryName>>,
}
