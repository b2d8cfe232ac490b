//! Generates `docs/reference/queries.md` from the definitions of the vocabulary.

use std::fmt::Write;

use super::constructs::Construct::{self, *};
use super::constructs::DefinitionKind::*;
use super::constructs::{ConstructEntry, DEFINITIONS, EXPRESSIONS, RULES, STRUCTURE, TOKENS};
use super::examples::{Example, example_of};
use super::flags::FLAGS;
use super::parts::PARTS;
use super::released;
use super::settings::SETTINGS;
use super::term::{NOT_AMENDABLE, Term, Usage, functions, names, types, variables};
use crate::base::assert_page_is;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference/queries.md");
const UPDATE: &str = "INSTA_UPDATE=always cargo test --lib vocabulary";

const INTRODUCTION: &str = r#"# Query reference

This page lists every word that an [adapter's queries](../adapters.md#queries) and a project's
[rules](../inference.md#your-own-rules) can use. There are four sorts.

| Sort | Written as | Says |
|---|---|---|
| Construct | `@call` | What a node is. Each pattern captures one |
| Part | `@callee` | What another node is to the construct. In the plural, as in `@arguments`, it captures the node's named children |
| Flag | `(#set! new)` | That something is true of the construct. The value `"false"` leaves it unset |
| Setting | `(#set! verb "GET")` | A value for the construct |

```scheme
((new_expression constructor: (_) @callee arguments: (_) @arguments) @call (#set! new))
```

A part, flag or setting that is not listed for a pattern's construct is an error, which names the file, the line and the
constructs that the word suits. A capture that starts with `_`, such as `@_method`, is free for predicates.

Each example starts with a comment that names its grammar and shows code which it matches. The **receiver** is the object
that a method is called on: `self` or `this`. A **declarator** is a name with the marks of its type around it, as `*p[3]`
is in C.
"#;

struct Section {
    title: &'static str,
    introduction: &'static str,
    entries: &'static [ConstructEntry],
    groups: &'static [Group],
}

/// Constructs whose common words are listed once.
struct Group {
    title: &'static str,
    has: fn(Construct) -> bool,
}

const SECTIONS: [Section; 5] = [
    Section {
        title: "Definitions",
        introduction: "The patterns about one definition add up, so each optional part can have a pattern of its own.",
        entries: DEFINITIONS,
        groups: &[
            Group { title: "Every definition", has: |it| matches!(it, Define(_)) },
            Group { title: "Every type with members", has: |it| matches!(it, types!()) },
            Group { title: "Everything that can be called", has: |it| matches!(it, functions!()) },
            Group { title: "Everything that holds a value", has: |it| matches!(it, variables!()) },
        ],
    },
    Section {
        title: "Expressions",
        introduction: "Values and types share one notation. Where patterns disagree about a node, the first written \
            wins. A node that no pattern captures is unknown, and so is what depends on it.",
        entries: EXPRESSIONS,
        groups: &[
            Group { title: "Every expression", has: Construct::is_expression },
            Group { title: "Every expression that looks a name up", has: |it| matches!(it, names!()) },
        ],
    },
    Section {
        title: "Structure",
        introduction: "These constructs say how the code inside or around a node is to be read.",
        entries: STRUCTURE,
        groups: &[],
    },
    Section {
        title: "Rules",
        introduction: "These constructs link code that no written call links: callbacks, events and routes.",
        entries: RULES,
        groups: &[],
    },
    Section {
        title: "Tokens",
        introduction: "These constructs tell `refs` what the text is in which it has found a name. They change no edge. \
            One pattern may capture several nodes with them, and a name always wins over the string or comment around it.",
        entries: TOKENS,
        groups: &[],
    },
];

/// One usage of a term, as a line of a table.
struct Row {
    written: String,
    sort: &'static str,
    usage: &'static Usage,
}

fn rows() -> Vec<Row> {
    fn of<T>(terms: &'static [Term<T>], sort: &'static str, sigil: &str) -> Vec<Row> {
        let rows = |term: &'static Term<T>| {
            term.usages.iter().map(move |usage| Row { written: format!("{sigil}{}", term.name), sort, usage })
        };
        terms.iter().flat_map(rows).collect()
    }
    [of(PARTS, "part", "@"), of(FLAGS, "flag", ""), of(SETTINGS, "setting", "")].into_iter().flatten().collect()
}

fn table<'a>(page: &mut String, rows: impl IntoIterator<Item = &'a Row>) -> std::fmt::Result {
    for (index, Row { written, sort, usage }) in rows.into_iter().enumerate() {
        if index == 0 {
            page.push_str("\n| Word | Sort | Meaning |\n|---|---|---|\n");
        }
        writeln!(page, "| `{written}` | {sort} | {} |", usage.meaning)?;
    }
    Ok(())
}

