//! Finds whole words in all of the project's text, as a change leaves it. It returns only positions, so it shows no
//! secret.

mod templates;

use std::ops::Range;

use aho_corasick::AhoCorasick;
use anyhow::Result;
use rayon::prelude::*;

use crate::base::{Position, RelPath, RelPathBuf, SourceText};
use crate::query::features::impact::change::edits::{Edits, FileContent};
use crate::search::is_in_word;

use templates::Template;
pub use templates::TemplateUse;

pub struct Occurrence {
    /// The number of the word that was found.
    pub word: usize,
    pub position: Position,
    /// It has the word's case, or the file's language ignores case.
    pub is_exact: bool,
    /// A quote, `=` or `:` follows it, as one follows the key under which a value is passed to a template.
    pub is_key: bool,
    /// The string that it ends, if that is nothing but a dotted path, outside comments and documents.
    pub dotted_path: Option<String>,
    /// How a template's code uses it.
    pub in_template: Option<TemplateUse>,
}

/// Each file that has any of the words, in path order.
pub fn search(edits: &Edits, words: &[&str]) -> Result<Vec<(RelPathBuf, Vec<Occurrence>)>> {
    if words.is_empty() {
        return Ok(Vec::new());
    }
    let (workspace, adapters, pending) = (edits.snapshot.workspace, edits.snapshot.adapters, &edits.by_path);
    let pending: Vec<_> = pending.values().filter(|edit| !edit.is_applied).collect();
    let is_pending = |path: &RelPath| pending.binary_search_by(|edit| edit.path.as_rel_path().cmp(path)).is_ok();
    let mut files = edits.snapshot.corpus()?.files().to_vec();
    files.retain(|file| !file.is_foreign && file.size <= edits.max_bytes() && !is_pending(&file.path));
    let finder = AhoCorasick::builder().ascii_case_insensitive(true).build(words)?;
    let find = |path: &RelPath, text: &SourceText| {
        let whole = text.as_str();
        let language = adapters.for_text(path, whole).and_then(|adapter| adapter.language_of(path, whole));
        let program = language.filter(|language| !language.spec().is_embedded()).map(|it| it.adapter);
        let template = program.is_none().then(|| Template::of(path, whole)).flatten();
        let names = program.map(|adapter| adapter.spec.scopes.ignore_case);
        let is_loaded = program.is_some() || !adapters.for_manifest(path).is_empty();
        let found = finder.find_overlapping_iter(whole).filter(|found| {
            !whole[..found.start()].ends_with(is_in_word) && !whole[found.end()..].starts_with(is_in_word)
        });
        let occurrences = found.map(|found| {
            let (word, spelled) = (found.pattern().as_usize(), &whole[found.range()]);
            Occurrence {
                word,
                position: text.lines().position(found.start() as u32),
                is_exact: spelled == words[word] || names.is_some_and(|it| it.fold(spelled) == it.fold(words[word])),
                is_key: whole[found.end()..].starts_with(['"', '\'', '=', ':']),
                dotted_path: is_loaded.then(|| dotted_path(whole, found.range())).flatten(),
                in_template: template.as_ref().and_then(|template| template.use_at(found.range())),
            }
        });
        Some((path.to_owned(), occurrences.collect::<Vec<_>>())).filter(|(_, found)| !found.is_empty())
    };
    let mut found: Vec<_> =
        files.par_iter().filter_map(|file| find(&file.path, &workspace.text(&file.path, adapters)?)).collect();
    found.extend(
        pending
            .iter()
            .filter_map(|it| if let FileContent::Text(text) = &it.after { find(&it.path, text) } else { None }),
    );
    found.sort_by(|(a, _), (b, _)| a.cmp(b));
    Ok(found)
}

/// `a.b.c` for the last word of `"a.b.c"` or `"a.b:c"`.
fn dotted_path(text: &str, word: Range<usize>) -> Option<String> {
    let quote = text[word.end..].chars().next().filter(|it| ['"', '\''].contains(it))?;
    let before = text[..word.start].trim_end_matches(|it| is_in_word(it) || it == '.' || it == ':');
    let line = before.strip_suffix(quote).filter(|_| before.len() < word.start)?.rsplit('\n').next()?;
    let is_prose =
        ["#", "//", "/*", "\"\"\"", "'''"].iter().any(|mark| line.contains(mark)) || line.trim_start().starts_with('*');
    // In a string of several lines, words come before the quote.
    let is_value = line.trim_end().is_empty() || line.trim_end().ends_with(['(', '[', '{', ',', '=', ':']);
    (is_value && !is_prose).then(|| text[before.len()..word.end].replace(':', "."))
}
