//! From what a user calls a symbol to the symbols that are meant.

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;

use crate::base::path::{folder_of, name_of};
use crate::base::{FileId, Route, Symbol, SymbolId, SymbolKind};
use crate::query::Snapshot;
use crate::store::FileState;

const MAX_PATH_SEGMENTS: usize = 8;
/// No system has a longer path, so a longer text is not looked for among the files.
const MAX_PATH_BYTES: usize = 32 << 10;
const NEAR_MATCHES: usize = 8;
/// How alike two names must be, from 0 to 1.
const NEAR_ENOUGH: f64 = 0.6;

impl Snapshot<'_> {
    /// The symbols that a bare name, a qualified name, `FILE`, `FILE:LINE` or `FILE:NAME` stands for.
    pub fn find(&self, query: &str) -> Result<Vec<Symbol>> {
        let query = query.trim().trim_end_matches("()");
        let mut found = self.find_by_name(query)?;
        if found.is_empty() {
            found = self.find_by_place(query)?;
        }
        if found.is_empty() {
            found = self.find_routes(query)?;
        }
        if found.is_empty() {
            found = self.find_inherited(query)?;
        }
        self.in_order(found)
    }

    /// The indexed sources that a path, or the end of one, stands for.
    pub fn find_files(&self, path: &str) -> Result<Vec<FileId>> {
        self.files_in_state(path, FileState::Parsed)
    }

    pub fn files_in_state(&self, path: &str, state: FileState) -> Result<Vec<FileId>> {
        let spelled = path.trim().replace('\\', "/");
        if spelled.len() > MAX_PATH_BYTES {
            return Ok(Vec::new());
        }
        let from_root = self.workspace.relative(&self.workspace.root.join(&spelled));
        for exact in from_root.into_iter().chain(self.workspace.relative(Path::new(&spelled))) {
            if let Some(file) = self.store.file_at(&exact)?.filter(|file| file.state == state) {
                return Ok(vec![file.id]);
            }
        }
        let files = self.store.files_ending_in(&spelled)?.into_iter();
        Ok(files.filter(|file| file.state == state).map(|file| file.id).collect())
    }

    pub fn parsed_file(&self, path: &str) -> Result<Option<FileId>> {
        Ok(self.store.file_at(path)?.filter(|file| file.state == FileState::Parsed).map(|file| file.id))
    }

    /// A symbol's container, which for a method may be a type in another file of its folder.
    pub fn owner_of(&self, symbol: &Symbol) -> Result<Option<Rc<Symbol>>> {
        let own = self.container_of(symbol)?;
        let Some(name) = symbol.container().rsplit('.').nth(1).filter(|_| own.is_none()) else { return Ok(own) };
        let folder = |id| anyhow::Ok(folder_of(&self.file_of(id)?.path).to_owned());
        for other in self.in_order(self.store.symbols_named(name)?)?.into_iter().filter(|other| other.kind.is_type()) {
            if folder(other.id)? == folder(symbol.id)? {
                return Ok(Some(Rc::new(other)));
            }
        }
        Ok(None)
    }

    fn find_by_name(&self, query: &str) -> Result<Vec<Symbol>> {
        let wanted = segments(query);
        let Some(name) = wanted.last().filter(|_| !query.contains('/')) else { return Ok(Vec::new()) };
        let mut found = Vec::new();
        // A name may have separators in it, as `move:to:` and `var.region` do.
        let endings = std::iter::once(query).chain(query.match_indices('.').map(|(dot, _)| &query[dot + 1..]));
        let mut named = self.store.symbols_named(name)?;
        for ending in endings.filter(|ending| ending != name).take(MAX_PATH_SEGMENTS) {
            named.extend(self.store.symbols_named(ending)?);
        }
        for symbol in named.into_iter().filter(|symbol| symbol.kind != SymbolKind::File) {
            let own = segments(&symbol.qualified);
            // What is written before the symbol's whole name must be its modules, though not necessarily all of them.
            let is_in_modules = |modules: &[&str]| {
                let file = self.file_of(symbol.id)?;
                let mut folders = file.path.split(['/', '.']);
                let adapter = self.adapters.for_source(&file.path);
                let is_capitalised = adapter.is_some_and(|adapter| adapter.spec.modules.paths.ambient);
                let names = |folder: &str, module: &str| {
                    folder == module || is_capitalised && folder.eq_ignore_ascii_case(module)
                };
                anyhow::Ok(modules.iter().all(|module| folders.any(|folder| names(folder, module))))
            };
            if own.ends_with(&wanted) || wanted.strip_suffix(own.as_slice()).map_or(Ok(false), is_in_modules)? {
                found.push(symbol);
            }
        }
        // Where constructors bear their class's name, the name means the class, and `Class.Class` means them.
        if found.iter().any(|symbol| symbol.kind.is_type()) {
            found.retain(|symbol| symbol.kind != SymbolKind::Constructor);
        }
        self.without_prototypes(found)
    }

    fn find_by_place(&self, query: &str) -> Result<Vec<Symbol>> {
        let whole = self.find_files(query)?;
        if !whole.is_empty() {
            return whole.into_iter().map(|file| self.store.symbol(SymbolId::of_file(file))).collect();
        }
        let mut found = Vec::new();
        for (colon, _) in query.match_indices(':').take(2) {
            let (path, what) = (&query[..colon], query[colon..].trim_start_matches(':'));
            let wanted = segments(what);
            for file in self.find_files(path)? {
                let symbols = self.store.symbols_in(file)?.into_iter();
                match what.split(':').next().and_then(|line| line.parse::<u32>().ok()) {
                    Some(line) => found.extend(at_line(symbols.collect(), line)),
                    None if what.is_empty() => {}
                    None => found.extend(symbols.filter(|symbol| segments(&symbol.qualified).ends_with(&wanted))),
                }
            }
        }
        self.without_prototypes(found)
    }

    /// `POST /orders/7` or `/orders`. Another file may mount a route under a prefix, which its name then lacks.
    fn find_routes(&self, query: &str) -> Result<Vec<Symbol>> {
        let (verb, path) = query.split_once(' ').unwrap_or(("", query));
        if !path.starts_with('/') || path.contains(' ') {
            return Ok(Vec::new());
        }
        let routes = self.store.routes()?;
        // Only as many segments as some route has can fit one.
        let longest = routes.iter().map(|route| route.name.matches('/').count()).max().unwrap_or(0);
        let path = Route::new(verb, path).path;
        let first = path.rmatch_indices('/').nth(longest).map_or(0, |(slash, _)| slash);
        for request in std::iter::successors(Some(Route::new(verb, &path[first..])), Route::shortened) {
            let fit = |route: &Symbol| Route::new("", &route.name).fit(&request);
            if let Some(best) = routes.iter().filter_map(fit).max() {
                return Ok(routes.iter().filter(|route| fit(route) == Some(best)).cloned().collect());
            }
        }
        Ok(Vec::new())
    }

    /// `Child.method`, where only an ancestor defines the method.
    fn find_inherited(&self, query: &str) -> Result<Vec<Symbol>> {
        let wanted = segments(query);
        let Some((name, owner @ [_, ..])) = wanted.split_last() else { return Ok(Vec::new()) };
        let mut found = Vec::new();
        for heir in self.find_by_name(&owner.join("."))?.iter().filter(|heir| heir.kind.is_type()) {
            let mut defining = Vec::new();
            for &ancestor in self.ancestors(heir.id)?.iter().filter(|ancestor| ancestor.file().is_some()) {
                let members = self.find_by_name(&format!("{}.{name}", self.symbol(ancestor)?.qualified))?;
                let own = members.into_iter().filter(|member| member.id.file() == ancestor.file());
                let depth = self.ancestors(ancestor)?.len();
                defining.extend(own.map(|member| (depth, member)));
            }
            let nearest = defining.iter().map(|(depth, _)| *depth).max();
            found.extend(defining.into_iter().filter(|(depth, _)| Some(*depth) == nearest).map(|(_, member)| member));
        }
        Ok(found)
    }

    /// Puts each function's body in the place of its prototypes.
    fn without_prototypes(&self, symbols: Vec<Symbol>) -> Result<Vec<Symbol>> {
        let body_of = |symbol: Symbol| {
            let may_be_prototype = symbol.end.line - symbol.position.line < 20 && symbol.kind != SymbolKind::File;
            let declared = if may_be_prototype { self.declared_by(&symbol)? } else { None };
            declared.map_or(Ok(symbol), |body| self.store.symbol(body))
        };
        symbols.into_iter().map(body_of).collect()
    }

    /// Sources before tests, and types and functions before variables.
    fn in_order(&self, symbols: Vec<Symbol>) -> Result<Vec<Symbol>> {
        let mut keyed = Vec::new();
        for symbol in symbols {
            let file = self.file_of(symbol.id)?;
            keyed.push(((file.is_secondary(), symbol.kind.is_data(), file, symbol.position), symbol));
        }
        keyed.sort_by(|a, b| a.0.cmp(&b.0));
        keyed.dedup_by_key(|(_, symbol)| symbol.id);
        Ok(keyed.into_iter().map(|(_, symbol)| symbol).collect())
    }

    /// The symbols whose names are most like one that matched nothing.
    pub fn near(&self, query: &str) -> Result<Vec<Symbol>> {
        let is_path = self.adapters.for_source(query).is_some();
        let wanted =
            if is_path { name_of(query) } else { segments(query).last().copied().unwrap_or_default() }.to_lowercase();
        let likeness = |name: &str| {
            let name = name.to_lowercase();
            let shorter = name.len().min(wanted.len()) as f64 / name.len().max(wanted.len()) as f64;
            match name.contains(&wanted) {
                true => NEAR_ENOUGH + shorter * (1.0 - NEAR_ENOUGH),
                false if shorter < NEAR_ENOUGH => 0.0,
                false => strsim::normalized_damerau_levenshtein(&name, &wanted),
            }
        };
        let mut names = Vec::new();
        for name in self.store.names()?.into_iter().filter(|_| !wanted.is_empty()) {
            self.store.cancellation().check()?;
            names.extend(Some((likeness(&name), name)).filter(|(score, _)| *score >= NEAR_ENOUGH));
        }
        names.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
        let mut near = Vec::new();
        for (_, name) in names.iter().take(NEAR_MATCHES) {
            let mut same_named = self.in_order(self.store.symbols_named(name)?)?;
            if query != name && query.len() < 200 {
                same_named.sort_by_cached_key(|symbol| strsim::levenshtein(&symbol.qualified, query));
            }
            near.extend(same_named);
        }
        near.truncate(NEAR_MATCHES);
        Ok(near)
    }
}

fn segments(name: &str) -> Vec<&str> {
    let parts = name.split(['.', ':', '\\']).flat_map(|part| part.split("->"));
    // `Class#method` is a spelling too, but `#private` is a name.
    let parts = parts
        .flat_map(|part| part.split_once('#').filter(|(owner, _)| !owner.is_empty()).map_or([part, ""], Into::into));
    parts.filter(|part| !part.is_empty()).collect()
}

/// The symbols whose names are on a line, or else the innermost one around it.
pub fn at_line(symbols: Vec<Symbol>, line: u32) -> Vec<Symbol> {
    let (named, others): (Vec<_>, Vec<_>) =
        symbols.into_iter().partition(|symbol| symbol.position.line == line && symbol.kind != SymbolKind::File);
    let around = others.into_iter().filter(|symbol| (symbol.start.line..=symbol.end.line).contains(&line));
    if named.is_empty() { Vec::from_iter(around.max_by_key(|symbol| (symbol.start, symbol.kind))) } else { named }
}
