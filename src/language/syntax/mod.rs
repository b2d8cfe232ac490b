//! A language's grammar, queries and text rules, ready to run.

mod kinds;
mod markup;
mod repair;
pub mod scanner;

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

use anyhow::{Context, Error, Result};
use regex::bytes::Regex;
use tree_sitter::Tree;

use super::folder::{AdapterFolder, SPEC_FILE};
use super::pattern::QueryError;
use super::spec::{MarkupSpec, Substitution};
use super::vocabulary::{CompiledQuery, unmet_needs};
use super::{Adapter, Language, grammars};
use kinds::TokenKinds;
pub use markup::Markup;
use scanner::Scanner;

/// Stands for the name of a query file, for a rule of the project.
const RULE: &str = "rule";

pub struct Syntax {
    pub grammar: tree_sitter::Language,
    pub query: CompiledQuery,
    /// The patterns that can have no effect, each with its place.
    pub warnings: Vec<String>,
    pub scanner: Scanner,
    pub token_kinds: TokenKinds,
    pub markup: Option<Markup>,
    code: Vec<Regex>,
    code_end: Option<u8>,
    blank: Vec<Regex>,
    mask: Vec<Regex>,
    substitutes: Vec<Substitute>,
    repairs: Vec<Substitute>,
    final_newline: bool,
}

struct Substitute {
    within: Option<Regex>,
    find: Regex,
    with: String,
}

impl Substitute {
    fn compile(adapter: &Adapter, spec: &Substitution) -> Result<Self> {
        let within = spec.within.as_ref().map(|within| regex(adapter, within)).transpose()?;
        Ok(Self { within, find: regex(adapter, &spec.find)?, with: spec.with.clone() })
    }

    /// `is_wanted` is asked about each match of `within`, or without that about each of `find`.
    fn apply(&self, bytes: &mut [u8], is_wanted: impl Fn(&Range<usize>) -> bool) {
        let whole = self.within.is_none().then_some(0..bytes.len());
        let stretches = self.within.iter().flat_map(|within| groups(within, bytes)).filter(&is_wanted);
        for stretch in stretches.chain(whole).collect::<Vec<_>>() {
            let stretch = &mut bytes[stretch];
            let found = groups(&self.find, stretch).filter(|group| self.within.is_some() || is_wanted(group));
            for group in found.collect::<Vec<_>>() {
                blank(&mut stretch[group.clone()]);
                stretch[group].iter_mut().zip(self.with.bytes()).for_each(|(byte, new)| *byte = new);
            }
        }
    }
}

impl Syntax {
    pub fn compile(language: Language) -> Result<Self> {
        let (adapter, spec) = (language.adapter, language.spec());
        let _stage = tracing::debug_span!("compile", language = spec.name).entered();
        let grammar = language.grammar()?;
        // Being first, a project's rules take precedence.
        let rules = adapter.rules.iter().filter(|(name, _)| *name == spec.name);
        let rules = rules.map(|(_, query)| Ok((RULE, query.as_str())));
        let files = spec.queries.iter().map(|name| Ok((name.as_str(), adapter.file(name)?)));
        let sources = rules.chain(files).collect::<Result<Vec<_>>>()?;
        let joined: String = sources.iter().flat_map(|(_, text)| [*text, "\n"]).collect();
        let query = CompiledQuery::new(&grammar, &joined, &adapter.spec.routing)
            .map_err(|error| locate(&adapter.folder, &sources, &error))?;
        // Those in rules are reported with their place in `callweave.toml`.
        let rules_end: usize = sources.iter().filter(|(name, _)| *name == RULE).map(|(_, text)| text.len() + 1).sum();
        let unmet = unmet_needs(&query, &adapter.spec).into_iter().filter(|need| need.offset >= rules_end);
        let warnings = unmet.map(|need| locate(&adapter.folder, &sources, &need).to_string()).collect();
        let compile = |all: &[String]| all.iter().map(|source| regex(adapter, source)).collect::<Result<_>>();
        let code_end = spec.code_end.and_then(|end| u8::try_from(end).ok());
        Ok(Self {
            token_kinds: TokenKinds::of(&grammar),
            grammar,
            query,
            warnings,
            scanner: Scanner::compile(adapter, &spec.scan)?,
            markup: spec.markup.as_ref().map(|markup| compile_markup(adapter, markup)).transpose()?,
            substitutes: spec.substitute.iter().map(|it| Substitute::compile(adapter, it)).collect::<Result<_>>()?,
            repairs: spec.repair.iter().map(|it| Substitute::compile(adapter, it)).collect::<Result<_>>()?,
            code: compile(&spec.code)?,
            code_end,
            blank: compile(&spec.blank)?,
            mask: compile(&spec.mask)?,
            final_newline: spec.final_newline,
        })
    }

