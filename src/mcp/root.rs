//! Learns from the host which folder is the project.

use std::path::PathBuf;
use std::time::Duration;

use rmcp::{Peer, RoleServer};
use url::Url;

/// A host that offers roots answers at once, or not at all.
const PATIENCE: Duration = Duration::from_secs(2);

/// A host may start its servers in any folder, and name the project in their environment.
pub fn from_environment() -> Option<PathBuf> {
    std::env::var_os("CLAUDE_PROJECT_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

/// Of the host's roots, the one around the current folder, or else the first.
#[expect(deprecated, reason = "the newest revision drops roots, but today's hosts offer them")]
pub async fn from_host(host: &Peer<RoleServer>) -> Option<PathBuf> {
    host.peer_info()?.capabilities.roots.as_ref()?;
    let roots = tokio::time::timeout(PATIENCE, host.list_roots()).await.ok()?.ok()?.roots;
    let folders = roots.iter().filter_map(|root| Url::parse(&root.uri).ok()?.to_file_path().ok()?.canonicalize().ok());
    let here = std::env::current_dir().unwrap_or_default();
    folders.filter(|folder| folder.is_dir()).min_by_key(|folder| !here.starts_with(folder))
}
