//! One server's questions about one state of the index: what to ask, and storing what comes back.

use std::cell::Cell;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::references::Search;
use super::replies::{finding, is_out_of_sight};
use crate::base::{FileId, Role, SourceText, combine, hash};
use crate::index::Index;
use crate::index::answers::{Answer, Answers, Finding, SiteKey};
use crate::index::file_table::FileTable;
use crate::index::merge::{is_renamed_import, is_uncertain, link_file};
use crate::ir::facts::{DefId, DefKind, Lookup, SiteId};
use crate::language::Adapter;
use crate::resolve::{Db, File, Linker, Outcome, Program, Resolution};
use crate::servers::{Document, LanguageServer, Location, Problem, Question, QuestionKind, Reply};
use crate::store::{Packed, Store};
use crate::workspace::{Stamp, decode};

/// One certain site in this many is asked about anyway.
const SAMPLE_ONE_IN: u64 = 32;
/// How much of the project shows whether a server understands it.
const PROBED_FILES: usize = 8;
const PROBES_PER_FILE: usize = 8;

/// Why a batch ends early.
pub enum BatchError {
    /// The files or the index have moved on, so the replies would be read against the wrong text.
    Outdated,
    Server(Problem),
    Failed(anyhow::Error),
}

impl From<anyhow::Error> for BatchError {
    fn from(error: anyhow::Error) -> Self {
        Self::Failed(error)
    }
}

pub enum Request {
    Site(SiteId, Resolution),
    /// The implementations of the method with this key.
    Method(u32),
}

impl Request {
    fn syntax(&self) -> Option<&Resolution> {
        if let Self::Site(_, resolution) = self { Some(resolution) } else { None }
    }
}

/// The questions about one file.
pub struct FilePlan {
    pub file: Arc<File>,
    pub requests: Vec<Request>,
    /// What is known so far. An answer that is asked for again stays until the new one has come.
    answers: Answers,
}

pub struct Batch<'p> {
    pub index: &'p Index,
    table: &'p FileTable<'p>,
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
    /// Runs `work` on a batch about the current state of the index.
    pub fn batch<T>(&self, work: impl FnOnce(&mut Batch) -> Result<T, BatchError>) -> Result<T, BatchError> {
        let generation = self.store().generation()?;
        let table = FileTable::new(self)?;
        let program = Program::new(self.adapters, &table.sources, Vec::new(), &table);
        let names = self.store().names()?.into_iter().map(hash).collect();
        work(&mut Batch {
            index: self,
            table: &table,
            program: &program,
            generation,
            names,
            searched: FxHashSet::default(),
            failed: Cell::default(),
            is_unreliable: false,
        })
    }
}

