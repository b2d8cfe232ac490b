//! Turns one file's text into its facts.
//!
//! Extraction is a pure function of the text and the adapter: it sees no other file and no database. It is a pipeline,
//! in which each step takes the value that the step before returns. What one language writes in a way of its own is in
//! `strategies`, and runs only where an adapter asks for it.

mod bindings;
mod definitions;
mod drafts;
mod expressions;
mod outline;
mod rules;
mod scopes;
mod source;
mod strategies;
mod uses;
mod writer;

use crate::base::{Origins, Position, RelPath, SourceText};
use crate::ir::facts::Facts;
use crate::ir::tokens::Tokens;
use crate::language::Language;
use crate::language::container::Code;
pub use outline::Outline;
pub use source::ExtractError;
use source::Source;

pub struct Extraction {
    pub facts: Facts,
    pub symbols: Vec<Outline>,
    pub tokens: Tokens,
    /// The first place that did not parse. The facts cover the rest.
    pub syntax_error: Option<Position>,
}

/// For a container, such as a notebook, the facts are about the code in it, and the positions are the file's.
pub fn extract(path: &RelPath, text: &SourceText, language: Language) -> Result<Extraction, ExtractError> {
    let Some(Code { text: code, origins, flaw, .. }) = code_in(path, text.as_str(), language)? else {
        return extract_code(path, text, language, None);
    };
    let code = SourceText::new(code);
    let Extraction { mut facts, mut symbols, tokens, syntax_error } =
        extract_code(path, &code, language, Some(&origins))?;
    symbols.iter_mut().for_each(|symbol| symbol.move_to_file(code.lines(), &origins, text.lines()));
    facts.lines = text.lines().for_code(origins);
    let unparsed = syntax_error.and_then(|at| code.lines().offset(at)).map(|offset| facts.lines.position(offset));
    let left_out = flaw.map(|offset| text.lines().position(offset as u32));
    Ok(Extraction { facts, symbols, tokens, syntax_error: unparsed.into_iter().chain(left_out).min() })
}

/// The program that a template, a component or a notebook stands for. `None` for a file that is a program itself.
pub fn code_in<'t>(path: &RelPath, text: &'t str, language: Language) -> Result<Option<Code<'t>>, ExtractError> {
    if let Some(container) = language.spec().container {
        return container.unpack(path, text).map(Some).map_err(ExtractError::NoCode);
    }
    let syntax = language.syntax().map_err(|error| ExtractError::Adapter(error.to_string()))?;
    syntax.markup.as_ref().map(|markup| source::write_markup(markup, path, text)).transpose()
}

fn extract_code(
    path: &RelPath,
    text: &SourceText,
    language: Language,
    origins: Option<&Origins>,
) -> Result<Extraction, ExtractError> {
    let source = Source::parse(path, text, language)?;
    let drafts = drafts::collect(&source);
    let scoped = scopes::open(&source, drafts);
    let defined = definitions::complete(scoped);
    let lowered = uses::complete(defined);
    let wired = rules::apply(lowered);
    let bound = bindings::bind(wired);
    let tokens = outline::tokens::find(&bound, origins);
    let (mut facts, symbols) = outline::finish(bound);
    let template = language.spec().template.as_ref().map(|it| it.first_group(path.as_str()).unwrap_or(path.as_str()));
    facts.template = template.map(|name| facts.names.push(name));
    Ok(Extraction { facts, symbols, tokens, syntax_error: source.syntax_error() })
}
