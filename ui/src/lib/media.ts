/** A browser never asks again for a picture or a recording that failed to load. */
const failed = new Set<HTMLImageElement | HTMLAudioElement>();

addEventListener(
  "error",
  ({ target }) => (target instanceof HTMLImageElement || target instanceof HTMLAudioElement) && failed.add(target),
  { capture: true },
);

export function reloadFailedMedia(): void {
  for (const element of failed) if (element.isConnected) element.setAttribute("src", element.getAttribute("src") ?? "");
  failed.clear();
}
