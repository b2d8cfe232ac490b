use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tree_sitter::QueryPredicateArg::{Capture, String as Text};
use tree_sitter::{Parser, QueryCursor, QueryPredicate, StreamingIterator, Tree};

use super::*;
use crate::base::RelPath;
use crate::language::Adapters;

/// A pattern's number, and the name and range of each capture.
type Matches = BTreeSet<(usize, BTreeSet<(String, usize, usize)>)>;

fn python() -> Language {
    tree_sitter_python::LANGUAGE.into()
}

fn parse(grammar: &Language, text: &str) -> Tree {
    let mut parser = Parser::new();
    parser.set_language(grammar).unwrap();
    parser.parse(text, None).unwrap()
}

fn ours(query: &Query, tree: &Tree, text: &str, time: Duration) -> Option<Matches> {
    let (mut flat, mut matches) = (FlatTree::default(), Matches::new());
    let nodes = flat.append(tree, usize::MAX).unwrap();
    let describe = |&(capture, node): &(CaptureId, NodeId)| {
        (query.capture_names[capture].clone(), flat[node].start as usize, flat[node].end as usize)
    };
    let note = |found: QueryMatch| _ = matches.insert((found.pattern, found.captures.iter().map(describe).collect()));
    query
        .search(
            &flat,
            nodes,
            text.as_bytes(),
            &vec![true; query.patterns.len()],
            crate::base::Budget::start(time),
            note,
        )
        .ok()
        .map(|()| matches)
}

fn theirs(query: &tree_sitter::Query, tree: &Tree, text: &str) -> Matches {
    let (mut cursor, mut matches) = (QueryCursor::new(), Matches::new());
    let mut all = cursor.matches(query, tree.root_node(), text.as_bytes());
    while let Some(found) = all.next() {
        // Tree-sitter leaves the predicates that it does not know to its caller.
        let has_kind = |test: &QueryPredicate| {
            let [Capture(capture), kinds @ ..] = &*test.args else { unreachable!() };
            found.nodes_for_capture_index(*capture).all(|node| {
                let fits = kinds.iter().any(|kind| matches!(kind, Text(kind) if parse::kind_fits(kind, node.kind())));
                fits == (&*test.operator == "kind?")
            })
        };
        if !query.general_predicates(found.pattern_index).iter().all(has_kind) {
            continue;
        }
        let captures = found.captures().iter().map(|capture| {
            (
                query.capture_names()[capture.index as usize].to_owned(),
                capture.node.start_byte(),
                capture.node.end_byte(),
            )
        });
        matches.insert((found.pattern_index, captures.collect()));
    }
    matches
}

/// How many matches the two engines agree on.
fn compare(grammar: &Language, source: &str, texts: &[String]) -> usize {
    let (query, reference) = (Query::new(grammar, source).unwrap(), tree_sitter::Query::new(grammar, source).unwrap());
    let (mut agreed, mut odd_patterns) = (0, std::collections::BTreeMap::new());
    for text in texts {
        let tree = parse(grammar, text);
        let (found, expected) =
            (ours(&query, &tree, text, Duration::from_secs(600)).unwrap(), theirs(&reference, &tree, text));
        for odd @ (pattern, captures) in found.symmetric_difference(&expected) {
            let start: Vec<_> = source[query.patterns[*pattern].offset..].lines().take(3).collect();
            let captures: Vec<_> = captures.iter().map(|(name, start, end)| (name, &text[*start..*end])).collect();
            let fault = if found.contains(odd) { "surplus" } else { "missing" };
            odd_patterns.insert(*pattern, format!("{}\n{captures:?} is {fault}\n", start.join("\n")));
        }
        agreed += found.len();
    }
    assert!(odd_patterns.is_empty(), "{}", String::from_iter(odd_patterns.into_values()));
    agreed
}

