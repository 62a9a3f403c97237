import { useLayoutEffect, useState } from "preact/hooks";
import { type Reply, type Request, RequestError, type RouteName, send, urlOf } from "../api/client";
import type { Topic } from "../api/routes";
import { changes } from "./live";

export interface Resource<T> {
  data?: T;
  error?: RequestError;
}

/** When to fetch again. */
interface Freshness {
  topics?: Topic[];
  /** Changes that name another contest or another object are ignored. */
  contest?: string;
  id?: string;
  /** The least time between two fetches, for what changes all the time in a large contest. */
  pauseMs?: number;
  /** Also fetches at this interval, for data that changes without an event. */
  everyMs?: number;
}

/** Runs `work` when asked, but never twice at once; asking meanwhile runs it once more after. */
function coalesced(work: () => Promise<void>): () => void {
  let asked = 0;
  const drain = async (): Promise<void> => {
    for (let served = 0; served < asked;) {
      served = asked;
      await work();
    }
    asked = 0;
  };
  return () => {
    if (asked++ === 0) void drain();
  };
}

function differs(ours: string | undefined, theirs: string | null): boolean {
  return ours !== undefined && theirs !== null && ours !== theirs;
}

/** The answer to a GET, kept up to date. */
export function useResource<R extends RouteName & `GET ${string}`>(
  route: R,
  request: Request<R>,
  { topics = [], contest, id, pauseMs = 0, everyMs }: Freshness = {},
): Resource<Reply<R>> {
  const url = urlOf(route, request);
  const subject = url.replace(/\?.*/, "");
  const topicList = topics.join(" ");
  const [state, setState] = useState<Resource<Reply<R>> & { subject?: string }>({});

  useLayoutEffect(() => {
    const left = new AbortController();
    const gone = (): boolean => left.signal.aborted;
    const reload = coalesced(async () => {
      if (gone()) return;
      try {
        const data = (await send("GET", url)) as Reply<R>;
        if (!gone()) setState({ subject, data });
      } catch (caught) {
        const error = caught instanceof RequestError ? caught : new RequestError(0, String(caught));
        // After a temporary failure, the data that is on the screen stays there.
        const passing = error.status === 0 || error.status === 429 || error.status >= 500;
        if (!gone()) {
          setState((old) =>
            passing && old.subject === subject ? { ...old, error } : { subject, error },
          );
        }
      }
      if (pauseMs > 0) await new Promise((resolve) => setTimeout(resolve, pauseMs));
    });
    reload();
    const timer = everyMs ? setInterval(() => document.hidden || reload(), everyMs) : undefined;
    const stop = changes.listen((change) => {
      if (change === "everything") reload();
      else if (differs(contest, change.contest) || differs(id, change.id)) return;
      else if (topicList.split(" ").includes(change.topic)) reload();
    });
    return () => {
      left.abort();
      clearInterval(timer);
      stop();
    };
  }, [url, subject, topicList, contest, id, pauseMs, everyMs]);

  // While only the query changes, the old answer stays, so that filters do not blink.
  return state.subject === subject ? state : {};
}
