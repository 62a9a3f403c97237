-- Submissions are read a page at a time. `verdict` repeats that of the current judging, so that
-- the standings and the filters need no second table.
ALTER TABLE submissions ADD COLUMN verdict TEXT;
UPDATE submissions
  SET verdict = (SELECT verdict FROM judgings WHERE submission_id = submissions.id AND current);

CREATE INDEX submissions_by_contest ON submissions (contest_id);
CREATE INDEX submissions_by_team ON submissions (team_id, contest_id);
CREATE INDEX submissions_by_problem ON submissions (problem_id, contest_id);
CREATE INDEX submissions_by_verdict ON submissions (verdict, contest_id);
CREATE INDEX submission_files_by_hash ON submission_files (hash);
CREATE INDEX judgings_by_submission ON judgings (submission_id);
CREATE INDEX judgings_by_rejudge ON judgings (rejudge_id) WHERE rejudge_id IS NOT NULL;
CREATE INDEX open_judgings ON judgings (id) WHERE verdict IS NULL AND NOT dropped;

ALTER TABLE accounts ADD COLUMN state TEXT NOT NULL DEFAULT 'active';
ALTER TABLE contests ADD COLUMN archived INTEGER NOT NULL DEFAULT 0;
ALTER TABLE problems ADD COLUMN archived INTEGER NOT NULL DEFAULT 0;
ALTER TABLE problems ADD COLUMN number INTEGER NOT NULL DEFAULT 0;
UPDATE problems SET number = 1 WHERE version != '';

-- As contest_problems, for those that were taken out after the start.
CREATE TABLE removed_contest_problems (
  contest_id TEXT NOT NULL REFERENCES contests,
  ordinal INTEGER NOT NULL,
  label TEXT NOT NULL,
  problem_id TEXT NOT NULL,
  rgb TEXT NOT NULL,
  color TEXT NOT NULL,
  PRIMARY KEY (contest_id, ordinal)
);

-- A `time` of 0 is unknown.
CREATE TABLE problem_versions (
  problem_id TEXT NOT NULL REFERENCES problems,
  number INTEGER NOT NULL,
  time INTEGER NOT NULL,
  version TEXT NOT NULL,
  sheet TEXT NOT NULL,
  PRIMARY KEY (problem_id, number)
);
INSERT INTO problem_versions (problem_id, number, time, version, sheet)
  SELECT id, 1, 0, version, sheet FROM problems WHERE version != '';

CREATE TABLE log (
  id INTEGER PRIMARY KEY,
  time INTEGER NOT NULL,
  actor INTEGER NOT NULL REFERENCES accounts,
  kind TEXT NOT NULL,
  subject TEXT NOT NULL,
  text TEXT NOT NULL,
  search_text TEXT NOT NULL  -- The text in lower case and without accents.
);

-- Finished trials and searches. The oldest go when there are too many.
CREATE TABLE kept_jobs (
  serial INTEGER PRIMARY KEY AUTOINCREMENT,
  size INTEGER NOT NULL,
  kind TEXT NOT NULL,
  id INTEGER NOT NULL,
  team_id INTEGER NOT NULL,
  account_id INTEGER NOT NULL,
  contest_id TEXT NOT NULL,
  submission_id INTEGER NOT NULL,
  version INTEGER NOT NULL,
  record TEXT NOT NULL,
  UNIQUE (kind, id)
);
CREATE INDEX kept_job_sizes ON kept_jobs (serial, size);
