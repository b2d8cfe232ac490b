//! Writes the program that a template stands for, by a query over the template's own tree.
//!
//! Each pattern has a setting `write`, whose slots take the text of its captures. What is copied keeps its place in the
//! file, so an edge from the program is an edge from the template.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use regex::Regex;
use tree_sitter::{Language, Tree};

use crate::base::{Budget, RelPath, TemplatePart, template_parts};
use crate::language::container::Code;
use crate::language::pattern::{BudgetError, FlatTree, Pattern, Query, QueryError, QueryMatch};

/// The capture whose text a pattern takes for itself. No later pattern writes for that text.
const CODE: &str = "code";
/// The capture at whose start the text is written, if not at that of `@code`.
const AT: &str = "at";
/// The capture at whose end the setting `close` is written.
const UNTIL: &str = "until";
/// The slot for the first group of the setting `file`.
const FILE: &str = "file";

pub struct Markup {
    pub grammar: Language,
    query: Query,
    /// In the order of the query's patterns.
    rules: Vec<Rule>,
}

#[derive(Default)]
struct Rule {
    write: String,
    close: String,
    /// Makes the pattern apply to each match in `@code`. Its named groups count as captures.
    each: Option<Regex>,
    file: Option<Regex>,
}

/// One application of a rule.
struct Writing<'m> {
    rule: usize,
    captures: Vec<(&'m str, Range<usize>)>,
}

impl Writing<'_> {
    fn capture(&self, name: &str) -> Option<Range<usize>> {
        self.captures.iter().rfind(|(own, _)| *own == name).map(|(_, range)| range.clone())
    }

    fn start(&self) -> usize {
        self.capture(AT).or_else(|| self.capture(CODE)).map_or(0, |range| range.start)
    }
}

impl Markup {
    pub fn compile(grammar: Language, source: &str) -> Result<Self, QueryError> {
        let query = Query::new(&grammar, source)?;
        let rule =
            |pattern: &Pattern| Rule::of(pattern).map_err(|message| QueryError { offset: pattern.offset, message });
        Ok(Self { rules: query.patterns.iter().map(rule).collect::<Result<_, _>>()?, query, grammar })
    }

    /// `tree` is that of `text`, by this markup's grammar.
    pub fn write<'t>(
        &self,
        path: &RelPath,
        text: &'t str,
        tree: &Tree,
        budget: Budget,
    ) -> Result<Code<'t>, BudgetError> {
        let writings = unclaimed(self.writings(path, text, tree, budget)?);
        let mut events: Vec<_> = (0..).zip(&writings).map(|(index, it)| (it.start(), Some(index), it)).collect();
        events.sort_by_key(|&(at, index, _)| (at, index));
        // What was opened last is closed first, and before anything else is written there.
        let ends = events.iter().rev().filter_map(|&(at, _, it)| Some((it.capture(UNTIL)?.end.max(at + 1), None, it)));
        events.extend(ends.collect::<Vec<_>>());
        events.sort_by_key(|&(at, index, _)| (at, index));
        let mut code = Code::new(text);
        for (at, index, writing) in events {
            let (rule, at) = (&self.rules[writing.rule], at.min(text.len()));
            let name = rule.file.as_ref().and_then(|file| file.captures(path.as_str())?.get(1));
            let template = if index.is_some() { &rule.write } else { &rule.close };
            let is_source = |source: &str| source == FILE || self.is_capture(rule, source);
            let mut place = at..at;
            for part in template_parts(template, is_source) {
                match part {
                    TemplatePart::Text(glue) => code.replace(place.end..place.end, glue),
                    TemplatePart::Slot(slot) if let Some(range) = writing.capture(slot.source) => {
                        place = range;
                        code.replace(place.clone(), &slot.apply(text.get(place.clone()).unwrap_or_default()))
                    }
                    TemplatePart::Slot(slot) => {
                        let name = name.filter(|_| slot.source == FILE).map_or("", |name| name.as_str());
                        code.replace(place.end..place.end, &slot.apply(name))
                    }
                };
            }
        }
        Ok(code)
    }

    fn is_capture(&self, rule: &Rule, name: &str) -> bool {
        self.query.capture_names.iter().any(|own| own == name)
            || rule.each.iter().flat_map(Regex::capture_names).any(|group| group == Some(name))
    }

    fn writings(
        &self,
        path: &RelPath,
        text: &str,
        tree: &Tree,
        budget: Budget,
    ) -> Result<Vec<Writing<'_>>, BudgetError> {
        let mut flat = FlatTree::default();
        let nodes = flat.append(tree, usize::MAX).ok_or(BudgetError)?;
        let applies = |rule: &Rule| rule.file.as_ref().is_none_or(|file| file.is_match(path.as_str()));
        let (is_enabled, mut all): (Vec<_>, _) = (self.rules.iter().map(applies).collect(), Vec::new());
        let add = |found: QueryMatch| {
            let range = |node| flat[node].start as usize..flat[node].end as usize;
            let captures =
                found.captures.iter().map(|&(id, node)| (self.query.capture_names[id].as_str(), range(node)));
            let whole = Writing { rule: found.pattern, captures: captures.collect() };
            match &self.rules[found.pattern].each {
                Some(each) => all.extend(each_match(each, &whole, text)),
                None => all.push(whole),
            }
        };
        self.query.search(&flat, nodes, text.as_bytes(), &is_enabled, budget, add)?;
        Ok(all)
    }
}

