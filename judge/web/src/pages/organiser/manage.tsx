import { useState } from "preact/hooks";
import { call, urlOf } from "../../api/client";
import type { ContestAction, ContestSettings } from "../../api/organiser";
import type { ContestDetail } from "../../api/site";
import { announceChange } from "../../state/live";
import { now } from "../../state/session";
import { Confirm, Field } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { Card, Facts, Heading, Moment, Notice } from "../../ui/parts";
import { SettingsForm } from "./settings";

interface Props {
  contest: ContestDetail;
}

function Controls({ contest }: Props) {
  const { id, phase, frozen, finalized, start, duration_ms, freeze_ms } = contest;
  const act = async (body: ContestAction): Promise<void> => {
    await call("POST /contests/:contest/actions", { contest: id, body });
    announceChange("contests");
  };
  const offer = (
    action: Exclude<ContestAction["action"], "extend">,
    button: string,
    effect: string,
  ) => (
    <Confirm
      key={action}
      button={button}
      primary={action === "start" || action === "thaw"}
      onConfirm={() => act({ action })}
    >
      <p>{effect}</p>
    </Confirm>
  );
  const end = (start ?? now()) + duration_ms;
  return (
    <Card title="Clock">
      {start === null ? (
        <p>A draft: only organisers can see it.</p>
      ) : (
        <Facts
          facts={{
            Start: <Moment time={start} />,
            Freeze: freeze_ms > 0 && <Moment time={end - freeze_ms} />,
            End: <Moment time={end} />,
          }}
        />
      )}
      <div class="row">
        {(phase === "draft" || phase === "scheduled") &&
          offer("start", "Start now", "The clock starts, and everyone can read the problems.")}
        {phase === "running" &&
          !frozen &&
          offer(
            "freeze",
            "Freeze now",
            "Submissions from now on show as pending on the public standings, until you thaw them.",
          )}
        {phase === "running" && (
          <Confirm
            button="Extend"
            onConfirm={(field) => act({ action: "extend", minutes: Number(field("minutes")) })}
          >
            <Field
              label="Extra minutes"
              name="minutes"
              type="number"
              min={1}
              defaultValue="15"
              required
            />
          </Confirm>
        )}
        {phase === "running" && offer("end", "End now", "No later submission counts.")}
        {phase === "ended" &&
          frozen &&
          offer(
            "thaw",
            "Thaw",
            "Everyone sees the final standings, and upsolving opens. This cannot be undone.",
          )}
        {phase === "ended" &&
          !finalized &&
          offer(
            "finalize",
            "Finalize",
            "The results become final. Every submission must have a verdict, and every question an answer.",
          )}
      </div>
    </Card>
  );
}

export function ManagePage({ contest }: Props) {
  const [saved, setSaved] = useState(false);
  const { id, name, rules, start, duration_ms, freeze_ms, penalty_minutes } = contest;
  const settings: ContestSettings = {
    ...{ id, name, rules, start, duration_ms, freeze_ms, penalty_minutes },
    practice: contest.phase === "practice",
    problems: contest.problems.map((problem) => problem.id),
  };
  const save = async (body: ContestSettings): Promise<void> => {
    setSaved(false);
    await call("PUT /contests/:contest", { contest: id, body });
    announceChange("contests");
    setSaved(true);
  };
  return (
    <>
      <Heading title="Manage the contest" />
      <div class="with-aside aside-first">
        <div class="stack">
          {!settings.practice && <Controls contest={contest} />}
          <Card title="Results">
            <p>The standings as organisers see them, never frozen.</p>
            <a
              class="button"
              href={urlOf("GET /contests/:contest/results.csv", { contest: id })}
              download
            >
              <Icon name="download" />
              Export as CSV
            </a>
            <small>
              Scoreboards and the ICPC Resolver read{" "}
              <code>{`${location.origin}/api/contests/${id}`}</code>
            </small>
          </Card>
        </div>
        <Card title="Settings">
          {/* Starts afresh when the clock is changed, so that saving does not undo that. */}
          <SettingsForm key={JSON.stringify(settings)} first={settings} onSave={save} />
          {saved && <Notice tone="good">Saved.</Notice>}
        </Card>
      </div>
    </>
  );
}
