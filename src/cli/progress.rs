//! Progress on a terminal. Elsewhere only the notes are printed.

use std::io::Write;
use std::sync::Once;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::index::Progress;

/// Work this small is over before a bar could be read.
const MIN_STEPS: usize = 20;
/// Ten frames a second look smooth.
const SPINNER_INTERVAL: Duration = Duration::from_millis(100);

pub struct TerminalProgress {
    bar: ProgressBar,
    ticking: Once,
}

impl TerminalProgress {
    pub fn new() -> Self {
        Self { bar: ProgressBar::no_length().with_style(style("")), ticking: Once::new() }
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }
}

impl Progress for TerminalProgress {
    fn begin(&self, stage: &str, steps: usize) {
        if self.bar.is_hidden() || (1..MIN_STEPS).contains(&steps) && !self.ticking.is_completed() {
            return;
        }
        self.bar.reset();
        self.bar.set_style(style(if steps == 0 {
            "{spinner} {msg}"
        } else {
            "{spinner} {msg} {bar:30} {pos}/{len} files"
        }));
        self.bar.set_length(steps as u64);
        self.bar.set_message(stage.to_owned());
        self.ticking.call_once(|| self.bar.enable_steady_tick(SPINNER_INTERVAL));
    }

    fn advance(&self, steps: usize) {
        self.bar.inc(steps as u64);
    }

    fn note(&self, message: &str) {
        // With standard error closed there is no one left to tell.
        let _ = self.bar.suspend(|| writeln!(std::io::stderr(), "callweave: {message}"));
    }
}

impl Drop for TerminalProgress {
    fn drop(&mut self) {
        self.clear();
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}
