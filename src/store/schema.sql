CREATE TABLE meta (
  name TEXT PRIMARY KEY,
  value INTEGER NOT NULL
) WITHOUT ROWID;

-- Sources, manifests and settings files. Ids are never reused, since stored answers hold them.
CREATE TABLE files (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  path TEXT NOT NULL UNIQUE,
  adapter TEXT NOT NULL,
  state INTEGER NOT NULL,
  language TEXT NOT NULL,
  stamp INTEGER NOT NULL,
  digest INTEGER NOT NULL,
  note TEXT,
  is_generated INTEGER NOT NULL,
  encoding TEXT,
  is_marked_generated INTEGER NOT NULL
);

-- The fields of a manifest that an adapter's resolver reads, as JSON.
CREATE TABLE manifests (
  file INTEGER NOT NULL,
  adapter TEXT NOT NULL,
  fields TEXT NOT NULL,
  PRIMARY KEY (file, adapter)
) WITHOUT ROWID;

-- A source's facts.
CREATE TABLE contents (
  file INTEGER PRIMARY KEY,
  bytes BLOB NOT NULL
);

-- Where a source has names, keywords, strings and comments.
CREATE TABLE tokens (
  file INTEGER PRIMARY KEY,
  bytes BLOB NOT NULL
);

-- What linking a file read, a digest of the rows that it gave, how its calls were settled, what
-- servers have changed, and whether another file declares it to be test code.
CREATE TABLE links (
  file INTEGER PRIMARY KEY,
  digest INTEGER NOT NULL,
  server INTEGER NOT NULL,
  scope INTEGER NOT NULL,
  inferred INTEGER NOT NULL,
  unresolved INTEGER NOT NULL,
  added INTEGER NOT NULL,
  corrected INTEGER NOT NULL,
  is_test INTEGER NOT NULL,
  reads BLOB NOT NULL
);

CREATE TABLE published (
  key INTEGER NOT NULL,
  file INTEGER NOT NULL,
  PRIMARY KEY (key, file)
) WITHOUT ROWID;

-- The upper half of a symbol's id is its file, so a file's rows are one range in each table keyed by symbol.
CREATE TABLE symbols (
  id INTEGER PRIMARY KEY,
  kind INTEGER NOT NULL,
  name TEXT NOT NULL,
  container TEXT NOT NULL,
  line INTEGER NOT NULL,
  column INTEGER NOT NULL,
  start_line INTEGER NOT NULL,
  start_column INTEGER NOT NULL,
  end_line INTEGER NOT NULL,
  end_column INTEGER NOT NULL,
  signature TEXT NOT NULL,
  doc TEXT NOT NULL,
  is_generated INTEGER NOT NULL
);

-- The keys of settings files, with ids like those of symbols. `tail` is what follows the last dot of the name.
CREATE TABLE settings (
  id INTEGER PRIMARY KEY,
  tail TEXT NOT NULL,
  name TEXT NOT NULL,
  container TEXT NOT NULL,
  line INTEGER NOT NULL,
  column INTEGER NOT NULL,
  start_line INTEGER NOT NULL,
  start_column INTEGER NOT NULL,
  end_line INTEGER NOT NULL,
  end_column INTEGER NOT NULL
);

-- The uses that a symbol makes, in source order and a few to a row.
CREATE TABLE uses (
  caller INTEGER NOT NULL,
  batch INTEGER NOT NULL,
  bytes BLOB NOT NULL,
  PRIMARY KEY (caller, batch)
) WITHOUT ROWID;

-- Which rows of `uses` have a target.
CREATE TABLE users (
  target INTEGER NOT NULL,
  caller INTEGER NOT NULL,
  batch INTEGER NOT NULL,
  PRIMARY KEY (target, caller, batch)
) WITHOUT ROWID;

-- Where a symbol calls a parameter, a local variable or an unnamed value. Such a call may have no use.
CREATE TABLE value_calls (
  caller INTEGER NOT NULL,
  line INTEGER NOT NULL,
  column INTEGER NOT NULL,
  PRIMARY KEY (caller, line, column)
) WITHOUT ROWID;

