import { call } from "../api/client";
import type { ContestDetail, SubmissionDetail } from "../api/site";
import { saveDraft } from "../editor/draft";
import { Editor } from "../editor/editor";
import { go, path } from "../state/location";
import { languageName, useIsOrganiser } from "../state/session";
import { problemName, SubmissionTime } from "../submission/list";
import { Outcome, useSubmission } from "../submission/outcome";
import { GroupTable, TestTable } from "../submission/tests";
import { Confirm, useAction } from "../ui/forms";
import { CopyButton } from "../ui/listing";
import { Facts, Heading, Loaded } from "../ui/parts";
import { VerdictBadge } from "../ui/verdict";
import { ContestFrame } from "./contest/frame";

interface Props {
  contest: ContestDetail;
  submission: SubmissionDetail;
}

function EditButton({ contest, submission: { files, problem, language } }: Props) {
  const [file] = files;
  const problemId = contest.problems.find(({ label }) => label === problem)?.id;
  if (!file || files.length > 1 || !problemId || !contest.can_submit) return null;
  const edit = (): Promise<void> => {
    if (!saveDraft(contest.id, problemId, language, file.text)) {
      return Promise.reject(
        new Error("This browser cannot keep a draft. Copy the source instead."),
      );
    }
    go(path`/contests/${contest.id}/problems/${problem}`);
    return Promise.resolve();
  };
  return (
    <Confirm button="Open in the editor" onConfirm={edit}>
      <p>This source replaces your draft for problem {problem}.</p>
    </Confirm>
  );
}

function Details({ contest, submission }: Props) {
  const action = useAction();
  const { id, problem, files, groups, tests } = submission;
  const rejudge = async (): Promise<void> => {
    const body = { problem: null, verdict: null, submission: id };
    const made = await call("POST /contests/:contest/rejudges", { contest: contest.id, body });
    go(path`/contests/${contest.id}/rejudges/${made.id}`);
  };
  return (
    <>
      <Heading title={`Submission ${id}`}>
        <EditButton contest={contest} submission={submission} />
        {useIsOrganiser() && !contest.finalized && (
          <button onClick={() => action.start(rejudge)}>Preview a rejudge</button>
        )}
      </Heading>
      {action.failure}
      <section class="card stack" aria-label="Result">
        <div class="heading">
          <div class="verdict" role="status">
            <VerdictBadge {...submission} />
          </div>
          <Facts
            facts={{
              Problem: (
                <a href={path`/contests/${contest.id}/problems/${problem}`}>
                  {problemName(contest, problem)}
                </a>
              ),
              Team: <bdi>{submission.account.name}</bdi>,
              Language: languageName(submission.language),
              Sent: <SubmissionTime submission={submission} />,
            }}
          />
        </div>
        <Outcome submission={submission} />
      </section>
      {groups.length > 0 && <GroupTable groups={groups} />}
      <div class="columns">
        <div class="stack">
          {files.map(({ name, text }) => (
            <div key={name} class="card flush">
              <div class="listing-title">
                {name}
                <CopyButton text={text} name={name} />
              </div>
              <Editor label={`Source of ${name}`} text={text} fileName={name} />
            </div>
          ))}
        </div>
        {tests.length > 0 && <TestTable tests={tests} />}
      </div>
    </>
  );
}

export function SubmissionPage({ id }: { id: string }) {
  return (
    <Loaded resource={useSubmission(id)}>
      {(submission) => (
        <ContestFrame id={submission.contest} tab="submissions">
          {(contest) => <Details contest={contest} submission={submission} />}
        </ContestFrame>
      )}
    </Loaded>
  );
}
