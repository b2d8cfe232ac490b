//! Reads a unified diff, whichever tool wrote it. What may be a change and cannot be read is an error.

mod history;
mod hunks;
mod names;
mod placement;
mod relative;

use std::borrow::Cow;
use std::iter::Peekable;
use std::str::Lines;

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;

use hunks::Hunks;
pub use placement::edits_in;

/// What a diff says of one file.
#[derive(Default)]
struct FileDiff {
    /// `None` where the file does not exist.
    old_path: Option<String>,
    new_path: Option<String>,
    /// Git wrote it, so its paths have lost their prefixes and start at the top of a repository.
    is_from_git: bool,
    is_copy: bool,
    /// The ids that git gives the two versions, perhaps shortened.
    ids: Option<[String; 2]>,
    body: DiffBody,
    /// Which commit of a series it belongs to.
    commit: usize,
}

#[derive(Default)]
enum DiffBody {
    /// Only the file's name or mode changes, or it is empty.
    #[default]
    Same,
    Hunks(Hunks),
    /// The diff says that the file differs, and not how.
    Hidden,
    Submodule,
}

/// How the ids of a missing file and of an empty one start, the latter under SHA-1 and SHA-256.
const EMPTY_ID_PREFIXES: [&str; 3] = ["0000", "e69d", "473a"];
/// The end of a header line that gives git's mode for a submodule.
const SUBMODULE_MODE: &str = " 160000";

/// Text around the changes, such as a commit's message, is skipped.
fn parse(diff: &str) -> Result<Vec<FileDiff>> {
    let plain = without_colours(diff)?;
    let mut reader = LineReader { lines: plain.lines().peekable(), number: 0 };
    let files = reader.files().with_context(|| format!("line {} of the diff cannot be read", reader.number))?;
    ensure!(
        !files.is_empty() || plain.trim().is_empty(),
        "that is no unified diff, since it has no `---` and `+++` lines; use `git diff` or `diff -u`"
    );
    Ok(files)
}

/// A plain diff may have such codes in its files' text, but never at the start of a line.
fn without_colours(diff: &str) -> Result<Cow<'_, str>> {
    let is_coloured = diff.starts_with('\x1b') || diff.contains("\n\x1b");
    Ok(if is_coloured { Regex::new(r"\x1b\[[0-9;]*[mK]")?.replace_all(diff, "") } else { diff.into() })
}

struct LineReader<'d> {
    lines: Peekable<Lines<'d>>,
    /// The number of the last line that was read.
    number: usize,
}

impl<'d> LineReader<'d> {
    fn next_if(&mut self, is_wanted: impl FnOnce(&&'d str) -> bool) -> Option<&'d str> {
        self.lines.next_if(is_wanted).inspect(|_| self.number += 1)
    }

    fn next_after(&mut self, prefix: &str) -> Option<&'d str> {
        self.next_if(|line| line.starts_with(prefix))?.strip_prefix(prefix)
    }

    fn files(&mut self) -> Result<Vec<FileDiff>> {
        let (mut files, mut commit) = (Vec::new(), 0);
        while let Some(line) = self.next_if(|_| true) {
            let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| line.starts_with(prefix));
            let file = if let Some(names) = line.strip_prefix("diff --git ") {
                Some(self.git_file(names)?)
            } else if let Some(old) = line.strip_prefix("--- ")
                && let Some(new) = self.next_after("+++ ")
            {
                let [old_path, new_path] = [old, new].map(names::in_marker);
                Some(FileDiff { old_path, new_path, body: DiffBody::Hunks(Hunks::read(self)?), ..FileDiff::default() })
            } else if starts(&["diff --cc ", "diff --combined ", "@@@ "]) {
                bail!("it is the combined diff of a merge; compare with one parent, as `git diff HEAD^ HEAD` does");
            } else if line == "***************" {
                bail!("it is a context diff; use `diff -u`");
            } else if starts(&["@@ -"]) {
                bail!("a hunk has no `---` and `+++` lines above it");
            } else {
                commit += usize::from(starts(&["From ", "commit "]));
                summarised(line)
            };
            files.extend(file.map(|file| FileDiff { commit, ..file }));
        }
        Ok(files)
    }

