//! Writes the graph in DOT, the language of Graphviz.

use std::io::Write;

use anyhow::Result;

use super::diagram::Diagram;
use super::graph::Graph;
use crate::base::Evidence;

pub fn dot(graph: &Graph, out: &mut impl Write) -> Result<()> {
    let Diagram { groups, arrows } = Diagram::of(graph);
    writeln!(out, "digraph callweave {{")?;
    writeln!(out, r#"  graph [rankdir=LR, fontname="sans-serif", color=gray]"#)?;
    writeln!(out, r#"  node [shape=box, style=rounded, fontname="sans-serif"]"#)?;
    writeln!(out, r#"  edge [fontname="sans-serif", fontsize=10]"#)?;
    for (number, group) in groups.iter().enumerate() {
        match &group.title {
            Some(title) => writeln!(out, "  subgraph cluster_{number} {{\n    label={}", quoted(title))?,
            None => writeln!(out, "  {{")?,
        }
        for (node, label) in &group.boxes {
            writeln!(out, "    n{node} [label={}]", quoted(label))?;
        }
        writeln!(out, "  }}")?;
    }
    for arrow in arrows {
        let style = match arrow.evidence {
            Evidence::Server | Evidence::Scope => "solid",
            Evidence::Rule => "dashed",
            Evidence::Inferred | Evidence::Unresolved => "dotted",
        };
        writeln!(out, "  n{} -> n{} [style={style}, label={}]", arrow.from, arrow.to, quoted(&arrow.label()))?;
    }
    Ok(writeln!(out, "}}")?)
}

/// Graphviz expands both backslash escapes and HTML entities in a label.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
}
