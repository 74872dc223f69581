/**
 * How every form holds what is not saved yet. A form never copies a saved value: it shows the server's, with the
 * user's edits laid over it, so a change made elsewhere comes through and a failed save cannot pass for a good one.
 *
 * `useDraft` is for what is typed and then saved, and `useSaved` for a choice that is saved as it is made.
 * In both, `save` should resolve only once the saved value has been read again, or the old one shows for a moment.
 */
import { type Signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApiError } from "@/api/client";
import { common } from "@/i18n/common";
import { useAction } from "@/lib/action";
import { stored } from "@/lib/stored";

interface DraftOptions<Value> {
  /** Gets the whole value, and the edits alone. What it throws becomes `error`, and the edits stay. */
  save: (value: Value, edits: Partial<Value>) => Promise<unknown>;
  /** A name such as `card.7`, under which the edits outlast Back and a reload, and are shared by tabs. */
  keep?: string;
  /** Fields that are never written to the browser's storage. */
  secret?: readonly (keyof Value)[];
}

export interface Draft<Value> {
  value: Value;
  edits: Partial<Value>;
  unsaved: boolean;
  busy: boolean;
  error?: Error;
  change: (changes: Partial<Value>) => void;
  discard: () => void;
  save: () => Promise<void>;
}

const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/** The server may have stored it all the same, which shows once the saved value is read again. */
const unanswered = (error?: Error) => error instanceof ApiError && error.unanswered;

function only<Value>(fields: Partial<Value>, wanted: (key: keyof Value) => boolean): Partial<Value> {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => wanted(key as keyof Value))) as Partial<Value>;
}

/** The edits kept under a name, for code outside the form. */
export function keptEdits<Value>(name: string): Signal<Partial<Value>> {
  return stored<Partial<Value>>(name, {});
}

export function useDraft<Value extends object>(saved: Value, options: DraftOptions<Value>): Draft<Value> {
  const { save, keep, secret = [] } = options;
  const inMemory = useSignal<Partial<Value>>({});
  const kept = keep === undefined ? undefined : keptEdits<Value>(keep);
  const read = (): Partial<Value> => ({ ...kept?.value, ...inMemory.value });
  const differing = (edits: Partial<Value>) => only(edits, (key) => !same(edits[key], saved[key]));

  function write(edits: Partial<Value>) {
    if (kept) kept.value = only(edits, (key) => !secret.includes(key));
    inMemory.value = only(edits, (key) => !kept || secret.includes(key));
  }

  const saving = useAction(async () => {
    const sent = read();
    await save({ ...saved, ...sent }, sent);
    const since = read();
    write(only(since, (key) => !same(since[key], sent[key])));
  });

  function discard() {
    write({});
    saving.reset();
  }

  const edits = differing(read());
  const unsaved = Object.keys(edits).length > 0;
  const arrived = unanswered(saving.error) && !unsaved && Object.keys(read()).length > 0;
  useLayoutEffect(() => void (arrived && discard()), [arrived]);
  return {
    value: { ...saved, ...edits },
    edits,
    unsaved,
    busy: saving.busy,
    error: saving.error,
    change(changes) {
      const next = { ...read(), ...changes };
      // While a save is under way, going back to the old value is an edit like any other.
      write(saving.busy ? next : differing(next));
      if (saving.error) saving.reset();
    },
    discard,
    save: saving.run,
  };
}

/** Props for a control. It shows a choice while that is being saved, and if that fails, the saved one and why. */
export function useSaved<Value>(saved: Value, save: (value: Value) => Promise<unknown>) {
  const [chosen, setChosen] = useState(saved);
  const previous = useRef<Promise<unknown>>(Promise.resolve());
  const saving = useAction((value: Value) => {
    // One at a time, so that the last choice made is the last one stored.
    previous.current = previous.current.catch(() => {}).then(() => save(value));
    return previous.current;
  });
  const arrived = unanswered(saving.error) && same(chosen, saved);
  useLayoutEffect(() => void (arrived && saving.reset()), [arrived]);
  return {
    value: saving.busy ? chosen : saved,
    error: saving.error && common("notSaved", { why: saving.error.message }),
    onChange(value: Value) {
      setChosen(() => value);
      saving.run(value);
    },
  };
}
