import { useState } from "preact/hooks";

/**
 * Which of `items` a dialog is open for, as it is now, so that a change made elsewhere is not saved over.
 * One that has left the list stays as it was last seen, and with it what was typed.
 */
export function useEditing<Item extends object>(items: Item[], nameOf: (item: Item) => string | number) {
  const [opened, open] = useState<Item | "new">();
  const live = typeof opened === "object" && items.find((item) => nameOf(item) === nameOf(opened));
  if (live && live !== opened) open(live);
  return [live || opened, open] as const;
}
