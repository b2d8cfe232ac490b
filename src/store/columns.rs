//! Converts ids, enums, paths and packed values to and from SQLite's columns.

use std::cell::RefCell;

use anyhow::{Context, Result};
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};
use serde::Serialize;
use serde::de::DeserializeOwned;
use zstd::bulk::{Compressor, Decompressor};

use super::DamageError;
use crate::base::{Evidence, FileId, RelPath, RelPathBuf, Role, SymbolId, SymbolKind, Via, hash};

/// The fastest level, since a first build packs the facts of every file.
const COMPRESSION_LEVEL: i32 = 1;

/// What the index holds of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileState {
    Parsed,
    /// Its note says why.
    Skipped,
    /// A manifest and nothing else, or a file that lacks the text that its language asks for.
    Manifest,
    /// It has keys and no code. Its note says why some or all keys are missing.
    Settings,
}

impl FileState {
    pub const ALL: &[Self] = &[Self::Parsed, Self::Skipped, Self::Manifest, Self::Settings];
}

macro_rules! wrapped_number {
    ($($wrapper:ident),*) => {$(
        impl ToSql for $wrapper {
            fn to_sql(&self, slot: Assign) -> rusqlite::Result<()> {
                self.0.to_sql(slot)
            }
        }

        impl FromSql for $wrapper {
            fn column_result(value: ValueRef) -> FromSqlResult<Self> {
                FromSql::column_result(value).map(Self)
            }
        }
    )*};
}

macro_rules! numbered_variant {
    ($($name:ident),*) => {$(
        impl ToSql for $name {
            fn to_sql(&self, slot: Assign) -> rusqlite::Result<()> {
                (*self as u8).to_sql(slot)
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef) -> FromSqlResult<Self> {
                let number = value.as_i64()?;
                Self::ALL.get(number as usize).copied().ok_or(FromSqlError::OutOfRange(number))
            }
        }
    )*};
}

wrapped_number!(FileId, SymbolId);
numbered_variant!(SymbolKind, Role, Via, Evidence, FileState);

impl ToSql for RelPath {
    fn to_sql(&self, slot: Assign) -> rusqlite::Result<()> {
        self.as_str().to_sql(slot)
    }
}

impl ToSql for RelPathBuf {
    fn to_sql(&self, slot: Assign) -> rusqlite::Result<()> {
        self.as_str().to_sql(slot)
    }
}

impl FromSql for RelPathBuf {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        String::column_result(value).map(Self::from)
    }
}

/// The first and last id that a file's symbols can have.
pub fn symbols_of(file: FileId) -> [SymbolId; 2] {
    [SymbolId::new(file, 0), SymbolId::new(file, u32::MAX)]
}

/// A value made ready for a blob column. Packing takes time, so callers do it on their worker threads.
pub struct Packed(pub(super) Vec<u8>);

impl Packed {
    /// SQLite does not notice damage inside a blob, so each carries a checksum.
    pub fn new(value: &impl Serialize) -> Result<Self> {
        thread_local! {
            // Making one takes longer than packing a small file.
            static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::default();
        }
        let plain = postcard::to_stdvec(value).context("cannot serialise a value for the index")?;
        let mut bytes = COMPRESSOR.with_borrow_mut(|compressor| {
            compressor.set_compression_level(COMPRESSION_LEVEL)?;
            compressor.compress(&plain)
        })?;
        bytes.extend(hash(&bytes).to_le_bytes());
        Ok(Self(bytes))
    }

    pub fn unpack<T: DeserializeOwned>(&self) -> Result<T> {
        thread_local! {
            // Making one takes longer than unpacking a small value.
            static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
        }
        let checked = self.0.split_last_chunk().filter(|(bytes, checksum)| hash(bytes).to_le_bytes() == **checksum);
        let plain = checked.and_then(|(bytes, _)| {
            let size = zstd::zstd_safe::get_frame_content_size(bytes).ok()??;
            DECOMPRESSOR.with_borrow_mut(|decompressor| decompressor.decompress(bytes, size.try_into().ok()?).ok())
        });
        plain.and_then(|plain| postcard::from_bytes(&plain).ok()).context(DamageError)
    }
}
