//! One server's questions about one state of the index: what to ask, and storing what comes back.

use std::cell::Cell;

use std::time::SystemTime;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::answers::{Answer, Answers, SiteKey, Verdict};
use super::references::Search;
use super::replies::{is_out_of_sight, verdict};
use crate::base::{FileId, Role, SourceText, combine, hash};
use crate::index::Index;
use crate::index::update::file_table::Stored;
use crate::index::update::merge::{is_uncertain, link_file};
use crate::ir::facts::{Lookup, SiteId};
use crate::language::Adapter;
use crate::resolve::{File, Linker, Outcome, Program, Resolution};
use crate::servers::{Document, Location, Problem, Question, QuestionKind, Reply, Session};
use crate::store::{Packed, Store};
use crate::workspace::{Stamp, decode};

/// One certain site in this many is asked about anyway.
const SAMPLE_ONE_IN: u64 = 32;
/// How much of the project shows whether a server understands it.
const PROBED_FILES: usize = 8;
const PROBES_PER_FILE: usize = 8;

/// Why an interview ends early.
pub enum Halt {
    /// The files or the index have moved on, so the replies would be read against the wrong text.
    Outdated,
    Server(Problem),
    Failed(anyhow::Error),
}

impl From<anyhow::Error> for Halt {
    fn from(error: anyhow::Error) -> Self {
        Self::Failed(error)
    }
}

pub enum Topic {
    Site(SiteId, Resolution),
    /// The implementations of the method with this key.
    Method(u32),
}

impl Topic {
    fn syntax(&self) -> Option<&Resolution> {
        if let Self::Site(_, resolution) = self { Some(resolution) } else { None }
    }
}

/// The questions about one file.
pub struct Sheet<'p> {
    pub file: &'p File,
    pub topics: Vec<Topic>,
    /// What is known so far. An answer that is asked for again stays until the new one has come.
    answers: Answers,
}

pub struct Interview<'p> {
    pub index: &'p Index,
    stored: &'p Stored<'p>,
    pub program: &'p Program<'p>,
    generation: i64,
    /// The hashes of all symbols' names. An answer for any other name cannot lie in the project.
    names: FxHashSet<u64>,
    /// The hashes of the names whose symbols are known to be waiting for a search.
    pub searched: FxHashSet<u64>,
    /// How many definitions met an error.
    pub failed: Cell<usize>,
    /// The server does not understand the project, so its answers are guesses.
    pub is_unreliable: bool,
}

impl Index {
    /// Runs `work` on an interview about the current state of the index.
    pub fn interview<T>(&self, work: impl FnOnce(&mut Interview) -> Result<T, Halt>) -> Result<T, Halt> {
        let generation = self.store().generation()?;
        let stored = Stored::new(self)?;
        let program = Program::new(self.adapters, &stored.sources, Vec::new(), &stored);
        let names = self.store().names()?.into_iter().map(hash).collect();
        work(&mut Interview {
            index: self,
            stored: &stored,
            program: &program,
            generation,
            names,
            searched: FxHashSet::default(),
            failed: Cell::default(),
            is_unreliable: false,
        })
    }
}

impl<'p> Interview<'p> {
    /// Those that its servers can read.
    pub fn files_of(&self, adapter: &Adapter) -> Vec<FileId> {
        self.stored
            .sources
            .iter()
            .filter(|source| source.adapter.name == adapter.name && adapter.can_serve(&source.path))
            .map(|source| source.id)
            .collect()
    }

