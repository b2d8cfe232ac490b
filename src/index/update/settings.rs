//! Makes symbols of the keys of a settings file, unless the file is data. Nothing here keeps a value.

use crate::base::{FileId, SourceText, Symbol, SymbolId, SymbolKind, combine, hash};
use crate::language::Language;
use crate::workspace::{Format, SettingKey};

/// A file that is larger, or has more keys, was not written by hand, and counts as data.
pub const MAX_SETTINGS_BYTES: u64 = 256 << 10;
const MAX_KEYS: usize = 2000;

/// The note on a file whose keys are left out.
pub const DATA_NOTE: &str = "data";

/// What the index holds of a settings file.
pub struct SettingSymbols {
    pub symbols: Vec<Symbol>,
    /// Why some or all keys are missing.
    pub note: Option<String>,
}

impl SettingSymbols {
    pub fn read(file: FileId, language: Language, text: &SourceText) -> Self {
        let is_list = |format| format == Format::Json && text.as_str().trim_start().starts_with('[');
        let format = language.spec().format.filter(|&format| !is_list(format));
        let Some(keys) = format.map(|format| format.keys_in(text)).filter(|keys| keys.all.len() <= MAX_KEYS) else {
            return Self::unread(DATA_NOTE);
        };
        let symbol = |(number, SettingKey { name, qualified, position, start, end, .. })| Symbol {
            id: SymbolId::new(file, number),
            kind: SymbolKind::Setting,
            name,
            qualified,
            position,
            start,
            end,
            signature: String::new(),
            doc: String::new(),
            is_generated: false,
        };
        let note = keys.unread_from.map(|line| format!("from line {line}"));
        Self { symbols: (1..).zip(keys.all).map(symbol).collect(), note }
    }

    pub fn unread(reason: &str) -> Self {
        Self { symbols: Vec::new(), note: Some(reason.to_owned()) }
    }

    /// Covers only the keys, since a short password could be worked out from a digest of the text.
    pub fn digest(&self) -> i64 {
        let places = self.symbols.iter().map(|key| format!("{:?}", (&key.name, &key.qualified, key.position, key.end)));
        places.chain(self.note.clone()).map(hash).fold(0, combine) as i64
    }
}
