//! The project that a server answers from, kept off the thread that speaks the protocol.
//!
//! A question that waits holds no thread. Dropping its future cancels it, wherever it has got to.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};

use super::reader::IndexReader;
use super::{Indexer, Stage, UpdateState};
use crate::query::Snapshot;
use crate::store::Cancellation;

/// More than a host asks side by side, so that slow questions leave room for a quick one. Each has a thread and a
/// connection while it runs.
const MAX_RUNNING_QUESTIONS: usize = 8;

pub struct Project {
    /// Or why it could not be started.
    indexer: Result<Arc<Indexer>, String>,
    /// Questions queue here for their update.
    updating: Arc<Mutex<()>>,
    permits: Arc<Semaphore>,
    /// For questions that skip the update, since those that wait for it may hold all the others.
    spare_permits: Arc<Semaphore>,
}

impl Project {
    /// Returns at once, and begins to index in the background. `None` stands for the project around the current folder.
    pub fn open(root: Option<&Path>, uses_servers: bool) -> Arc<Self> {
        let indexer = Indexer::start(root, uses_servers).map(Arc::new);
        let indexer = indexer.map_err(|error| format!("cannot open the project: {error:#}"));
        let permits = || Arc::new(Semaphore::new(MAX_RUNNING_QUESTIONS));
        Arc::new(Self { indexer, updating: Arc::default(), permits: permits(), spare_permits: permits() })
    }

    /// Answers from the files as they are now.
    pub async fn ask<T: Send + 'static>(
        &self,
        question: impl Fn(&Snapshot) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.turn().await?.ask(question).await
    }

    /// Waits until a question can run, on an index that reflects the files as they are now.
    pub async fn turn(&self) -> Result<Turn> {
        let (asked, indexer) = (Instant::now(), self.indexer()?);
        let permit = self.permits.clone().acquire_owned().await?;
        let updating = self.updating.clone().lock_owned().await;
        // An update is of use to every later question, so it is finished even if this one is cancelled.
        let update = off_thread(move || {
            let _updating = updating;
            Ok((indexer.reader(asked)?, indexer))
        });
        let (reader, indexer) = update.await?;
        Ok(Turn { indexer, reader, pending: None, permit })
    }

    /// A turn on what has been indexed so far. The answer gets a note that says so.
    pub async fn turn_at_once(&self) -> Result<Turn> {
        let (indexer, permit) = (self.indexer()?, self.spare_permits.clone().acquire_owned().await?);
        let pending = Some(self.activity().unwrap_or_else(|| "just finishing".to_owned()));
        off_thread(move || Ok(Turn { reader: indexer.reader_at_once()?, indexer, pending, permit })).await
    }

    /// What the update that questions are waiting for is doing, if there is one.
    pub fn activity(&self) -> Option<String> {
        self.indexer.as_ref().ok()?.activity()
    }

    /// Which process holds up the update that questions are waiting for, if one does.
    pub fn obstacle(&self) -> Option<String> {
        self.indexer.as_ref().ok()?.obstacle()
    }

    /// The work that is under way. It waits for nothing.
    pub fn stage(&self) -> Option<Stage> {
        self.indexer.as_ref().ok()?.stage()
    }

    /// `None` while no project has been found around the current folder.
    pub fn root(&self) -> Option<&Path> {
        self.indexer.as_ref().ok()?.root()
    }

    /// How the last update ended. It waits for nothing, and starts none.
    pub fn update_state(&self) -> UpdateState {
        self.indexer.as_ref().map_or_else(|error| UpdateState::Failed(error.clone()), |indexer| indexer.update_state())
    }

    fn indexer(&self) -> Result<Arc<Indexer>> {
        self.indexer.clone().map_err(|error| anyhow!(error))
    }
}

/// The right to run one question, and the state of the index that it will see.
pub struct Turn {
    indexer: Arc<Indexer>,
    reader: IndexReader,
    /// What the update that was not waited for is doing.
    pending: Option<String>,
    permit: OwnedSemaphorePermit,
}

impl Turn {
    /// A panic becomes an error.
    pub async fn ask<T: Send + 'static>(self, question: impl Fn(&Snapshot) -> Result<T> + Send + 'static) -> Result<T> {
        let cancellation = Cancellation::default();
        let _cancels = CancelOnDrop(cancellation.clone());
        off_thread(move || {
            let Self { indexer, reader, pending, permit: _permit } = self;
            indexer.read(reader, &cancellation, |mut snapshot| {
                if let Some(activity) = &pending {
                    snapshot = snapshot.while_updating(activity)?;
                }
                question(&snapshot).inspect(|_| indexer.prioritise(snapshot.files_shown()))
            })
        })
        .await
    }
}

struct CancelOnDrop(Cancellation);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let answer = tokio::task::spawn_blocking(work).await;
    answer.context("callweave failed on this question, which is a bug; others can still be asked")?
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use futures::future::join_all;
    use tempfile::TempDir;
    use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
    use tokio::task::JoinHandle;

    use super::*;

    fn project() -> (TempDir, Arc<Project>) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("app.py"), "def run(): pass\n").unwrap();
        let project = Project::open(Some(folder.path()), false);
        (folder, project)
    }

    async fn count(project: &Project, name: &'static str) -> usize {
        project.ask(move |snapshot| Ok(crate::query::find::symbols(snapshot, name)?.len())).await.unwrap()
    }

    /// Returns once the question runs. The channel closes when it has stopped.
    async fn begin_endless_question(project: &Arc<Project>) -> (JoinHandle<Result<()>>, UnboundedReceiver<()>) {
        let (project, (running, mut signs)) = (project.clone(), unbounded_channel());
        let endless = move |snapshot: &Snapshot| {
            running.send(())?;
            loop {
                crate::query::find::symbols(snapshot, "run")?;
                std::thread::sleep(std::time::Duration::from_millis(5));
            }
        };
        let task = tokio::spawn(async move { project.ask(endless).await });
        signs.recv().await.unwrap();
        (task, signs)
    }

    #[tokio::test]
    async fn a_panic_fails_only_its_own_question() {
        let (_folder, project) = project();
        let error = project.ask::<()>(|_| panic!("on purpose")).await.unwrap_err();
        assert!(format!("{error:#}").contains("on purpose"), "{error:#}");
        assert_eq!(count(&project, "run").await, 1);
    }

    #[tokio::test]
    async fn a_slow_question_holds_up_neither_a_quick_one_nor_an_update_and_stops_when_it_is_cancelled() {
        let (folder, project) = project();
        for _ in 0..=MAX_RUNNING_QUESTIONS {
            let (slow, mut signs) = begin_endless_question(&project).await;
            std::fs::write(folder.path().join("more.py"), "def added(): pass\n").unwrap();
            assert_eq!(count(&project, "added").await, 1);
            slow.abort();
            assert_eq!(signs.recv().await, None);
        }
    }

    #[tokio::test]
    async fn many_questions_share_a_few_threads() {
        static RUNNING: AtomicUsize = AtomicUsize::new(0);
        let (_folder, project) = project();
        let question = |_: &Snapshot| {
            RUNNING.fetch_add(1, Ordering::SeqCst);
            std::thread::sleep(std::time::Duration::from_millis(10));
            Ok(RUNNING.fetch_sub(1, Ordering::SeqCst))
        };
        let together = join_all((0..100).map(|_| project.ask(question))).await;
        assert!(together.into_iter().all(|together| together.unwrap() <= MAX_RUNNING_QUESTIONS));
    }
}
