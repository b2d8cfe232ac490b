//! The sections of a Markdown document, and the code that its text names.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::cut::Region;
use crate::base::{RelPath, SourceText};

pub fn is_one(path: &RelPath) -> bool {
    path.extension().is_some_and(|own| ["md", "markdown", "mdx"].iter().any(|it| it.eq_ignore_ascii_case(own)))
}

/// Each reaches to the next heading. Its container is the headings above it.
pub(super) fn sections(text: &SourceText) -> Vec<Region> {
    let (mut sections, mut open) = (Vec::<Region>::new(), Vec::<(HeadingLevel, String)>::new());
    let mut events = Parser::new_ext(text.as_str(), Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let Event::Start(Tag::Heading { level, .. }) = event else { continue };
        let inside = events.by_ref().map(|(event, _)| event);
        let parts = inside.take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
        let name: String = parts.filter_map(text_of).collect();
        let first_line = text.lines().position(range.start as u32).line;
        sections.last_mut().into_iter().for_each(|previous| previous.last_line = first_line - 1);
        open.retain(|(outer, _)| *outer < level);
        let container = open.iter().flat_map(|(_, name)| [name, " "]).collect();
        open.push((level, name.clone()));
        sections.push(Region { first_line, last_line: text.line_count(), name, container, ..Region::default() });
    }
    sections
}

fn text_of(event: Event) -> Option<String> {
    match event {
        Event::Text(text) | Event::Code(text) => Some(text.into_string()),
        _ => None,
    }
}

/// What some lines have in backquotes, where that can be the name of a symbol.
pub fn mentions(lines: &str) -> Vec<String> {
    let spans = Parser::new(lines).filter(|event| matches!(event, Event::Code(_))).filter_map(text_of);
    let names = spans.filter_map(|span| Some(span.split('(').next()?.to_owned()));
    names.filter(|name| name.contains(char::is_alphabetic) && !name.contains(char::is_whitespace)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_in_a_code_block_is_no_heading() {
        let text = SourceText::new("# Shop\n\n## The `Cart`\n```sh\n# install\n```\nTaxes\n-----\nend\n".into());
        let sections = sections(&text);
        let each: Vec<_> = sections.iter().map(|it| (it.first_line, it.last_line, &*it.container, &*it.name)).collect();
        assert_eq!(each, [(1, 2, "", "Shop"), (3, 6, "Shop ", "The Cart"), (7, 9, "Shop ", "Taxes")]);
    }

    #[test]
    fn a_mention_is_a_name_in_backquotes() {
        assert_eq!(mentions("Call `Cart.total(tax)`, not `make all` or `1`, before `pay`."), ["Cart.total", "pay"]);
    }
}
