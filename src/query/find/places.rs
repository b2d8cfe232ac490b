//! Symbols and lines by their place: a file with a line, a range of lines or a name.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, anyhow, bail};
use regex::Regex;

use super::files::foreign::{Fit, ForeignPath};
use super::files::{files_fitting, source_files};
use super::qualified::{Spelling, overloads, segments, without_prototypes};
use crate::base::{RelPath, RelPathBuf, Symbol, SymbolId, SymbolKind};
use crate::query::snapshot::Snapshot;
use crate::store::FileState;

/// How many colons are tried as the end of `FILE` in `FILE:NAME`. The first may be that of a Windows drive.
const MAX_PATH_COLONS: usize = 2;
/// A longer text is no place, and is not repeated in a message.
const MAX_PLACE_BYTES: usize = 4096;
/// More files than these are only counted in a message.
const MAX_NAMED_FILES: usize = 5;

#[derive(Debug, PartialEq, Eq)]
pub struct LineRange {
    pub file: RelPathBuf,
    pub lines: RangeInclusive<u32>,
}

/// `FILE:FIRST-LAST` or `FILE#LFIRST-LLAST`, in any file of the project. `None` if the text is no range or names no
/// file.
///
/// The file may be shorter than the range, and it may be one that must not be shown.
pub fn line_range(snapshot: &Snapshot, text: &str) -> Result<Option<LineRange>> {
    let Some(range) = WrittenRange::find(text.trim()) else { return Ok(None) };
    let mut files = any_files(snapshot, range.path)?;
    if files.len() > 1 {
        let named: Vec<_> = files.iter().take(MAX_NAMED_FILES).map(|file| file.as_str()).collect();
        bail!("{} files end in `{}`, such as {}; give more of the path", files.len(), range.path, named.join(", "));
    }
    files.pop().map(|file| Ok(LineRange { file, lines: range.lines()? })).transpose()
}

/// `FILE`, `FILE:LINE`, `FILE:FIRST-LAST` or `FILE:NAME`, and the ways in which tools write these.
pub fn by_place(snapshot: &Snapshot, query: &str) -> Result<Vec<Symbol>> {
    let whole = source_files(snapshot, query)?;
    if !whole.is_empty() {
        return whole.into_iter().map(|file| snapshot.store.symbol(SymbolId::of_file(file))).collect();
    }
    let symbols_of = |path| -> Result<Vec<_>> {
        let files = files_fitting(snapshot, path, FileState::Parsed, Fit::Name)?;
        files.into_iter().map(|file| snapshot.store.symbols_in(file)).collect()
    };
    let mut found = Vec::new();
    if let Some(range) = WrittenRange::find(query) {
        for symbols in symbols_of(range.path)? {
            found.extend(in_lines(symbols, &range.lines()?));
        }
    } else if let Some((path, line)) = with_line(query) {
        found.extend(symbols_of(path)?.into_iter().flat_map(|symbols| at_line(symbols, line)));
    } else {
        for (colon, _) in query.match_indices(':').take(MAX_PATH_COLONS) {
            let what = query[colon..].trim_start_matches(':');
            for symbols in symbols_of(&query[..colon])? {
                found.extend(named_among(snapshot, symbols, what)?);
            }
        }
    }
    without_prototypes(snapshot, found)
}

/// The innermost symbol that holds a line. That is the file itself if no other does.
pub fn around_line<'s>(symbols: impl IntoIterator<Item = &'s Symbol>, line: u32) -> Option<&'s Symbol> {
    let around = symbols.into_iter().filter(|symbol| (symbol.start.line..=symbol.end.line).contains(&line));
    around.max_by_key(|symbol| (symbol.start, symbol.kind))
}

