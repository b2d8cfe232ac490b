//! Learns from the host which folders are the projects, and keeps one open for each.

#![expect(deprecated, reason = "the newest revision deprecates roots, but hosts still offer them")]

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures::FutureExt;
use futures::future::{BoxFuture, Shared};
use rmcp::model::{
    CallToolRequestParams, InputRequest, InputRequiredResult, ListRootsRequest, ListRootsResult, ProtocolVersion,
};
use rmcp::service::RequestContext;
use rmcp::{Peer, RoleServer};
use serde::Deserialize;
use tokio::time::Instant;
use url::Url;

use crate::base::lock;
use crate::session::Project;

/// How long a call waits for the roots, from when the host was asked. A later reply is used for later calls.
const MAX_ROOTS_WAIT: Duration = Duration::from_secs(5);
/// What we call our request for the roots, where it is a part of a call's reply.
const REQUEST_KEY: &str = "roots";

/// A project, and the folder that it was opened by. `None` stands for the one around the current folder.
#[derive(Clone)]
pub struct Root {
    pub path: Option<PathBuf>,
    pub project: Arc<Project>,
}

/// The projects that a call is answered from.
pub struct RootChoice {
    /// At least one.
    pub roots: Vec<Root>,
    /// Why they may not be those that the host means.
    pub warning: Option<&'static str>,
}

/// The last `roots/list` that was sent.
#[derive(Clone)]
struct RootsRequest {
    deadline: Instant,
    folders: Shared<BoxFuture<'static, Vec<PathBuf>>>,
}

pub struct Roots {
    /// The user has named the project, so the host is not asked.
    is_fixed: bool,
    uses_servers: bool,
    open: Mutex<Vec<Root>>,
    request: Mutex<Option<RootsRequest>>,
}

impl Roots {
    pub fn new(named: Option<&Path>, uses_servers: bool) -> Self {
        // A host may start its servers in any folder, and name the project in their environment.
        let from_environment = || std::env::var_os("CLAUDE_PROJECT_DIR").filter(|folder| !folder.is_empty());
        let named = named.map(Path::to_owned).or_else(|| from_environment().map(PathBuf::from));
        let roots = Self { is_fixed: named.is_some(), uses_servers, open: Mutex::default(), request: Mutex::default() };
        if let Some(folder) = named {
            roots.keep_open(vec![folder]);
        }
        roots
    }

    /// Asks a host that has made the handshake for its roots, and begins to index them when they come.
    pub async fn request_roots(&self, host: &Peer<RoleServer>) {
        if self.is_fixed || host.peer_info().is_none_or(|host| host.capabilities.roots.is_none()) {
            self.open_now();
            return;
        }
        let request = self.send_request(host);
        let folders = request.folders.await;
        if lock(&self.request).as_ref().is_some_and(|last| last.deadline == request.deadline) {
            self.keep_open(folders);
        }
    }

    /// Begins to index, unless a call must first ask the host which folders.
    pub fn open_early(&self, context: &RequestContext<RoleServer>) {
        if !self.come_from_host(context) {
            self.open_now();
        }
    }

    /// The error is the reply that has the host make its call again, with its roots.
    pub async fn choose(
        &self,
        call: &CallToolRequestParams,
        context: &RequestContext<RoleServer>,
    ) -> Result<RootChoice, InputRequiredResult> {
        if !self.come_from_host(context) {
            return Ok(RootChoice { roots: self.open_now(), warning: None });
        }
        let folders = if context.protocol_version().is_some_and(|version| version >= ProtocolVersion::V_2026_07_28) {
            Some(folders_given_with(call)?)
        } else {
            self.await_request(&context.peer).await
        };
        let Some(folders) = folders else {
            return Ok(RootChoice {
                roots: self.open_now(),
                warning: Some("The host has not yet said which its roots are"),
            });
        };
        let warning = folders.is_empty().then_some("The host names no local folder as a root");
        Ok(RootChoice { roots: self.keep_open(folders), warning })
    }

    fn come_from_host(&self, context: &RequestContext<RoleServer>) -> bool {
        !self.is_fixed && context.client_capabilities().is_some_and(|host| host.roots.is_some())
    }

    fn send_request(&self, host: &Peer<RoleServer>) -> RootsRequest {
        let host = host.clone();
        let folders = async move { host.list_roots().await.map(folders_in).unwrap_or_default() };
        let request = RootsRequest { deadline: Instant::now() + MAX_ROOTS_WAIT, folders: folders.boxed().shared() };
        lock(&self.request).insert(request).clone()
    }

    /// `None` if the host has not replied in time.
    async fn await_request(&self, host: &Peer<RoleServer>) -> Option<Vec<PathBuf>> {
        loop {
            let last = lock(&self.request).clone();
            let RootsRequest { deadline, folders } = last.unwrap_or_else(|| self.send_request(host));
            let folders = tokio::time::timeout_at(deadline, folders).await.ok();
            // The roots may have changed again meanwhile.
            if lock(&self.request).as_ref().is_none_or(|last| last.deadline == deadline) {
                return folders;
            }
        }
    }

    /// The projects that are open, or else the one around the current folder.
    fn open_now(&self) -> Vec<Root> {
        let open = lock(&self.open).clone();
        if open.is_empty() { self.keep_open(Vec::new()) } else { open }
    }

    /// Opens these folders and closes all others.
    fn keep_open(&self, folders: Vec<PathBuf>) -> Vec<Root> {
        let paths = if folders.is_empty() { vec![None] } else { folders.into_iter().map(Some).collect() };
        let mut open = lock(&self.open);
        let root_at = |path: Option<PathBuf>| {
            let known = open.iter().find(|root| root.path == path).cloned();
            known.unwrap_or_else(|| Root { project: Project::open(path.as_deref(), self.uses_servers), path })
        };
        *open = paths.into_iter().map(root_at).collect();
        open.clone()
    }
}

/// From protocol revision 2026-07-28 on, a server cannot send requests. It replies to a call by asking for the roots,
/// and the host repeats the call with them.
fn folders_given_with(call: &CallToolRequestParams) -> Result<Vec<PathBuf>, InputRequiredResult> {
    let given = call.input_responses.as_ref().and_then(|responses| responses.get(REQUEST_KEY));
    if given.is_none() && call.request_state.is_none() {
        let requests = [(REQUEST_KEY.to_owned(), InputRequest::ListRoots(ListRootsRequest::default()))];
        return Err(InputRequiredResult::new(Some(requests.into()), Some(REQUEST_KEY.to_owned())));
    }
    Ok(given.and_then(|roots| ListRootsResult::deserialize(roots).ok()).map(folders_in).unwrap_or_default())
}

/// A folder that does not exist is kept, so that an answer can say so. A root that is a file is dropped.
fn folders_in(listed: ListRootsResult) -> Vec<PathBuf> {
    let path_of = |uri: &str| match Url::parse(uri) {
        Ok(uri) => uri.to_file_path().ok().filter(|_| uri.scheme() == "file"),
        Err(_) => Some(PathBuf::from(uri)).filter(|path| path.is_absolute()),
    };
    let mut folders: Vec<_> = listed.roots.iter().filter_map(|root| path_of(&root.uri)).collect();
    let mut seen = rustc_hash::FxHashSet::default();
    folders.retain(|path| !path.is_file() && seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    folders
}
