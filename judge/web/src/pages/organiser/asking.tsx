import { type Reply, type Request, send, urlOf } from "../../api/client";
import type { AskingRoute, Preview } from "../../api/routes";
import { changes } from "../../state/live";
import { Store, useStore } from "../../state/store";
import { Dialog, useAction } from "../../ui/forms";

interface Question {
  title: string;
  sentences: string[];
  /** Makes the change. If that fails, the dialog stays and says why. */
  confirm: () => Promise<void>;
  close: () => void;
}

const question = new Store<Question | null>(null);

/**
 * Makes an organiser's change, and asks first if the server sees consequences or `warning` is
 * given. Resolves to null if the organiser cancels.
 */
export async function change<R extends AskingRoute>(
  title: string,
  route: R,
  request: Request<R>,
  warning?: string,
): Promise<{ reply: Reply<R> } | null> {
  const url = urlOf(route, request);
  const { body } = request as { body?: unknown };
  const sendWith = (flag: string, content: unknown) =>
    send(
      route.slice(0, route.indexOf(" ")),
      `${url}${url.includes("?") ? "&" : "?"}${flag}`,
      content,
    );
  // An archive's name is enough to tell its consequences.
  const previewed = route === "POST /problems" ? undefined : body;
  const { consequences } = (await sendWith("preview=1", previewed)) as Preview;
  const sentences = warning ? [warning, ...consequences] : consequences;
  let result: { reply: Reply<R> } | null = null;
  const confirm = async (): Promise<void> => {
    result = { reply: (await sendWith("confirmed=1", body)) as Reply<R> };
    changes.send("everything");
  };
  if (sentences.length === 0) await confirm();
  else await new Promise<void>((close) => question.send({ title, sentences, confirm, close }));
  return result;
}

/** The one place where `change` asks. */
export function QuestionDialog() {
  const asked = useStore(question);
  if (!asked) return null;
  const close = (): void => {
    question.send(null);
    asked.close();
  };
  return (
    <Dialog key={asked} title={asked.title} onConfirm={asked.confirm} onClose={close}>
      {asked.sentences.map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
    </Dialog>
  );
}

interface ChangeButtonProps {
  text: string;
  primary?: boolean;
  /** Gets the button's text, as the title for `change`. */
  onPress: (title: string) => Promise<unknown>;
}

/** A button for a `change`, with the reason beside it if that is refused. */
export function ChangeButton({ text, primary, onPress }: ChangeButtonProps) {
  const action = useAction();
  return (
    <>
      <button
        type="button"
        class={primary ? "primary" : undefined}
        aria-disabled={action.busy}
        onClick={() => action.start(() => onPress(text))}
      >
        {text}
      </button>
      {action.failure}
    </>
  );
}
