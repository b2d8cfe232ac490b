//! Lets a read-only connection change what it alone sees.
//!
//! SQLite looks a table's name up among the temporary ones first. So each table gets a temporary view of its name, with
//! triggers that keep the changes in memory, and all other SQL runs as it is.

use std::path::Path;

use anyhow::Result;
use rusqlite::{Connection, OpenFlags};

use super::Store;

/// These are written with upserts, which a view refuses. They are small, and so are copied whole.
const COPIED_TABLES: &[&str] = &["questions"];

impl Store {
    /// Opens a database that `create` has made. The connection can never take the write lock.
    pub fn open_read_only(path: &Path) -> Result<Self> {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let store = Self::configure(Connection::open_with_flags(path, flags)?)?;
        store.connection.execute_batch("PRAGMA temp_store = MEMORY")?;
        Ok(store)
    }

    /// Changes whenever another connection has written anything.
    pub fn revision(&self) -> Result<i64> {
        Ok(self.connection.query_row("PRAGMA main.data_version", [], |row| row.get(0))?)
    }

    /// From now on, writes go to the overlay and reads see it.
    pub fn add_overlay(&self) -> Result<()> {
        self.tables()?.iter().try_for_each(|table| Ok(self.connection.execute_batch(&self.shadow_sql(table)?)?))
    }

    /// Forgets all that was written to the overlay.
    pub fn clear_overlay(&self) -> Result<()> {
        for table in self.tables()? {
            self.connection.execute_batch(&if COPIED_TABLES.contains(&table.as_str()) {
                format!("DELETE FROM temp.{table}; INSERT INTO temp.{table} SELECT * FROM main.{table};")
            } else {
                format!("DELETE FROM {table}_added; DELETE FROM {table}_hidden;")
            })?;
        }
        Ok(())
    }

    fn tables(&self) -> Result<Vec<String>> {
        let sql =
            "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT GLOB 'sqlite_*'";
        self.all(sql, [], |row| row.get(0))
    }

    fn shadow_sql(&self, table: &str) -> Result<String> {
        let Columns { names, declared, key } = self.columns(table)?;
        let all_key = key.join(", ");
        let shape = format!("({declared}, PRIMARY KEY ({all_key})) WITHOUT ROWID");
        if COPIED_TABLES.contains(&table) {
            return Ok(format!("CREATE TEMP TABLE {table} {shape};"));
        }
        let of = |row: &str, columns: &[String]| {
            columns.iter().map(|column| format!("{row}.{column}")).collect::<Vec<_>>().join(", ")
        };
        let (stored_key, old_key, new_key, new) =
            (of("stored", &key), of("OLD", &key), of("NEW", &key), of("NEW", &names));
        let indexes =
            self.indexed_columns(table)?.into_iter().enumerate().map(|(number, columns)| {
                format!("CREATE INDEX temp.{table}_added_{number} ON {table}_added ({columns});")
            });
        let indexes: String = indexes.collect();
        Ok(format!(
            "CREATE TEMP TABLE {table}_added {shape};
             {indexes}
             CREATE TEMP TABLE {table}_hidden AS SELECT {all_key} FROM main.{table} LIMIT 0;
             CREATE UNIQUE INDEX temp.{table}_hidden_key ON {table}_hidden ({all_key});
             CREATE TEMP VIEW {table} AS
               SELECT * FROM main.{table} AS stored
               WHERE NOT EXISTS (SELECT 1 FROM {table}_hidden WHERE ({all_key}) = ({stored_key}))
               UNION ALL SELECT * FROM {table}_added;
             CREATE TEMP TRIGGER {table}_insert INSTEAD OF INSERT ON temp.{table} BEGIN
               INSERT OR IGNORE INTO {table}_hidden VALUES ({new_key});
               INSERT INTO {table}_added VALUES ({new});
             END;
             CREATE TEMP TRIGGER {table}_delete INSTEAD OF DELETE ON temp.{table} BEGIN
               INSERT OR IGNORE INTO {table}_hidden VALUES ({old_key});
               DELETE FROM {table}_added WHERE ({all_key}) = ({old_key});
             END;"
        ))
    }

