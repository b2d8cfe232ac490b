//! The full-text index of symbols. It holds words, and no copy of the text.

use anyhow::Result;
use rusqlite::params;

use crate::base::{FileId, RelPath, Symbol, SymbolId, SymbolKind, words};
use crate::store::Store;
use crate::store::columns::symbols_of;

/// The BM25 weights of the columns `name`, `place` and `text`. A word says most in the name, and least in the place,
/// which many symbols share.
const COLUMN_WEIGHTS: &str = "4.0, 1.0, 1.5";
/// A word this short must match in whole, since it is the prefix of too many others.
const MAX_WHOLE_WORD_BYTES: usize = 3;
/// A symbol's place is its file's name and the folder's. Outer folders are shared by too many symbols to help.
const MAX_PLACE_COMPONENTS: usize = 2;

/// How the words of a search must match a symbol.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WordMatch {
    /// Every word is a part of the name.
    AllInName,
    /// Some word begins one in the name, the container, the file's name, the signature or the doc line.
    Any,
}

impl Store {
    /// Indexes the words of a file's symbols. It is quickest when ids rise from call to call.
    pub fn put_words(&self, path: &RelPath, symbols: &[Symbol]) -> Result<()> {
        let path = path.as_str();
        let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
        let file: Vec<_> = stem.rsplit('/').take(MAX_PLACE_COMPONENTS).collect();
        let mut insert =
            self.connection.prepare_cached("INSERT INTO words (rowid, name, place, text) VALUES (?1, ?2, ?3, ?4)")?;
        for symbol in symbols.iter().filter(|symbol| symbol.kind != SymbolKind::File) {
            let container = symbol.container();
            let place = match symbol.kind {
                // Tests can be most of a project's symbols, and their names say enough.
                SymbolKind::Test => String::new(),
                _ if container.is_empty() => spaced(&file),
                _ => spaced(&[container, file[0]]),
            };
            let after_name = symbol.signature.split_once(&symbol.name).map_or("", |(_, rest)| rest);
            insert.execute(params![symbol.id, spaced(&[&symbol.name]), place, spaced(&[after_name, &symbol.doc])])?;
        }
        Ok(())
    }

    pub(super) fn clear_words(&self, file: FileId) -> Result<()> {
        let sql = "DELETE FROM words WHERE rowid IN (SELECT id FROM symbols WHERE id BETWEEN ?1 AND ?2 AND id != ?1)";
        self.execute(sql, symbols_of(file))
    }

    /// The symbols that match, each with its BM25 score.
    pub fn symbols_with_words(&self, wanted: &[String], how: WordMatch) -> Result<Vec<(SymbolId, f64)>> {
        // In quotes, nothing that a user writes is FTS5's syntax.
        let escaped = wanted.iter().map(|word| word.replace('"', "\"\""));
        let terms: Vec<_> = match how {
            WordMatch::AllInName => escaped.map(|word| format!("name:\"{word}\"")).collect(),
            WordMatch::Any => escaped
                .map(|word| format!("\"{word}\"{}", if word.len() > MAX_WHOLE_WORD_BYTES { "*" } else { "" }))
                .collect(),
        };
        if terms.is_empty() {
            return Ok(Vec::new());
        }
        let expression = terms.join(if how == WordMatch::Any { " OR " } else { " AND " });
        let mut sql = format!("SELECT rowid, -bm25(words, {COLUMN_WEIGHTS}) FROM main.words WHERE words MATCH ?1");
        if self.has_overlay()? {
            sql = format!("{sql} AND rowid NOT IN symbols_hidden UNION ALL {}", sql.replace("main.", "temp."));
        }
        self.all(&sql, [expression], |row| Ok((row.get(0)?, row.get(1)?)))
    }
}

pub(super) fn spaced(texts: &[&str]) -> String {
    texts.iter().flat_map(|text| words(text)).flat_map(|word| [word, " "]).collect()
}
