// The contract between the pages and `gavel serve`: every route under /site/.
//
// Bodies are JSON unless marked `Blob` (raw bytes). Every field is always present; what the caller
// may not see is null, an empty string or an empty list. A failure is a 4xx or 5xx status with a
// `Failure`: 400 bad input, 401 not signed in, 403 not allowed, 404 unknown or hidden, 409 not
// possible in this state, 413 too large, 429 too often.
//
// The session is an HttpOnly, SameSite=Lax cookie. Every request other than GET carries the header
// `X-Gavel-CSRF` with `Session.csrf`. Before signing in that is "anonymous": no other site can set
// the header at all.
//
// Any other GET outside /site/, /api/, /assets/, /metrics and /health is answered with the page
// (judge/web/assets.hpp). The first organiser's link is /setup#TOKEN.

import type * as Jury from "./organiser";
import type { Similarity } from "./similarity";
import type * as Site from "./site";

export interface Failure {
  code: number;
  /** A sentence for the user, shown as it is. */
  message: string;
}

/** Status 204, with no body. */
type Empty = undefined;

interface Route<Reply, Body = undefined, Query = undefined> {
  reply: Reply;
  body: Body;
  query: Query;
}

interface Credentials {
  username: string;
  password: string;
}

/** For anyone, filtered by role. `:problem` is a label: "A". */
interface PublicRoutes {
  "GET /session": Route<Site.Session>;
  "POST /login": Route<Site.Session, Credentials>;
  "POST /register": Route<Site.Session, Credentials & { name: string; join_code: string }>;
  "POST /setup": Route<Site.Session, Credentials & { name: string; token: string }>;
  "GET /contests": Route<Site.Contest[]>;
  "GET /contests/:contest": Route<Site.ContestDetail>;
  /** An absent or unknown `language` means English, or else the first statement. */
  "GET /contests/:contest/problems/:problem": Route<Site.Problem, undefined, { language?: string }>;
  /** Without `view`: the caller's virtual run while it lasts, else the public standings. */
  "GET /contests/:contest/standings": Route<Site.Standings, undefined, { view?: Site.View }>;
  /** Oldest first: broadcasts, and what the caller sent or was sent. Organisers get all. */
  "GET /contests/:contest/clarifications": Route<Site.Clarification[]>;
}

/** For those signed in. Submissions and runs are seen by their owner and by organisers. */
interface ContestantRoutes {
  "POST /logout": Route<Site.Session>;
  "POST /password": Route<Empty, { current: string; password: string }>;
  /** Puts the caller on the standings. Submitting while the contest runs does so too. */
  "POST /contests/:contest/join": Route<Empty>;
  /** Starts the caller's one virtual run, now. */
  "POST /contests/:contest/virtual": Route<Empty>;
  /** Ends it early. */
  "DELETE /contests/:contest/virtual": Route<Empty>;
  "POST /contests/:contest/clarifications": Route<Site.Clarification, Site.NewClarification>;
  "POST /contests/:contest/submissions": Route<Site.Submission, Site.Solution>;
  /** Newest first, at most 50: the caller's own, or everyone's for an organiser. */
  "GET /contests/:contest/submissions": Route<
    Site.SubmissionPage,
    undefined,
    Site.SubmissionFilter
  >;
  "GET /submissions/:submission": Route<Site.SubmissionDetail>;
  /** Starts the search; its state is in `SubmissionDetail.counterexample`. */
  "POST /submissions/:submission/counterexample": Route<Empty>;
  /** Runs without penalty: on `input`, or on every sample if that is null. */
  "POST /contests/:contest/runs": Route<Site.Run, Site.Solution & { input: string | null }>;
  "GET /runs/:run": Route<Site.Run>;
}

interface OrganiserRoutes {
  "GET /problems": Route<Jury.LibraryProblem[]>;
  /** The body is an archive called `name`. A known id gets a new version. Replies at once. */
  /** 409 if a contest shows a problem of that name, unless `replace` is given. */
  "POST /problems": Route<Jury.LibraryProblem, Blob, { name: string; replace?: "1" }>;
  "POST /contests": Route<Site.Contest, Jury.ContestSettings>;
  /** `id` cannot change. A freeze that has begun stays in place unless `freeze_ms` changes. */
  "PUT /contests/:contest": Route<Site.Contest, Jury.ContestSettings>;
  "POST /contests/:contest/actions": Route<Site.Contest, Jury.ContestAction>;
  /** A download: the organisers' standings. */
  "GET /contests/:contest/results.csv": Route<Blob>;
  /** Starts the comparison if need be. Ask again while it is "working". */
  "GET /contests/:contest/problems/:problem/similarity": Route<Similarity>;
  "GET /accounts": Route<Jury.Accounts>;
  /** The body is CSV with the columns username, name, password, role; only the first is needed. */
  "POST /accounts/import": Route<Jury.NewPassword[], Blob>;
  /** Makes up a new password and ends the account's sessions. */
  "POST /accounts/:account/password": Route<Jury.NewPassword>;
  /** Newest first. */
  "GET /contests/:contest/rejudges": Route<Jury.Rejudge[]>;
  /** Judges again without changing anything yet. */
  "POST /contests/:contest/rejudges": Route<Jury.Rejudge, Jury.RejudgeFilter>;
  "GET /rejudges/:rejudge": Route<Jury.RejudgeDetail>;
  "POST /rejudges/:rejudge/apply": Route<Empty>;
  "POST /rejudges/:rejudge/drop": Route<Empty>;
  /** The page asks every few seconds, so this needs no event. */
  "GET /judging": Route<Jury.Judging>;
}

/** Paths are below /site. */
export interface Routes extends PublicRoutes, ContestantRoutes, OrganiserRoutes {}

export type Topic =
  | "contests" // A contest's settings or phase (by the clock too), or the caller's part in it.
  | "standings" // As this listener sees them: silent about a frozen verdict. At most one a second.
  | "clarifications"
  | "submissions" // To the owner and organisers: arrived, started, judged, counterexample's state.
  | "runs" // To the owner.
  | "problems" // To organisers.
  | "rejudges"; // To organisers.

/**
 * GET /site/events: server-sent events for anyone, as "event: NAME" and "data: JSON", with a
 * comment every 15 s. Nothing is replayed: the pages fetch afresh whenever the stream opens.
 */
export interface Events {
  /** Fetch it again. `contest` and `id` narrow it down, where they are known. */
  changed: { topic: Topic; contest: string | null; id: string | null };
  /** To the owner and organisers, as each test ends, in any order. `index` counts from 0. */
  progress: { submission: string; index: number; test_count: number; verdict: Site.Verdict };
}
