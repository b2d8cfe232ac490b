//! What a user is told about a mistake in a language of their own.

mod common;

use common::flow::{CALLS, LISTED, MANIFEST};
use common::{Project, Run, assert_contains};

/// Runs `status` with `text` in place of one file of a project that has a sound adapter.
fn status_with(file: &str, text: &str) -> Run {
    let project = Project::new(&[("callweave.toml", "adapters = ['flow']\n"), ("flow/adapter.toml", MANIFEST)]);
    project.write("flow/flow.scm", CALLS);
    project.write(file, text);
    project.run(&["status"])
}

#[track_caller]
fn assert_refused(file: &str, text: &str, expected: &str) {
    let error = status_with(file, text).exits(1).stderr;
    assert_contains(&error, expected);
    assert_contains(&error, "correct that line");
}

#[track_caller]
fn assert_warned(file: &str, text: &str, expected: &str) {
    let run = status_with(file, text).exits(0);
    assert_contains(&run.stderr, expected);
    assert_contains(&run.stdout, expected);
}

#[test]
fn a_mistake_names_its_file_its_line_and_the_remedy() {
    let (manifest, listed) = (|more: &str| [MANIFEST, more].concat(), |old, new| LISTED.replace(old, new));
    for (file, text, expected) in [
        ("flow/flow.scm", format!("{CALLS}\n(lambda) @closure"), "flow/flow.scm:3: unknown capture @closure"),
        ("flow/flow.scm", "(call".into(), "flow/flow.scm:1: "),
        ("flow/adapter.toml", manifest("colour = 1"), "flow/adapter.toml:6: unknown field `colour`"),
        (
            "flow/adapter.toml",
            manifest("[modules]\npresumed = true"),
            "flow/adapter.toml:7: the key `presumed` has been replaced by `modules.guess_unimported = true`",
        ),
        (
            "flow/adapter.toml",
            format!("strategies = ['lua']\n{MANIFEST}"),
            "adapter.toml:1: unknown variant `lua`, expected",
        ),
        ("flow/adapter.toml", manifest("blank = ['(']"), "flow/adapter.toml:6: this is no regular expression"),
        ("flow/adapter.toml", manifest("[entries]\nmain = [{ name = '[a' }]"), "adapter.toml:7: this is no regular"),
        ("flow/adapter.toml", manifest("[modules]\nresolver = 'guess'"), "adapter.toml:7: unknown variant `guess`"),
        ("flow/adapter.toml", MANIFEST.replace("flow.scm", "gone.scm"), "adapter.toml:5: the folder has no text file"),
        ("flow/adapter.toml", MANIFEST.replace("python", "pyton"), "adapter.toml:3: there is no grammar `pyton`, only"),
        ("callweave.toml", "\nadapters = ['../home']".into(), "callweave.toml:2: the project has no folder `../home`"),
        ("callweave.toml", "adapters = ['.']".into(), "callweave.toml:1: . holds no adapter.toml"),
        ("callweave.toml", listed("'call'", "'cal'"), "callweave.toml:8: the grammar has no node `cal`"),
        ("callweave.toml", listed("'call'", "'call) @x'"), "callweave.toml:8: the grammar has no node"),
        ("callweave.toml", listed("'call'", "'expression'"), "callweave.toml:8: the grammar has no node"),
        ("callweave.toml", listed("'python'", "'pyton'"), "callweave.toml:4: there is no grammar `pyton`"),
        ("callweave.toml", listed("name = 'flow'", "name = '../x'"), "callweave.toml:2: a language's name takes"),
        ("callweave.toml", listed("extensions = ['flow']", ""), "callweave.toml:2: the language needs `extensions`"),
        ("callweave.toml", "[[language]]\nname = 'flow'\nextensions = ['flow']".into(), "needs a `grammar`"),
    ] {
        assert_refused(file, &text, expected);
    }
}

#[test]
fn what_can_have_no_effect_gets_a_warning() {
    let manifest = |more: &str| [MANIFEST, more].concat();
    for (text, expected) in [
        (MANIFEST.replace("{ flow", "{ '.flow'"), "4: write the extension `.flow` as `flow`"),
        (MANIFEST.replace("queries = ['flow.scm']", ""), "2: the language `flow` needs query files"),
        (manifest("[modules.paths]\nfiles = ['{}.flow']"), "6: `[modules.paths]` needs `resolver = \"paths\"`"),
        (manifest("[modules]\nresolver = 'paths'\npaths.files = ['*.flow']"), "8: `*.flow` in `files` needs `{}`"),
        (manifest("[modules]\nexplicit_exports = true"), "7: `explicit_exports` needs a pattern with"),
        (manifest("# arity = 1\n[types]\narity = true"), "8: `arity` needs `clauses = true`"),
        (format!("strategies = ['csharp-generic-arity']\n{MANIFEST}"), "1: `csharp-generic-arity` needs `exact_calls"),
    ] {
        assert_warned("flow/adapter.toml", &text, &format!("flow/adapter.toml:{expected}"));
    }
    for (pattern, expected) in [
        ("(call arguments: (_) @arguments) @call", "a @call needs a @callee or a @name"),
        ("(attribute object: (_) @object) @member", "a @member needs a @name"),
        ("((identifier) @reference (#set! on_receiver))", "the flag `on_receiver` needs `members = \"nested\"`"),
        ("((identifier) @reference (#set! on_instance))", "the flag `on_instance` needs `(#set! on_receiver)`"),
        ("(block) @static", "@static needs `members = \"nested\"`"),
        ("((call) @value @define.alias (#set! module_value))", "the flag `module_value` needs `explicit_exports"),
    ] {
        assert_warned("flow/flow.scm", &[CALLS, pattern].concat(), &format!("flow/flow.scm:2: {expected}"));
    }
    let rule = "[[rule]]\nlanguage = 'python'\nquery = '''(call) @call'''";
    assert_warned("callweave.toml", rule, "callweave.toml:3: a @call needs");
}

#[test]
fn a_slip_of_the_pen_is_shown_with_the_right_form() {
    for (pattern, expected) in [
        ("(call function: (_) @callee @call", "the pattern that starts with `(call` lacks a `)`"),
        ("(identifier)) @reference", "this `)` is one too many"),
        ("(call (_) @callee) @call (#set! new)", "a flag or predicate must follow its pattern inside one more pair"),
        ("(call (_) @calee) @call", "unknown capture @calee (did you mean `@callee`?)"),
        ("(lambda) @define.funtion", "unknown capture @define.funtion (did you mean `@define.function`?)"),
        ("(call functon: (_) @callee) @call", "the grammar has no field `functon` (did you mean `function`?)"),
        (
            "(identifer) @reference",
            "the grammar has no node `identifer` (did you mean `identifier`?); `callweave languages --tree FILE`",
        ),
        ("((lambda) @amend (#set! exportd))", "unknown flag `exportd` (did you mean `exported`?)"),
        ("((list) @literal (#set! typ \"list\"))", "unknown setting `typ` (did you mean `type`?)"),
    ] {
        // There are more patterns after it than one pattern may have parts.
        let text = format!("{CALLS}{pattern}\n{}", CALLS.repeat(200));
        assert_refused("flow/flow.scm", &text, &format!("flow/flow.scm:2: {expected}"));
    }
    assert_refused(
        "flow/adapter.toml",
        &MANIFEST.replace("{ flow = 'flow' }", "['flow']"),
        "adapter.toml:4: here each extension has its language's id, as in `extensions = { flow = \"flow\" }`",
    );
}
