//! How definitions relate within the text: what holds a symbol, what it holds, and which body a prototype declares.

use std::rc::Rc;

use anyhow::Result;

use super::order;
use crate::base::{FileId, Position, Role, Symbol, SymbolId, SymbolKind};
use crate::query::snapshot::Snapshot;

/// The symbol that directly holds this one, if it is in the same file.
pub fn container_of(snapshot: &Snapshot, symbol: &Symbol) -> Result<Option<Rc<Symbol>>> {
    let (Some(path), Some(file)) = (symbol.container().strip_suffix('.'), symbol.id.file()) else {
        return Ok(None);
    };
    let (container, name) = path.split_at(path.rfind('.').map_or(0, |dot| dot + 1));
    snapshot.store.members(file, container, name)?.first().map(|&id| snapshot.symbol(id)).transpose()
}

/// A symbol's container, which for a method may be a type in another file of its folder.
pub fn owner_of(snapshot: &Snapshot, symbol: &Symbol) -> Result<Option<Rc<Symbol>>> {
    let own = container_of(snapshot, symbol)?;
    let Some(name) = symbol.container().rsplit('.').nth(1).filter(|_| own.is_none()) else { return Ok(own) };
    let folder = |id| anyhow::Ok(snapshot.file_of(id)?.path.parent().to_owned());
    for other in order::by_likelihood(snapshot, snapshot.store.symbols_named(name)?)?
        .into_iter()
        .filter(|other| other.kind.is_type())
    {
        if folder(other.id)? == folder(symbol.id)? {
            return Ok(Some(Rc::new(other)));
        }
    }
    Ok(None)
}

/// What a file, module or type defines in its own file, in the order in which it is written.
pub fn contents_of(snapshot: &Snapshot, symbol: &Symbol) -> Result<Vec<Symbol>> {
    let Some(file) = symbol.id.file().filter(|_| symbol.kind.is_container()) else { return Ok(Vec::new()) };
    let prefix = if symbol.kind == SymbolKind::File { String::new() } else { format!("{}.", symbol.qualified) };
    let mut contents = snapshot.store.symbols_in(file)?;
    contents.retain(|member| member.kind != SymbolKind::File && member.qualified.starts_with(&prefix));
    contents.sort_by_key(|member| member.position);
    Ok(contents)
}

/// In reading order, without the symbol that stands for the file.
pub fn in_file(snapshot: &Snapshot, file: FileId) -> Result<Vec<Symbol>> {
    let mut symbols = snapshot.store.symbols_in(file)?;
    symbols.retain(|symbol| symbol.kind != SymbolKind::File);
    symbols.sort_by_key(|symbol| (symbol.start, std::cmp::Reverse(symbol.end), symbol.position));
    Ok(symbols)
}

/// The setter that the same word defines, as Ruby's `attr_accessor :title` defines `title=`.
pub fn setters_of(snapshot: &Snapshot, getter: &Symbol) -> Result<Vec<SymbolId>> {
    let Some(file) = getter.id.file() else { return Ok(Vec::new()) };
    let setters = snapshot.store.members(file, getter.container(), &format!("{}=", getter.name))?;
    let setters = setters.into_iter().map(|setter| snapshot.symbol(setter)).collect::<Result<Vec<_>>>()?;
    Ok(setters.iter().filter(|setter| setter.position == getter.position).map(|setter| setter.id).collect())
}

/// The innermost symbol around a place. A field that a function sets counts as part of that function.
pub fn enclosing(snapshot: &Snapshot, file: FileId, position: Position) -> Result<Option<Rc<Symbol>>> {
    let outline = snapshot.outline(file)?;
    let mut around = outline.around(position).map(|entry| &entry.item);
    let innermost = around.next();
    let function = around.find(|outer| !outer.kind.is_data()).filter(|outer| is_callable(outer.kind));
    Ok(function.filter(|_| innermost.is_some_and(|inner| inner.kind.is_data())).or(innermost).cloned())
}

/// The function that a prototype or overload signature declares, or else the symbol itself.
pub fn body_of(snapshot: &Snapshot, symbol: &Symbol) -> Result<Rc<Symbol>> {
    snapshot.symbol(declared_by(snapshot, symbol)?.unwrap_or(symbol.id))
}

/// The function that a prototype declares. `None` for a symbol that is no prototype.
pub fn declared_by(snapshot: &Snapshot, symbol: &Symbol) -> Result<Option<SymbolId>> {
    let sites = snapshot.store.uses_by(symbol.id)?;
    let declared = sites.iter().find(|site| site.role == Role::Declaration && site.position == symbol.position);
    Ok(declared.map(|site| site.target))
}

pub fn is_callable(kind: SymbolKind) -> bool {
    use SymbolKind::{Constructor, Function, Macro, Method, Property, Test};
    matches!(kind, Function | Method | Constructor | Property | Macro | Test)
}
