// What only organisers' pages read and write. routes.ts gives the conventions.

import type { Account, Rules, Submission, Time, Verdict } from "./site";

export interface LibraryProblem {
  id: string;
  title: string;
  /** Of the latest upload. "preparing" while it is read and its tests are made. */
  state: "preparing" | "ready" | "failed";
  /** Why it failed, or warnings; may have several lines. */
  message: string;
  /** The hash of its manifest. This and the figures are empty or 0 until it is first ready. */
  version: string;
  test_count: number;
  time_limit_ms: number;
  memory_limit_mib: number;
  scored: boolean;
}

export interface ContestSettings {
  id: string;
  name: string;
  rules: Rules;
  /** Always open; the times below are then ignored. */
  practice: boolean;
  /** Null for a draft. */
  start: Time | null;
  duration_ms: number;
  freeze_ms: number;
  penalty_minutes: number;
  /** Ids in the library. New ones are labelled A, B, ... in this order. */
  problems: string[];
}

/** "start", "freeze" and "end" mean now. "extend" moves the end, but not a freeze that has begun. */
export type ContestAction =
  | { action: "start" | "freeze" | "end" | "thaw" | "finalize" }
  | { action: "extend"; minutes: number };

export interface Accounts {
  accounts: Account[];
  /** What one must know to register; null if registration is open. */
  join_code: string | null;
}

export interface NewPassword {
  username: string;
  name: string;
  password: string;
}

/** Null matches all. */
export interface RejudgeFilter {
  /** A label. */
  problem: string | null;
  verdict: Verdict | null;
  submission: string | null;
}

export interface Rejudge extends RejudgeFilter {
  id: string;
  contest: string;
  time: Time;
  state: "judging" | "ready" | "applied" | "dropped";
  done: number;
  total: number;
}

export interface Place {
  rank: number;
  solved: number;
  penalty: number;
  score: number;
}

/** What applying it would change; both lists may be empty once it is applied or dropped. */
export interface RejudgeDetail extends Rejudge {
  /** Each submission whose verdict or score differs, as it stands, with the new ones. */
  changes: { submission: Submission; verdict: Verdict; score: number | null }[];
  /** Each team whose place differs, on the unfrozen standings. */
  moves: { id: string; name: string; before: Place; after: Place }[];
}

export interface Worker {
  name: string;
  /** In the server's own process. */
  local: boolean;
  /** Finishes its jobs and takes no more. */
  leaving: boolean;
  silent_ms: number;
  /** Jobs running now, of the `slots` that it can run at once. */
  running: number;
  slots: number;
  finished: number;
  languages: string[];
  protections: string[];
  /** How long the fixed calibration task took it; 0 if unknown. */
  calibration_ms: number;
  /** Much slower than the others. */
  slow: boolean;
}

export interface Job {
  kind: "submission" | "run" | "rejudge" | "counterexample";
  submission: string | null;
  language: string;
  age_ms: number;
  /** Null while it waits. */
  worker: string | null;
  tries: number;
}

export interface Judging {
  queue: "embedded" | "nats";
  waiting: Record<Job["kind"], number>;
  running: number;
  /** The running ones, then the first of those that wait. */
  jobs: Job[];
  workers: Worker[];
  /** Whole sentences: a slow worker, a judge error, a job given up, NATS out of reach. */
  warnings: string[];
}
