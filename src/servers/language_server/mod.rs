//! One server from start to stop, behind a blocking interface.

mod partners;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use async_lsp::lsp_types::FileChangeType;
use async_lsp::lsp_types::notification::DidChangeWatchedFiles;
use serde_json::json;
use tokio::runtime::Runtime;

use super::client::ask::Client;
use super::client::connection::{ClientInfo, Connection};
use super::client::documents::OpenDocuments;
use super::client::handshake::{initialize, workspace_folders};
use super::client::locations::Locator;
use super::launch::confinement;
use super::launch::policy::Policy;
use super::launch::scratch::ScratchFolder;
use super::prepare::{PrepareContext, Prepared, prepare};
use super::{Deadlines, Document, Installation, Problem, Question, QuestionKind, Reply, ServerOverrides, ServerSpec};
use crate::base::framing::uri_of;
use crate::base::platform::Confinement;
use crate::base::{Position, RelPath, RelPathBuf};
use crate::workspace::decode;
pub use partners::Partner;
use partners::Partners;

/// Files that the server cannot read by itself are kept open, and each costs it memory.
const MAX_PINNED: usize = 200;
/// With more changed files than this, starting again is quicker than opening each.
const MAX_REOPENED: usize = 32;

/// What a server is started for.
#[derive(Clone, Copy, Debug)]
pub struct StartOptions<'a> {
    /// Canonical.
    pub root: &'a Path,
    /// A place directly in the index folder, for what survives runs. Each server gets a subfolder.
    pub scratch: &'a Path,
    /// The adapter's source files.
    pub files: &'a [RelPathBuf],
    /// Those about which the server may remember what no longer holds, though they have not changed themselves.
    pub outdated: &'a [RelPathBuf],
    pub trusted: bool,
    /// Ignored without trust.
    pub overrides: Option<&'a ServerOverrides>,
}

/// A running server. Use it from a plain thread, not inside an async runtime. Dropping it ends the server.
pub struct LanguageServer {
    spec: Arc<ServerSpec>,
    context: PrepareContext,
    prepared: Prepared,
    client: Client,
    /// Why a trusted project's own build is not in use.
    build_problems: Vec<Problem>,
    needs_restart: bool,
    partners: Partners,
    /// Once set, every call fails with it.
    failure: Option<Problem>,
    /// Its thread answers the server's own requests between our calls.
    runtime: Runtime,
}

impl LanguageServer {
    /// Returns once the server is ready for questions.
    pub fn start(spec: &ServerSpec, installation: &Installation, options: &StartOptions) -> Result<Self, Problem> {
        Self::start_with(spec, installation, options, Deadlines::from_env())
    }

    pub fn start_with(
        spec: &ServerSpec,
        installation: &Installation,
        options: &StartOptions,
        deadlines: Deadlines,
    ) -> Result<Self, Problem> {
        let server = Self::launch(spec, installation, options, options.trusted, deadlines).map_err(|mut problem| {
            if !options.trusted && matches!(confinement(), Confinement::Full | Confinement::FilesOnly) {
                problem.remedy += ", or set CALLWEAVE_CONFINE=0 if it was denied something that it needs";
            }
            problem
        })?;
        let status = server.client.connection.status().clone();
        if !(options.trusted && status.build_failed) {
            return Ok(server);
        }
        drop(server);
        let mut server = Self::launch(spec, installation, options, false, deadlines)?;
        server.build_problems = status.warnings;
        Ok(server)
    }

    /// Passes the questions about one language on to another server.
    pub fn delegate(&mut self, partner: Partner) {
        self.partners.add(partner);
    }

    /// What limits the server's answers in this project.
    pub fn warnings(&self) -> Vec<Problem> {
        let status = self.client.connection.status();
        let own = [&self.build_problems, &self.prepared.warnings, &status.warnings].into_iter().flatten().cloned();
        own.chain(self.partners.warnings()).collect()
    }

    /// A question that the server cannot answer gets [`Reply::Failed`].
    pub fn can(&self, kind: QuestionKind) -> bool {
        self.client.capabilities.can(kind)
    }

    #[cfg(test)]
    pub fn set_deadlines(&mut self, deadlines: Deadlines) {
        self.client.connection.deadlines = deadlines;
    }

    /// Whether changed files altered the project's layout in a way that the server takes in only when it starts.
    pub fn needs_restart(&self) -> bool {
        self.needs_restart || self.partners.needs_restart()
    }

    pub fn require_restart(&mut self) {
        self.needs_restart = true;
    }

    /// Whether its answers are only guesses, in any project.
    pub fn guesses(&self) -> bool {
        self.spec.guesses
    }

    /// Whether the server still reports a definition after it has been removed.
    pub fn remembers_removed(&self) -> bool {
        self.spec.remembers_removed
    }

