//! The graph as one HTML page that needs nothing else. `docs/export.md` describes it.

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::base::{Evidence, SymbolId};
use crate::export::{EdgeKind, Graph};

const TEMPLATE: &str = include_str!("page/page.html");
const STYLES: &str = include_str!("page/page.css");
/// It begins with its licence, which every page therefore carries.
const LIBRARY: &str = include_str!("vendor/cytoscape-3.35.1.min.js");
/// Each after those that it imports.
const MODULES: &[&str] = &[
    include_str!("page/project.js"),
    include_str!("page/scene.js"),
    include_str!("page/layout.js"),
    include_str!("page/drawing.js"),
    include_str!("page/panel.js"),
    include_str!("page/search.js"),
    include_str!("page/main.js"),
];
/// Scores are rounded to three places, which keeps the page small.
const SCORE_STEPS: f64 = 1000.0;

type NodeRow<'a> = (Option<usize>, &'a str, &'a str, u32, bool, u32);

/// Rows and not objects, which would triple the page. `page/project.js` names their columns.
#[derive(Serialize)]
struct PageData<'a> {
    name: &'a str,
    nodes: Vec<NodeRow<'a>>,
    links: Vec<(usize, usize, u8, u8, u32)>,
    impact: Option<Vec<(usize, f64)>>,
}

/// `impact` has a score from 0 to 1 for each symbol that a change reaches.
pub fn page(name: &str, graph: &Graph, impact: Option<&[(SymbolId, f64)]>) -> Result<String> {
    let nodes = graph.nodes.iter().map(|node| {
        let name = node.symbol.qualified.as_str();
        (node.parent, name, node.kind(), node.line().unwrap_or(0), node.is_test, node.uncertain_calls)
    });
    let links = graph
        .edges
        .iter()
        .map(|edge| (edge.from, edge.to, u8::from(edge.kind == EdgeKind::Call), strength(edge.evidence), edge.count));
    let impact = impact.map(|scores| scored_nodes(graph, scores));
    let data = PageData { name, nodes: nodes.collect(), links: links.collect(), impact };
    // Only `<` can end a script element, and in JSON it occurs only in strings.
    let data = serde_json::to_string(&data)?.replace('<', "\\u003c");
    // Inline modules cannot import each other, so they become one.
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    let script = lines.collect::<Vec<_>>().join("\n");
    let embedded = format!(
        "<script id=\"data\" type=\"application/json\">{data}</script>\n\
         <script>{LIBRARY}</script>\n<script type=\"module\">\n{script}\n</script>"
    );
    let styled = TEMPLATE.replacen("<!-- styles -->", &format!("<style>\n{STYLES}</style>"), 1);
    Ok(styled.replacen("<!-- scripts -->", &embedded, 1))
}

fn scored_nodes(graph: &Graph, scores: &[(SymbolId, f64)]) -> Vec<(usize, f64)> {
    let scores: FxHashMap<_, _> = scores.iter().copied().collect();
    let scored = graph.nodes.iter().enumerate().filter_map(|(at, node)| Some((at, scores.get(&node.symbol.id)?)));
    scored.map(|(at, score)| (at, (score * SCORE_STEPS).round() / SCORE_STEPS)).collect()
}

/// An index into the page's `STRENGTHS`.
fn strength(evidence: Evidence) -> u8 {
    match evidence {
        Evidence::Server | Evidence::Scope => 0,
        Evidence::Rule => 1,
        Evidence::Inferred | Evidence::Unresolved => 2,
    }
}
