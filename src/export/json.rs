//! Writes the graph as the node-link JSON that NetworkX and D3 read.

use std::io::Write;

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::graph::{Graph, Node};
use crate::base::{Evidence, Via};

#[derive(Serialize)]
struct NodeRecord<'a> {
    id: &'a str,
    name: &'a str,
    kind: &'a str,
    path: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<&'a str>,
    test: bool,
    uncertain_calls: u32,
}

#[derive(Serialize)]
struct EdgeRecord<'a> {
    source: &'a str,
    target: &'a str,
    kind: &'a str,
    via: Via,
    evidence: Evidence,
    count: u32,
}

pub fn json(graph: &Graph, out: &mut impl Write) -> Result<()> {
    let ids = ids_of(&graph.nodes);
    let nodes = graph.nodes.iter().zip(&ids).map(|(node, id)| NodeRecord {
        id,
        name: &node.symbol.qualified,
        kind: node.kind(),
        path: node.written_path(),
        line: node.line(),
        cell: node.cell.0,
        parent: node.parent.map(|parent| ids[parent].as_str()),
        test: node.is_test,
        uncertain_calls: node.uncertain_calls,
    });
    let edges = graph.edges.iter().map(|edge| EdgeRecord {
        source: &ids[edge.from],
        target: &ids[edge.to],
        kind: edge.kind.as_str(),
        via: edge.via,
        evidence: edge.evidence,
        count: edge.count,
    });
    write!(out, r#"{{"directed":true,"multigraph":true,"graph":{{}},"nodes":["#)?;
    write_lines(nodes, out)?;
    write!(out, "\n],\"edges\":[")?;
    write_lines(edges, out)?;
    Ok(writeln!(out, "\n]}}")?)
}

/// A record on each line makes two exports easy to compare.
fn write_lines(records: impl Iterator<Item = impl Serialize>, out: &mut impl Write) -> Result<()> {
    for (number, record) in records.enumerate() {
        write!(out, "{}\n{}", if number == 0 { "" } else { "," }, serde_json::to_string(&record)?)?;
    }
    Ok(())
}

/// `FILE:NAME`, which survives an edit. A later symbol of the same name, such as an overload, also gets its place.
fn ids_of(nodes: &[Node]) -> Vec<String> {
    let mut taken = FxHashSet::default();
    let ids = nodes.iter().map(|node| {
        let mut id = node
            .line()
            .map_or_else(|| node.written_path().to_owned(), |_| format!("{}:{}", node.path, node.symbol.qualified));
        while !taken.insert(id.clone()) {
            id = format!("{id}@{}:{}", node.symbol.position.line, node.symbol.position.column);
        }
        id
    });
    ids.collect()
}
