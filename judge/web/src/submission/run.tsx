import type { RunCase, Sample } from "../api/site";
import { useResource } from "../state/resource";
import { cpuText, memoryText } from "../text/format";
import { Comparison, Interaction, Listing } from "../ui/listing";
import { Badge, Loaded } from "../ui/parts";
import { TestBadge, VerdictBadge } from "../ui/verdict";

function Case({ result, title, sample }: { result: RunCase; title: string; sample?: Sample }) {
  const passed = result.verdict === "AC" && result.spacing_credit === null;
  const comparable =
    sample?.interaction === null && (result.verdict === "WA" || result.spacing_credit !== null);
  return (
    <details open={!passed || !sample}>
      <summary>
        <strong>{title}</strong>
        {passed ? (
          <Badge tone={sample ? "good" : "plain"} icon="check">
            {sample ? "Passed" : "Finished"}
          </Badge>
        ) : (
          <TestBadge test={result} />
        )}
        <small>
          {cpuText(result.cpu_ms)} · {memoryText(result.memory_kib)}
        </small>
      </summary>
      <div class="stack">
        {result.message && <p class="typed">{result.message}</p>}
        {result.dialogue ? (
          <Interaction title="Dialogue" text={result.dialogue} />
        ) : comparable ? (
          <Comparison answer={sample.answer} output={result.output} />
        ) : (
          <Listing title="Output" text={result.output} />
        )}
        {result.error_output && <Listing title="Standard error" text={result.error_output} />}
      </div>
    </details>
  );
}

/** A run without penalty. `samples` is null if it was on the user's own input. */
export function RunResult({ id, samples }: { id: string; samples: Sample[] | null }) {
  const run = useResource("GET /runs/:run", { run: id }, { topics: ["runs"], id });
  return (
    <section class="card stack" aria-label="Test run" aria-live="polite">
      <Loaded resource={run}>
        {({ state, verdict, compile_log, cases }) => (
          <>
            <div class="heading">
              <h2>Test run</h2>
              {cases.length === 0 && (verdict !== "AC" || state !== "done") ? (
                <VerdictBadge verdict={verdict} state={state} />
              ) : (
                <small>
                  {cases.length === 0 ? "This problem has no samples" : "Not submitted"}
                </small>
              )}
            </div>
            {compile_log && <Listing title="Compiler output" text={compile_log} />}
            {cases.map((result, index) => (
              <Case
                key={index}
                result={result}
                title={samples ? `Sample ${index + 1}` : "Your input"}
                sample={samples?.[index]}
              />
            ))}
          </>
        )}
      </Loaded>
    </section>
  );
}
