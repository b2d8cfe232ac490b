//! Reads HTML as components write it: tags, and the code between braces. Text and comments are passed over.

pub mod lexer;

use std::ops::Range;

use lexer::Lexer;

const VOID_ELEMENTS: [&str; 14] =
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// No code at all.
    Plain,
    /// `{{ code }}` in text.
    Vue,
    /// `{code}` anywhere, even in quotes.
    Svelte,
    /// `{code}` outside quotes, and the code may hold elements.
    Astro,
}

pub enum MarkupNode<'t> {
    Open(Tag<'t>),
    Close(&'t str),
    Code(Range<usize>),
}

pub struct Tag<'t> {
    pub name: &'t str,
    /// Where the name is.
    pub at: usize,
    pub attributes: Vec<Attribute<'t>>,
    /// It has no closing tag.
    pub is_complete: bool,
    /// What is in a script or a style.
    pub raw: Range<usize>,
}

pub struct Attribute<'t> {
    /// Empty for `{shorthand}` and `{...spread}`.
    pub name: &'t str,
    pub at: usize,
    /// Without its quotes.
    pub value: &'t str,
    pub value_at: usize,
    /// What is between the braces in the value.
    pub code: Vec<Range<usize>>,
}

impl<'t> Tag<'t> {
    pub fn name_range(&self) -> Range<usize> {
        self.at..self.at + self.name.len()
    }

    pub fn value_of(&self, name: &str) -> Option<&'t str> {
        self.attributes.iter().find(|attribute| attribute.name == name).map(|attribute| attribute.value)
    }
}

impl Attribute<'_> {
    pub fn value_range(&self) -> Range<usize> {
        self.value_at..self.value_at + self.value.len()
    }
}

pub struct MarkupReader<'t> {
    text: &'t str,
    pub at: usize,
    pub dialect: Dialect,
    /// How many expressions it is nested in.
    depth: u32,
    /// Where a tag, a comment or a brace was opened and never closed. Reading ends there.
    pub flaw: Option<usize>,
}

impl<'t> MarkupReader<'t> {
    pub fn new(file: &'t str, range: Range<usize>, dialect: Dialect, depth: u32) -> Self {
        Self { text: file.get(..range.end).unwrap_or_default(), at: range.start, dialect, depth, flaw: None }
    }

    /// Passes over the rest of an element that has just been opened. Returns where its closing tag ends.
    pub fn skip_element(&mut self, name: &str, dialect: Dialect) -> usize {
        let (own, mut open) = (std::mem::replace(&mut self.dialect, dialect), 1_usize);
        while open > 0 {
            match self.next() {
                Some(MarkupNode::Open(tag)) if tag.name == name && !tag.is_complete => open += 1,
                Some(MarkupNode::Close(closed)) if closed == name => open -= 1,
                Some(_) => {}
                None => break,
            }
        }
        self.dialect = own;
        self.at
    }

    /// Passes over the rest of an element whose content is no markup, and returns where that is.
    pub fn skip_raw(&mut self, name: &str) -> Range<usize> {
        let (start, rest) = (self.at, self.rest());
        let length = rest.find(&format!("</{name}")).unwrap_or(rest.len());
        self.at += rest[length..].find('>').map_or(rest.len(), |end| length + end + 1);
        start..start + length
    }

    /// Where the elements end that follow each other from here, with nothing but space and comments between them.
    pub fn end_of_siblings(mut self) -> usize {
        loop {
            if self.rest().starts_with("<!--") {
                self.at = self.after("-->").unwrap_or(self.text.len());
            } else if let Some(MarkupNode::Open(tag)) =
                self.next().filter(|node| !matches!(node, MarkupNode::Open(it) if it.is_complete))
            {
                self.skip_element(tag.name, self.dialect);
            }
            let next = self.rest().trim_start();
            if !next
                .strip_prefix('<')
                .is_some_and(|it| it.starts_with(|first: char| first.is_alphabetic() || first == '!'))
            {
                return self.at;
            }
            self.at = self.text.len() - next.len();
        }
    }

