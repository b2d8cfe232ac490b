//! The places that a change breaks, and how much of each an answer shows.

use anyhow::Result;

use crate::base::{Evidence, Position, RelPath, RelPathBuf, Role, SymbolId, Use, Via};
use crate::query::answer::Site;
use crate::query::features::impact::change::versions::Versions;
use crate::query::snapshot::{CellNumber, Snapshot};
use crate::workspace::Disclosure;

/// A longer line of a template is mostly markup or data.
const MAX_TEMPLATE_LINE_BYTES: usize = 200;

pub struct BrokenPlace {
    pub path: RelPathBuf,
    pub position: Position,
    role: Role,
    container: Container,
}

enum Container {
    /// In this symbol of the index.
    Indexed(SymbolId),
    /// In a text that a diff has yet to put on disk, or in a string.
    Pending {
        within: String,
        indexed: Option<SymbolId>,
    },
    Template,
}

impl BrokenPlace {
    pub fn indexed(path: &RelPath, caller: SymbolId, position: Position, role: Role) -> Self {
        Self { path: path.to_owned(), position, role, container: Container::Indexed(caller) }
    }

    pub fn pending(source: &Versions, caller: SymbolId, position: Position, role: Role) -> Self {
        let [old, new] =
            [&source.before, &source.after].map(|it| it.iter().flat_map(|it| &it.symbols).find(|it| it.id == caller));
        let within = new.map_or(source.path.as_str(), |symbol| &symbol.qualified).to_owned();
        Self {
            path: source.path.to_owned(),
            position,
            role,
            container: Container::Pending { within, indexed: old.map(|it| it.id) },
        }
    }

    pub fn in_template(path: &RelPath, position: Position) -> Self {
        Self { path: path.to_owned(), position, role: Role::Reference, container: Container::Template }
    }

    /// Its line is not shown, since the string may be part of a constant's value.
    pub fn in_string(path: &RelPath, position: Position) -> Self {
        let container = Container::Pending { within: path.to_string(), indexed: None };
        Self { path: path.to_owned(), position, role: Role::Reference, container }
    }

    /// The symbol around it, if the index has that.
    pub fn caller(&self) -> Option<SymbolId> {
        match self.container {
            Container::Indexed(caller) => Some(caller),
            Container::Pending { indexed, .. } => indexed,
            Container::Template => None,
        }
    }

    /// Its line is left out unless the file's text may be shown, and also where it may hold a constant's value.
    pub fn site(&self, snapshot: &Snapshot) -> Result<Site> {
        let &Self { position, role, .. } = self;
        let (via, evidence) = (Via::Direct, Evidence::Unresolved);
        let text = match snapshot.workspace.disclose(self.path.as_str(), snapshot.adapters)? {
            Ok((_, Disclosure::Text(text))) => Some(text),
            _ => None,
        };
        let line = text.as_ref().map_or("", |text| text.line(position.line));
        let unindexed = |within: &str, source: &str| Site {
            file: self.path.clone(),
            line: position.line,
            cell: CellNumber::default(),
            column: source.get(..position.column as usize).map_or(position.column, |it| it.chars().count() as u32) + 1,
            within: within.to_owned(),
            source: source.trim().to_owned(),
            role,
            via,
            evidence,
            access: None,
            wired_at: None,
        };
        Ok(match &self.container {
            Container::Pending { within, .. } => unindexed(within, ""),
            Container::Template => {
                unindexed(self.path.as_str(), if line.len() <= MAX_TEMPLATE_LINE_BYTES { line } else { "" })
            }
            &Container::Indexed(caller) => {
                let found = Use {
                    caller,
                    position,
                    length: 0,
                    target: caller,
                    role,
                    via,
                    evidence,
                    receiver: None,
                    wiring: None,
                };
                let mut site = Site::new(snapshot, &found)?;
                let symbols =
                    caller.file().map(|file| snapshot.store.symbols_in(file)).transpose()?.unwrap_or_default();
                let is_in_data = symbols
                    .iter()
                    .any(|it| it.kind.is_data() && (it.start.line..=it.end.line).contains(&position.line));
                let has_literal = site.source.contains(|it: char| it.is_ascii_digit() || "\"'`".contains(it));
                if text.is_none() || is_in_data && has_literal {
                    site.source.clear();
                }
                site
            }
        })
    }
}
