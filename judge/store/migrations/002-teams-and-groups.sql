-- An account signs in. A team of one or more accounts submits. A participant is a team in one
-- contest, where it may belong to groups. Each account so far becomes a team with the same id.

CREATE TABLE teams (
  id INTEGER PRIMARY KEY,
  public_id TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL
);
INSERT INTO teams (id, public_id, name) SELECT id, team_id, name FROM accounts;

CREATE TABLE new_accounts (
  id INTEGER PRIMARY KEY,
  username TEXT NOT NULL UNIQUE COLLATE NOCASE,
  name TEXT NOT NULL,
  role TEXT NOT NULL,
  team_id INTEGER NOT NULL REFERENCES teams,
  password_hash TEXT NOT NULL
);
INSERT INTO new_accounts (id, username, name, role, team_id, password_hash)
  SELECT id, username, name, role, id, password_hash FROM accounts;
DROP TABLE accounts;
ALTER TABLE new_accounts RENAME TO accounts;

CREATE TABLE participants (
  contest_id TEXT NOT NULL REFERENCES contests,
  team_id INTEGER NOT NULL REFERENCES teams,
  joined INTEGER NOT NULL,
  hidden INTEGER NOT NULL,
  virtual_start INTEGER,
  virtual_end INTEGER NOT NULL,
  PRIMARY KEY (contest_id, team_id)
);
INSERT INTO participants (contest_id, team_id, joined, hidden, virtual_start, virtual_end)
  SELECT contest_id, account_id, joined, 0, virtual_start, virtual_end FROM participations;
DROP TABLE participations;

CREATE TABLE team_groups (
  contest_id TEXT NOT NULL REFERENCES contests,
  id TEXT NOT NULL,
  name TEXT NOT NULL,
  PRIMARY KEY (contest_id, id)
);

CREATE TABLE group_members (
  contest_id TEXT NOT NULL,
  team_id INTEGER NOT NULL,
  group_id TEXT NOT NULL,
  PRIMARY KEY (contest_id, team_id, group_id),
  FOREIGN KEY (contest_id, team_id) REFERENCES participants,
  FOREIGN KEY (contest_id, group_id) REFERENCES team_groups
);

-- `account_id` stays, as the member who sent the submission.
ALTER TABLE submissions ADD COLUMN team_id INTEGER NOT NULL DEFAULT 0 REFERENCES teams;
UPDATE submissions SET team_id = account_id;

CREATE TABLE new_clarifications (
  id INTEGER PRIMARY KEY,
  contest_id TEXT NOT NULL REFERENCES contests,
  from_team INTEGER REFERENCES teams,
  to_team INTEGER REFERENCES teams,
  reply_to INTEGER REFERENCES clarifications,
  problem_id TEXT NOT NULL,
  text TEXT NOT NULL,
  time INTEGER NOT NULL
);
INSERT INTO new_clarifications (id, contest_id, from_team, to_team, reply_to, problem_id, text, time)
  SELECT id, contest_id, from_account, to_account, reply_to, problem_id, text, time
  FROM clarifications;
DROP TABLE clarifications;
ALTER TABLE new_clarifications RENAME TO clarifications;

ALTER TABLE contests ADD COLUMN countdown_pause_ms INTEGER;

ALTER TABLE test_results ADD COLUMN dialogue TEXT NOT NULL DEFAULT '';
ALTER TABLE test_results ADD COLUMN sample INTEGER NOT NULL DEFAULT 0;
ALTER TABLE test_results ADD COLUMN full_feedback INTEGER NOT NULL DEFAULT 0;
ALTER TABLE test_results ADD COLUMN input_excerpt TEXT NOT NULL DEFAULT '';
UPDATE test_results SET sample = 1 WHERE name GLOB 'sample/*';
