import { NotFound } from "../../ui/parts";
import { SignedIn } from "../account";
import { ManagePage } from "../organiser/manage";
import { RejudgePage } from "../organiser/rejudge";
import { RejudgesPage } from "../organiser/rejudges";
import { SimilarityPage } from "../organiser/similarity";
import { ClarificationsPage } from "./clarifications";
import { ContestFrame } from "./frame";
import { OverviewPage } from "./overview";
import { ProblemPage } from "./problem";
import { StandingsPage } from "./standings";
import { SubmissionsPage } from "./submissions";

/** Everything below /contests/ID. */
export function ContestPages({ id, subpath }: { id: string; subpath: string[] }) {
  const [tab = "problems", item] = subpath;
  return (
    <ContestFrame id={id} tab={tab}>
      {(contest, clarifications) => {
        switch (tab) {
          case "problems":
            return item ? (
              <ProblemPage contest={contest} label={item} />
            ) : (
              <OverviewPage contest={contest} />
            );
          case "standings":
            return <StandingsPage contest={contest} />;
          case "clarifications":
            return <ClarificationsPage contest={contest} clarifications={clarifications} />;
          case "submissions":
            return (
              <SignedIn>
                <SubmissionsPage contest={contest} />
              </SignedIn>
            );
          case "rejudges":
            return (
              <SignedIn organiser>
                {item ? (
                  <RejudgePage contest={contest} id={item} />
                ) : (
                  <RejudgesPage contest={contest} />
                )}
              </SignedIn>
            );
          case "similarity":
            return (
              <SignedIn organiser>
                <SimilarityPage contest={contest} label={item} />
              </SignedIn>
            );
          case "manage":
            return (
              <SignedIn organiser>
                <ManagePage contest={contest} />
              </SignedIn>
            );
          default:
            return <NotFound />;
        }
      }}
    </ContestFrame>
  );
}
