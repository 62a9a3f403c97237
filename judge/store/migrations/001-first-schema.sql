-- Moments are milliseconds since 1970 in UTC. A `hash` names a file below blobs/.

CREATE TABLE settings (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
);

CREATE TABLE accounts (
  id INTEGER PRIMARY KEY,
  username TEXT NOT NULL UNIQUE COLLATE NOCASE,
  name TEXT NOT NULL,
  role TEXT NOT NULL,
  team_id TEXT NOT NULL UNIQUE,
  password_hash TEXT NOT NULL
);

CREATE TABLE sessions (
  token_hash TEXT PRIMARY KEY,
  account_id INTEGER NOT NULL REFERENCES accounts,
  expires INTEGER NOT NULL
);

CREATE TABLE problems (
  id TEXT PRIMARY KEY,
  readiness TEXT NOT NULL,
  message TEXT NOT NULL,
  folder_stamp TEXT NOT NULL,
  version TEXT NOT NULL,  -- The hash of its manifest.
  sheet TEXT NOT NULL     -- JSON: limits, samples, statements and what else people read.
);

CREATE TABLE contests (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  rules TEXT NOT NULL,
  practice INTEGER NOT NULL,
  start INTEGER,
  duration_ms INTEGER NOT NULL,
  freeze_ms INTEGER NOT NULL,
  penalty_minutes INTEGER NOT NULL,
  thawed INTEGER,
  finalized INTEGER
);

CREATE TABLE contest_problems (
  contest_id TEXT NOT NULL REFERENCES contests,
  ordinal INTEGER NOT NULL,
  label TEXT NOT NULL,
  problem_id TEXT NOT NULL REFERENCES problems,
  rgb TEXT NOT NULL,
  color TEXT NOT NULL,
  PRIMARY KEY (contest_id, ordinal)
);

CREATE TABLE participations (
  contest_id TEXT NOT NULL REFERENCES contests,
  account_id INTEGER NOT NULL REFERENCES accounts,
  joined INTEGER NOT NULL,
  virtual_start INTEGER,
  virtual_end INTEGER NOT NULL,
  PRIMARY KEY (contest_id, account_id)
);

CREATE TABLE submissions (
  id INTEGER PRIMARY KEY,
  contest_id TEXT NOT NULL REFERENCES contests,
  problem_id TEXT NOT NULL REFERENCES problems,
  account_id INTEGER NOT NULL REFERENCES accounts,
  time INTEGER NOT NULL,
  mode TEXT NOT NULL,
  language TEXT NOT NULL,
  entry_point TEXT NOT NULL
);

CREATE TABLE submission_files (
  submission_id INTEGER NOT NULL REFERENCES submissions,
  name TEXT NOT NULL,
  hash TEXT NOT NULL,
  PRIMARY KEY (submission_id, name)
);

CREATE TABLE rejudges (
  id INTEGER PRIMARY KEY,
  contest_id TEXT NOT NULL REFERENCES contests,
  time INTEGER NOT NULL,
  state TEXT NOT NULL,
  problem_id TEXT NOT NULL,
  verdict TEXT,
  submission_id INTEGER REFERENCES submissions
);

-- A row with no verdict that is not dropped is a job still to be done.
CREATE TABLE judgings (
  id INTEGER PRIMARY KEY,
  submission_id INTEGER NOT NULL REFERENCES submissions,
  rejudge_id INTEGER REFERENCES rejudges,
  current INTEGER NOT NULL,
  dropped INTEGER NOT NULL,
  problem_version TEXT NOT NULL,
  tries INTEGER NOT NULL,
  worker TEXT NOT NULL,
  started INTEGER,
  ended INTEGER,
  verdict TEXT,
  score REAL,
  max_score REAL,
  cpu_us INTEGER NOT NULL,
  memory INTEGER NOT NULL
);
CREATE UNIQUE INDEX one_current_judging ON judgings (submission_id) WHERE current;

CREATE TABLE results (
  judging_id INTEGER PRIMARY KEY REFERENCES judgings,
  compile_log TEXT NOT NULL,
  message TEXT NOT NULL,
  test_count INTEGER NOT NULL
);

CREATE TABLE group_results (
  judging_id INTEGER NOT NULL REFERENCES judgings,
  ordinal INTEGER NOT NULL,
  name TEXT NOT NULL,
  verdict TEXT,
  score REAL NOT NULL,
  max_score REAL,
  PRIMARY KEY (judging_id, ordinal)
) WITHOUT ROWID;

-- Its texts are bytes as programs printed them, and need not be UTF-8.
CREATE TABLE test_results (
  judging_id INTEGER NOT NULL REFERENCES judgings,
  ordinal INTEGER NOT NULL,
  name TEXT NOT NULL,
  verdict TEXT NOT NULL,
  cpu_us INTEGER NOT NULL,
  wall_us INTEGER NOT NULL,
  memory INTEGER NOT NULL,
  score REAL,
  borderline INTEGER NOT NULL,
  message TEXT NOT NULL,
  team_message TEXT NOT NULL,
  error_output TEXT NOT NULL,
  answer_excerpt TEXT NOT NULL,
  output_excerpt TEXT NOT NULL,
  excerpt_line INTEGER NOT NULL,
  PRIMARY KEY (judging_id, ordinal)
) WITHOUT ROWID;

CREATE TABLE clarifications (
  id INTEGER PRIMARY KEY,
  contest_id TEXT NOT NULL REFERENCES contests,
  from_account INTEGER REFERENCES accounts,
  to_account INTEGER REFERENCES accounts,
  reply_to INTEGER REFERENCES clarifications,
  problem_id TEXT NOT NULL,
  text TEXT NOT NULL,
  time INTEGER NOT NULL
);
