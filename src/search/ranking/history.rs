//! What past commits say: which files a term was used for, and whether it says where to look at all.

use super::description::Description;
use super::signals::{Signals, rarity};
use crate::search::words::Contents;

/// A commit counts 1/e as much for a file's activity when this many have followed it.
const ACTIVITY_COMMITS: f32 = 150.0;
/// How much of the way from chance to certainty a usual term of a subject goes in finding the changed file.
const USUAL_LIFT: f32 = 0.45;
/// A term counts as usual until it is in about this many commits.
const PRIOR_COMMITS: f32 = 8.0;
/// The same for the terms of a file's commits, and for the commits of a folder.
const PRIOR_TERMS: f32 = 5.0;
const PRIOR_FOLDER_COMMITS: f32 = 10.0;

pub struct Past<'a> {
    contents: &'a Contents,
    /// For each term, the commits that have it.
    commits: Vec<Vec<usize>>,
    /// For each commit, how many terms it has.
    lengths: Vec<f32>,
}

impl<'a> Past<'a> {
    pub fn of(contents: &'a Contents, description: &Description) -> Self {
        let (mut commits, mut lengths) = (vec![Vec::new(); description.terms.len()], Vec::new());
        for (at, commit) in contents.history.commits.iter().enumerate() {
            let mut length = 1.0;
            for term in commit.terms.split(' ').filter(|_| !contents.changed[at].is_empty()) {
                length += 1.0;
                let having = description.place_of(term).map(|place| &mut commits[place]);
                having.into_iter().filter(|it| it.last() != Some(&at)).for_each(|it| it.push(at));
            }
            lengths.push(length);
        }
        Self { contents, commits, lengths }
    }

    /// About 1 for a usual term. One such as "fix" is worth less: the files that its commits changed have it no more
    /// often than any others do.
    pub fn worth(&self, term: usize, is_in: impl Fn(usize) -> bool) -> f32 {
        let changed = &self.contents.changed;
        let share = |files: &Vec<usize>| files.iter().filter(|&&file| is_in(file)).count() as f32 / files.len() as f32;
        let all = || changed.iter().filter(|files| !files.is_empty());
        let chance = (all().map(share).sum::<f32>() / all().count().max(1) as f32).min(0.95);
        let found: f32 = self.commits[term].iter().map(|&commit| share(&changed[commit])).sum();
        let usual = chance + (1.0 - chance) * USUAL_LIFT;
        let likelihood = (found + PRIOR_COMMITS * usual) / (self.commits[term].len() as f32 + PRIOR_COMMITS);
        ((likelihood - chance) / (usual - chance)).clamp(0.15, 1.5).powf(0.7)
    }

    pub fn add_signals(&self, files: &mut [Signals], scale: f32) {
        let all = 0..self.lengths.len();
        let activity = self.by_file(all.clone().map(|at| (at, (-(at as f32) / ACTIVITY_COMMITS).exp())));
        let lengths = self.by_file(self.lengths.iter().copied().enumerate());
        let folder_commits = self.by_folder(&self.by_file(all.map(|at| (at, 1.0))));
        let all_commits: f32 = folder_commits.iter().sum();
        let changed = lengths.iter().filter(|&&length| length > 0.0).count().max(1);
        let usual_length = lengths.iter().sum::<f32>() / changed as f32 + PRIOR_TERMS;
        for commits in self.commits.iter().filter(|commits| !commits.is_empty()) {
            let counts = self.by_file(commits.iter().map(|&at| (at, 1.0)));
            let weight = scale * rarity(counts.iter().filter(|&&count| count > 0.0).count() as f32, changed);
            let (in_folders, usual_share) = (self.by_folder(&counts), (counts.iter().sum::<f32>() + 1.0) / all_commits);
            for (at, (file, &folder)) in files.iter_mut().zip(&self.contents.folders).enumerate() {
                let relative_length = (1.0 + (lengths[at] + PRIOR_TERMS) / usual_length) / 2.0;
                file.history += weight * counts[at] / (counts[at] + relative_length);
                let share = in_folders[folder] / (folder_commits[folder] + PRIOR_FOLDER_COMMITS);
                file.folder_history += (share / usual_share / 2.0).ln_1p() / (self.commits.len() as f32).sqrt();
            }
        }
        files.iter_mut().zip(activity).for_each(|(file, activity)| file.activity = activity.ln_1p());
    }

    /// Sums the values of commits for each file. A commit counts less for each of its files the more it has.
    fn by_file(&self, commits: impl Iterator<Item = (usize, f32)>) -> Vec<f32> {
        let mut sums = vec![0.0; self.contents.files.len()];
        for (commit, value) in commits {
            let files = &self.contents.changed[commit];
            files.iter().for_each(|&file| sums[file] += value / (files.len() as f32).sqrt());
        }
        sums
    }

    fn by_folder(&self, by_file: &[f32]) -> Vec<f32> {
        let mut sums = vec![0.0; by_file.len()];
        self.contents.folders.iter().zip(by_file).for_each(|(&folder, value)| sums[folder] += value);
        sums
    }
}
