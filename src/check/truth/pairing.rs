//! Maps an edge, whose ends are lines, to the pair of functions that a truth file lists for it.

use rustc_hash::FxHashMap;

use super::file::{Function, Pair, Truth};
use crate::base::RelPath;
use crate::export::{CallRecord, Callee};

/// The function that stands for a file's top level.
const MODULE: &str = "<module>";
/// A truth file gives a constructor the name of its class.
const CONSTRUCTOR_NAMES: [&str; 4] = ["__init__", "__new__", "constructor", "<init>"];
const HEADER_ENDINGS: [&str; 3] = [".h", ".hh", ".hpp"];
/// How far before a function's first line its definition may be, as where a decorator or a template header precedes it.
const MAX_LINES_BEFORE: u32 = 3;

pub struct Pairing<'t> {
    truth: &'t Truth,
    by_file: FxHashMap<&'t RelPath, Vec<usize>>,
    by_name: FxHashMap<&'t str, Vec<usize>>,
}

impl<'t> Pairing<'t> {
    pub fn new(truth: &'t Truth) -> Self {
        let mut pairing = Self { truth, by_file: FxHashMap::default(), by_name: FxHashMap::default() };
        for (position, function) in truth.functions.iter().enumerate() {
            pairing.by_file.entry(&function.file).or_default().push(position);
            pairing.by_name.entry(&function.name).or_default().push(position);
        }
        pairing
    }

    /// `None` if either end of the edge is not a listed function.
    pub fn pair(&self, edge: &CallRecord) -> Option<Pair> {
        let (callers, callees) = (self.around(&edge.from.file, edge.from.line), self.meant_by(&edge.to));
        // A line that opens a function can hold a call of either that function or the one around it.
        let opens = self.function(*callers.first()?).first_line == edge.from.line;
        let callers = callers.into_iter().take(if opens { 2 } else { 1 });
        let readings = callers.flat_map(|caller| callees.iter().map(move |&callee| (caller, callee)));
        readings.min_by_key(|pair| (!self.truth.required.contains_key(pair), !self.truth.allowed.contains(pair)))
    }

    /// The functions that span a line, innermost first.
    fn around(&self, file: &RelPath, line: u32) -> Vec<usize> {
        let mut around = self.by_file.get(file).cloned().unwrap_or_default();
        around.retain(|&at| (self.function(at).first_line..=self.function(at).last_line).contains(&line));
        around.sort_by_key(|&at| {
            let function = self.function(at);
            (function.last_line - function.first_line, function.name == MODULE)
        });
        around
    }

    /// The functions that a definition may stand for.
    fn meant_by(&self, Callee { file, line, name, .. }: &Callee) -> Vec<usize> {
        let mut around = self.around(file, *line).into_iter();
        if CONSTRUCTOR_NAMES.contains(&name.as_str()) {
            return Vec::from_iter(around.next().filter(|&at| self.function(at).name != MODULE));
        }
        if let Some(named) = around.find(|&at| self.function(at).name == *name) {
            return vec![named];
        }
        let same_named = self.by_name.get(name.as_str()).cloned().unwrap_or_default();
        let is_later = |&at: &usize| self.function(at).file == *file && self.function(at).first_line >= *line;
        let later: Vec<_> = same_named.iter().copied().filter(is_later).collect();
        // A class stands for its constructors.
        if !later.is_empty() && name.strip_prefix('_').unwrap_or(name).starts_with(char::is_uppercase) {
            return later;
        }
        if let Some(near) = later.into_iter().find(|&at| self.function(at).first_line - line <= MAX_LINES_BEFORE) {
            return vec![near];
        }
        let is_prototype = same_named.len() == 1 && HEADER_ENDINGS.iter().any(|ending| file.as_str().ends_with(ending));
        if is_prototype { same_named } else { Vec::new() }
    }

    fn function(&self, position: usize) -> &'t Function {
        &self.truth.functions[position]
    }
}
