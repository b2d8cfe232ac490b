//! Describes a file's symbols for people, and gives each the key and digests by which edits are followed.

mod signature;

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::Xxh3;

use super::builder::Builder;
use super::nesting::Nesting;
use crate::base::{FileId, LineStarts, Origins, Position, Symbol, SymbolId, SymbolKind, combine, hash};
use crate::ir::facts::{DefId, Expr, Facts, Lookup, NameId, Region};
use crate::language::vocabulary::{Construct, DefKind, Flags};
use signature::{Header, is_commented_out_value};

const ANONYMOUS: &str = "<anonymous>";
const SIGNATURE_BYTES: usize = 240;
const DOC_BYTES: usize = 160;
/// How many lines above a definition its comment may begin.
const COMMENT_LINES: usize = 200;

/// A symbol whose file has no id yet.
pub struct Outline(Symbol);

impl Outline {
    pub fn in_file(self, file: FileId) -> Symbol {
        Symbol { id: SymbolId::new(file, self.0.id.key()), ..self.0 }
    }

    /// Turns positions in code that was taken out of a file into positions in that file.
    pub fn move_to_file(&mut self, code: &LineStarts, origins: &Origins, file: &LineStarts) {
        let symbol = &mut self.0;
        let [start, name, end] = [symbol.start, symbol.position, symbol.end].map(|at| code.offset(at).unwrap_or(0));
        if origins.is_glue(name) {
            // The file has no such text.
            symbol.signature.clear();
        }
        symbol.position = file.position(origins.start_in_file(name));
        symbol.start = file.position(origins.start_in_file(start)).min(symbol.position);
        symbol.end = file.position(origins.end_in_file(end)).max(symbol.position);
    }
}

