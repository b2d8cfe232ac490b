//! What comes from a module that may be the project's, though the module resolver could not place it.

use std::rc::Rc;

use super::Value;
use crate::base::RelPathBuf;
use crate::ir::facts::Name;

/// Such a module, or something that is taken from it. It is unknown, but for the names under which it may be defined.
#[derive(Clone)]
pub struct Unresolved<'p> {
    /// As the module has it, whatever an import calls it. `None` for the module itself.
    pub name: Option<Name<'p>>,
    /// The files that the module could be, in which `name` is at the top level.
    pub possible_files: Rc<[RelPathBuf]>,
    /// Only a wildcard import may have brought it in.
    pub is_speculative: bool,
}

impl<'p> Unresolved<'p> {
    pub fn module(possible_files: Vec<RelPathBuf>) -> Value<'p> {
        Value::Unresolved(Rc::new(Self { name: None, possible_files: possible_files.into(), is_speculative: false }))
    }

    pub fn member(&self, name: Name<'p>) -> Value<'p> {
        let possible_files = if self.name.is_none() { self.possible_files.clone() } else { Rc::default() };
        Value::Unresolved(Rc::new(Self { name: Some(name), possible_files, is_speculative: false }))
    }

    pub fn speculative(&self) -> Value<'p> {
        Value::Unresolved(Rc::new(Self { is_speculative: true, ..self.clone() }))
    }

    pub fn resembles(&self, other: &Self) -> bool {
        self.name == other.name
            && self.possible_files == other.possible_files
            && self.is_speculative == other.is_speculative
    }

    pub fn among<'v>(values: &'v [Value<'p>]) -> Option<&'v Self> {
        values.iter().find_map(|value| if let Value::Unresolved(it) = value { Some(&**it) } else { None })
    }
}