/// The path and the line in `a.py:3`, `a.ts:3:9`, `a.py:3:text`, `A.cs:line 3`, `A.cs(3,9)`, `a.py#L3` and
/// `a.go:3 +0x1d`.
fn with_line(query: &str) -> Option<(&str, u32)> {
    static PLACE: LazyLock<Regex> = LazyLock::new(|| {
        let line = r"(?::+(?:line )?([0-9]+)(?::.*| \+0x[0-9a-f]+)?|#L([0-9]+)(?:C[0-9]+)?|\(([0-9]+)(?:, ?[0-9]+)?\))";
        Regex::new(&format!("^(.+?){line}$")).expect("it is valid")
    });
    let groups = query.contains(|character: char| character.is_ascii_digit()).then(|| PLACE.captures(query))??;
    let mut parts = groups.iter().skip(1).flatten().map(|group| group.as_str());
    Some((parts.next()?, parts.next()?.parse().ok()?))
}

fn named_among(snapshot: &Snapshot, mut symbols: Vec<Symbol>, name: &str) -> Result<Vec<Symbol>> {
    let has_name =
        |symbol: &Symbol, name| !segments(name).is_empty() && segments(&symbol.qualified).ends_with(&segments(name));
    let spelling = Spelling::parse(name).filter(|_| !symbols.iter().any(|symbol| has_name(symbol, name)));
    symbols.retain(|symbol| has_name(symbol, spelling.as_ref().map_or(name, |spelling| &spelling.name)));
    match &spelling {
        Some(spelling) => overloads::fitting(snapshot, symbols, spelling),
        None => Ok(symbols),
    }
}

/// The symbols whose names are on a line, or else the innermost one around it.
fn at_line(symbols: Vec<Symbol>, line: u32) -> Vec<Symbol> {
    let (named, others): (Vec<_>, Vec<_>) =
        symbols.into_iter().partition(|symbol| symbol.position.line == line && symbol.kind != SymbolKind::File);
    if named.is_empty() { Vec::from_iter(around_line(&others, line).cloned()) } else { named }
}

/// The outermost symbols that the lines cover, and the innermost ones that they begin or end in.
fn in_lines(mut symbols: Vec<Symbol>, lines: &RangeInclusive<u32>) -> Vec<Symbol> {
    let (first, last) = (*lines.start(), *lines.end());
    symbols.retain(|symbol| symbol.start.line <= last && first <= symbol.end.line);
    symbols.sort_by_key(|symbol| (symbol.kind != SymbolKind::File, symbol.start, Reverse(symbol.end)));
    let mut found: Vec<Symbol> = Vec::new();
    for (at, symbol) in symbols.iter().enumerate() {
        let is_file = symbol.kind == SymbolKind::File;
        let is_covered = !is_file && first <= symbol.start.line && symbol.end.line <= last;
        let gives_way = symbols
            .get(at + 1)
            .filter(|next| is_file || symbol.encloses(next))
            .is_some_and(|inner| symbol.kind.is_container() || inner.start.line <= first && last <= inner.end.line);
        if (is_covered || !gives_way) && !found.last().is_some_and(|outer| outer.encloses(symbol)) {
            found.push(symbol.clone());
        }
    }
    found
}

/// The files that a path stands for, whether or not they are indexed.
fn any_files(snapshot: &Snapshot, path: &str) -> Result<Vec<RelPathBuf>> {
    let root = &snapshot.workspace.root;
    let is_file = |path: &RelPath| !path.is_outside() && path.to_path(root).is_file();
    let foreign = ForeignPath::new(path);
    // The name of a link is kept, since it too decides what may be shown.
    let from_root = RelPathBuf::from_path(root, &root.join(path.replace('\\', "/"))).map(|it| RelPath::ROOT.join(it));
    let mut exact = from_root.into_iter().chain(snapshot.workspace.relative(Path::new(path)));
    if let Some(file) = exact.find(|file| is_file(file)) {
        return Ok(vec![file]);
    }
    let all = snapshot.corpus()?.files().iter().map(|file| &file.path);
    let namesakes = all.filter(|file| file.file_name() == foreign.file_name());
    Ok(foreign.best_among(snapshot, namesakes.map(|file| (&**file, file.clone()))).1)
}

