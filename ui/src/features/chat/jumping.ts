import { go } from "@/lib/route";

const LIT_MS = 2000;

export const messageAddress = (chatId: number, id: number) => `/chats/${chatId}/messages/${id}`;

/** Brings a message that is on the page into view, and the keyboard to it. Gives whether it was there. */
export function showMessage(id: number): boolean {
  const row = document.querySelector(`[data-message="${id}"]`);
  // The start of one that is taller than the screen, not its middle.
  row?.scrollIntoView({ block: row.clientHeight > innerHeight / 2 ? "start" : "center" });
  row?.querySelector<HTMLElement>(".message-body")?.focus({ preventScroll: true });
  // With no address of its own to mark it, it is lit for a moment.
  if (row && !row.ariaCurrent) {
    row.classList.add("lit");
    setTimeout(() => row.classList.remove("lit"), LIT_MS);
  }
  return row !== null;
}

/** The chat may be open at this very message, and scrolled away from it since. */
export function openMessage(chatId: number, id: number): void {
  go(messageAddress(chatId, id));
  requestAnimationFrame(() => showMessage(id));
}
