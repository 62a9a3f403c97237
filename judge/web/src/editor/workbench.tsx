import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { call } from "../api/client";
import type { ContestDetail, Problem } from "../api/site";
import { session } from "../state/session";
import { History } from "../submission/history";
import { LiveSubmission } from "../submission/outcome";
import { RunResult } from "../submission/run";
import { FileButton, Select, useAction } from "../ui/forms";
import { Icon } from "../ui/icon";
import { useDraft } from "./draft";
import { Editor } from "./editor";

interface Props {
  contest: ContestDetail;
  problem: Problem;
  /** The problem's id in the library: unlike its label, it cannot pass to another problem. */
  problemId: string;
}

type Sent = { kind: "submission"; id: string } | { kind: "run"; id: string; ownInput: boolean };

/** Where a solution is written, tried and submitted. */
export function Workbench({ contest, problem, problemId }: Props) {
  const languages = (session.value?.languages ?? []).filter(
    ({ id }) => problem.languages.length === 0 || problem.languages.includes(id),
  );
  const draft = useDraft(contest.id, problemId, languages);
  const action = useAction();
  const [ownInput, setOwnInput] = useState(false);
  const [input, setInput] = useState(problem.samples[0]?.input ?? "");
  const [sent, setSent] = useState<Sent>();
  const result = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (sent) result.current?.scrollIntoView({ block: "nearest" });
  }, [sent]);

  const submit = (): void =>
    action.start(async () => {
      const body = { ...draft.solution(), problem: problem.label };
      const { id } = await call("POST /contests/:contest/submissions", {
        contest: contest.id,
        body,
      });
      setSent({ kind: "submission", id });
    });
  const run = (): void =>
    action.start(async () => {
      const body = { ...draft.solution(), problem: problem.label, input: ownInput ? input : null };
      const { id } = await call("POST /contests/:contest/runs", { contest: contest.id, body });
      setSent({ kind: "run", id, ownInput });
    });
  const tryInput = (text: string): void => {
    setInput(text);
    setOwnInput(true);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (!event.repeat) (event.shiftKey ? submit : run)();
  };

  return (
    <section class="workbench stack" aria-label="Your solution" onKeyDown={onKeyDown}>
      <div class="card flush">
        <div class="toolbar">
          <Select
            bare
            label="Programming language"
            options={languages.map(({ id, name }) => [id, name])}
            value={draft.language?.id}
            onChange={draft.choose}
          />
          <FileButton multiple onChoose={(files) => action.start(() => draft.upload(files))}>
            Upload
          </FileButton>
        </div>
        {draft.files.length === 0 ? (
          <Editor
            label="Source code"
            text={draft.text}
            fileName={draft.fileName}
            onChange={draft.write}
          />
        ) : (
          <div class="empty">
            <p>
              To be sent as uploaded:{" "}
              <strong>{draft.files.map(({ name }) => name).join(", ")}</strong>
            </p>
            <button onClick={draft.detach}>Back to the editor</button>
          </div>
        )}
        {ownInput && (
          <label class="field own-input">
            <span>Input</span>
            <textarea
              rows={4}
              spellcheck={false}
              value={input}
              onInput={(event) => setInput(event.currentTarget.value)}
            />
          </label>
        )}
        <div class="toolbar">
          <div class="row">
            <button onClick={run} aria-disabled={action.busy} title="Running never costs a penalty">
              <Icon name="play" />
              {ownInput ? "Run" : "Run samples"}
            </button>
            {!problem.interactive && (
              <label class="check">
                <input type="checkbox" checked={ownInput} onChange={() => setOwnInput(!ownInput)} />
                Own input
              </label>
            )}
          </div>
          <button class="primary" onClick={submit} aria-disabled={action.busy}>
            Submit
          </button>
        </div>
      </div>
      {!draft.saved && <small>This browser cannot keep your draft. Keep a copy of your own.</small>}
      <div ref={result} class="stack latest">
        {action.failure}
        {sent?.kind === "submission" && (
          <LiveSubmission key={sent.id} id={sent.id} onTry={tryInput} />
        )}
        {sent?.kind === "run" && (
          <RunResult key={sent.id} id={sent.id} samples={sent.ownInput ? null : problem.samples} />
        )}
      </div>
      <History
        contest={contest.id}
        problem={problem.label}
        except={sent?.kind === "submission" ? sent.id : undefined}
      />
      <small class="wide">
        <kbd>Ctrl+Enter</kbd> runs · <kbd>Ctrl+Shift+Enter</kbd> submits · <kbd>Esc</kbd> then{" "}
        <kbd>Tab</kbd> leaves the editor
      </small>
    </section>
  );
}
