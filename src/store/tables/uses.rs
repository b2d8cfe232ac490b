//! The uses that each symbol makes, packed in small batches, and the index from a target to those batches.
//!
//! A row for each use would take twice the room, and a fifth of the time of a first build.

use anyhow::{Context, Result};
use rusqlite::{Params, params, params_from_iter};

use crate::base::{Evidence, FileId, Position, Receiver, Role, SymbolId, Use, Via};
use crate::store::columns::symbols_of;
use crate::store::{DamageError, Store};

/// A batch this long still fits in its page, and bounds what is unpacked to find one use.
const MAX_BATCH_USES: usize = 40;
/// One statement for many rows is far quicker than one for each, and this many stay well below SQLite's parameter
/// limit.
const MAX_ROWS_PER_INSERT: usize = 128;
/// A batch rarely packs to more, so its buffer is allocated once.
const USUAL_BATCH_BYTES: usize = 1024;

/// A row of the table `users`: a target, a caller, and the number of the caller's batch.
pub type UserRow = (SymbolId, SymbolId, u32);

type PackedUse = (Position, u32, SymbolId, Role, Via, Evidence, Option<Receiver>, Option<SymbolId>);

impl Store {
    pub fn uses_of(&self, target: SymbolId) -> Result<Vec<Use>> {
        let sql = "SELECT caller, (SELECT bytes FROM uses WHERE (caller, batch) = (users.caller, users.batch))
                   FROM users WHERE target = ?1 ORDER BY caller, batch";
        self.uses_where(sql, [target], |found| found.target == target)
    }

    /// About how many symbols use the target, counted no further than `limit`.
    pub fn user_count(&self, target: SymbolId, limit: u32) -> Result<u32> {
        let sql = "SELECT count(*) FROM (SELECT 1 FROM users WHERE target = ?1 LIMIT ?2)";
        Ok(self.one(sql, params![target, limit], |row| row.get(0))?.unwrap_or(0))
    }

    pub fn uses_by(&self, caller: SymbolId) -> Result<Vec<Use>> {
        self.uses_between([caller, caller], |_| true)
    }

    pub fn uses_in(&self, file: FileId) -> Result<Vec<Use>> {
        self.uses_between(symbols_of(file), |_| true)
    }

    pub fn uses_on_line(&self, file: FileId, line: u32) -> Result<Vec<Use>> {
        self.uses_between(symbols_of(file), |found| found.position.line == line)
    }

    fn uses_between(&self, callers: [SymbolId; 2], keep: impl Fn(&Use) -> bool) -> Result<Vec<Use>> {
        let sql = "SELECT caller, bytes FROM uses WHERE caller BETWEEN ?1 AND ?2 ORDER BY caller, batch";
        self.uses_where(sql, callers, keep)
    }

    fn uses_where(&self, sql: &str, parameters: impl Params, keep: impl Fn(&Use) -> bool) -> Result<Vec<Use>> {
        let mut statement = self.connection.prepare_cached(sql)?;
        let (mut rows, mut uses) = (statement.query(parameters)?, Vec::new());
        while let Some(row) = rows.next()? {
            let (caller, mut bytes) = (row.get(0)?, row.get_ref(1)?.as_blob().context(DamageError)?);
            while !bytes.is_empty() {
                let packed: PackedUse;
                (packed, bytes) = postcard::take_from_bytes(bytes).context(DamageError)?;
                let (position, length, target, role, via, evidence, receiver, wiring) = packed;
                uses.extend(
                    Some(Use { caller, position, length, target, role, via, evidence, receiver, wiring }).filter(&keep),
                );
            }
        }
        Ok(uses)
    }

    /// `uses` are ordered by caller.
    pub(super) fn replace_uses(&self, file: FileId, uses: &[Use]) -> Result<()> {
        let (before, after) = (users_in(&self.uses_in(file)?), users_in(uses));
        if !before.is_empty() {
            self.execute("DELETE FROM uses WHERE caller BETWEEN ?1 AND ?2", symbols_of(file))?;
        }
        for (number, batch) in batches(uses) {
            let bytes = batch.iter().try_fold(Vec::with_capacity(USUAL_BATCH_BYTES), |bytes, found| {
                let Use { position, length, target, role, via, evidence, receiver, wiring, .. } = *found;
                postcard::to_extend::<PackedUse, _>(
                    &(position, length, target, role, via, evidence, receiver, wiring),
                    bytes,
                )
            })?;
            self.execute("INSERT INTO uses VALUES (?1, ?2, ?3)", params![batch[0].caller, number, bytes])?;
        }
        for &gone in before.iter().filter(|user| after.binary_search(user).is_err()) {
            self.execute("DELETE FROM users WHERE (target, caller, batch) = (?1, ?2, ?3)", gone)?;
        }
        let mut added = after.into_iter().filter(|user| before.binary_search(user).is_err());
        match &mut *self.unwritten_users.borrow_mut() {
            Some(unwritten) => unwritten.extend(added),
            None => added.try_for_each(|user| self.execute("INSERT INTO users VALUES (?1, ?2, ?3)", user))?,
        }
        Ok(())
    }

    /// Writes the rows that a first build has held back. In order, they fill each page and touch it once.
    pub(in crate::store) fn write_users(&self) -> Result<()> {
        let mut users = self.unwritten_users.take().unwrap_or_default();
        users.sort_unstable();
        users.chunks(MAX_ROWS_PER_INSERT).try_for_each(|rows| {
            let sql = format!("INSERT INTO users VALUES (?, ?, ?){}", ", (?, ?, ?)".repeat(rows.len() - 1));
            let numbers = rows.iter().flat_map(|&(target, caller, batch)| [target.0, caller.0, batch.into()]);
            self.execute(&sql, params_from_iter(numbers))
        })
    }
}

fn batches(uses: &[Use]) -> impl Iterator<Item = (u32, &[Use])> {
    uses.chunk_by(|a, b| a.caller == b.caller).flat_map(|of_caller| (0..).zip(of_caller.chunks(MAX_BATCH_USES)))
}

/// In order, and each once.
fn users_in(uses: &[Use]) -> Vec<UserRow> {
    let all =
        batches(uses).flat_map(|(number, batch)| batch.iter().map(move |found| (found.target, found.caller, number)));
    let mut users: Vec<_> = all.collect();
    users.sort_unstable();
    users.dedup();
    users
}
