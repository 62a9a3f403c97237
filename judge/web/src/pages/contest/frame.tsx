import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Clarification, ContestDetail } from "../../api/site";
import { announceChange } from "../../state/live";
import { path } from "../../state/location";
import { type Resource, useResource } from "../../state/resource";
import { now, useIsOrganiser } from "../../state/session";
import { counted } from "../../text/format";
import { Hidden, Loaded, NavLink } from "../../ui/parts";
import { ContestClock, PhaseBadges } from "./clock";
import { useNewsCount } from "./news";

/** The server sends no event when a virtual run ends, so the page watches the clock itself. */
function useVirtualEnd(end: number | undefined): void {
  useEffect(() => {
    if (end === undefined || end < now()) return;
    const longestTimerMs = 2 ** 31 - 1;
    const timer = setTimeout(
      () => announceChange("contests"),
      Math.min(end - now() + 500, longestTimerMs),
    );
    return () => clearTimeout(timer);
  }, [end]);
}

interface HeaderProps {
  contest: ContestDetail;
  tab: string;
  clarifications: Clarification[];
}

function ContestHeader({ contest, tab, clarifications }: HeaderProps) {
  const organiser = useIsOrganiser();
  const news = useNewsCount(contest.id, clarifications, tab === "clarifications");
  const home = path`/contests/${contest.id}`;
  const link = (name: string, text: ComponentChildren) => (
    <NavLink href={name === "problems" ? home : `${home}/${name}`} current={tab === name}>
      {text}
    </NavLink>
  );
  return (
    <div class="contest-header">
      <div class="heading">
        <div class="row">
          <a class="contest-name plain" href={home}>
            {contest.name}
          </a>
          <PhaseBadges contest={contest} />
        </div>
        <ContestClock contest={contest} />
      </div>
      <nav class="tabs" aria-label="Contest">
        {link("problems", "Problems")}
        {link("submissions", "Submissions")}
        {link("standings", "Standings")}
        {link(
          "clarifications",
          <>
            Clarifications
            {news > 0 && (
              <span class="count">
                {news}
                <Hidden> {organiser ? "unanswered" : "new"}</Hidden>
              </span>
            )}
          </>,
        )}
        {organiser && link("rejudges", "Rejudges")}
        {organiser && link("similarity", "Similarity")}
        {organiser && link("manage", "Manage")}
      </nav>
      <span class="visually-hidden" role="status">
        {news > 0 && `${counted(news, "clarification")} to read`}
      </span>
    </div>
  );
}

interface Props {
  id: string;
  tab: string;
  children: (
    contest: ContestDetail,
    clarifications: Resource<Clarification[]>,
  ) => ComponentChildren;
}

/** The name, clock and tabs around each page of a contest. */
export function ContestFrame({ id, tab, children }: Props) {
  const contest = useResource(
    "GET /contests/:contest",
    { contest: id },
    {
      topics: tab === "problems" ? ["contests", "submissions"] : ["contests"],
      contest: id,
      pauseMs: 250,
      // How many have solved each problem is not worth a fetch at every change of the standings.
      everyMs: tab === "problems" ? 30_000 : undefined,
    },
  );
  const clarifications = useResource(
    "GET /contests/:contest/clarifications",
    { contest: id },
    { topics: ["clarifications", "contests"], contest: id },
  );
  useVirtualEnd(contest.data?.virtual?.end);
  return (
    <Loaded resource={contest}>
      {(data) => (
        <>
          <ContestHeader contest={data} tab={tab} clarifications={clarifications.data ?? []} />
          {children(data, clarifications)}
        </>
      )}
    </Loaded>
  );
}
