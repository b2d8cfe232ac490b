//! A language's grammar, queries and text rules, ready to run.

use std::borrow::Cow;

use anyhow::{Context, Result, anyhow};
use regex::bytes::Regex;

use super::manifest::LanguageManifest;
use super::vocabulary::CompiledQuery;
use super::{Adapter, grammars};
use crate::pattern::Mistake;

pub struct Syntax {
    pub grammar: tree_sitter::Language,
    pub query: CompiledQuery,
    claims: Option<Regex>,
    blank: Vec<Regex>,
}

impl Syntax {
    pub(super) fn compile(adapter: &Adapter, language: &LanguageManifest) -> Result<Self> {
        let _stage = tracing::debug_span!("compile", language = language.name).entered();
        let in_manifest = || format!("adapters/{}/adapter.toml", adapter.name);
        let grammar = grammars::grammar(&language.grammar)
            .with_context(|| format!("{}: no grammar is named `{}`", in_manifest(), language.grammar))?;
        let sources = language.queries.iter().map(|name| Ok((name.as_str(), adapter.file(name)?)));
        // Being first, a project's rules take precedence.
        let rules = adapter.rules.iter().filter(|(name, _)| *name == language.name);
        let rules = rules.flat_map(|(_, query)| [Ok(("rule", query.as_str())), Ok(("rule", "\n"))]);
        let sources = rules.chain(sources).collect::<Result<Vec<_>>>()?;
        let joined: String = sources.iter().map(|(_, text)| *text).collect();
        let query = CompiledQuery::new(&grammar, &joined)
            .map_err(|mistake| anyhow!("adapters/{}/{}", adapter.name, locate(&sources, &mistake)))?;
        let claims = language.claims.as_deref().map(Regex::new).transpose().with_context(in_manifest)?;
        let blank = language.blank.iter().map(|pattern| Regex::new(pattern));
        Ok(Self { grammar, query, claims, blank: blank.collect::<Result<_, _>>().with_context(in_manifest)? })
    }

    pub(super) fn claims(&self, text: &str) -> bool {
        self.claims.as_ref().is_some_and(|claims| claims.is_match(text.as_bytes()))
    }

    /// The bytes to parse: the text, with spaces in place of what the grammar cannot read.
    pub fn parseable<'t>(&self, text: &'t str) -> Cow<'t, [u8]> {
        let mut bytes = Cow::Borrowed(text.as_bytes());
        for pattern in &self.blank {
            // What follows one group may be the start of the next match.
            let next_from =
                |start| pattern.captures_at(text.as_bytes(), start)?.get(1).filter(|group| group.end() > start);
            for unreadable in std::iter::successors(next_from(0), |group| next_from(group.end())) {
                let blanked = bytes.to_mut()[unreadable.range()].iter_mut();
                blanked.filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
            }
        }
        bytes
    }
}

/// Says in which of the joined query files, and on which line, a mistake is.
fn locate(sources: &[(&str, &str)], mistake: &Mistake) -> String {
    let mut offset = mistake.offset;
    for (name, text) in sources {
        if offset < text.len() {
            let line = text.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count() + 1;
            return format!("{name}:{line}: {}", mistake.message);
        }
        offset -= text.len();
    }
    mistake.message.clone()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mistake_in(second: &str) -> String {
        let sources = [("first.scm", "(call) @call\n"), ("second.scm", second)];
        let grammar = grammars::grammar("python").unwrap();
        let mistake = CompiledQuery::new(&grammar, &[sources[0].1, second].concat()).err().unwrap();
        locate(&sources, &mistake)
    }

    #[test]
    fn a_mistake_names_its_file_and_line() {
        assert_eq!(mistake_in("\n(lambda) @closure\n"), "second.scm:2: unknown capture @closure");
        assert_eq!(mistake_in("((call) @call (#set! fast))"), "second.scm:1: unknown setting `fast`");
        assert!(mistake_in("(identifier) @name").starts_with("second.scm:1: the pattern captures no construct"));
        assert_eq!(mistake_in("\n\n(nonsense) @call"), "second.scm:3: the grammar has no node `nonsense`");
    }
}
