//! Turns the matches of an adapter's rules into wiring.

mod routes;

use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::matches::{Match, Node};
use crate::ir::facts::{DefId, DefKind, Expr, ExprNode, Flags, Lookup, NameId, PREFIXED};
use crate::ir::wiring::{Assignment, Cause, Destination, Listener, Reach, Signal, Trigger};
use crate::language::vocabulary::{Construct, Part};

const TITLE_BYTES: usize = 200;

impl<'a> Builder<'a> {
    pub fn apply_rules(&mut self) {
        let (mut routing, mut actions, mut implicit) = (Vec::new(), Vec::new(), Vec::new());
        for found in self.matches.all.iter().filter(|found| found.construct.is_rule()) {
            if !self.has_evidence_for(found) {
                continue;
            }
            match found.construct {
                Construct::Store => self.store(found),
                Construct::Implicit => implicit.push(found),
                Construct::Invoke => self.invoke(found),
                Construct::Emit => self.emit(found),
                Construct::Listen => self.listen(found),
                Construct::Annotate => self.annotate(found),
                Construct::Test => self.test(found),
                Construct::Action => actions.push(found),
                _ => routing.push(found),
            }
        }
        // Of the patterns about one token the first wins, so that an assignment to an element does not read it.
        let token = |found: &Match| {
            self.matches.part(found, Part::Key).map_or((found.node.id, found.precedence), |key| (key.id, 0))
        };
        for found in foremost(implicit, token) {
            self.implicit(found);
        }
        self.add_routing(routing);
        self.add_actions(actions);
    }

