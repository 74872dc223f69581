/** Keeping SillyTavern's chat and Dayloom's record in step. */
import { call, context, isDayloom, key, settings } from "./dayloom.js";

const MOST_LINES = 100;
const NO_PART_OF_THE_TALK = ["quiet", "impersonate"];

/** Undefined in a group, which Dayloom does not follow. */
export const openCard = () => (context().groupId ? undefined : context().characters[context().characterId]);
export const modelOf = (card) => card && settings().models[card.avatar];

export function link(card, model) {
  settings().models[card.avatar] = model;
  context().saveSettingsDebounced();
}

export async function sendCard(card) {
  const exported = await fetch("/api/characters/export", {
    method: "POST",
    headers: context().getRequestHeaders(),
    body: JSON.stringify({ format: "png", avatar_url: card.avatar }),
  });
  if (!exported.ok) throw new Error(exported.statusText);
  const query = modelOf(card) ? { model: modelOf(card) } : {};
  link(card, (await call("/dayloom/character", { query, body: await exported.blob() })).model);
}

/** Someone who chose a character as their model before they had the extension goes on with that character. */
export function keepChosenModel(card) {
  const chosen = context().chatCompletionSettings.custom_model ?? "";
  const taken = Object.values(settings().models).includes(chosen);
  if (card && !modelOf(card) && !taken && chosen.startsWith(`${card.name}@`)) link(card, chosen);
}

/** Presets and scripts rework a prompt, so Dayloom is told the chat as it stands, and what the request is for. */
export function describeRequest(request) {
  if (request.chat_completion_source !== "custom" || !isDayloom(request.custom_url)) return;
  const { chat, chatId } = context();
  const card = openCard();
  keepChosenModel(card);
  const continues = request.type === "continue";
  const isTalk = !NO_PART_OF_THE_TALK.includes(request.type) && !(continues && chat.at(-1)?.is_user);
  // One that is hidden from the prompt was said all the same.
  const said = (request.type === "swipe" ? chat.slice(0, -1) : chat).filter(
    ({ extra }) => !extra?.type && !extra?.isSmallSys && !extra?.tool_invocations,
  );
  const history = said.slice(-MOST_LINES).map((line) => ({
    role: line.is_user ? "user" : "assistant",
    content: line.mes,
  }));
  // Talk that Dayloom does not follow is still checked for a crisis, by its last line.
  const past = { background: true, history: isTalk ? history.slice(-1) : [] };
  request.model = modelOf(card) ?? "background";
  request.custom_include_body = JSON.stringify([
    ...ownFields(request.custom_include_body),
    { dayloom: isTalk && modelOf(card) ? { chat: chatId, history, continues } : past },
  ]);
}

/** The user's "additional parameters". They are YAML, of which JSON is a part, and SillyTavern ignores faulty ones. */
function ownFields(text) {
  try {
    return [SillyTavern.libs.yaml.parse(text || "{}")].flat();
  } catch {
    return [];
  }
}

/** How the open character is. What they have sent meanwhile is put into the chat, unless a reply is being written. */
export async function catchUp({ aboutToWrite = false } = {}) {
  const { chatId } = context();
  const card = openCard();
  const model = modelOf(card);
  if (!key() || !model) return undefined;
  try {
    const character = await call("/dayloom/character", { query: { model } });
    const stillOpen = () => context().chatId === chatId && openCard()?.avatar === card.avatar;
    if (character.unseen.length && stillOpen() && (aboutToWrite || !document.body.dataset.generating)) {
      await show(character.unseen, stillOpen);
      // Only once they are saved. If this is lost they are offered again, and `show` knows them.
      const ids = character.unseen.map(({ id }) => id);
      if (stillOpen()) await call("/dayloom/shown", { body: JSON.stringify({ model, chat: chatId, ids }) });
    }
    return character;
  } catch (error) {
    if (error.code !== "model_not_found") throw error;
    link(card, undefined); // Deleted in Dayloom.
    return undefined;
  }
}

async function show(messages, stillOpen) {
  const { chat, name1, name2, addOneMessage, saveChat, eventSource, eventTypes } = context();
  for (const { id, kind, text, at } of messages) {
    const dayloom = `${id} ${at}`;
    if (!stillOpen()) return;
    if (chat.some(({ extra }) => extra?.dayloom === dayloom)) continue;
    const message = {
      name: { user: name1, notice: "Dayloom" }[kind] ?? name2,
      is_user: kind === "user",
      is_system: kind === "notice",
      send_date: at,
      mes: text,
      extra: { dayloom, ...(kind === "notice" && { type: "comment" }) },
    };
    chat.push(message);
    addOneMessage(message);
    if (kind === "check_in")
      await eventSource.emit(eventTypes.CHARACTER_MESSAGE_RENDERED, chat.length - 1, "extension");
  }
  if (stillOpen()) await saveChat();
}
