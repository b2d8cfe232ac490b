//! The keys by which a rule finds its other side: a listener, a template or a table.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::Lowerer;
use crate::extract::source::{Match, Node};
use crate::extract::writer::Writer;
use crate::extract::writer::naming::Namer;
use crate::ir::facts::DefId;
use crate::ir::wiring::{Signal, SignalFlags};
use crate::language::vocabulary::{Construct, Part, QueryFlags};

/// What a declaration says about how its value is made comes before this.
const MAX_DECLARATION_BYTES: usize = 400;

const SIGNAL_FLAGS: [(QueryFlags, SignalFlags); 3] = [
    (QueryFlags::TYPED, SignalFlags::TYPED),
    (QueryFlags::ANY_LANGUAGE, SignalFlags::ANY_LANGUAGE),
    (QueryFlags::GUESS, SignalFlags::GUESS),
];

/// The variables and fields by the hashes of their names, in source order. Few files need them.
#[derive(Default)]
pub struct Declarations(OnceCell<FxHashMap<u64, Vec<DefId>>>);

impl Declarations {
    /// The text that declares the variable which a node ends in, or else the node's own.
    fn text_for<'a>(&self, out: &Writer<'a>, variable: Node) -> &'a str {
        let by_name = self.0.get_or_init(|| {
            let mut all: Vec<_> = out.def_ids().filter(|&def| out[def].kind.holds_a_value()).collect();
            all.sort_by_key(|&def| out[def].at);
            let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
            all.into_iter().for_each(|def| by_name.entry(out.name(out[def].name).hash).or_default().push(def));
            by_name
        });
        let written = out.source().text_of(variable);
        let name = written.rsplit(|letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | '@')).next();
        let defs = by_name.get(&out.names.hash_of(name.unwrap_or_default())).map_or(&[][..], Vec::as_slice);
        let latest = defs.get(defs.partition_point(|&def| out[def].at < variable.start).saturating_sub(1));
        let text = latest.map_or(written, |&def| out.source().slice(out.layout(def).span.clone()));
        &text[..text.floor_char_boundary(MAX_DECLARATION_BYTES)]
    }
}

impl Lowerer<'_> {
    /// Empty if the rule has no key, and `None` if its `name_pattern` does not match.
    pub fn key(&self, rule: &Match) -> Option<String> {
        let (source, out, settings) = (self.source, &self.out, rule.settings);
        let makers = source.parts(rule, Part::Maker).map(|maker| self.declarations.text_for(out, maker));
        let mut words: Vec<_> = makers.chain(source.parts(rule, Part::Key).map(|key| source.word(key))).collect();
        if settings.name_pattern.is_some() {
            rule.picked_in(words.first()?)?;
            words.iter_mut().for_each(|word| *word = rule.picked_in(word).map_or(word, |picked| &word[picked]));
        }
        Some(Namer { out, settings, node: rule.node }.joined(settings.key.as_deref(), &words).unwrap_or_default())
    }

    /// `None` if the rule needs a key and has none.
    pub fn signal(&mut self, rule: &Match) -> Option<Signal> {
        let needs_no_key = rule.has(QueryFlags::TYPED) || rule.construct == Construct::Ambient;
        let key = self.key(rule).filter(|key| needs_no_key || !key.is_empty())?;
        let key = self.out.add_name(format!("{} {key}", rule.settings.channel.as_deref()?).trim_end());
        let flags = SIGNAL_FLAGS.into_iter().filter(|(written, _)| rule.has(*written)).map(|(_, flag)| flag).collect();
        let object = self.lower_part(rule, Part::Object);
        Some(Signal { key, object, scope: self.out.scope_at(rule.node.start), flags })
    }
}
