//! Asks a server for the uses of symbols whose namesakes are unresolved, to find those that `definition` missed.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::time::Instant;

use anyhow::Result;

use super::answers::{Answer, Answers, ExtraUse, SiteKey, Verdict};
use super::interview::{Halt, Interview};
use crate::adapter::Adapter;
use crate::bridge::{Location, Question, QuestionKind, Reply, Session};
use crate::link::File;
use crate::model::{Evidence, FileId, Position, Symbol, SymbolId};

impl Interview<'_> {
    /// Asks for the references of the symbols that have unresolved namesakes, the rarest names first, until `deadline`.
    pub fn search_references(
        &mut self,
        adapter: &Adapter,
        session: &mut Session,
        deadline: Instant,
    ) -> Result<(), Halt> {
        let mut groups = Vec::new();
        for name in std::mem::take(&mut self.unresolved) {
            groups.push(self.index.store().symbols_named(&name)?);
        }
        groups.sort_by_key(Vec::len);
        let mut found: BTreeMap<FileId, Answers> = BTreeMap::new();
        for symbol in groups.iter().flatten().take_while(|_| Instant::now() < deadline) {
            let file = symbol.id.file().and_then(|id| self.program.file(id));
            let Some(file) = file.filter(|file| file.adapter.name == adapter.name && adapter.can_serve(&file.path))
            else {
                continue;
            };
            let document =
                self.document(file, vec![Question { kind: QuestionKind::References, position: symbol.position }])?;
            if let Some(Reply::Locations(locations)) = self.send(&[document], session)?.concat().first() {
                locations.iter().try_for_each(|location| self.note_reference(symbol, location, &mut found))?;
            }
        }
        let files = found.into_iter().filter_map(|(id, answers)| Some((self.program.file(id)?, answers)));
        self.store(&files.collect::<Vec<_>>(), false)
    }

    /// Keeps a reference if `definition` was silent there, or if extraction saw nothing there at all.
    fn note_reference(
        &self,
        symbol: &Symbol,
        location: &Location,
        found: &mut BTreeMap<FileId, Answers>,
    ) -> Result<()> {
        let Location::Project { path, position } = location else { return Ok(()) };
        let Some((file, Some(id))) = self.program.file_at(path).map(|file| (file, file.id)) else { return Ok(()) };
        let (facts, offset) = (&file.facts, file.facts.lines.offset(*position));
        let site = facts.sites.iter().position(|site| Some(site.at) == offset);
        let is_listed = |target| {
            anyhow::Ok(self.index.store().uses_on_line(id, position.line)?.iter().any(|known| {
                known.position == *position && known.target == target && known.evidence == Evidence::Unresolved
            }))
        };
        let is_new = match site {
            Some(_) => is_listed(SymbolId::unresolved(&symbol.name))?,
            None => {
                facts.defs.iter().all(|def| Some(def.at) != offset) && self.is_written_at(file, *position, &symbol.name)
            }
        };
        if !is_new {
            return Ok(());
        }
        let answers = match found.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => slot.insert(self.answers_of(id)?),
        };
        if let Some(site) = site {
            let answer = Answer { verdict: Verdict::Symbols(vec![symbol.id]), is_demoted: false };
            answers.sites.insert(SiteKey::all(file)[site], answer);
            return Ok(());
        }
        let around =
            self.index.store().symbols_in(id)?.into_iter().filter(|outer| (outer.start..outer.end).contains(position));
        let caller = around
            .max_by_key(|outer| (outer.start, outer.id.key() != 0))
            .map_or(SymbolId::of_file(id), |outer| outer.id);
        let extra = ExtraUse { caller, position: *position, length: symbol.name.len() as u32, target: symbol.id };
        if !answers.extra_uses.contains(&extra) {
            answers.extra_uses.push(extra);
        }
        Ok(())
    }

    fn is_written_at(&self, file: &File, position: Position, name: &str) -> bool {
        let text = self.index.workspace.text(&file.path, self.index.adapters);
        text.is_some_and(|text| {
            text.line(position.line).get(position.column as usize..).is_some_and(|rest| rest.starts_with(name))
        })
    }
}
