//! The names of symbols that lie outside the project.

use super::{SymbolId, combine, hash};

/// What separates the steps of a qualified name, in any language.
const SEPARATORS: [char; 4] = ['.', '/', ':', '\\'];
/// A package whose name ends in one of these is usually re-exported by its siblings, as `futures_core` is by
/// `futures_util`.
const PART_WORDS: [&str; 6] = ["api", "base", "common", "core", "types", "util"];

/// A library's symbol, as the project's code names it.
///
/// The library's source is not read, so one symbol may have several names: `requests.Session` is a re-export of
/// `requests.sessions.Session`. [`Self::may_be`] allows for that.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LibraryName {
    /// What one installs, such as `requests`, or else the namespace, such as `org.slf4j`. It is empty if the code does
    /// not say, as after a wildcard import.
    pub package: String,
    /// The module as an import spells it, and then each name after a dot, as in `os/exec.Cmd`.
    pub qualified: String,
    /// It is in one of the standard modules, which re-export each other freely.
    pub is_standard: bool,
}

impl LibraryName {
    /// A symbol of which only the last name is known.
    pub fn bare(name: &str) -> Self {
        Self { package: String::new(), qualified: name.to_owned(), is_standard: false }
    }

    pub fn in_namespace(namespace: &str, name: &str) -> Self {
        Self { package: namespace.to_owned(), qualified: format!("{namespace}.{name}"), is_standard: false }
    }

    pub fn member(&self, name: &str) -> Self {
        Self { package: self.package.clone(), qualified: format!("{}.{name}", self.qualified), ..*self }
    }

    pub fn id(&self, adapter: &str) -> SymbolId {
        SymbolId::outside(combine(combine(hash(adapter), hash(&self.package)), hash(&self.qualified)))
    }

    /// Whether the two may name one symbol: one is the end of the other, or they end alike in related packages.
    pub fn may_be(&self, other: &Self) -> bool {
        let mut pairs = self.steps().rev().zip(other.steps().rev());
        let ends_alike = pairs.next().is_some_and(|(own, other)| own == other);
        ends_alike
            && (pairs.all(|(own, other)| own == other)
                || self.is_standard && other.is_standard
                || are_related(&self.package, &other.package))
    }

    fn steps(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.qualified.split(SEPARATORS).filter(|step| !step.is_empty())
    }
}

/// Whether the names suggest that one package re-exports the other, as `tower` does `tower_service`.
fn are_related(one: &str, other: &str) -> bool {
    fn words(package: &str) -> impl Iterator<Item = &str> {
        let numbered = package.split(['-', '_', '/']).enumerate();
        numbered.filter(|(at, word)| *at == 0 || !PART_WORDS.contains(word)).map(|(_, word)| word)
    }
    words(one).zip(words(other)).all(|(one, other)| one.eq_ignore_ascii_case(other))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(package: &str, qualified: &str) -> LibraryName {
        LibraryName { package: package.into(), qualified: qualified.into(), is_standard: false }
    }

    #[test]
    fn reexports_and_partial_names_may_be_one_symbol() {
        let standard = |package, qualified| LibraryName { is_standard: true, ..name(package, qualified) };
        for (one, other) in [
            (name("requests", "requests.Session"), name("requests", "requests.sessions.Session")),
            (name("http", "http.Request"), name("axum", "axum.http.Request")),
            (name("tower", "tower.Service"), name("tower_service", "tower_service.Service")),
            (name("futures_util", "futures_util.Stream"), name("futures_core", "futures_core.Stream")),
            (standard("typing", "typing.Mapping"), standard("collections", "collections.abc.Mapping")),
            (LibraryName::bare("Logger"), LibraryName::in_namespace("org.slf4j", "Logger")),
        ] {
            assert!(one.may_be(&other) && other.may_be(&one), "{one:?} {other:?}");
        }
    }

    #[test]
    fn other_packages_have_other_symbols() {
        for (one, other) in [
            (name("httpx", "httpx.Client"), name("docker", "docker.Client")),
            (name("lib_a", "lib_a.Client"), name("lib_b", "lib_b.Client")),
            (name("core", "core.Client"), name("mail", "mail.Client")),
            (name("@aws/s3", "@aws/s3.Client"), name("@aws/sqs", "@aws/sqs.Client")),
            (name("requests", "requests.Session"), name("requests", "requests.Request")),
            (LibraryName::in_namespace("org.slf4j", "Logger"), LibraryName::in_namespace("org.log4j", "Logger")),
        ] {
            assert!(!one.may_be(&other) && !other.may_be(&one), "{one:?} {other:?}");
            assert_ne!(one.id("python"), other.id("python"));
        }
    }
}
