//! A limit on the processor time of one thread, for input that could keep it busy for ever.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

/// Counts processor time, so neither a pause nor a busy machine spends it.
#[derive(Clone, Copy)]
pub struct Budget {
    limit: Duration,
    started: Instant,
    used_before: Option<ThreadTime>,
}

impl Budget {
    pub fn start(limit: Duration) -> Self {
        Self { limit, started: Instant::now(), used_before: ThreadTime::try_now().ok() }
    }

    pub fn is_spent(&self) -> bool {
        // Wall time is far cheaper to read and is never less than processor time, so it is checked first.
        self.started.elapsed() >= self.limit && self.used_before.is_none_or(|before| before.elapsed() >= self.limit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_spends_a_budget_and_waiting_does_not() {
        let limit = Duration::from_millis(100);
        let budget = Budget::start(limit);
        std::thread::sleep(limit * 2);
        assert!(!budget.is_spent());
        let working = ThreadTime::now();
        while working.elapsed() < limit {}
        assert!(budget.is_spent());
    }
}
