import { batch, type Signal, signal } from "@preact/signals";

const PREFIX = "dayloom.";

const mirrors = new Map<string, { kept: Signal; reread: () => void }>();

/** A signal that outlives the page and is shared by its tabs. Where storage is full or refused, it lasts for this page. */
export function stored<Value>(name: string, initial: Value): Signal<Value> {
  if (!mirrors.has(name)) mirrors.set(name, mirror(PREFIX + name, initial));
  return mirrors.get(name)?.kept as Signal<Value>;
}

function mirror<Value>(key: string, initial: Value) {
  const read = (): Value => orElse(() => JSON.parse(localStorage.getItem(key) ?? ""), initial);
  const write = (json: string) =>
    json === JSON.stringify(initial) ? localStorage.removeItem(key) : localStorage.setItem(key, json);
  let known = read();
  const kept = signal(known);
  kept.subscribe((value) => {
    // What another tab wrote is never written back: it may have typed on since.
    if (value !== known) orElse(() => write(JSON.stringify(value)), undefined);
    known = value;
  });
  function reread() {
    known = read();
    kept.value = known;
  }
  addEventListener("storage", (event) => event.key === key && reread());
  return { kept, reread };
}

/** Where storage is refused, even naming it throws. */
function entries(storage: () => Storage = () => localStorage): [key: string, json: string][] {
  return orElse(() => Object.entries<string>(storage()), []).filter(([key]) => key.startsWith(PREFIX));
}

/** Everything, or what is stored under the names that are `unwanted`. */
export function forgetStored(unwanted: (name: string) => boolean = () => true): void {
  for (const [key] of entries()) if (unwanted(key.slice(PREFIX.length))) localStorage.removeItem(key);
  batch(() => {
    for (const [name, { reread }] of mirrors) if (unwanted(name)) reread();
  });
}

/** Moves everything to where it outlasts a reload but not this tab. `bringStoredBack` undoes that. */
export function setStoredAside(): void {
  for (const [key, json] of entries()) {
    orElse(() => sessionStorage.setItem(key, json), undefined);
    localStorage.removeItem(key);
  }
}

/** It is dropped instead if it has another `value` under `name`. What another tab has stored since is kept. */
export function bringStoredBack(name: string, value: unknown): void {
  const aside = entries(() => sessionStorage);
  const foreign = aside.some(([key, json]) => key === PREFIX + name && json !== JSON.stringify(value));
  for (const [key, json] of aside) {
    sessionStorage.removeItem(key);
    if (foreign || localStorage.getItem(key) !== null) continue;
    orElse(() => localStorage.setItem(key, json), undefined);
    mirrors.get(key.slice(PREFIX.length))?.reread();
  }
}

function orElse<Result>(work: () => Result, fallback: Result): Result {
  try {
    return work();
  } catch {
    return fallback;
  }
}
