//! Which questions are worth a server's time, and what the server has cost.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::index::answers::Topic;
use crate::store::Store;

/// A topic is given up after this many questions in a row that have changed nothing.
const PATIENCE: u32 = 500;
/// One in this many is still asked then, since later files may differ. An answer that counts takes the topic up again.
const SAMPLE_ONE_IN: u32 = 16;

/// What an adapter's servers have been asked since the index was built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ServerCost {
    pub questions: u32,
    /// The questions that were left out, since those before them on the same topic had changed nothing.
    pub skipped: u32,
    pub milliseconds: u64,
}

impl ServerCost {
    pub fn of(store: &Store, adapter: &str) -> Result<Self> {
        Ok(store.report(&subject(adapter))?.unwrap_or_default())
    }
}

fn subject(adapter: &str) -> String {
    format!(".cost.{adapter}")
}

/// The account of one round. The next starts afresh, so all is asked about a small edit.
#[derive(Default)]
pub struct Budget {
    /// For each topic, the questions since the last batch in which it changed something.
    fruitless: BTreeMap<Topic, u32>,
    given_up: BTreeSet<Topic>,
    cost: ServerCost,
}

impl Budget {
    /// Counts a question, and says whether to ask it.
    pub fn allows(&mut self, topic: Topic) -> bool {
        let count = self.fruitless.entry(topic).or_default();
        *count += 1;
        let is_allowed = !self.given_up.contains(&topic) || count.is_multiple_of(SAMPLE_ONE_IN);
        *if is_allowed { &mut self.cost.questions } else { &mut self.cost.skipped } += 1;
        is_allowed
    }

    pub fn end_batch(&mut self, fruitful: &BTreeSet<Topic>) {
        self.fruitless.retain(|topic, _| !fruitful.contains(topic));
        self.given_up = self.fruitless.iter().filter(|(_, count)| **count >= PATIENCE).map(|(&it, _)| it).collect();
    }

    /// Adds the round to what the adapter's servers have cost before.
    pub fn charge(&self, store: &Store, adapter: &str, time: Duration) -> Result<()> {
        let mut total = ServerCost::of(store, adapter)?;
        total.questions = total.questions.saturating_add(self.cost.questions);
        total.skipped = total.skipped.saturating_add(self.cost.skipped);
        total.milliseconds = total.milliseconds.saturating_add(time.as_millis() as u64);
        store.put_report(&subject(adapter), &total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_topic_that_changes_nothing_is_sampled_until_it_does() {
        let mut budget = Budget::default();
        let mut asked = |topic, count, fruitful: &[Topic]| {
            let allowed = (0..count).filter(|_| budget.allows(topic)).count() as u32;
            budget.end_batch(&fruitful.iter().copied().collect());
            allowed
        };
        assert_eq!(asked(Topic::Check, PATIENCE, &[Topic::OpenSite]), PATIENCE);
        assert_eq!(asked(Topic::OpenSite, 160, &[]), 160);
        assert_eq!(asked(Topic::Check, 10 * SAMPLE_ONE_IN, &[Topic::Check]), 10);
        assert_eq!(asked(Topic::Check, 160, &[]), 160);
    }
}
