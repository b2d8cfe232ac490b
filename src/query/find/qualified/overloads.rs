//! Chooses among the functions of one name, by the parameters or the trait that are written with it.

use anyhow::Result;

use super::spelling::{Spelling, closing, items, without_type_arguments};
use crate::base::{Symbol, SymbolKind};
use crate::query::lookup::members;
use crate::query::snapshot::Snapshot;

/// How far a definition is read to find the end of its parameters.
const MAX_HEADER_BYTES: usize = 8192;
/// Types that are written in lower case. Any other such word in a query stands for an argument of any type.
const PRIMITIVES: [&str; 22] = [
    "bool", "boolean", "byte", "char", "decimal", "double", "f", "float", "i", "int", "isize", "long", "number",
    "object", "short", "str", "string", "u", "uint", "ulong", "usize", "void",
];
/// A first parameter of one of these names is not passed in the list.
const RECEIVERS: [&str; 3] = ["self", "cls", "this"];

/// Those of the `symbols` that fit best. None does if all have other parameters than the `spelling` has.
pub fn fitting(snapshot: &Snapshot, symbols: Vec<Symbol>, spelling: &Spelling) -> Result<Vec<Symbol>> {
    let mut scored = Vec::new();
    for symbol in symbols {
        if let Some(wanted) = &spelling.parameters {
            for function in constructors_or_itself(snapshot, symbol)? {
                let declared = parameters_of(snapshot, &function)?;
                let score = declared.map_or(Some(0), |declared| list_score(wanted, &items(&declared)));
                scored.extend(score.map(|score| (score, function)));
            }
        } else if let Some(implemented) = &spelling.implemented {
            scored.push((usize::from(is_written_under(snapshot, &symbol, implemented)?), symbol));
        } else {
            scored.push((0, symbol));
        }
    }
    let best = scored.iter().map(|(score, _)| *score).max();
    Ok(scored.into_iter().filter(|(score, _)| Some(*score) == best).map(|(_, symbol)| symbol).collect())
}

/// A type's constructors, if it has any.
pub fn constructors_or_itself(snapshot: &Snapshot, symbol: Symbol) -> Result<Vec<Symbol>> {
    let mut own = if symbol.kind.is_type() { members::contents_of(snapshot, &symbol)? } else { Vec::new() };
    own.retain(|it| it.kind == SymbolKind::Constructor && it.container().strip_suffix('.') == Some(&symbol.qualified));
    Ok(if own.is_empty() { vec![symbol] } else { own })
}

/// Whether the line that opens the block around a method names the trait.
fn is_written_under(snapshot: &Snapshot, method: &Symbol, implemented: &str) -> Result<bool> {
    let Some(file) = method.id.file() else { return Ok(false) };
    let text = snapshot.unshown_text(file)?;
    let opens = |line: &&str| {
        line.find(char::is_alphabetic).is_some_and(|start| start < method.start.column as usize) && line.contains(' ')
    };
    let opening = (1..=method.start.line).rev().map(|line| text.line(line)).find(opens).unwrap_or_default();
    Ok(names(opening).any(|name| Some(name) == implemented.rsplit('.').next()))
}

/// The text of a function's parameters. It is read from the file, since a signature may be cut.
fn parameters_of(snapshot: &Snapshot, function: &Symbol) -> Result<Option<String>> {
    let Some(file) = function.id.file().filter(|_| members::is_callable(function.kind)) else { return Ok(None) };
    let text = snapshot.unshown_text(file)?;
    let start = text.lines().offset(function.position).and_then(|start| text.as_str().get(start as usize..));
    let header = start.map_or("", |rest| &rest[..rest.floor_char_boundary(MAX_HEADER_BYTES)]);
    let open = header.lines().next().and_then(|first| first.find('('));
    Ok(open.map(|open| &header[open + 1..]).and_then(|rest| Some(rest[..closing(rest)?].to_owned())))
}