    /// Tells the server of changes on disk. Build files may be named as well as sources.
    pub fn files_changed(
        &mut self,
        created: &[RelPathBuf],
        changed: &[RelPathBuf],
        deleted: &[RelPathBuf],
    ) -> Result<(), Problem> {
        self.until_ready()?;
        self.client.locator.clear_cache();
        self.partners.files_changed(created, changed, deleted);
        let is_source = |path: &&RelPathBuf| self.spec.language_id(path).is_some();
        self.context.files.extend(created.iter().filter(is_source).cloned());
        let only_sources_edited = created.is_empty() && deleted.is_empty() && changed.iter().all(|it| is_source(&it));
        for path in deleted {
            self.context.files.remove(path);
        }

        let kinds = [
            (created, FileChangeType::CREATED),
            (changed, FileChangeType::CHANGED),
            (deleted, FileChangeType::DELETED),
        ];
        let mut changes = Vec::new();
        for (path, kind) in kinds.iter().flat_map(|(paths, kind)| paths.iter().map(move |path| (path, kind))) {
            let file = path.to_path(self.root());
            // An overlay stays open, and `prepare_again` replaces it if need be.
            if self.prepared.overlays.iter().all(|overlay| overlay.path != file) {
                self.client.open.close(&self.client.connection, &file);
            }
            changes.push(json!({"uri": uri_of(&file), "type": kind}));
        }
        self.client.connection.notify::<DidChangeWatchedFiles>(json!({"changes": changes}));
        if !only_sources_edited {
            self.prepare_again()?;
        }

        let written: Vec<RelPathBuf> = [created, changed].concat();
        self.pin_unreadable(&written);
        if self.spec.reopen_changed {
            self.reopen(&written)?;
        }
        Ok(())
    }

    /// One reply for each question of each document. An error means that the server died or hangs, and is ended.
    pub fn ask(&mut self, documents: &[Document]) -> Result<Vec<Vec<Reply>>, Problem> {
        self.until_ready()?;
        let mut replies = Vec::with_capacity(documents.len());
        let mut rest = documents;
        while let Some(first) = rest.first() {
            let reader = self.partners.reader_of(&first.path);
            let count = rest.iter().take_while(|document| self.partners.reader_of(&document.path) == reader).count();
            let run;
            (run, rest) = rest.split_at(count);
            replies.extend(match reader {
                Some(partner) => self.partners.ask(partner, run),
                None => self.ask_now(run)?,
            });
        }
        Ok(replies)
    }

    /// With `full_build`, the trusted settings are used.
    fn launch(
        spec: &ServerSpec,
        installation: &Installation,
        options: &StartOptions,
        full_build: bool,
        deadlines: Deadlines,
    ) -> Result<Self, Problem> {
        let cannot_start = |error: std::io::Error| {
            Problem::new(format!("cannot start {}: {error}", installation.program.display()), "run `callweave doctor`")
        };
        let spec = Arc::new(spec.clone());
        let mut context = PrepareContext {
            policy: Policy::new(options.root, options.trusted),
            spec: Arc::clone(&spec),
            scratch: scratch_folder(options.scratch, &spec.name)?,
            files: options.files.iter().cloned().collect(),
            outdated: options.outdated.to_vec(),
            companions: installation.companions.clone(),
            full_build,
            is_running: false,
        };
        context.set_up_scratch()?;
        let prepared = prepare(&context)?;
        context.is_running = true;
        let overrides = options.overrides.filter(|_| options.trusted);
        let settings = spec.resolve_settings(full_build, &prepared.variables, overrides)?;
        let root = &context.policy.root;
        let folder = prepared.workspace.as_ref().unwrap_or(root);

        let mut command =
            context.launcher().server(&installation.program, prepared.toolchain.as_ref()).map_err(cannot_start)?;
        command.args(&settings.args).envs(&prepared.env).envs(&settings.env);
        let info =
            ClientInfo { configuration: settings.configuration.clone(), workspace_folders: workspace_folders(folder) };
        let mut builder = tokio::runtime::Builder::new_multi_thread();
        let runtime = builder.worker_threads(1).thread_name("lsp-client").enable_all().build().map_err(cannot_start)?;
        let (connection, capabilities) = runtime.block_on(async {
            let mut connection = Connection::open(&spec, command, info, deadlines).map_err(cannot_start)?;
            let capabilities = initialize(&mut connection, folder, &settings).await?;
            Ok::<_, Problem>((connection, capabilities))
        })?;
        let client = Client {
            open: OpenDocuments::new(root.clone(), spec.max_open.get()),
            locator: Locator::new(
                root.clone(),
                context.scratch.path().to_owned(),
                capabilities.column_unit(),
                spec.counts_bom,
            ),
            connection,
            capabilities,
            stalled: Duration::ZERO,
        };
        let (build_problems, needs_restart, partners, failure) = Default::default();
        let mut server =
            Self { spec, context, prepared, client, build_problems, needs_restart, partners, failure, runtime };
        server.pin_overlays();
        server.pin_unreadable(options.files);
        server.warm_up()?;
        Ok(server)
    }

