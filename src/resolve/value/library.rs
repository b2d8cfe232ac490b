//! Values that come from outside the project.

use std::borrow::Cow;
use std::rc::Rc;

use crate::base::LibraryName;
use crate::ir::facts::Name;

/// Each step of a chain such as `a.b.c` copies the name so far. A real name is far shorter than this.
const MAX_QUALIFIED_BYTES: usize = 256;

/// Something of which only the name is known.
#[derive(Clone)]
pub struct Library<'p> {
    /// The last step of its name. For a module, the whole specifier.
    pub name: Name<'p>,
    pub sort: LibrarySort<'p>,
    /// `None` if the code does not say where it comes from. An instance has that of its type.
    full_name: Option<Rc<LibraryName>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LibrarySort<'p> {
    /// A module, type or function.
    Item,
    /// A module whose members the stub may describe.
    Standard,
    /// A name that nothing defines, which is most likely built in.
    Unbound,
    Instance,
    /// A member of the type so named.
    MemberOf(Name<'p>),
}

impl<'p> Library<'p> {
    pub fn bare(name: Name<'p>, sort: LibrarySort<'p>) -> Self {
        Self { name, sort, full_name: None }
    }

    pub fn module(specifier: Name<'p>, package: &str, is_standard: bool) -> Self {
        let sort = if is_standard { LibrarySort::Standard } else { LibrarySort::Item };
        let full_name = LibraryName { package: package.to_owned(), qualified: specifier.text.to_owned(), is_standard };
        Self::bare(specifier, sort).named(full_name)
    }

    /// The same, as something that the code has taken from a namespace.
    pub fn in_namespace(&self, namespace: &str) -> Self {
        self.clone().named(LibraryName::in_namespace(namespace, self.name.text))
    }

    /// What this module, type or namespace has under a name.
    pub fn member(&self, name: Name<'p>) -> Self {
        let member = Self::bare(name, self.sort);
        match self.sort {
            // Nothing says what package it is in, so the path up to it is the best that there is.
            LibrarySort::Unbound => member.in_namespace(&self.full_name().qualified),
            _ => member.named(self.full_name().member(name.text)),
        }
    }

    /// A value of this type, or what this function makes.
    pub fn instance(&self) -> Self {
        Self { sort: LibrarySort::Instance, ..self.clone() }
    }

    pub fn full_name(&self) -> Cow<'_, LibraryName> {
        self.full_name.as_deref().map_or_else(|| Cow::Owned(LibraryName::bare(self.name.text)), Cow::Borrowed)
    }

    /// Whether the two may be one thing, reached in different ways.
    pub fn may_be(&self, other: &Self) -> bool {
        let full_names = self.full_name.as_ref().zip(other.full_name.as_ref());
        self.name == other.name && self.sort == other.sort && full_names.is_none_or(|(own, other)| own.may_be(other))
    }

    fn named(self, full_name: LibraryName) -> Self {
        Self { full_name: (full_name.qualified.len() <= MAX_QUALIFIED_BYTES).then(|| Rc::new(full_name)), ..self }
    }
}
