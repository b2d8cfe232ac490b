use super::constructs::{EXPRESSIONS, RULES};
use super::*;
use crate::language::spec::Routing;

fn compile(source: &str) -> Result<CompiledQuery, (usize, String)> {
    CompiledQuery::new(&tree_sitter_python::LANGUAGE.into(), source, &Routing::default())
        .map_err(|error| (source[..error.offset].matches('\n').count() + 1, error.message))
}

fn error_in(source: &str) -> String {
    compile(source).err().expect("the query is wrong").1
}

/// What the only pattern's captures mean, and its flags.
fn meaning_of(source: &str) -> (Vec<Capture>, QueryFlags) {
    let pattern = compile(source).expect("the query is valid").patterns.remove(0);
    (pattern.captures.into(), pattern.settings.flags)
}

#[test]
fn a_flag_is_set_unless_its_value_is_false() {
    let (_, flags) = meaning_of(r#"((call) @call (#set! on_receiver) (#set! new "true") (#set! macro "false"))"#);
    assert_eq!(flags, QueryFlags::ON_RECEIVER | QueryFlags::NEW);
}

#[test]
fn a_misplaced_word_is_reported_with_the_constructs_that_it_suits() {
    assert_eq!(
        error_in("((call) @call (#set! variadic))"),
        "the flag `variadic` does not suit @call (it suits @define.function, @define.parameter, @amend)"
    );
    assert_eq!(
        error_in("((call) @call (#set! exported))"),
        "the flag `exported` does not suit @call (it suits @define.*, @amend)"
    );
    assert_eq!(
        error_in(r#"((call) @invoke (#set! channel "x"))"#),
        "the setting `channel` does not suit @invoke (it suits @provided, @listen, @emit, @ambient)"
    );
    assert_eq!(error_in("(call (_) @callee) @member"), "the capture @callee does not suit @member (it suits @call)");
}

#[test]
fn an_amendment_cannot_rename_a_definition() {
    assert!(error_in(r#"((call) @amend (#set! name "x"))"#).starts_with("an @amend cannot set `name`"));
    assert!(compile("((call (_) @name) @amend (#set! optional))").is_ok());
}

#[test]
fn an_error_points_at_the_line_of_the_word() {
    let line_of = |source| compile(source).err().map(|(line, _)| line);
    assert_eq!(line_of("(call (_) @callee) @call\n((call (_) @_callee) @member\n (#set! new))"), Some(3));
    assert_eq!(line_of("(call (_) @type_argument\n (_) @type) @call"), Some(2));
}

#[test]
fn a_word_need_suit_only_one_branch_of_an_alternation() {
    assert!(compile("[(call (_) @callee) @call (identifier) @reference]").is_ok());
}

#[test]
fn a_setting_with_a_wrong_value_is_reported() {
    assert_eq!(error_in("((call) @route (#set! verb))"), "the setting `verb` needs a value");
    assert!(error_in(r#"((call) @amend (#set! static "no"))"#).starts_with("`static` is a flag; give it no value"));
    assert!(error_in(r#"((call) @call (#set! kinds "class alias"))"#).ends_with("give the kinds that it leads to"));
    assert!(error_in(r#"((call) @call (#set! kinds "klass"))"#).starts_with("unknown kind `klass`"));
    assert!(error_in(r#"((call) @route (#set! resource "x"))"#).contains("has no resource `x`"));
    assert!(error_in(r#"((call) @route (#set! actions "GET / index, show"))"#).starts_with("`show` is no action"));
}

#[test]
fn a_released_spelling_means_what_the_present_one_does() {
    for (released, present) in [
        ("((call (_) @owner) @action (#set! hoist))", "((call (_) @controller) @action (#set! shallow))"),
        ("((call (_) @arguments) @route (#set! hidden))", "(call (_) @exceptions) @route"),
        (r#"((call (_) @argument) @route (#set! hidden "false"))"#, "(call (_) @only) @route"),
        ("((call) @request (#set! below))", "((call) @request (#set! relative))"),
    ] {
        assert_eq!(meaning_of(released), meaning_of(present));
    }
}

#[test]
fn a_word_that_was_renamed_leads_to_its_successor() {
    assert!(error_in("((call) @define.function (#set! hoist))").contains("function_scoped"));
    assert!(error_in("((call) @amend (#set! hoist))").contains("function_scoped"));
}

#[test]
fn the_tests_of_a_construct_agree_with_the_tables() {
    for entry @ &(construct, name, _) in Construct::entries() {
        assert_eq!(construct.is_expression(), EXPRESSIONS.contains(entry), "{name}");
        assert_eq!(construct.is_rule(), RULES.contains(entry), "{name}");
    }
}
