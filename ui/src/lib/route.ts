/**
 * The address after `#`. Pages fill the main pane; an overlay is a dialog over the page that was open.
 *
 * A dialog or menu with no address is a layer. Each gets an entry in the browser's history, at the same address, so
 * that Back closes it and leaves the page alone. When it is closed some other way its entry stays, for the next layer
 * to use or for Back to pass over: taking it off would race with wherever the user goes next.
 */
import { batch, signal } from "@preact/signals";

const OVERLAYS = ["new", "schedules", "search", "settings"];

export const page = signal<string[]>([]);
export const overlay = signal<string[]>([]);

/** What is kept with an entry of the history, and so outlasts a reload. */
interface Entry {
  /** The same in an entry and in those of its layers. */
  visit: number;
  /** How many layers this entry has room for. */
  depth: number;
  /** The address that we came from. */
  from?: string;
  /** The page that was open then, which an overlay covers. */
  behind: string[];
  kept?: Record<string, unknown>;
}

const here = () => location.hash.slice(1) || "/";
const arrival = (from?: string): Entry => ({ visit: Math.random(), depth: 0, from, behind: page.value });

let address = here();
let entry: Entry = history.state?.visit ? history.state : arrival();
/** How to close each open layer, the topmost last. */
let layers: (() => void)[] = [];

function write(how: "pushState" | "replaceState", next: Entry, path = address): void {
  entry = next;
  history[how](next, "", path === here() ? undefined : `#${path}`);
}

function read(): void {
  if (address !== here()) {
    // Most go with their page. A question that was asked from it must not stay, and be answered on another.
    const left = layers;
    layers = [];
    setTimeout(() => {
      for (const close of left) close();
    });
  }
  address = here();
  const parts = address.split("/").filter(Boolean);
  const isOverlay = OVERLAYS.includes(parts[0] ?? "");
  batch(() => {
    page.value = isOverlay ? entry.behind : parts;
    overlay.value = isOverlay ? parts : [];
  });
}

function stepAmongLayers(next: Entry): void {
  const isBack = next.depth < entry.depth;
  // The address may have been replaced since this entry was made.
  write("replaceState", { ...entry, depth: next.depth });
  if (!isBack) history.forward();
  else if (layers.length <= next.depth) history.back();
  else for (const close of layers.slice(next.depth).reverse()) close();
}

addEventListener("popstate", ({ state }) => {
  if (state?.visit === entry.visit) return stepAmongLayers(state);
  // A link makes an entry with nothing in it.
  if (state?.visit) entry = state;
  else write("replaceState", here() === address ? entry : arrival(address), here());
  read();
});
write("replaceState", entry);
read();

export function go(path: string): void {
  if (path !== here()) write("pushState", arrival(address), path);
  read();
}

/** Like `go`, but Back does not return here. */
export function replace(path: string): void {
  write("replaceState", entry, path);
  read();
}

/** Returns to `path`, by Back if that is where we came from, so that closed dialogs leave no history. */
export function leaveFor(path: string): void {
  if (entry.from === path) {
    // A second call, before the browser has gone back, must not go back twice.
    write("replaceState", { ...entry, from: undefined });
    history.go(-1 - entry.depth);
  } else replace(path);
}

export function closeOverlay(): void {
  leaveFor(`/${page.value.join("/")}`);
}

/** What `keepHere` was given at this entry of the history. */
export function keptHere<Value>(name: string): Value | undefined {
  return entry.kept?.[name] as Value | undefined;
}

/** Keeps a screen's place, such as a filter, for when Back or a reload returns to it. */
export function keepHere(name: string, value: unknown): void {
  write("replaceState", { ...entry, kept: { ...entry.kept, [name]: value } });
}

/** Has Back call `close`, and so does leaving the address. Returns how to stop. */
export function addLayer(close: () => void): () => void {
  let open = true;
  const layer = () => open && close();
  layers.push(layer);
  while (entry.depth < layers.length) write("pushState", { ...entry, depth: entry.depth + 1 });
  return () => {
    open = false;
    layers = layers.filter((other) => other !== layer);
  };
}