    /// The bytes to parse: the text, with spaces in place of what is not code or what the grammar cannot read.
    pub fn parseable<'t>(&self, text: &'t str) -> Cow<'t, [u8]> {
        let (text, mut bytes) = (text.as_bytes(), Cow::Borrowed(text.as_bytes()));
        if !self.code.is_empty() {
            let bytes = bytes.to_mut();
            blank(bytes);
            let code: Vec<_> = self.code.iter().flat_map(|pattern| groups(pattern, text)).collect();
            for range in &code {
                if let Some(end) = self.code_end {
                    bytes.resize(bytes.len().max(range.end + 1), b' ');
                    bytes[range.end] = end;
                }
            }
            code.into_iter().for_each(|range| bytes[range.clone()].copy_from_slice(&text[range]));
        }
        self.mask.iter().flat_map(|pattern| groups(pattern, text)).for_each(|range| bytes.to_mut()[range].fill(b'_'));
        self.substitutes.iter().for_each(|substitute| substitute.apply(bytes.to_mut(), |_| true));
        self.blank.iter().flat_map(|pattern| groups(pattern, text)).for_each(|range| blank(&mut bytes.to_mut()[range]));
        if self.final_newline && !bytes.ends_with(b"\n") {
            bytes.to_mut().push(b'\n');
        }
        bytes
    }

    /// The tree that `parse` makes of the text, and the bytes that it was made of.
    pub fn tree<'t, E>(
        &self,
        text: &'t str,
        parse: impl FnMut(&[u8]) -> Result<Tree, E>,
    ) -> Result<(Tree, Cow<'t, [u8]>), E> {
        let mut bytes = self.parseable(text);
        Ok((repair::parse(&self.repairs, &mut bytes, parse)?, bytes))
    }

    /// A line for each node, with its line number, its field and, for a leaf, its text.
    pub fn draw(&self, text: &str) -> Result<String> {
        /// Without a cap, a deeply nested file would print a quadratic number of spaces.
        const MAX_INDENT: usize = 200;
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&self.grammar)?;
        let (tree, _) = self.tree(text, |bytes| parser.parse(bytes, None).context("the file cannot be parsed"))?;
        let (mut cursor, mut depth, mut out) = (tree.walk(), 0, String::new());
        loop {
            let (node, indent) = (cursor.node(), MAX_INDENT.min(2 * depth));
            let field = cursor.field_name().map(|field| format!("{field}: ")).unwrap_or_default();
            write!(out, "{:>4} {:indent$}{field}", node.start_position().row + 1, "")?;
            match text.get(node.byte_range()).filter(|_| node.child_count() == 0) {
                _ if !node.is_named() => writeln!(out, "{:?}", node.kind())?,
                Some(leaf) => writeln!(out, "({}) {}", node.kind(), leaf.lines().next().unwrap_or_default())?,
                None => writeln!(out, "({})", node.kind())?,
            }
            if cursor.goto_first_child() {
                depth += 1;
                continue;
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return Ok(out);
                }
                depth -= 1;
            }
        }
    }
}

fn compile_markup(adapter: &Adapter, spec: &MarkupSpec) -> Result<Markup> {
    let grammar = grammars::grammar(&spec.grammar, None)
        .map_err(|error| adapter.folder.error_near(SPEC_FILE, &spec.grammar, &format!("{error:#}")))?;
    Markup::compile(grammar, adapter.file(&spec.query)?)
        .map_err(|error| adapter.folder.error_at(&spec.query, error.offset, &error.message))
}

/// Compiles an expression of the adapter's `adapter.toml`.
pub fn regex(adapter: &Adapter, source: &str) -> Result<Regex> {
    Regex::new(source).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.lines().last().unwrap_or_default().trim_start_matches("error: ");
        adapter.folder.error_near(SPEC_FILE, source, &format!("this is no regular expression ({cause})"))
    })
}

/// The first group of each match. What follows one group may be the start of the next match.
pub fn groups(pattern: &Regex, text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let next_from = |start| Some(pattern.captures_at(text, start)?.get(1)?.range()).filter(|group| group.end > start);
    std::iter::successors(next_from(0), move |group| next_from(group.end))
}

pub fn blank(bytes: &mut [u8]) {
    bytes.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
}

/// Says in which of the joined query files, and on which line, a mistake is.
fn locate(folder: &AdapterFolder, sources: &[(&str, &str)], error: &QueryError) -> Error {
    let (mut file, mut offset) = (SPEC_FILE, error.offset);
    for (at, (name, text)) in sources.iter().enumerate() {
        file = name;
        if offset <= text.len() || at + 1 == sources.len() {
            break;
        }
        offset -= text.len() + 1;
    }
    folder.error_at(file, offset, &error.message)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::registry::validate;

    fn error_in(second: &str) -> String {
        let mut folder = AdapterFolder::built_in().find(|folder| folder.name == "python").unwrap();
        folder.files.insert("wiring.scm".into(), second.to_owned().into());
        let error = validate::adapter(&Adapter::load(folder).unwrap()).unwrap_err().to_string();
        error.trim_start_matches("adapters/python/").trim_end_matches("; correct that line or remove it").to_owned()
    }

    #[test]
    fn a_mistake_names_its_file_and_line() {
        assert_eq!(error_in("\n(lambda) @closure\n"), "wiring.scm:2: unknown capture @closure");
        assert_eq!(error_in("((call) @tuple (#set! fast))"), "wiring.scm:1: unknown flag `fast`");
        assert_eq!(
            error_in("((call) @call\n (#set! shallow))"),
            "wiring.scm:2: the flag `shallow` does not suit @call (it suits @action)"
        );
        assert!(error_in("((call) @amend (#set! static \"no\"))").contains("`static` is a flag"));
        assert!(error_in("((identifier) @reference (#set! kinds \"alias\"))").contains("the kind `alias`"));
        assert!(error_in("(identifier) @name").starts_with("wiring.scm:1: the pattern captures no construct"));
        assert!(error_in("\n\n(nonsense) @call").starts_with("wiring.scm:3: the grammar has no node `nonsense`"));
    }
}
