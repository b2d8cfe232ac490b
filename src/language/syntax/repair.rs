//! Gives a grammar a second try at valid code that it has rejected.
//!
//! A repair touches only the text around a syntax error, and is undone unless less of the file is then in error. So its
//! expressions may be far looser than those that change every file.

use std::borrow::Cow;
use std::ops::Range;

use tree_sitter::Tree;

use super::Substitute;

/// Parses `bytes`, and leaves in them the repairs that have helped.
pub(super) fn parse<E>(
    repairs: &[Substitute],
    bytes: &mut Cow<[u8]>,
    mut parse: impl FnMut(&[u8]) -> Result<Tree, E>,
) -> Result<Tree, E> {
    let mut tree = parse(bytes)?;
    let mut errors = if repairs.is_empty() { Errors::default() } else { Errors::of(&tree, bytes) };
    for repair in repairs {
        if errors.lines.is_empty() {
            break;
        }
        let mut repaired = bytes.to_vec();
        repair.apply(&mut repaired, |place| errors.touches(place));
        // A second parse may run out of time, which is no reason to lose the first.
        let Some(Ok(second)) = (repaired != **bytes).then(|| parse(&repaired)) else { continue };
        let left = Errors::of(&second, &repaired);
        if left.weight < errors.weight {
            (tree, errors, *bytes) = (second, left, Cow::Owned(repaired));
        }
    }
    Ok(tree)
}

#[derive(Default)]
struct Errors {
    /// The runs of whole lines that hold an error, in order.
    lines: Vec<Range<usize>>,
    /// One for each error, and one for each byte that the parser has skipped.
    weight: usize,
}

impl Errors {
    fn of(tree: &Tree, bytes: &[u8]) -> Self {
        let (mut errors, mut cursor) = (Self::default(), tree.walk());
        let mut pending = Vec::from_iter(Some(tree.root_node()).filter(tree_sitter::Node::has_error));
        while let Some(node) = pending.pop() {
            let known = pending.len();
            if !node.is_error() {
                pending.extend(node.children(&mut cursor).filter(tree_sitter::Node::has_error));
                pending[known..].reverse();
            }
            // A missing token may be hidden, and then only its parent tells of it.
            if pending.len() == known {
                errors.weight += 1 + if node.is_error() { node.byte_range().len() } else { 0 };
                errors.add(node.byte_range(), bytes);
            }
        }
        errors
    }

    fn add(&mut self, place: Range<usize>, bytes: &[u8]) {
        let (place, covered) = (place.start.min(bytes.len())..place.end.min(bytes.len()), self.lines.last());
        let covered = covered.map_or(0, |lines| lines.end);
        if place.end < covered {
            return;
        }
        let before = &bytes[covered.min(place.start)..place.start];
        let start = memchr::memrchr(b'\n', before).map_or(covered, |at| place.start - before.len() + at + 1);
        let end = memchr::memchr(b'\n', &bytes[place.end..]).map_or(bytes.len(), |at| place.end + at + 1);
        self.lines.push(start..end);
    }

    fn touches(&self, place: &Range<usize>) -> bool {
        let next = self.lines.partition_point(|lines| lines.end <= place.start);
        self.lines.get(next).is_some_and(|lines| lines.start < place.end)
    }
}

#[cfg(test)]
mod tests {
    use crate::language::Adapters;

    fn tree(path: &str, text: &str) -> String {
        let adapter = Adapters::built_in().unwrap().for_source(path.into()).unwrap();
        adapter.language_of(path.into(), text).unwrap().syntax().unwrap().draw(text).unwrap()
    }

    #[test]
    fn valid_code_that_a_grammar_rejects_is_read_without_error() {
        let valid = [
            ("a.cc", "void f() { g(\"%\" PRId64 \" of %\" PRIu64, h(), h()); }"),
            ("a.c", "void f() { g(\"a\" FORMAT(x) \"b\"); g(va_arg(list, const char*)); }"),
            ("a.cc", "struct A {\n  A()\n#ifdef B\n  : b(g())\n#endif\n  {}\n};"),
            ("a.rb", "def f(&)\n  g(1,\n    &\n  )\n  g 1, &\n  g\nend\n"),
            ("a.go", "package a\nfunc f() { p := new(1 + g()) }\n"),
            ("A.java", "class A { void f(Object o) { if (o instanceof B.C(D.E(int r), var s)) g(); } }"),
            ("a.kt", "class A { fun a() = g() } class B { init { g() } }\nfun f() {\n    (g)(a.b)\n}\n"),
            ("a.ts", "export type * from 'b';\nfor (using a of g()) f<Pick<typeof import('b'), 'c'>>(a);"),
        ];
        for (path, text) in valid {
            assert!(!tree(path, text).contains("ERROR"), "{text}");
        }
    }

    #[test]
    fn a_repair_leaves_the_lines_that_have_no_error() {
        let tree = tree("a.c", "char *a = \"a\" KEPT \"b\";\nvoid f() { g(\"a\" BLANKED(x) \"b\"); }");
        assert!(tree.contains("KEPT") && !tree.contains("BLANKED"), "{tree}");
    }
}
