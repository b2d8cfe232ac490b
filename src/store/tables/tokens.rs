//! What each word of a source is.

use anyhow::Result;
use rusqlite::params;

use crate::base::FileId;
use crate::ir::tokens::Tokens;
use crate::store::{Packed, Store};

impl Store {
    pub fn put_tokens(&self, file: FileId, tokens: &Packed) -> Result<()> {
        self.execute("INSERT INTO tokens VALUES (?1, ?2)", params![file, tokens.0])
    }

    /// All of a file is unread if it is no parsed source.
    pub fn tokens(&self, file: FileId) -> Result<Tokens> {
        let packed = self.one("SELECT bytes FROM tokens WHERE file = ?1", [file], |row| row.get(0).map(Packed))?;
        packed.map_or_else(|| Ok(Tokens::default()), |packed| packed.unpack())
    }
}
