//! Reads a query's text into patterns.

use regex::bytes::Regex;
use tree_sitter::Language;

use super::{CaptureId, Condition, ERROR_KIND, FieldId, Kind, KindId, Pattern, QueryError, Shape, Step, Test};
use crate::language::suggestion::did_you_mean;

/// Reading and matching recurse once for each step, so this bounds their stack.
const MAX_STEPS: usize = 256;
/// Enough of a pattern for its first node type.
const MAX_QUOTED_LETTERS: usize = 60;

type Parsed<T> = Result<T, QueryError>;

/// The patterns, and the names of their captures.
pub fn patterns(grammar: &Language, source: &str) -> Parsed<(Vec<Pattern>, Vec<String>)> {
    let mut parser = Parser { grammar, source, rest: source, capture_names: Vec::new(), draft: Draft::default() };
    let mut patterns = Vec::new();
    while parser.peek().is_some() {
        let offset = parser.offset();
        // An open pattern swallows those after it, so the error that it leads to is far from its cause.
        let root = parser.step().map_err(|error| left_open(source, offset).unwrap_or(error))?;
        let Draft { captures, properties, conditions, has_optional, .. } = std::mem::take(&mut parser.draft);
        patterns.push(Pattern { offset, captures, properties, root, conditions, has_optional });
    }
    Ok((patterns, parser.capture_names))
}

/// An error for the pattern at `offset`, if the text ends before its brackets are closed.
fn left_open(source: &str, offset: usize) -> Option<QueryError> {
    let (mut letters, mut closers) = (source[offset..].chars(), Vec::new());
    while let Some(letter) = letters.next() {
        match letter {
            '(' => closers.push(')'),
            '[' => closers.push(']'),
            ')' | ']' => _ = closers.pop(),
            ';' => _ = letters.find(|&letter| letter == '\n'),
            '"' => loop {
                match letters.next().filter(|&letter| letter != '\n')? {
                    '"' => break,
                    '\\' => _ = letters.next(),
                    _ => {}
                }
            },
            _ => {}
        }
        if closers.is_empty() {
            return None;
        }
    }
    let start = source[offset..].split_whitespace().next()?.chars().take(MAX_QUOTED_LETTERS).collect::<String>();
    Some(QueryError { offset, message: format!("the pattern that starts with `{start}` lacks a `{}`", closers.pop()?) })
}

/// The message for a name that is no type of node, or with `is_named` false no keyword or punctuation.
pub fn unknown_node(grammar: &Language, name: &str, is_named: bool) -> String {
    let kinds = (0..grammar.node_kind_count() as KindId)
        .filter(|&kind| grammar.node_kind_is_visible(kind) && grammar.node_kind_is_named(kind) == is_named);
    let suggestion = did_you_mean(name, kinds.filter_map(|kind| grammar.node_kind_for_id(kind)));
    format!("the grammar has no node `{name}`{suggestion}; `callweave languages --tree FILE` shows those of a file")
}

struct Parser<'a> {
    grammar: &'a Language,
    source: &'a str,
    rest: &'a str,
    capture_names: Vec<String>,
    draft: Draft,
}

/// What has been read of the current pattern, apart from its shape.
#[derive(Default)]
struct Draft {
    captures: Vec<CaptureId>,
    properties: Vec<(String, Option<String>)>,
    conditions: Vec<Condition>,
    steps: usize,
    has_optional: bool,
}

enum Argument {
    Capture(CaptureId),
    Text(String),
}

impl<'a> Parser<'a> {
    fn step(&mut self) -> Parsed<Step> {
        self.draft.steps += 1;
        if self.draft.steps > MAX_STEPS {
            return self.fail(format!("a pattern may have {MAX_STEPS} parts; split this one"));
        }
        let field = self.field_prefix()?;
        let mut step = Step::new(self.shape()?);
        step.field = field;
        loop {
            match self.peek() {
                Some('?') => (step.is_optional, self.draft.has_optional) = (self.eat('?'), true),
                Some('@') => step.capture(self.capture()?),
                Some('*' | '+') => return self.fail("repetition is not supported; capture the parent, as `@values`"),
                _ => return Ok(step),
            }
        }
    }

    fn field_prefix(&mut self) -> Parsed<Option<FieldId>> {
        if !self.peek().is_some_and(char::is_alphabetic) {
            return Ok(None);
        }
        let field = self.field()?;
        self.expect(':')?;
        Ok(Some(field))
    }

