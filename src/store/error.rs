//! Classifies errors by their remedy: building the index again, freeing the disk, or neither.

use rusqlite::ErrorCode;

use super::Store;

/// The index holds something that this program cannot have written.
#[derive(Debug)]
pub struct DamageError;

impl std::fmt::Display for DamageError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("the index is damaged")
    }
}

impl std::error::Error for DamageError {}

/// Whether the error shows that the index is damaged, and must be built again.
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

/// Whether the disk is full, read-only or failing.
pub fn is_disk_error(error: &anyhow::Error) -> bool {
    use ErrorCode::{CannotOpen, DiskFull, ReadOnly, SystemIoFailure};
    matches!(code_of(error), Some(DiskFull | SystemIoFailure | ReadOnly | CannotOpen))
}

pub(super) fn code_of(error: &anyhow::Error) -> Option<ErrorCode> {
    error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code)
}

impl Store {
    /// Whether a damaged database caused an error that a bug in our SQL could cause as well. It checks the database, so
    /// that a bug never leads to a rebuild.
    pub fn is_cause_of(&self, error: &anyhow::Error) -> bool {
        let is_sound = || {
            let result = self.one("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0));
            self.build().is_ok() && result.is_ok_and(|result| result.as_deref() == Some("ok"))
        };
        matches!(code_of(error), Some(ErrorCode::Unknown | ErrorCode::ConstraintViolation)) && !is_sound()
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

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
