//! Types in doc comments that count as written, as `[types.documented]` describes them.

use crate::base::{combine, hash};
use crate::extract::builder::Builder;
use crate::extract::matches::Node;
use crate::ir::facts::{DefId, Expr, ExprNode};
use crate::language::spec::DocumentedTypes;

/// Levels of type arguments that are read, which bounds the stack. Deeper ones are unknown.
const MAX_NESTING: u8 = 16;

impl Builder<'_> {
    /// Gives a definition the type at `written`, unless the one in its code says as much.
    pub fn declare_documented(&mut self, def: DefId, written: Node) {
        let Some(words) = &self.spec.types.documented else { return };
        // Other files are linked again when a header changes, and the comment now belongs to it.
        let text = hash(self.source(written));
        for header in self.facts[self.facts[def].scope].owner.into_iter().chain([def]) {
            let is_its_own = header == def || self.facts[header].parameters.contains(&def);
            if let Some(layout) = self.layouts.get_mut(header.0 as usize).filter(|_| is_its_own) {
                layout.types = combine(layout.types, text);
            }
        }
        let whole = self.source(written);
        let says_more = whole.contains(['<', '[']) || words.receiver.iter().any(|word| word == whole);
        if self.facts[def].declared.is_some() && !says_more {
            return;
        }
        let known = self.documented.get(&written.start).copied();
        let documented = known.unwrap_or_else(|| self.union(words, written, MAX_NESTING));
        self.documented.insert(written.start, documented);
        if !matches!(documented, Expr::Unknown | Expr::Nothing) {
            self.facts[def].declared = Some(documented);
        }
    }

    fn union(&mut self, words: &DocumentedTypes, written: Node, depth: u8) -> Expr {
        let Some(depth) = depth.checked_sub(1) else { return Expr::Unknown };
        let parts = outermost_parts(self.source(written), &['|', '&']);
        let alternatives = parts.into_iter().map(|part| self.alternative(words, written.within(part), depth)).collect();
        self.either(alternatives)
    }

    fn alternative(&mut self, words: &DocumentedTypes, written: Node, depth: u8) -> Expr {
        let text = self.source(written);
        let bare = text.trim_start_matches([' ', '?']);
        let (text, written) = (bare.trim_end(), written.within(text.len() - bare.len()..text.len()));
        if let Some(element) = text.strip_suffix("[]") {
            let element = self.union(words, written.within(0..element.len()), depth);
            let base = self.list_type(words);
            return self.expr_node(ExprNode::Index { base, arguments: Box::from([element]) });
        }
        if text.starts_with('(') && text.ends_with(')') {
            return self.union(words, written.within(1..text.len() - 1), depth);
        }
        let name = text.split(['<', '(', '{']).next().unwrap_or_default();
        let base = self.documented_name(words, written.within(0..name.len()));
        let Some(inside) = text[name.len()..].strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) else {
            return base;
        };
        // Keys come first, and only the values can be the project's.
        let last = outermost_parts(inside, &[',']).pop().unwrap_or_default();
        let held = self.union(words, written.within(name.len() + 1..text.len() - 1).within(last), depth);
        self.expr_node(ExprNode::Index { base, arguments: Box::from([held]) })
    }

    fn documented_name(&mut self, words: &DocumentedTypes, name: Node) -> Expr {
        let text = self.source(name);
        let is_among = |list: &[String]| list.iter().any(|word| word == text);
        // The comment stands above a member, and so inside its type.
        let owner = self.owners_around(name.start).find(|&owner| self.facts[owner].kind.has_members());
        match text {
            _ if is_among(&words.receiver) => owner.map_or(Expr::Unknown, Expr::ThisType),
            _ if is_among(&words.own) => owner.map_or(Expr::Unknown, Expr::Def),
            _ if is_among(&words.nothing) => Expr::Nothing,
            _ if is_among(&words.lists) => self.list_type(words),
            _ if is_among(&words.plain) => Expr::Builtin(self.intern(text)),
            _ if is_among(&self.spec.library.dynamic_types) => Expr::Unknown,
            _ if text.is_empty() || text.contains(|it: char| !it.is_alphanumeric() && !self.is_in_names(it)) => {
                Expr::Unknown
            }
            _ => {
                let named = self.qualified(name, None);
                self.mark_as_type(named);
                named
            }
        }
    }

    fn is_in_names(&self, letter: char) -> bool {
        letter == '_' || Some(letter) == self.spec.modules.separator
    }

    fn list_type(&mut self, words: &DocumentedTypes) -> Expr {
        words.lists.first().map_or(Expr::Unknown, |list| Expr::Builtin(self.facts.names.push(list)))
    }
}

/// The parts between those of the `marks` that no brackets enclose.
fn outermost_parts(text: &str, marks: &[char]) -> Vec<std::ops::Range<usize>> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_u32);
    for (at, letter) in text.char_indices() {
        match letter {
            '<' | '(' | '{' | '[' => depth += 1,
            '>' | ')' | '}' | ']' => depth = depth.saturating_sub(1),
            _ if depth == 0 && marks.contains(&letter) => {
                parts.push(start..at);
                start = at + letter.len_utf8();
            }
            _ => {}
        }
    }
    parts.push(start..text.len());
    parts
}
