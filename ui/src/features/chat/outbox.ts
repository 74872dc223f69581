/** What the user has typed is kept in the browser until the server has it. */
import { batch, signal } from "@preact/signals";
import { api, data } from "@/api/client";
import { toast } from "@/components";
import { chatPath, type Message, messagePath } from "@/features/chat/actions";
import { replyToOf } from "@/features/chat/replying";
import { t } from "@/features/chat/strings";
import { type Attached, attachedTo, detach } from "@/features/files/attached";
import { stored } from "@/lib/stored";

export interface Unsent {
  /** Sent as the idempotency key, so that trying again, from any tab, cannot post it twice. */
  key: string;
  text: string;
  files?: Attached[];
  /** The id of the message that it quotes. */
  replyTo?: number;
  /** The server may hold an earlier wording under the same key. */
  reworded?: boolean;
  error?: string;
}

export const draftOf = (chatId: number) => stored(`draft.${chatId}`, "");
export const outboxOf = (chatId: number) => stored<Unsent[]>(`outbox.${chatId}`, []);
/** The message that Edit took back into the draft. Its answer was lost, so the server may have it after all. */
const takenBackOf = (chatId: number) => stored<Unsent | null>(`chat.${chatId}.takenBack`, null);

const MESSAGE = "/api/v1/chats/{chat_id}/messages/{message_id}";
const inFlight = signal<string[]>([]);
let queue: Promise<unknown> = Promise.resolve();

const isSending = (unsent: Unsent) => inFlight.value.includes(unsent.key);

const idsOf = (files: Attached[] = []) => files.map(({ id }) => id);

function isWordedAs(message: Message, { text, files, replyTo }: Unsent): boolean {
  return (
    message.text === text &&
    (message.reply_to ?? undefined) === replyTo &&
    `${message.attachments}` === `${idsOf(files)}`
  );
}

export function hasArrived(unsent: Unsent, messages: Message[]): boolean {
  return messages.some((message) => message.key === unsent.key && (!unsent.reworded || isWordedAs(message, unsent)));
}

function discard(chatId: number, { key }: Unsent): void {
  outboxOf(chatId).value = outboxOf(chatId).value.filter((other) => other.key !== key);
}

async function post(chatId: number, unsent: Unsent): Promise<void> {
  const { key, text, files } = unsent;
  const params = { ...chatPath(chatId).params, header: { "idempotency-key": key } };
  const body = { text, attachments: idsOf(files), reply_to: unsent.replyTo };
  const kept = await data(api.POST("/api/v1/chats/{chat_id}/messages", { params, body }));
  if (!unsent.reworded || isWordedAs(kept, unsent)) return;
  if (!kept.attachments?.length) {
    await api.DELETE(MESSAGE, messagePath(kept));
    return post(chatId, { ...unsent, reworded: false });
  }
  // Deleting it would delete its files. So it is edited, and any new ones follow it.
  if (text) await api.PATCH(MESSAGE, { ...messagePath(kept), body: { text } });
  const added = files?.filter(({ id }) => !kept.attachments?.includes(id));
  if (added?.length) await post(chatId, { key: `${key}+`, text: "", files: added });
}

/** Posts in the order written. `shown` resolves once the history holds the message, which then replaces its stand-in. */
export function deliver(chatId: number, unsent: Unsent, shown: () => Promise<void>): void {
  const outbox = outboxOf(chatId);
  const mark = (error?: string) => {
    outbox.value = outbox.value.map((other) => (other.key === unsent.key ? { ...other, error } : other));
  };
  mark(undefined);
  inFlight.value = [...inFlight.value, unsent.key];
  queue = queue.then(async () => {
    try {
      await post(chatId, unsent);
      await shown();
      discard(chatId, unsent);
    } catch (error) {
      mark((error as Error).message);
    }
    inFlight.value = inFlight.value.filter((key) => key !== unsent.key);
  });
}

export function send(chatId: number, text: string, shown: () => Promise<void>): void {
  const earlier = takenBackOf(chatId).value;
  takenBackOf(chatId).value = null;
  const files = attachedTo(chatId).value;
  attachedTo(chatId).value = [];
  const replyTo = replyToOf(chatId).value ?? undefined;
  replyToOf(chatId).value = null;
  const changed =
    text !== earlier?.text || replyTo !== earlier.replyTo || `${idsOf(files)}` !== `${idsOf(earlier.files)}`;
  const unsent = earlier
    ? { key: earlier.key, text, files, replyTo, reworded: earlier.reworded || changed }
    : // `randomUUID` is missing over plain HTTP on a home network.
      { key: crypto.getRandomValues(new Uint32Array(4)).join("-"), text, files, replyTo };
  outboxOf(chatId).value = [...outboxOf(chatId).value, unsent];
  deliver(chatId, unsent, shown);
}

/** The draft stands for one message at a time, or only one of two could be kept from being stored twice. */
export const canTakeBack = (chatId: number) => !(takenBackOf(chatId).value && draftOf(chatId).value);

export function takeBack(chatId: number, unsent: Unsent): void {
  const draft = draftOf(chatId);
  batch(() => {
    draft.value = [unsent.text, draft.value].filter(Boolean).join("\n");
    attachedTo(chatId).value = [...(unsent.files ?? []), ...attachedTo(chatId).value];
    replyToOf(chatId).value ??= unsent.replyTo ?? null;
    takenBackOf(chatId).value = unsent;
    discard(chatId, unsent);
  });
}

/** Lets go of whatever seemed to have failed, but is in the history. */
export function settle(chatId: number, messages: Message[]): void {
  for (const unsent of outboxOf(chatId).value) {
    if (unsent.error && hasArrived(unsent, messages)) discard(chatId, unsent);
  }
  const takenBack = takenBackOf(chatId).value;
  if (!takenBack || !hasArrived(takenBack, messages)) return;
  takenBackOf(chatId).value = null;
  if (draftOf(chatId).value.trim() === takenBack.text) draftOf(chatId).value = "";
  if (!draftOf(chatId).value && replyToOf(chatId).value === takenBack.replyTo) replyToOf(chatId).value = null;
  detach(chatId, idsOf(takenBack.files));
  toast(t("arrivedAfterAll"));
}

/** Finishes what a closed or reloaded page was sending. */
export function resume(chatId: number, shown: () => Promise<void>): void {
  for (const unsent of outboxOf(chatId).value) {
    if (!unsent.error && !isSending(unsent)) deliver(chatId, unsent, shown);
  }
}
