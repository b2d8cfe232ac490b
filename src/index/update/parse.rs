//! Reads one file, and computes all that depends on no other file. It runs on worker threads, and writes nothing.

use super::settings::{DATA_NOTE, MAX_SETTINGS_BYTES, SettingSymbols};
use crate::base::{FileId, Position, RelPath, SourceText, Symbol, SymbolId, SymbolKind, hash};
use crate::extract::{ExtractError, extract};
use crate::language::{Adapter, Adapters, Language};
use crate::resolve::{File, prepare_stub};
use crate::store::{FileRecord, FileState, Packed};
use crate::workspace::{Decoded, Disclosure, ScannedFile, Stamp, Workspace};

/// Code whose lines are longer on average is taken to be minified.
const MAX_AVERAGE_LINE_BYTES: usize = 400;
/// Minified code also has more statements, blocks and calls than this on a line. A long string or SVG path has not.
const MAX_AVERAGE_LINE_MARKS: usize = 10;
/// In a smaller file, one long string could raise the average that far.
const MIN_MINIFIED_BYTES: usize = 2048;
/// Tools sign their output in the opening comment, after a licence line or two at most.
const MAX_HEADER_LINES: u32 = 10;

pub struct ParsedFile {
    pub record: FileRecord,
    /// `None` if only the file's metadata has changed.
    pub contents: Option<FileContents>,
    /// For each adapter that has the file as a manifest, the fields that it reads.
    pub fields: Vec<(&'static Adapter, String)>,
}

#[derive(Default)]
pub struct FileContents {
    pub packed: Option<Packed>,
    pub tokens: Option<Packed>,
    pub symbols: Vec<Symbol>,
    pub settings: Vec<Symbol>,
    pub file: Option<File>,
}

/// A file whose metadata does not prove that the index holds its current contents.
pub struct DirtyFile<'a> {
    pub id: FileId,
    pub scanned: &'a ScannedFile,
    pub adapter: &'static Adapter,
    pub known: Option<&'a FileRecord>,
}

impl DirtyFile<'_> {
    /// The digest and the facts come from the same bytes, even if the file is being saved.
    pub fn parse(&self, workspace: &Workspace, adapters: &'static Adapters, max_bytes: u32) -> ParsedFile {
        let ScannedFile { path, stamp, size, .. } = self.scanned;
        let mut record = FileRecord {
            id: self.id,
            path: path.clone(),
            adapter: self.adapter.name.to_owned(),
            state: FileState::Skipped,
            language: String::new(),
            stamp: stamp.0,
            digest: 0,
            note: None,
            is_generated: self.scanned.is_marked_generated,
            encoding: None,
            is_marked_generated: self.scanned.is_marked_generated,
        };
        let (settings, readers) = (adapters.for_settings(path), adapters.for_manifest(path));
        if let Some(language) = settings.filter(|_| readers.is_empty()) {
            return self.parse_settings(workspace, language, record, max_bytes);
        }
        let bytes = if *size > max_bytes.into() {
            Err(format!("larger than {max_bytes} bytes; raise limits.file_bytes in callweave.toml to index it"))
        } else {
            std::fs::read(path.to_path(&workspace.root)).map_err(|error| format!("cannot be read: {error}"))
        };
        if bytes.is_err() {
            // The next update then retries it, in case the limit was raised or the failure has passed.
            record.stamp = Stamp::UNSETTLED.0;
        }
        record.digest = bytes.as_ref().map_or_else(hash, hash) as i64;
        if let Some(known) = self.known.filter(|known| is_alike(known, &record)) {
            let record = FileRecord { stamp: record.stamp, ..known.clone() };
            return ParsedFile { record, contents: None, fields: Vec::new() };
        }
        let text = bytes.and_then(|bytes| decode_into(&mut record, bytes));
        let fields_for = |reader: &'static Adapter| {
            (reader, reader.manifest_fields(path, text.as_ref().ok().map(SourceText::as_str)).to_string())
        };
        let fields = readers.into_iter().map(fields_for).collect();
        let contents = text.and_then(|text| match settings {
            Some(language) if self.is_data() => {
                Ok(settings_contents(language, SettingSymbols::unread(DATA_NOTE), &mut record))
            }
            Some(language) => {
                Ok(settings_contents(language, SettingSymbols::read(self.id, language, &text), &mut record))
            }
            // Only a name marks a file as source code, which is shown whatever it holds.
            None if self.scanned.interpreter.is_some() && is_withheld(path, &text, adapters) => {
                Err("it may hold credentials; with its language's extension it would count as source code".into())
            }
            None => {
                let adapter = adapters.for_text(path, text.as_str()).unwrap_or(self.adapter);
                Self { adapter, ..*self }.contents(&text, &mut record)
            }
        });
        let contents = contents.unwrap_or_else(|reason| {
            record.note = Some(format!("skipped: {reason}"));
            FileContents::default()
        });
        ParsedFile { record, contents: Some(contents), fields }
    }

    /// Extracts a source, and fills in its record. The error says why the file is skipped.
    pub fn contents(&self, text: &SourceText, record: &mut FileRecord) -> Result<FileContents, String> {
        let Some(language) = self.adapter.language_of(&record.path, text.as_str()) else {
            record.state = FileState::Manifest;
            return Ok(FileContents::default());
        };
        self.adapter.name.clone_into(&mut record.adapter);
        let end = text.lines().position(text.as_str().len() as u32);
        let foreign = &self.adapter.spec.foreign;
        let mut marks = memchr::memchr3_iter(b';', b'{', b'(', text.as_str().as_bytes());
        let is_dense = text.as_str().len() > MIN_MINIFIED_BYTES.max(end.line as usize * MAX_AVERAGE_LINE_BYTES)
            && marks.nth(end.line as usize * MAX_AVERAGE_LINE_MARKS).is_some();
        let last_line = text.as_str().trim_end().rsplit('\n').next().unwrap_or_default();
        // Markup has long lines for good reasons, such as the path of an icon.
        let may_be_minified =
            foreign.minified && language.spec().container.is_none() && language.spec().template.is_none();
        if may_be_minified && is_dense || foreign.last_lines.iter().any(|mark| last_line.starts_with(mark)) {
            return Err("minified or compiled from another file".into());
        }
        let extraction = extract(&record.path, text, language).map_err(|error| {
            if matches!(error, ExtractError::TooSlow) {
                // The machine may just have been slow. Without a digest, the file is retried when it is next saved.
                record.digest = 0;
            }
            error.to_string()
        })?;
        prepare_stub(self.adapter);
        record.state = FileState::Parsed;
        record.is_generated = record.is_marked_generated || says_generated(text, &self.adapter.spec.comments);
        record.language.clone_from(&language.spec().name);
        record.note = extraction
            .syntax_error
            .map(|at| format!("syntax error on line {}; the code around it may be missing", at.line));

        let mut symbols: Vec<_> = extraction.symbols.into_iter().map(|outline| outline.in_file(self.id)).collect();
        symbols.push(file_symbol(self.id, &record.path, end));
        symbols.sort_unstable_by_key(|symbol| symbol.id);
        let packed = Packed::new(&extraction.facts).map_err(|error| format!("{error:#}"))?;
        let tokens = Packed::new(&extraction.tokens).map_err(|error| format!("{error:#}"))?;
        let file = File::new(Some(self.id), record.path.clone(), self.adapter, extraction.facts);
        Ok(FileContents { packed: Some(packed), tokens: Some(tokens), symbols, settings: Vec::new(), file: Some(file) })
    }

    /// For a settings file that is not also a manifest, so that nothing but its keys matters.
    fn parse_settings(
        &self,
        workspace: &Workspace,
        language: Language,
        mut record: FileRecord,
        max_bytes: u32,
    ) -> ParsedFile {
        let is_too_large = self.scanned.size > max_bytes.into();
        if is_too_large {
            record.stamp = Stamp::UNSETTLED.0;
        }
        let settings = if is_too_large || self.is_data() {
            SettingSymbols::unread(DATA_NOTE)
        } else {
            match std::fs::read(record.path.to_path(&workspace.root)).map(|bytes| decode_into(&mut record, bytes)) {
                Ok(Ok(text)) => SettingSymbols::read(self.id, language, &text),
                Ok(Err(_)) => SettingSymbols::unread("not text"),
                Err(error) => SettingSymbols::unread(&error.kind().to_string()),
            }
        };
        record.digest = settings.digest();
        let contents = settings_contents(language, settings, &mut record);
        let has_changed = self.known.is_none_or(|known| !is_alike(known, &record));
        ParsedFile { record, contents: has_changed.then_some(contents), fields: Vec::new() }
    }

    fn is_data(&self) -> bool {
        self.scanned.size > MAX_SETTINGS_BYTES || self.adapter.is_data(&self.scanned.path)
    }
}

