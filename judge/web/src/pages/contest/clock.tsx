import type { Contest, Phase, Time } from "../../api/site";
import { useNow } from "../../state/clock";
import { now } from "../../state/session";
import { clockText } from "../../text/format";
import { Badge, type Tone } from "../../ui/parts";

const PHASES: Record<Phase, [string, Tone]> = {
  practice: ["Always open", "plain"],
  draft: ["Draft", "plain"],
  scheduled: ["Scheduled", "info"],
  running: ["Running", "good"],
  ended: ["Ended", "plain"],
};

export function inVirtualRun({ virtual }: Contest): boolean {
  return virtual !== null && now() < virtual.end;
}

export function PhaseBadges({ contest }: { contest: Contest }) {
  if (inVirtualRun(contest)) return <Badge tone="good">Virtual run</Badge>;
  const [name, tone] = PHASES[contest.phase];
  return (
    <>
      <Badge tone={tone}>{contest.finalized ? "Final" : name}</Badge>
      {contest.archived && <Badge>Archived</Badge>}
      {contest.frozen && (
        <Badge tone="info" icon="frozen">
          Frozen
        </Badge>
      )}
    </>
  );
}

function Countdown({ label, from, to }: { label: string; from?: Time; to: Time }) {
  const time = useNow();
  return (
    <div class="clock" role="timer">
      <small>{label}</small>
      <strong>{clockText(to - time + 999)}</strong>
      {from !== undefined && <progress value={time - from} max={to - from} aria-hidden="true" />}
    </div>
  );
}

export function ContestClock({ contest }: { contest: Contest }) {
  const { phase, start, virtual, duration_ms } = contest;
  if (virtual && inVirtualRun(contest)) {
    return <Countdown label="Time left" from={virtual.start} to={virtual.end} />;
  }
  if (start === null) return null;
  if (phase === "scheduled") return <Countdown label="Starts in" to={start} />;
  if (phase === "running")
    return <Countdown label="Time left" from={start} to={start + duration_ms} />;
  return null;
}
