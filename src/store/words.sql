-- Another process may be making the same tables.
CREATE TABLE IF NOT EXISTS meta (
  name TEXT PRIMARY KEY,
  value INTEGER NOT NULL
) WITHOUT ROWID;
INSERT OR IGNORE INTO meta VALUES ('revision', random()), ('next_piece', 0);

-- Every file of the project, also one that has no pieces. Its pieces have the ids from `first_piece` on.
CREATE TABLE IF NOT EXISTS files (
  path TEXT PRIMARY KEY,
  stamp INTEGER NOT NULL,
  digest INTEGER NOT NULL,
  kind INTEGER NOT NULL,
  first_piece INTEGER NOT NULL,
  pieces BLOB NOT NULL
) WITHOUT ROWID;

-- Which pieces have each token. A token says how often and where its term stands, so no positions are needed.
CREATE VIRTUAL TABLE IF NOT EXISTS postings
  USING fts5(tokens, content = '', contentless_delete = 1, detail = none, tokenize = "ascii tokenchars '_'");
-- With a larger buffer, a first build has few segments to merge.
INSERT INTO postings (postings, rank) VALUES ('hashsize', 8388608);

CREATE VIRTUAL TABLE IF NOT EXISTS vocabulary USING fts5vocab(postings, row);

-- The latest commits, in one row.
CREATE TABLE IF NOT EXISTS history (
  id INTEGER PRIMARY KEY,
  bytes BLOB NOT NULL
);
