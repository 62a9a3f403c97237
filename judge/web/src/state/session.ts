import type { Account, Session, Time } from "../api/site";
import { Store, useStore } from "./store";

/** Null until the server has first answered; no page is drawn before that. */
export const session = new Store<Session | null>(null);

let clockOffset = 0;

export function setSession(next: Session): void {
  clockOffset = next.now - Date.now();
  session.send(next);
}

/** By the server's clock, whatever this computer's says. */
export function now(): Time {
  return Date.now() + clockOffset;
}

export function useAccount(): Account | null {
  return useStore(session)?.account ?? null;
}

export function useIsOrganiser(): boolean {
  return useAccount()?.role === "organiser";
}

export function languageName(id: string): string {
  return session.value?.languages.find((language) => language.id === id)?.name ?? id;
}
