//! Where messages are built, and the arms that take them. A query joins the two, so neither has a row for the other.

use std::ops::Range;

use anyhow::Result;
use rusqlite::{Row, params};

use crate::base::{FileId, Position, SymbolId};
use crate::store::Store;
use crate::store::columns::symbols_of;
use crate::store::tables::graph::position;

/// A place that names a message, either to build it or in a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MessageSite {
    pub caller: SymbolId,
    pub position: Position,
    /// A variant, type or constant of the project, or else an id that stands for a tag.
    pub message: SymbolId,
    /// The first message inside this one, as `Log` is in `Event::Server(Log)`.
    pub inner: Option<SymbolId>,
    /// Whether the name is sure to mean this message.
    pub is_certain: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MessageBuild {
    pub site: MessageSite,
    pub is_sent: bool,
    /// If an arm in its file takes it, no other file's does.
    pub prefers_own_file: bool,
}

/// An arm, once for each message that its pattern names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MessageArm {
    pub site: MessageSite,
    pub body: Range<Position>,
    pub takes_only_sent: bool,
}

fn site(row: &Row) -> rusqlite::Result<MessageSite> {
    let (caller, message, inner, is_certain) = (row.get(0)?, row.get(3)?, row.get(4)?, row.get(5)?);
    Ok(MessageSite { caller, position: position(row, 1)?, message, inner, is_certain })
}

impl Store {
    pub fn builds_by(&self, caller: SymbolId) -> Result<Vec<MessageBuild>> {
        self.all("SELECT * FROM builds WHERE caller = ?1 ORDER BY line, column", [caller], |row| {
            Ok(MessageBuild { site: site(row)?, is_sent: row.get(6)?, prefers_own_file: row.get(7)? })
        })
    }

    /// The arms that name a message, in one file or in all.
    pub fn arms_naming(&self, message: SymbolId, file: Option<FileId>) -> Result<Vec<MessageArm>> {
        let [first, last] = file.map_or([SymbolId(0), SymbolId(i64::MAX)], symbols_of);
        self.all("SELECT * FROM arms WHERE message = ?1 AND caller BETWEEN ?2 AND ?3", [message, first, last], |row| {
            Ok(MessageArm {
                site: site(row)?,
                body: position(row, 6)?..position(row, 8)?,
                takes_only_sent: row.get(10)?,
            })
        })
    }

    pub(in crate::store) fn insert_messages(&self, builds: &[MessageBuild], arms: &[MessageArm]) -> Result<()> {
        for MessageBuild { site, is_sent, prefers_own_file } in builds {
            let MessageSite { caller, position: at, message, inner, is_certain } = site;
            self.execute(
                "INSERT OR IGNORE INTO builds VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
                params![caller, at.line, at.column, message, inner, is_certain, is_sent, prefers_own_file],
            )?;
        }
        for MessageArm { site, body: Range { start, end }, takes_only_sent } in arms {
            let MessageSite { caller, position: at, message, inner, is_certain } = site;
            self.execute(
                "INSERT OR IGNORE INTO arms VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)",
                params![
                    caller,
                    at.line,
                    at.column,
                    message,
                    inner,
                    is_certain,
                    start.line,
                    start.column,
                    end.line,
                    end.column,
                    takes_only_sent
                ],
            )?;
        }
        Ok(())
    }

    pub(in crate::store) fn clear_messages(&self, file: FileId) -> Result<()> {
        self.execute("DELETE FROM builds WHERE caller BETWEEN ?1 AND ?2", symbols_of(file))?;
        self.execute("DELETE FROM arms WHERE caller BETWEEN ?1 AND ?2", symbols_of(file))
    }
}
