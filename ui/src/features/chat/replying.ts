import { api, data } from "@/api/client";
import { useQuery } from "@/api/live";
import type { Message } from "@/features/chat/actions";
import { stored } from "@/lib/stored";

/** The id of the message that the draft answers. Not its words, which may be edited or deleted meanwhile. */
export const replyToOf = (chatId: number) => stored<number | null>(`chat.${chatId}.replyTo`, null);

/** As it was last seen here, to show at once, and with the connection cut. */
let lastSeen: Message | undefined;

export const focusComposer = () => document.querySelector<HTMLElement>(".composer textarea")?.focus();

export function replyTo(message: Message): void {
  lastSeen = message;
  replyToOf(message.chat_id).value = message.id;
  focusComposer();
}

/** Null once it is deleted, and undefined while that is not known. */
export function useMessage(chat_id: number, id: number): Message | null | undefined {
  async function read() {
    const params = { path: { chat_id }, query: { after: id - 1, limit: 1 } };
    const { items } = await data(api.GET("/api/v1/chats/{chat_id}/messages", { params }));
    const found = items.find((message) => message.id === id);
    if (lastSeen?.id === id) lastSeen = found;
    return found ?? null;
  }
  const known = useQuery(read, [id], [`chat:${chat_id}`]).data;
  return known === undefined && lastSeen?.id === id ? lastSeen : known;
}
