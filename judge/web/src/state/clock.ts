import { useEffect, useState } from "preact/hooks";
import type { Time } from "../api/site";
import { now } from "./session";

/** The server's time; draws the component again every second. */
export function useNow(): Time {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick(now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return now();
}