/// A text in the shape of a range. Its numbers may still be wrong.
struct WrittenRange<'t> {
    text: &'t str,
    path: &'t str,
    /// Each end, with its offset in the text.
    first: (usize, &'t str),
    last: (usize, &'t str),
}

impl<'t> WrittenRange<'t> {
    fn find(text: &'t str) -> Option<Self> {
        static RANGE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^(.+?)(?::L?|#L)([0-9]*)(?:C[0-9]+)?-L?([^\s:/\\]*?)(?:C[0-9]+)?$").expect("it is valid")
        });
        let groups = (text.len() <= MAX_PLACE_BYTES && text.contains('-')).then(|| RANGE.captures(text))??;
        let end = |group| groups.get(group).map(|end| (end.start(), end.as_str()));
        let range = Self { text, path: groups.get(1)?.as_str(), first: end(2)?, last: end(3)? };
        // A name may start with a dash.
        (!range.first.1.is_empty() || range.last.1.parse::<u32>().is_ok()).then_some(range)
    }

    fn lines(&self) -> Result<RangeInclusive<u32>> {
        let number = |end: (usize, &str)| match end.1.parse() {
            Ok(0) => Err(self.mistake(end, "lines are counted from 1")),
            Ok(line) => Ok(line),
            Err(_) => Err(self.mistake(end, "expected the number of a line")),
        };
        let (first, last) = (number(self.first)?, number(self.last)?);
        if last < first { Err(self.mistake(self.last, "it ends before it starts")) } else { Ok(first..=last) }
    }

    fn mistake(&self, (offset, written): (usize, &str), what: &str) -> anyhow::Error {
        let (indent, marks) = (self.text[..offset].chars().count(), written.chars().count().max(1));
        anyhow!("wrong range: {what}\n    {}\n    {}{}", self.text, " ".repeat(indent), "^".repeat(marks))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::query::find::ask;

    const FILES: [(&str, &str); 4] =
        [("app/a.py", "x = 1\n"), ("app/b.py", ""), ("lib/b.py", ""), ("pages/list.html", "<p>\n")];

    #[test]
    fn a_range_may_be_in_any_file() {
        ask(&FILES, |snapshot| {
            let range = |text| line_range(snapshot, text).unwrap().map(|it| format!("{} {:?}", it.file, it.lines));
            for text in ["app/a.py:3-9", "a.py:3-9", r"C:\src\app\a.py:3-9", "app/a.py#L3-L9", "a.py#L3C2-L9C4"] {
                assert_eq!(range(text).as_deref(), Some("app/a.py 3..=9"), "{text}");
            }
            for text in ["pages/list.html:1-1", "list.html:1-1", "/srv/shop/pages/list.html:1-1"] {
                assert_eq!(range(text).as_deref(), Some("pages/list.html 1..=1"), "{text}");
            }
            for text in ["a.py", "a.py:3", "a.py:kebab-name", "c.py:9-3", "../c.py:1-2", "/x/site-packages/a.py:1-2"] {
                assert_eq!(range(text), None, "{text}");
            }
        });
    }

    #[test]
    fn a_wrong_range_is_shown_with_its_mistake() {
        ask(&FILES, |snapshot| {
            let error = |text| line_range(snapshot, text).unwrap_err().to_string();
            assert_eq!(error("a.py:20-10"), "wrong range: it ends before it starts\n    a.py:20-10\n            ^^");
            assert_eq!(error("a.py:0-5"), "wrong range: lines are counted from 1\n    a.py:0-5\n         ^");
            assert_eq!(error("a.py:10-x"), "wrong range: expected the number of a line\n    a.py:10-x\n            ^");
            assert_eq!(error("b.py:1-2"), "2 files end in `b.py`, such as app/b.py, lib/b.py; give more of the path");
        });
    }
}