    /// The questions that a file has no current answer to.
    pub fn plan(&self, id: FileId) -> Result<Sheet<'p>, Halt> {
        let file = self.program.file(id).ok_or(Halt::Outdated)?;
        let mut known = self.answers_of(id)?;
        let mut sheet = Sheet { file, topics: Vec::new(), answers: Answers::default() };
        let stands = |answer: &Option<Answer>| {
            answer.as_ref().is_some_and(|answer| !answer.is_demoted && (self.is_unreliable || !answer.is_unreliable))
        };
        let mut linker = Linker::new(self.program, file);
        for (id, key) in file.facts.site_ids().zip(SiteKey::all(file)) {
            let (site, resolution) = (&file.facts[id], linker.resolve(id));
            let name = file.facts.name(site.name);
            let is_sampled = || combine(site.caller.into(), name.hash).is_multiple_of(SAMPLE_ONE_IN);
            let is_worthwhile = match site.lookup {
                Lookup::Module => false,
                _ if site.role == Role::Call
                    && file.adapter.manifest.types.needs_compiler
                    && resolution.outcome != Outcome::Local =>
                {
                    resolution.outcome == Outcome::Project
                        || self.names.contains(&name.hash)
                        || linker.is_renamed_import(id)
                }
                _ if resolution.outcome == Outcome::Project => {
                    is_uncertain(&resolution) || site.role == Role::Call && is_sampled()
                }
                _ => is_uncertain(&resolution) && (self.names.contains(&name.hash) || linker.is_renamed_import(id)),
            };
            if is_worthwhile {
                let answer = known.sites.remove(&key);
                sheet.topics.extend((!stands(&answer)).then_some(Topic::Site(id, resolution)));
                sheet.answers.sites.extend(answer.map(|answer| (key, answer)));
            }
        }
        for key in linker.interface_methods() {
            let answer = known.implementations.remove(&key);
            sheet.topics.extend((!stands(&answer)).then_some(Topic::Method(key)));
            sheet.answers.implementations.extend(answer.map(|answer| (key, answer)));
        }
        sheet.answers.extra_uses = known.extra_uses;
        Ok(sheet)
    }

    /// Questions about the calls in a file that `keep` accepts, whatever is known of them.
    pub fn sheet_of_calls(&self, id: FileId, mut keep: impl FnMut(&Resolution) -> bool) -> Result<Sheet<'p>, Halt> {
        let file = self.program.file(id).ok_or(Halt::Outdated)?;
        let mut linker = Linker::new(self.program, file);
        let calls = file.facts.site_ids().filter(|&site| file.facts[site].role == Role::Call);
        let resolved = calls.map(|site| (site, linker.resolve(site))).filter(|(_, resolution)| keep(resolution));
        let topics = resolved.map(|(site, resolution)| Topic::Site(site, resolution)).collect();
        Ok(Sheet { file, topics, answers: Answers::default() })
    }

    /// Asks about calls between files that the syntax is sure of. Returns how many were answered, and how many asked.
    pub fn probe(&self, adapter: &Adapter, session: &mut Session) -> Result<(usize, usize), Halt> {
        let files = self.files_of(adapter);
        let mut sheets = Vec::new();
        for &id in files.iter().step_by(files.len().div_ceil(PROBED_FILES * 3).max(1)) {
            let leads_elsewhere = |resolution: &Resolution| {
                let is_elsewhere = |file: FileId| file != id;
                !is_uncertain(resolution)
                    && !is_out_of_sight(self.program, resolution)
                    && resolution.targets.iter().any(|target| target.symbol.file().is_some_and(is_elsewhere))
            };
            let mut sheet = self.sheet_of_calls(id, leads_elsewhere)?;
            // Where an import is just a local variable, a server is right to stop there.
            let facts = &sheet.file.facts;
            let is_bare =
                |topic: &Topic| matches!(topic, Topic::Site(id, _) if matches!(facts[*id].lookup, Lookup::Lexical));
            sheet.topics.retain(|topic| !(adapter.manifest.scopes.declared_first && is_bare(topic)));
            sheet.topics.truncate(PROBES_PER_FILE);
            sheets.extend(Some(sheet).filter(|sheet| !sheet.topics.is_empty()));
        }
        let stride = sheets.len().div_ceil(PROBED_FILES).max(1);
        let sheets: Vec<_> = sheets.into_iter().step_by(stride).collect();
        let verdicts = self.ask(&sheets, session)?.concat();
        Ok((verdicts.iter().flatten().filter(|verdict| **verdict != Verdict::Nothing).count(), verdicts.len()))
    }

    /// One verdict for each topic of each sheet, or `None` where the server ran out of time.
    pub fn ask(&self, sheets: &[Sheet<'p>], session: &mut Session) -> Result<Vec<Vec<Option<Verdict>>>, Halt> {
        let asked: Vec<_> = sheets.iter().filter(|sheet| !sheet.topics.is_empty()).collect();
        let documents = asked.iter().map(|sheet| {
            let (mut document, mut linker) =
                (self.document(sheet.file, Vec::new())?, Linker::new(self.program, sheet.file));
            document.questions =
                sheet.topics.iter().map(|topic| question(&mut linker, sheet.file, &document.text, topic)).collect();
            Ok::<_, Halt>(document)
        });
        let replies = self.send(&documents.collect::<Result<Vec<_>, _>>()?, session)?;
        let topics = asked.iter().flat_map(|sheet| &sheet.topics);
        let failures = topics
            .zip(replies.iter().flatten())
            .filter(|(topic, reply)| topic.syntax().is_some() && **reply == Reply::Failed);
        self.failed.update(|failed| failed + failures.count());
        let mut replies = replies.into_iter();
        let verdicts_for = |sheet: &Sheet| {
            let replies = if sheet.topics.is_empty() { Vec::new() } else { replies.next().unwrap_or_default() };

            sheet
                .topics
                .iter()
                .zip(&replies)
                .map(|(topic, reply)| {
                    (*reply != Reply::TimedOut).then(|| verdict(self.program, sheet.file, reply, topic.syntax()))
                })
                .collect()
        };
        Ok(sheets.iter().map(verdicts_for).collect())
    }

    /// Stores the verdicts, and closes the files that have all of theirs. Returns the others.
    pub fn record(&mut self, sheets: Vec<Sheet<'p>>, verdicts: Vec<Vec<Option<Verdict>>>) -> Result<Vec<FileId>, Halt> {
        let (mut files, mut finished, mut unfinished, mut searches) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (Sheet { file, topics, mut answers }, verdicts) in sheets.into_iter().zip(verdicts) {
            if verdicts.contains(&None) { &mut unfinished } else { &mut finished }.extend(file.id);
            let keys = SiteKey::all(file);
            for (topic, verdict) in topics.into_iter().zip(verdicts) {
                let Some(verdict) = verdict else { continue };
                let is_silent = verdict == Verdict::Nothing;
                let answer = Answer { verdict, is_demoted: false, is_unreliable: self.is_unreliable };
                match topic {
                    Topic::Method(key) => answers.implementations.insert(key, answer),
                    Topic::Site(site, syntax) => {
                        if is_silent && !self.is_unreliable && syntax.outcome != Outcome::Project {
                            searches.extend(self.searches_for(file, file.facts.name(file.facts[site].name))?);
                        }
                        answers.sites.insert(keys[site.0 as usize], answer)
                    }
                };
            }
            searches.extend(answers.extra_uses.iter().filter(|extra| extra.is_demoted).map(|extra| Search {
                adapter: file.adapter.name,
                symbol: extra.target,
                namesakes: 0,
            }));
            files.push((file, answers));
        }
        self.store(&files, |store| {
            finished.iter().try_for_each(|&file| store.close_questions(file))?;
            searches.iter().try_for_each(|search| store.open_search(search.adapter, search.symbol, search.namesakes))
        })?;
        Ok(unfinished)
    }

    pub fn answers_of(&self, file: FileId) -> Result<Answers> {
        let packed = self.index.store().answers(file)?;
        packed.map_or_else(|| Ok(Answers::default()), |packed| packed.unpack())
    }

    /// `update_queues` runs in the same transaction.
    pub fn store(
        &self,
        files: &[(&'p File, Answers)],
        update_queues: impl FnOnce(&Store) -> Result<()>,
    ) -> Result<(), Halt> {
        let linked: Vec<_> = files
            .iter()
            .map(|(file, answers)| (file.id, link_file(self.program, file, Some(answers)), Packed::new(answers)))
            .collect();
        self.index.begin_writing(&crate::index::Quiet)?;
        let store = self.index.store();
        if store.generation()? != self.generation {
            store.roll_back();
            return Err(Halt::Outdated);
        }
        self.stored.check()?;
        for (id, links, answers) in linked.into_iter().filter_map(|(id, links, answers)| Some((id?, links, answers))) {
            store.put_answers(id, &answers?)?;
            store.put_links(id, &links)?;
        }
        update_queues(&store)?;
        Ok(store.commit()?)
    }

    pub fn document(&self, file: &File, questions: Vec<Question>) -> Result<Document, Halt> {
        let text = self.indexed_bytes(&file.path).and_then(decode).ok_or(Halt::Outdated)?;
        let language = file.adapter.language_of(&file.path, text.as_str());
        let language_id = language.map_or("", |language| language.server_id(&file.path)).to_owned();
        Ok(Document { path: file.path.clone(), language_id, text, questions })
    }

    pub fn send(&self, documents: &[Document], session: &mut Session) -> Result<Vec<Vec<Reply>>, Halt> {
        let replies = session.ask(documents).map_err(Halt::Server)?;
        let locations = replies
            .iter()
            .flatten()
            .filter_map(|reply| if let Reply::Locations(all) = reply { Some(all) } else { None });
        let paths = locations
            .flatten()
            .filter_map(|location| if let Location::Project { path, .. } = location { Some(path) } else { None });
        let paths: FxHashSet<&String> = paths.chain(documents.iter().map(|document| &document.path)).collect();
        if paths.into_iter().all(|path| self.is_as_indexed(path)) { Ok(replies) } else { Err(Halt::Outdated) }
    }

    fn is_as_indexed(&self, path: &str) -> bool {
        let Some(record) = self.stored.record(path).filter(|_| self.program.file_at(path).is_some()) else {
            return true;
        };
        let now = SystemTime::now();
        let metadata = self.index.workspace.root.join(path).symlink_metadata();
        metadata.is_ok_and(|metadata| Stamp(record.stamp).vouches_for(Stamp::of(&metadata, now)))
            || self.indexed_bytes(path).is_some()
    }

    /// A file's bytes, if they are the ones that were indexed.
    fn indexed_bytes(&self, path: &str) -> Option<Vec<u8>> {
        let (record, bytes) = (self.stored.record(path)?, std::fs::read(self.index.workspace.root.join(path)).ok()?);
        (hash(&bytes) as i64 == record.digest).then_some(bytes)
    }
}

fn question(linker: &mut Linker, file: &File, text: &SourceText, topic: &Topic) -> Question {
    let (kind, offset) = match *topic {
        Topic::Site(site, _) if file.adapter.manifest.types.constructor_at_arguments && linker.constructs(site) => {
            let (name, rest) =
                (file.facts[site].at, text.as_str().get(file.facts[site].at as usize..).unwrap_or_default());
            let opening = rest.find(['(', '{', ';']).filter(|&at| !rest[at..].starts_with(';'));
            (QuestionKind::Definition, name + opening.unwrap_or(0) as u32)
        }
        Topic::Site(site, _) => (QuestionKind::Definition, file.facts[site].at),
        Topic::Method(key) => (QuestionKind::Implementation, file.symbol(key).map_or(0, |def| file.facts[def].at)),
    };
    Question { kind, position: file.facts.lines.position(offset) }
}
