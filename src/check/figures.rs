//! The figures that a check yields, and the least that they may be.

use std::fmt::{self, Display, Formatter};

use serde::Serialize;

/// A part of a whole, to four places. It has no value if the whole is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Share(pub Option<f64>);

impl Share {
    pub fn of(part: usize, whole: usize) -> Self {
        // Formatting rounds the exact value, where multiplying by 10,000 would round twice.
        Self((whole > 0).then(|| format!("{:.4}", part as f64 / whole as f64)).and_then(|digits| digits.parse().ok()))
    }
}

impl Display for Share {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.pad(&self.0.map_or_else(|| "-".to_owned(), |share| format!("{share:.3}")))
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Figures {
    pub precision: Share,
    /// The precision of what is not marked as a guess.
    pub certain: Share,
    pub recall: Share,
    /// The recall of the calls that reach an override or implementation.
    pub dispatch: Share,
}

#[derive(Clone, Copy, Default)]
pub struct Minimums {
    pub precision: Option<f64>,
    pub certain: Option<f64>,
    pub recall: Option<f64>,
    pub dispatch: Option<f64>,
}

impl Figures {
    /// The reasons why these figures do not pass. A figure that could not be measured meets no minimum.
    pub fn failures(&self, minimums: Minimums) -> Vec<String> {
        if self.precision.0.is_none() && self.recall.0.is_none() {
            return vec!["there is nothing to judge".to_owned()];
        }
        let gates = [
            ("precision", self.precision, minimums.precision),
            ("certain", self.certain, minimums.certain),
            ("recall", self.recall, minimums.recall),
            ("dispatch", self.dispatch, minimums.dispatch),
        ];
        let failure = |(name, Share(share), minimum): (&str, Share, Option<f64>)| match (share, minimum?) {
            (None, _) => Some(format!("there is nothing to measure {name} on")),
            (Some(share), minimum) => (share < minimum).then(|| format!("{name} is {share}, below {minimum}")),
        };
        gates.into_iter().filter_map(failure).collect()
    }
}

impl Display for Figures {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "precision {}  certain {}  recall {}", self.precision, self.certain, self.recall)
    }
}
