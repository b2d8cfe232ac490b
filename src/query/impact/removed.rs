//! The uses that a deleted or renamed symbol leaves dangling.

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Evidence, FileId, Position, Role, Symbol, SymbolId, Use, Via};
use crate::query::Snapshot;
use crate::query::lookup::at_line;

pub struct Removed {
    pub file: String,
    pub symbol: Symbol,
    /// The sites of its name that now lead nowhere.
    pub dangling: Vec<Use>,
}

impl Removed {
    /// For a symbol whose file is still there.
    pub fn from_file(snapshot: &Snapshot, file: FileId, symbol: Symbol) -> Result<Self> {
        let importers = snapshot.store.importers_of(file)?.into_iter().map(|(importer, _)| importer);
        Self::new(snapshot, &snapshot.file(file)?.path, symbol, &importers.chain([file]).collect())
    }

    /// The linker takes the import of a deleted file for a library's, so the importers' text is searched instead.
    pub fn with_file(snapshot: &Snapshot, path: &str, symbols: Vec<Symbol>) -> Result<Vec<Self>> {
        let (mut importers, mut mentions) = (FxHashSet::default(), FxHashMap::<_, Vec<_>>::default());
        for (file, import) in snapshot.store.unresolved_imports()? {
            if !may_name(&import.specifier, path) || !importers.insert(file) {
                continue;
            }
            let (text, outline) = (snapshot.text(file)?, snapshot.store.symbols_in(file)?);
            let cells = snapshot.cells_of(file)?;
            let is_code = |position: &Position| cells.as_ref().is_none_or(|cells| cells.line_at(*position).is_some());
            for symbol in symbols.iter().filter(|symbol| symbol.container().is_empty()) {
                for position in
                    places_of(&symbol.name, text.as_str()).map(|at| text.lines().position(at as u32)).filter(is_code)
                {
                    let caller =
                        at_line(outline.clone(), position.line).first().map_or(SymbolId::of_file(file), |it| it.id);
                    mentions.entry(symbol.id).or_default().push(mention(caller, position, &symbol.name));
                }
            }
        }
        let each = symbols.into_iter().map(|symbol| {
            let mut removed = Self::new(snapshot, path, symbol, &importers)?;
            removed.dangling.extend(mentions.remove(&removed.symbol.id).unwrap_or_default());
            removed.dangling.sort_by_key(|site| (site.caller.file(), site.position));
            removed.dangling.dedup_by_key(|site| (site.caller.file(), site.position));
            Ok(removed)
        });
        each.collect()
    }

    /// Where others bear the name, only a site in one of the `near` files counts.
    fn new(snapshot: &Snapshot, path: &str, symbol: Symbol, near: &FxHashSet<FileId>) -> Result<Self> {
        let (store, is_top_level) = (snapshot.store, symbol.container().is_empty());
        let mut sites = store.uses_of(SymbolId::unresolved(&symbol.name))?;
        if is_top_level {
            sites.extend(store.uses_of(SymbolId::unbound(&symbol.name))?);
        }
        let is_unique = store.symbols_named(&symbol.name)?.is_empty();
        let adapter_of = |path: &str| snapshot.adapters.for_source(path).map(|adapter| adapter.name);
        let mut dangling = Vec::new();
        for site in
            sites.into_iter().filter(|site| is_unique || site.caller.file().is_some_and(|file| near.contains(&file)))
        {
            dangling.extend((adapter_of(&snapshot.file_of(site.caller)?.path) == adapter_of(path)).then_some(site));
        }
        Ok(Self { file: path.to_owned(), symbol, dangling })
    }
}

/// Whether a specifier's segments end the path, or its folder's, with or without the extension.
fn may_name(specifier: &str, path: &str) -> bool {
    let segments = |text| {
        str::split(text, ['/', '.', ':'])
            .filter(|it| it.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
            .collect::<Vec<_>>()
    };
    let (named, own) = (segments(specifier), segments(path));
    !named.is_empty() && (0..3).any(|dropped| own[..own.len().saturating_sub(dropped)].ends_with(&named))
}

fn places_of<'t>(name: &'t str, text: &'t str) -> impl Iterator<Item = usize> {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let starts = text.match_indices(name).map(|(at, _)| at);
    starts.filter(move |&at| !text[..at].ends_with(is_letter) && !text[at + name.len()..].starts_with(is_letter))
}

fn mention(caller: SymbolId, position: Position, name: &str) -> Use {
    let (target, length) = (SymbolId::unresolved(name), name.len() as u32);
    let (role, via, evidence) = (Role::Reference, Via::Direct, Evidence::Unresolved);
    Use { caller, position, length, target, role, via, evidence, receiver: None, wiring: None }
}
