//! Fetches a model's files from Hugging Face. This is the only code that opens a connection.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use ureq::tls::{RootCerts, TlsConfig};

const HUB: &str = "https://huggingface.co";
/// Static models have tens of megabytes. A file beyond this is of another kind.
const MAX_FILE_BYTES: u64 = 1 << 30;
/// How long the server may say nothing.
const MAX_SILENCE: Duration = Duration::from_secs(120);

/// Whether it has the form `OWNER/NAME`.
pub fn is_name(text: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|first: char| first.is_ascii_alphanumeric())
            && part.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
    };
    text.split_once('/').is_some_and(|(owner, name)| is_part(owner) && is_part(name))
}

/// `HF_ENDPOINT` names a mirror, as it does for Hugging Face's own tools.
pub fn file(model: &str, name: &str, to: &Path) -> Result<()> {
    let hub = std::env::var("HF_ENDPOINT").ok().filter(|hub| !hub.is_empty());
    let url = format!("{}/{model}/resolve/main/{name}", hub.as_deref().unwrap_or(HUB).trim_end_matches('/'));
    let failed = || format!("cannot download {url}; try again, or fetch the model yourself and give its folder");
    #[expect(
        deprecated,
        reason = "it lacks post-quantum keys, which a public file does not need, and builds in seconds"
    )]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    // The system's certificates are used, since a company's proxy has its own.
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
    let tls = tls.unversioned_rustls_crypto_provider(cryptography).build();
    let settings = ureq::Agent::config_builder().tls_config(tls);
    let agent = settings.timeout_connect(Some(MAX_SILENCE)).timeout_per_read(Some(MAX_SILENCE)).build().new_agent();
    let mut response = match agent.get(&url).call() {
        Err(ureq::Error::StatusCode(status @ (401 | 403 | 404))) => {
            bail!("{url} is missing or closed (HTTP {status}); check the name, or give a folder that holds a model")
        }
        response => response.with_context(failed)?,
    };
    let mut body = response.body_mut().with_config().limit(MAX_FILE_BYTES).reader();
    std::io::copy(&mut body, &mut File::create(to)?).with_context(failed)?;
    Ok(())
}
