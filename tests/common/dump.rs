//! What is really in an index.

use std::path::PathBuf;

use rusqlite::Connection;
use rusqlite::types::ValueRef;

use super::Project;

pub fn database(project: &Project) -> Connection {
    project.text(&["status"]);
    Connection::open(index_file(project, "db")).unwrap()
}

/// All that the word index can be searched for.
pub fn dump_terms(project: &Project) -> String {
    project.run(&["index", "--syntax-only"]);
    dump(&Connection::open(index_file(project, "words")).unwrap(), "SELECT term FROM vocabulary")
}

pub fn index_file(project: &Project, extension: &str) -> PathBuf {
    let mut files = std::fs::read_dir(project.root.join(".callweave")).unwrap().map(|entry| entry.unwrap().path());
    files.find(|path| path.extension().is_some_and(|it| it == extension)).unwrap()
}

/// Every text, number and blob of a query, with the blobs unpacked.
pub fn dump(database: &Connection, sql: &str) -> String {
    let mut statement = database.prepare(sql).unwrap();
    let (columns, mut rows, mut all) = (statement.column_count(), statement.query([]).unwrap(), Vec::new());
    while let Some(row) = rows.next().unwrap() {
        for at in 0..columns {
            match row.get_ref(at).unwrap() {
                // A packed blob ends in eight bytes of checksum.
                ValueRef::Blob(bytes) if bytes.starts_with(b"\x28\xB5\x2F\xFD") => {
                    all.extend(zstd::decode_all(&bytes[..bytes.len() - 8]).unwrap())
                }
                ValueRef::Blob(bytes) | ValueRef::Text(bytes) => all.extend(bytes),
                other => all.extend(format!("{other:?}").bytes()),
            }
            all.push(b'\n');
        }
    }
    String::from_utf8_lossy(&all).into_owned()
}

pub fn dump_tables(database: &Connection) -> String {
    let tables = dump(database, "SELECT name FROM sqlite_schema WHERE type = 'table'");
    tables.lines().map(|table| dump(database, &format!("SELECT * FROM {table}"))).collect()
}