    /// Asks a first question: some servers load nothing before it, and others give no other sign of being ready.
    fn warm_up(&mut self) -> Result<(), Problem> {
        let Some(document) = self.context.files.iter().find_map(|path| self.read(path)) else { return Ok(()) };
        if self.spec.open_documents {
            self.client.open.open(&self.client.connection, &document, |_| false);
        }
        self.until_ready()?;
        self.ask_now(&[document])?;
        if self.client.stalled.is_zero() {
            return Ok(());
        }
        Err(self.runtime.block_on(self.client.connection.timeout_error("while loading the project")))
    }

    /// Makes the server read these files again, and waits until it has.
    fn reopen(&mut self, paths: &[RelPathBuf]) -> Result<(), Problem> {
        // An open document keeps the old state of what it includes.
        self.client.open.close_unpinned(&self.client.connection);
        self.needs_restart |= paths.len() > MAX_REOPENED;
        for path in paths.iter().take(MAX_REOPENED) {
            if let Some(document) = self.read(path) {
                self.client.open.open(&self.client.connection, &document, |_| false);
                self.ask_now(&[document])?;
            }
        }
        Ok(())
    }

    fn until_ready(&mut self) -> Result<(), Problem> {
        if self.failure.is_none() {
            self.failure = self.runtime.block_on(self.client.connection.until_ready()).err();
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    fn ask_now(&mut self, documents: &[Document]) -> Result<Vec<Vec<Reply>>, Problem> {
        let replies = self.runtime.block_on(self.client.ask(&self.spec, &self.context.policy.root, documents));
        replies.inspect_err(|problem| self.failure = Some(problem.clone()))
    }

    fn prepare_again(&mut self) -> Result<(), Problem> {
        let prepared = prepare(&self.context)?;
        self.needs_restart |= prepared.differs_in_layout(&self.prepared);
        let kept: BTreeSet<_> = prepared.overlays.iter().map(|overlay| &overlay.path).collect();
        for overlay in self.prepared.overlays.iter().filter(|overlay| !kept.contains(&overlay.path)) {
            self.client.open.close(&self.client.connection, &overlay.path);
        }
        self.prepared = prepared;
        self.pin_overlays();
        Ok(())
    }

    fn pin_overlays(&mut self) {
        for overlay in &self.prepared.overlays {
            self.client.open.pin(&self.client.connection, &overlay.path, overlay.language_id, &overlay.text);
        }
    }

    /// A server may fail to read a file that is not UTF-8, and then resolves no import of it unless it is open.
    fn pin_unreadable(&mut self, paths: &[RelPathBuf]) {
        // Servers that want documents opened do real work for each open one.
        if self.spec.open_documents {
            return;
        }
        for path in paths {
            let file = path.to_path(self.root());
            let is_unreadable = |bytes: Vec<u8>| str::from_utf8(&bytes).is_err() || bytes.contains(&0);
            if self.client.open.pinned_count() < MAX_PINNED
                && std::fs::read(&file).is_ok_and(is_unreadable)
                && let Some(document) = self.read(path)
            {
                self.client.open.pin(&self.client.connection, &file, &document.language_id, &document.text);
            }
        }
    }

    /// A source file with one question, whose answer only shows that the server has read the file.
    fn read(&self, path: &RelPath) -> Option<Document> {
        let language_id = self.spec.language_id(path)?.to_owned();
        let text = decode(std::fs::read(path.to_path(self.root())).ok()?)?;
        let question = Question { kind: QuestionKind::Definition, position: Position { line: 1, column: 0 } };
        Some(Document { path: path.to_owned(), language_id, text, questions: vec![question] })
    }

    fn root(&self) -> &Path {
        &self.context.policy.root
    }
}

impl Drop for LanguageServer {
    fn drop(&mut self) {
        self.runtime.block_on(self.client.connection.close());
    }
}

fn scratch_folder(scratch: &Path, server: &str) -> Result<ScratchFolder, Problem> {
    // A project's own adapter chooses the name, so it must not be able to lead out of the folder.
    let folder = scratch.join(server.replace(|letter: char| !letter.is_alphanumeric(), "-"));
    let index_folder = scratch.parent().unwrap_or(scratch);
    let name = folder.strip_prefix(index_folder).unwrap_or(&folder);
    ScratchFolder::open(index_folder).and_then(|index_folder| index_folder.subfolder(name)).map_err(|error| {
        Problem::new(format!("cannot create {}: {error}", folder.display()), "make the index folder writable")
    })
}
