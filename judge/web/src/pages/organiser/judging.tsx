import type { Job, Judging, Worker } from "../../api/organiser";
import { path } from "../../state/location";
import { useResource } from "../../state/resource";
import { languageName } from "../../state/session";
import { clockText, cpuText } from "../../text/format";
import { Badge, Empty, Facts, Heading, Loaded, Notice, Table } from "../../ui/parts";

const JOB_NAMES: Record<Job["kind"], string> = {
  submission: "Submission",
  run: "Test run",
  rejudge: "Rejudge",
  counterexample: "Search for a failing input",
  api_run: "Run for the run API",
};

function WorkerCard({ worker }: { worker: Worker }) {
  const { name, running, slots, languages, protections, calibration_ms } = worker;
  return (
    <li class="card stack">
      <div class="row">
        <h3>{name}</h3>
        {worker.local && <Badge>In the server</Badge>}
        {worker.leaving && <Badge tone="info">Leaving</Badge>}
        {worker.slow && (
          <Badge tone="warn" icon="alert">
            Much slower than the rest
          </Badge>
        )}
      </div>
      <progress value={running} max={slots} aria-hidden="true" />
      <Facts
        facts={{
          Load: `${running} of ${slots}`,
          Finished: worker.finished,
          Calibration: calibration_ms > 0 && cpuText(calibration_ms),
          "Last heard": !worker.local && `${Math.round(worker.silent_ms / 1000)} s ago`,
        }}
      />
      <Facts
        facts={{
          Languages: languages.map(languageName).join(", ") || "None",
          Protections: protections.join(", ") || "None",
        }}
      />
    </li>
  );
}

function Jobs({ jobs }: Pick<Judging, "jobs">) {
  if (jobs.length === 0) return <Empty title="Nothing is waiting" />;
  return (
    <Table
      name="Queue"
      columns={["Job", ["Language", "wide"], "Worker", ["Tries", "number wide"], ["Age", "number"]]}
    >
      {jobs.map(({ kind, submission, language, worker, tries, age_ms }, index) => (
        <tr key={index}>
          <td>
            {JOB_NAMES[kind]}{" "}
            {submission !== null && <a href={path`/submissions/${submission}`}>#{submission}</a>}
          </td>
          <td class="wide">{languageName(language)}</td>
          <td class="name">{worker ?? <span class="muted">Waiting</span>}</td>
          <td class="number wide">{tries}</td>
          <td class="number">{clockText(age_ms)}</td>
        </tr>
      ))}
    </Table>
  );
}

export function JudgingPage() {
  const judging = useResource("GET /judging", {}, { everyMs: 2000 });
  return (
    <>
      <Heading title="Judging">
        {judging.data && (
          <Badge>
            {judging.data.queue === "nats" ? "Queue: NATS JetStream" : "Queue: embedded"}
          </Badge>
        )}
      </Heading>
      <Loaded resource={judging}>
        {({ warnings, judge_errors, waiting, running, workers, jobs }) => (
          <>
            {warnings.map((warning) => (
              <Notice key={warning} tone="warn">
                {warning}{" "}
                {judge_errors
                  .filter((error) => error.warning === warning)
                  .map(({ submission }) => (
                    <a key={submission} href={path`/submissions/${submission}`}>
                      Open it
                    </a>
                  ))}
              </Notice>
            ))}
            <div class="card figures">
              <Facts
                facts={{
                  Running: running,
                  "Submissions waiting": waiting.submission,
                  "Test runs waiting": waiting.run,
                  "Rejudges waiting": waiting.rejudge,
                  "Searches waiting": waiting.counterexample,
                  ...(waiting.api_run > 0 && { "API runs waiting": waiting.api_run }),
                }}
              />
            </div>
            <h2>Workers</h2>
            {workers.length === 0 && (
              <Empty title="No worker has joined, so nothing is being judged" />
            )}
            <ul class="tiles bare">
              {workers.map((worker, index) => (
                <WorkerCard key={index} worker={worker} />
              ))}
            </ul>
            <h2>Queue</h2>
            <Jobs jobs={jobs} />
          </>
        )}
      </Loaded>
    </>
  );
}
