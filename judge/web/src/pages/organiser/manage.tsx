import { urlOf } from "../../api/client";
import type { ContestDetail } from "../../api/site";
import { go } from "../../state/location";
import { pageLanguage } from "../../state/page-language";
import { now } from "../../state/session";
import { t, tRich } from "../../text/translate";
import { Confirm, Field } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { Card, DownloadLink, Facts, Heading, Moment, Notice } from "../../ui/parts";
import { ChangeButton, change } from "./asking";
import { ActionButton, FinalizeOrReopen, changeContest } from "./contest-actions";
import { Ghosts } from "./ghosts";
import { Gradebooks, HomeworkControls } from "./manage-homework";
import { SettingsForm } from "./settings";
import { storedSettings } from "./settings-edits";

interface Props {
  contest: ContestDetail;
}

function Controls({ contest }: Props) {
  const { id, phase, frozen, thawed, finalized, start, duration_ms, freeze_ms } = contest;
  const end = (start ?? now()) + duration_ms;
  return (
    <Card title={t("Clock")}>
      {start === null ? (
        <p>{t("A draft: no contestant can see it.")}</p>
      ) : (
        <Facts
          facts={{
            [t("Start")]: <Moment time={start} />,
            [t("Freeze")]: freeze_ms > 0 && <Moment time={end - freeze_ms} />,
            [t("End")]: <Moment time={end} />,
          }}
        />
      )}
      <div class="row">
        {(phase === "draft" || phase === "scheduled") && (
          <ActionButton
            contest={contest}
            action="start"
            text={t("Start now")}
            effect={t("The clock starts.")}
          />
        )}
        {phase === "running" && !frozen && (
          <ActionButton
            contest={contest}
            action="freeze"
            text={t("Freeze now")}
            effect={t(
              "Submissions from now on show as pending on the public standings, until you thaw them.",
            )}
          />
        )}
        {(phase === "running" || (phase === "ended" && !thawed && !finalized)) && (
          <Confirm
            button={t("Extend")}
            onConfirm={(field) =>
              changeContest(id, t("Extend"), {
                action: "extend",
                minutes: Number(field("minutes")),
              })
            }
          >
            <Field
              label={t("Extra minutes")}
              name="minutes"
              type="number"
              min={1}
              defaultValue="15"
              required
            />
          </Confirm>
        )}
        {phase === "running" && (
          <ActionButton
            contest={contest}
            action="end"
            text={t("End now")}
            effect={t("No later submission counts.")}
          />
        )}
        {phase === "ended" && frozen && (
          <ActionButton
            contest={contest}
            action="thaw"
            text={t("Thaw")}
            effect={t(
              "Everyone sees the final standings, and upsolving opens. This cannot be undone.",
            )}
          />
        )}
        <FinalizeOrReopen contest={contest} />
      </div>
    </Card>
  );
}

function Results({ contest: { id } }: Props) {
  const address = `${location.origin}/api/contests/${id}`;
  const link = (text: string, absent?: "1") => (
    <DownloadLink
      href={urlOf("GET /contests/:contest/results.csv", { contest: id, query: { absent } })}
    >
      {text}
    </DownloadLink>
  );
  return (
    <Card title={t("Results")}>
      <p>{t("The standings as organisers see them, never frozen.")}</p>
      {link(t("Export as CSV"))}
      {link(t("With those who never joined"), "1")}
      <small>
        {tRich("Scoreboards and the ICPC Resolver read {address}", {
          address: <code>{address}</code>,
        })}
      </small>
    </Card>
  );
}

function Booklet({ contest: { id } }: Props) {
  // English is also the page's language for readers of any other, so it leaves the choice open.
  const { tag } = pageLanguage.value;
  const request = { contest: id, query: { language: tag === "en" ? undefined : tag } };
  return (
    <Card title={t("Booklet")}>
      <p>{t("The statements, samples and limits, with a cover, for printing.")}</p>
      <a class="button" href={urlOf("GET /contests/:contest/booklet.pdf", request)}>
        <Icon name="download" />
        {t("As PDF")}
      </a>
      <a class="button" href={urlOf("GET /contests/:contest/booklet.html", request)}>
        <Icon name="download" />
        {t("As HTML")}
      </a>
    </Card>
  );
}

function Removal({ contest: { id, archived, homework } }: Props) {
  const rule = homework
    ? t(
        "Homework without submissions and clarifications is removed for good. Any other is archived, which takes it out of the gradebook, and can be restored.",
      )
    : t(
        "A contest without submissions and clarifications is removed for good. Any other is archived, and can be restored.",
      );
  const remove = async (title: string): Promise<void> => {
    const done = await change(title, "DELETE /contests/:contest", { contest: id }, rule);
    if (done?.reply.outcome === "removed") go("/");
  };
  const restore = (title: string) => changeContest(id, title, { action: "restore" });
  return (
    <Card title={archived ? t("Archived") : t("Remove")}>
      <p>{archived ? t("No contestant sees it. Nothing of it is lost.") : rule}</p>
      <div class="row">
        <ChangeButton
          text={archived ? t("Restore") : t("Remove or archive")}
          onPress={archived ? restore : remove}
        />
      </div>
    </Card>
  );
}

export function ManagePage({ contest }: Props) {
  const timed = !contest.homework && contest.phase !== "practice";
  return (
    <>
      <Heading title={contest.homework ? t("Manage the homework") : t("Manage the contest")} />
      <div class="with-aside aside-first">
        <div class="stack">
          {contest.homework && <HomeworkControls contest={contest} />}
          {timed && <Controls contest={contest} />}
          {contest.homework ? <Gradebooks contest={contest} /> : <Results contest={contest} />}
          <Booklet contest={contest} />
          {timed && <Ghosts contest={contest} />}
          <Removal contest={contest} />
        </div>
        <Card title={t("Settings")}>
          {contest.finalized && (
            <Notice tone="info">
              {t("The contest is finalized. Reopen it to change its settings.")}
            </Notice>
          )}
          <fieldset disabled={contest.finalized}>
            <SettingsForm stored={storedSettings(contest)} />
          </fieldset>
        </Card>
      </div>
    </>
  );
}
