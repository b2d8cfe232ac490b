//! Reads a unified diff, whichever tool wrote it.

use crate::model::SourceText;

pub struct FileDiff {
    /// As the diff spells it, perhaps with a prefix such as `b/`.
    pub path: String,
    pub is_deleted: bool,
    pub old: Side,
    pub new: Side,
}

/// One version of a file, as far as the diff shows it.
#[derive(Default)]
pub struct Side {
    /// The numbers of the lines that the other version lacks.
    pub changed: Vec<u32>,
    hunks: Vec<Hunk>,
}

struct Hunk {
    /// How many lines come before it.
    offset: usize,
    lines: Vec<String>,
}

/// Whatever is no header or hunk is skipped, as `patch` does.
pub fn parse(diff: &str) -> Vec<FileDiff> {
    let (mut files, mut lines) = (Vec::<FileDiff>::new(), diff.lines().peekable());
    while let Some(line) = lines.next() {
        if let Some(old) = line.strip_prefix("--- ")
            && let Some(new) = lines.next_if(|next| next.starts_with("+++ ")).map(|next| &next[4..])
        {
            let is_deleted = new.starts_with("/dev/null") || new.ends_with("(nonexistent)");
            let path = path_in(if is_deleted { old } else { new });
            files.push(FileDiff { path, is_deleted, old: Side::default(), new: Side::default() });
        } else if let (Some(file), Some([old, new])) = (files.last_mut(), ranges_in(line)) {
            let mut left = [old.1, new.1];
            for (side, (start, count)) in [(&mut file.old, old), (&mut file.new, new)] {
                side.hunks.push(Hunk { offset: start.saturating_sub(usize::from(count > 0)), lines: Vec::new() });
            }
            while left != [0, 0] {
                let Some(line) = lines.next_if(|line| line.is_empty() || line.starts_with([' ', '-', '+', '\\']))
                else {
                    break;
                };
                let (mark, text) = line.split_at_checked(1).unwrap_or((" ", ""));
                for ((side, own), left) in [(&mut file.old, "-"), (&mut file.new, "+")].into_iter().zip(&mut left) {
                    if mark == own || mark == " " {
                        side.push(text, mark == own);
                        *left = left.saturating_sub(1);
                    }
                }
            }
        }
    }
    files
}

/// The starts and lengths in `@@ -1,2 +3 @@`.
fn ranges_in(line: &str) -> Option<[(usize, usize); 2]> {
    let (old, rest) = line.strip_prefix("@@ -")?.split_once(" +")?;
    let range = |text: &str| {
        let (start, count) = text.split_once(',').unwrap_or((text, "1"));
        Some((start.parse::<u32>().ok()? as usize, count.parse().ok()?))
    };
    Some([range(old)?, range(rest.split_once(" @@")?.0)?])
}

/// A time or revision may follow a tab. Git puts an unusual path in quotes, with C's escapes.
fn path_in(header: &str) -> String {
    let written = header.split('\t').next().unwrap_or_default();
    let Some(quoted) = written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return written.replace('\\', "/");
    };
    let (mut bytes, mut rest) = (Vec::new(), quoted.as_bytes());
    loop {
        let (byte, after) = match rest {
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', after @ ..] => {
                ((a & 7) << 6 | (b & 7) << 3 | c & 7, after)
            }
            [b'\\', b't', after @ ..] => (b'\t', after),
            [b'\\', b'n', after @ ..] => (b'\n', after),
            [b'\\', byte, after @ ..] | [byte, after @ ..] => (*byte, after),
            [] => return String::from_utf8_lossy(&bytes).into_owned(),
        };
        bytes.push(byte);
        rest = after;
    }
}

impl Side {
    fn push(&mut self, text: &str, is_changed: bool) {
        let Some(hunk) = self.hunks.last_mut() else { return };
        hunk.lines.push(text.trim_start_matches('\u{feff}').to_owned());
        self.changed.extend(is_changed.then_some((hunk.offset + hunk.lines.len()) as u32));
    }

    /// Whether `text` is this version. Only ASCII is compared, since a diff does not say its encoding.
    pub fn is_shown_by(&self, text: &SourceText) -> bool {
        let ascii = |line: &str| line.bytes().filter(u8::is_ascii_graphic).collect::<Vec<_>>();
        self.hunks.iter().all(|hunk| {
            let mut numbered = (hunk.offset + 1..).zip(&hunk.lines);
            numbered.all(|(number, line)| {
                number <= text.line_count() as usize && ascii(text.line(number as u32)) == ascii(line)
            })
        })
    }

    /// Turns `text`, which is this version, into the `other`.
    pub fn turn_into(&self, other: &Self, text: &SourceText) -> SourceText {
        let (mut lines, mut result, mut taken) =
            ((1..=text.line_count()).map(|number| text.line(number)), Vec::new(), 0);
        for (own, replacement) in self.hunks.iter().zip(&other.hunks) {
            result.extend(lines.by_ref().take(own.offset.saturating_sub(taken)));
            lines.by_ref().take(own.lines.len()).for_each(drop);
            result.extend(replacement.lines.iter().map(String::as_str));
            taken = own.offset + own.lines.len();
        }
        SourceText::new(result.into_iter().chain(lines).flat_map(|line| [line, "\n"]).collect())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_line_that_looks_like_a_header_is_still_a_line() {
        let diff = "Index: a\n--- \"a/\\303\\251 x\"\t(revision 1)\n+++ \"b/\\303\\251 x\"\n@@ -1,2 +1,2 @@\n one\n--- two\n+++ three\n@@ -3,0 +4 @@\n+five\n";
        let [file] = &parse(diff)[..] else { panic!() };
        assert_eq!((&*file.path, &file.old.changed, &file.new.changed), ("b/é x", &vec![2], &vec![2, 4]));
        let new = SourceText::new("one\n++ three\nfour\nfive\n".into());
        assert!(file.new.is_shown_by(&new) && !file.old.is_shown_by(&new));
        assert_eq!(file.new.turn_into(&file.old, &new).as_str(), "one\n-- two\nfour\n");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_broken_diff_adds_only_its_own_lines(body in r"((@@ -(0|2|4294967295)(,[0-3])? \+(0|1|9)(,[0-3])? @@|[-+ \\é]é?|)\n){0,12}") {
            let text = SourceText::new("a\nb\n".into());
            for file in parse(&format!("--- a\n+++ a\n{body}")) {
                file.new.is_shown_by(&text);
                prop_assert!(file.new.turn_into(&file.old, &text).line_count() <= 14);
            }
        }
    }
}
