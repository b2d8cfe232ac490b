//! The SQLite databases, and all SQL. `schema.sql` describes the graph's tables. The words and the vectors have a
//! database each.
//!
//! The index is a cache. A row that is missing or cannot be decoded gives a [`DamageError`], upon which the caller
//! builds the index again.

mod cancellation;
mod columns;
mod error;
mod overlay;
mod tables;
mod vectors;
mod words;

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row};

pub use cancellation::Cancellation;
pub use columns::{FileState, Packed};
use error::code_of;
pub use error::{DamageError, is_damage, is_disk_error};
pub use tables::files::FileRecord;
pub use tables::library::LibraryLinks;
pub use tables::links::{Coverage, Links, ServerGains};
pub use tables::wiring::messages::{MessageArm, MessageBuild, MessageSite};
pub use vectors::VectorStore;
pub use words::{Piece, PieceRole, WordFile, WordStore};

/// Another process's first build of a very large project is the longest that anyone holds the lock.
const MAX_LOCK_WAIT: Duration = Duration::from_secs(3600);
/// Enough for the statements of an update or a query, so that none is compiled twice.
const MAX_CACHED_STATEMENTS: usize = 64;

/// The write-ahead log is cut back to 4 MiB after a large update, and each connection caches up to 32 MiB of pages.
const SETTINGS: &str = "
    PRAGMA synchronous = NORMAL;
    PRAGMA journal_size_limit = 4194304;
    PRAGMA cache_size = -32768;
    PRAGMA trusted_schema = OFF;";

pub struct Store {
    connection: Connection,
    /// The rows of `users` that a first build holds back, to write them in order. `Some` from `create` until `publish`.
    unwritten_users: RefCell<Option<Vec<tables::uses::UserRow>>>,
    cancellation: Cancellation,
}

impl Store {
    /// Opens a database that `create` has made.
    pub fn open(path: &Path) -> Result<Self> {
        let flags = rusqlite::OpenFlags::default().difference(rusqlite::OpenFlags::SQLITE_OPEN_CREATE);
        Self::configure(Connection::open_with_flags(path, flags)?)
    }

    /// Makes an empty database for one build of the program. Until `publish`, it is private and has no journal.
    pub fn create(path: &Path, build: i64) -> Result<Self> {
        let store = Self::configure(Connection::open(path)?)?;
        store.connection.execute_batch(" PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")?;
        store.connection.execute_batch(include_str!("schema.sql"))?;
        store.execute("INSERT INTO meta VALUES ('build', ?1), ('generation', 0)", [build])?;
        Ok(Self { unwritten_users: RefCell::new(Some(Vec::new())), ..store })
    }

    /// Opens a database beside the graph's, and gives it its tables if it is new.
    fn open_beside(path: &Path, schema: &str) -> Result<Self> {
        let store = Self::configure(Connection::open(path)?)?;
        if !store.connection.table_exists(None, "meta")? {
            store.connection.execute_batch(&format!("PRAGMA journal_mode = WAL; BEGIN IMMEDIATE; {schema} COMMIT;"))?;
        }
        Ok(store)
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
        connection.busy_timeout(MAX_LOCK_WAIT)?;
        connection.set_prepared_statement_cache_capacity(MAX_CACHED_STATEMENTS);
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

    /// Like `begin_writing`, but waits no longer than `timeout`. Returns whether the transaction has started.
    pub fn try_begin_writing(&self, timeout: Duration) -> Result<bool> {
        self.connection.busy_timeout(timeout)?;
        let begun = self.begin_writing();
        self.connection.busy_timeout(MAX_LOCK_WAIT)?;
        match begun {
            Err(error) if code_of(&error) == Some(ErrorCode::DatabaseBusy) => Ok(false),
            begun => begun.map(|()| true),
        }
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
