//! From one frame as it is written to the symbol that it means.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::Frame;
use super::parse::WrittenFrame;
use crate::base::{FileId, RelPath, RelPathBuf, Symbol, SymbolId, SymbolKind, accessed_names};
use crate::query::find::files::foreign::{Fit, ForeignPath};
use crate::query::find::places::around_line;
use crate::query::find::qualified::{Spelling, in_family, modules, overloads, segments, spelled};
use crate::query::snapshot::{Cache, Snapshot};

/// A name this short that a file lacks was made by a minifier.
const MAX_MINIFIED_BYTES: usize = 2;
/// A frame that may mean more functions than these says too little.
const MAX_CANDIDATES: usize = 4;

pub struct Locator<'s> {
    snapshot: &'s Snapshot<'s>,
    /// The sources by their names without folders.
    files: FxHashMap<String, Vec<(RelPathBuf, FileId)>>,
    symbols: Cache<FileId, Rc<[Symbol]>>,
}

impl<'s> Locator<'s> {
    pub fn new(snapshot: &'s Snapshot<'s>) -> Result<Self> {
        let mut files: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for file in snapshot.parsed_files()? {
            files.entry(file.path.file_name().to_owned()).or_default().push((file.path, file.id));
        }
        Ok(Self { snapshot, files, symbols: Cache::default() })
    }

    /// Nothing for a frame outside the project, and several where overloads or files cannot be told apart.
    pub fn frames(&self, written: &WrittenFrame) -> Result<Vec<Frame>> {
        let name = written.function.and_then(|name| Spelling::parse(&written.adapter.spec.traces.rewrite(name)));
        let path = written.file.map(ForeignPath::new);
        let (fit, files) = match (&path, written.file_name.zip(name.as_ref())) {
            (Some(path), _) => {
                path.best_among(self.snapshot, self.files_named(path.file_name()).map(|(path, id)| (&**path, *id)))
            }
            (None, Some((file_name, name))) => (Fit::Ending, self.files_in_package(file_name, name)?),
            (None, None) => (Fit::None, Vec::new()),
        };
        let mut found = Vec::new();
        for &file in &files {
            found.extend(match (&name, written.line) {
                (Some(name), line) => self.named_in(file, name, line)?,
                (None, Some(line)) if fit == Fit::Ending => Vec::from_iter(self.at_line(file, line)?),
                (None, _) => Vec::new(),
            });
        }
        let is_library =
            files.is_empty() && path.as_ref().is_some_and(|it| it.is_library(self.snapshot, written.adapter));
        if let Some(name) = name.as_ref().filter(|_| found.is_empty() && !is_library) {
            found = self.named_anywhere(written, name, path.as_ref())?;
        }
        if let ([], &[file], Fit::Ending) = (&found[..], &files[..], fit) {
            found.push(Frame { symbol: self.snapshot.store.symbol(SymbolId::of_file(file))?, line: None });
        }
        if found.iter().any(|frame| frame.line.is_some()) {
            found.retain(|frame| frame.line.is_some());
        }
        Ok(if found.len() > MAX_CANDIDATES { Vec::new() } else { found })
    }

    fn files_named(&self, name: &str) -> impl Iterator<Item = &(RelPathBuf, FileId)> {
        self.files.get(name).into_iter().flatten()
    }

    /// The files of one name in the package that a function's name starts with.
    fn files_in_package(&self, file_name: &str, function: &Spelling) -> Result<Vec<FileId>> {
        let mut package = segments(&function.name);
        let first_type = package.iter().position(|part| part.starts_with(char::is_uppercase));
        package.truncate(first_type.unwrap_or(package.len().saturating_sub(1)));
        let mut files = Vec::new();
        for &(_, file) in self.files_named(file_name) {
            files.extend(modules::hold(self.snapshot, SymbolId::of_file(file), &package)?.then_some(file));
        }
        Ok(files)
    }

    fn symbols_in(&self, file: FileId) -> Result<Rc<[Symbol]>> {
        self.symbols.get_or_load(file, || Ok(self.snapshot.store.symbols_in(file)?.into()))
    }

    fn at_line(&self, file: FileId, line: u32) -> Result<Option<Frame>> {
        let symbols = self.symbols_in(file)?;
        Ok(around_line(symbols.iter(), line).map(|symbol| Frame { symbol: symbol.clone(), line: Some(line) }))
    }

