import type { Contest, Phase } from "../api/site";
import { path } from "../state/location";
import { useResource } from "../state/resource";
import { useIsOrganiser } from "../state/session";
import { counted, lengthText } from "../text/format";
import { Icon } from "../ui/icon";
import { Empty, Heading, Loaded, Moment } from "../ui/parts";
import { ContestClock, PhaseBadges } from "./contest/clock";

const SECTIONS: [Phase, string][] = [
  ["running", "Running now"],
  ["scheduled", "Coming up"],
  ["practice", "Practice"],
  ["draft", "Drafts"],
  ["ended", "Past contests"],
];

function ContestCard({ contest }: { contest: Contest }) {
  const { id, name, start, phase } = contest;
  return (
    <li class="card contest-card">
      <div class="stack tight">
        <div class="row">
          <h3>
            <a href={path`/contests/${id}`}>{name}</a>
          </h3>
          <PhaseBadges contest={contest} />
        </div>
        <p class="muted">
          {start !== null && phase !== "practice" && (
            <>
              <Moment time={start} form="long" /> · {lengthText(contest.duration_ms)} ·{" "}
            </>
          )}
          {contest.rules.toUpperCase()} rules ·{" "}
          {/* Before the start, contestants are not told how many there are. */}
          {contest.problem_count > 0 && `${counted(contest.problem_count, "problem")} · `}
          {counted(contest.team_count, "team")}
        </p>
      </div>
      <ContestClock contest={contest} />
    </li>
  );
}

function ContestList({ contests }: { contests: Contest[] }) {
  if (contests.length === 0) return <Empty title="There are no contests yet" />;
  return SECTIONS.map(([phase, title]) => {
    const direction = phase === "ended" ? -1 : 1;
    const shown = contests
      .filter((contest) => contest.phase === phase)
      .sort((a, b) => direction * ((a.start ?? 0) - (b.start ?? 0)));
    return (
      shown.length > 0 && (
        <section key={phase} class="stack tight">
          <h2 class="eyebrow">{title}</h2>
          <ul class="stack tight bare">
            {shown.map((contest) => (
              <ContestCard key={contest.id} contest={contest} />
            ))}
          </ul>
        </section>
      )
    );
  });
}

export function HomePage() {
  const contests = useResource("GET /contests", {}, { topics: ["contests"] });
  return (
    <>
      <Heading title="Contests">
        {useIsOrganiser() && (
          <a class="button primary" href="/organiser/new-contest">
            <Icon name="plus" />
            New contest
          </a>
        )}
      </Heading>
      <Loaded resource={contests}>{(data) => <ContestList contests={data} />}</Loaded>
    </>
  );
}
