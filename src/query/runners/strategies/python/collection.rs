//! Which tests pytest and unittest collect, and under what names. One name that pytest cannot find stops its whole
//! run, so where a name is in doubt the class or the file is named.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::settings::Naming;
use crate::base::{FileId, Symbol, SymbolId};
use crate::query::lookup::{conventions, source};
use crate::query::runners::{TestItem, TestProject};
use crate::query::snapshot::Cache;

/// The decorators of parameterized, ddt and absl, which replace a test or a class with others of new names.
static GENERATOR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^@([\w.]*\.)?(parameterized\w*|expand|(named_)?parameters|(file_|i|named_)?data)\b").unwrap()
});
static SUBSCRIPT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\[[^\]]*\]+").unwrap());

pub struct Collector {
    naming: Naming,
    /// Whether pytest finds the file without being given it.
    pub is_discovered: bool,
    /// Whether it may be a file of tests at all. Helpers such as `testing.py` are not.
    may_hold_tests: bool,
    is_disabled: bool,
    classes: Cache<SymbolId, ClassKind>,
}

pub struct Collected {
    /// From the outermost class to the function, as far as they are sure.
    pub names: Vec<String>,
    pub may_be_test_case: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum ClassKind {
    NotCollected,
    Plain,
    TestCase,
    /// It has a library's class for a base, which may be a `TestCase`.
    Unknown,
}

impl Collector {
    pub fn new(project: &TestProject, file: FileId, naming: Naming) -> Result<Self> {
        let path = &project.snapshot.file(file)?.path;
        let name = path.file_name();
        let is_discovered = naming.files.is_match(name) || naming.files.is_match(path.as_str());
        let may_hold_tests = is_discovered || ["test.py", "tests.py"].iter().any(|ending| name.ends_with(ending));
        // A file such as `base.py` is only ever imported.
        let is_disabled = !may_hold_tests && !name.starts_with("test")
            || project.snapshot.unshown_text(file)?.as_str().contains("\n__test__ = False");
        Ok(Self { naming, is_discovered, may_hold_tests, is_disabled, classes: Cache::default() })
    }

    pub fn collect(&self, project: &TestProject, &TestItem { symbol, class }: &TestItem) -> Result<Option<Collected>> {
        let snapshot = project.snapshot;
        let nesting = class.map(|class| project.test_classes.nesting(class)).transpose()?.unwrap_or_default();
        let (mut names, mut is_sure, mut kind) = (Vec::new(), true, ClassKind::Plain);
        for outer in &nesting {
            // pytest looks for classes only in plain ones.
            let may_nest = kind != ClassKind::TestCase;
            kind = self.classes.get_or_load(outer.id, || self.classify(project, outer))?;
            if kind == ClassKind::NotCollected || !may_nest {
                return Ok(None);
            }
            is_sure &= kind != ClassKind::Unknown || self.naming.classes.is_match(&outer.name);
            is_sure &= !GENERATOR.is_match(&conventions::annotations_of(snapshot, outer)?);
            names.extend(is_sure.then(|| outer.name.clone()));
        }
        let is_named = self.may_hold_tests && self.naming.functions.is_match(&symbol.name);
        if self.is_disabled || kind != ClassKind::TestCase && !is_named {
            return Ok(None);
        }
        is_sure &= !GENERATOR.is_match(&conventions::annotations_of(snapshot, symbol)?);
        names.extend(is_sure.then(|| symbol.name.clone()));
        Ok(Some(Collected { names, may_be_test_case: kind != ClassKind::Plain }))
    }

    fn classify(&self, project: &TestProject, class: &Symbol) -> Result<ClassKind> {
        if !class.kind.is_type() {
            return Ok(ClassKind::NotCollected);
        }
        let (classes, members) = (project.test_classes.with_supertypes(class)?, project.test_classes.members(class)?);
        let is_foreign = |base: &String| {
            !["object", "ABC", "Generic", "Protocol"].contains(&&**base)
                && classes[1..].iter().all(|it| it.name != *base)
        };
        let foreign: Vec<_> = classes.iter().flat_map(|class| bases_in(&class.signature)).filter(is_foreign).collect();
        let mut is_abstract = false;
        if classes.iter().any(|class| class.signature.contains("ABC")) {
            for member in members.values() {
                is_abstract |= conventions::annotations_of(project.snapshot, member)?.contains("abstractmethod");
            }
        }
        let switch = members.get("__test__").map(|switch| source::text_of(project.snapshot, switch)).transpose()?;
        let is_enabled = switch.map(|lines| !lines.0.iter().any(|line| line.text.contains("False")));
        let has_constructor = members.contains_key("__init__") || members.contains_key("__new__");
        Ok(if is_abstract || is_enabled == Some(false) {
            ClassKind::NotCollected
        } else if foreign.iter().any(|base| base.ends_with("TestCase")) {
            ClassKind::TestCase
        } else if !foreign.is_empty() {
            ClassKind::Unknown
        } else if !has_constructor && (is_enabled.is_some() || self.naming.classes.is_match(&class.name)) {
            ClassKind::Plain
        } else {
            ClassKind::NotCollected
        })
    }
}

/// The last name of each base in `class A(b.B, C[T], metaclass=M)`.
fn bases_in(signature: &str) -> Vec<String> {
    let signature = SUBSCRIPT.replace_all(signature, "");
    let list = signature.split_once('(').map_or("", |(_, list)| list.trim_end_matches(')'));
    let bases = list.split(',').map(str::trim).filter(|base| !base.is_empty() && !base.contains('='));
    bases.filter_map(|base| base.rsplit('.').next()).map(str::to_owned).collect()
}
