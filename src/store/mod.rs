//! The SQLite database, and all SQL. Knows nothing of protocols.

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
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row};

pub use columns::Packed;
pub use files::{FileRecord, FileState};
pub use links::{Coverage, Links};
pub use search::Match;

/// Part of the file's name, so that two installed versions keep an index each.
pub const FORMAT_VERSION: u32 = 1;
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
}

impl Store {
    pub fn path_in(folder: &Path) -> PathBuf {
        folder.join(format!("index-{FORMAT_VERSION}.db"))
    }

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
        Ok(Self { connection, unwritten_users: RefCell::default() })
    }

    /// Identifies the program and adapters that made the index.
    pub fn build(&self) -> Result<i64> {
        self.meta("build")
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
        value.context(Damaged)
    }

    /// Starts a transaction that sees one state of the index throughout.
    pub fn begin_reading(&self) -> Result<()> {
        self.execute("BEGIN", [])
    }

    /// Waits until no other process writes, and starts a transaction.
    pub fn begin_writing(&self) -> Result<()> {
        self.execute("BEGIN IMMEDIATE", [])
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
        Ok(self.connection.prepare_cached(sql)?.query_row(parameters, read).optional()?)
    }

    fn all<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_map(parameters, read)?.collect::<Result<_, _>>()?)
    }
}

/// The index holds something that this program cannot have written.
#[derive(Debug)]
pub struct Damaged;

impl std::fmt::Display for Damaged {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("the index is damaged")
    }
}

impl std::error::Error for Damaged {}

/// Whether building the index again is the cure for an error.
pub fn is_damage(error: &anyhow::Error) -> bool {
    use rusqlite::Error::{FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnType, Utf8Error};
    let of_sqlite = |error: &rusqlite::Error| match error.sqlite_error_code() {
        Some(code) => matches!(
            code,
            ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown | ErrorCode::ConstraintViolation
        ),
        None => matches!(
            error,
            FromSqlConversionFailure(..) | IntegralValueOutOfRange(..) | InvalidColumnType(..) | Utf8Error(..)
        ),
    };
    error.is::<Damaged>() || error.downcast_ref().is_some_and(of_sqlite)
}

/// Whether an error comes from the disk, rather than from what is on it.
pub fn is_disk_trouble(error: &anyhow::Error) -> bool {
    let code = error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
    matches!(code, Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure | ErrorCode::ReadOnly | ErrorCode::CannotOpen))
}
