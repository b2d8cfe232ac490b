//! The names of symbols that lie outside the project.

use super::{SymbolId, combine, hash};

/// What separates the steps of a qualified name or of a module's specifier, in any language.
pub const SEPARATORS: [char; 4] = ['.', '/', ':', '\\'];
/// A package whose name ends in one of these is usually re-exported by its siblings, as `futures_core` is by
/// `futures_util`.
const PART_WORDS: [&str; 6] = ["api", "base", "common", "core", "types", "util"];

/// A library's symbol, as the project's code names it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LibraryName {
    /// What one installs, such as `requests`, or else the namespace, such as `org.slf4j`. It is empty if the code does
    /// not say, as after a wildcard import.
    pub package: String,
    /// The module as an import spells it, and then each name after a dot, as in `os/exec.Cmd`.
    pub qualified: String,
}

/// How likely two names are to mean one symbol, from the least to the most. The library's source is not read, so its
/// re-exports cannot be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Different,
    /// Only their last steps are equal, as in `httpx.Client` and `docker.Client`.
    Namesake,
    /// One package seems to re-export the other's, as with `tower.Service` and `tower_service.Service`.
    Related,
    /// One only leaves out steps of the other, as `requests.Session` does of `requests.sessions.Session`.
    Same,
}

impl LibraryName {
    /// A symbol of which only the last name is known.
    pub fn bare(name: &str) -> Self {
        Self { package: String::new(), qualified: name.to_owned() }
    }

    pub fn in_namespace(namespace: &str, name: &str) -> Self {
        let package = steps(namespace).collect::<Vec<_>>().join(".");
        Self { qualified: format!("{package}.{name}"), package }
    }

    pub fn member(&self, name: &str) -> Self {
        Self { package: self.package.clone(), qualified: format!("{}.{name}", self.qualified) }
    }

    pub fn id(&self, adapter: &str) -> SymbolId {
        SymbolId::outside(combine(combine(hash(adapter), hash(&self.package)), hash(&self.qualified)))
    }

    pub fn likeness(&self, other: &Self) -> Likeness {
        let mut both = [self, other].map(|name| steps(&name.qualified).collect::<Vec<_>>());
        both.sort_by_key(Vec::len);
        let [short, long] = &both;
        let shared_end = short.iter().rev().zip(long.iter().rev()).take_while(|(one, other)| one == other).count();
        // As in `std.hash.Hasher` and `core.hash.Hasher`. In a namespace, the package is that module too.
        let has_same_module = shared_end > 1 && short.len() == long.len() && !self.package.contains('.');
        if shared_end == 0 {
            Likeness::Different
        } else if shared_end == short.len() || self.package == other.package && is_subsequence(short, long) {
            Likeness::Same
        } else if self.package != other.package && (has_same_module || are_related(&self.package, &other.package)) {
            Likeness::Related
        } else {
            Likeness::Namesake
        }
    }
}

fn steps(name: &str) -> impl Iterator<Item = &str> {
    name.split(SEPARATORS).filter(|step| !step.is_empty())
}

fn is_subsequence(short: &[&str], long: &[&str]) -> bool {
    let mut rest = long.iter();
    short.iter().all(|step| rest.any(|it| it == step))
}

/// Whether the name of one package starts with that of the other.
fn are_related(one: &str, other: &str) -> bool {
    fn words(package: &str) -> impl Iterator<Item = &str> {
        let numbered = package.trim_start_matches('@').split(['-', '_', '/', '.']).enumerate();
        numbered.filter(|(at, word)| *at == 0 || !PART_WORDS.contains(word)).map(|(_, word)| word)
    }
    words(one).zip(words(other)).all(|(one, other)| one.eq_ignore_ascii_case(other))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn likeness_follows_from_the_steps_and_the_packages() {
        let module =
            |package: &str, rest: &str| LibraryName { package: package.into(), qualified: format!("{package}{rest}") };
        let namespace = LibraryName::in_namespace;
        for (one, other, expected) in [
            (module("requests", ".Session"), module("requests", ".sessions.Session"), Likeness::Same),
            (module("http", ".Request"), module("axum", ".http.Request"), Likeness::Same),
            (LibraryName::bare("Logger"), namespace("org.slf4j", "Logger"), Likeness::Same),
            (namespace(r"\App\Http", "Client"), namespace("App.Http", "Client"), Likeness::Same),
            (module("tower", ".Service"), module("tower_service", ".Service"), Likeness::Related),
            (module("futures_util", ".Stream"), module("futures_core", ".Stream"), Likeness::Related),
            (module("std", ".hash.Hasher"), module("core", ".hash.Hasher"), Likeness::Related),
            (module("lit", ".Element"), module("@lit/reactive", ".Element"), Likeness::Related),
            (namespace("cats.effect", "Clock"), namespace("cats.effect.kernel", "Clock"), Likeness::Related),
            (module("httpx", ".Client"), module("docker", ".Client"), Likeness::Namesake),
            (module("lib_a", ".Client"), module("lib_b", ".Client"), Likeness::Namesake),
            (module("core", ".Client"), module("mail", ".Client"), Likeness::Namesake),
            (module("@aws/s3", ".Client"), module("@aws/sqs", ".Client"), Likeness::Namesake),
            (module("django", ".forms.Field"), module("django", ".db.models.Field"), Likeness::Namesake),
            (namespace("org.slf4j", "Logger"), namespace("org.log4j", "Logger"), Likeness::Namesake),
            (module("requests", ".Session"), module("requests", ".Request"), Likeness::Different),
        ] {
            assert_eq!([one.likeness(&other), other.likeness(&one)], [expected; 2], "{one:?} {other:?}");
        }
    }
}
