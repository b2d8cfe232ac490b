//! Tells the code in a template from its prose. No grammar parses these files, so this goes by their delimiters.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;

use crate::base::RelPath;
use crate::search::is_in_word;
use crate::search::template_extension;

/// The templates that are code throughout, and those whose code starts with a mark at the start of a line.
const ALL_CODE: [&str; 2] = ["builder", "jbuilder"];
const INDENTED: [&str; 4] = ["haml", "slim", "pug", "jade"];

/// Comments match without a group, so that the delimiters inside them open nothing.
const DELIMITED: &str = r#"(?xs)
    <!--.*?--> | \{\#.*?\#\} | <%--.*?--%> | <%\#.*?%> | \{\{!.*?\}\} | \{\{-?\s*/\*.*?\}\} | @\*.*?\*@ | <\#--.*?-->
  | \{%-?\s*comment\b.*?endcomment\s*-?%\}
  | <%(.*?)%> | \{\{(.*?)\}\} | \{%(.*?)%\} | [$\#*]\{([^}\n]*)\}
  | \s(?:\[[\w.()-]+\]|\([\w.]+\)|\*ng\w+)="([^"]*)"
  | \B@(\w+\.[\w.]+)"#;
const INDENTED_CODE: &str = r"(?m)^\s*(?:-\#|/).*$|^\s*(?:[%.\#\w-]*(?:\([^)\n]*\))?\s?!?=|-)(.*)$|\#\{([^}\n]*)\}";

/// How a template's code spells a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TemplateUse {
    /// After a dot.
    Member,
    Bare,
}

pub struct Template<'t> {
    text: &'t str,
    pattern: Option<&'static Regex>,
    /// In order. Most templates have none of the words that are searched for, and so need not be read.
    code: OnceCell<Vec<Range<usize>>>,
    /// For each name that was asked about, whether the template binds it itself.
    own_names: RefCell<FxHashMap<&'t str, bool>>,
}

impl<'t> Template<'t> {
    pub fn of(path: &RelPath, text: &'t str) -> Option<Self> {
        static PATTERNS: LazyLock<[Regex; 2]> =
            LazyLock::new(|| [DELIMITED, INDENTED_CODE].map(|it| Regex::new(it).expect("the expression is valid")));
        let extension = template_extension(path)?;
        let pattern = (!ALL_CODE.contains(&extension)).then(|| &PATTERNS[usize::from(INDENTED.contains(&extension))]);
        Some(Self { text, pattern, code: OnceCell::new(), own_names: RefCell::default() })
    }

    /// `None` for a word in prose, in a comment or in a string, and for a variable of the template's own.
    pub fn use_at(&self, word: Range<usize>) -> Option<TemplateUse> {
        let code = self.code();
        let piece = code[..code.partition_point(|piece| piece.start <= word.start)].last();
        let before = &self.text[piece.filter(|piece| word.end <= piece.end)?.start..word.start];
        let line = before.rsplit('\n').next().unwrap_or_default();
        let is_quoted = ['"', '\''].iter().any(|&quote| line.matches(quote).count() % 2 == 1);
        let is_key = before.ends_with([':', '@', '$']) || self.text[word.end..].starts_with(": ");
        if is_quoted || is_key || line.trim_start().starts_with("# ") {
            return None;
        }
        if before.ends_with('.') || before.ends_with("->") {
            return Some(TemplateUse::Member);
        }
        let name = &self.text[word];
        (!*self.own_names.borrow_mut().entry(name).or_insert_with(|| self.binds(name))).then_some(TemplateUse::Bare)
    }

    fn code(&self) -> &[Range<usize>] {
        self.code.get_or_init(|| match self.pattern {
            Some(pattern) => {
                let groups = pattern.captures_iter(self.text);
                groups.filter_map(|groups| Some(groups.iter().skip(1).flatten().next()?.range())).collect()
            }
            None => std::iter::once(0..self.text.len()).collect(),
        })
    }

    fn binds(&self, name: &str) -> bool {
        const BINDERS: [&str; 9] = ["for", "set", "let", "as", "macro", "block", "import", "var", "const"];
        self.text.match_indices(name).any(|(at, _)| {
            let (before, after) = (&self.text[..at], &self.text[at + name.len()..]);
            let is_whole = !before.ends_with(is_in_word) && !after.starts_with(is_in_word);
            let (before, after) = (before.trim_end(), after.trim_start());
            let is_assigned = after.starts_with('=') && !after.starts_with("==") && !before.ends_with('.');
            let is_block_parameter =
                before.ends_with(['|', ',']) && (after.starts_with('|') || after.starts_with("in "));
            let follows_binder = before.rsplit(|it| !is_in_word(it)).next().is_some_and(|it| BINDERS.contains(&it));
            is_whole && (is_assigned || is_block_parameter || follows_binder)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_in_code_is_a_mention() {
        let mention = |path, text: &str| {
            let at = text.rfind("total")?;
            Template::of(RelPath::new(path), text)?.use_at(at..at + 5).map(|it| it == TemplateUse::Member)
        };
        assert_eq!(mention("a.html.erb", "<%= total(@a) %>"), Some(false));
        assert_eq!(mention("a.html", "{% if order.total %}"), Some(true));
        assert_eq!(mention("a.haml", "%p= order.total"), Some(true));
        assert_eq!(mention("a.html", "<a (click)=\"total()\">"), Some(false));
        for prose in
            ["{{ a }} total {{ b }}", "{# {{ total }} #}", "{{ t('total') }}", "{% for total in a %}{{ total }}"]
        {
            assert_eq!(mention("a.html", prose), None, "{prose}");
        }
        assert_eq!(mention("a.md", "{{ total }}"), None);
    }
}
