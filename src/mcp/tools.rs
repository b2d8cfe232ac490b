//! The tools: what each is called, what it takes, and which query answers it.
//!
//! Many hosts load a tool only when a search finds it, so a description holds the words that a model would search for.

use anyhow::Result;

use super::parameters::{Arguments, Parameter, Shape};
use crate::model::SymbolKind;
use crate::query::{self, Direction, Page, Snapshot};

pub struct Tool {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub parameters: &'static [Parameter],
    pub answer: fn(&Snapshot, &Arguments) -> Result<String>,
}

pub const TOOLS: &[Tool] = &[QUERY_SYMBOL, FIND_REFERENCES, GET_CALL_GRAPH, GET_DEPENDENCIES];

const SYMBOL_FORMS: &str = "A name, a qualified name (Context.invoke), FILE:LINE or FILE:NAME";
const LIMIT: Parameter = Parameter::optional("limit", Shape::Count { least: 0 }, "Entries per list (default 20)");
const OFFSET: Parameter = Parameter::optional("offset", Shape::Count { least: 0 }, "Entries to skip");

const QUERY_SYMBOL: Tool = Tool {
    name: "query_symbol",
    title: "Find a definition",
    description: "Go to definition: search for a function, method, class, type or variable by name, and find where it \
        is defined. Gives the file, line, signature and doc line of each match, or near matches for an unknown name.",
    parameters: &[
        Parameter::required("name", Shape::Text, SYMBOL_FORMS),
        Parameter::optional("kind", Shape::OneOf(symbol_kinds), "Keep only symbols of this kind"),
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
    title: "Find references",
    description: "Find all references and usages of a function, method, class, field or constant: each place where it \
        is used, called or imported, with its line of source. Use it to find the places to edit when renaming or \
        changing a symbol. Unlike grep it tells namesakes apart, and lists unresolved ones as possible.",
    parameters: &[Parameter::required("symbol", Shape::Text, SYMBOL_FORMS), LIMIT, OFFSET],
    answer: |snapshot, arguments| {
        Ok(query::references(snapshot, arguments.text("symbol"), page(arguments))?.to_string())
    },
};

const GET_CALL_GRAPH: Tool = Tool {
    name: "get_call_graph",
    title: "Callers and callees",
    description: "Who calls this function (callers), and what it calls (callees): the incoming and outgoing call \
        hierarchy, with each call's line of source. Trace a call chain to any depth, also through interfaces and \
        overrides. The symbol may be a file.",
    parameters: &[
        Parameter::required("symbol", Shape::Text, SYMBOL_FORMS),
        Parameter::optional("direction", Shape::OneOf(directions), "Which way to follow calls (default both)"),
        Parameter::optional("depth", Shape::Count { least: 1 }, "How many calls away to look (default 1)"),
        LIMIT,
        OFFSET,
    ],
    answer: |snapshot, arguments| {
        let depth = arguments.count("depth").unwrap_or(1).try_into().unwrap_or(u32::MAX);
        let symbol = arguments.text("symbol");
        Ok(query::call_graph(snapshot, symbol, direction(arguments), depth, page(arguments))?.to_string())
    },
};

const GET_DEPENDENCIES: Tool = Tool {
    name: "get_dependencies",
    title: "Imports and importers",
    description: "What a file or module depends on (its imports, libraries included), and which files import it (its \
        dependents, or reverse dependencies).",
    parameters: &[
        Parameter::required("file", Shape::Text, "A path from the project's root, or the end of one"),
        LIMIT,
        OFFSET,
    ],
    answer: |snapshot, arguments| {
        Ok(query::dependencies(snapshot, arguments.text("file"), page(arguments))?.to_string())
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