    fn field(&mut self) -> Parsed<FieldId> {
        let name = self.word()?;
        self.grammar.field_id_for_name(name).map(Ok).unwrap_or_else(|| {
            let fields = (1..=self.grammar.field_count() as u16).filter_map(|id| self.grammar.field_name_for_id(id));
            self.fail(format!("the grammar has no field `{name}`{}", did_you_mean(name, fields)))
        })
    }

    fn shape(&mut self) -> Parsed<Shape> {
        let leaf = |kind| Shape::Node { kind, captures: Vec::new(), children: Vec::new(), absent: Vec::new() };
        if self.eat('_') {
            Ok(leaf(Kind::Any))
        } else if self.peek() == Some('"') {
            let token = self.string()?;
            self.kind(&token, false).map(leaf)
        } else if self.eat('[') {
            let mut branches = vec![self.step()?];
            while !self.eat(']') {
                branches.push(self.step()?);
            }
            Ok(Shape::Either(branches))
        } else if let Some(closer @ (')' | ']')) = self.peek() {
            self.fail(format!("this `{closer}` is one too many, or a node is missing before it"))
        } else {
            self.expect('(')?;
            match self.peek() {
                Some('(' | '[' | '"') => self.group(),
                Some('#') => self.fail(
                    "a flag or predicate must follow its pattern inside one more pair of parentheses, as in \
                    `((call function: (_) @callee) @call (#set! new))`",
                ),
                _ => self.node(),
            }
        }
    }

    fn group(&mut self) -> Parsed<Shape> {
        let first = self.step()?;
        let (others, absent) = self.members()?;
        if first.is_optional || !absent.is_empty() {
            return self.fail("a group can neither start with an optional part nor hold `!field`");
        }
        Ok(Shape::Siblings(Box::new(first), others))
    }

    fn node(&mut self) -> Parsed<Shape> {
        let kind = match self.word()? {
            "_" => Kind::Named,
            "ERROR" => Kind::Is(ERROR_KIND),
            name => self.kind(name, true)?,
        };
        let (children, absent) = self.members()?;
        Ok(Shape::Node { kind, captures: Vec::new(), children, absent })
    }

    fn kind(&self, name: &str, is_named: bool) -> Parsed<Kind> {
        match self.grammar.id_for_node_kind(name, is_named) {
            0 | ERROR_KIND => self.fail(unknown_node(self.grammar, name, is_named)),
            kind if self.grammar.node_kind_is_supertype(kind) => {
                self.fail(format!("`{name}` is a supertype; list its kinds in `[...]`, or use `#kind?`"))
            }
            kind => Ok(Kind::Is(kind)),
        }
    }

    /// The steps and the absent fields up to a closing parenthesis.
    fn members(&mut self) -> Parsed<(Vec<Step>, Vec<FieldId>)> {
        let (mut steps, mut absent, mut is_anchored) = (Vec::new(), Vec::new(), false);
        while !self.eat(')') {
            if self.eat('.') {
                is_anchored = true;
            } else if self.eat('!') {
                absent.push(self.field()?);
            } else if let Some(predicate) = self.rest.strip_prefix("(#") {
                self.rest = predicate;
                self.predicate()?;
            } else {
                steps.push(Step { is_anchored: std::mem::take(&mut is_anchored), ..self.step()? });
            }
        }
        if let Some(last) = steps.last_mut() {
            last.is_last = is_anchored;
        }
        Ok((steps, absent))
    }

    fn predicate(&mut self) -> Parsed<()> {
        let name = self.word()?;
        if !self.eat('?') {
            self.expect('!')?;
        }
        let mut arguments = Vec::new();
        while !self.eat(')') {
            arguments.push(self.argument()?);
        }
        match (name, arguments.as_slice()) {
            ("set", [Argument::Text(key)]) => self.draft.properties.push((key.clone(), None)),
            ("set", [Argument::Text(key), Argument::Text(value)]) => {
                self.draft.properties.push((key.clone(), Some(value.clone())));
            }
            (_, [Argument::Capture(capture), operands @ ..]) => {
                let test = self.test(name.strip_prefix("not-").unwrap_or(name), operands)?;
                self.draft.conditions.push(Condition { capture: *capture, test, is_negated: name.starts_with("not-") });
            }
            _ => return self.fail("`#set!` takes a key and a value; any other predicate starts with a capture"),
        }
        Ok(())
    }

