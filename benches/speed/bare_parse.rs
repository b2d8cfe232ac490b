//! Parses files with tree-sitter on every core and keeps nothing: the floor under any first index.
//!
//! Standard input has one `LANGUAGE<tab>PATH` a line. The few scripts in other languages than those below are passed over.

use std::io;

use anyhow::{Context, Result};
use rayon::prelude::*;
use tree_sitter::{Language, Parser};

fn main() -> Result<()> {
    let lines = io::stdin().lines().collect::<io::Result<Vec<_>>>()?;
    let counts = lines.par_iter().map_init(Parser::new, |parser, line| count_nodes(parser, line));
    println!("{} files, {} nodes", lines.len(), counts.sum::<Result<usize>>()?);
    Ok(())
}

fn count_nodes(parser: &mut Parser, line: &str) -> Result<usize> {
    let (language, path) = line.split_once('\t').context("a line has no tab")?;
    let Some(grammar) = grammar(language, path) else { return Ok(0) };
    parser.set_language(&grammar)?;
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {path}"))?;
    let tree = parser.parse(bytes, None).with_context(|| format!("cannot parse {path}"))?;
    Ok(tree.root_node().descendant_count())
}

fn grammar(language: &str, path: &str) -> Option<Language> {
    let grammar = match language {
        _ if path.ends_with(".tsx") => tree_sitter_typescript::LANGUAGE_TSX,
        "c" => tree_sitter_c::LANGUAGE,
        "cpp" => tree_sitter_cpp::LANGUAGE,
        "go" => tree_sitter_go::LANGUAGE,
        "java" => tree_sitter_java::LANGUAGE,
        "javascript" => tree_sitter_javascript::LANGUAGE,
        "python" => tree_sitter_python::LANGUAGE,
        "rust" => tree_sitter_rust::LANGUAGE,
        "typescript" => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
        _ => return None,
    };
    Some(grammar.into())
}
