//! The servers that run beside an adapter's usual one, each for a language that the usual one cannot read.
//!
//! A partner that is missing or fails costs only the answers about its own files.

use super::LanguageServer;
use crate::base::{RelPath, RelPathBuf};
use crate::servers::{Document, Problem, Reply};

pub struct Partner {
    pub reads: Box<dyn Fn(&RelPath) -> bool + Send>,
    /// `None` if it is turned off, or if the project has no file for it.
    pub server: Option<Result<LanguageServer, Problem>>,
}

#[derive(Default)]
pub struct Partners {
    all: Vec<Partner>,
    /// A partner that was not started has a file now.
    has_new_work: bool,
}

impl Partners {
    pub fn add(&mut self, partner: Partner) {
        self.all.push(partner);
    }

    /// The number of the partner that is asked about a file.
    pub fn reader_of(&self, path: &RelPath) -> Option<usize> {
        self.all.iter().position(|partner| (partner.reads)(path))
    }

    pub fn ask(&mut self, number: usize, documents: &[Document]) -> Vec<Vec<Reply>> {
        let silence = |document: &Document| vec![Reply::Locations(Vec::new()); document.questions.len()];
        let replies = self.all.get_mut(number).and_then(|partner| partner.attempt(|server| server.ask(documents)));
        replies.unwrap_or_else(|| documents.iter().map(silence).collect())
    }

    /// Each hears of all files, since its own import the others.
    pub fn files_changed(&mut self, created: &[RelPathBuf], changed: &[RelPathBuf], deleted: &[RelPathBuf]) {
        for partner in &mut self.all {
            self.has_new_work |= partner.server.is_none() && created.iter().any(|path| (partner.reads)(path));
            partner.attempt(|server| server.files_changed(created, changed, deleted));
        }
    }

    pub fn needs_restart(&self) -> bool {
        self.has_new_work || self.started().flatten().any(LanguageServer::needs_restart)
    }

    pub fn warnings(&self) -> Vec<Problem> {
        let failure = |Problem { cause, remedy }: &Problem| {
            vec![Problem::new(cause, format!("{remedy}; `callweave index --rebuild` then asks about its files"))]
        };
        self.started().flat_map(|server| server.as_ref().map_or_else(failure, LanguageServer::warnings)).collect()
    }

    fn started(&self) -> impl Iterator<Item = &Result<LanguageServer, Problem>> {
        self.all.iter().filter_map(|partner| partner.server.as_ref())
    }
}

impl Partner {
    /// A failure ends the server, and takes its place.
    fn attempt<T>(&mut self, work: impl FnOnce(&mut LanguageServer) -> Result<T, Problem>) -> Option<T> {
        let result = work(self.server.as_mut()?.as_mut().ok()?);
        result.map_err(|problem| self.server = Some(Err(problem))).ok()
    }
}
