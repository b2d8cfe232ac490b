//! Writes an adapter for a language that `callweave.toml` describes by lists of node types.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use toml::{Spanned, Table, toml};

use crate::base::hash;
use crate::language::folder::{AdapterFolder, Origin, SERVERS, SPEC_FILE};
use crate::language::grammars;
use crate::language::pattern::unknown_node;
use crate::language::spec::LanguageSpec;
use crate::workspace::{Config, ListedLanguage};

const QUERIES: &str = "listed.scm";
/// The kinds of node that grammars use for a plain name, and for a path.
const NAMES: &str = r#""*identifier" "*name" "word" "constant" "atom" "alias" "symbol" "variable" "bareword""#;
const PATHS: &str = r#""*string" "*string_literal" "*path""#;
/// The fields in which grammars keep what a call calls, best first.
const CALLEES: [&str; 6] = ["function", "callee", "method", "name", "target", "command_name"];

pub fn folder(listed: &ListedLanguage, config: &Config, root: &Path, origin: Origin) -> Result<AdapterFolder> {
    let name = listed.name.get_ref();
    let error_at = |value: &Spanned<String>, message: &str| config.error_at(value.span().start, message);
    if name.is_empty() || !name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter)) {
        return Err(error_at(&listed.name, "a language's name takes letters, digits, `_` and `-`"));
    }
    if listed.extensions.is_empty() && listed.names.is_empty() {
        return Err(error_at(&listed.name, "the language needs `extensions` or `names`"));
    }
    if listed.grammar.is_none() && listed.library.is_none() {
        return Err(error_at(&listed.name, "the language needs a `grammar` or a `library`"));
    }
    let grammar = listed.grammar.as_ref().unwrap_or(&listed.name);
    let mut queries = String::new();
    if listed.library.is_none() || origin.may_run_code() {
        let library = listed.library.as_ref().map(|path| root.join(path.get_ref()));
        let grammar = grammars::grammar(grammar.get_ref(), library.as_deref())
            .map_err(|error| error_at(listed.library.as_ref().unwrap_or(grammar), &format!("{error:#}")))?;
        let lists = [&listed.functions, &listed.classes, &listed.imports, &listed.calls];
        if let Some(unknown) = lists.into_iter().flatten().find(|it| !has_node(&grammar, it.get_ref())) {
            return Err(error_at(unknown, &unknown_node(&grammar, unknown.get_ref(), true)));
        }
        queries = queries_for(listed, &grammar)?;
    }
    let mut files = BTreeMap::from([
        (SPEC_FILE.to_owned(), spec(listed, grammar.get_ref()).to_string().into()),
        (QUERIES.to_owned(), queries.into()),
    ]);
    files.extend(servers(listed).map(|table| (SERVERS.to_owned(), table.to_string().into())));
    let (shown, binaries) = (format!("the language `{name}`"), library_digest(listed, root));
    Ok(AdapterFolder { name: name.clone(), origin, shown, base: root.to_owned(), files, binaries })
}

/// A supertype does not count, since no node in a tree has that kind.
fn has_node(grammar: &tree_sitter::Language, name: &str) -> bool {
    let kind = grammar.id_for_node_kind(name, true);
    kind != 0 && grammar.node_kind_for_id(kind) == Some(name) && !grammar.node_kind_is_supertype(kind)
}

/// Gives a known language more files.
pub fn add_files(listed: &ListedLanguage, language: &mut LanguageSpec) {
    let id = language.extensions.values().next().unwrap_or(&language.name).clone();
    language.extensions.extend(extensions(listed).map(|extension| (extension, id.clone())));
    language.names.extend(listed.names.iter().cloned());
}

pub fn library_digest(listed: &ListedLanguage, root: &Path) -> u64 {
    let path = listed.library.as_ref().map(|path| root.join(path.get_ref())).filter(|path| path.is_file());
    path.and_then(|path| std::fs::read(path).ok()).map_or(0, hash)
}

fn extensions(listed: &ListedLanguage) -> impl Iterator<Item = String> {
    listed.extensions.iter().map(|extension| extension.trim_start_matches(['*', '.']).to_lowercase())
}

