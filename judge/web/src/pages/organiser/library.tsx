import { useState } from "preact/hooks";
import { call, RequestError } from "../../api/client";
import type { LibraryProblem } from "../../api/organiser";
import { announceChange } from "../../state/live";
import { useResource } from "../../state/resource";
import { cpuText } from "../../text/format";
import { FileButton, useAction } from "../../ui/forms";
import { Badge, Empty, Heading, Loaded, Notice, Table } from "../../ui/parts";

function State({ state }: Pick<LibraryProblem, "state">) {
  if (state === "ready")
    return (
      <Badge tone="good" icon="check">
        Ready
      </Badge>
    );
  if (state === "failed")
    return (
      <Badge tone="bad" icon="cross">
        Failed
      </Badge>
    );
  return (
    <Badge tone="info" icon="spinner">
      Preparing
    </Badge>
  );
}

function Problems({ problems }: { problems: LibraryProblem[] }) {
  if (problems.length === 0) return <Empty title="The library is empty" />;
  return (
    <Table
      name="Problems"
      columns={[
        "Problem",
        "State",
        ["Tests", "number"],
        ["Limits", "number wide"],
        ["Version", "wide"],
      ]}
    >
      {problems.map(({ id, title, state, message, version, scored, ...figures }) => [
        <tr key={id}>
          <td class="name">
            <strong>{title || id}</strong> <small>{id}</small> {scored && <Badge>Scored</Badge>}
          </td>
          <td>
            <State state={state} />
          </td>
          <td class="number">{version && figures.test_count}</td>
          <td class="number wide">
            {version && `${cpuText(figures.time_limit_ms)} · ${figures.memory_limit_mib} MiB`}
          </td>
          <td class="wide">
            <code>{version.slice(0, 8)}</code>
          </td>
        </tr>,
        message && (
          <tr key={`${id} message`} class="continued">
            <td colSpan={5}>
              <Notice tone={state === "failed" ? "bad" : "warn"}>
                <p class="typed">{message}</p>
              </Notice>
            </td>
          </tr>
        ),
      ])}
    </Table>
  );
}

export function LibraryPage() {
  const problems = useResource("GET /problems", {}, { topics: ["problems"] });
  const action = useAction();
  // Archives that would replace a problem which a contest shows.
  const [held, setHeld] = useState<{ file: File; why: string }[]>([]);
  const upload = async (files: File[], replace = false): Promise<void> => {
    const failures: string[] = [];
    setHeld((all) => all.filter(({ file }) => replace && !files.includes(file)));
    for (const file of files) {
      const query = { name: file.name, ...(replace && { replace: "1" as const }) };
      await call("POST /problems", { query, body: file }).catch((error: unknown) => {
        const why = `${file.name}: ${(error as Error).message}`;
        if (error instanceof RequestError && error.status === 409)
          setHeld((all) => [...all, { file, why }]);
        else failures.push(why);
      });
      announceChange("problems");
    }
    if (failures.length > 0) throw new Error(failures.join("\n"));
  };
  return (
    <>
      <Heading title="Problem library">
        <FileButton primary multiple onChoose={(files) => action.start(() => upload(files))}>
          {action.busy ? "Uploading…" : "Upload problems"}
        </FileButton>
      </Heading>
      <p class="muted">
        Upload one archive for each problem, in any format that Gavel reads. An archive with a known
        name becomes that problem's new version; earlier verdicts stand until you rejudge.
      </p>
      {action.failure}
      {held.map(({ file, why }) => (
        <Notice key={file.name} tone="warn">
          <div class="row">
            <p>{why}</p>
            <button type="button" onClick={() => action.start(() => upload([file], true))}>
              Replace it
            </button>
          </div>
        </Notice>
      ))}
      <Loaded resource={problems}>{(data) => <Problems problems={data} />}</Loaded>
    </>
  );
}
