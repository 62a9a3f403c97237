import { useState } from "preact/hooks";
import type { ContestDetail, Standings, View } from "../../api/site";
import { useResource } from "../../state/resource";
import { useAccount } from "../../state/session";
import { Select } from "../../ui/forms";
import { Empty, Heading, Loaded, Notice } from "../../ui/parts";
import { inVirtualRun } from "./clock";
import { Legend, Scoreboard } from "./scoreboard";

/** Until asked for more, which keeps a large board quick on a phone. The viewer's row is added. */
const FIRST_ROWS = 100;

interface Props {
  contest: ContestDetail;
  standings: Standings;
  search: string;
}

function Board({ contest, standings: { rows, problems, frozen, view }, search }: Props) {
  const account = useAccount();
  const [all, setAll] = useState(false);
  if (rows.length === 0) return <Empty title="Nobody is on the standings yet" />;
  const found = rows.filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()));
  const shown = found.filter(({ id }, index) => all || index < FIRST_ROWS || id === account?.team);
  return (
    <>
      {view === "jury" && contest.frozen && (
        <Notice tone="warn">These standings are not frozen. Keep them off the projector.</Notice>
      )}
      {view !== "jury" && frozen && (
        <Notice tone="info" icon="frozen">
          The standings are frozen: newer submissions show as pending. You still see your own
          verdicts.
        </Notice>
      )}
      {view === "virtual" && inVirtualRun(contest) && (
        <Notice tone="info" icon="clock">
          The other teams stand as they did at this moment of the original contest.
        </Notice>
      )}
      <Scoreboard contest={contest} labels={problems} rows={shown} everyRow={rows} />
      <div class="heading">
        <Legend contest={contest} />
        {shown.length < found.length && (
          <button onClick={() => setAll(true)}>Show all {found.length} teams</button>
        )}
      </div>
    </>
  );
}

export function StandingsPage({ contest }: { contest: ContestDetail }) {
  const [view, setView] = useState<View>();
  const [search, setSearch] = useState("");
  const standings = useResource(
    "GET /contests/:contest/standings",
    { contest: contest.id, query: { view } },
    {
      topics: ["standings", "contests"],
      contest: contest.id,
      pauseMs: 2000,
      // A replay moves on with the clock alone.
      everyMs: inVirtualRun(contest) ? 10_000 : undefined,
    },
  );
  const views: [View, string][] = [["public", "Public standings"]];
  if (useAccount()?.role === "organiser") views.push(["jury", "Organisers' standings"]);
  if (contest.virtual) views.push(["virtual", "With your virtual run"]);
  return (
    <>
      <Heading title="Standings">
        {views.length > 1 && !inVirtualRun(contest) && (
          <Select
            bare
            label="View"
            options={views}
            value={view ?? standings.data?.view}
            onChange={(value) => setView(value as View)}
          />
        )}
        <input
          type="search"
          aria-label="Find a team"
          placeholder="Find a team"
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </Heading>
      <Loaded resource={standings}>
        {(data) => <Board contest={contest} standings={data} search={search} />}
      </Loaded>
    </>
  );
}
