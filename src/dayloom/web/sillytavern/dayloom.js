/** What the extension keeps, and its calls to Dayloom. */

export const context = () => SillyTavern.getContext();
export const say = (english, values = {}) =>
  context()
    .translate(english, `Dayloom: ${english}`)
    .replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** A key is good for one origin, and SillyTavern may be opened at several. `models` is by a card's file name. */
export function settings() {
  const all = context().extensionSettings;
  all.dayloom ??= { address: "http://127.0.0.1:8424/v1", keys: {}, models: {} };
  return all.dayloom;
}

export const key = () => settings().keys[location.origin];

/** With or without its scheme, its /v1 or a last slash. */
export function tidyAddress(typed) {
  const url = new URL(/^https?:\/\//i.test(typed.trim()) ? typed.trim() : `http://${typed.trim()}`);
  return `${url.origin}${url.pathname.replace(/\/*(v1)?\/*$/, "")}/v1`;
}

export function isDayloom(address) {
  const plain = (each) => tidyAddress(each).replace("//localhost", "//127.0.0.1");
  try {
    return plain(address) === plain(settings().address);
  } catch {
    return false;
  }
}

export async function call(path, { query = {}, body, address = settings().address, token = key() } = {}) {
  const response = await fetch(`${address}${path}?${new URLSearchParams(query)}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}`, "Accept-Language": context().getCurrentLocale() },
    credentials: "omit",
    signal: AbortSignal.timeout(body ? 60_000 : 4000),
    body,
  }).catch(() => {
    // A browser does not tell a page whether it was refused or found nobody.
    throw new Error(say("Dayloom cannot be reached, or has no key that was made for {origin}.", location));
  });
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  throw Object.assign(new Error(answer?.error?.message ?? response.statusText), { code: answer?.error?.code });
}
