/** Dayloom for SillyTavern: its panel, the line above the message box, and when to ask for news. */
import { catchUp, describeRequest, keepChosenModel, modelOf, openCard, sendCard } from "./chat.js";
import { call, context, isDayloom, key, say, settings, tidyAddress } from "./dayloom.js";

const POLL_MS = 10_000;
const STATUSES = { online: "Online", idle: "Away", dnd: "Busy", offline: "Offline" };

const panel = document.createElement("div");
panel.id = "dayloom";
panel.className = "inline-drawer";
panel.innerHTML = `
  <div class="inline-drawer-toggle inline-drawer-header">
    <b>Dayloom</b><div class="inline-drawer-icon fa-solid fa-circle-chevron-down down"></div>
  </div>
  <div class="inline-drawer-content">
    <form>
      <label><span data-say="Dayloom's address"></span><input name="address" class="text_pole" required></label>
      <label><span data-say="Key"></span><input name="key" class="text_pole" type="password" autocomplete="off"></label>
      <small data-part="hint"></small>
      <button class="menu_button" data-say="Connect"></button>
    </form>
    <p data-part="state" role="status"></p>
    <p data-part="error" role="alert"></p>
    <button data-part="send" class="menu_button"></button>
  </div>`;
const form = panel.querySelector("form");
const part = (name) => panel.querySelector(`[data-part=${name}]`);
const line = Object.assign(document.createElement("div"), { id: "dayloom-status" });

function isRouted() {
  const { mainApi, chatCompletionSettings: chosen } = context();
  return mainApi === "openai" && chosen.chat_completion_source === "custom" && isDayloom(chosen.custom_url);
}

function render(character, error) {
  const card = openCard();
  const { status, activity } = character?.presence ?? {};
  const summary = character && [say(STATUSES[status]), activity, character.outlook].filter(Boolean).join(" · ");

  let state = summary;
  if (!key()) state = "";
  else if (!isRouted()) state = say("SillyTavern is not chatting through Dayloom. Press Connect to switch it over.");
  else if (!card) state = say("Connected. Open a chat with one character.");
  else if (!modelOf(card)) state = say("{name} has no life in Dayloom yet, so this chat is not remembered.", card);
  part("state").textContent = state ?? "";
  part("error").textContent = error?.message ?? "";
  form.key.placeholder = key() ? "••••••••" : "";
  part("send").hidden = !key() || !card;
  part("send").textContent = card ? say(modelOf(card) ? "Send the card again" : "Give {name} a life", card) : "";
  line.textContent = line.title = (modelOf(card) && (error?.message ?? summary)) || "";
}

/** One at a time, or two could both find the same check-in missing. */
let latest = Promise.resolve();
function refresh(options) {
  keepChosenModel(openCard());
  latest = latest.then(() => catchUp(options).then(render, (error) => render(undefined, error)));
  return latest;
}

async function attempt(button, work) {
  button.disabled = true;
  try {
    await work();
    await refresh();
  } catch (error) {
    part("error").textContent = error.message;
  } finally {
    button.disabled = false;
  }
}

async function connect() {
  const address = tidyAddress(form.address.value);
  // A stored key goes only to the address that it was given for.
  const token = form.key.value.trim() || (address === settings().address && key()) || "";
  if (!/^[\w-]+$/.test(token)) throw new Error(say("Paste the whole key."));
  const known = (await call("/models", { address, token })).data.map(({ id }) => id);
  // In another Dayloom, or for another user, the same number is someone else.
  settings().models = Object.fromEntries(Object.entries(settings().models).filter(([, id]) => known.includes(id)));
  if (address !== settings().address) settings().keys = {};
  settings().address = form.address.value = address;
  settings().keys[location.origin] = token;
  form.key.value = "";
  context().saveSettingsDebounced();
  // The address first, so that the key never goes to the service that was there before.
  const run = context().executeSlashCommandsWithOptions;
  await run(`/api-url api=custom connect=false quiet=true ${JSON.stringify(address)} | /api quiet=true custom`);
  document.querySelector("#api_key_custom").value = token; // /secret-write refuses a service's first key.
  document.querySelector("#api_button_openai").click();
  toastr.success(say("SillyTavern now chats through Dayloom."));
}

for (const element of panel.querySelectorAll("[data-say]")) element.textContent = say(element.dataset.say);
part("hint").textContent = say("Make one in Dayloom, under Settings > Connect another app, for {origin}.", location);
form.address.value = settings().address;
form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(form.querySelector("button"), connect);
});
part("send").addEventListener("click", () => attempt(part("send"), () => sendCard(openCard())));
document.querySelector("#extensions_settings2").append(panel);
document.querySelector("#form_sheld").prepend(line);

const { eventSource, eventTypes } = context();
const refreshSoon = () => void setTimeout(refresh, 200);
eventSource.on(eventTypes.CHAT_COMPLETION_SETTINGS_READY, describeRequest);
eventSource.on(eventTypes.CHAT_CHANGED, refreshSoon);
eventSource.on(eventTypes.GENERATION_ENDED, refreshSoon);
// SillyTavern starts unconnected, and someone who comes back to a check-in should be able to answer it.
eventSource.on(eventTypes.APP_READY, () => {
  if (isRouted() && context().onlineStatus === "no_connection") document.querySelector("#api_button_openai").click();
});
// Before the user's new message is added, so that a check-in which they may be answering stands above it.
eventSource.on(eventTypes.GENERATION_AFTER_COMMANDS, (type, _, dryRun) =>
  dryRun || (type ?? "normal") !== "normal" ? undefined : refresh({ aboutToWrite: true }),
);
eventSource.on(eventTypes.CHARACTER_RENAMED, (before, now) => {
  settings().models[now] = settings().models[before];
  delete settings().models[before];
  context().saveSettingsDebounced();
});
eventSource.on(eventTypes.CHARACTER_DELETED, ({ character }) => {
  delete settings().models[character.avatar]; // The next card of that name would get its file name.
  context().saveSettingsDebounced();
});
// A page that nobody looks at must not take a check-in from the one that they do.
const refreshIfSeen = () => document.hidden || refresh();
document.addEventListener("visibilitychange", refreshIfSeen);
setInterval(refreshIfSeen, POLL_MS);
refreshSoon();
