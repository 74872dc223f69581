import { api } from "@/api/client";
import { attempt } from "@/lib/action";

/** Only iOS has this property. Its picker greys out all of `audio/*`, and any ending that it does not know. */
const filtersBadly = () => CSS.supports("-webkit-touch-callout", "none");

/** Asks for files, or a whole folder. Resolves to none if the user cancels. */
export function pickFiles(options: { accept?: string; multiple?: boolean; webkitdirectory?: boolean } = {}) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true, ...options });
  if (filtersBadly() && input.accept !== "image/*") input.accept = "";
  // Outside the page, iOS may discard it while the picker is open, and the choice is lost.
  document.body.append(input);
  return new Promise<File[]>((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.oncancel = () => resolve([]);
    input.click();
  }).finally(() => input.remove());
}

/** Saves a blob, or what one of our addresses serves. */
export async function download(source: Blob | string, name = ""): Promise<void> {
  // The page is not told of a download that fails, so it first asks whether the server is there.
  if (typeof source === "string" && !(await attempt(() => api.GET("/api/v1/me")))) return;
  const href = typeof source === "string" ? source : URL.createObjectURL(source);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  if (source instanceof Blob) setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
