//! The tools: what each is called, what it takes, and which query answers it.
//!
//! Many hosts load a tool only when a search finds it, so a description holds the words that a model would search for.

use anyhow::{Result, bail};

use super::parameters::{Arguments, Parameter, ValueKind};
use crate::base::SymbolKind;
use crate::query::{self, Change, Direction, Filter, Page, Section, Selection, Snapshot, Target, Tests, Window};
use crate::search::{Pattern, Syntax};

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

const SYMBOL_FORMS: &str = "A name, Class.method, FILE:LINE or library.name; commas for several";
const FILE_FORMS: &str = "A path, or the end of one";
const LIMIT: Parameter = Parameter::optional("limit", ValueKind::Count, "Most entries to list");
const OFFSET: Parameter = Parameter::optional("offset", ValueKind::Count, "");
const PATH: Parameter = Parameter::optional("path", ValueKind::List, "Folders or globs; ! negates");
const TESTS: Parameter = Parameter::optional("tests", ValueKind::OneOf(Tests::words), "");
const CERTAIN: Parameter = Parameter::optional("certain", ValueKind::Flag, "Hide guesses");

const EXPLORE_CODE: Tool = Tool {
    name: "explore_code",
    is_always_loaded: true,
    description: "Understand how something works, or find the code relevant to a feature, bug or behaviour in this \
        codebase. `pattern` is a text search (grep) of all files that chooses its own context: it returns the matching \
        lines, the functions around them (whole where they fit) and their callers. `query` returns the numbered source \
        of each symbol named, the call paths among them, their callers and the helpers they use. Both fit in one call.",
    parameters: &[
        Parameter::optional(
            "query",
            ValueKind::Text,
            "Several names (`Router.handle save`), a description in words, a \"quoted string\", an error message or a stack trace",
        ),
        Parameter::optional("pattern", ValueKind::Text, "A ripgrep regex; start with (?i) to ignore case"),
        PATH,
        TESTS,
        CERTAIN,
        LIMIT,
        OFFSET,
    ],
    answer: |snapshot, arguments| {
        let (words, pattern, page) =
            (arguments.text("query"), arguments.text("pattern"), narrowed(snapshot, arguments)?);
        Ok(match (words, pattern) {
            ("", "") => {
                bail!("the argument `query` is missing; give names or words as `query`, or a regex as `pattern`")
            }
            (_, "") => query::explore(snapshot, words, None, page)?.to_string(),
            ("", _) => query::grep(snapshot, pattern, Syntax::default(), page)?.to_string(),
            _ => query::explore(snapshot, words, Some(&Pattern::lines(pattern, Syntax::default())?), page)?.to_string(),
        })
    },
};

const READ_CODE: Tool = Tool {
    name: "read_code",
    is_always_loaded: false,
    description: "Read a source file with line numbers, show the body of a function or class by name, or get an \
        outline of the classes and methods in a file. `targets` reads several at once, from any files.",
    parameters: &[
        Parameter::optional("targets", ValueKind::List, "Symbols, files or FILE:FIRST-LAST ranges"),
        Parameter::optional("file", ValueKind::Text, FILE_FORMS),
        Parameter::optional("symbol", ValueKind::Text, "A name or Class.method"),
        Parameter::optional("offset", ValueKind::Count, "First line, from 1"),
        Parameter::optional("limit", ValueKind::Count, "Most lines per target"),
        Parameter::optional("symbols_only", ValueKind::Flag, "Give an outline"),
    ],
    answer: |snapshot, arguments| {
        let (offset, limit) = (arguments.count("offset"), arguments.count("limit"));
        let window = Window { offset, limit, symbols_only: arguments.flag("symbols_only") };
        let (file, symbol, listed) = (arguments.text("file"), arguments.text("symbol"), arguments.list("targets"));
        let in_file = format!("{file}:{symbol}");
        let single = match (file, symbol) {
            ("", "") if listed.is_empty() => bail!("there is nothing to read; give `file` or `symbol`, or `targets`"),
            ("", "") => None,
            (file, "") => Some(Target::File(file)),
            ("", symbol) => Some(Target::Symbol(symbol)),
            _ => Some(Target::Symbol(&in_file)),
        };
        let targets: Vec<_> = single.into_iter().chain(listed.iter().map(|target| Target::Any(target))).collect();
        Ok(query::read(snapshot, &targets, window)?.to_string())
    },
};

const QUERY_SYMBOL: Tool = Tool {
    name: "query_symbol",
    is_always_loaded: false,
    description: "Go to definition: search for a function, method, class, type or variable by its name, parts of its \
        name or a description, and find where it is defined. Gives the file, line, signature and doc line.",
    parameters: &[
        Parameter::required("name", ValueKind::Text, "A name, a qualified name, or words"),
        Parameter::optional("kind", ValueKind::OneOf(symbol_kinds), ""),
        PATH,
        TESTS,
        LIMIT,
        OFFSET,
    ],
    answer: |snapshot, arguments| {
        let kind = SymbolKind::named(arguments.text("kind"));
        Ok(query::symbols(snapshot, arguments.text("name"), kind, narrowed(snapshot, arguments)?)?.to_string())
    },
};

