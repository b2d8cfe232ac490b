//! Whether what is written before a qualified name fits the symbol's file.

use anyhow::Result;

use super::segments;
use crate::base::SymbolId;
use crate::query::find::files::foreign::package_name;
use crate::query::snapshot::Snapshot;

/// Whether `modules` are folders of the symbol's file, in order, or the namespace that the file declares. The name of
/// its package may come before the folders.
pub fn hold(snapshot: &Snapshot, symbol: SymbolId, modules: &[&str]) -> Result<bool> {
    let file = snapshot.file_of(symbol)?;
    let (Some(id), Some(adapter)) = (symbol.file(), snapshot.adapters.for_source(&file.path)) else { return Ok(false) };
    let is_same = |written: &str, module: &str| {
        let is_capitalised = adapter.spec.modules.paths.ambient && written.eq_ignore_ascii_case(module);
        written == module || is_capitalised || written.contains('-') && written.replace('-', "_") == module
    };
    let are_folders = |modules: &[&str]| {
        let mut folders = file.path.as_str().split(['/', '.']);
        modules.iter().all(|module| folders.any(|folder| is_same(folder, module)))
    };
    if are_folders(modules) {
        return Ok(true);
    }
    if let Some(namespace) = &adapter.spec.traces.namespace {
        let text = snapshot.unshown_text(id)?;
        if namespace.first_group(text.as_str()).is_some_and(|declared| segments(declared).ends_with(modules)) {
            return Ok(true);
        }
    }
    let package = file.path.parents().find_map(|folder| package_name(snapshot, adapter, folder)).unwrap_or_default();
    let package: Vec<_> = package.split(['/', '.']).collect();
    Ok(modules.split_at_checked(package.len()).is_some_and(|(start, rest)| {
        package.iter().zip(start).all(|(own, module)| is_same(own, module)) && are_folders(rest)
    }))
}
