/** The address after `#`. Pages fill the main pane; an overlay is a dialog over the page that was open. */
import { batch, signal } from "@preact/signals";

const OVERLAYS = ["new", "schedules", "search", "settings"];

export const page = signal<string[]>([]);
export const overlay = signal<string[]>([]);

const here = () => location.hash.slice(1) || "/";

function read(): void {
  const parts = here().split("/").filter(Boolean);
  const isOverlay = OVERLAYS.includes(parts[0] ?? "");
  batch(() => {
    if (!isOverlay) page.value = parts;
    overlay.value = isOverlay ? parts : [];
  });
}

addEventListener("hashchange", read);
read();

export function go(path: string): void {
  if (path !== here()) history.pushState({ from: here() }, "", `#${path}`);
  read();
}

/** Like `go`, but Back does not return here. */
export function replace(path: string): void {
  history.replaceState(history.state, "", `#${path}`);
  read();
}

/** Returns to `path`, by Back if that is where we came from, so that closed dialogs leave no history. */
export function leaveFor(path: string): void {
  if (history.state?.from === path) {
    // A second call, before the browser has gone back, must not go back twice.
    history.replaceState(null, "");
    history.back();
  } else replace(path);
}

export function closeOverlay(): void {
  leaveFor(`/${page.value.join("/")}`);
}
