//! Looks up the words of each pattern, and rejects those that are unknown or do not suit the pattern's construct.

use super::constructs::Construct;
use super::flags::{FLAGS, QueryFlags};
use super::parts::{PARTS, Part};
use super::released;
use super::settings::{SETTINGS, Settings};
use super::term::{NOT_AMENDABLE, Term};
use crate::language::pattern::{Pattern, Query, QueryError};
use crate::language::spec::Routing;
use crate::language::suggestion::did_you_mean;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capture {
    Construct(Construct),
    Part(Part),
    /// A part's name in the plural captures the named children of its node, except those with a capture of their own.
    Children(Part),
    /// `@_anything` serves only the pattern's own predicates.
    Private,
}

/// A query whose captures and settings have all been understood.
pub struct CompiledQuery {
    pub query: Query,
    /// In the order of the query's patterns.
    pub patterns: Vec<CompiledPattern>,
}

pub struct CompiledPattern {
    /// By `CaptureId`.
    pub captures: Box<[Capture]>,
    pub settings: Settings,
}

impl CompiledQuery {
    pub fn new(grammar: &tree_sitter::Language, source: &str, routing: &Routing) -> Result<Self, QueryError> {
        let query = Query::new(grammar, source)?;
        let patterns = query.patterns.iter().map(|pattern| {
            compile(pattern, &query.capture_names, routing).map_err(|misuse| {
                let within = misuse.word.and_then(|word| offset_of(&word, &source[pattern.offset..]));
                QueryError { offset: pattern.offset + within.unwrap_or(0), message: misuse.message }
            })
        });
        let patterns = patterns.collect::<Result<_, _>>()?;
        Ok(Self { query, patterns })
    }
}

/// What is wrong with a pattern.
pub struct PatternError {
    pub message: String,
    /// The text at fault, by which its line is found.
    word: Option<String>,
}

impl PatternError {
    fn new(message: &str) -> Self {
        Self { message: message.to_owned(), word: None }
    }

    fn at(word: String, message: String) -> Self {
        Self { message, word: Some(word) }
    }
}

/// Where `word` first stands whole in `text`.
fn offset_of(word: &str, text: &str) -> Option<usize> {
    let goes_on = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '.');
    text.match_indices(word).map(|(at, _)| at).find(|at| !text[at + word.len()..].starts_with(goes_on))
}

fn compile(pattern: &Pattern, capture_names: &[String], routing: &Routing) -> Result<CompiledPattern, PatternError> {
    let names: Vec<_> = pattern.captures.iter().map(|&id| capture_names[id].as_str()).collect();
    let (constructs, mut meanings) = (constructs_among(&names), captures_named(&names)?);
    if constructs.is_empty() {
        return Err(PatternError::new("the pattern captures no construct, such as @call or @define.function"));
    }
    let mut settings = Settings::default();
    for (key, value) in &pattern.properties {
        let in_place = |message| PatternError::at(format!("#set! {key}"), message);
        if key == released::INVERTS_ACTIONS && constructs.contains(&Construct::Route) {
            if is_set(key, value.as_deref()).map_err(in_place)? {
                invert_actions(&mut meanings);
            }
        } else {
            set(&mut settings, key, value.as_deref(), &constructs, routing).map_err(in_place)?;
        }
    }
    check_requirements(&constructs, &meanings, &settings)?;

    let mut captures: Box<[_]> = vec![Capture::Private; capture_names.len()].into();
    pattern.captures.iter().zip(meanings).for_each(|(&id, meaning)| captures[id] = meaning);
    Ok(CompiledPattern { captures, settings })
}

/// Turns a list of the actions to keep into one of those to leave out.
fn invert_actions(captures: &mut [Capture]) {
    for capture in captures {
        if let Capture::Part(part @ Part::Only) | Capture::Children(part @ Part::Only) = capture {
            *part = Part::Exception;
        }
    }
}

/// There may be several, since the branches of an alternation may capture different constructs.
fn constructs_among(names: &[&str]) -> Vec<Construct> {
    names.iter().filter_map(|name| Construct::named(name)).collect()
}

/// What each capture of one pattern means.
pub fn captures_named(names: &[&str]) -> Result<Vec<Capture>, PatternError> {
    let constructs = constructs_among(names);
    let part_named = |name| term_named(PARTS, released::present_name(released::PARTS, &constructs, name));
    let mut captures = Vec::new();
    for &name in names {
        let in_place = |message| PatternError::at(format!("@{name}"), message);
        captures.push(if name.starts_with('_') {
            Capture::Private
        } else if let Some(construct) = Construct::named(name) {
            Capture::Construct(construct)
        } else {
            let one = part_named(name).map(|part| (part, Capture::Part(part.value)));
            let children = || part_named(name.strip_suffix('s')?).map(|part| (part, Capture::Children(part.value)));
            let (part, capture) = one.or_else(children).ok_or_else(|| in_place(unknown_capture(name)))?;
            check_suits(part, &format!("the capture @{name}"), &constructs).map_err(in_place)?;
            capture
        });
    }
    Ok(captures)
}