    fn rest(&self) -> &'t str {
        self.text.get(self.at..).unwrap_or_default()
    }

    fn after(&self, mark: &str) -> Option<usize> {
        Some(self.at + self.rest().find(mark)? + mark.len())
    }

    fn take_until(&mut self, is_end: impl Fn(char) -> bool) -> &'t str {
        let rest = self.rest();
        let taken = &rest[..rest.find(is_end).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn skip_space(&mut self) {
        self.take_until(|letter| !letter.is_whitespace());
    }

    /// Reads what starts here. The inner `None` is for text or a comment, and the outer for what is never closed.
    fn node(&mut self) -> Option<Option<MarkupNode<'t>>> {
        let (rest, start) = (self.rest(), self.at);
        let starts_a_name = |text: &str| text.starts_with(|first: char| first.is_alphabetic() || first == '>');
        Some(match self.dialect {
            _ if rest.starts_with("<!--") => {
                self.at = self.after("-->")?;
                None
            }
            _ if rest.strip_prefix("</").is_some_and(starts_a_name) => {
                self.at = self.after(">")?;
                Some(MarkupNode::Close(self.text[start + 2..self.at - 1].trim_end()))
            }
            _ if rest.strip_prefix('<').is_some_and(starts_a_name) => Some(MarkupNode::Open(self.tag()?)),
            Dialect::Vue if rest.starts_with("{{") => {
                self.at = self.after("}}")?;
                Some(MarkupNode::Code(start + 2..self.at - 2))
            }
            Dialect::Svelte | Dialect::Astro if rest.starts_with('{') => Some(MarkupNode::Code(self.braces()?)),
            _ => {
                self.at += 1;
                None
            }
        })
    }

    fn braces(&mut self) -> Option<Range<usize>> {
        let (start, inner) = (self.at + 1, self.rest().get(1..)?);
        let ends_a_block = ["/if", "/each", "/await", "/key", "/snippet"].iter().any(|mark| inner.starts_with(mark));
        let end = match ends_a_block {
            true => self.after("}")? - 1,
            false => Lexer::new(self.text, start..self.text.len(), self.dialect, self.depth).closer()?,
        };
        self.at = end + 1;
        Some(start..end)
    }

    fn tag(&mut self) -> Option<Tag<'t>> {
        self.at += 1;
        let (at, name) = (self.at, self.take_until(|letter| letter.is_whitespace() || "/>{".contains(letter)));
        let mut attributes = Vec::new();
        let is_self_closing = loop {
            self.skip_space();
            match self.rest().as_bytes() {
                [] => return None,
                [b'>', ..] => break false,
                [b'/', b'>', ..] => break true,
                [b'/', b'/', ..] if self.dialect == Dialect::Svelte => self.at = self.after("\n")?,
                [b'/', b'*', ..] if self.dialect == Dialect::Svelte => self.at = self.after("*/")?,
                [b'/' | b'=', ..] => self.at += 1,
                _ => attributes.push(self.attribute()?),
            }
        };
        self.at = self.after(">")?;
        let mut tag = Tag { name, at, attributes, is_complete: true, raw: self.at..self.at };
        let verbatim = if self.dialect == Dialect::Vue { "v-pre" } else { "is:raw" };
        match name {
            _ if is_self_closing || VOID_ELEMENTS.contains(&name) => {}
            "script" | "style" => tag.raw = self.skip_raw(name),
            _ if self.dialect != Dialect::Plain && tag.value_of(verbatim).is_some() => {
                self.skip_element(name, Dialect::Plain);
            }
            _ => tag.is_complete = false,
        }
        Some(tag)
    }

    fn attribute(&mut self) -> Option<Attribute<'t>> {
        let has_braces = matches!(self.dialect, Dialect::Svelte | Dialect::Astro);
        let ends_the_name =
            |letter: char| letter.is_whitespace() || "=/>".contains(letter) || has_braces && letter == '{';
        let (at, name) = (self.at, self.take_until(ends_the_name));
        let mut attribute = Attribute { name, at, value: "", value_at: self.at, code: Vec::new() };
        if name.is_empty() {
            attribute.code.push(self.braces()?);
            return Some(attribute);
        }
        self.skip_space();
        if !self.rest().starts_with('=') {
            return Some(attribute);
        }
        self.at += 1;
        self.skip_space();
        let is_quote = |&first: &char| "\"'".contains(first) || first == '`' && self.dialect == Dialect::Astro;
        let quote = self.rest().chars().next().filter(is_quote);
        self.at += usize::from(quote.is_some());
        attribute.value_at = self.at;
        let holds_code = self.dialect == Dialect::Svelte || has_braces && quote.is_none();
        loop {
            let is_last = |letter: char| quote.map_or(letter.is_whitespace() || letter == '>', |quote| letter == quote);
            self.take_until(|letter| is_last(letter) || holds_code && letter == '{' || letter == '/');
            match self.rest().as_bytes() {
                [] => return None,
                [b'/', b'>', ..] if quote.is_none() => break,
                [b'/', ..] => self.at += 1,
                [b'{', ..] => attribute.code.push(self.braces()?),
                _ => break,
            }
        }
        attribute.value = &self.text[attribute.value_at..self.at];
        self.at += usize::from(quote.is_some());
        attribute.code.extend((quote == Some('`')).then(|| attribute.value_at - 1..self.at));
        Some(attribute)
    }
}

impl<'t> Iterator for MarkupReader<'t> {
    type Item = MarkupNode<'t>;

    fn next(&mut self) -> Option<MarkupNode<'t>> {
        loop {
            self.take_until(|letter| letter == '<' || letter == '{');
            let start = Some(self.at).filter(|&at| at < self.text.len())?;
            match self.node() {
                Some(None) => {}
                Some(node) => return node,
                None => (self.flaw, self.at) = (Some(start), self.text.len()),
            }
        }
    }
}