    fn git_file(&mut self, names: &str) -> Result<FileDiff> {
        const HEADERS: [&str; 9] = [
            "index ",
            "old mode ",
            "new mode ",
            "new file ",
            "deleted file ",
            "rename ",
            "copy ",
            "similarity ",
            "dissimilarity ",
        ];
        let path = names::in_git_header(names);
        let mut file = FileDiff { old_path: path.clone(), new_path: path, is_from_git: true, ..FileDiff::default() };
        let (mut is_submodule, mut is_explained) = (false, false);
        while let Some(line) = self.next_if(|line| HEADERS.iter().any(|header| line.starts_with(header))) {
            match line.splitn(3, ' ').collect::<Vec<_>>()[..] {
                ["index", ids, ..] => file.ids = ids.split_once("..").map(|(old, new)| [old, new].map(str::to_owned)),
                ["new", "file", _] => file.old_path = None,
                ["deleted", "file", _] => file.new_path = None,
                ["rename" | "copy", "from", path] => file.old_path = Some(names::unquoted(path)),
                [how, "to", path] => (file.new_path, file.is_copy) = (Some(names::unquoted(path)), how == "copy"),
                _ => {}
            }
            is_submodule |= line.ends_with(SUBMODULE_MODE);
            is_explained |= ["new ", "deleted ", "rename to ", "copy to "].iter().any(|it| line.starts_with(it));
        }
        ensure!(file.old_path.is_some() || file.new_path.is_some(), "the file's name is not clear");
        let exists_twice = file.old_path.is_some() && file.new_path.is_some();
        let is_empty = |id: &String| EMPTY_ID_PREFIXES.iter().any(|start| id.starts_with(start));
        if self.next_after("--- ").is_some() {
            self.next_after("+++ ").context("the diff is cut short")?;
            file.body = DiffBody::Hunks(Hunks::read(self)?);
        } else if self.next_if(|line| line.starts_with("Binary files ") || *line == "GIT binary patch").is_some() {
            file.body = DiffBody::Hidden;
        } else if !is_explained || file.ids.is_some() && exists_twice {
            bail!("the diff is cut short");
        } else if !file.ids.iter().flatten().all(is_empty) {
            file.body = DiffBody::Hidden;
        }
        Ok(if is_submodule { FileDiff { body: DiffBody::Submodule, ..file } } else { file })
    }
}

/// A change that the diff reports in one line and without hunks, such as that of a binary file.
fn summarised(line: &str) -> Option<FileDiff> {
    let of = |path: String, body| FileDiff {
        old_path: Some(path.clone()),
        new_path: Some(path),
        body,
        ..Default::default()
    };
    if let Some(names) = line.strip_prefix("Binary files ").and_then(|rest| rest.strip_suffix(" differ")) {
        return Some(of(names.split_once(" and ")?.1.to_owned(), DiffBody::Hidden));
    }
    if let Some((folder, name)) = line.strip_prefix("Only in ").and_then(|rest| rest.split_once(": ")) {
        return Some(of(format!("{}/{name}", folder.trim_end_matches('/')), DiffBody::Hidden));
    }
    let summary = line.strip_prefix("Submodule ")?.trim_end_matches(':');
    let (path, range) = summary.rsplit_once(" (").map_or(summary, |(before, _)| before).rsplit_once(' ')?;
    let (old, new) = range.split_once("..")?;
    let ids = Some([old, new.trim_start_matches('.')].map(str::to_owned));
    Some(FileDiff { ids, is_from_git: true, ..of(path.to_owned(), DiffBody::Submodule) })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::hunks::DiffSide;
    use super::*;
    use crate::base::SourceText;

    #[test]
    fn a_line_that_looks_like_a_header_is_still_a_line() {
        let diff = "Index: a\n--- \"a/\\303\\251 x\"\t(revision 1)\n+++ \"b/\\303\\251 x\"\n@@ -1,2 +1,2 @@\n one\n--- two\n+++ three\n@@ -3,0 +4 @@\n+five\n";
        let [FileDiff { new_path, body: DiffBody::Hunks(hunks), .. }] = &parse(diff).unwrap()[..] else { panic!() };
        assert_eq!(new_path.as_deref(), Some("b/é x"));
        let new = SourceText::new("one\n++ three\nfour\nfive\n".into());
        assert_eq!(hunks.apply(DiffSide::New, &new).unwrap().0.as_str(), "one\n-- two\nfour\n");
        assert!(hunks.apply(DiffSide::Old, &new).is_none());
    }

    #[test]
    fn a_diff_that_is_cut_in_its_last_file_is_refused() {
        let diff = "diff --git a/x b/x\nindex 1..2 100644\n--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n-a\n+b\n c\n";
        assert_eq!(parse(diff).unwrap().len(), 1);
        for (end, _) in diff.trim_end().match_indices('\n') {
            assert!(parse(&diff[..end]).is_err(), "{}", &diff[..end]);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_broken_diff_adds_only_its_own_lines(body in r"((@@ -(0|2|4294967295)(,[0-3])? \+(0|1|9)(,[0-3])? @@|[-+ \\é]é?|)\n){0,12}") {
            let text = SourceText::new("a\nb\n".into());
            for file in parse(&format!("--- a\n+++ a\n{body}")).unwrap_or_default() {
                let DiffBody::Hunks(hunks) = file.body else { continue };
                prop_assert!(hunks.apply(DiffSide::New, &text).is_none_or(|(old, _)| old.line_count() <= 14));
            }
        }
    }
}
