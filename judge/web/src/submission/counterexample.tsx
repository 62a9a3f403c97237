import { call } from "../api/client";
import type { SubmissionDetail } from "../api/site";
import { announceChange } from "../state/live";
import { useAction } from "../ui/forms";
import { Icon } from "../ui/icon";
import { Comparison, Listing } from "../ui/listing";
import { Notice } from "../ui/parts";
import { VERDICTS } from "../ui/verdict";

interface Props {
  submission: SubmissionDetail;
  /** Offers to put the input into the editor's own-input box. */
  onTry?: (input: string) => void;
}

export function CounterexampleOffer({ submission: { id, counterexample }, onTry }: Props) {
  const action = useAction();
  const search = (): void =>
    action.start(async () => {
      await call("POST /submissions/:submission/counterexample", { submission: id });
      announceChange("submissions");
    });

  switch (counterexample.state) {
    case "unavailable":
      return null;
    case "available":
      return (
        <>
          <div>
            <button onClick={search} aria-disabled={action.busy}>
              <Icon name="search" />
              Find a small failing input
            </button>
          </div>
          {action.failure}
        </>
      );
    case "searching":
      return (
        <Notice tone="info" icon="spinner">
          Trying random inputs, then shrinking the first that fails…
        </Notice>
      );
    case "none":
      return (
        <Notice tone="plain" icon="search">
          No random input made it fail. Think of the largest inputs, and of rare special cases.
        </Notice>
      );
    case "found":
      return (
        <section class="stack" aria-label="Failing input">
          <div class="heading">
            <h3>{VERDICTS[counterexample.verdict].name} on this input</h3>
            {onTry && (
              <button class="small" onClick={() => onTry(counterexample.input)}>
                Use as own input
              </button>
            )}
          </div>
          <Listing title="Input" text={counterexample.input} />
          <Comparison answer={counterexample.answer} output={counterexample.output} />
        </section>
      );
  }
}
