//! Scores the graph's call edges against a truth file.

mod file;
mod pairing;

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::figures::Share;
use super::{Figures, GraphKind, MismatchKind, scratch};
use crate::base::Via;
use crate::export::{self, CallRecord};
use crate::index::Progress;
use crate::query::Snapshot;
use crate::workspace::Workspace;
use file::{CallKind, Pair, Truth};
use pairing::Pairing;

#[derive(Serialize)]
pub struct Score {
    corpus: String,
    #[serde(flatten)]
    pub figures: Figures,
    direct: Share,
    indirect: Share,
    implicit: Share,
    /// The precision of the edges that no written call stands for. Only the truth of a run can confirm those.
    hidden_precision: Share,
    /// How many pairs are neither right nor wrong.
    allowed: usize,
    /// How many edges start or end at something that is not a listed function.
    unscored: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    shown: Option<Vec<String>>,
}

pub fn against_truth(
    workspace: Workspace,
    path: &Path,
    graph: GraphKind,
    show: Option<MismatchKind>,
    progress: &dyn Progress,
) -> Result<Score> {
    let truth = Truth::load(path)?;
    let files = || truth.functions.iter().map(|function| function.file.as_rel_path());
    ensure!(
        files().any(|file| file.to_path(&workspace.root).is_file()),
        "there is nothing to judge: {} names no file in {}; name the project's folder with --root",
        path.display(),
        workspace.root.display()
    );
    let folder = scratch::folder()?;
    let edges = scratch::index(workspace, &folder, graph, progress)?.read(progress, |index, store| {
        let snapshot = Snapshot::new(index, store);
        if graph == GraphKind::Merged
            && let Some(reason) = scratch::missing_servers(&snapshot, files())?.first()
        {
            bail!("{reason}, or pass --syntax-only");
        }
        export::edges(&snapshot)
    })?;
    Ok(score(&truth, &edges, show))
}

fn score(truth: &Truth, edges: &[CallRecord], show: Option<MismatchKind>) -> Score {
    let pairing = Pairing::new(truth);
    let paired: Vec<_> = edges.iter().filter_map(|edge| Some((edge, pairing.pair(edge)?))).collect();
    let pairs = |keep: &dyn Fn(&CallRecord) -> bool| -> FxHashSet<Pair> {
        paired.iter().filter(|(edge, _)| keep(edge)).map(|(_, pair)| *pair).collect()
    };
    let is_written = |edge: &CallRecord| matches!(edge.via, Via::Direct | Via::Dispatch);
    let (all, written) = (pairs(&|_| true), pairs(&is_written));
    let certain = pairs(&|edge| is_written(edge) && edge.evidence.is_certain());

    let is_required = |pair: &Pair| truth.required.contains_key(pair);
    let is_judged = |pair: &Pair| truth.judged.contains(&pair.0);
    let is_wrong = |pair: &Pair| is_judged(pair) && !is_required(pair) && !truth.allowed.contains(pair);
    let is_found = |pair: &Pair, kind: CallKind| if kind.is_written() { &written } else { &all }.contains(pair);
    let precision = |pairs: &FxHashSet<Pair>| {
        let right = pairs.iter().filter(|pair| is_judged(pair) && is_required(pair)).count();
        Share::of(right, right + pairs.iter().filter(|pair| is_wrong(pair)).count())
    };
    let recall = |kinds: &[CallKind]| {
        let wanted = truth.required.iter().filter(|(_, kind)| kinds.contains(kind));
        Share::of(wanted.clone().filter(|(pair, kind)| is_found(pair, **kind)).count(), wanted.count())
    };
    let list = |mismatch| {
        let mut lines: Vec<_> = match mismatch {
            MismatchKind::Wrong => all.iter().filter(|pair| is_wrong(pair)).map(|pair| truth.describe(*pair)).collect(),
            MismatchKind::Missed => {
                let missed = truth.required.iter().filter(|(pair, kind)| !is_found(pair, **kind));
                missed.map(|(pair, kind)| format!("{} {}", kind.as_str(), truth.describe(*pair))).collect()
            }
        };
        lines.sort_unstable();
        lines
    };

    let indirect = recall(&[CallKind::Indirect]);
    Score {
        corpus: truth.corpus.clone(),
        figures: Figures {
            precision: precision(&written),
            certain: precision(&certain),
            recall: recall(&[CallKind::Direct, CallKind::Dispatch]),
            dispatch: recall(&[CallKind::Dispatch]),
        },
        direct: recall(&[CallKind::Direct]),
        indirect,
        implicit: recall(&[CallKind::Implicit]),
        hidden_precision: Share(indirect.0.and(precision(&(&all - &written)).0)),
        allowed: all.iter().filter(|pair| truth.allowed.contains(pair) && !is_required(pair)).count(),
        unscored: edges.len() - paired.len(),
        shown: show.map(list),
    }
}

impl Display for Score {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.shown.iter().flatten().try_for_each(|line| writeln!(out, "{line}"))?;
        let figures = [
            ("precision", self.figures.precision),
            ("certain", self.figures.certain),
            ("recall", self.figures.recall),
            ("direct", self.direct),
            ("dispatch", self.figures.dispatch),
            ("indirect", self.indirect),
            ("implicit", self.implicit),
            ("hidden_precision", self.hidden_precision),
        ];
        write!(out, "{}: ", self.corpus)?;
        for (name, share) in figures.into_iter().filter(|(_, share)| share.0.is_some()) {
            write!(out, "{name} {share}  ")?;
        }
        writeln!(out, "({} pairs only allowed, {} edges unscored)", self.allowed, self.unscored)
    }
}
