/** What every screen reads: the user, their chats and their characters, kept fresh by the server's events. */
import { signal } from "@preact/signals";
import { api, data, type Schemas, signedOut } from "@/api/client";
import { announce, coalesced, follow, followRefresh } from "@/api/live";
import { language } from "@/i18n";
import { reloadFailedMedia } from "@/lib/media";
import { bringStoredBack, forgetStored, stored } from "@/lib/stored";
import { serverNow, setServerClock, userZone } from "@/lib/time";

export type Chat = Schemas["Chat"];
export type CharacterSummary = Schemas["CharacterSummary"];

/** The app draws nothing that reads these until `start` has filled them. */
export const me = signal(undefined as unknown as Schemas["Me"]);
export const chats = signal<Chat[]>([]);
export const characters = signal<CharacterSummary[]>([]);
export const connected = signal(true);

const RECONNECT_MS = 2000;
const POLL_MS = { real: 60_000, fast: 2000 };

/** Drafts belong to one user's data. Once that is deleted, from whatever browser, they go too. */
function claimStorage({ data_id }: Schemas["Me"]): void {
  bringStoredBack("dataId", data_id);
  const holder = stored<string | null>("dataId", null);
  if (holder.value !== null && holder.value !== data_id) forgetStored();
  holder.value = data_id;
}

function adopt(profile: Schemas["Me"]): void {
  claimStorage(profile);
  setServerClock(profile.now);
  if (profile.onboarded) {
    const changed = language.value !== profile.language;
    language.value = profile.language;
    if (changed) announce(); // What the server has worded is fetched again, in the new language.
    userZone.value = profile.zone;
  }
  me.value = profile;
}

export const reloadMe = coalesced(async () => adopt(await data(api.GET("/api/v1/me"))));
export const reloadChats = coalesced(async () => {
  chats.value = await data(api.GET("/api/v1/chats"));
});
export const reloadCharacters = coalesced(async () => {
  characters.value = await data(api.GET("/api/v1/characters"));
});

export async function editMe(body: Schemas["ProfilePatch"]): Promise<void> {
  await api.PATCH("/api/v1/me", { body });
  await reloadMe();
}

export async function start(): Promise<void> {
  await reloadMe();
  await Promise.all([reloadChats(), reloadCharacters()]);
  // A refresh that fails leaves the last state on screen; the stream reports the lost connection.
  const quietly = (reload: () => Promise<void>) => () => reload().catch(() => {});
  follow(["any"], quietly(reloadMe));
  follow(["chat", "character"], quietly(reloadChats));
  follow(["character"], quietly(reloadCharacters));
  followRefresh(reloadFailedMedia);
  listen();
  watchClock();
}

function listen(): void {
  let stream: EventSource | undefined;
  let retry: number | undefined;

  function open() {
    if (signedOut.value || (stream && stream.readyState !== EventSource.CLOSED)) return;
    stream = new EventSource("/api/v1/events");
    stream.onmessage = (event) => {
      connected.value = true;
      const changes: Schemas["Changes"] = JSON.parse(event.data);
      if (changes.everything) return announce();
      announce("any");
      for (const id of changes.chats) announce(`chat:${id}`);
      for (const id of changes.characters) announce(`character:${id}`);
    };
    stream.onerror = () => {
      reconnect();
      check();
    };
  }

  /** A fresh stream starts with "everything", which also covers a server that was replaced meanwhile. */
  function reconnect() {
    stream?.close();
    clearTimeout(retry);
    retry = setTimeout(open, RECONNECT_MS);
  }

  let checking = false;
  async function check() {
    if (checking) return;
    checking = true;
    await reloadMe().catch(() => {
      connected.value = false;
      reconnect();
    });
    checking = false;
  }

  // A stream whose network has gone may stay open and silent for good, so other signs of that count too.
  api.use({ onError: ({ request }) => void (request.signal.aborted || check()) });
  addEventListener("offline", check);
  addEventListener("online", () => {
    stream?.close();
    open();
  });

  // A browser allows six connections to a server, so hidden tabs leave the stream to the one last seen.
  const tabs = new BroadcastChannel("dayloom-stream");
  tabs.onmessage = () => document.hidden && stream?.close();
  const claim = () => {
    if (document.hidden) return;
    stream?.close(); // The device may have slept.
    open();
    tabs.postMessage(null);
  };
  document.addEventListener("visibilitychange", claim);
  claim();
  open();
}

/** Presence changes with time alone, and no event tells of that. */
function watchClock(): void {
  let checked = serverNow();
  let refreshed = Date.now();
  setInterval(() => {
    if (document.hidden || !connected.value) return;
    const [from, to] = [checked, serverNow()];
    checked = Math.max(from, to);
    const instants = [...characters.value.map((one) => one.presence.until), ...chats.value.map((one) => one.reply_at)];
    const passed = instants.some((at) => at && from < Date.parse(at) && Date.parse(at) <= to);
    if (passed || Date.now() - refreshed >= POLL_MS[me.value.clock_speed > 1 ? "fast" : "real"]) {
      refreshed = Date.now();
      announce();
    }
  }, 1000);
}