fn set(
    settings: &mut Settings,
    key: &str,
    value: Option<&str>,
    constructs: &[Construct],
    routing: &Routing,
) -> Result<(), String> {
    let name = released::present_name(released::KEYS, constructs, key);
    if NOT_AMENDABLE.contains(&name) && constructs.iter().all(|&it| it == Construct::Amend) {
        return Err(format!("an @amend cannot set `{key}` (set it in the pattern that makes the definition)"));
    }
    if let Some(flag) = term_named(FLAGS, name) {
        check_suits(flag, &format!("the flag `{key}`"), constructs)?;
        settings.flags.set(flag.value, is_set(key, value)?);
        return Ok(());
    }
    let setting = term_named(SETTINGS, name).ok_or_else(|| unknown_key(key, value, constructs))?;
    check_suits(setting, &format!("the setting `{key}`"), constructs)?;
    (setting.value)(settings, value.ok_or_else(|| format!("the setting `{key}` needs a value"))?, routing)
}

fn unknown_capture(name: &str) -> String {
    let constructs = Construct::entries().map(|entry| format!("@{}", entry.1));
    let parts = PARTS.iter().flat_map(|part| [format!("@{}", part.name), format!("@{}s", part.name)]);
    format!("unknown capture @{name}{}", did_you_mean(&format!("@{name}"), constructs.chain(parts)))
}

/// A key with no value, or with that of a flag, was meant as a flag.
fn unknown_key(key: &str, value: Option<&str>, constructs: &[Construct]) -> String {
    let suggestion = did_you_mean(key, FLAGS.iter().map(|it| it.name).chain(SETTINGS.iter().map(|it| it.name)));
    if is_set(key, value).is_err() {
        return format!("unknown setting `{key}`{suggestion}");
    }
    let suitable = FLAGS.iter().filter(|flag| constructs.iter().any(|&it| flag.suits(it))).map(|flag| flag.name);
    match suitable.collect::<Vec<_>>().join(", ") {
        flags if flags.is_empty() || !suggestion.is_empty() => format!("unknown flag `{key}`{suggestion}"),
        flags => format!("unknown flag `{key}` (the flags of {} are {flags})", listed(constructs)),
    }
}

fn is_set(flag: &str, value: Option<&str>) -> Result<bool, String> {
    value.unwrap_or("true").parse().map_err(|_| format!("`{flag}` is a flag; give it no value, \"true\" or \"false\""))
}

fn term_named<T>(terms: &'static [Term<T>], name: &str) -> Option<&'static Term<T>> {
    terms.iter().find(|term| term.name == name)
}

/// A term must suit one of the pattern's constructs, if it has any.
fn check_suits<T>(term: &Term<T>, described: &str, constructs: &[Construct]) -> Result<(), String> {
    if constructs.is_empty() || constructs.iter().any(|&construct| term.suits(construct)) {
        return Ok(());
    }
    let suited: Vec<_> = Construct::entries().map(|entry| entry.0).filter(|&it| term.suits(it)).collect();
    Err(format!("{described} does not suit {} (it suits {})", listed(constructs), listed(&suited)))
}

/// The constructs' names, with `@define.*` in place of all the kinds of definition.
fn listed(constructs: &[Construct]) -> String {
    let is_definition = |construct: &Construct| matches!(construct, Construct::Define(_));
    let has_all = Construct::entries().map(|entry| entry.0).filter(is_definition).all(|it| constructs.contains(&it));
    let name = |it: &Construct| format!("@{}", if has_all && is_definition(it) { "define.*" } else { it.name() });
    let mut names: Vec<_> = constructs.iter().map(name).collect();
    names.dedup();
    names.join(", ")
}

/// Rejects a word that can do nothing without another.
fn check_requirements(constructs: &[Construct], captures: &[Capture], settings: &Settings) -> Result<(), PatternError> {
    let is_signal =
        |it: &&Construct| matches!(it, Construct::Emit | Construct::Listen | Construct::Provided | Construct::Ambient);
    if let Some(signal) = constructs.iter().find(is_signal).filter(|_| settings.channel.is_none()) {
        return Err(PatternError::new(&format!("@{} needs `(#set! channel \"NAME\")`", signal.name())));
    }
    let has = |part| captures.contains(&Capture::Part(part)) || captures.contains(&Capture::Children(part));
    if settings.flags.contains(QueryFlags::AMENDS_ENCLOSING_TYPE) && !has(Part::Supertype) && !has(Part::Mixin) {
        return Err(PatternError::new(
            "an @amend of the enclosing type needs a @supertype or a @mixin (to move a definition out of its block, \
            set `function_scoped`)",
        ));
    }
    Ok(())
}
