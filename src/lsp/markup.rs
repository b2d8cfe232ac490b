//! Writes Markdown, or plain text for an editor that has none. Whatever comes from the user's code stays text.

use tower_lsp_server::gen_lsp_types::{Location, MarkupContent, MarkupKind};

/// Markdown opens a code block with at least this many backticks.
const MIN_BLOCK_FENCE: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Markdown,
    Plain,
}

impl Markup {
    pub fn content(self, value: String) -> MarkupContent {
        MarkupContent { kind: if self == Self::Markdown { MarkupKind::Markdown } else { MarkupKind::PlainText }, value }
    }

    pub fn text(self, text: &str) -> String {
        let (text, mut written) = (one_line(text), String::new());
        let text = text.trim();
        for (at, character) in text.char_indices() {
            let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
            written.extend((self == Self::Markdown && may_be_markup(before, character, after)).then_some('\\'));
            written.push(character);
        }
        written
    }

    /// `markup` is ours, or has been through this module.
    pub fn strong(self, markup: &str) -> String {
        if self == Self::Markdown { format!("**{markup}**") } else { markup.to_owned() }
    }

    pub fn code(self, code: &str) -> String {
        let (code, fence) = (one_line(code), fence_for(code, 1));
        match self {
            Self::Plain => code,
            Self::Markdown if code.contains('`') => format!("{fence} {code} {fence}"),
            Self::Markdown => format!("{fence}{code}{fence}"),
        }
    }

    pub fn code_block(self, language: &str, code: &str) -> String {
        let fence = fence_for(code, MIN_BLOCK_FENCE);
        if self == Self::Markdown { format!("{fence}{language}\n{code}\n{fence}") } else { code.to_owned() }
    }

    pub fn link(self, label: &str, to: &Location) -> String {
        if self == Self::Plain {
            return self.text(label);
        }
        // These are all that a URI may hold and that mean something in a link's target.
        let uri = to.uri.as_str().replace('(', "%28").replace(')', "%29").replace('&', "%26").replace('\\', "%5C");
        format!("[{}]({uri}#L{})", self.text(label), to.range.start.line + 1)
    }
}

/// Neovim shows each backslash, so punctuation that means nothing where it stands gets none.
fn may_be_markup(before: &str, character: char, after: &str) -> bool {
    match character {
        '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '&' | '~' | '|' | '$' | '@' => true,
        '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
        // A bare address would become a link.
        ':' if after.starts_with("//") => true,
        '.' if before.ends_with("www") => true,
        // These would begin a heading or a list.
        _ => character.is_ascii_punctuation() && before.bytes().all(|byte| byte.is_ascii_digit()),
    }
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// More backticks than any run in `code`.
fn fence_for(code: &str, fewest: usize) -> String {
    let longest_run = code.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(fewest.max(longest_run + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_cannot_break_out_of_its_markup() {
        let markdown = Markup::Markdown;
        assert_eq!(markdown.text("[a](b)\n<i>"), r"\[a\](b) \<i\>");
        assert_eq!(markdown.text(" # _a_ http://www.b"), r"\# \_a\_ http\://www\.b");
        assert_eq!(markdown.text("1. Reads my_file.py:3, once."), r"1\. Reads my_file.py:3, once.");
        assert_eq!(markdown.code("a``b\n# c"), "``` a``b # c ```");
        assert_eq!(markdown.code_block("c", "```\n![](x)"), "````c\n```\n![](x)\n````");
        let to = Location { uri: "file:///a (1)/&lt;.py".parse().unwrap(), range: Default::default() };
        assert_eq!(markdown.link("a]", &to), r"[a\]](file:///a%20%281%29/%26lt;.py#L1)");
    }
}
