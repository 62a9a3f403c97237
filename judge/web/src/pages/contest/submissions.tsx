import type { ContestDetail, SubmissionFilter } from "../../api/site";
import { go, useAddress } from "../../state/location";
import { useResource } from "../../state/resource";
import { useIsOrganiser } from "../../state/session";
import { problemOptions, SubmissionTable } from "../../submission/list";
import { Select } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { Empty, Heading, Loaded } from "../../ui/parts";
import { VERDICT_OPTIONS } from "../../ui/verdict";
import { TeamFilter } from "../organiser/team-filter";

export function SubmissionsPage({ contest }: { contest: ContestDetail }) {
  const { pathname, searchParams, search } = useAddress();
  const query: SubmissionFilter = Object.fromEntries(searchParams);
  const organiser = useIsOrganiser();
  const page = useResource(
    "GET /contests/:contest/submissions",
    { contest: contest.id, query },
    { topics: ["submissions", "rejudges"], contest: contest.id, pauseMs: 300 },
  );
  /** This page with another filter, from its newest submission unless `before` says otherwise. */
  const filtered = (change: SubmissionFilter): string => {
    const kept = Object.entries({ ...query, before: "", ...change }).filter(([, value]) => value);
    return `${pathname}?${new URLSearchParams(kept).toString()}`;
  };
  return (
    <>
      <Heading title={organiser ? "All submissions" : "Your submissions"}>
        {query.account && (
          <a class="button" href={filtered({ account: "" })}>
            <Icon name="cross" />
            Show every team
          </a>
        )}
        <Select
          bare
          label="Problem"
          options={[["", "All problems"], ...problemOptions(contest)]}
          value={query.problem ?? ""}
          onChange={(problem) => go(filtered({ problem }), "replace")}
        />
        <Select
          bare
          label="Verdict"
          options={[["", "All verdicts"], ...VERDICT_OPTIONS]}
          value={query.verdict ?? ""}
          onChange={(verdict) => go(filtered({ verdict }), "replace")}
        />
      </Heading>
      {organiser && !query.account && <TeamFilter addressOf={(account) => filtered({ account })} />}
      <Loaded resource={page}>
        {({ submissions, more }) => (
          <>
            {submissions.length > 0 ? (
              <SubmissionTable contest={contest} submissions={submissions} />
            ) : (
              <Empty title={search ? "No submission matches" : "No submissions yet"} />
            )}
            <div class="row">
              {query.before && (
                <a class="button" href={filtered({})}>
                  Newest
                </a>
              )}
              {more && (
                <a class="button" href={filtered({ before: submissions.at(-1)?.id })}>
                  Older
                </a>
              )}
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}
