//! Adding and removing entries, on generated files and on forms that people write by hand.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::entry::{HostEntry, Scaffold};
use super::{Part, Places, Scope, hosts};

fn server() -> HostEntry {
    HostEntry::Property { under: vec!["servers".into()], value: json!({"command": "callweave", "args": ["mcp"]}) }
}

fn hook() -> HostEntry {
    let value = json!({"hooks": [{"type": "command", "command": "callweave warm"}]});
    HostEntry::Element { under: vec!["hooks".into(), "SessionStart".into()], value }
}

fn table() -> HostEntry {
    HostEntry::TomlTable {
        under: vec!["servers".into()],
        value: json!({"command": r"C:\it's\callweave", "args": ["mcp"]}),
    }
}

fn gap() -> impl Strategy<Value = String> {
    let pieces = ["", " ", "\t", "\n", "\r\n", "\n  ", "\n\n", "/* é, } */", " // \"callweave\": {\n", "// a\r\n"];
    prop::collection::vec(select(pieces.to_vec()), 0..3).prop_map(|pieces| pieces.concat())
}

/// Some of `members` between brackets, in any order and any layout.
fn container(brackets: [char; 2], members: Vec<String>) -> impl Strategy<Value = String> {
    let count = members.len();
    let chosen = subsequence(members, 0..=count).prop_shuffle();
    let gaps = prop::collection::vec((gap(), gap()), count);
    (chosen, gaps, any::<bool>(), gap()).prop_map(move |(members, gaps, has_trailing_comma, margin)| {
        let spaced: Vec<_> = members.iter().zip(gaps).map(|(it, (before, after))| before + it + &after).collect();
        let comma = if has_trailing_comma && !members.is_empty() { "," } else { "" };
        format!("{}{}{comma}{margin}{}", brackets[0], spaced.join(","), brackets[1])
    })
}

