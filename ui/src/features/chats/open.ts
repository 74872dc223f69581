import { type ApiError, api, data, type Schemas } from "@/api/client";
import { type Chat, chats, reloadChats } from "@/api/state";
import { loadCard } from "@/features/chats/Greeting";
import { keptEdits } from "@/lib/draft";
import { go } from "@/lib/route";
import { stored } from "@/lib/stored";

/** What the New chat dialog has been told so far. */
export interface ChatPlan {
  step: "who" | "options";
  characters: number[];
  title: string;
  greeting: number;
  autonomous: boolean;
  exchanges: boolean;
  /** Left unsaid, Schedules comes on by itself when a member is given a routine. */
  schedules?: boolean;
}

export const CHAT_PLAN = "newChat";

/** The last request for a chat, until it is answered, and the chats that there were before it. */
export const unanswered = stored<{ request: string; known: number[] } | null>(`${CHAT_PLAN}.unanswered`, null);

/** A request whose answer was lost may have made its chat, so asking again looks for that first. */
async function makeOnce(members: number[], details: unknown, make: () => Promise<Chat>): Promise<Chat> {
  const request = JSON.stringify([members, details]);
  const isRepeat = unanswered.value?.request === request;
  const known = (isRepeat && unanswered.value?.known) || chats.value.map(({ id }) => id);
  const isIt = ({ id, characters }: Chat) =>
    !known.includes(id) && characters.length === members.length && characters.every(({ id }) => members.includes(id));
  unanswered.value = { request, known };
  try {
    if (isRepeat) await reloadChats();
    const chat = chats.value.find(isIt) ?? (await make());
    await reloadChats();
    unanswered.value = null;
    return chat;
  } catch (error) {
    const { status } = error as ApiError;
    if (status >= 400 && status < 500) unanswered.value = null;
    throw error;
  }
}

export async function createChat(body: Schemas["NewChat"]): Promise<number> {
  return (await makeOnce(body.characters, body, () => data(api.POST("/api/v1/chats", { body })))).id;
}

export async function startChatWith(characterId: number): Promise<void> {
  go(`/chats/${await createChat({ characters: [characterId] })}`);
}

/** Goes to the direct chat with a character. If there is none it starts one, first asking which greeting, if need be. */
export async function chatWithCharacter(characterId: number): Promise<void> {
  const known = chats.value.find(
    ({ kind, external, characters }) => kind === "direct" && !external && characters[0]?.id === characterId,
  );
  if (known) return go(`/chats/${known.id}`);
  if ((await loadCard(characterId)).alternate_greetings.length === 0) return startChatWith(characterId);
  keptEdits<ChatPlan>(CHAT_PLAN).value = { characters: [characterId], step: "options" };
  go("/new");
}

/** Whether the chat offers to have its history read: from an import until that is done or turned down. */
export const readingOffered = (chatId: number) => stored(`chat.${chatId}.offerReading`, false);

export async function importChat(file: File, characterIds: number[]): Promise<Chat> {
  const form = new FormData();
  form.set("file", file, file.name);
  for (const id of characterIds) form.append("characters", String(id));
  const chat = await makeOnce(characterIds, [file.name, file.size], () =>
    data(api.POST("/api/v1/chats/import", { body: { file: file.name }, bodySerializer: () => form })),
  );
  readingOffered(chat.id).value = true;
  return chat;
}
