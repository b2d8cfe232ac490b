//! What linking gives for each file.

use std::hash::{Hash, Hasher};
use std::ops::AddAssign;

use anyhow::Result;
use rusqlite::params;
use rustc_hash::FxHashSet;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use super::library::LibraryLinks;
use crate::store::columns::symbols_of;
use crate::store::{FileState, MessageArm, MessageBuild, Store};

use crate::base::{Evidence, FileId, Import, Override, Position, ServedRoute, Supertype, SymbolId, Use};

/// How many calls each kind of evidence settled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Coverage {
    pub server: u32,
    pub scope: u32,
    pub inferred: u32,
    pub unresolved: u32,
}

impl Coverage {
    pub fn count(&mut self, evidence: Evidence) {
        *match evidence {
            Evidence::Server => &mut self.server,
            Evidence::Scope => &mut self.scope,
            Evidence::Rule | Evidence::Inferred => &mut self.inferred,
            Evidence::Unresolved => &mut self.unresolved,
        } += 1;
    }

    pub fn total(self) -> u32 {
        self.server + self.scope + self.inferred + self.unresolved
    }
}

impl AddAssign for Coverage {
    fn add_assign(&mut self, other: Self) {
        self.server += other.server;
        self.scope += other.scope;
        self.inferred += other.inferred;
        self.unresolved += other.unresolved;
    }
}

/// What language servers have changed in the graph that the syntax gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ServerGains {
    /// The targets, implementations and supertypes that only a server has found.
    pub added: u32,
    /// The targets and implementations that a server has shown to be wrong.
    pub corrected: u32,
}

#[derive(Default)]
pub struct Links {
    /// Ordered by caller and position.
    pub uses: Vec<Use>,
    pub overrides: Vec<Override>,
    pub supertypes: Vec<Supertype>,
    pub imports: Vec<Import>,
    pub builds: Vec<MessageBuild>,
    pub arms: Vec<MessageArm>,
    /// The calls of a parameter, a local variable or an unnamed value, each after its caller.
    pub value_calls: Vec<(SymbolId, Position)>,
    pub routes: Vec<ServedRoute>,
    /// The name that each route's symbol has with its whole path.
    pub route_names: Vec<(SymbolId, String)>,
    pub library: LibraryLinks,
    pub coverage: Coverage,
    pub gains: ServerGains,
    /// The module that declares the file has it compiled for tests alone.
    pub is_test: bool,
    /// The keys whose change calls for linking the file again.
    pub reads: Vec<u32>,
}

impl Links {
    fn digest(&self) -> i64 {
        let mut hasher = Xxh3::new();
        (&self.uses, &self.overrides, &self.supertypes, &self.imports, &self.library).hash(&mut hasher);
        (&self.builds, &self.arms, &self.value_calls, &self.routes, self.is_test).hash(&mut hasher);
        hasher.finish() as i64
    }
}

impl Store {
    pub fn put_links(&self, file: FileId, links: &Links) -> Result<()> {
        let digest = links.digest();
        let known = self.one("SELECT digest FROM links WHERE file = ?1", [file], |row| row.get::<_, i64>(0))?;
        if known != Some(digest) {
            if known.is_some() {
                self.clear_rows(file)?;
            }
            self.replace_uses(file, &links.uses)?;
            self.insert_rows(file, links)?;
        }
        self.rename_routes(&links.route_names)?;
        let reads: Vec<u8> = links.reads.iter().flat_map(|key| key.to_le_bytes()).collect();
        let Coverage { server, scope, inferred, unresolved } = links.coverage;
        let ServerGains { added, corrected } = links.gains;
        let sql = "INSERT OR REPLACE INTO links VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)";
        self.execute(
            sql,
            params![file, digest, server, scope, inferred, unresolved, added, corrected, links.is_test, reads],
        )
    }