    fn test(&self, name: &str, operands: &[Argument]) -> Parsed<Test> {
        let texts = operands.iter().map(|operand| match operand {
            Argument::Text(text) => Some(text.clone()),
            Argument::Capture(_) => None,
        });
        match (name, operands, texts.collect::<Option<Vec<_>>>()) {
            ("eq", [Argument::Capture(other)], _) => Ok(Test::SameAs(*other)),
            ("eq", [_], Some(texts)) | ("any-of", [_, ..], Some(texts)) => Ok(Test::OneOf(texts)),
            ("match", [Argument::Text(regex)], _) => {
                super::deferred(regex, Regex::new).map(Test::Matches).or_else(|error| self.fail(error))
            }
            ("kind", [_, ..], Some(patterns)) => {
                let kinds = 0..self.grammar.node_kind_count() as KindId;
                let is_meant = |&kind: &KindId| {
                    let name = self.grammar.node_kind_for_id(kind).unwrap_or_default();
                    patterns.iter().any(|pattern| kind_fits(pattern, name))
                };
                Ok(Test::HasKind(kinds.filter(is_meant).collect()))
            }
            _ => self.fail(
                "the tests are `#eq? @a TEXT|@b`, `#match? @a REGEX`, `#any-of? @a TEXT...` and `#kind? @a KIND...`",
            ),
        }
    }

    fn argument(&mut self) -> Parsed<Argument> {
        if self.eat('@') {
            let name = self.word()?;
            let known = self.draft.captures.iter().find(|&&capture| self.capture_names[capture] == name);
            return known
                .map_or_else(|| self.fail(format!("the pattern has no @{name}")), |&it| Ok(Argument::Capture(it)));
        }
        if self.peek() == Some('"') { self.string() } else { self.word().map(str::to_owned) }.map(Argument::Text)
    }

    fn capture(&mut self) -> Parsed<CaptureId> {
        self.expect('@')?;
        let name = self.word()?;
        let capture = self.capture_names.iter().position(|known| known == name).unwrap_or_else(|| {
            self.capture_names.push(name.to_owned());
            self.capture_names.len() - 1
        });
        self.draft.captures.push(capture);
        Ok(capture)
    }

    fn word(&mut self) -> Parsed<&'a str> {
        self.peek();
        let is_outside = |letter: char| !letter.is_alphanumeric() && !"_-.".contains(letter);
        let (word, rest) = self.rest.split_at(self.rest.find(is_outside).unwrap_or(self.rest.len()));
        self.rest = rest;
        if word.is_empty() { self.fail("expected a name") } else { Ok(word) }
    }

    fn string(&mut self) -> Parsed<String> {
        self.expect('"')?;
        let (mut letters, mut text) = (self.rest.chars(), String::new());
        loop {
            text.push(match letters.next() {
                None | Some('\n') => return self.fail("this string does not end"),
                Some('"') => break,
                Some('\\') => match letters.next() {
                    Some('n') => '\n',
                    Some('r') => '\r',
                    Some('t') => '\t',
                    other => other.unwrap_or('\\'),
                },
                Some(letter) => letter,
            });
        }
        self.rest = letters.as_str();
        Ok(text)
    }

    /// The next character that is neither space nor comment.
    fn peek(&mut self) -> Option<char> {
        loop {
            self.rest = self.rest.trim_start();
            if !self.rest.starts_with(';') {
                return self.rest.chars().next();
            }
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest);
        }
    }

    fn eat(&mut self, mark: char) -> bool {
        self.peek();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, mark: char) -> Parsed<()> {
        if self.eat(mark) { Ok(()) } else { self.fail(format!("expected `{mark}`")) }
    }

    fn offset(&self) -> usize {
        self.source.len() - self.rest.len()
    }

    fn fail<T>(&self, message: impl Into<String>) -> Parsed<T> {
        Err(QueryError { offset: self.offset().min(self.source.len().saturating_sub(1)), message: message.into() })
    }
}

/// A `*` stands for any part of a kind's name.
pub fn kind_fits(pattern: &str, name: &str) -> bool {
    pattern.split_once('*').map_or(name == pattern, |(start, end)| name.starts_with(start) && name.ends_with(end))
}

impl Step {
    fn new(shape: Shape) -> Self {
        let any_captures = |steps: &[Self]| steps.iter().any(|step| step.has_captures);
        let has_captures = match &shape {
            Shape::Node { children, .. } | Shape::Either(children) => any_captures(children),
            Shape::Siblings(first, others) => first.has_captures || any_captures(others),
        };
        Self { shape, field: None, is_anchored: false, is_last: false, is_optional: false, has_captures }
    }

    /// A capture belongs to the first node of whatever it follows.
    fn capture(&mut self, capture: CaptureId) {
        self.has_captures = true;
        match &mut self.shape {
            Shape::Node { captures, .. } => captures.push(capture),
            Shape::Either(branches) => branches.iter_mut().for_each(|branch| branch.capture(capture)),
            Shape::Siblings(first, _) => first.capture(capture),
        }
    }
}
