//! The patterns of an ignore file, with the meaning that git gives them.

use gix_ignore::glob::Pattern;
use gix_ignore::glob::pattern::Case;
use gix_ignore::glob::wildmatch::Mode;

pub struct IgnorePatterns {
    patterns: Vec<Pattern>,
    case: Case,
}

impl IgnorePatterns {
    pub fn parse(bytes: &[u8], ignores_case: bool) -> Self {
        let patterns = gix_ignore::parse(bytes, false).map(|(pattern, ..)| pattern).collect();
        Self { patterns, case: if ignores_case { Case::Fold } else { Case::Sensitive } }
    }

    /// Whether the last matching pattern ignores the path, or includes it again with `!`. `None` if no pattern matches.
    /// The path starts at the ignore file's folder. The caller checks the folders on the way.
    pub fn ignores(&self, path: &str, is_folder: bool) -> Option<bool> {
        let name_start = path.rfind('/').map(|slash| slash + 1);
        let fits = |pattern: &&Pattern| {
            let mode = Mode::NO_MATCH_SLASH_LITERAL;
            pattern.matches_repo_relative_path(path.into(), name_start, Some(is_folder), self.case, mode)
        };
        self.patterns.iter().rev().find(fits).map(|pattern| !pattern.is_negative())
    }
}