    /// Whether the file imports one of the modules that a rule requires.
    fn has_evidence_for(&self, rule: &Match) -> bool {
        let imports = self.imports.get_or_init(|| {
            let import_in = |found: &Match| match found.construct {
                Construct::Module => Some(found.node),
                Construct::Prefix => self.matches.part(found, Part::Path),
                Construct::Define(DefKind::Alias | DefKind::Glob) => self.matches.part(found, Part::Value),
                _ => None,
            };
            self.matches.all.iter().filter_map(import_in).map(|node| unquoted(self.source(node))).collect()
        });
        let is_within = |import: &str, module: &str| {
            import.strip_prefix(module).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '/', ':', '\\']))
        };
        let required = &rule.settings.requires;
        required.is_empty() || required.iter().any(|module| imports.iter().any(|import| is_within(import, module)))
    }

    fn store(&mut self, found: &'a Match<'a>) {
        let [object, name, written] = [Part::Object, Part::Name, Part::Type].map(|part| self.matches.part(found, part));
        let written = written.map(|written| self.lower(written));
        let place = |is_indexed: bool| {
            if is_indexed || found.settings.flags.contains(Flags::INDEXES) {
                Destination::Inside
            } else {
                Destination::Whole
            }
        };
        for (position, value) in (0..).zip(self.parts(found, Part::Value)) {
            let (name, target) = match (object, name, written) {
                (Some(object), ..) => {
                    let object = self.lower(object);
                    let Some(site) = self.facts.head_of(object) else { return };
                    (self.facts[site].name, place(object != Expr::Site(site))(Expr::Site(site)))
                }
                (None, Some(field), _) => (self.name_at(field), Destination::Field(written.unwrap_or(Expr::Unknown))),
                (None, None, Some(written)) => {
                    let Some(site) = self.facts.head_of(written) else { return };
                    (self.facts[site].name, Destination::Position(written, position))
                }
                (None, None, None) => {
                    let Some(def) = self.first_definition_in(found.node) else { return };
                    (self.facts[def].name, place(false)(Expr::Def(def)))
                }
            };
            let value = self.lower(value);
            if self.facts.may_hold_code(value) {
                self.facts.wiring.stores.push(Assignment {
                    name,
                    target,
                    value,
                    scope: self.scope_at(found.node.start),
                });
            }
        }
    }

    fn implicit(&mut self, found: &'a Match<'a>) {
        let token = self.matches.part(found, Part::Key);
        let by_token = token.and_then(|token| self.spec.operators.get(self.source(token))).map(String::as_str);
        let Some(method) = found.settings.name.as_deref().or(by_token) else { return };
        let object = self.lower_part(found, Part::Object);
        if self.facts.may_hold_code(object) {
            let method = self.intern(method);
            self.trigger(
                Cause::Implicit { object, method, has_operator: token.is_some() },
                token.unwrap_or(found.node),
            );
        }
    }

    fn invoke(&mut self, found: &'a Match<'a>) {
        for node in self.parts(found, Part::Value) {
            if let value @ Expr::Site(_) = self.lower(node) {
                self.trigger(Cause::Invoke(value), node);
            }
        }
    }

    fn emit(&mut self, found: &'a Match<'a>) {
        let Some(signal) = self.signal(found) else { return };
        self.trigger(Cause::Emit(signal), found.node);
        let injected = self.matches.part(found, Part::Pattern).map(|name| self.definitions_at(name.start));
        for def in injected.unwrap_or_default() {
            let value = self.expr_node(ExprNode::Provided(signal));
            self.give(def, value);
        }
    }

    /// Without a `@value`, the listener is the named function around it.
    fn listen(&mut self, found: &'a Match<'a>) {
        let Some(mut signal) = self.signal(found) else { return };
        let is_named_function =
            |&def: &DefId| self.facts[def].kind.is_callable() && self.facts[def].name != NameId::NONE;
        let around = self.owners_around(found.node.start).find(is_named_function);
        let value = match self.matches.part(found, Part::Value) {
            Some(node) => self.lower(node),
            None => around.map_or(Expr::Unknown, Expr::Def),
        };
        if let Some(&def) = self.defined_by.get(&found.node.id) {
            signal.scope = self.facts[def].scope;
        }
        let reach = match found.settings.flags {
            flags if flags.contains(Flags::PRIVATE) => Reach::Scope,
            flags if flags.contains(Flags::BELOW) => Reach::Folder,
            _ => Reach::Project,
        };
        self.facts.wiring.listeners.push(Listener { signal, value, reach, at: found.node.start, caller: 0 });
    }

    fn signal(&mut self, found: &'a Match<'a>) -> Option<Signal> {
        let written = self.matches.part(found, Part::Key).map(|key| unquoted(self.source(key)));
        let written = match &found.settings.name_pattern {
            Some(pattern) => Some(pattern.captures(written?)?.get(1)?.as_str()),
            None => written,
        };
        let key = format!("{} {}", found.settings.channel.as_deref()?, found.settings.name.as_deref().or(written)?);
        let object = self.lower_part(found, Part::Object);
        Some(Signal { key: self.facts.names.push(&key), object, scope: self.scope_at(found.node.start) })
    }

    /// Its title is its `@key`s, joined by dots.
    fn test(&mut self, found: &Match) {
        let keys: Vec<_> = self.matches.parts(found, Part::Key).map(|key| unquoted(self.source(key))).collect();
        let title = keys.join(".").split_whitespace().collect::<Vec<_>>().join(" ");
        let name = self.facts.names.push(&title[..title.floor_char_boundary(TITLE_BYTES)]);
        let def = self.define_at(found.node, DefKind::Test, name, self.scope_at(found.node.start));
        self.facts[def].symbol = Some(def);
    }

    /// Reads the types that a doc comment gives to a definition or its parameters.
    fn annotate(&mut self, found: &'a Match<'a>) {
        let (Some(doc), Some(pattern)) = (self.matches.part(found, Part::Doc), &found.settings.name_pattern) else {
            return;
        };
        for groups in pattern.captures_iter(self.source(doc)) {
            let (Some(def), Some(written)) = (self.first_definition_in(found.node), groups.name("type")) else {
                return;
            };
            if self.spec.types.documented.is_some() {
                let name = groups.name("name").map(|name| name.as_str());
                let inside = self.definitions_from(found.node.start).iter().take_while(|(at, _)| *at < found.node.end);
                let is_meant =
                    |def: &DefId| name.is_none_or(|name| self.facts.name(self.facts[*def].name).text == name);
                if let Some(def) = inside.map(|&(_, def)| def).find(is_meant) {
                    self.declare_documented(def, doc.within(written.range()));
                }
                continue;
            }
            let described = match groups.name("name") {
                Some(name) => {
                    let mut parameters = self.facts[def].parameters.iter().copied();
                    parameters.find(|&parameter| self.facts.name(self.facts[parameter].name).text == name.as_str())
                }
                None => Some(def),
            };
            let Some(described) = described.filter(|&def| self.facts[def].declared.is_none()) else { continue };
            let (mut path, mut start) = (None, doc.start + written.start() as u32);
            for segment in written.as_str().split('.') {
                let node = Node { start, end: start + segment.len() as u32, ..doc };
                path = Some(self.site(node, path.map_or(Lookup::Lexical, Lookup::Member)));
                start = node.end + 1;
            }
            let path = path.unwrap_or(Expr::Unknown);
            self.mark_as_type(path);
            let value = self.expr_node(ExprNode::Instance(path));
            self.give(described, value);
        }
    }

    /// Any method of the receiver whose name starts with `@key`, or else the `@value`.
    pub fn prefixed(&mut self, found: &'a Match<'a>) -> Expr {
        let owner = self.matches.part(found, Part::Object).and_then(|object| self.type_of_receiver(object));
        let key = self.matches.part(found, Part::Key).map_or("", |key| self.source(key));
        let prefix = key.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default();
        let members = owner.and_then(|owner| self.facts[owner].inner).filter(|_| prefix.len() > 1);
        let Some(members) = members else { return Expr::Unknown };
        // The type keeps the prefix as a member, where its subtypes will find it.
        let (name, prefix) = (self.intern(PREFIXED), self.intern(prefix));
        let marker = self.define_at(found.node, DefKind::Alias, name, members);
        self.facts[marker].declared = Some(Expr::Builtin(prefix));
        let methods = self.expr_node(ExprNode::Prefixed(marker));
        let fallback = self.matches.part(found, Part::Value).map(|fallback| self.lower(fallback));
        self.either(std::iter::once(methods).chain(fallback).collect())
    }

    fn give(&mut self, def: DefId, value: Expr) {
        let (name, scope) = (self.facts[def].name, self.facts[def].scope);
        self.facts.wiring.stores.push(Assignment { name, target: Destination::Whole(Expr::Def(def)), value, scope });
    }

    pub fn trigger(&mut self, cause: Cause, node: Node) {
        let first_line = self.source(node).lines().next().unwrap_or_default();
        self.facts.wiring.triggers.push(Trigger { cause, at: node.start, length: first_line.len() as u32, caller: 0 });
    }

    fn definitions_at(&self, offset: u32) -> Vec<DefId> {
        let all = self.definitions_from(offset).iter().take_while(|(at, _)| *at == offset);
        all.map(|&(_, def)| def).collect()
    }

    /// A function comes before the variable that it is the value of.
    fn first_definition_in(&self, node: Node) -> Option<DefId> {
        let &(at, _) = self.definitions_from(node.start).first().filter(|(at, _)| *at < node.end)?;
        self.definitions_at(at).into_iter().min_by_key(|&def| !self.facts[def].kind.is_callable())
    }

    fn definitions_from(&self, offset: u32) -> &[(u32, DefId)] {
        let all = self.by_position.get_or_init(|| {
            let named = self.facts.def_ids().filter(|&def| self.facts[def].name != NameId::NONE);
            let mut all: Vec<_> = named.map(|def| (self.facts[def].at, def)).collect();
            all.sort_unstable();
            all
        });
        &all[all.partition_point(|(at, _)| *at < offset)..]
    }
}

/// A string literal's text, without its prefix and quotes. Anything else is left as it is.
pub fn unquoted(text: &str) -> &str {
    const QUOTES: [char; 3] = ['"', '\'', '`'];
    let literal = text.trim_start_matches(|letter: char| letter.is_alphabetic() || matches!(letter, '$' | '@'));
    if literal.starts_with(QUOTES) { literal.trim_matches(QUOTES) } else { text }
}

/// Of the matches that have the same `identity`, those of the pattern that is written first.
pub fn foremost<'a, K: std::hash::Hash + Eq>(
    mut matches: Vec<&'a Match<'a>>,
    identity: impl Fn(&Match) -> K,
) -> Vec<&'a Match<'a>> {
    let mut first: FxHashMap<K, u32> = FxHashMap::default();
    for found in &matches {
        let precedence = first.entry(identity(found)).or_insert(found.precedence);
        *precedence = found.precedence.min(*precedence);
    }
    matches.retain(|found| first[&identity(found)] == found.precedence);
    matches
}
