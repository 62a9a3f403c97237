// The buttons that move a contest or a homework on to its next phase.

import type { ContestAction } from "../../api/organiser";
import type { ContestDetail } from "../../api/site";
import { t } from "../../text/translate";
import { ChangeButton, change } from "./asking";

export function changeContest(id: string, title: string, body: ContestAction, effect?: string) {
  return change(title, "POST /contests/:contest/actions", { contest: id, body }, effect);
}

interface ActionProps {
  contest: ContestDetail;
  action: Exclude<ContestAction["action"], "extend">;
  text: string;
  effect: string;
}

export function ActionButton({ contest, action, text, effect }: ActionProps) {
  return (
    <ChangeButton
      key={action}
      text={text}
      primary={contest.homework === null && (action === "start" || action === "thaw")}
      onPress={(title) => changeContest(contest.id, title, { action }, effect)}
    />
  );
}

export function FinalizeOrReopen({ contest }: { contest: ContestDetail }) {
  if (contest.finalized) {
    return (
      <ActionButton
        contest={contest}
        action="reopen"
        text={t("Reopen")}
        effect={t("The settings and the results can change again.")}
      />
    );
  }
  if (contest.phase !== "ended") return null;
  return (
    <ActionButton
      contest={contest}
      action="finalize"
      text={t("Finalize")}
      effect={t(
        "The results become final. Every submission must have a verdict, and every question an answer.",
      )}
    />
  );
}
