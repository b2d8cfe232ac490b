//! The statements that stand for a template, and the scopes that its open elements have begun.

use std::ops::Range;

use super::markup::Dialect;
use super::markup::lexer::{Lexer, Token, is_path};
use crate::language::container::Code;

/// How many unclosed elements a closing tag may close along with its own. Without a bound, many stray closing tags
/// would take quadratic time.
const MAX_UNCLOSED: usize = 256;

pub struct TemplateWriter<'t> {
    pub code: Code<'t>,
    dialect: Dialect,
    open: Vec<Element<'t>>,
}

struct Element<'t> {
    name: &'t str,
    /// What ends each of its scopes, outermost first.
    closers: Vec<&'static str>,
}

impl<'t> TemplateWriter<'t> {
    pub fn new(file: &'t str, dialect: Dialect) -> Self {
        Self { code: Code::new(file), dialect, open: Vec::new() }
    }

    pub fn finish(mut self) -> Code<'t> {
        self.close_from(0);
        self.code
    }

    pub fn innermost(&self) -> Option<&'t str> {
        self.open.last().map(|element| element.name)
    }

    pub fn open(&mut self, name: &'t str) {
        self.open.push(Element { name, closers: Vec::new() });
    }

    /// Returns whether the element was open.
    pub fn close(&mut self, name: &str) -> bool {
        let inside = self.open.iter().rev().take(MAX_UNCLOSED).position(|element| element.name == name);
        inside.map(|inside| self.close_from(self.open.len() - inside - 1)).is_some()
    }

    fn close_from(&mut self, depth: usize) {
        for closer in self.open.drain(depth..).flat_map(|element| element.closers).rev() {
            self.code.write(closer);
        }
    }

    /// Ties a scope that was just opened to the innermost element, so that both end together.
    pub fn close_with(&mut self, closer: &'static str) {
        self.open.last_mut().into_iter().for_each(|element| element.closers.push(closer));
    }

    /// The outermost tokens of some code. Code whose brackets do not pair up has none, as it would break later
    /// statements.
    pub fn tokens(&mut self, range: Range<usize>) -> Vec<Token<'t>> {
        let tokens = Lexer::new(self.code.file, range.clone(), self.dialect, 0).outermost();
        self.code.note_flaw(tokens.is_none().then_some(range.start));
        tokens.unwrap_or_default()
    }

    /// Copies the code from the first token to the last, between two pieces of glue.
    pub fn wrap(&mut self, before: &str, tokens: &[Token], after: &str) -> bool {
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return false };
        self.code.replace(first.start..first.start, before);
        let mut from = first.start;
        for (offset, _) in self.code.file[from..last.end()].match_indices('&').filter(|_| self.dialect == Dialect::Vue)
        {
            let (at, entities) =
                (first.start + offset, [("&amp;", "&"), ("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\"")]);
            let written = &self.code.file[at..last.end()];
            if let Some((entity, letter)) = entities.into_iter().find(|(entity, _)| written.starts_with(entity)) {
                self.code.copy(from..at).replace(at..at + entity.len(), letter);
                from = at + entity.len();
            }
        }
        self.code.copy(from..last.end()).write(after);
        true
    }

    /// Evaluates an expression, or what is spread.
    pub fn value(&mut self, tokens: &[Token]) {
        self.wrap("[", tokens, "];\n");
    }

    /// Marks a name as a handler that the framework calls. Any other expression is only evaluated.
    pub fn handler(&mut self, tokens: &[Token]) {
        if is_path(&tokens.iter().map(|token| token.text).collect::<String>()) {
            self.wrap("$handler: ", tokens, ";\n");
        } else {
            self.value(tokens);
        }
    }

    /// Writes a call of `name`. `range` is where the file has that name, perhaps spelled otherwise.
    pub fn call(&mut self, range: Range<usize>, name: &str) {
        if is_path(name) {
            self.code.replace(range, name).write("();\n");
        }
    }

    /// Binds the names in a list of parameters, until the innermost element ends.
    pub fn bind(&mut self, parameters: &[Token]) {
        if self.wrap("((", parameters, ") => {\n") {
            self.close_with("});\n");
        }
    }

    /// Binds the first of `parameters` to each element of a list. The others hold its key or index.
    pub fn iterate(&mut self, parameters: &[Token], list: &[Token]) {
        let mut parts = parameters.splitn(2, |token| token.text == ",");
        let (first, others) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        // The element may hide a name that the list is written with.
        self.code.write("{ const $list = ");
        if !self.wrap("(", list, ");\n") {
            self.code.write("[];\n");
        }
        self.close_with("}\n");
        if self.wrap("for (const ", &first[..first.len().min(1)], " of $list) {\n") {
            self.close_with("}\n");
        }
        self.bind(others);
    }
}