impl Builder<'_> {
    pub fn outline(&mut self) -> Vec<Outline> {
        let mut symbols: Vec<_> = self.facts.def_ids().filter(|&def| self.facts[def].symbol == Some(def)).collect();
        symbols.sort_by_key(|&def| (self.layouts[def.0 as usize].node.start, self.facts[def].at));
        let encloses = |def: &&DefId| !self.facts[**def].is(Flags::MEMBER);
        let ranges = symbols.iter().filter(encloses).map(|&def| (self.layouts[def.0 as usize].node.clone(), def));
        let is_clause = |def: &DefId| self.spec.scopes.clauses && self.facts[*def].kind.is_callable();
        let clauses = self.facts.def_ids().filter(is_clause).filter_map(|def| {
            Some((self.layouts[def.0 as usize].node.clone(), self.facts[def].symbol.filter(|&first| first != def)?))
        });
        let enclosing = Nesting::new(ranges.chain(clauses));

        let mut qualified: FxHashMap<DefId, String> = FxHashMap::default();
        let mut same_named: FxHashMap<u64, u64> = FxHashMap::default();
        let mut keys = FxHashSet::from_iter([0]);
        let mut outlines = Vec::with_capacity(symbols.len());
        for def in symbols {
            let name = self.qualify(def, &enclosing, &qualified);
            let earlier = same_named.entry(hash(&name)).or_default();
            let mut key = combine(hash(&name), *earlier) as u32;
            *earlier += 1;
            while !keys.insert(key) {
                key = key.wrapping_add(1);
            }
            self.facts[def].key = key;
            outlines.push(Outline(self.symbol(def, name.clone())));
            if self.facts[def].name != NameId::NONE && !self.facts[def].kind.is_titled() {
                qualified.insert(def, name);
            }
        }
        let Facts { defs, sites, labels, wiring, .. } = &mut self.facts;
        let caller_at = |at| enclosing.innermost(at).map_or(0, |entry| defs[entry.item.0 as usize].key);
        sites.iter_mut().for_each(|site| site.caller = caller_at(site.at));
        labels.iter_mut().for_each(|label| label.caller = caller_at(label.at));
        wiring.triggers.iter_mut().for_each(|trigger| trigger.caller = caller_at(trigger.at));
        wiring.listeners.iter_mut().for_each(|listener| listener.caller = caller_at(listener.at));
        self.digest();
        outlines
    }

    fn own_name(&self, def: DefId) -> &str {
        let name = self.facts[def].name;
        if name == NameId::NONE { ANONYMOUS } else { self.facts.name(name).text }
    }

    fn qualify(&self, def: DefId, enclosing: &Nesting<DefId>, known: &FxHashMap<DefId, String>) -> String {
        let facts = &self.facts;
        if facts[def].kind.is_titled() {
            return self.own_name(def).to_owned();
        }
        let owner = facts.owner_of(def);
        let around = || enclosing.around(facts[def].at).map(|entry| entry.item).filter(|&outer| outer != def);
        let mut outer_names = owner.into_iter().chain(around()).filter_map(|outer| known.get(&outer));
        let extended =
            owner.filter(|&owner| facts[owner].kind == DefKind::Extension && facts[owner].name != NameId::NONE);
        let path = [
            outer_names.next().map(String::as_str),
            extended.map(|owner| self.own_name(owner)),
            Some(self.own_name(def)),
        ];
        path.into_iter().flatten().collect::<Vec<_>>().join(".")
    }

    fn symbol(&self, def: DefId, qualified: String) -> Symbol {
        let (lines, layout) = (self.text.lines(), &self.layouts[def.0 as usize]);
        let signature = layout.signature.clone().map_or_else(|| self.signature(def), |above| self.slice(above).into());
        let start = lines.position(layout.span.start);
        Symbol {
            id: SymbolId::new(FileId(0), self.facts[def].key),
            kind: self.kind_of(def),
            name: self.own_name(def).to_owned(),
            qualified,
            position: lines.position(self.facts[def].at),
            start,
            end: lines.position(layout.span.end),
            signature: one_line(signature.trim_end().trim_end_matches([':', ';', '{']), SIGNATURE_BYTES),
            doc: one_line(
                layout.doc.clone().map_or_else(|| self.comment_above(start), |doc| first_line(self.slice(doc))),
                DOC_BYTES,
            ),
        }
    }

    fn signature(&self, def: DefId) -> Cow<'_, str> {
        let (lines, layout) = (self.text.lines(), &self.layouts[def.0 as usize]);
        let mut header = self.header(def);
        // Keywords and types before the name belong to the signature; decorators above it do not.
        let first = lines.position(header.start);
        let indented = self.slice(header.start - first.column..header.start);
        header.start = layout.span.start.max(header.start - indented.trim_start().len() as u32);
        let inside = |offset: u32| (offset.min(header.end).saturating_sub(header.start)) as usize;
        let header = Header {
            text: self.slice(header.clone()),
            kind: self.facts[def].kind,
            declarator: inside(layout.declarator.start)..inside(layout.declarator.end),
            value_start: layout.value_start.map(inside),
            has_body: layout.body.is_some(),
            annotations: &self.spec.annotations,
        };
        header.signature()
    }

    fn kind_of(&self, def: DefId) -> SymbolKind {
        let is_member = self.facts.owner_of(def).is_some();
        let names_a_constructor = || self.spec.types.constructors.iter().any(|name| name == self.own_name(def));
        match self.facts[def].kind {
            DefKind::Test => SymbolKind::Test,
            DefKind::Function if self.facts[def].is(Flags::TEST) => SymbolKind::Test,
            DefKind::Module => SymbolKind::Module,
            DefKind::Class if self.facts[def].is(Flags::MIXIN) => SymbolKind::Module,
            DefKind::Object if self.spec.types.tables => SymbolKind::Variable,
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

    /// The definition up to its body.
    fn header(&self, def: DefId) -> Range<u32> {
        let layout = &self.layouts[def.0 as usize];
        layout.node.start..layout.body.as_ref().map_or(layout.node.end, |body| body.start)
    }

    /// The first words of the comment that ends just above `start`.
    fn comment_above(&self, start: Position) -> &str {
        let opens = |line: &str, marks: &[String]| marks.iter().find(|mark| line.starts_with(*mark)).map(String::len);
        let above = (1..start.line).rev().take(COMMENT_LINES).map(|line| self.text.line(line).trim());
        let comment = above
            .skip_while(|line| opens(line, &self.spec.annotations).is_some())
            .map_while(|line| Some(line[opens(line, &self.spec.comments)?..].trim_end_matches("*/").trim()));
        let is_bare_tag = |words: &str| words.starts_with('@') && !words.contains(' ');
        comment
            .filter(|words| !words.is_empty() && !is_bare_tag(words) && !is_commented_out_value(words))
            .last()
            .unwrap_or_default()
    }

    /// The `@effect`s that define and return nothing, in order. One that has its lines to itself takes them along.
    fn effects(&self) -> Vec<Range<u32>> {
        let defined = self.facts.defs.iter().map(|def| def.at);
        let mut valued: Vec<_> = defined.chain(self.all(Construct::Return).map(|found| found.node.start)).collect();
        valued.sort_unstable();
        let is_valued = |range: &Range<u32>| {
            valued.get(valued.partition_point(|&at| at < range.start)).is_some_and(|&at| at < range.end)
        };
        let with_lines = |range: Range<u32>| {
            let before = self.slice(0..range.start).trim_end_matches([' ', '\t']);
            let after = self.slice(range.end..self.text.as_str().len() as u32).trim_start_matches([' ', '\t']);
            let is_comment = self.spec.comments.iter().any(|mark| after.starts_with(mark) && !mark.contains('*'));
            let rest = if is_comment { after.trim_start_matches(|letter| letter != '\n') } else { after };
            let is_alone = before.ends_with('\n') && rest.starts_with(['\r', '\n']);
            if is_alone { before.len() as u32 - 1..(self.text.as_str().len() - rest.len()) as u32 } else { range }
        };
        let mut effects: Vec<_> = self
            .all(Construct::Effect)
            .map(|found| found.node.range())
            .filter(|range| !is_valued(range))
            .map(with_lines)
            .collect();
        effects.sort_unstable_by_key(|range| range.start);
        effects
    }

    fn digest_without(&self, gaps: &[Range<u32>], whole: Range<u32>) -> u32 {
        let within =
            gaps[gaps.partition_point(|gap| gap.start < whole.start)..].iter().take_while(|gap| gap.start < whole.end);
        let (mut kept, mut from) = (String::with_capacity(whole.len()), whole.start);
        for gap in within {
            kept.push_str(self.slice(from..gap.start));
            from = gap.end;
        }
        kept.push_str(self.slice(from..whole.end));
        hash(kept) as u32
    }

    /// Hashes each definition's header, each outermost function, and the text between those functions' bodies.
    fn digest(&mut self) {
        let functions = self.facts.def_ids().filter(|&def| self.facts[def].kind.is_callable());
        let functions = Nesting::new(functions.map(|def| (self.layouts[def.0 as usize].node.clone(), def)));
        let (effects, mut outermost) = (self.effects(), Vec::new());
        let (mut skeleton, mut hashed_to) = (Xxh3::new(), 0);
        for entry in functions.entries().iter().filter(|entry| entry.parent.is_none()) {
            let named = self.facts[entry.item].key;
            let key = if named == 0 { outermost.len() as u32 + 1 } else { named };
            let (text, values) =
                (hash(self.slice(entry.range.clone())) as u32, self.digest_without(&effects, entry.range.clone()));
            self.facts.regions.push(Region { key, text, values });
            outermost.push((entry.range.clone(), key));
            skeleton.update(self.slice(hashed_to..self.header(entry.item).end).as_bytes());
            hashed_to = entry.range.end;
        }
        skeleton.update(self.slice(hashed_to..self.text.as_str().len() as u32).as_bytes());
        self.facts.regions.push(Region { key: 0, text: skeleton.digest() as u32, values: skeleton.digest() as u32 });

        let outermost = Nesting::new(outermost);
        for def in self.facts.def_ids() {
            let written = self.layouts[def.0 as usize].span.start..self.header(def).end;
            // The text of an import does not always hold the module that it is taken from.
            let prefixes = self.prefixes.around(self.facts[def].at).map(|prefix| hash(self.source(prefix.item)));
            let unwritten = prefixes.chain(imported_names(&self.facts, def).map(hash));
            let digest = unwritten.fold(hash(self.slice(written)) ^ self.layouts[def.0 as usize].types, combine) as u32;
            let def = &mut self.facts[def];
            def.digest = digest;
            def.region = outermost.innermost(def.at).map_or(0, |entry| entry.item);
        }
    }
}

/// Each step of the path that an import names, and of those that a wildcard leaves out.
fn imported_names(facts: &Facts, def: DefId) -> impl Iterator<Item = &str> {
    let import = Some(&facts[def]).filter(|def| matches!(def.kind, DefKind::Alias | DefKind::Glob));
    let site_of = |expr: &Expr| if let Expr::Site(site) = *expr { Some(&facts[site]) } else { None };
    let ends = import.into_iter().flat_map(|import| import.value.iter().chain(&import.supertypes));
    let steps = ends.flat_map(move |end| {
        std::iter::successors(site_of(end), move |site| match &site.lookup {
            Lookup::Member(object) => site_of(object),
            _ => None,
        })
    });
    steps.map(|site| facts.name(site.name).text)
}

fn first_line(text: &str) -> &str {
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
