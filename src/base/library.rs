//! The names of symbols that lie outside the project.

use serde::{Deserialize, Serialize};

use super::{SymbolId, SymbolKind, combine, hash};

/// What separates the steps of a qualified name or of a module's specifier, in any language.
pub const SEPARATORS: [char; 4] = ['.', '/', ':', '\\'];
/// A package whose name ends in one of these is usually re-exported by its siblings, as `futures_core` is by
/// `futures_util`.
const PART_WORDS: [&str; 6] = ["api", "base", "common", "core", "types", "util"];

/// A library's symbol, as the project's code names it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LibraryName {
    /// What one installs, such as `requests`, or else the namespace, such as `org.slf4j`. It is empty if the code does
    /// not say, as after a wildcard import.
    pub package: String,
    /// The module as an import spells it, and then each name after a dot, as in `os/exec.Cmd`.
    pub qualified: String,
}

/// One spelling of a library's symbol, as the index holds it.
#[derive(Clone, Debug)]
pub struct LibrarySymbol {
    pub id: SymbolId,
    /// The language family of the files that use it.
    pub family: String,
    pub name: LibraryName,
    /// What its uses suggest. `None` if no site names it, as it is only the type of a value.
    pub kind: Option<SymbolKind>,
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

    pub fn last_step(&self) -> &str {
        steps(&self.qualified).last().unwrap_or(&self.qualified)
    }

    /// Without a scheme that only says where the package comes from, as `node:` does.
    pub fn steps(&self) -> Vec<&str> {
        let is_package = |rest: &&str| !self.package.is_empty() && rest.starts_with(&self.package);
        steps(self.qualified.split_once(':').map(|(_, rest)| rest).filter(is_package).unwrap_or(&self.qualified))
            .collect()
    }

    /// Whether this is `long`, or what a module above that one's would call it if it re-exported it.
    ///
    /// It is stricter than [`Likeness::Same`], which compares types: `open` is not `os.open`, and `requests.get` is not
    /// `requests.Session.get`.
    pub fn shortens(&self, long: &Self) -> bool {
        let [own, other] = [self, long].map(Self::steps);
        let ((own_modules, own_rest), (modules, rest)) = (split_modules(&own), split_modules(&other));
        let is_above = !own_modules.is_empty() && modules.starts_with(own_modules) && self.package == long.package;
        // The module `numpy.random` is not its function `numpy.random.random`.
        own == other || is_above && own_rest == rest && !other.starts_with(&own)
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

/// The modules end before the first capitalised step, which is a type, or else before the last.
fn split_modules<'a, 's>(steps: &'a [&'s str]) -> (&'a [&'s str], &'a [&'s str]) {
    let first_type = steps.iter().skip(1).position(|step| step.starts_with(char::is_uppercase));
    steps.split_at(first_type.map_or(steps.len().saturating_sub(1), |at| at + 1))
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
    fn only_a_module_above_shortens_a_name() {
        let name =
            |package: &str, qualified: &str| LibraryName { package: package.into(), qualified: qualified.into() };
        for (package, short, long, expected) in [
            ("requests", "requests.get", "requests.api.get", true),
            ("requests", "requests.Session.get", "requests.sessions.Session.get", true),
            ("fs", "fs.readFile", "node:fs.readFile", true),
            ("requests", "requests.api.get", "requests.get", false),
            ("requests", "requests.get", "requests.Session.get", false),
            ("os", "open", "os.open", false),
            ("numpy", "numpy.random", "numpy.random.random", false),
            ("django", "django.forms.Field", "django.contrib.gis.forms.Field", false),
        ] {
            assert_eq!(name(package, short).shortens(&name(package, long)), expected, "{short} {long}");
        }
    }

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
