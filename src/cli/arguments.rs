//! The commands and their options. The doc comments are the help text.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;

use super::commands::check::CheckOptions;
use super::commands::export::ExportOptions;
use super::commands::impact::{ImpactOptions, TestsOptions};
use super::commands::install::{HostOptions, InstallOptions};
use super::commands::model::ModelCommand;
use super::commands::view::ViewOptions;
use super::output::{ListOptions, OutputOptions};
use crate::base::SymbolKind;
use crate::query::{Section, Selection};

const SYMBOL_HELP: &str = "A name, a qualified name (Context.invoke, Context::invoke), FILE, FILE:LINE or FILE:NAME";

/// A code graph that can be believed: who calls this, and what does it reach.
#[derive(Parser)]
#[command(version, propagate_version = false)]
pub struct Cli {
    /// The project's folder [default: the nearest with .callweave, callweave.toml or .git]
    #[arg(long, global = true, value_name = "DIR")]
    pub root: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Update the graph, and ask the language servers until they have answered everything
    Index {
        /// Start no language server
        #[arg(long)]
        syntax_only: bool,
        /// Throw the index away first
        #[arg(long)]
        rebuild: bool,
        /// Keep running, and update the graph as files change
        #[arg(long)]
        watch: bool,
        #[command(flatten)]
        output: OutputOptions,
    },
    /// Show what is indexed, and how its calls were resolved
    Status(OutputOptions),
    /// Show which language servers were found, and how to get the rest
    Doctor(OutputOptions),
    /// List the languages, with what each gets and its servers
    Languages {
        /// Show this file's syntax tree in place of the list, to write queries by
        #[arg(long, value_name = "FILE", conflicts_with = "json")]
        tree: Option<PathBuf>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Manage language servers
    #[command(subcommand)]
    Servers(ServersCommand),
    /// Turn search by meaning on or off
    #[command(subcommand)]
    Model(ModelCommand),
    /// Let language servers run this project's own build and settings
    Trust {
        /// Take the trust back
        #[arg(long)]
        revoke: bool,
    },
    /// Show the definitions that names or words lead to, how they connect, and their source
    Explore {
        /// Names of symbols or files, plain words, a "quoted string", an error message or a stack trace
        #[arg(required = true)]
        query: Vec<String>,
        #[command(flatten)]
        list: ListOptions,
    },
    /// List the lines that match a pattern, by the symbol around them
    Grep {
        /// A regular expression, as ripgrep takes it
        #[arg(allow_hyphen_values = true)]
        pattern: String,
        /// Take the pattern as plain text
        #[arg(short = 'F', long)]
        fixed_strings: bool,
        /// Match capitals and small letters alike
        #[arg(short, long)]
        ignore_case: bool,
        #[command(flatten)]
        list: ListOptions,
    },
    /// Show files, symbols or ranges of lines, with line numbers
    Read {
        /// Each a file, a symbol, FILE:FIRST-LAST or a "quoted string"
        #[arg(required = true, value_name = "TARGET")]
        targets: Vec<String>,
        /// Show an outline in place of the text
        #[arg(long)]
        symbols_only: bool,
        /// Show this many lines [default: 2000, or fewer if they are long]
        #[arg(long)]
        limit: Option<usize>,
        /// Start at this line, counted from 1
        #[arg(long)]
        offset: Option<usize>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Find definitions and their signatures
    Symbol {
        /// A symbol, words of its name or their starts (genOrd), or a description
        query: String,
        /// Keep only symbols of this kind
        #[arg(long, value_parser = symbol_kinds())]
        kind: Option<SymbolKind>,
        #[command(flatten)]
        list: ListOptions,
    },
    /// List every use of a symbol or a "quoted string", and account for every other occurrence of it
    Refs {
        #[arg(help = SYMBOL_HELP)]
        symbol: String,
        /// List only the uses that do this, or only this class of occurrence
        #[arg(long, value_parser = PossibleValuesParser::new(Selection::roles()))]
        role: Option<String>,
        /// List every occurrence, also those that are otherwise only counted
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        list: ListOptions,
    },
    /// List the calls that can reach a symbol
    Callers(CallOptions),
    /// List what a symbol calls
    Callees(CallOptions),
    /// List a type's supertypes and subtypes, or a method's overrides
    Hierarchy {
        #[arg(help = SYMBOL_HELP)]
        symbol: String,
        #[command(flatten)]
        list: ListOptions,
    },
    /// Show a chain of calls from one symbol to another
    Path {
        #[arg(help = SYMBOL_HELP)]
        from: String,
        /// The symbol to reach
        to: String,
        #[command(flatten)]
        list: ListOptions,
    },
    /// List what a file imports, and what imports it
    Deps {
        /// A path, or the end of one
        file: String,
        #[command(flatten)]
        list: ListOptions,
    },
    /// Show what a change reaches, how risky it is, and which tests to run
    Impact(ImpactOptions),
    /// List the tests that can run a change, as their runner takes them
    Tests(TestsOptions),
    /// Show a project's modules, entry points, hubs and import cycles
    Architecture {
        /// Show one part in full
        #[arg(long, value_parser = sections(), default_value = "overview")]
        section: Section,
        #[command(flatten)]
        area: AreaOptions,
    },
    /// List the entry points, with the calls that start at each
    Flows(AreaOptions),
    /// List the HTTP routes with their handlers; PATH may also be a URL's start, such as /api
    Routes(AreaOptions),
    /// List the symbols that nothing uses, as far as is known
    Unused(AreaOptions),
    /// Measure how accurately calls are resolved, by default against the language servers
    Check(CheckOptions),
    /// Print the graph for another program
    Export(ExportOptions),
    /// Write the graph as one HTML page that works offline
    View(ViewOptions),
    /// Serve coding agents over MCP, on standard input and output
    Mcp {
        /// Start no language server
        #[arg(long)]
        syntax_only: bool,
        /// Offer only these tools, separated by commas
        #[arg(long, value_delimiter = ',', value_parser = PossibleValuesParser::new(crate::mcp::tool_names()))]
        tools: Vec<String>,
    },
    /// Register the MCP server with coding agents
    Install(InstallOptions),
    /// Take back what `install` added
    Uninstall(HostOptions),
    /// Print the script that completes commands in a shell
    Completions { shell: Shell },
    /// Write the man pages
    Man {
        /// The folder to write to, such as ~/.local/share/man/man1
        folder: PathBuf,
    },
    /// Start updating the index in the background; the hook of `install --hook` runs this
    #[command(hide = true)]
    Warm,
    /// Serve an editor over LSP, on standard input and output
    Lsp {
        /// Start no other language server
        #[arg(long)]
        syntax_only: bool,
        /// Offer only what the editor's main language server lacks
        #[arg(long)]
        companion: bool,
        /// Changes nothing; some editors always pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
}

#[derive(Subcommand)]
pub enum ServersCommand {
    /// Install servers into callweave's own folder, with each ecosystem's package manager
    Install {
        /// Languages, or servers by name [default: the languages of the project]
        languages: Vec<String>,
    },
}

#[derive(Args)]
pub struct CallOptions {
    #[arg(help = SYMBOL_HELP)]
    pub symbol: String,
    /// How many calls away to look
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pub depth: u32,
    #[command(flatten)]
    pub list: ListOptions,
}

#[derive(Args)]
pub struct AreaOptions {
    /// A folder or a file, or the end of its path [default: the whole project]
    pub path: Option<String>,
    #[command(flatten)]
    pub list: ListOptions,
}

fn sections() -> impl TypedValueParser<Value = Section> {
    PossibleValuesParser::new(Section::words()).try_map(|word| Section::named(&word).ok_or("no such section"))
}

fn symbol_kinds() -> impl TypedValueParser<Value = SymbolKind> {
    let words = PossibleValuesParser::new(SymbolKind::ALL.iter().map(|kind| kind.as_str()));
    words.try_map(|word| SymbolKind::named(&word).ok_or("no such kind"))
}
