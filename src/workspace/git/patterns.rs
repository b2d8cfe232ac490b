//! The patterns of an ignore file or an attributes file, with the meaning that git gives them.

use gix_attributes::StateRef;
use gix_attributes::parse::Kind;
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
        Self { patterns, case: case(ignores_case) }
    }

    /// Whether the last matching pattern ignores the path, or includes it again with `!`. `None` if no pattern matches.
    /// The path starts at the ignore file's folder. The caller checks the folders on the way.
    pub fn ignores(&self, path: &str, is_folder: bool) -> Option<bool> {
        let last = self.patterns.iter().rev().find(|pattern| fits(pattern, path, is_folder, self.case));
        last.map(|pattern| !pattern.is_negative())
    }
}

/// The lines of an attributes file that set or unset `linguist-generated`.
pub struct GeneratedPatterns {
    patterns: Vec<(Pattern, bool)>,
    case: Case,
}

impl GeneratedPatterns {
    pub fn parse(bytes: &[u8], ignores_case: bool) -> Self {
        let patterns = gix_attributes::parse(bytes).flatten().filter_map(|(kind, assignments, _)| {
            let Kind::Pattern(pattern) = kind else { return None };
            let is_set = match assignments.flatten().filter(|it| it.name.as_str() == "linguist-generated").last()?.state
            {
                StateRef::Set => true,
                StateRef::Value(value) => value.as_bstr() != "false",
                StateRef::Unset | StateRef::Unspecified => false,
            };
            Some((pattern, is_set))
        });
        Self { patterns: patterns.collect(), case: case(ignores_case) }
    }

    /// What the last matching line says of a file. The path starts at the attributes file's folder.
    pub fn marks(&self, path: &str) -> Option<bool> {
        self.patterns.iter().rev().find(|(pattern, _)| fits(pattern, path, false, self.case)).map(|&(_, is_set)| is_set)
    }
}

fn case(ignores_case: bool) -> Case {
    if ignores_case { Case::Fold } else { Case::Sensitive }
}

fn fits(pattern: &Pattern, path: &str, is_folder: bool, case: Case) -> bool {
    let name_start = path.rfind('/').map(|slash| slash + 1);
    pattern.matches_repo_relative_path(path.into(), name_start, Some(is_folder), case, Mode::NO_MATCH_SLASH_LITERAL)
}
