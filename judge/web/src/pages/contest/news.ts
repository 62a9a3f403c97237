import { useEffect } from "preact/hooks";
import type { Clarification } from "../../api/site";
import { recall, remember } from "../../state/saved";
import { useAccount } from "../../state/session";

export function isUnanswered(message: Clarification, all: Clarification[]): boolean {
  return message.from !== null && !all.some(({ reply_to }) => reply_to === message.id);
}

/** For an organiser, the open questions; for others, the organisers' messages not yet seen. */
export function useNewsCount(contest: string, all: Clarification[], reading: boolean): number {
  const account = useAccount();
  const key = `read/${account?.username ?? ""}/${contest}`;
  const latest = all.at(-1)?.time;
  useEffect(() => {
    if (reading && latest !== undefined) remember(key, String(latest));
  }, [key, latest, reading]);

  if (account?.role === "organiser") return all.filter((one) => isUnanswered(one, all)).length;
  const readUpTo = Number(recall(key));
  return reading ? 0 : all.filter(({ from, time }) => from === null && time > readUpTo).length;
}
