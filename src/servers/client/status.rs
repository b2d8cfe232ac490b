//! What a server has reported about itself: readiness, progress and warnings.

use serde_json::Value;

use crate::servers::launch::run::quote;
use crate::servers::spec::Warning;
use crate::servers::{Problem, ServerSpec};

/// An error's message may end in a long stack trace, so only its start is kept.
const MAX_ERROR_LINES: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct ReportedStatus {
    pub is_ready: bool,
    /// Its output has ended.
    pub is_gone: bool,
    /// Grows with each report of progress.
    pub progress: u64,
    pub warnings: Vec<Problem>,
    pub build_failed: bool,
    /// The start of the last error that it has logged or shown.
    pub last_error: Option<String>,
}

impl ReportedStatus {
    pub fn new(spec: &ServerSpec) -> Self {
        Self { is_ready: spec.ready.is_none(), ..Self::default() }
    }

    /// Takes in a notification, and tells whether readiness changed or an error was reported.
    pub fn observe(&mut self, spec: &ServerSpec, method: &str, params: &Value) -> bool {
        if method == "$/progress" {
            self.progress += 1;
        }
        let message = params["message"].as_str().unwrap_or_default();
        let is_error = matches!(method, "window/logMessage" | "window/showMessage") && params["type"] == 1;
        if is_error {
            self.last_error = Some(message.trim().split_inclusive('\n').take(MAX_ERROR_LINES).collect());
        }
        let applies =
            |it: &&Warning| it.notification == method && it.when.matches(params) && message.contains(&it.containing);
        for warning in spec.warnings.iter().filter(applies) {
            // Servers repeat themselves in slightly different words.
            if self.warnings.iter().all(|known| known.remedy != warning.remedy) {
                let cause = format!("{} reports a problem{}", spec.name, quote(message));
                self.warnings.push(Problem::new(cause, &warning.remedy));
            }
            self.build_failed |= warning.build_failed;
        }
        let was_ready = self.is_ready;
        if let Some(ready) = spec.ready.as_ref().filter(|ready| ready.notification == method) {
            let is_loading = ready.until.as_ref().is_some_and(|until| until.matches(params));
            self.is_ready = ready.when.matches(params) || (was_ready && !is_loading);
        }
        self.is_ready != was_ready || is_error
    }
}