    fn columns(&self, table: &str) -> Result<Columns> {
        let list = |sql: &str| self.all(sql, [table], |row| row.get::<_, String>(0));
        Ok(Columns {
            names: list("SELECT name FROM pragma_table_info(?1, 'main') ORDER BY cid")?,
            declared: list("SELECT name || ' ' || type FROM pragma_table_info(?1, 'main') ORDER BY cid")?.join(", "),
            key: list("SELECT name FROM pragma_table_info(?1, 'main') WHERE pk ORDER BY pk")?,
        })
    }

    /// For each index other than the primary key, the list of its columns.
    fn indexed_columns(&self, table: &str) -> Result<Vec<String>> {
        let sql = "SELECT group_concat(part.name, ', ' ORDER BY seqno)
                   FROM pragma_index_list(?1, 'main') AS whole, pragma_index_info(whole.name, 'main') AS part
                   WHERE origin != 'pk' GROUP BY whole.name";
        self.all(sql, [table], |row| row.get(0))
    }
}

struct Columns {
    names: Vec<String>,
    /// The names with their types, as `CREATE TABLE` takes them.
    declared: String,
    key: Vec<String>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::FileId;

    fn overlaid(path: &Path) -> Store {
        let saved = Store::create(path, 0).unwrap();
        saved.publish_keys(FileId(1), [7, 8]).unwrap();
        saved.publish().unwrap();
        let store = Store::open_read_only(path).unwrap();
        store.add_overlay().unwrap();
        store
    }

    #[test]
    fn changes_are_seen_here_alone_and_while_another_connection_writes() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("index.db");
        let (store, writer) = (overlaid(&path), Store::open(&path).unwrap());
        writer.begin_writing().unwrap();
        let publishers = |store: &Store| [7, 8].map(|key| store.publishers(key).unwrap());

        store.withdraw_keys(FileId(1), [7]).unwrap();
        store.publish_keys(FileId(1), [8]).unwrap();
        store.publish_keys(FileId(2), [8]).unwrap();
        assert_eq!(publishers(&store), [vec![], vec![FileId(1), FileId(2)]]);
        assert_eq!(publishers(&writer), [[FileId(1)], [FileId(1)]]);

        store.clear_overlay().unwrap();
        assert_eq!(publishers(&store), publishers(&writer));
    }

    #[test]
    fn lookups_still_use_the_indexes() {
        let folder = tempfile::tempdir().unwrap();
        let store = overlaid(&folder.path().join("index.db"));
        for sql in [
            "SELECT * FROM files WHERE path = 'a'",
            "SELECT * FROM symbols WHERE name = 'a'",
            "SELECT * FROM symbols WHERE id BETWEEN 1 AND 2",
            "SELECT (SELECT bytes FROM uses WHERE (caller, batch) = (users.caller, users.batch)) FROM users WHERE target = 1",
            "SELECT * FROM uses WHERE caller BETWEEN 1 AND 2 ORDER BY caller, batch",
            "SELECT * FROM overrides WHERE base = 1",
            "SELECT DISTINCT supertype FROM supertypes WHERE subtype = 1",
            "SELECT * FROM imports WHERE target = 1",
            "DELETE FROM uses WHERE caller BETWEEN 1 AND 2",
        ] {
            let plan: Vec<String> = store.all(&format!("EXPLAIN QUERY PLAN {sql}"), [], |row| row.get(3)).unwrap();
            let is_scan = |step: &String| {
                step.starts_with("SCAN") && ["stored", "_added", "_hidden"].iter().any(|table| step.contains(table))
            };
            assert!(plan.iter().any(|step| step.starts_with("SEARCH stored")), "{sql}: {plan:#?}");
            assert!(!plan.iter().any(is_scan), "{sql}: {plan:#?}");
        }
    }
}
