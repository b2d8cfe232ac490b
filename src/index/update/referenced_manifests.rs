//! Keeps the fields of the files that are manifests only because another names them, as in a tsconfig's `extends`.

use anyhow::{Context, Result};
use rustc_hash::FxHashSet;

use crate::base::RelPath;
use crate::index::Index;
use crate::language::Adapter;
use crate::language::modules::ManifestFile;
use crate::store::{DamageError, FileRecord};
use crate::workspace::{Decoded, Scan, Stamp};

/// Call it once the files of `scan` are stored in place of those `known`. Returns the adapters that see a change.
pub fn update(index: &Index, scan: &Scan, known: &[FileRecord], max_bytes: u32) -> Result<Vec<&'static str>> {
    let is_no_source = |path: &RelPath| index.adapters.for_source(path).is_none();
    let now: Vec<_> = scan.files.iter().filter(|scanned| is_no_source(&scanned.path)).collect();
    let before: Vec<_> = known.iter().filter(|record| is_no_source(&record.path)).collect();
    let mut pairs = now.iter().zip(&before);
    if now.len() == before.len()
        && pairs.all(|(it, old)| it.path == old.path && Stamp(old.stamp).proves_unchanged(it.stamp))
    {
        return Ok(Vec::new());
    }
    let mut changed = Vec::new();
    for adapter in index.adapters.iter().filter(|adapter| adapter.spec.modules.resolver.is_some()) {
        if update_for(index, adapter, scan, max_bytes)? {
            changed.push(adapter.name);
        }
    }
    Ok(changed)
}

fn update_for(index: &Index, adapter: &Adapter, scan: &Scan, max_bytes: u32) -> Result<bool> {
    let is_named = |path: &RelPath| index.adapters.for_manifest(path).iter().any(|reader| reader.name == adapter.name);

    let mut manifests = Vec::new();
    for (path, fields) in index.store().manifests(adapter.name)?.into_iter().filter(|(path, _)| is_named(path)) {
        manifests.push(ManifestFile { path, fields: serde_json::from_str(&fields).context(DamageError)? });
    }
    let (mut referenced, mut has_changed) = (FxHashSet::default(), false);
    loop {
        let mut new = adapter.manifests_referenced(&manifests, &|path| scan.file_at(path).is_some());
        new.retain(|path| !is_named(path) && referenced.insert(path.clone()));
        if new.is_empty() {
            break;
        }
        for path in new {
            let is_small = scan.file_at(&path).is_some_and(|scanned| scanned.size <= max_bytes.into());
            let bytes = is_small.then(|| std::fs::read(path.to_path(&index.workspace.root)).ok()).flatten();
            let fields =
                adapter.manifest_fields(&path, bytes.and_then(Decoded::new).as_ref().map(|it| it.text.as_str()));
            let record = index.store().file_at(&path)?.context(DamageError)?;
            has_changed |= index.store().set_manifest(record.id, adapter.name, Some(&fields.to_string()))?;
            manifests.push(ManifestFile { path, fields });
        }
    }
    let rows = index.store().manifest_files(adapter.name)?;
    for (id, _) in
        rows.iter().filter(|(_, path)| !path.as_ref().is_some_and(|it| is_named(it) || referenced.contains(it)))
    {
        has_changed |= index.store().set_manifest(*id, adapter.name, None)?;
    }
    Ok(has_changed)
}
