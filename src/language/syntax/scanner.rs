//! `[language.scan]`: regular expressions that find what a grammar cannot parse. Their named groups are captures.

use std::ops::Range;

use anyhow::Result;
use regex::bytes::Regex;

use super::{blank, regex};
use crate::base::Budget;
use crate::language::Adapter;
use crate::language::folder::SPEC_FILE;
use crate::language::spec::ScannerSpec;
use crate::language::vocabulary::{Capture, Construct, Part, Settings, captures_named};

pub struct Scanner {
    skip: Option<Regex>,
    /// Each with what its groups capture.
    patterns: Vec<(Regex, Vec<Capture>)>,
    /// Always empty, since a regular expression has no `#set!`.
    pub settings: Settings,
}

pub struct Scanned {
    pub pattern: usize,
    pub construct: Construct,
    pub range: Range<usize>,
    pub parts: Vec<(Part, Range<usize>)>,
}

impl Scanner {
    pub fn compile(adapter: &Adapter, scan: &ScannerSpec) -> Result<Self> {
        let mut patterns = Vec::new();
        for source in &scan.patterns {
            let expand = |text: String, (name, term): (&String, &String)| text.replace(&format!("{{{name}}}"), term);
            let pattern = regex(adapter, &scan.terms.iter().chain(&scan.terms).fold(source.clone(), expand))?;
            let captures =
                captures_of(&pattern).map_err(|error| adapter.folder.error_near(SPEC_FILE, source, &error))?;
            patterns.push((pattern, captures));
        }
        let skip = scan.skip.as_ref().map(|source| regex(adapter, source)).transpose()?;
        Ok(Self { skip, patterns, settings: Settings::default() })
    }

    /// `None` if the budget is spent.
    pub fn find(&self, text: &str, budget: Budget) -> Option<Vec<Scanned>> {
        let mut all = Vec::new();
        if self.patterns.is_empty() {
            return Some(all);
        }
        let mut bytes = text.as_bytes().to_vec();
        self.skip.iter().for_each(|skip| hide(skip, text, &mut bytes, &mut all));
        for (pattern, (regex, captures)) in self.patterns.iter().enumerate() {
            let mut start = 0;
            while let Some(found) = regex.captures_at(&bytes, start).filter(|it| !it.get_match().is_empty()) {
                if budget.is_spent() {
                    return None;
                }
                let (mut subject, mut parts) = (None, Vec::new());
                for (capture, group) in captures.iter().zip(found.iter()) {
                    match (*capture, group.filter(|group| text.get(group.range()).is_some_and(|it| !it.is_empty()))) {
                        (Capture::Construct(construct), Some(group)) => subject = Some((construct, group.range())),
                        (Capture::Part(part), Some(group)) => parts.push((part, group.range())),
                        _ => {}
                    }
                }
                // What follows one construct may be the start of the next.
                start = subject.as_ref().map_or(found.get_match().end(), |(_, range)| range.end);
                all.extend(subject.map(|(construct, range)| Scanned { pattern, construct, range, parts }));
            }
        }
        Some(all)
    }
}

/// Blanks the first group of each match of `skip`. A group that is named after a token says what was there.
fn hide(skip: &Regex, text: &str, bytes: &mut [u8], all: &mut Vec<Scanned>) {
    let token_of = |name: Option<&str>| Construct::named(name?).filter(|it| matches!(it, Construct::Token(_)));
    let (tokens, mut start): (Vec<_>, _) = (skip.capture_names().map(token_of).collect(), 0);
    while let Some(found) = skip.captures_at(text.as_bytes(), start)
        && let Some(hidden) = found.get(1).filter(|group| group.end() > start)
    {
        blank(&mut bytes[hidden.range()]);
        start = hidden.end();
        all.extend(tokens.iter().zip(found.iter()).filter_map(|(&token, group)| {
            Some(Scanned { pattern: 0, construct: token?, range: group?.range(), parts: Vec::new() })
        }));
    }
}

/// What each group of an expression captures. One with no name captures nothing.
fn captures_of(pattern: &Regex) -> Result<Vec<Capture>, String> {
    let names = pattern.capture_names().map(|group| group.unwrap_or("_"));
    let names: Vec<_> = names.map(|name| name.trim_end_matches(|letter: char| letter.is_ascii_digit())).collect();
    let captures = captures_named(&names).map_err(|error| error.message)?;
    match names.iter().zip(&captures).find(|(_, capture)| matches!(capture, Capture::Children(_))) {
        Some((name, _)) => Err(format!("a group has no children, so <{name}> must be in the singular")),
        None => Ok(captures),
    }
}