#[test]
fn every_adapter_matches_as_in_tree_sitter() {
    let fixtures = ignore::Walk::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures")).flatten();
    let read = |path: &Path| Some((path.to_str()?.to_owned(), std::fs::read_to_string(path).ok()?));
    let files: Vec<_> = fixtures.filter_map(|entry| read(entry.path())).collect();
    let languages = Adapters::built_in().unwrap().languages().filter(|language| !language.adapter.reads_settings());
    // Each has a thread of its own, so that one run tells of every language that fails.
    std::thread::scope(|scope| {
        for language in languages {
            let (adapter, name, files) = (language.adapter, &language.spec().name, &files);
            let check = move || {
                let source: String = language.spec().queries.iter().map(|it| adapter.file(it).unwrap()).collect();
                let is_ours = |(path, text): &&(String, String)| {
                    adapter.language_of(RelPath::new(path), text).is_some_and(|found| found.spec().name == *name)
                };
                let texts: Vec<_> =
                    files.iter().filter(is_ours).map(|(path, text)| parsed_part(language, path, text)).collect();
                assert!(compare(&language.syntax().unwrap().grammar, &source, &texts) > 0, "no fixture is in {name}");
            };
            std::thread::Builder::new().name(name.clone()).spawn_scoped(scope, check).unwrap();
        }
    });
}

fn parsed_part(language: crate::language::Language, path: &str, text: &str) -> String {
    let code = language.spec().container.and_then(|container| container.unpack(RelPath::new(path), text).ok());
    let text = code.as_ref().map_or(text, |code| &code.text);
    String::from_utf8_lossy(&language.syntax().unwrap().parseable(text)).into_owned()
}

#[test]
fn each_form_matches_as_in_tree_sitter() {
    let text =
        ["# note\ndef f(a, b=1, *c) -> int:\n    x = x\n    y = g(a, 'b', k=c)\n    return a + b\ndef h(): pass\n$\n"
            .to_owned()];
    for pattern in [
        "(parameters . (_) @first)",
        "(parameters (_) @last .)",
        "(argument_list (_) @one . (_) @next)",
        "(argument_list (_) @one (_) @later)",
        "(argument_list (_) . (string) @after)",
        "(binary_operator operator: _ @sign)",
        r#"(binary_operator "+" @sign)"#,
        "(function_definition name: (_) @name return_type: (_)? @type)",
        "(function_definition !return_type) @bare",
        "(parameters [(identifier) (default_parameter name: (_) @name)] @parameter)",
        "((comment) @doc . (function_definition) @function)",
        "(_ name: (identifier) @name)",
        "(ERROR) @error",
        r#"((parameters (_) @odd) (#not-kind? @odd identifier "*_pattern"))"#,
        "((assignment left: (_) @a right: (_) @b) (#eq? @a @b))",
        "((assignment left: (_) @a right: (_) @b) (#not-eq? @a @b))",
        r#"((identifier) @name (#not-any-of? @name "a" b) (#match? @name "^\\w$"))"#,
    ] {
        assert!(compare(&python(), pattern, &text) > 0, "{pattern} matches nothing");
    }
}

#[test]
fn a_search_ends_when_its_budget_is_spent() {
    let text = format!("[{}]", "a,".repeat(1000));
    let query = Query::new(&python(), "(list (_) @a (_) @b (string))").unwrap();
    assert_eq!(ours(&query, &parse(&python(), &text), &text, Duration::ZERO), None);
}

#[test]
fn a_mistake_is_explained() {
    for (source, message) in [
        ("(call", "lacks a `)`"),
        ("[(call) ; ]", "lacks a `]`"),
        (r#"(call ")" "#, "lacks a `)`"),
        ("(call color: (_))", "no field `color`"),
        ("(expression) @a", "is a supertype"),
        ("(list (_)* @a)", "repetition"),
        ("((call) @a (#eq? @b x))", "no @b"),
        ("((call) @a (#near? @a x))", "the tests are"),
        (r#"((call) @a (#match? @a "("))"#, "unclosed group"),
        (r#"(call "("#, "does not end"),
        (&("[".repeat(100_000) + &"]".repeat(100_000)), "split this one"),
    ] {
        let found = Query::new(&python(), source).err().unwrap().message;
        assert!(found.contains(message), "{found}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_is_a_query_or_a_mistake_within_it(source in r##"(\(|\)|\[|\]|call|name:|_|@é|\?|\.|!|"|\\|;|\(#eq\?| ){1,24}"##) {
        if let Err(error_at) = Query::new(&python(), &source) {
            prop_assert!(error_at.offset < source.len());
        }
    }
}
