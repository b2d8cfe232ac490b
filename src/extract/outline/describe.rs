//! What lists show of a symbol: its kind, its place, its signature and the first line of its documentation.

use std::borrow::Cow;

use super::signature::{Header, is_commented_out_value};
use super::symbol_ids::own_name;
use crate::base::{FileId, Position, Symbol, SymbolId, SymbolKind};
use crate::extract::source::Source;
use crate::extract::writer::Layout;
use crate::ir::facts::{DefId, DefKind, Facts, Flags};
use crate::language::spec::Strategy;

/// A signature and a doc line are stored for every symbol and shown in lists, so each is cut to about two lines.
const MAX_SIGNATURE_BYTES: usize = 240;
const MAX_DOC_BYTES: usize = 160;
/// How far above a definition its comment may begin, which keeps a file of comments from being read for each symbol.
const MAX_COMMENT_LINES: usize = 200;

pub fn symbol(source: &Source, facts: &Facts, layout: &Layout, def: DefId, qualified: String) -> Symbol {
    let lines = source.text.lines();
    let start = lines.position(layout.span.start);
    let signature = signature(source, layout, facts[def].kind);
    let doc =
        layout.doc.clone().map_or_else(|| comment_above(source, start), |doc| first_nonblank_line(source.slice(doc)));
    Symbol {
        id: SymbolId::new(FileId(0), facts[def].key),
        kind: kind_of(source, facts, def),
        name: own_name(facts, def).to_owned(),
        qualified,
        position: lines.position(facts[def].at),
        start,
        end: lines.position(layout.span.end),
        signature: one_line(signature.trim_end().trim_end_matches([':', ';', '{']), MAX_SIGNATURE_BYTES),
        doc: one_line(doc, MAX_DOC_BYTES),
        is_generated: facts[def].is(Flags::GENERATED),
    }
}

fn signature<'a>(source: &Source<'a>, layout: &Layout, kind: DefKind) -> Cow<'a, str> {
    if let Some(above) = layout.signature.clone() {
        return source.slice(above).into();
    }
    let mut header = layout.header();
    // Keywords and types before the name belong to the signature; decorators above it do not.
    let indented = source.slice(header.start - source.text.lines().position(header.start).column..header.start);
    header.start = layout.span.start.max(header.start - indented.trim_start().len() as u32);
    let inside = |offset: u32| (offset.min(header.end).saturating_sub(header.start)) as usize;
    let header = Header {
        text: source.slice(header.clone()),
        kind,
        declarator: inside(layout.declarator.start)..inside(layout.declarator.end),
        value_start: layout.value_start.map(inside),
        has_body: layout.body.is_some(),
        annotations: &source.spec.annotations,
    };
    header.signature()
}

fn kind_of(source: &Source, facts: &Facts, def: DefId) -> SymbolKind {
    let is_member = facts.owner_of(def).is_some();
    let names_a_constructor = || source.spec.types.constructors.iter().any(|name| name == own_name(facts, def));
    match facts[def].kind {
        DefKind::Test => SymbolKind::Test,
        DefKind::Function if facts[def].is(Flags::TEST) => SymbolKind::Test,
        DefKind::Table => SymbolKind::Table,
        _ if facts[def].is(Flags::TABLE) => SymbolKind::Table,
        DefKind::Module => SymbolKind::Module,
        DefKind::Class if facts[def].is(Flags::MIXIN) => SymbolKind::Module,
        DefKind::Object if source.spec.uses(Strategy::LuaTables) => SymbolKind::Variable,
        DefKind::Class | DefKind::Object | DefKind::Extension => SymbolKind::Class,
        DefKind::Interface => SymbolKind::Interface,
        DefKind::Enum => SymbolKind::Enum,
        DefKind::Variant => SymbolKind::Variant,
        DefKind::Type | DefKind::TypeParameter => SymbolKind::Type,
        DefKind::Constructor => SymbolKind::Constructor,
        DefKind::Function if is_member && names_a_constructor() => SymbolKind::Constructor,
        DefKind::Function if is_member => SymbolKind::Method,
        DefKind::Function => SymbolKind::Function,
        DefKind::Property => SymbolKind::Property,
        DefKind::Macro => SymbolKind::Macro,
        DefKind::Route => SymbolKind::Route,
        DefKind::Field => SymbolKind::Field,
        DefKind::Variable | DefKind::Parameter | DefKind::Alias | DefKind::Glob => SymbolKind::Variable,
    }
}

/// The first words of the comment that ends just above `start`.
fn comment_above<'a>(source: &Source<'a>, start: Position) -> &'a str {
    let opens = |line: &str, marks: &[String]| marks.iter().find(|mark| line.starts_with(*mark)).map(String::len);
    let above = (1..start.line).rev().take(MAX_COMMENT_LINES).map(|line| source.text.line(line).trim());
    let comment = above
        .skip_while(|line| opens(line, &source.spec.annotations).is_some())
        .map_while(|line| Some(line[opens(line, &source.spec.comments)?..].trim_end_matches("*/").trim()));
    let is_bare_tag = |words: &str| words.starts_with('@') && !words.contains(' ');
    comment
        .filter(|words| !words.is_empty() && !is_bare_tag(words) && !is_commented_out_value(words))
        .last()
        .unwrap_or_default()
}

fn first_nonblank_line(text: &str) -> &str {
    text.lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or_default()
}

fn one_line(text: &str, limit: usize) -> String {
    let mut line = String::new();
    for word in text.split_whitespace() {
        if !line.is_empty() && !line.ends_with('(') && !word.starts_with(')') {
            line.push(' ');
        }
        line.push_str(&word[..word.floor_char_boundary(limit + 1)]);
        if line.len() > limit {
            line.truncate(line.floor_char_boundary(limit));
            line.push('…');
            break;
        }
    }
    line
}
