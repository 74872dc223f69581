/** Keeps what is on screen in step with the server. Events only say what changed; the data is always fetched. */
import { type Inputs, useEffect, useRef, useState } from "preact/hooks";

const listeners = new Set<(topic?: string) => void>();

/** Refetches every query that follows `topic`, or without one, all that follow any. */
export function announce(topic?: string): void {
  for (const listener of listeners) listener(topic);
}

/** Calls `listener` when anything at all may have changed, as after a lost connection. Returns how to stop. */
export function followRefresh(listener: () => void): () => void {
  const filter = (topic?: string) => !topic && listener();
  listeners.add(filter);
  return () => listeners.delete(filter);
}

/** Calls `listener` on each change of these topics: "chat" is any chat, "chat:7" is one. Returns how to stop. */
export function follow(topics: string[], listener: () => void): () => void {
  const filter = (topic?: string) => {
    if (topics.some((wanted) => !topic || `${topic}:`.startsWith(`${wanted}:`))) listener();
  };
  listeners.add(filter);
  return () => listeners.delete(filter);
}

const REST_MS = 150;

/** Runs `work` one at a time. Calls that come meanwhile are folded into one more run, so answers never cross. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  let last = Promise.resolve();
  let waiting: Promise<void> | undefined;
  return () => {
    waiting ??= last.then(() => {
      waiting = undefined;
      return work();
    });
    last = waiting.catch(() => {}).then(() => new Promise((resolve) => setTimeout(resolve, REST_MS)));
    return waiting;
  };
}

export interface Query<Value> {
  data?: Value;
  error?: Error;
  reload: () => Promise<void>;
}

/** Loads anew when `inputs` change, and refreshes in place when one of `topics` does, or the server is back. */
export function useQuery<Value>(load: () => Promise<Value>, inputs: Inputs, topics: string[] = []): Query<Value> {
  const key = JSON.stringify([inputs, topics]);
  const [state, setState] = useState<{ key: string; data?: Value; error?: Error }>({ key });
  const reload = useRef(async () => {});

  useEffect(() => {
    let current = true;
    let data: Value | undefined;
    let failed = false;
    reload.current = coalesced(async () => {
      if (!current) return;
      try {
        data = await load();
        failed = false;
        if (current) setState({ key, data });
      } catch (error) {
        failed = true;
        if (current) setState({ key, data, error: error as Error });
      }
    });
    reload.current();
    const stop = topics.length ? follow(topics, reload.current) : followRefresh(() => failed && reload.current());
    return () => {
      current = false;
      stop();
    };
  }, [key]);

  return { ...(state.key === key ? state : {}), reload: () => reload.current() };
}