    /// The function of this name in a file. The line chooses among namesakes, and is dropped if it is in none of them.
    fn named_in(&self, file: FileId, name: &Spelling, line: Option<u32>) -> Result<Vec<Frame>> {
        let symbols = self.symbols_in(file)?;
        let with_name = |name: &str| symbols.iter().filter(|symbol| symbol.name == name).collect::<Vec<_>>();
        let mut names = std::iter::once(name.own_name().to_owned()).chain(accessed_names(name.own_name()));
        let Some(namesakes) = names.find_map(|name| Some(with_name(&name)).filter(|all| !all.is_empty())) else {
            return Ok(Vec::from_iter(self.local_function(file, name.own_name(), line)?));
        };
        let written = segments(&name.name);
        let shared = |symbol: &Symbol| {
            let owners = segments(&symbol.qualified).into_iter().rev().zip(written.iter().rev()).skip(1);
            owners.take_while(|(own, written)| own == *written).count()
        };
        let most = namesakes.iter().map(|symbol| shared(symbol)).max();
        let best: Vec<_> = namesakes.iter().copied().filter(|symbol| Some(shared(symbol)) == most).collect();
        if let Some(line) = line {
            // V8 names the receiver's class, which may have called the method that it overrides.
            let mut meant = best.clone();
            for symbol in &best {
                let bases = self.snapshot.store.overridden_by(symbol.id)?;
                meant.extend(namesakes.iter().filter(|other| bases.iter().any(|edge| edge.base == other.id)));
            }
            // A type's name stands for its constructors and for the values of its fields.
            let inner = around_line(symbols.iter(), line).filter(|inner| inner.kind != SymbolKind::Method);
            let around = around_line(meant, line).and_then(|it| if it.kind.is_type() { inner } else { Some(it) });
            if let Some(symbol) = around {
                return Ok(vec![Frame { symbol: symbol.clone(), line: Some(line) }]);
            }
        }
        self.without_line(best.into_iter().cloned().collect(), name)
    }

    /// A function that is no symbol counts for the symbol around it, if its name is written there.
    fn local_function(&self, file: FileId, name: &str, line: Option<u32>) -> Result<Option<Frame>> {
        let Some(frame) = line.map(|line| self.at_line(file, line)).transpose()?.flatten() else { return Ok(None) };
        let text = self.snapshot.unshown_text(file)?;
        let offset = |position| text.lines().offset(position).map(|offset| offset as usize);
        let source =
            offset(frame.symbol.start).zip(offset(frame.symbol.end)).and_then(|(a, b)| text.as_str().get(a..b));
        Ok((name.len() <= MAX_MINIFIED_BYTES || source.is_some_and(|source| source.contains(name))).then_some(frame))
    }

    /// A function that has moved, whose frame has no path, or whose path is that of a build's output.
    fn named_anywhere(
        &self,
        written: &WrittenFrame,
        name: &Spelling,
        path: Option<&ForeignPath>,
    ) -> Result<Vec<Frame>> {
        if name.name.contains('.') {
            return self.without_line(spelled(self.snapshot, name, Some(written.adapter))?, name);
        }
        // A bare name is only believed in a file of the same stem.
        let Some(stem) = path.map(|path| path.path().file_stem()) else { return Ok(Vec::new()) };
        let mut found = Vec::new();
        for symbol in in_family(self.snapshot, self.snapshot.store.symbols_named(&name.name)?, written.adapter)? {
            let file = self.snapshot.file_of(symbol.id)?;
            let is_compiled = file.path.extension() != written.file.and_then(|it| RelPath::new(it).extension());
            found.extend((file.path.file_stem() == stem && is_compiled).then_some(symbol));
        }
        self.without_line(found, name)
    }

    /// The parameters choose among overloads where they can. They may have changed since the trace was made.
    fn without_line(&self, symbols: Vec<Symbol>, name: &Spelling) -> Result<Vec<Frame>> {
        let mut functions = Vec::new();
        for symbol in symbols {
            functions.extend(overloads::constructors_or_itself(self.snapshot, symbol)?);
        }
        let fitting = overloads::fitting(self.snapshot, functions.clone(), name)?;
        let mut chosen = if fitting.is_empty() { functions } else { fitting };
        chosen.sort_by_key(|symbol| symbol.position);
        chosen.dedup_by_key(|symbol| symbol.id);
        if chosen.windows(2).all(|pair| pair[0].id.file() == pair[1].id.file()) {
            chosen.truncate(MAX_CANDIDATES);
        }
        Ok(chosen.into_iter().map(|symbol| Frame { symbol, line: None }).collect())
    }
}
