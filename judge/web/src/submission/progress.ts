import { useLayoutEffect, useState } from "preact/hooks";
import type { SubmissionDetail, Verdict } from "../api/site";
import { progress } from "../state/live";

const KEPT_SUBMISSIONS = 100;

// Verdicts are collected even while no submission is shown, since the first tests may end before
// their submission is on the screen.
const heard = new Map<string, (Verdict | undefined)[]>();
progress.listen(({ submission, index, test_count, verdict }) => {
  const verdicts = heard.get(submission) ?? Array.from<undefined>({ length: test_count });
  heard.set(
    submission,
    verdicts.map((old, i) => (i === index ? verdict : old)),
  );
  const [oldest = ""] = heard.keys();
  if (heard.size > KEPT_SUBMISSIONS) heard.delete(oldest);
});

/** The verdicts of the tests that ran; until it is judged, with a gap for each that is to come. */
export function useTestVerdicts({ id, state, tests }: SubmissionDetail): (Verdict | undefined)[] {
  const [, redraw] = useState({});
  useLayoutEffect(
    () =>
      progress.listen(({ submission }) => {
        if (submission === id) redraw({});
      }),
    [id],
  );
  return state === "done" ? tests.map(({ verdict }) => verdict) : (heard.get(id) ?? []);
}