fn json_file() -> impl Strategy<Value = String> {
    let object = |members| container(['{', '}'], members);
    let servers = object(vec![r#""a": {"args": ["callweave"]}"#.into(), "\"ü\" :\n{\n}".into()]);
    let groups = container(['[', ']'], vec![r#"{"hooks": [{"command": "make"}]}"#.into(), "{}".into()]);
    let hooks =
        groups.prop_flat_map(move |it| object(vec![format!(r#""SessionStart": {it}"#), r#""Stop": []"#.into()]));
    let root = (servers, hooks).prop_flat_map(move |(servers, hooks)| {
        object(vec![format!(r#""servers": {servers}"#), format!(r#""hooks":{hooks}"#), r#""size": 1.50"#.into()])
    });
    (gap(), prop::option::weighted(0.9, root), gap(), select(vec!["", "// the end"]))
        .prop_map(|(before, root, after, end)| before + &root.unwrap_or_default() + &after + end)
}

fn toml_file() -> impl Strategy<Value = String> {
    let top = vec!["a.x = 1", "model = 'é'  # why", "a . y = 2", "", "text = '''\n[servers.callweave]\n'''"];
    let tables = vec!["[[list]]", "[ other ]\n  key = 1", "# a remark", "", "  "];
    let servers = vec![
        ("", ""),
        ("servers = {}", ""),
        ("servers = { b = { command = 'b' } }", ""),
        ("servers = {\n  b = {}, # why\n}", ""),
        ("servers.b.command = 'b'", ""),
        ("", "[servers]"),
        ("", "[servers.b]\ncommand = 'b'"),
    ];
    let some = |lines: Vec<&'static str>| subsequence(lines.clone(), 0..=lines.len()).prop_shuffle();
    let ends = prop::collection::vec(select(vec!["\n", "\r\n"]), 12);
    (some(top), select(servers), some(tables), ends, any::<bool>()).prop_map(|(top, servers, tables, ends, is_cut)| {
        let lines = top.into_iter().chain([servers.0, servers.1]).chain(tables);
        let text: String = lines.zip(ends).flat_map(<[_; 2]>::from).collect();
        if is_cut { text.trim_end().to_owned() } else { text }
    })
}

#[track_caller]
fn assert_only_inserted(before: &str, after: &str) {
    let mut rest = after.chars();
    assert!(before.chars().all(|kept| rest.any(|it| it == kept)), "{before:?} lost something in {after:?}");
}

fn read_json(text: &str) -> Value {
    let value: Value = jsonc_parser::parse_to_serde_value(text, &Default::default()).unwrap();
    if value.is_null() { json!({}) } else { value }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn json_gains_only_our_entries_and_is_restored(original in json_file()) {
        let (with_server, server_scaffold) = server().add(&original).unwrap();
        let (with_both, hook_scaffold) = hook().add(&with_server).unwrap();
        assert_only_inserted(&original, &with_both);

        let mut expected = read_json(&original);
        expected["servers"]["callweave"] = server().value();
        let mut groups = expected["hooks"]["SessionStart"].as_array().cloned().unwrap_or_default();
        groups.push(hook().value());
        expected["hooks"]["SessionStart"] = groups.into();
        prop_assert_eq!(read_json(&with_both), expected);
        prop_assert_eq!(server().find(&with_both).unwrap(), Some(server().value()));

        prop_assert_eq!(&hook().remove(&with_both, hook_scaffold).unwrap(), &with_server);
        prop_assert_eq!(server().remove(&with_server, server_scaffold).unwrap(), original);
    }

    #[test]
    fn toml_gains_only_our_table_and_is_restored(original in toml_file()) {
        let (with_table, scaffold) = table().add(&original).unwrap();
        assert_only_inserted(&original, &with_table);

        let mut expected: Value = toml::from_str(&original).unwrap();
        expected["servers"]["callweave"] = table().value();
        prop_assert_eq!(toml::from_str::<Value>(&with_table).unwrap(), expected);
        prop_assert_eq!(table().remove(&with_table, scaffold).unwrap(), original);
    }

    #[test]
    fn a_damaged_file_is_refused_or_restored(
        file in prop_oneof![json_file(), toml_file()],
        at in any::<prop::sample::Index>(),
        stray in select(vec!['"', '\r', '\0', '\u{a0}', '\u{2028}', '\u{feff}', '}', '[', ',', '/', '\\', '.']),
    ) {
        let mut characters: Vec<_> = file.chars().collect();
        characters.insert(at.index(characters.len() + 1), stray);
        let original = String::from_iter(characters);
        for entry in [server(), hook(), table()] {
            if let Ok((text, scaffold)) = entry.add(&original) && matches!(entry.find(&text), Ok(Some(_))) {
                prop_assert_eq!(&entry.remove(&text, scaffold).unwrap(), &original);
            }
        }
    }
}

#[track_caller]
fn assert_removal(entry: HostEntry, before: &str, after: &str) {
    assert_eq!(entry.remove(before, Scaffold::default()).unwrap(), after);
}

#[test]
fn removing_a_json_entry_from_anywhere_keeps_its_neighbours_and_comments() {
    assert_removal(server(), r#"{"servers": {"callweave": {}, "b": 1}}"#, r#"{"servers": { "b": 1}}"#);
    assert_removal(
        server(),
        "{\"servers\": {\n  // above\n  \"callweave\": {},\n  \"b\": 1\n}}",
        "{\"servers\": {\n  // above\n  \"b\": 1\n}}",
    );
    assert_removal(
        server(),
        "{\"servers\": {\"b\": 1, // of b\n  \"callweave\": {} /* ours */}}",
        "{\"servers\": {\"b\": 1 // of b\n   /* ours */}}",
    );
}

#[test]
fn a_hook_group_that_runs_something_else_too_loses_only_our_command() {
    let shared = r#"{"hooks": {"SessionStart": [{"hooks": [{"command": "callweave warm"}, {"prompt": "hello"}]}]}}"#;
    assert_removal(hook(), shared, shared);
    assert_eq!(hook().remove_moved(shared).unwrap(), shared.replace(r#"{"command": "callweave warm"},"#, ""));
}

#[test]
fn removing_a_toml_entry_takes_every_spelling_and_keeps_comments() {
    assert_removal(
        table(),
        "# above\n[servers.callweave]\nargs = [\n  'mcp',\n]\n\n# of b\n[servers.b]\n\n[servers.callweave.env]\nA = '1'\n",
        "# above\n\n# of b\n[servers.b]\n",
    );
    assert_removal(table(), "[servers]\ncallweave.command = 'x'\nb = {}\ncallweave.args = []\n", "[servers]\nb = {}\n");
    assert_removal(table(), "[servers]\ncallweave = { command = 'x' }\n", "[servers]\n");
    assert_removal(table(), "servers = { b = {}, callweave = {} }\n", "servers = { b = {} }\n");
}

#[test]
fn every_host_is_described_in_full() {
    let places = Places::of_this_user().unwrap().with_project("/project".into(), false);
    let manual = include_str!("../../docs/install.md");
    for host in hosts() {
        assert!(manual.contains(&format!("| `{}` |", host.id)), "the manual lacks {}", host.id);
        assert!(host.target(Part::Server, Scope::User, &places).is_some());
        let targets =
            Part::ALL.map(|part| [Scope::Project, Scope::User].map(|scope| host.target(part, scope, &places)));
        for target in targets.into_iter().flatten().flatten() {
            assert_eq!(target.entry.find(&target.entry.snippet()).unwrap(), Some(target.entry.value()));
            for file in target.files {
                assert!(file.is_absolute() && !file.to_string_lossy().contains(['$', '<']), "{file:?}");
            }
        }
    }
}