impl Batch<'_> {
    /// Those that its servers can read.
    pub fn files_of(&self, adapter: &Adapter) -> Vec<FileId> {
        self.table
            .sources
            .iter()
            .filter(|source| source.adapter.name == adapter.name && adapter.can_serve(&source.path))
            .map(|source| source.id)
            .collect()
    }

    /// The questions that a file has no current answer to.
    pub fn plan(&self, id: FileId) -> Result<FilePlan, BatchError> {
        let file = self.program.file(id).ok_or(BatchError::Outdated)?;
        let mut known = self.answers_of(id)?;
        let mut plan = FilePlan { file: file.clone(), requests: Vec::new(), answers: Answers::default() };
        let stands = |answer: &Option<Answer>| {
            answer.as_ref().is_some_and(|answer| !answer.is_demoted && (self.is_unreliable || !answer.is_unreliable))
        };
        let db = Db::new(self.program, file.clone());
        let linker = Linker::new(&db);
        for (id, key) in file.facts.site_ids().zip(SiteKey::all(&file)) {
            let (site, resolution) = (&file.facts[id], linker.resolve(id));
            let name = file.facts.name(site.name);
            let is_sampled = || combine(site.caller.into(), name.hash).is_multiple_of(SAMPLE_ONE_IN);
            let is_worthwhile = match site.lookup {
                Lookup::Module => false,
                _ if site.role == Role::Call
                    && file.adapter.spec.questions.every_call
                    && resolution.outcome != Outcome::Local =>
                {
                    resolution.outcome == Outcome::Project
                        || self.names.contains(&name.hash)
                        || is_renamed_import(&file, id)
                }
                _ if resolution.outcome == Outcome::Project => {
                    is_uncertain(&resolution) || site.role == Role::Call && is_sampled()
                }
                _ => is_uncertain(&resolution) && (self.names.contains(&name.hash) || is_renamed_import(&file, id)),
            };
            if is_worthwhile {
                let answer = known.sites.remove(&key);
                plan.requests.extend((!stands(&answer)).then_some(Request::Site(id, resolution)));
                plan.answers.sites.extend(answer.map(|answer| (key, answer)));
            }
        }
        for key in interface_methods(&file) {
            let answer = known.implementations.remove(&key);
            plan.requests.extend((!stands(&answer)).then_some(Request::Method(key)));
            plan.answers.implementations.extend(answer.map(|answer| (key, answer)));
        }
        plan.answers.extra_uses = known.extra_uses;
        Ok(plan)
    }

    /// Questions about the calls in a file that `keep` accepts, whatever is known of them.
    pub fn plan_calls(&self, id: FileId, mut keep: impl FnMut(&Resolution) -> bool) -> Result<FilePlan, BatchError> {
        let file = self.program.file(id).ok_or(BatchError::Outdated)?;
        let db = Db::new(self.program, file.clone());
        let linker = Linker::new(&db);
        let calls = file.facts.site_ids().filter(|&site| file.facts[site].role == Role::Call);
        let resolved = calls.map(|site| (site, linker.resolve(site))).filter(|(_, resolution)| keep(resolution));
        let requests = resolved.map(|(site, resolution)| Request::Site(site, resolution)).collect();
        Ok(FilePlan { file, requests, answers: Answers::default() })
    }

    /// Asks about calls between files that the syntax is sure of. Returns how many were answered, and how many asked.
    pub fn probe(&self, adapter: &Adapter, server: &mut LanguageServer) -> Result<(usize, usize), BatchError> {
        let files = self.files_of(adapter);
        let mut plans = Vec::new();
        for &id in files.iter().step_by(files.len().div_ceil(PROBED_FILES * 3).max(1)) {
            let leads_elsewhere = |resolution: &Resolution| {
                let is_elsewhere = |file: FileId| file != id;
                !is_uncertain(resolution)
                    && !is_out_of_sight(self.program, resolution)
                    && resolution.targets.iter().any(|target| target.symbol.file().is_some_and(is_elsewhere))
            };
            let mut plan = self.plan_calls(id, leads_elsewhere)?;
            // Where an import is just a local variable, a server is right to stop there.
            let facts = &plan.file.facts;
            let is_bare = |request: &Request| matches!(request, Request::Site(id, _) if matches!(facts[*id].lookup, Lookup::Lexical));
            plan.requests.retain(|request| !(adapter.spec.questions.imports_are_locals && is_bare(request)));
            plan.requests.truncate(PROBES_PER_FILE);
            plans.extend(Some(plan).filter(|plan| !plan.requests.is_empty()));
        }
        let stride = plans.len().div_ceil(PROBED_FILES).max(1);
        let plans: Vec<_> = plans.into_iter().step_by(stride).collect();
        let findings = self.ask(&plans, server)?.concat();
        Ok((findings.iter().flatten().filter(|finding| **finding != Finding::Nothing).count(), findings.len()))
    }

    /// One finding for each request of each plan, or `None` where the server ran out of time.
    pub fn ask(
        &self,
        plans: &[FilePlan],
        server: &mut LanguageServer,
    ) -> Result<Vec<Vec<Option<Finding>>>, BatchError> {
        let asked: Vec<_> = plans.iter().filter(|plan| !plan.requests.is_empty()).collect();
        let documents = asked.iter().map(|plan| {
            let db = Db::new(self.program, plan.file.clone());
            let (mut document, linker) = (self.document(&plan.file, Vec::new())?, Linker::new(&db));
            document.questions =
                plan.requests.iter().map(|request| question(&linker, &plan.file, &document.text, request)).collect();
            Ok::<_, BatchError>(document)
        });
        let replies = self.send(&documents.collect::<Result<Vec<_>, _>>()?, server)?;
        let requests = asked.iter().flat_map(|plan| &plan.requests);
        let failures = requests
            .zip(replies.iter().flatten())
            .filter(|(request, reply)| request.syntax().is_some() && **reply == Reply::Failed);
        self.failed.update(|failed| failed + failures.count());
        let mut replies = replies.into_iter();
        let findings_for = |plan: &FilePlan| {
            let replies = if plan.requests.is_empty() { Vec::new() } else { replies.next().unwrap_or_default() };

            plan.requests
                .iter()
                .zip(&replies)
                .map(|(request, reply)| {
                    (*reply != Reply::TimedOut).then(|| finding(self.program, &plan.file, reply, request.syntax()))
                })
                .collect()
        };
        Ok(plans.iter().map(findings_for).collect())
    }

    /// Stores the findings, and closes the files that have all of theirs. Returns the others.
    pub fn record(
        &mut self,
        plans: Vec<FilePlan>,
        findings: Vec<Vec<Option<Finding>>>,
    ) -> Result<Vec<FileId>, BatchError> {
        let (mut files, mut finished, mut unfinished, mut searches) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (FilePlan { file, requests, mut answers }, findings) in plans.into_iter().zip(findings) {
            if findings.contains(&None) { &mut unfinished } else { &mut finished }.extend(file.id);
            let keys = SiteKey::all(&file);
            for (request, finding) in requests.into_iter().zip(findings) {
                let Some(finding) = finding else { continue };
                let is_silent = finding == Finding::Nothing;
                let answer = Answer { finding, is_demoted: false, is_unreliable: self.is_unreliable };
                match request {
                    Request::Method(key) => answers.implementations.insert(key, answer),
                    Request::Site(site, syntax) => {
                        if is_silent && !self.is_unreliable && syntax.outcome != Outcome::Project {
                            searches.extend(self.searches_for(&file, file.facts.name(file.facts[site].name))?);
                        }
                        answers.sites.insert(keys[site.0 as usize], answer)
                    }
                };
            }
            searches.extend(answers.extra_uses.iter().filter(|extra| extra.is_demoted).map(|extra| Search {
                adapter: file.adapter.name,
                symbol: extra.target,
                same_named: 0,
            }));
            files.push((file, answers));
        }
        self.store(&files, |store| {
            finished.iter().try_for_each(|&file| store.close_questions(file))?;
            searches.iter().try_for_each(|search| store.open_search(search.adapter, search.symbol, search.same_named))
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
        files: &[(Arc<File>, Answers)],
        update_queues: impl FnOnce(&Store) -> Result<()>,
    ) -> Result<(), BatchError> {
        let linked: Vec<_> = files
            .iter()
            .map(|(file, answers)| (file.id, link_file(self.program, file, Some(answers)), Packed::new(answers)))
            .collect();
        self.index.begin_writing(&crate::index::Quiet)?;
        let store = self.index.store();
        if store.generation()? != self.generation {
            store.roll_back();
            return Err(BatchError::Outdated);
        }
        self.table.check()?;
        for (id, links, answers) in linked.into_iter().filter_map(|(id, links, answers)| Some((id?, links, answers))) {
            store.put_answers(id, &answers?)?;
            store.put_links(id, &links)?;
        }
        update_queues(&store)?;
        Ok(store.commit()?)
    }

    pub fn document(&self, file: &File, questions: Vec<Question>) -> Result<Document, BatchError> {
        let text = self.indexed_bytes(&file.path).and_then(decode).ok_or(BatchError::Outdated)?;
        let language = file.adapter.language_of(&file.path, text.as_str());
        let language_id = language.map_or("", |language| language.server_id(&file.path)).to_owned();
        Ok(Document { path: file.path.clone(), language_id, text, questions })
    }

    pub fn send(&self, documents: &[Document], server: &mut LanguageServer) -> Result<Vec<Vec<Reply>>, BatchError> {
        let replies = server.ask(documents).map_err(BatchError::Server)?;
        let locations = replies
            .iter()
            .flatten()
            .filter_map(|reply| if let Reply::Locations(all) = reply { Some(all) } else { None });
        let paths = locations
            .flatten()
            .filter_map(|location| if let Location::Project { path, .. } = location { Some(path) } else { None });
        let paths: FxHashSet<&String> = paths.chain(documents.iter().map(|document| &document.path)).collect();
        if paths.into_iter().all(|path| self.is_as_indexed(path)) { Ok(replies) } else { Err(BatchError::Outdated) }
    }

    fn is_as_indexed(&self, path: &str) -> bool {
        let Some(record) = self.table.record(path).filter(|_| self.program.file_at(path).is_some()) else {
            return true;
        };
        let now = SystemTime::now();
        let metadata = self.index.workspace.root.join(path).symlink_metadata();
        metadata.is_ok_and(|metadata| Stamp(record.stamp).proves_unchanged(Stamp::of(&metadata, now)))
            || self.indexed_bytes(path).is_some()
    }

    /// A file's bytes, if they are the ones that were indexed.
    fn indexed_bytes(&self, path: &str) -> Option<Vec<u8>> {
        let (record, bytes) = (self.table.record(path)?, std::fs::read(self.index.workspace.root.join(path)).ok()?);
        (hash(&bytes) as i64 == record.digest).then_some(bytes)
    }
}

/// The keys of the methods whose implementers need not name their type, and so may be known only to a server.
fn interface_methods(file: &File) -> Vec<u32> {
    let (facts, call_method) = (&file.facts, file.adapter.spec.types.call_method.as_deref());
    let is_abstract = |&id: &DefId| {
        facts[id].symbol == Some(id)
            && facts[id].kind == DefKind::Function
            && facts.owner_of(id).is_some_and(|owner| facts[owner].kind == DefKind::Interface)
            && facts.name(facts[id].name).text != call_method.unwrap_or_default()
    };
    facts.def_ids().filter(is_abstract).map(|id| facts[id].key).collect()
}

fn question(linker: &Linker, file: &File, text: &SourceText, request: &Request) -> Question {
    let (kind, offset) = match *request {
        Request::Site(site, _) if file.adapter.spec.questions.constructor_at_arguments && linker.constructs(site) => {
            let (name, rest) =
                (file.facts[site].at, text.as_str().get(file.facts[site].at as usize..).unwrap_or_default());
            let opening = rest.find(['(', '{', ';']).filter(|&at| !rest[at..].starts_with(';'));
            (QuestionKind::Definition, name + opening.unwrap_or(0) as u32)
        }
        Request::Site(site, _) => (QuestionKind::Definition, file.facts[site].at),
        Request::Method(key) => (QuestionKind::Implementation, file.symbol(key).map_or(0, |def| file.facts[def].at)),
    };
    Question { kind, position: file.facts.lines.position(offset) }
}