fn language_ids(listed: &ListedLanguage) -> Table {
    extensions(listed).map(|extension| (extension, listed.name.get_ref().as_str().into())).collect()
}

fn spec(listed: &ListedLanguage, grammar: &str) -> Table {
    let (name, ids) = (listed.name.get_ref().as_str(), language_ids(listed));
    let endings = extensions(listed).map(|extension| format!("{{}}.{extension}"));
    let files: Vec<_> = ["{}".to_owned()].into_iter().chain(endings).collect();
    let mut language = toml! {
        name = name
        grammar = grammar
        extensions = ids
        names = (listed.names.clone())
        queries = [QUERIES]
        about = { title = name, gets = "Definitions, imports and calls, by node type" }
    };
    language.extend(listed.library.iter().map(|path| ("library".to_owned(), path.get_ref().as_str().into())));
    toml! {
        comments = (listed.comments.clone())
        language = [language]
        modules = { resolver = "paths", unit = "namespace", guess_unimported = true, paths = { files = files } }
        scopes = { rebinding = "assigns", members = "never" }
        untyped = { special_prefix = "__" }
    }
}

fn servers(listed: &ListedLanguage) -> Option<Table> {
    let (program, args) = listed.server.split_first()?;
    let name = Path::new(program).file_stem()?.to_str()?;
    Some(toml! {
        [[server]]
        name = name
        programs = [(program.as_str())]
        project_folders = ["."]
        language_ids = (language_ids(listed))
        open_documents = true
        settings = { args = (args.to_vec()) }
    })
}

/// Grammars differ in where they put a name, so each node type gets a pattern for each usual place, the best first.
fn queries_for(listed: &ListedLanguage, grammar: &tree_sitter::Language) -> Result<String> {
    let has_field = |field: &&str| grammar.field_id_for_name(field).is_some();
    let mut out = String::new();
    for (nodes, kind) in [(&listed.classes, "class"), (&listed.functions, "function")] {
        for node in nodes {
            if has_field(&"name") {
                writeln!(out, "({node} name: (_) @name) @define.{kind}")?;
            }
            writeln!(out, "(({node} (_) @name) @define.{kind} (#kind? @name {NAMES}))")?;
            writeln!(out, "(({node} (_ . (_) @name)) @define.{kind} (#kind? @name {NAMES}))")?;
            if has_field(&"body") {
                writeln!(out, "({node} body: (_) @body) @amend")?;
            }
        }
    }
    // A parameter hides a function of its name.
    for node in &listed.functions {
        let is_list = r#"(#kind? @_list "*parameters" "*parameter_list" "*params" "*param_list")"#;
        writeln!(out, "(({node} (_ (_) @name @define.parameter) @_list) {is_list} (#kind? @name {NAMES}))")?;
        writeln!(out, "(({node} (_ (_ . (_) @name @define.parameter)) @_list) {is_list} (#kind? @name {NAMES}))")?;
    }
    for node in &listed.imports {
        writeln!(out, "(({node} . (_) @module) (#kind? @module {NAMES} {PATHS}))")?;
        writeln!(out, "(({node} (_) @module) (#kind? @module {PATHS}))")?;
    }
    for node in &listed.calls {
        for place in CALLEES.into_iter().filter(has_field).map(|field| format!("{field}:")).chain([".".to_owned()]) {
            if place == "method:" || place == "name:" {
                for receiver in ["receiver", "object"].into_iter().filter(has_field) {
                    writeln!(out, "({node} {receiver}: (_) @object {place} (_) @name) @call")?;
                }
            }
            writeln!(out, "(({node} {place} (_ . (_) @object (_) @name .)) @call (#kind? @name {NAMES}))")?;
            writeln!(out, "(({node} {place} (_ . (_) @reference (_))) (#kind? @reference {NAMES}))")?;
            writeln!(out, "(({node} {place} (_) @name) @call (#kind? @name {NAMES}))")?;
        }
    }
    Ok(out)
}
