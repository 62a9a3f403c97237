// The cards of the Manage page that homework has in place of a contest's clock and results.

import type { ContestDetail } from "../../api/site";
import { path } from "../../state/location";
import { t } from "../../text/translate";
import { Card, Facts, Moment } from "../../ui/parts";
import { homeworkTimes } from "../contest/homework";
import { ActionButton, FinalizeOrReopen } from "./contest-actions";

interface Props {
  contest: ContestDetail;
}

export function HomeworkControls({ contest }: Props) {
  const { id, phase } = contest;
  const times = homeworkTimes(contest);
  if (!times) return null;
  return (
    <Card title={t("Dates")}>
      <Facts
        facts={{
          [t("Opens")]: <Moment time={times.opens} />,
          [t("Due")]: <Moment time={times.due} />,
          [t("Late work until")]: times.closes > times.due && <Moment time={times.closes} />,
        }}
      />
      <div class="row">
        {phase === "scheduled" && (
          <ActionButton
            contest={contest}
            action="start"
            text={t("Open now")}
            effect={t("It opens now, and stays due at the same time.")}
          />
        )}
        {phase === "running" && (
          <ActionButton
            contest={contest}
            action="end"
            text={t("Close now")}
            effect={t("No later submission counts, unless its student has an extension.")}
          />
        )}
        <FinalizeOrReopen contest={contest} />
      </div>
      <a href={path`/contests/${id}/teams`}>{t("Give a student an extension")}</a>
    </Card>
  );
}

export function Gradebooks({ contest: { id, groups } }: Props) {
  return (
    <Card title={t("Results")}>
      {groups.map((group) => (
        <a key={group.id} href={path`/groups/${group.id}/gradebook`}>
          {t("The gradebook of {name}", { name: group.name })}
        </a>
      ))}
      <a href={path`/contests/${id}/report`}>{t("The report, with grades to download")}</a>
    </Card>
  );
}
