//! Groups of files, or of folders, that import each other.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use anyhow::Result;
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::area::Area;
use crate::base::{RelPath, RelPathBuf, SourceText};
use crate::query::answer::{List, Page};
use crate::query::lookup::cells;
use crate::query::snapshot::{CellNumber, Snapshot};

/// How many members of a cycle are named. One cycle may take in most of a project.
const MAX_MEMBERS: usize = 12;
/// A longer example is too long to follow.
const MAX_EXAMPLE_IMPORTS: usize = 12;
/// An import with a name on each line is no longer than this.
const MAX_STATEMENT_LINES: u32 = 1000;

#[derive(Debug, Serialize, Deserialize)]
pub struct Cycle {
    pub is_of_folders: bool,
    /// Each can be reached from every other. Those with most imports within the group come first. The root is `.`.
    pub members: List<RelPathBuf>,
    /// A shortest way from the first member back to itself.
    pub example: List<CycleImport>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CycleImport {
    pub file: RelPathBuf,
    pub line: u32,
    #[serde(default, skip_serializing_if = "CellNumber::is_none")]
    pub cell: CellNumber,
    pub imports: RelPathBuf,
}

/// A file or a folder, and whether it is a folder.
type CycleMember<'a> = (&'a RelPath, bool);
type Imports<'a> = DiGraphMap<CycleMember<'a>, CycleImport>;

pub fn cycles(snapshot: &Snapshot, area: &Area, page: Page) -> Result<List<Cycle>> {
    let _stage = tracing::debug_span!("cycles").entered();
    let imports = imports(snapshot, area)?;
    let groups = kosaraju_scc(&imports).into_iter().filter(|group| group.len() > 1);
    let mut groups: Vec<_> = groups.map(BTreeSet::from_iter).collect();
    groups.sort_by_key(|group| (Reverse(group.len()), group.first().copied()));
    page.of(&groups, |group| {
        let mut members = Vec::from_iter(group.iter().copied());
        members.sort_by_cached_key(|&member| {
            Reverse(imports.neighbors(member).filter(|next| group.contains(next)).count())
        });
        let shown = |(path, _): &CycleMember| Ok(if path.is_root() { RelPath::new(".") } else { path }.to_owned());
        Ok(Cycle {
            is_of_folders: members[0].1,
            members: Page::first(MAX_MEMBERS).of(&members, shown)?,
            example: Page::first(MAX_EXAMPLE_IMPORTS)
                .of(&shortest_cycle(&imports, members[0]), |&step| Ok(step.clone()))?,
        })
    })
}

fn imports<'a>(snapshot: &Snapshot, area: &'a Area) -> Result<Imports<'a>> {
    let paths: FxHashMap<_, _> = area.files().map(|file| (file.id, file.path.as_rel_path())).collect();
    let mut graph = Imports::new();
    for file in area.files() {
        let Some(adapter) = snapshot.adapters.recorded(&file.adapter) else { continue };
        let rules = &adapter.spec.cycles;
        let member = |path: &'a RelPath| (if rules.among_folders { path.parent() } else { path }, rules.among_folders);
        for import in snapshot.store.imports_of(file.id)? {
            let Some(&target) = import.target.and_then(|target| paths.get(&target)) else { continue };
            let (from, to) = (member(&file.path), member(target));
            if from == to || graph.contains_edge(from, to) || rules.parents_declare && to.0.starts_with(from.0) {
                continue;
            }
            if let Some(harmless) = &rules.harmless
                && harmless.is_match(&statement_at(&*snapshot.unshown_text(file.id)?, import.line))
            {
                continue;
            }
            let cell = cells::of_import(snapshot, file.id, &import)?;
            graph.add_edge(
                from,
                to,
                CycleImport { file: file.path.clone(), line: import.line, cell, imports: target.to_owned() },
            );
        }
    }
    Ok(graph)
}

/// The import statement that reaches this line, from its start to this line, joined into one.
fn statement_at(text: &SourceText, line: u32) -> String {
    let (mut first, mut unopened) = (line, 0);
    while first > 1 && line - first < MAX_STATEMENT_LINES {
        let count = |brackets: [char; 2]| text.line(first).matches(brackets).count();
        unopened = (unopened + count([')', '}'])).saturating_sub(count(['(', '{']));
        if unopened == 0 && !text.line(first - 1).trim_end().ends_with('(') {
            break;
        }
        first -= 1;
    }
    let later = (first + 1..=line).map(|number| text.line(number).trim_start());
    std::iter::once(text.line(first)).chain(later).collect::<Vec<_>>().join(" ")
}

fn shortest_cycle<'a>(imports: &'a Imports<'a>, start: CycleMember<'a>) -> Vec<&'a CycleImport> {
    let (mut came_from, mut queue) = (BTreeMap::new(), VecDeque::from([start]));
    while let Some(member) = queue.pop_front().filter(|_| !came_from.contains_key(&start)) {
        for (_, next, step) in imports.edges(member) {
            came_from.entry(next).or_insert_with(|| {
                queue.push_back(next);
                (member, step)
            });
        }
    }
    let earlier = |&&(member, _): &&(CycleMember<'a>, _)| came_from.get(&member).filter(|_| member != start);
    let mut steps: Vec<_> = std::iter::successors(came_from.get(&start), earlier).map(|&(_, step)| step).collect();
    steps.reverse();
    steps
}
