//! Reads the symbols that have a name, or that hold a string.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::files::read_file;
use super::reading::{Form, Reading, dependents_of};
use super::window::Window;
use crate::base::{Symbol, SymbolKind};
use crate::query::answer::{Answer, Definition, Doubts, MAX_MATCHES, Page, counted, text_caveats};
use crate::query::find;
use crate::query::lookup::source;
use crate::query::occurrences::{Census, Class};
use crate::query::snapshot::Snapshot;

/// How many lines are given on each side of a place that is in no function.
pub const CONTEXT_LINES: u32 = 10;

/// Reads each symbol that has this name, or else each setting.
pub fn read_symbol(snapshot: &Snapshot, query: &str, window: Window, budget: usize) -> Result<Answer<Reading>> {
    let mut symbols = find::symbols(snapshot, query)?;
    if symbols.is_empty() {
        symbols = find::settings_named(snapshot, query)?;
    }
    let page = Page::new(window.limit, None);
    let mut answer =
        Answer::fitted(snapshot, query, &symbols, page, 0, |it, _| reading_of(snapshot, it, window, budget))?;
    let mut files = FxHashSet::default();
    answer.matches.iter_mut().for_each(|reading| reading.names_dependents = files.insert(reading.file.clone()));
    // The graph's caveats do not apply to source that was found and is shown verbatim.
    let doubts = if answer.is_found() { Doubts::NONE } else { Doubts::ALL };
    answer.with_caveats(snapshot, doubts)
}

/// Reads each function that has the string, and elsewhere the lines around it.
pub fn read_around(
    snapshot: &Snapshot,
    query: &str,
    literal: &str,
    window: Window,
    budget: usize,
) -> Result<Answer<Reading>> {
    let census = Census::of_literal(snapshot, literal)?;
    let is_exact = |class| matches!(class, Class::Written | Class::Matched);
    let has_exact = census.entries.iter().any(|entry| is_exact(entry.class));
    let wanted = census.entries.iter().filter(|it| if has_exact { is_exact(it.class) } else { it.class.is_lead() });
    let (hits, mut readings, mut spent) =
        (wanted.map(|entry| &entry.hit).collect::<Vec<_>>(), Vec::<Reading>::new(), 0);
    let mut left = 0;
    for hit in hits {
        let (file, line) = (&hit.file.info.path, hit.position.line);
        if readings.iter().any(|reading| reading.file == *file && reading.lines.has(line)) {
            continue;
        }
        if spent >= budget || readings.len() == MAX_MATCHES {
            left += 1;
            continue;
        }
        let function: Option<Rc<Symbol>> = hit.enclosing(snapshot)?.filter(|symbol| !symbol.kind.is_container());
        let around = line.saturating_sub(CONTEXT_LINES).max(1)..=line + CONTEXT_LINES;
        let own = match function {
            Some(function) => vec![reading_of(snapshot, &function, window, budget - spent)?],
            None => read_file(snapshot, file.as_str(), Some(&around), Window::default(), budget - spent)?.matches,
        };
        spent += own.iter().map(|reading| reading.lines.bytes()).sum::<usize>();
        readings.extend(own.into_iter().map(|reading| Reading { names_dependents: false, ..reading }));
    }
    let mut answer = Answer::plain(query, readings.len() + left, readings);
    answer.reason = (answer.total == 0).then(|| "No code or template has this string.".to_owned());
    let more = format!("The string is in {} more; its references list them.", counted(left, "place"));
    answer.notes = (left > 0).then_some(more).into_iter().chain(text_caveats(snapshot, &census.coverage)).collect();
    answer.with_caveats(snapshot, Doubts::NONE)
}

fn reading_of(snapshot: &Snapshot, symbol: &Symbol, window: Window, budget: usize) -> Result<Reading> {
    let is_outline = window.symbols_only && symbol.kind.is_container();
    let all = if is_outline { source::outline_of(snapshot, symbol)? } else { source::text_of(snapshot, symbol)? }.0;
    let total = all.len();
    let (offset, lines) = window.select(all.into_iter(), budget);
    let source_file = symbol.id.file().filter(|_| symbol.kind != SymbolKind::Setting);
    Ok(Reading {
        file: snapshot.file_of(symbol.id)?.path.clone(),
        symbol: Some(Definition::new(snapshot, symbol)?),
        form: match symbol.kind {
            SymbolKind::Setting => Form::SettingNames,
            _ if is_outline => Form::Outline,
            _ => Form::Source,
        },
        dependents: source_file.map(|file| dependents_of(snapshot, file)).transpose()?,
        total,
        offset,
        next_offset: None,
        lines,
        range_end: None,
        names_dependents: true,
    })
}
