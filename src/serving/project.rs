//! The project that a server answers from, kept off the thread that speaks the protocol.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};

use crate::index::{Index, Keeper, Stage};
use crate::query::Snapshot;
use crate::store::Store;
use crate::workspace::Workspace;

pub struct Project {
    /// `None` stands for the project around the current folder.
    root: Option<PathBuf>,
    uses_servers: bool,
    /// Empty while the root is refused. Each question tries again, and so can give the reason.
    keeper: Mutex<Option<Arc<Keeper>>>,
}

impl Project {
    /// Returns at once, and begins to index in the background.
    pub fn open(root: Option<PathBuf>, uses_servers: bool) -> Arc<Self> {
        let project = Arc::new(Self { root, uses_servers, keeper: Mutex::default() });
        let opening = project.clone();
        tokio::task::spawn_blocking(move || {
            if let Err(error) = opening.keeper() {
                tracing::warn!("{error:#}");
            }
        });
        project
    }

    /// Answers from the files as they are now. A panic becomes an error.
    pub async fn ask<T: Send + 'static>(
        self: &Arc<Self>,
        question: impl Fn(&Snapshot) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.off_thread(|project| project.answer(question)).await
    }

    /// Answers from what has been indexed so far, with a note that says so.
    pub async fn ask_at_once<T: Send + 'static>(
        self: &Arc<Self>,
        question: impl FnOnce(&Snapshot) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let activity = self.activity().unwrap_or_else(|| "just finishing".to_owned());
        let read =
            move |index: &Index, store: &Store| question(&Snapshot::new(index, store).while_updating(&activity)?);
        self.off_thread(|project| project.keeper()?.read_as_it_is(read)).await
    }

    /// What the update that questions are waiting for is doing, if there is one.
    pub fn activity(&self) -> Option<String> {
        self.keeper.try_lock().ok()?.as_ref()?.activity()
    }

    async fn off_thread<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let project = self.clone();
        let answer = tokio::task::spawn_blocking(move || work(&project)).await;
        answer.context("callweave failed on this question, which is a bug; others can still be asked")?
    }

    /// The work that is under way. It waits for nothing.
    pub fn stage(&self) -> Option<Stage> {
        self.keeper.try_lock().ok()?.as_ref()?.stage()
    }

    fn answer<T>(&self, question: impl Fn(&Snapshot) -> Result<T>) -> Result<T> {
        let keeper = self.keeper()?;
        let (answer, shown) = keeper.read(|index, store| {
            let snapshot = Snapshot::new(index, store);
            Ok((question(&snapshot)?, snapshot.files_shown()))
        })?;
        keeper.hasten(shown);
        Ok(answer)
    }

    fn keeper(&self) -> Result<Arc<Keeper>> {
        let mut slot = self.keeper.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(keeper) = &*slot {
            return Ok(keeper.clone());
        }
        let keeper = Keeper::start(Workspace::open(self.root.as_deref())?, self.uses_servers)?;
        Ok(slot.insert(Arc::new(keeper)).clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_fails_only_its_own_question() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("app.py"), "def run(): pass\n").unwrap();
        let project = Project::open(Some(folder.path().to_owned()), false);

        let error = project.ask::<()>(|_| panic!("on purpose")).await.unwrap_err();
        assert!(format!("{error:#}").contains("on purpose"), "{error:#}");
        assert_eq!(project.ask(|snapshot| Ok(snapshot.find("run")?.len())).await.unwrap(), 1);
    }
}