    fn insert_rows(&self, file: FileId, links: &Links) -> Result<()> {
        self.insert_messages(&links.builds, &links.arms)?;
        for (caller, Position { line, column }) in &links.value_calls {
            self.execute("INSERT OR IGNORE INTO value_calls VALUES (?1, ?2, ?3)", params![caller, line, column])?;
        }
        for Override { base, method, subtype, evidence, filter } in &links.overrides {
            let sql = "INSERT OR IGNORE INTO overrides VALUES (?1, ?2, ?3, ?4, ?5, ?6)";
            self.execute(sql, params![file, base, method, subtype, evidence, filter.0.cast_signed()])?;
        }
        for Supertype { subtype, supertype } in &links.supertypes {
            self.execute("INSERT OR IGNORE INTO supertypes VALUES (?1, ?2, ?3)", params![file, subtype, supertype])?;
        }
        self.insert_routes(file, &links.routes)?;
        self.insert_library_links(file, &links.library)?;
        for (ordinal, Import { line, specifier, target }) in (0u32..).zip(&links.imports) {
            self.execute(
                "INSERT INTO imports VALUES (?1, ?2, ?3, ?4, ?5)",
                params![file, ordinal, line, specifier, target],
            )?;
        }
        Ok(())
    }

    fn clear_rows(&self, file: FileId) -> Result<()> {
        self.clear_messages(file)?;
        self.execute("DELETE FROM value_calls WHERE caller BETWEEN ?1 AND ?2", symbols_of(file))?;
        self.execute("DELETE FROM overrides WHERE file = ?1", [file])?;
        self.execute("DELETE FROM supertypes WHERE file = ?1", [file])?;
        self.clear_routes(file)?;
        self.clear_library_links(file)?;
        self.execute("DELETE FROM imports WHERE file = ?1", [file])
    }

    /// Removes a file's links, and all that servers have said or are to be asked about it.
    pub fn clear_links(&self, file: FileId) -> Result<()> {
        self.replace_uses(file, &[])?;
        self.clear_rows(file)?;
        self.execute("DELETE FROM links WHERE file = ?1", [file])?;
        self.execute("DELETE FROM answers WHERE file = ?1", [file])?;
        self.close_questions(file)
    }

    /// Whether the module that declares a file has it compiled for tests alone.
    pub fn is_test_module(&self, file: FileId) -> Result<bool> {
        Ok(self.one("SELECT is_test FROM links WHERE file = ?1", [file], |row| row.get(0))?.unwrap_or(false))
    }

    /// The files whose linking read any of `keys`.
    pub fn readers_of(&self, keys: &FxHashSet<u32>) -> Result<Vec<FileId>> {
        let readers = self.all("SELECT file, reads FROM links", [], |row| {
            let (reads, _) = row.get_ref(1)?.as_blob()?.as_chunks();
            reads.iter().any(|&key| keys.contains(&u32::from_le_bytes(key))).then(|| row.get(0)).transpose()
        })?;
        Ok(readers.into_iter().flatten().collect())
    }

    /// Changes whenever a source or an edge does, also by a server's answer. Unlike the generation, it is not
    /// used again for other contents after a rebuild.
    pub fn fingerprint(&self) -> Result<u64> {
        let mut hasher = Xxh3::with_seed(self.build()? as u64);
        let sql = "SELECT path, files.digest, links.digest FROM files LEFT JOIN links ON id = file WHERE state != ?1 ORDER BY id";
        self.all(sql, [FileState::Settings], |row| <(String, i64, Option<i64>)>::try_from(row))?.hash(&mut hasher);
        Ok(hasher.finish())
    }

    pub fn server_gains(&self, adapter: &str) -> Result<ServerGains> {
        let sql =
            "SELECT sum(added), sum(corrected) FROM links JOIN files ON id = file WHERE adapter = ?1 GROUP BY adapter";
        Ok(self
            .one(sql, [adapter], |row| Ok(ServerGains { added: row.get(0)?, corrected: row.get(1)? }))?
            .unwrap_or_default())
    }

    /// Each language with its number of files and the coverage of their calls.
    pub fn coverage(&self) -> Result<Vec<(String, u32, Coverage)>> {
        let sql = "SELECT language, count(*), sum(server), sum(scope), sum(inferred), sum(unresolved)
                   FROM links JOIN files ON id = file GROUP BY language ORDER BY language";
        self.all(sql, [], |row| {
            let coverage =
                Coverage { server: row.get(2)?, scope: row.get(3)?, inferred: row.get(4)?, unresolved: row.get(5)? };
            Ok((row.get(0)?, row.get(1)?, coverage))
        })
    }
}
