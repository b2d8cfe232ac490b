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
    pub kind: LibraryKind<'p>,
    /// `None` if the code does not say where it comes from. An instance has that of its type.
    full_name: Option<Rc<LibraryName>>,
    /// It was reached from an imported module, whose package it shares. Otherwise its namespace stands for a package.
    is_from_module: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LibraryKind<'p> {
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
    pub fn bare(name: Name<'p>, kind: LibraryKind<'p>) -> Self {
        Self { name, kind, full_name: None, is_from_module: false }
    }

    pub fn module(specifier: Name<'p>, package: &str, kind: LibraryKind<'p>) -> Self {
        let full_name = LibraryName { package: package.to_owned(), qualified: specifier.text.to_owned() };
        Self { is_from_module: true, ..Self::bare(specifier, kind) }.named(full_name)
    }

    /// The same, as something that the code has taken from a namespace.
    pub fn in_namespace(&self, namespace: &str) -> Self {
        self.clone().named(LibraryName::in_namespace(namespace, self.name.text))
    }

    /// What this module, type or namespace has under a name.
    pub fn member(&self, name: Name<'p>) -> Self {
        let (own, member) = (self.full_name(), Self { name, full_name: None, ..*self });
        if self.is_from_module { member.named(own.member(name.text)) } else { member.in_namespace(&own.qualified) }
    }

    /// A value of this type, or what this function makes.
    pub fn instance(&self) -> Self {
        Self { kind: LibraryKind::Instance, ..self.clone() }
    }

    pub fn full_name(&self) -> Cow<'_, LibraryName> {
        self.full_name.as_deref().map_or_else(|| Cow::Owned(LibraryName::bare(self.name.text)), Cow::Borrowed)
    }

    /// Whether more is known of it than its last name.
    pub fn has_path(&self) -> bool {
        self.full_name.is_some()
    }

    /// Whether it is what an import's specifier names.
    pub fn is_module(&self) -> bool {
        self.is_from_module && self.full_name.as_ref().is_some_and(|full| full.qualified == self.name.text)
    }

    /// Whether its name is capitalised, and is not that of a constant.
    pub fn is_named_like_a_type(&self) -> bool {
        self.name.text.starts_with(char::is_uppercase) && self.name.text.contains(char::is_lowercase)
    }

    /// Makes this stand for `other` too, which has the same last name.
    pub fn widen_to(&mut self, other: &Self) {
        if self.full_name != other.full_name {
            self.full_name = None;
        }
    }

    fn named(self, full_name: LibraryName) -> Self {
        Self { full_name: (full_name.qualified.len() <= MAX_QUALIFIED_BYTES).then(|| Rc::new(full_name)), ..self }
    }
}
