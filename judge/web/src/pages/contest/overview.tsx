import { call } from "../../api/client";
import type { ContestDetail, ContestProblem } from "../../api/site";
import { announceChange } from "../../state/live";
import { path } from "../../state/location";
import { useAccount } from "../../state/session";
import { counted, lengthText } from "../../text/format";
import { Confirm, useAction } from "../../ui/forms";
import { Paged, pageOf, SearchBox, usePaging } from "../../ui/paging";
import { Card, Empty, Facts, Moment, useTitle } from "../../ui/parts";
import { SignInPrompt } from "../account";
import { inVirtualRun } from "./clock";
import { ownTotal, ProgressBadge, VirtualResult } from "./own-result";

/** A list of up to this many problems needs no search. */
const UNSEARCHED = 15;

interface Props {
  contest: ContestDetail;
}

function ProblemRow({ contest, problem }: Props & { problem: ContestProblem }) {
  const { label, title, mine, solved_by } = problem;
  return (
    <li>
      <a class="plain" href={path`/contests/${contest.id}/problems/${label}`}>
        <span class={`label ${mine}`}>{label}</span>
        <strong>{title}</strong>
        <ProgressBadge problem={problem} />
        <small>{counted(solved_by, "solve")}</small>
      </a>
    </li>
  );
}

export function BeforeStart() {
  return (
    <Empty title="The problems appear at the start">
      <p>This page will show them by itself; there is no need to reload.</p>
    </Empty>
  );
}

function Problems({ contest }: Props) {
  const paging = usePaging();
  const page = pageOf(
    contest.problems,
    paging,
    ({ label, title, id }) => `${label} ${title} ${id}`,
  );
  if (contest.problems.length > 0) {
    return (
      <div class="stack">
        {contest.problems.length > UNSEARCHED && (
          <SearchBox label="Find a problem" paging={paging} />
        )}
        <Paged what="problems" empty="" counts={page} paging={paging}>
          <ol class="card flush problem-list bare">
            {page.items.map((problem) => (
              <ProblemRow key={problem.label} contest={contest} problem={problem} />
            ))}
          </ol>
        </Paged>
      </div>
    );
  }
  return contest.phase === "scheduled" ? (
    <BeforeStart />
  ) : (
    <Empty title="There are no problems here yet" />
  );
}

function invitationText({ phase, frozen }: ContestDetail): string {
  if (phase === "practice") return "Sign in to submit solutions";
  if (phase !== "ended") return "Sign in to take part";
  return `The contest is over. Sign in to ${frozen ? "see your submissions" : "solve its problems"}`;
}

/** What the viewer can do to take part. */
function Participation({ contest }: Props) {
  const account = useAccount();
  const action = useAction();
  const change = async (
    route: `${"POST" | "DELETE"} /contests/:contest/virtual` | "POST /contests/:contest/join",
  ) => {
    await call(route, { contest: contest.id });
    announceChange("contests");
  };
  if (!account) return <SignInPrompt title={invitationText(contest)} />;
  if (inVirtualRun(contest)) {
    return (
      <Card title="Your virtual run is on">
        <p>The standings replay the original contest on your clock.</p>
        <Confirm
          button="End the virtual run"
          onConfirm={() => change("DELETE /contests/:contest/virtual")}
        >
          <p>Your run stops now, and cannot be started again.</p>
        </Confirm>
      </Card>
    );
  }
  if (contest.virtual) return <VirtualResult contest={contest} />;
  if (contest.can_start_virtual) {
    return (
      <Card title="Missed it?">
        <p>Take the contest on your own clock, against the standings as they unfolded.</p>
        <Confirm
          primary
          button="Start a virtual run"
          onConfirm={() => change("POST /contests/:contest/virtual")}
        >
          <p>
            Your {lengthText(contest.duration_ms)} start now. You have one run, and it cannot be
            paused.
          </p>
        </Confirm>
      </Card>
    );
  }
  if (account.role === "organiser" || contest.phase === "practice") return null;
  if (contest.phase === "ended") {
    return (
      <Card title="The contest is over">
        <p>
          {contest.can_submit
            ? "Keep solving: what you submit now is judged, but leaves the standings alone."
            : "Upsolving opens once the standings are thawed and no other contest needs these problems."}
        </p>
      </Card>
    );
  }
  return (
    <Card title={contest.joined ? "You are taking part" : "Take part"}>
      {contest.joined ? (
        <p>
          You are on the standings as <bdi>{account.name}</bdi>. Good luck!
        </p>
      ) : (
        <button
          class="primary"
          onClick={() => action.start(() => change("POST /contests/:contest/join"))}
        >
          Join the contest
        </button>
      )}
      {action.failure}
    </Card>
  );
}

function rulesText({ rules, phase, penalty_minutes }: ContestDetail): string {
  if (rules === "ioi")
    return "Your best score on each subtask counts, over all your submissions. Tries are free.";
  if (phase === "practice")
    return "Submit as often as you like. After a wrong answer, ask for a small input that shows it.";
  return (
    "Most problems solved wins, then least time. A solved problem costs the minute of its solve, " +
    `plus ${penalty_minutes} for each rejected try before it. Compile errors are free.`
  );
}

export function OverviewPage({ contest }: Props) {
  useTitle(contest.name);
  const { start, duration_ms, freeze_ms, phase } = contest;
  const total = ownTotal(contest);
  return (
    <div class="with-aside">
      <h1 class="visually-hidden">Problems</h1>
      <Problems contest={contest} />
      <div class="stack">
        <Participation contest={contest} />
        {total !== null && (
          <Card title={`Your score: ${total}`}>
            <p>
              This is what counts for you
              {contest.frozen && ", including what the freeze hides from others"}.
            </p>
          </Card>
        )}
        <Card title={phase === "practice" ? "Practice" : `${contest.rules.toUpperCase()} rules`}>
          <p>{rulesText(contest)}</p>
          {phase !== "practice" && (
            <Facts
              facts={{
                Start: start === null ? "Not set" : <Moment time={start} form="long" />,
                Length: lengthText(duration_ms),
                Freeze: freeze_ms > 0 && `Last ${lengthText(freeze_ms)}`,
                Teams: contest.team_count,
              }}
            />
          )}
        </Card>
      </div>
    </div>
  );
}