impl Rule {
    fn of(pattern: &Pattern) -> Result<Self, String> {
        let mut rule = Self::default();
        for (key, value) in &pattern.properties {
            let value = value.clone().ok_or_else(|| format!("the setting `{key}` needs a value"))?;
            let regex = || Regex::new(&value).map(Some).map_err(|error| error.to_string());
            match key.as_str() {
                "each" => rule.each = regex()?,
                "file" => rule.file = regex()?,
                "write" => rule.write = value,
                "close" => rule.close = value,
                _ => return Err(format!("unknown setting `{key}` (those of markup are write, close, each and file)")),
            }
        }
        Ok(rule)
    }
}

/// A match is its own `@code`, unless a group has that name.
fn each_match<'m>(each: &'m Regex, whole: &Writing<'m>, text: &str) -> Vec<Writing<'m>> {
    let within = whole.capture(CODE).unwrap_or_default();
    let placed = |group: regex::Match| within.start + group.start()..within.start + group.end();
    let writing = |groups: regex::Captures| {
        let named = each.capture_names().flatten().filter_map(|name| Some((name, placed(groups.name(name)?))));
        let own = [(CODE, placed(groups.get_match()))].into_iter().chain(named);
        Writing { rule: whole.rule, captures: whole.captures.iter().cloned().chain(own).collect() }
    };
    each.captures_iter(text.get(within.clone()).unwrap_or_default()).map(writing).collect()
}

/// Keeps the writings whose `@code` no earlier pattern has taken a part of, in the order of their patterns.
fn unclaimed(mut writings: Vec<Writing>) -> Vec<Writing> {
    writings.sort_by_key(|writing| (writing.rule, writing.capture(CODE).map(|code| (code.start, Reverse(code.end)))));
    let mut claimed = BTreeMap::new();
    writings.retain(|writing| {
        let Some(code) = writing.capture(CODE).filter(|code| !code.is_empty()) else { return true };
        let is_free = claimed.range(..code.end).next_back().is_none_or(|(_, &end)| end <= code.start);
        claimed.extend(is_free.then_some((code.start, code.end)));
        is_free
    });
    writings
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn written<'t>(query: &str, text: &'t str) -> Code<'t> {
        let markup = Markup::compile(tree_sitter_html::LANGUAGE.into(), query).unwrap();
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&markup.grammar).unwrap();
        let (tree, budget) = (parser.parse(text, None).unwrap(), Budget::start(Duration::from_secs(60)));
        markup.write("ui/my-list.html".into(), text, &tree, budget).ok().unwrap()
    }

    #[test]
    fn blocks_nest_as_their_elements_do_and_names_keep_their_places() {
        let query = r#"
            ((document) @at @until (#set! file "([^/]+)[.]html") (#set! write "class {file|camel} {") (#set! close "}"))
            ((element (start_tag (attribute (_ (attribute_value) @code)))) @at @until
             (#set! each "(?<item>[a-z]+) in (?<list>.+)") (#set! write "for ({item} of {list}) {") (#set! close "}"))
            ((text) @code (#set! each "[$]off") (#set! write ""))
            ((text) @code (#set! each "[$](?<name>[a-z]+)") (#set! write "{name};"))"#;
        let text = r#"<ul each="row in rows"><li each="cell in row">$cell $off</li></ul>$total"#;
        let code = written(query, text);
        assert_eq!(code.text, "class MyList {for (row of rows) {for (cell of row) {cell;}}total;}");
        let in_file = code.origins.start_in_file(code.text.find("total").unwrap() as u32);
        assert_eq!(Some(in_file as usize), text.find("total"));
    }
}
