//! Writes the graph as GraphML, with the attributes of the JSON format.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;

use super::diagram::printable;
use super::graph::Graph;

/// What each attribute is for, its name and its type.
const KEYS: &[(&str, &str, &str)] = &[
    ("node", "name", "string"),
    ("node", "kind", "string"),
    ("node", "path", "string"),
    ("node", "line", "int"),
    ("node", "parent", "string"),
    ("node", "test", "boolean"),
    ("node", "uncertain_calls", "int"),
    ("edge", "kind", "string"),
    ("edge", "via", "string"),
    ("edge", "evidence", "string"),
    ("edge", "count", "int"),
];

pub fn graphml(graph: &Graph, out: &mut impl Write) -> Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    for (owner, name, kind) in KEYS {
        writeln!(out, r#"<key id="{owner}_{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>"#)?;
    }
    writeln!(out, r#"<graph edgedefault="directed">"#)?;
    for (number, node) in graph.nodes.iter().enumerate() {
        write!(out, r#"<node id="n{number}">"#)?;
        data(out, "node_name", escaped(&node.symbol.qualified))?;
        data(out, "node_kind", node.kind())?;
        data(out, "node_path", escaped(node.written_path()))?;
        if let Some(line) = node.line() {
            data(out, "node_line", line)?;
        }
        if let Some(parent) = node.parent {
            data(out, "node_parent", format_args!("n{parent}"))?;
        }
        data(out, "node_test", node.is_test)?;
        data(out, "node_uncertain_calls", node.uncertain_calls)?;
        writeln!(out, "</node>")?;
    }
    for edge in &graph.edges {
        write!(out, r#"<edge source="n{}" target="n{}">"#, edge.from, edge.to)?;
        data(out, "edge_kind", edge.kind.as_str())?;
        data(out, "edge_via", edge.via)?;
        data(out, "edge_evidence", edge.evidence)?;
        data(out, "edge_count", edge.count)?;
        writeln!(out, "</edge>")?;
    }
    Ok(writeln!(out, "</graph>\n</graphml>")?)
}

fn data(out: &mut impl Write, key: &str, value: impl Display) -> io::Result<()> {
    write!(out, r#"<data key="{key}">{value}</data>"#)
}

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