/// `None` if a function with the `declared` parameters cannot be meant. A higher score is a closer fit.
fn list_score(wanted: &[String], declared: &[&str]) -> Option<usize> {
    fn parameters<'t>(list: impl Iterator<Item = &'t str>) -> Vec<Parameter<'t>> {
        let mut all: Vec<_> = list.filter(|text| !matches!(*text, "*" | "/")).map(Parameter::new).collect();
        if all.first().is_some_and(Parameter::is_receiver) {
            all.remove(0);
        }
        all
    }
    let (wanted, declared) = (parameters(wanted.iter().map(String::as_str)), parameters(declared.iter().copied()));
    let is_enough = declared.iter().skip(wanted.len()).all(|rest| rest.has_default || rest.is_variadic());
    let variadic = declared.iter().find(|parameter| parameter.is_variadic());
    let scores = wanted.iter().enumerate().map(|(at, wanted)| wanted.score(declared.get(at).or(variadic)?));
    Some(scores.sum::<Option<usize>>().filter(|_| is_enough)? + usize::from(wanted.len() == declared.len()))
}

/// One item of a list, in a query or in a definition. The languages differ on whether a type or a name comes first, so
/// its words are not told apart.
struct Parameter<'t> {
    /// Without its default value.
    text: &'t str,
    /// The words outside type arguments, each without its package.
    words: Vec<String>,
    has_default: bool,
}

impl<'t> Parameter<'t> {
    fn new(whole: &'t str) -> Self {
        // An `=` in brackets belongs to an annotation or a type.
        let is_default = |&(at, _): &(usize, &str)| {
            !whole[at..].starts_with("=>") && items(&format!("{},x", &whole[..at])).len() > 1
        };
        let text = whole.match_indices('=').find(is_default).map_or(whole, |(at, _)| &whole[..at]);
        let outer = without_type_arguments(text).replace("...", " ").replace("::", ".");
        let paths = outer.split(|character: char| !is_in_name(character) && !".\\".contains(character));
        let words = paths.filter_map(|path| names(path).last()).map(str::to_owned).collect();
        Self { text, words, has_default: text.len() < whole.len() || text.contains("?:") }
    }

    fn is_receiver(&self) -> bool {
        let name = self.text.split(':').next().and_then(|pattern| names(pattern).last());
        name.is_some_and(|name| RECEIVERS.contains(&name))
    }

    fn is_variadic(&self) -> bool {
        self.text.contains("...") || ["*", "params ", "vararg "].iter().any(|start| self.text.starts_with(start))
    }

    fn is_array(&self) -> bool {
        self.text.contains("[]") || self.text.contains("...")
    }

    /// The words of a query's item that are types, and not names or values.
    fn types(&self) -> impl Iterator<Item = &String> {
        let is_value = self.text.starts_with(['"', '\'']);
        let is_primitive = |word: &str| word.len() > 1 && PRIMITIVES.contains(&word.trim_end_matches(char::is_numeric));
        self.words.iter().filter(move |word| !is_value && (word.starts_with(char::is_uppercase) || is_primitive(word)))
    }

    /// How well a `declared` parameter fits this one of a query. `None` if their types differ.
    fn score(&self, declared: &Self) -> Option<usize> {
        let is_declared = |word: &String| declared.words.iter().any(|own| own.eq_ignore_ascii_case(word));
        if self.types().any(is_declared) {
            let shared = names(self.text).filter(|&word| names(declared.text).any(|own| own == word)).count();
            return (self.is_array() == declared.is_array() || declared.is_variadic()).then_some(2 + 2 * shared);
        }
        let is_generic = declared.words.iter().any(|word| word.len() == 1 && word.starts_with(char::is_uppercase));
        (self.types().next().is_none() || declared.words.len() < 2 || is_generic).then_some(0)
    }
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_in_name(character)).filter(|name| !name.is_empty())
}
