//! Which uses and which classes of occurrence `refs` lists.

use crate::base::Role;
use crate::query::answer::Access;
use crate::query::occurrences::Class;

#[derive(Clone, Copy, Debug, Default)]
pub struct Selection {
    only: Option<Only>,
    /// Every class is listed, with no limit.
    pub is_all: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Only {
    Role(Role),
    Access(Access),
    Class(Class),
}

const WORDS: [(&str, Only); 16] = [
    ("read", Only::Access(Access::Read)),
    ("write", Only::Access(Access::Write)),
    ("call", Only::Role(Role::Call)),
    ("reference", Only::Role(Role::Reference)),
    ("construction", Only::Role(Role::Construction)),
    ("type", Only::Role(Role::Type)),
    ("supertype", Only::Role(Role::Supertype)),
    ("import", Only::Role(Role::Import)),
    ("declaration", Only::Role(Role::Declaration)),
    ("match", Only::Class(Class::Matched)),
    ("possible", Only::Class(Class::Possible)),
    ("string", Only::Class(Class::String)),
    ("file", Only::Class(Class::File)),
    ("other", Only::Class(Class::Other)),
    ("comment", Only::Class(Class::Comment)),
    ("longer", Only::Class(Class::Longer)),
];

impl Selection {
    pub fn roles() -> Vec<&'static str> {
        WORDS.map(|(word, _)| word).into()
    }

    /// A `role` that is not one of [`Self::roles`] selects all.
    pub fn new(role: &str, is_all: bool) -> Self {
        Self { only: WORDS.into_iter().find(|(word, _)| *word == role).map(|(_, only)| only), is_all }
    }

    /// Whether a class is listed, and not only counted.
    pub(super) fn lists(self, class: Class) -> bool {
        match self.only {
            None => self.is_all || class.is_lead(),
            Some(Only::Class(only)) => class == only,
            Some(Only::Access(Access::Write)) => class == Class::Written,
            Some(Only::Access(Access::Read)) => class == Class::Matched,
            Some(Only::Role(_)) => false,
        }
    }

    /// `class` is `Use` or `Possible`.
    pub(super) fn keeps(self, class: Class, role: Role, access: Option<Access>) -> bool {
        match self.only {
            None => true,
            Some(Only::Role(Role::Call)) => matches!(role, Role::Call | Role::Construction),
            Some(Only::Role(only)) => role == only,
            Some(Only::Access(only)) => access == Some(only),
            Some(Only::Class(only)) => class == only,
        }
    }
}
