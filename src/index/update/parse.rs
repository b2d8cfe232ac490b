//! Reads one file and makes everything of it that needs no other file.

use crate::base::path::name_of;
use crate::base::{FileId, Position, SourceText, Symbol, SymbolId, SymbolKind, hash};
use crate::extract::{ExtractError, extract};
use crate::language::modules::fields_read;
use crate::language::{Adapter, Adapters};
use crate::resolve::{File, prepare_stub};
use crate::store::{FileRecord, FileState, Packed};
use crate::workspace::{Decoded, ScannedFile, Stamp, Workspace};

/// Hand-written code does not average lines this long.
const MINIFIED_LINE_BYTES: usize = 400;
const MINIFIED_FILE_BYTES: usize = 2048;

pub struct Parsed {
    pub record: FileRecord,
    /// `None` if only the file's metadata has changed.
    pub contents: Option<Contents>,
    /// For each adapter that has the file as a manifest, the fields that it reads.
    pub fields: Vec<(&'static Adapter, String)>,
}

#[derive(Default)]
pub struct Contents {
    pub packed: Option<Packed>,
    pub symbols: Vec<Symbol>,
    pub settings: Vec<Symbol>,
    pub file: Option<File>,
}

/// A file whose metadata does not prove that the index holds its current contents.
pub struct DirtyFile<'a> {
    pub id: FileId,
    pub entry: &'a ScannedFile,
    pub adapter: &'static Adapter,
    pub known: Option<&'a FileRecord>,
}

impl DirtyFile<'_> {
    /// The digest and the facts come from the same bytes, even if the file is being saved.
    pub fn parse(&self, workspace: &Workspace, adapters: &'static Adapters, size_limit: u32) -> Parsed {
        let ScannedFile { path, stamp, size } = self.entry;
        let mut record = FileRecord {
            id: self.id,
            path: path.clone(),
            adapter: self.adapter.name.to_owned(),
            state: FileState::Skipped,
            language: String::new(),
            stamp: stamp.0,
            digest: 0,
            note: None,
            is_generated: false,
            encoding: None,
        };
        let (settings, readers) = (adapters.for_settings(path), adapters.for_manifest(path));
        if let Some(language) = settings.filter(|_| readers.is_empty()) {
            return self.parse_settings(workspace, language, record, size_limit);
        }
        let bytes = if *size > size_limit.into() {
            Err(format!("larger than {size_limit} bytes; raise limits.file_bytes in callweave.toml to index it"))
        } else {
            std::fs::read(workspace.root.join(path)).map_err(|error| format!("cannot be read: {error}"))
        };
        if bytes.is_err() {
            // Looking again costs nothing, and notices a raised limit or a failure that has passed.
            record.stamp = Stamp::UNSETTLED.0;
        }
        record.digest = bytes.as_ref().map_or_else(hash, hash) as i64;
        if let Some(known) = self.known.filter(|known| known.digest == record.digest) {
            let record = FileRecord { stamp: record.stamp, ..known.clone() };
            return Parsed { record, contents: None, fields: Vec::new() };
        }
        let text = bytes.and_then(|bytes| decode_into(&mut record, bytes));
        let fields_for = |reader: &'static Adapter| {
            let resolver = reader.spec.modules.resolver.as_deref();
            (reader, fields_read(resolver, path, text.as_ref().ok().map(SourceText::as_str)).to_string())
        };
        let fields = readers.into_iter().map(fields_for).collect();
        let contents = text.and_then(|text| match settings {
            Some(language) => Ok(self.settings(language, Ok(&text), &mut record)),
            None => self.contents(&text, &mut record),
        });
        let contents = contents.unwrap_or_else(|reason| {
            record.note = Some(format!("skipped: {reason}"));
            Contents::default()
        });
        Parsed { record, contents: Some(contents), fields }
    }

    pub fn contents(&self, text: &SourceText, record: &mut FileRecord) -> Result<Contents, String> {
        let Some(language) = self.adapter.language_of(&record.path, text.as_str()) else {
            record.state = FileState::Manifest;
            return Ok(Contents::default());
        };
        let end = text.lines().position(text.as_str().len() as u32);
        let foreign = &self.adapter.spec.foreign;
        let is_dense = text.as_str().len() > MINIFIED_FILE_BYTES.max(end.line as usize * MINIFIED_LINE_BYTES);
        let last_line = text.as_str().trim_end().rsplit('\n').next().unwrap_or_default();
        // Markup has long lines for good reasons, such as the path of an icon.
        let may_be_minified = foreign.minified && language.spec().container.is_none();
        if may_be_minified && is_dense || foreign.last_lines.iter().any(|mark| last_line.starts_with(mark)) {
            return Err("minified or compiled from another file".into());
        }
        let extraction = extract(&record.path, text, language).map_err(|refusal| {
            if matches!(refusal, ExtractError::TooSlow) {
                // This says as much of the machine as of the bytes, so saving the file has it tried again.
                record.digest = 0;
            }
            refusal.to_string()
        })?;
        prepare_stub(self.adapter);
        record.state = FileState::Parsed;
        record.is_generated = says_generated(text, &self.adapter.spec.comments);
        record.language.clone_from(&language.spec().name);
        record.note = extraction
            .syntax_error
            .map(|at| format!("syntax error on line {}; the code around it may be missing", at.line));

        let mut symbols: Vec<_> = extraction.symbols.into_iter().map(|outline| outline.in_file(self.id)).collect();
        symbols.push(file_symbol(self.id, &record.path, end));
        symbols.sort_unstable_by_key(|symbol| symbol.id);
        let packed = Packed::new(&extraction.facts).map_err(|error| format!("{error:#}"))?;
        let file = File::new(Some(self.id), record.path.clone(), self.adapter, extraction.facts);
        Ok(Contents { packed: Some(packed), symbols, settings: Vec::new(), file: Some(file) })
    }
}

/// The text of a file, whose record learns how it was read.
pub fn decode_into(record: &mut FileRecord, bytes: Vec<u8>) -> Result<SourceText, String> {
    let binary = "binary data, or UTF-16 with no byte order mark; if it is text, save it as UTF-8";
    let Decoded { text, reading } = Decoded::new(bytes).ok_or(binary)?;
    record.encoding = reading;
    Ok(text)
}

/// Whether a comment near the top has one of the phrases by which tools sign their output.
fn says_generated(text: &SourceText, comment_marks: &[String]) -> bool {
    const PHRASES: [&str; 6] =
        ["@generated", "generated by", "generated from", "auto-generated", "autogenerated", "do not edit"];
    let top = (1..=10).map(|line| text.line(line).trim_start());
    let mut comments =
        top.filter(|line| comment_marks.iter().any(|mark| line.starts_with(mark))).map(str::to_lowercase);
    comments.any(|comment| PHRASES.iter().any(|phrase| comment.contains(phrase)))
}

fn file_symbol(id: FileId, path: &str, end: Position) -> Symbol {
    let start = Position { line: 1, column: 0 };
    Symbol {
        id: SymbolId::of_file(id),
        kind: SymbolKind::File,
        name: name_of(path).to_owned(),
        qualified: path.to_owned(),
        position: start,
        start,
        end,
        signature: String::new(),
        doc: String::new(),
    }
}
