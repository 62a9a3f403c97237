import type { SubmissionDetail, TestResult } from "../api/site";
import { cpuText, memoryText, scoreText } from "../text/format";
import { Comparison, Listing } from "../ui/listing";
import { Badge, Table } from "../ui/parts";
import { VerdictBadge } from "../ui/verdict";

export function GroupTable({ groups }: Pick<SubmissionDetail, "groups">) {
  return (
    <Table name="Subtasks" columns={["Subtask", "Verdict", ["Score", "number"]]}>
      {groups.map(({ name, verdict, score, max_score }) => (
        <tr key={name}>
          <td>{name}</td>
          <td>{verdict ? <VerdictBadge verdict={verdict} /> : <Badge>Not run</Badge>}</td>
          <td class="number">{scoreText(score, max_score)}</td>
        </tr>
      ))}
    </Table>
  );
}

/** What went wrong on a test, as far as the viewer may know it. */
function Explanation({ test: { detail, team_message } }: { test: TestResult }) {
  return (
    <div class="stack">
      {team_message && <p class="typed">{team_message}</p>}
      {detail?.message && <p class="typed">{detail.message}</p>}
      {detail && (detail.answer_excerpt || detail.output_excerpt) && (
        <Comparison
          answer={detail.answer_excerpt}
          output={detail.output_excerpt}
          firstLine={detail.excerpt_line}
        />
      )}
      {detail?.error_output && <Listing title="Standard error" text={detail.error_output} />}
    </div>
  );
}

export function TestTable({ tests }: Pick<SubmissionDetail, "tests">) {
  return (
    <Table
      name="Tests"
      columns={["Test", "Verdict", ["Time", "number"], ["Memory", "number wide"]]}
    >
      {tests.map((test, index) => [
        <tr key={index}>
          <td class="name">
            {index + 1} <small>{test.detail?.name ?? (test.sample ? "sample" : "secret")}</small>
          </td>
          <td>
            <VerdictBadge verdict={test.verdict} />
          </td>
          <td class="number">{cpuText(test.cpu_ms)}</td>
          <td class="number wide">{memoryText(test.memory_kib)}</td>
        </tr>,
        (test.team_message !== "" || (test.verdict !== "AC" && test.detail)) && (
          <tr key={`${index} explained`} class="continued">
            <td colSpan={4}>
              <Explanation test={test} />
            </td>
          </tr>
        ),
      ])}
    </Table>
  );
}
