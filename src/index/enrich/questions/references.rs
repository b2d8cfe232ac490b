//! Asks a server for the uses of symbols whose name has unresolved sites, to find those that `definition` missed.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use crate::base::{Evidence, FileId, Position, Role, Symbol, SymbolId, SymbolKind};
use crate::index::answers::{ExtraUse, Finding, ServerAnswer, ServerAnswers, SiteKey};
use crate::index::enrich::context::{EnrichContext, EnrichError};
use crate::ir::facts::Name;
use crate::resolve::File;
use crate::servers::{LanguageServer, Location, Question, QuestionKind, Reply};

/// Each symbol of a name costs a search of the whole project, so the sites of a more common name just stay listed as
/// possible.
const MAX_SAME_NAMED: usize = 16;

/// A symbol whose references are to be asked for.
pub struct ReferenceSearch {
    pub adapter: &'static str,
    pub symbol: SymbolId,
    pub same_named: usize,
}

/// The searches that may settle a site of this name in `file`, unless they have been planned already.
pub fn searches_for(context: &mut EnrichContext, file: &File, name: Name) -> Result<Vec<ReferenceSearch>> {
    if !context.searched.insert(name.hash) {
        return Ok(Vec::new());
    }
    let mut symbols = context.index.store().symbols_named(name.text)?;
    symbols.retain(|symbol| !symbol.is_generated && symbol.kind != SymbolKind::Table);
    let search =
        |symbol: &Symbol| ReferenceSearch { adapter: file.adapter.name, symbol: symbol.id, same_named: symbols.len() };
    Ok(symbols.iter().filter(|_| symbols.len() <= MAX_SAME_NAMED).map(search).collect())
}

/// Searches for these symbols until `deadline`, and leaves the rest in the queue. Returns those that timed out, which
/// stay in the queue too.
pub fn search_references(
    context: &EnrichContext,
    symbols: &[SymbolId],
    server: &mut LanguageServer,
    deadline: Instant,
) -> Result<Vec<SymbolId>, EnrichError> {
    let mut by_file: BTreeMap<FileId, ServerAnswers> = BTreeMap::new();
    let (mut finished, mut unfinished) = (Vec::new(), Vec::new());
    for &symbol in symbols.iter().take_while(|_| Instant::now() < deadline) {
        if search(context, symbol, server, &mut by_file)? { &mut finished } else { &mut unfinished }.push(symbol);
    }
    let files: Vec<_> =
        by_file.into_iter().filter_map(|(id, answers)| Some((context.program.file(id)?, answers))).collect();
    context.store(&files, |store| finished.iter().try_for_each(|&symbol| store.close_search(symbol)))?;
    Ok(unfinished)
}

/// Returns false if the server ran out of time.
fn search(
    context: &EnrichContext,
    id: SymbolId,
    server: &mut LanguageServer,
    by_file: &mut BTreeMap<FileId, ServerAnswers>,
) -> Result<bool, EnrichError> {
    let file = id.file().and_then(|file| context.program.file(file));
    let can_be_asked = |file: &Arc<File>| {
        file.symbol(id.key()).is_some() && file.adapter.can_serve(&file.path) && server.can(QuestionKind::References)
    };
    let Some(file) = file.filter(can_be_asked) else { return Ok(true) };
    let symbol = context.index.store().symbol(id)?;
    let document =
        context.document(&file, vec![Question { kind: QuestionKind::References, position: symbol.position }])?;
    let locations = match context.send(&[document], server)?.concat().pop() {
        Some(Reply::Locations(locations)) => locations,
        reply => return Ok(reply != Some(Reply::TimedOut)),
    };
    // The reply takes the place of the last one.
    let uses = context.index.store().uses_of(id)?;
    let demoted = uses.iter().filter(|known| known.role == Role::Reference && known.evidence == Evidence::Inferred);
    for file in demoted.filter_map(|known| known.caller.file()) {
        answers_among(context, by_file, file)?.extra_uses.retain(|extra| extra.target != id);
    }
    locations.iter().try_for_each(|location| note_reference(context, &symbol, location, by_file))?;
    Ok(true)
}

fn answers_among<'f>(
    context: &EnrichContext,
    by_file: &'f mut BTreeMap<FileId, ServerAnswers>,
    file: FileId,
) -> Result<&'f mut ServerAnswers> {
    Ok(match by_file.entry(file) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(slot) => slot.insert(context.answers_of(file)?),
    })
}

/// Keeps a reference if `definition` was silent there, or if extraction saw nothing there at all.
fn note_reference(
    context: &EnrichContext,
    symbol: &Symbol,
    location: &Location,
    by_file: &mut BTreeMap<FileId, ServerAnswers>,
) -> Result<()> {
    let Location::Project { path, position } = location else { return Ok(()) };
    let Some((Some(id), file)) = context.program.file_at(path).map(|file| (file.id, file)) else { return Ok(()) };
    let (facts, offset) = (&file.facts, file.facts.lines.offset(*position));
    let site = facts.sites.iter().position(|site| Some(site.at) == offset);
    let is_listed = |target| {
        anyhow::Ok(context.index.store().uses_on_line(id, position.line)?.iter().any(|known| {
            known.position == *position && known.target == target && known.evidence == Evidence::Unresolved
        }))
    };
    let is_new = match site {
        Some(_) => is_listed(SymbolId::unresolved(&symbol.name))?,
        None => {
            facts.defs.iter().all(|def| Some(def.at) != offset)
                && is_written_at(context, &file, *position, &symbol.name)
        }
    };
    if !is_new {
        return Ok(());
    }
    let answers = answers_among(context, by_file, id)?;
    if let Some(site) = site {
        let answer =
            ServerAnswer { finding: Finding::Symbols(vec![symbol.id]), is_demoted: false, is_unreliable: false };
        answers.sites.insert(SiteKey::all(&file)[site], answer);
        return Ok(());
    }
    let around =
        context.index.store().symbols_in(id)?.into_iter().filter(|outer| (outer.start..outer.end).contains(position));
    let caller =
        around.max_by_key(|outer| (outer.start, outer.id.key() != 0)).map_or(SymbolId::of_file(id), |outer| outer.id);
    let extra = ExtraUse {
        caller,
        position: *position,
        length: symbol.name.len() as u32,
        target: symbol.id,
        is_demoted: false,
    };
    if !answers.extra_uses.contains(&extra) {
        answers.extra_uses.push(extra);
    }
    Ok(())
}

fn is_written_at(context: &EnrichContext, file: &File, position: Position, name: &str) -> bool {
    let text = context.index.workspace.text(&file.path, context.index.adapters);
    text.is_some_and(|text| {
        text.line(position.line).get(position.column as usize..).is_some_and(|rest| rest.starts_with(name))
    })
}
