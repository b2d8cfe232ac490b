//! How long a server is waited for. A slow server is not a hung one, so one that is working gets far longer.

use std::time::Duration;

/// A server that is idle for this long has lost the request.
const DEFAULT_REQUEST_TIME: Duration = Duration::from_secs(20);
/// Caps the user's setting, so that its multiples cannot overflow.
const MAX_REQUEST_TIME: Duration = Duration::from_hours(24);
/// Loading a large project takes minutes, and not every server reports progress meanwhile.
const BUSY_FACTOR: u32 = 15;
/// `references` only adds to the graph, so it is given up sooner.
const REFERENCES_DIVISOR: u32 = 2;
/// One lost request may be a bug in the server's handling of one file. Three in a row mean that it hangs.
const NO_PROGRESS_FACTOR: u32 = 3;
/// A command waits for this when it ends, and a server has nothing to save.
const MAX_SHUTDOWN_TIME: Duration = Duration::from_secs(1);

/// Each wait counts from the server's last answer, so that time spent queued behind other requests is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deadlines {
    /// For an answer from a server that uses no processor time and reports no progress.
    pub request: Duration,
    /// For an answer from a server that uses processor time but reports no progress.
    pub busy: Duration,
    /// For an answer to `references`, whatever the server is doing.
    pub references: Duration,
    /// When requests that ran out of time add up to this with no answer between them, the server hangs.
    pub no_progress: Duration,
    /// For the server to end by itself.
    pub shutdown: Duration,
}

impl Deadlines {
    /// The usual proportions around the deadline of one request.
    pub fn around(request: Duration) -> Self {
        let request = request.min(MAX_REQUEST_TIME);
        Self {
            request,
            busy: request * BUSY_FACTOR,
            references: request / REFERENCES_DIVISOR,
            no_progress: request * NO_PROGRESS_FACTOR,
            shutdown: MAX_SHUTDOWN_TIME,
        }
    }

    /// The defaults, or those around `CALLWEAVE_SERVER_TIMEOUT` seconds.
    pub fn from_env() -> Self {
        let seconds = std::env::var("CALLWEAVE_SERVER_TIMEOUT").ok().and_then(|text| text.trim().parse().ok());
        let request = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Self::around(request.filter(|request| !request.is_zero()).unwrap_or(DEFAULT_REQUEST_TIME))
    }
}
