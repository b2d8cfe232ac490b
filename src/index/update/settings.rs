//! Makes symbols of the keys of a settings file, unless the file is data.

use super::parse::{Contents, DirtyFile, Parsed, decode_into};
use crate::base::{SourceText, Symbol, SymbolId, SymbolKind, combine, hash};
use crate::language::Language;
use crate::store::{FileRecord, FileState};
use crate::workspace::{Format, SettingKey, Stamp, Workspace};

/// No one writes more than this by hand.
const MAX_SETTINGS_BYTES: u64 = 256 << 10;
const MAX_KEYS: usize = 2000;

/// The note on a file whose keys are left out.
pub const DATA_NOTE: &str = "data";

impl DirtyFile<'_> {
    /// For a file that is no manifest, so that nothing but its keys matters.
    pub fn parse_settings(
        &self,
        workspace: &Workspace,
        language: Language,
        mut record: FileRecord,
        size_limit: u32,
    ) -> Parsed {
        let is_too_large = self.entry.size > size_limit.into();
        if is_too_large {
            record.stamp = Stamp::UNSETTLED.0;
        }
        let text = if is_too_large || self.is_data() {
            Err(DATA_NOTE.to_owned())
        } else {
            let bytes = std::fs::read(workspace.root.join(&record.path)).map_err(|error| error.kind().to_string());
            bytes.and_then(|bytes| decode_into(&mut record, bytes).map_err(|_| "not text".to_owned()))
        };
        let contents = self.settings(language, text.as_ref().map_err(String::clone), &mut record);
        // From a digest of the text, a short password could be worked out.
        let places =
            contents.settings.iter().map(|key| format!("{:?}", (&key.name, &key.qualified, key.position, key.end)));
        record.digest = places.chain(record.note.clone()).map(hash).fold(0, combine) as i64;
        let has_changed = self.known.is_none_or(|known| known.digest != record.digest);
        Parsed { record, contents: has_changed.then_some(contents), fields: Vec::new() }
    }

    /// In place of the text may come the reason why there is none.
    pub fn settings(&self, language: Language, text: Result<&SourceText, String>, record: &mut FileRecord) -> Contents {
        let keys = text.and_then(|text| {
            let is_list = |format| format == Format::Json && text.as_str().trim_start().starts_with('[');
            let format = language.spec().format.filter(|&format| !is_list(format) && !self.is_data());
            let keys = format.map(|format| format.keys_in(text)).filter(|keys| keys.all.len() <= MAX_KEYS);
            keys.ok_or_else(|| DATA_NOTE.to_owned())
        });
        let (keys, note) = match keys {
            Ok(keys) => (keys.all, keys.unread_from.map(|line| format!("from line {line}"))),
            Err(reason) => (Vec::new(), Some(reason)),
        };
        (record.state, record.note) = (FileState::Settings, note);
        record.language.clone_from(&language.spec().name);
        let symbols =
            (1..).zip(keys).map(|(number, SettingKey { name, qualified, position, start, end, .. })| Symbol {
                id: SymbolId::new(self.id, number),
                kind: SymbolKind::Setting,
                name,
                qualified,
                position,
                start,
                end,
                signature: String::new(),
                doc: String::new(),
            });
        Contents { settings: symbols.collect(), ..Contents::default() }
    }

    fn is_data(&self) -> bool {
        self.entry.size > MAX_SETTINGS_BYTES || self.adapter.is_data(&self.entry.path)
    }
}
