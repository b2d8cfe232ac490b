//! PHP's doc comments, whose types count as written: `?A`, `A|B`, `A[]` and `A<K, V>`.
//!
//! An adapter selects this with `[types.php_docblocks]`, which lists the words that name no class.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::qualified_names;
use crate::extract::source::Node;
use crate::extract::writer::Writer;
use crate::ir::facts::{DefId, Expr, ExprNode};
use crate::language::spec::PhpDocblocks;

/// Levels of type arguments that are read, which bounds the stack. Deeper ones are unknown.
const MAX_DOCBLOCK_DEPTH: u8 = 16;

/// The types that have been read, by offset. One may describe several definitions, and must give its sites only once.
#[derive(Default)]
pub struct Docblocks(FxHashMap<u32, Expr>);

impl Docblocks {
    /// Gives a definition the type at `written`, unless the one in its code says as much.
    pub fn declare(&mut self, out: &mut Writer, words: &PhpDocblocks, def: DefId, written: Node) {
        let text = out.source().text_of(written);
        out.add_to_header(def, text);
        let says_more = text.contains(['<', '[']) || words.receiver.iter().any(|word| word == text);
        if out[def].declared.is_some() && !says_more {
            return;
        }
        let read = || TypeParser { out, words }.union(written, MAX_DOCBLOCK_DEPTH);
        let documented = *self.0.entry(written.start).or_insert_with(read);
        if !matches!(documented, Expr::Unknown | Expr::Nothing) {
            out[def].declared = Some(documented);
        }
    }
}

struct TypeParser<'p, 'a> {
    out: &'p mut Writer<'a>,
    words: &'p PhpDocblocks,
}

impl TypeParser<'_, '_> {
    fn union(&mut self, written: Node, levels_left: u8) -> Expr {
        let Some(levels_left) = levels_left.checked_sub(1) else { return Expr::Unknown };
        let parts = outermost_parts(self.out.source().text_of(written), &['|', '&']);
        let alternatives = parts.into_iter().map(|part| self.alternative(written.within(part), levels_left)).collect();
        self.out.either(alternatives)
    }

    fn alternative(&mut self, written: Node, levels_left: u8) -> Expr {
        let text = self.out.source().text_of(written);
        let bare = text.trim_start_matches([' ', '?']);
        let (text, written) = (bare.trim_end(), written.within(text.len() - bare.len()..text.len()));
        if let Some(element) = text.strip_suffix("[]") {
            let element = self.union(written.within(0..element.len()), levels_left);
            let base = self.list();
            return self.out.add_expr(ExprNode::Index { base, arguments: Box::from([element]) });
        }
        if text.starts_with('(') && text.ends_with(')') {
            return self.union(written.within(1..text.len() - 1), levels_left);
        }
        let name = text.split(['<', '(', '{']).next().unwrap_or_default();
        let base = self.name(written.within(0..name.len()));
        let Some(inside) = text[name.len()..].strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) else {
            return base;
        };
        // Keys come first, and only the values can be the project's.
        let last = outermost_parts(inside, &[',']).pop().unwrap_or_default();
        let held = self.union(written.within(name.len() + 1..text.len() - 1).within(last), levels_left);
        self.out.add_expr(ExprNode::Index { base, arguments: Box::from([held]) })
    }

    fn name(&mut self, name: Node) -> Expr {
        let (source, words) = (self.out.source(), self.words);
        let text = source.text_of(name);
        let is_among = |list: &[String]| list.iter().any(|word| word == text);
        let is_in_names = |it: char| it.is_alphanumeric() || it == '_' || Some(it) == source.spec.modules.separator;
        // The comment stands above a member, and so inside its type.
        let owner = self.out.type_around(name.start);
        match text {
            _ if is_among(&words.receiver) => owner.map_or(Expr::Unknown, Expr::ThisType),
            _ if is_among(&words.own) => owner.map_or(Expr::Unknown, Expr::Def),
            _ if is_among(&words.nothing) => Expr::Nothing,
            _ if is_among(&words.lists) => self.list(),
            _ if is_among(&words.plain) => Expr::Builtin(self.out.intern(text)),
            _ if is_among(&source.spec.library.dynamic_types) => Expr::Unknown,
            _ if text.is_empty() || !text.chars().all(is_in_names) => Expr::Unknown,
            _ => {
                let named = qualified_names::lower(self.out, name, None);
                self.out.mark_as_type(named);
                named
            }
        }
    }

    fn list(&mut self) -> Expr {
        self.words.lists.first().map_or(Expr::Unknown, |list| Expr::Builtin(self.out.add_name(list)))
    }
}

/// The parts between those of the `marks` that no brackets enclose.
fn outermost_parts(text: &str, marks: &[char]) -> Vec<Range<usize>> {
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
