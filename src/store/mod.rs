//! The SQLite database, and all SQL. Knows nothing of protocols.

mod cancellation;
mod columns;
mod files;
mod graph;
mod links;
mod overlay;
mod questions;
mod search;
mod settings;
mod uses;

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row};

pub use cancellation::Cancellation;
pub use columns::Packed;
pub use files::{FileRecord, FileState};
pub use links::{Coverage, Links};
pub use search::SearchHit;

/// Another process's first build of a very large project is the longest that anyone holds the lock.
const LOCK_WAIT: Duration = Duration::from_secs(3600);

const SETTINGS: &str = "
    PRAGMA synchronous = NORMAL;
    PRAGMA journal_size_limit = 4194304;
    PRAGMA cache_size = -32768;
    PRAGMA trusted_schema = OFF;";

pub struct Store {
    connection: Connection,
    /// `Some` from `create` until `publish`.
    unwritten_users: RefCell<Option<Vec<uses::User>>>,
    cancellation: Cancellation,
}

impl Store {
    /// Opens a database that `create` has made.
    pub fn open(path: &Path) -> Result<Self> {
        let flags = rusqlite::OpenFlags::default().difference(rusqlite::OpenFlags::SQLITE_OPEN_CREATE);
        Self::configure(Connection::open_with_flags(path, flags)?)
    }

    /// Makes an empty database for one build of the program. Until `publish`, it is no one else's and has no journal.
    pub fn create(path: &Path, build: i64) -> Result<Self> {
        let store = Self::configure(Connection::open(path)?)?;
        store.connection.execute_batch(" PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")?;
        store.connection.execute_batch(include_str!("schema.sql"))?;
        store.execute("INSERT INTO meta VALUES ('build', ?1), ('generation', 0)", [build])?;
        Ok(Self { unwritten_users: RefCell::new(Some(Vec::new())), ..store })
    }

    /// Makes a new database ready to be shared, and closes it.
    pub fn publish(self) -> Result<()> {
        self.begin_writing()?;
        self.write_users()?;
        self.connection.execute_batch(include_str!("indexes.sql"))?;
        self.commit()?;
        self.connection.execute_batch("PRAGMA journal_mode = WAL;")?;
        self.connection.close().map_err(|(_, error)| error.into())
    }

    fn configure(connection: Connection) -> Result<Self> {
        connection.busy_timeout(LOCK_WAIT)?;
        connection.set_prepared_statement_cache_capacity(64);
        connection.execute_batch(SETTINGS)?;
        Ok(Self { connection, unwritten_users: RefCell::default(), cancellation: Cancellation::default() })
    }

    /// Identifies the program and adapters that made the index.
    pub fn build(&self) -> Result<i64> {
        // A file that was emptied is a sound database, with no tables.
        let has_tables = self.one("SELECT 1 FROM sqlite_schema WHERE name = 'meta'", [], |_| Ok(()))?;
        has_tables.context(DamageError).and_then(|()| self.meta("build"))
    }

    /// Rises with every change to the sources' facts.
    pub fn generation(&self) -> Result<i64> {
        self.meta("generation")
    }

    pub fn advance_generation(&self) -> Result<()> {
        self.execute("UPDATE meta SET value = value + 1 WHERE name = 'generation'", [])
    }

    fn meta(&self, name: &str) -> Result<i64> {
        let value = self.one("SELECT value FROM meta WHERE name = ?1", [name], |row| row.get(0))?;
        value.context(DamageError)
    }

    /// Starts a transaction that sees one state of the index throughout.
    pub fn begin_reading(&self) -> Result<()> {
        self.execute("BEGIN", [])
    }

    /// Waits until no other process writes, and starts a transaction.
    pub fn begin_writing(&self) -> Result<()> {
        self.execute("BEGIN IMMEDIATE", [])
    }

    /// The same, unless that takes longer than `patience`. Returns whether the transaction has started.
    pub fn try_begin_writing(&self, patience: Duration) -> Result<bool> {
        self.connection.busy_timeout(patience)?;
        let begun = self.begin_writing();
        self.connection.busy_timeout(LOCK_WAIT)?;
        match begun {
            Err(error) if code_of(&error) == Some(ErrorCode::DatabaseBusy) => Ok(false),
            begun => begun.map(|()| true),
        }
    }

    /// Whether damage is behind an error that a bug of ours could cause as well. A bug must not cost the index.
    pub fn is_cause_of(&self, error: &anyhow::Error) -> bool {
        let is_sound = || {
            let verdict = self.one("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0));
            self.build().is_ok() && verdict.is_ok_and(|verdict| verdict.as_deref() == Some("ok"))
        };
        matches!(code_of(error), Some(ErrorCode::Unknown | ErrorCode::ConstraintViolation)) && !is_sound()
    }

    pub fn commit(&self) -> Result<()> {
        self.execute("COMMIT", [])
    }

    /// Ends a transaction, if one is open, and keeps nothing of it.
    pub fn roll_back(&self) {
        if !self.connection.is_autocommit() {
            // If even this fails, closing the connection does the same.
            let _ = self.execute("ROLLBACK", []);
        }
    }

    fn execute(&self, sql: &str, parameters: impl Params) -> Result<()> {
        self.connection.prepare_cached(sql)?.execute(parameters)?;
        Ok(())
    }

    fn one<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        self.cancellation.check()?;
        Ok(self.connection.prepare_cached(sql)?.query_row(parameters, read).optional()?)
    }

    fn all<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        self.cancellation.check()?;
        Ok(self.connection.prepare_cached(sql)?.query_map(parameters, read)?.collect::<Result<_, _>>()?)
    }
}

/// The index holds something that this program cannot have written.
#[derive(Debug)]
pub struct DamageError;

impl std::fmt::Display for DamageError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("the index is damaged")
    }
}

impl std::error::Error for DamageError {}

/// Whether building the index again is the cure for an error.
pub fn is_damage(error: &anyhow::Error) -> bool {
    use rusqlite::Error::{FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnType, Utf8Error};
    let of_sqlite = |error: &rusqlite::Error| match error.sqlite_error_code() {
        Some(code) => matches!(code, ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase),
        None => matches!(
            error,
            FromSqlConversionFailure(..) | IntegralValueOutOfRange(..) | InvalidColumnType(..) | Utf8Error(..)
        ),
    };
    error.is::<DamageError>() || error.downcast_ref().is_some_and(of_sqlite)
}

/// Whether an error comes from the disk, rather than from what is on it.
pub fn is_disk_trouble(error: &anyhow::Error) -> bool {
    use ErrorCode::{CannotOpen, DiskFull, ReadOnly, SystemIoFailure};
    matches!(code_of(error), Some(DiskFull | SystemIoFailure | ReadOnly | CannotOpen))
}

fn code_of(error: &anyhow::Error) -> Option<ErrorCode> {
    error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_statement_is_no_damage() {
        let store = Store::create(Path::new(":memory:"), 1).unwrap();
        for sql in ["SELECT nothing FROM nowhere", "INSERT INTO meta VALUES ('build', 2)"] {
            let error = store.execute(sql, []).unwrap_err();
            assert!(!is_damage(&error) && !store.is_cause_of(&error), "{error}");
        }
        store.execute("DROP TABLE meta", []).unwrap();
        assert!(store.is_cause_of(&store.generation().unwrap_err()));
    }
}