fn page() -> Result<String, std::fmt::Error> {
    let mut page = format!("<!-- Generated by `{UPDATE}`. -->\n\n{INTRODUCTION}\n## Every construct\n");
    let (universal, rows): (Vec<_>, Vec<_>) =
        rows().into_iter().partition(|row| Construct::entries().all(|entry| (row.usage.suits)(entry.0)));
    table(&mut page, &universal)?;
    for it in &SECTIONS {
        section(&mut page, it, &rows)?;
    }
    released_spellings(&mut page)?;
    Ok(page)
}

fn section(page: &mut String, section: &Section, rows: &[Row]) -> std::fmt::Result {
    writeln!(page, "\n## {}\n\n{}", section.title, section.introduction)?;
    let members = |group: &Group| {
        let has = group.has;
        section.entries.iter().filter(move |entry| has(entry.0))
    };
    let is_common = |row: &Row, group: &Group| members(group).all(|entry| (row.usage.suits)(entry.0));
    // Whether one of the groups lists the row for this construct.
    let is_listed =
        |row: &Row, construct, groups: &[Group]| groups.iter().any(|it| (it.has)(construct) && is_common(row, it));
    for (index, group) in section.groups.iter().enumerate() {
        writeln!(page, "\n### {}", group.title)?;
        // The first group is the whole section.
        if index > 0 {
            writeln!(page, "\nThese are {}.", quoted(members(group).map(|entry| format!("@{}", entry.1))))?;
        }
        let is_new = |row: &Row| !members(group).all(|entry| is_listed(row, entry.0, &section.groups[..index]));
        table(page, rows.iter().filter(|row| is_common(row, group) && is_new(row)))?;
    }
    for &(construct, name, meaning) in section.entries {
        let Example { grammar, code, query } = example_of(construct);
        writeln!(page, "\n### `@{name}`\n\n{meaning}\n\n```scheme\n; {grammar}: {code}\n{query}\n```")?;
        if construct == Amend {
            let exceptions = quoted(NOT_AMENDABLE.into_iter().map(str::to_owned));
            writeln!(page, "\nIt takes every part of a definition, and every flag and setting except {exceptions}.")?;
        }
        let is_own = |row: &&Row| (row.usage.suits)(construct) && !is_listed(row, construct, section.groups);
        table(page, rows.iter().filter(is_own))?;
    }
    Ok(())
}

fn quoted(words: impl Iterator<Item = String>) -> String {
    words.map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", ")
}

fn released_spellings(page: &mut String) -> std::fmt::Result {
    page.push_str("\n## Spellings of release 0.1.0\n\nThat release gave some words several meanings. Where its manual showed one, it still works.\n\n| On | Spelling | Means |\n|---|---|---|\n");
    for (table, sigil) in [(released::PARTS, "@"), (released::KEYS, "")] {
        for (construct, old, new) in table {
            writeln!(page, "| `@{}` | `{sigil}{old}` | `{sigil}{new}` |", construct.name())?;
        }
    }
    writeln!(page, "| `@route` | `@argument` with `{}` | `@exception` |", released::INVERTS_ACTIONS)
}

#[test]
fn the_reference_is_up_to_date() {
    assert_page_is(PAGE, &page().unwrap(), UPDATE);
}