-- Where a symbol builds a message. `inner_message` is the first one inside it.
CREATE TABLE builds (
  caller INTEGER NOT NULL,
  line INTEGER NOT NULL,
  column INTEGER NOT NULL,
  message INTEGER NOT NULL,
  inner_message INTEGER,
  is_certain INTEGER NOT NULL,
  is_sent INTEGER NOT NULL,
  prefers_own_file INTEGER NOT NULL,
  PRIMARY KEY (caller, line, column)
) WITHOUT ROWID;

-- Where a pattern names a message, with the range of the code that then runs.
CREATE TABLE arms (
  caller INTEGER NOT NULL,
  line INTEGER NOT NULL,
  column INTEGER NOT NULL,
  message INTEGER NOT NULL,
  inner_message INTEGER,
  is_certain INTEGER NOT NULL,
  start_line INTEGER NOT NULL,
  start_column INTEGER NOT NULL,
  end_line INTEGER NOT NULL,
  end_column INTEGER NOT NULL,
  takes_only_sent INTEGER NOT NULL,
  PRIMARY KEY (caller, line, column)
) WITHOUT ROWID;

-- The routes that a file serves, under their whole paths.
CREATE TABLE routes (
  file INTEGER PRIMARY KEY,
  bytes BLOB NOT NULL
);

-- In the next two, `file` is the one whose linking gave the row.
CREATE TABLE overrides (
  file INTEGER NOT NULL,
  base INTEGER NOT NULL,
  method INTEGER NOT NULL,
  subtype INTEGER NOT NULL,
  evidence INTEGER NOT NULL,
  filter INTEGER NOT NULL,
  PRIMARY KEY (file, base, method, subtype, filter)
) WITHOUT ROWID;

CREATE TABLE supertypes (
  file INTEGER NOT NULL,
  subtype INTEGER NOT NULL,
  supertype INTEGER NOT NULL,
  PRIMARY KEY (file, subtype, supertype)
) WITHOUT ROWID;

-- The names behind the ids of symbols that lie outside the project. `name` is the last step of `qualified`.
CREATE TABLE library_symbols (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  family TEXT NOT NULL,
  package TEXT NOT NULL,
  qualified TEXT NOT NULL
);

-- Which files need each of those. `kind` is what the file's uses suggest, and null if it has none.
CREATE TABLE library_users (
  symbol INTEGER NOT NULL,
  file INTEGER NOT NULL,
  kind INTEGER,
  PRIMARY KEY (symbol, file)
) WITHOUT ROWID;

-- The ids that a file has in `library_users`, and its uses of them.
CREATE TABLE library_uses (
  file INTEGER PRIMARY KEY,
  bytes BLOB NOT NULL
);

CREATE TABLE imports (
  file INTEGER NOT NULL,
  ordinal INTEGER NOT NULL,
  line INTEGER NOT NULL,
  specifier TEXT NOT NULL,
  target INTEGER,
  PRIMARY KEY (file, ordinal)
) WITHOUT ROWID;

-- What language servers have said about a file.
CREATE TABLE answers (
  file INTEGER PRIMARY KEY,
  bytes BLOB NOT NULL
);

-- The files that a server has yet to be asked about.
CREATE TABLE questions (
  file INTEGER PRIMARY KEY,
  urgency INTEGER NOT NULL
);

-- The symbols whose references a server has yet to be asked for. `same_named` counts the symbols of that name,
-- and the rarest names come first.
CREATE TABLE searches (
  symbol INTEGER PRIMARY KEY,
  adapter TEXT NOT NULL,
  same_named INTEGER NOT NULL
);

-- How each adapter's last server run went, and what the last scan could not list.
CREATE TABLE reports (
  subject TEXT PRIMARY KEY,
  json TEXT NOT NULL
) WITHOUT ROWID;
