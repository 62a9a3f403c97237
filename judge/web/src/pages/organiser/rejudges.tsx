import { call } from "../../api/client";
import type { Rejudge } from "../../api/organiser";
import type { ContestDetail, Verdict } from "../../api/site";
import { go, path } from "../../state/location";
import { useResource } from "../../state/resource";
import { problemName, problemOptions } from "../../submission/list";
import { type Fields, Form, Select } from "../../ui/forms";
import { Paged, usePaging } from "../../ui/paging";
import { Badge, Card, Heading, Loaded, Moment, Table } from "../../ui/parts";
import { VERDICT_OPTIONS, VERDICTS } from "../../ui/verdict";

export function RejudgeState({ rejudge: { state, done, total, outdated } }: { rejudge: Rejudge }) {
  if (outdated) {
    return (
      <Badge tone="bad" icon="alert">
        Outdated
      </Badge>
    );
  }
  switch (state) {
    case "judging":
      return (
        <Badge tone="info" icon="spinner">
          Judged {done} of {total}
        </Badge>
      );
    case "ready":
      return (
        <Badge tone="warn" icon="clock">
          Awaiting your decision
        </Badge>
      );
    case "applied":
      return (
        <Badge tone="good" icon="check">
          Applied
        </Badge>
      );
    case "dropped":
      return <Badge icon="cross">Dropped</Badge>;
  }
}

export function scopeText(
  contest: ContestDetail,
  { submission, problem, verdict }: Rejudge,
): string {
  if (submission !== null) return `Submission ${submission}`;
  const problems = problem === null ? "All problems" : problemName(contest, problem);
  return verdict === null ? problems : `${problems}: ${VERDICTS[verdict].name.toLowerCase()}`;
}

function Rejudges({ contest, rejudges }: { contest: ContestDetail; rejudges: Rejudge[] }) {
  return (
    <Table
      name="Rejudges"
      columns={["What", ["When", "wide"], ["Submissions", "number wide"], "State"]}
    >
      {rejudges.map((rejudge) => (
        <tr key={rejudge.id}>
          <td class="name">
            <a href={path`/contests/${contest.id}/rejudges/${rejudge.id}`}>
              {scopeText(contest, rejudge)}
            </a>
          </td>
          <td class="wide">
            <Moment time={rejudge.time} />
          </td>
          <td class="number wide">{rejudge.total}</td>
          <td>
            <RejudgeState rejudge={rejudge} />
          </td>
        </tr>
      ))}
    </Table>
  );
}

export function RejudgesPage({ contest }: { contest: ContestDetail }) {
  const paging = usePaging();
  const rejudges = useResource(
    "GET /contests/:contest/rejudges",
    { contest: contest.id, query: paging.query },
    { topics: ["rejudges", "problems"], pauseMs: 500 },
  );
  const preview = async (field: Fields): Promise<void> => {
    const verdict = (field("verdict") || null) as Verdict | null;
    const body = { problem: field("problem") || null, verdict, submission: null };
    const { id } = await call("POST /contests/:contest/rejudges", { contest: contest.id, body });
    go(path`/contests/${contest.id}/rejudges/${id}`);
  };
  return (
    <>
      <Heading title="Rejudges" />
      <div class="with-aside">
        <Loaded resource={rejudges}>
          {(data) => (
            <div class="stack">
              <Paged
                what="rejudges"
                empty="Nothing has been rejudged"
                counts={data}
                paging={paging}
              >
                <Rejudges contest={contest} rejudges={data.items} />
              </Paged>
            </div>
          )}
        </Loaded>
        <Card title="New rejudge">
          <p>Judges again on each problem's latest version. Nothing changes until you apply it.</p>
          <Form button="Preview" onSubmit={preview}>
            <Select
              label="Problem"
              name="problem"
              options={[["", "All problems"], ...problemOptions(contest)]}
            />
            <Select
              label="Verdict"
              name="verdict"
              options={[["", "All verdicts"], ...VERDICT_OPTIONS]}
            />
          </Form>
        </Card>
      </div>
    </>
  );
}
