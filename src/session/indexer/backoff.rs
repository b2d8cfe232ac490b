//! Spaces out the attempts at work that keeps failing.

use std::time::{Duration, Instant};

use anyhow::Result;

/// The pause after a first failure, as a multiple of the time that the attempt took. It doubles with each further one.
/// So a full disk is not filled over and over, while a mistake in the settings, which fails at once, is soon seen
/// mended.
const FIRST_FACTOR: u32 = 16;
const MAX_FACTOR: u32 = 256;
/// An attempt may have taken long only because it waited for another process.
const MAX_PAUSE: Duration = Duration::from_secs(300);

#[derive(Default)]
pub struct Backoff {
    /// 0 unless the last attempt failed.
    factor: u32,
    next_attempt: Option<Instant>,
}

impl Backoff {
    pub fn is_due(&self) -> bool {
        self.next_attempt.is_none_or(|next| next <= Instant::now())
    }

    /// Takes note of how an attempt that has just ended went.
    pub fn record<T>(&mut self, began: Instant, result: &Result<T>) {
        self.factor = if result.is_ok() { 0 } else { (self.factor * 2).clamp(FIRST_FACTOR, MAX_FACTOR) };
        self.next_attempt = Some(Instant::now() + (began.elapsed() * self.factor).min(MAX_PAUSE));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_costly_failure_pauses_the_work_until_a_success() {
        let (mut backoff, began) = (Backoff::default(), Instant::now() - Duration::from_secs(20));
        assert!(backoff.is_due());
        let factors = [(); 7].map(|()| {
            backoff.record::<()>(began, &Err(anyhow::anyhow!("full")));
            assert!(!backoff.is_due());
            backoff.factor
        });
        assert_eq!(factors, [16, 32, 64, 128, 256, 256, 256]);
        backoff.record(began, &Ok(()));
        assert!(backoff.is_due());
    }
}
