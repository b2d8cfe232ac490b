//! The tools: what each is called, what it takes, and which query answers it.
//!
//! Many hosts load a tool only when a search finds it, so a description holds the words that a model would search for.

use anyhow::{Result, bail};

use super::parameters::{Arguments, Parameter, ValueKind};
use crate::base::SymbolKind;
use crate::query::{self, Change, Direction, Page, Section, Snapshot, Window};

pub struct Tool {
    pub name: &'static str,
    /// Asks a host that defers tools to show this one from the first turn.
    pub is_always_loaded: bool,
    pub description: &'static str,
    pub parameters: &'static [Parameter],
    pub answer: fn(&Snapshot, &Arguments) -> Result<String>,
}

pub const TOOLS: &[Tool] = &[
    EXPLORE_CODE,
    READ_CODE,
    QUERY_SYMBOL,
    FIND_REFERENCES,
    GET_CALL_GRAPH,
    GET_DEPENDENCIES,
    GET_IMPACT_RADIUS,
    GET_ARCHITECTURE,
];

const SYMBOL_FORMS: &str = "A name, a qualified name (Context.invoke), FILE:LINE or FILE:NAME";
const FILE_FORMS: &str = "A path from the project's root, or the end of one";
const LIMIT: Parameter = Parameter::optional("limit", ValueKind::Count, "Entries per list (default 20)");
const OFFSET: Parameter = Parameter::optional("offset", ValueKind::Count, "Entries to skip");

const EXPLORE_CODE: Tool = Tool {
    name: "explore_code",
    is_always_loaded: true,
    description: "Understand how something works, or find the code relevant to a feature, bug or behaviour in this \
        codebase. Give symbol names, file paths or plain words. Returns the best definitions with their numbered \
        source, the call path among the named symbols, and their main callers and callees, and says what it left out.",
    parameters: &[
        Parameter::required(
            "query",
            ValueKind::Text,
            "Names or words, such as `Router.handle save` or `retry failed upload`",
        ),
        Parameter::optional("limit", ValueKind::Count, "Definitions to show, whatever their size"),
        OFFSET,
    ],
    answer: |snapshot, arguments| Ok(query::explore(snapshot, arguments.text("query"), page(arguments))?.to_string()),
};

const READ_CODE: Tool = Tool {
    name: "read_code",
    is_always_loaded: false,
    description: "Read a source file with line numbers, show the body of a function or class by name, or get an \
        outline of the classes and methods in a file. The first line says which files depend on it.",
    parameters: &[
        Parameter::optional("file", ValueKind::Text, FILE_FORMS),
        Parameter::optional("symbol", ValueKind::Text, SYMBOL_FORMS),
        Parameter::optional("offset", ValueKind::Count, "First line, from 1"),
        Parameter::optional("limit", ValueKind::Count, "Lines (default 2000)"),
        Parameter::optional("symbols_only", ValueKind::Flag, "Give an outline"),
    ],
    answer: |snapshot, arguments| {
        let (offset, limit) = (arguments.count("offset"), arguments.count("limit"));
        let window = Window { offset, limit, symbols_only: arguments.flag("symbols_only") };
        let reading = match (arguments.text("file"), arguments.text("symbol")) {
            ("", "") => bail!("there is nothing to read; give `file` or `symbol`"),
            (file, "") => query::read_file(snapshot, file, window),
            ("", symbol) => query::read_symbol(snapshot, symbol, window),
            (file, symbol) => query::read_symbol(snapshot, &format!("{file}:{symbol}"), window),
        };
        Ok(reading?.to_string())
    },
};

const QUERY_SYMBOL: Tool = Tool {
    name: "query_symbol",
    is_always_loaded: false,
    description: "Go to definition: search for a function, method, class, type or variable by its name, parts of its \
        name or words of its docs, and find where it is defined. Gives the file, line, signature and doc line.",
    parameters: &[
        Parameter::required("name", ValueKind::Text, "A name, a qualified name, or words"),
        Parameter::optional("kind", ValueKind::OneOf(symbol_kinds), "Keep only symbols of this kind"),
        LIMIT,
        OFFSET,
    ],
    answer: |snapshot, arguments| {
        let kind = SymbolKind::named(arguments.text("kind"));
        Ok(query::symbols(snapshot, arguments.text("name"), kind, page(arguments))?.to_string())
    },
};

