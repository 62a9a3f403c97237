import type { Submission, TestResult, Verdict } from "../api/site";
import { scoreText } from "../text/format";
import type { IconName } from "./icon";
import { Badge, type Tone } from "./parts";

export const VERDICTS: Record<Verdict, { name: string; tone: Tone; icon: IconName }> = {
  AC: { name: "Accepted", tone: "good", icon: "check" },
  WA: { name: "Wrong answer", tone: "bad", icon: "cross" },
  TLE: { name: "Time limit exceeded", tone: "bad", icon: "clock" },
  MLE: { name: "Memory limit exceeded", tone: "bad", icon: "cross" },
  OLE: { name: "Output limit exceeded", tone: "bad", icon: "cross" },
  RTE: { name: "Run-time error", tone: "bad", icon: "alert" },
  CE: { name: "Compile error", tone: "warn", icon: "alert" },
  JE: { name: "Judge error", tone: "warn", icon: "alert" },
};

export const VERDICT_OPTIONS = Object.entries(VERDICTS).map(
  ([code, { name }]): [string, string] => [code, name],
);

export const SPACING_OUTCOME = "Right apart from spacing";

export function TestBadge({ test }: { test: Pick<TestResult, "verdict" | "spacing_credit"> }) {
  if (test.spacing_credit === null) return <VerdictBadge verdict={test.verdict} />;
  return (
    <Badge tone={test.verdict === "AC" ? "good" : "warn"} icon="half">
      {SPACING_OUTCOME}
    </Badge>
  );
}

type Props = Pick<Submission, "verdict"> &
  Partial<Pick<Submission, "state" | "score" | "max_score">>;

export function VerdictBadge({ verdict, state, score = null, max_score = null }: Props) {
  if (verdict === null) {
    return (
      <Badge tone="info" icon="spinner">
        {state === "judging" ? "Judging" : "In the queue"}
      </Badge>
    );
  }
  if (score !== null && max_score !== null && score > 0 && score < max_score) {
    return (
      <Badge tone="warn" icon="half">
        Partial · {scoreText(score, max_score)}
      </Badge>
    );
  }
  const { name, tone, icon } = VERDICTS[verdict];
  return (
    <Badge tone={tone} icon={icon}>
      {name}
      {score !== null && ` · ${scoreText(score, max_score)}`}
    </Badge>
  );
}
