import { type Inputs, useEffect, useMemo, useRef, useState } from "preact/hooks";
import { coalesced, follow } from "@/api/live";

/**
 * Asks again whenever `inputs` change, and keeps the last answer meanwhile. With one request out at a time,
 * answers keep coming while a slider is dragged, and none pile up on the server.
 */
export function useLatest<Value>(load: () => Promise<Value>, inputs: Inputs) {
  const question = useMemo(() => load, inputs);
  const newest = useRef(question);
  newest.current = question;
  const [answer, setAnswer] = useState<{ to?: typeof load; data?: Value; error?: Error }>({});
  const [ask] = useState(() =>
    coalesced(async () => {
      const to = newest.current;
      try {
        setAnswer({ to, data: await to() });
      } catch (error) {
        setAnswer({ to, error: error as Error });
      }
    }),
  );
  useEffect(() => void ask(), [question]);
  // The first event after a lost connection says that it is back.
  useEffect(() => answer.error && follow(["any"], ask), [answer.error]);
  return { data: answer.data, error: answer.error, pending: answer.to !== question };
}