const FIND_REFERENCES: Tool = Tool {
    name: "find_references",
    is_always_loaded: false,
    description: "Find all references and usages of a function, method, class, field or constant: each place where it \
        is used, called, imported or overridden, with its line of source. Gives every place to edit when renaming a \
        symbol. Unlike grep it tells namesakes apart, and lists unresolved ones as possible.",
    parameters: &[Parameter::required("symbol", ValueKind::Text, SYMBOL_FORMS), LIMIT, OFFSET],
    answer: |snapshot, arguments| {
        Ok(query::references(snapshot, arguments.text("symbol"), page(arguments))?.to_string())
    },
};

const GET_CALL_GRAPH: Tool = Tool {
    name: "get_call_graph",
    is_always_loaded: false,
    description: "Who calls this function (callers), and what it calls (callees): the incoming and outgoing call \
        hierarchy, with each call's line of source. Trace a call chain to any depth, or the path from one function to \
        another, also through interfaces and overrides. The symbol may be a file.",
    parameters: &[
        Parameter::required("symbol", ValueKind::Text, SYMBOL_FORMS),
        Parameter::optional("direction", ValueKind::OneOf(directions), "Which way to follow calls (default both)"),
        Parameter::optional("depth", ValueKind::Count, "How many calls away to look (default 1)"),
        Parameter::optional("to", ValueKind::Text, "Give the call path from the symbol to this one"),
        LIMIT,
        OFFSET,
    ],
    answer: |snapshot, arguments| {
        let depth = arguments.count("depth").unwrap_or(1).try_into().unwrap_or(u32::MAX);
        let symbol = arguments.text("symbol");
        Ok(match arguments.text("to") {
            "" => query::call_graph(snapshot, symbol, direction(arguments), depth, page(arguments))?.to_string(),
            to => query::path(snapshot, symbol, to, page(arguments))?.to_string(),
        })
    },
};

const GET_DEPENDENCIES: Tool = Tool {
    name: "get_dependencies",
    is_always_loaded: false,
    description: "What a file or module depends on (its imports, libraries included), and which files import it (its \
        dependents, or reverse dependencies).",
    parameters: &[Parameter::required("file", ValueKind::Text, FILE_FORMS), LIMIT, OFFSET],
    answer: |snapshot, arguments| {
        Ok(query::dependencies(snapshot, arguments.text("file"), page(arguments))?.to_string())
    },
};

const GET_IMPACT_RADIUS: Tool = Tool {
    name: "get_impact_radius",
    is_always_loaded: false,
    description: "What breaks if I change this: the blast radius and risk of a diff or pull request for code review, \
        why each symbol is affected, and which tests to run. By default, of the uncommitted change.",
    parameters: &[
        Parameter::optional("targets", ValueKind::List, "Symbols or files that change"),
        Parameter::optional("base", ValueKind::Text, "A git ref to compare with"),
        LIMIT,
        OFFSET,
    ],
    answer: |snapshot, arguments| {
        let change = match (arguments.list("targets"), arguments.text("base")) {
            (targets, base) if targets.is_empty() => {
                Change::Uncommitted { base: (!base.is_empty()).then(|| base.to_owned()) }
            }
            (targets, "") => Change::Named(targets),
            _ => bail!("give `targets` or `base`, not both"),
        };
        Ok(query::impact(snapshot, &change, page(arguments))?.to_string())
    },
};

const GET_ARCHITECTURE: Tool = Tool {
    name: "get_architecture",
    is_always_loaded: false,
    description: "Overview of the structure of this project or repository: main modules, entry points and their \
        flows, hubs, circular imports, unused (dead) code, index health.",
    parameters: &[
        Parameter::optional("path", ValueKind::Text, "Only this folder"),
        Parameter::optional("section", ValueKind::OneOf(Section::words), "One part in full"),
        LIMIT,
        OFFSET,
    ],
    answer: |snapshot, arguments| {
        let section = Section::named(arguments.text("section")).unwrap_or(Section::Overview);
        Ok(query::architecture(snapshot, arguments.text("path"), section, page(arguments))?.to_string())
    },
};

const DIRECTIONS: [(&str, Direction); 3] =
    [("callers", Direction::Callers), ("callees", Direction::Callees), ("both", Direction::Both)];

fn directions() -> Vec<&'static str> {
    DIRECTIONS.map(|(word, _)| word).into()
}

fn direction(arguments: &Arguments) -> Direction {
    let named = DIRECTIONS.into_iter().find(|(word, _)| *word == arguments.text("direction"));
    named.map_or(Direction::Both, |(_, direction)| direction)
}

fn symbol_kinds() -> Vec<&'static str> {
    SymbolKind::ALL.iter().map(|kind| kind.as_str()).collect()
}

fn page(arguments: &Arguments) -> Page {
    Page::new(arguments.count("limit"), arguments.count("offset"))
}