fn is_withheld(path: &RelPath, text: &SourceText, adapters: &Adapters) -> bool {
    !matches!(Disclosure::of(&[path], SourceText::new(text.as_str().to_owned()), adapters), Ok(Disclosure::Text(_)))
}

fn is_alike(known: &FileRecord, new: &FileRecord) -> bool {
    (known.digest, known.is_marked_generated) == (new.digest, new.is_marked_generated)
}

/// The contents of a settings file. It fills in the record to match.
fn settings_contents(language: Language, settings: SettingSymbols, record: &mut FileRecord) -> FileContents {
    (record.state, record.note) = (FileState::Settings, settings.note);
    record.language.clone_from(&language.spec().name);
    FileContents { settings: settings.symbols, ..FileContents::default() }
}

/// Decodes a file, and notes its encoding in the record.
fn decode_into(record: &mut FileRecord, bytes: Vec<u8>) -> Result<SourceText, String> {
    let binary = "binary data, or UTF-16 with no byte order mark; if it is text, save it as UTF-8";
    let Decoded { text, reading } = Decoded::new(bytes).ok_or(binary)?;
    record.encoding = reading;
    Ok(text)
}

/// Whether a comment near the top has one of the phrases by which tools sign their output.
fn says_generated(text: &SourceText, comment_marks: &[String]) -> bool {
    const PHRASES: [&str; 6] =
        ["@generated", "generated by", "generated from", "auto-generated", "autogenerated", "do not edit"];
    let top = (1..=MAX_HEADER_LINES).map(|line| text.line(line).trim_start());
    let mut comments =
        top.filter(|line| comment_marks.iter().any(|mark| line.starts_with(mark))).map(str::to_lowercase);
    comments.any(|comment| PHRASES.iter().any(|phrase| comment.contains(phrase)))
}

fn file_symbol(id: FileId, path: &RelPath, end: Position) -> Symbol {
    let start = Position { line: 1, column: 0 };
    Symbol {
        id: SymbolId::of_file(id),
        kind: SymbolKind::File,
        name: path.file_name().to_owned(),
        qualified: path.to_string(),
        position: start,
        start,
        end,
        signature: String::new(),
        doc: String::new(),
        is_generated: false,
    }
}
