//! What a search looks for, and where one text has it.

use std::ops::Range;

use anyhow::{Result, anyhow, bail, ensure};
use grep_matcher::Matcher;
use grep_regex::{ErrorKind, RegexMatcher, RegexMatcherBuilder};
use grep_searcher::{Searcher, SearcherBuilder, Sink, SinkMatch};

/// What a compiled pattern may take. Only a huge repetition or a pasted text needs more.
const MAX_COMPILED_BYTES: usize = 10 << 20;

/// How a user's pattern is read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Syntax {
    pub is_literal: bool,
    pub ignores_case: bool,
}

/// Matches within one line.
#[derive(Clone)]
pub struct Pattern {
    matcher: RegexMatcher,
    /// Otherwise only the first match of each line is found.
    finds_all: bool,
}

impl Pattern {
    /// A user's pattern, which finds lines. The error shows the place of a mistake.
    pub fn lines(pattern: &str, Syntax { is_literal, ignores_case }: Syntax) -> Result<Self> {
        ensure!(!pattern.is_empty(), "the pattern is empty; give the text to find");
        // The matcher would show the mistake in a pattern that it has wrapped in a group.
        if !is_literal && let Err(error) = regex_syntax::ParserBuilder::new().utf8(false).build().parse(pattern) {
            let message = error.to_string();
            let may_be_plain_text = ["unclosed", "unopened", "repetition"].iter().any(|word| message.contains(word));
            let remedy = "\nPut a backslash before each of ( ) [ ] { } * + ? that stands for itself.";
            bail!("{message}{}", if may_be_plain_text { remedy } else { "" });
        }
        let matcher = build(&[pattern], builder().fixed_strings(is_literal).case_insensitive(ignores_case))?;
        Ok(Self { matcher, finds_all: false })
    }

    /// Finds every occurrence of any of the texts. Where two start at one place, the earlier in the list is found.
    pub fn literal(texts: &[impl AsRef<str>]) -> Result<Self> {
        Ok(Self { matcher: build(texts, builder().fixed_strings(true))?, finds_all: true })
    }

    pub(super) fn finder(&self) -> Finder {
        // Each thread has its own matcher, so that none waits for another's scratch space.
        Finder {
            pattern: self.clone(),
            searcher: SearcherBuilder::new().line_number(false).bom_sniffing(false).build(),
        }
    }
}

fn builder() -> RegexMatcherBuilder {
    let mut builder = RegexMatcherBuilder::new();
    builder.multi_line(true).line_terminator(Some(b'\n')).size_limit(MAX_COMPILED_BYTES);
    builder
}

fn build(patterns: &[impl AsRef<str>], builder: &RegexMatcherBuilder) -> Result<RegexMatcher> {
    builder.build_many(patterns).map_err(|error| match error.kind() {
        ErrorKind::NotAllowed(_) => anyhow!("the pattern has a line break, but is matched within lines; give one line"),
        _ => anyhow!("the pattern cannot be used: {error}; give a simpler one"),
    })
}

/// Searches one text after another, on one thread.
pub(super) struct Finder {
    pattern: Pattern,
    searcher: Searcher,
}

impl Finder {
    /// The byte ranges of the matches, in order.
    pub fn find(&mut self, text: &str) -> Vec<Range<usize>> {
        let mut sink = Collector { pattern: &self.pattern, text, hits: Vec::new() };
        // Neither a slice nor the sink can fail.
        let _ = self.searcher.search_slice(&self.pattern.matcher, text.as_bytes(), &mut sink);
        sink.hits
    }
}

struct Collector<'a> {
    pattern: &'a Pattern,
    text: &'a str,
    hits: Vec<Range<usize>>,
}

impl Sink for Collector<'_> {
    type Error = std::io::Error;

    fn matched(&mut self, _: &Searcher, line: &SinkMatch) -> std::io::Result<bool> {
        let (start, bytes) = (line.absolute_byte_offset() as usize, line.bytes());
        let _ = self.pattern.matcher.find_iter(bytes.strip_suffix(b"\n").unwrap_or(bytes), |found| {
            // A pattern for bytes can match half a letter.
            let (from, to) = (start + found.start(), start + found.end());
            self.hits.push(self.text.floor_char_boundary(from)..self.text.ceil_char_boundary(to));
            self.pattern.finds_all
        });
        Ok(true)
    }
}
