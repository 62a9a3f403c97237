import { useLayoutEffect, useState } from "preact/hooks";
import { recall, remember } from "./saved";
import { useAccount } from "./session";

/**
 * Like `useState`, but the browser keeps the value for the account: over a reload, and alike in all
 * its tabs. The setter takes undefined to go back to `blank`.
 */
export function useKept<T>(name: string, blank: T): [T, (value: T | undefined) => void] {
  const key = `kept/${useAccount()?.id ?? ""}/${name}`;
  const [text, setText] = useState(() => recall(key));
  useLayoutEffect(() => {
    const read = (): void => setText(recall(key));
    read();
    addEventListener("storage", read);
    return () => removeEventListener("storage", read);
  }, [key]);
  const keep = (value: T | undefined): void => {
    const next = value === undefined ? "" : JSON.stringify(value);
    remember(key, next);
    setText(next);
  };
  return [text ? (JSON.parse(text) as T) : blank, keep];
}
