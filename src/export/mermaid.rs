//! Writes the graph as a Mermaid flowchart.

use std::io::Write;

use anyhow::Result;

use super::diagram::Diagram;
use super::graph::Graph;

/// The defaults of Mermaid's `maxEdges` and `maxTextSize`, which a diagram cannot raise for itself.
const MAX_ARROWS: usize = 500;
const MAX_CHARACTERS: usize = 50_000;

/// Returns whether Mermaid draws it with its default settings.
pub fn mermaid(graph: &Graph, out: &mut impl Write) -> Result<bool> {
    let Diagram { groups, arrows } = Diagram::of(graph);
    let mut text = String::from("flowchart LR\n");
    for (number, group) in groups.iter().enumerate() {
        let boxes = group.boxes.iter().map(|(node, label)| format!("    n{node}[\"{}\"]\n", escaped(label)));
        let boxes: String = boxes.collect();
        text += &match &group.title {
            Some(title) => format!("  subgraph g{number}[\"{}\"]\n{boxes}  end\n", escaped(title)),
            None => boxes,
        };
    }
    for arrow in &arrows {
        let (line, label) = (if arrow.evidence.is_certain() { "-->" } else { "-.->" }, arrow.label());
        let label = if label.is_empty() { label } else { format!("|\"{label}\"|") };
        text += &format!("  n{} {line}{label} n{}\n", arrow.from, arrow.to);
    }
    out.write_all(text.as_bytes())?;
    Ok(arrows.len() <= MAX_ARROWS && text.encode_utf16().count() <= MAX_CHARACTERS)
}

/// A label is read as Markdown, HTML, TeX and more, so only what is plainly part of a word stays as it is.
fn escaped(label: &str) -> String {
    let characters: Vec<_> = label.chars().collect();
    let is_letter = |at: usize| characters.get(at).is_some_and(|character| character.is_alphanumeric());
    let pieces = characters.iter().enumerate().map(|(at, &character)| {
        let joins_words = "._-".contains(character) && is_letter(at.wrapping_sub(1)) && is_letter(at + 1);
        if is_letter(at) || joins_words || character == '/' {
            character.to_string()
        } else {
            format!("#{};", u32::from(character))
        }
    });
    pieces.collect()
}