const FIND_REFERENCES: Tool = Tool {
    name: "find_references",
    is_always_loaded: false,
    description: "Find all references and usages of a function, method, class, field, constant or \"quoted string\": \
        each place where it is called, read, written, imported or overridden, with its line. Gives every place to edit \
        when renaming a symbol. It also searches all text for the name, and sorts each other occurrence into possible \
        uses, namesakes, strings, templates and comments.",
    parameters: &[
        Parameter::required("symbol", ValueKind::Text, SYMBOL_FORMS),
        Parameter::optional("role", ValueKind::OneOf(Selection::roles), ""),
        Parameter::optional("all", ValueKind::Flag, "Also print comments, translations and longer names"),
        PATH,
        TESTS,
        CERTAIN,
        LIMIT,
        OFFSET,
    ],
    answer: |snapshot, arguments| {
        let selection = Selection::new(arguments.text("role"), arguments.flag("all"));
        Ok(query::references(snapshot, arguments.text("symbol"), selection, narrowed(snapshot, arguments)?)?
            .to_string())
    },
};

const GET_CALL_GRAPH: Tool = Tool {
    name: "get_call_graph",
    is_always_loaded: false,
    description: "Who calls this function (callers), and what it calls (callees): the incoming and outgoing call \
        hierarchy, with each call's line of source. Trace a call chain to any depth, or the path from one function to \
        another, also through interfaces, overrides and messages. Direction `hierarchy` lists supertypes, \
        subclasses and implementations.",
    parameters: &[
        Parameter::required("symbol", ValueKind::Text, SYMBOL_FORMS),
        Parameter::optional("direction", ValueKind::OneOf(directions), "Default both"),
        Parameter::optional("depth", ValueKind::Count, "How many calls away to look (default 1)"),
        Parameter::optional("to", ValueKind::Text, "Give the call path from the symbol to this one"),
        PATH,
        TESTS,
        CERTAIN,
        LIMIT,
        OFFSET,
    ],
    answer: |snapshot, arguments| {
        let depth = arguments.count("depth").unwrap_or(1).try_into().unwrap_or(u32::MAX);
        let (symbol, page) = (arguments.text("symbol"), narrowed(snapshot, arguments)?);
        Ok(match (arguments.text("to"), arguments.text("direction")) {
            ("", HIERARCHY) => query::hierarchy(snapshot, symbol, page)?.to_string(),
            ("", _) => query::call_graph(snapshot, symbol, direction(arguments), depth, page)?.to_string(),
            (to, _) => query::path(snapshot, symbol, to, page)?.to_string(),
        })
    },
};

const GET_DEPENDENCIES: Tool = Tool {
    name: "get_dependencies",
    is_always_loaded: false,
    description: "What a file or module depends on (its imports, libraries included), and which files import it (its \
        dependents, or reverse dependencies).",
    parameters: &[Parameter::required("file", ValueKind::Text, FILE_FORMS), PATH, TESTS, LIMIT, OFFSET],
    answer: |snapshot, arguments| {
        Ok(query::dependencies(snapshot, arguments.text("file"), narrowed(snapshot, arguments)?)?.to_string())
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
        PATH,
        TESTS,
        CERTAIN,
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
        Ok(query::impact(snapshot, &change, narrowed(snapshot, arguments)?)?.to_string())
    },
};

const GET_ARCHITECTURE: Tool = Tool {
    name: "get_architecture",
    is_always_loaded: false,
    description: "Overview of the structure of this project or repository: main modules, entry points and their \
        flows, HTTP routes, hubs, circular imports, unused (dead) code, index health.",
    parameters: &[
        Parameter::optional("path", ValueKind::Text, "Only this folder, or for routes a /url"),
        Parameter::optional("section", ValueKind::OneOf(Section::words), "One part in full"),
        LIMIT,
        OFFSET,
    ],
    answer: |snapshot, arguments| {
        let section = Section::named(arguments.text("section")).unwrap_or(Section::Overview);
        Ok(query::architecture(snapshot, arguments.text("path"), section, page(arguments))?.to_string())
    },
};

const HIERARCHY: &str = "hierarchy";
const DIRECTIONS: [(&str, Direction); 3] =
    [("callers", Direction::Callers), ("callees", Direction::Callees), ("both", Direction::Both)];

fn directions() -> Vec<&'static str> {
    DIRECTIONS.iter().map(|(word, _)| *word).chain([HIERARCHY]).collect()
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

/// Gives the snapshot the call's filter, and returns its page.
fn narrowed(snapshot: &Snapshot, arguments: &Arguments) -> Result<Page> {
    let tests = Tests::named(arguments.text("tests")).unwrap_or_default();
    snapshot.narrow(Filter::new(snapshot.workspace, &arguments.list("path"), tests, arguments.flag("certain"))?);
    Ok(page(arguments))
}
