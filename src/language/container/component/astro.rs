//! Astro's front matter, its expressions with the elements inside them, and its scripts for the browser.

use std::ops::Range;

use super::markup::lexer::{Lexer, TokenKind};
use super::markup::{Dialect, MarkupNode, MarkupReader, Tag};
use super::template::TemplateWriter;
use super::{ITSELF, define, is_code};
use crate::base::RelPath;
use crate::language::container::Code;

const FENCE: &str = "---";

struct AstroPage<'t> {
    template: TemplateWriter<'t>,
    /// Each browser script is a module of its own, and cannot see the front matter's names.
    scripts: Code<'t>,
}

pub fn astro<'t>(path: &RelPath, text: &'t str) -> Code<'t> {
    let front = front_matter(text);
    let mut page = AstroPage { template: TemplateWriter::new(text, Dialect::Astro), scripts: Code::new(text) };
    page.markup(front.as_ref().map_or(0, |front| front.end)..text.len());
    let (mut code, mut body) = (Code::new(text), Code::new(text));
    body.copy(front.unwrap_or_default()).write("\n;\n").append(page.template.finish());
    define(&mut code, path, body);
    code.append(page.scripts);
    code
}

/// Only comments may come before the front matter. A `---` in one of its strings or comments does not end it.
fn front_matter(text: &str) -> Option<Range<usize>> {
    let mut rest = text.trim_start();
    while rest.starts_with("<!--") {
        rest = rest.split_once("-->")?.1.trim_start();
    }
    let start = text.len() - rest.strip_prefix(FENCE)?.len();
    let mut marks = Lexer::new(text, start..text.len(), Dialect::Plain, 0).map(|token| token.start);
    let end = marks.find(|&at| text[at..].starts_with(FENCE)).or_else(|| Some(start + text[start..].find("\n---")?));
    Some(start..end.unwrap_or(text.len()))
}

impl AstroPage<'_> {
    fn markup(&mut self, range: Range<usize>) {
        let mut markup = MarkupReader::new(self.template.code.file, range, Dialect::Astro, 0);
        for node in &mut markup {
            match node {
                MarkupNode::Open(tag) => self.element(&tag),
                MarkupNode::Code(range) => self.expression(range),
                MarkupNode::Close(_) => {}
            }
        }
        self.template.code.note_flaw(markup.flaw);
    }

    fn element(&mut self, tag: &Tag) {
        match tag.name {
            "script" if is_code(tag) == Ok(true) => _ = self.scripts.write("{\n").copy(tag.raw.clone()).write("\n}\n"),
            "Astro.self" => self.template.call(tag.name_range(), ITSELF),
            "Fragment" => {}
            name if name.starts_with(char::is_uppercase) || name.contains('.') => {
                self.template.call(tag.name_range(), name)
            }
            _ => {}
        }
        tag.attributes.iter().flat_map(|attribute| &attribute.code).for_each(|range| self.expression(range.clone()));
    }

    /// Elements inside the expression become a closure. The lexer has bounded the nesting, so this recursion is
    /// bounded.
    fn expression(&mut self, range: Range<usize>) {
        let tokens = Lexer::new(self.template.code.file, range.clone(), Dialect::Astro, 0);
        let mut from = range.start;
        self.template.code.replace(from..from, "[");
        for elements in tokens.filter(|token| token.kind == TokenKind::Markup) {
            self.template.code.copy(from..elements.start).write("(() => {\n");
            self.markup(elements.range());
            self.template.code.write("})");
            from = elements.end();
        }
        self.template.code.copy(from..range.end).write("];\n");
    }
}
