import { go } from "@/lib/route";

export const messageAddress = (chatId: number, id: number) => `/chats/${chatId}/messages/${id}`;

/** Brings a message that is on the page into view, and the keyboard to it. Gives whether it was there. */
export function showMessage(id: number): boolean {
  const row = document.querySelector(`[data-message="${id}"]`);
  // The start of one that is taller than the screen, not its middle.
  row?.scrollIntoView({ block: row.clientHeight > innerHeight / 2 ? "start" : "center" });
  row?.querySelector<HTMLElement>(".message-body")?.focus({ preventScroll: true });
  return row !== null;
}

/** The chat may be open at this very message, and scrolled away from it since. */
export function openMessage(chatId: number, id: number): void {
  go(messageAddress(chatId, id));
  requestAnimationFrame(() => showMessage(id));
}
