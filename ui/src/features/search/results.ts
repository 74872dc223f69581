import { useRef } from "preact/hooks";
import { api, data, type Schemas } from "@/api/client";
import { useQuery } from "@/api/live";

export type Found = Schemas["FoundMessage"];

const PAGE = 30;
const LARGEST_PAGE = 200;

/** The latest search, so that Back from a result returns to the same place in the list. */
let place: { search: string; wanted: number; opened?: number } = { search: "", wanted: PAGE };

async function newest(q: string, chat: number | undefined, wanted: number) {
  const found = { items: [] as Found[], more: true };
  for (let cursor = ""; found.more && found.items.length < wanted; ) {
    const query = { q, chat, cursor, limit: Math.min(wanted - found.items.length, LARGEST_PAGE) };
    const page = await data(api.GET("/api/v1/search", { params: { query } }));
    found.items.push(...page.items);
    found.more = page.more;
    cursor = page.cursor ?? "";
  }
  return found;
}

/** All that is listed is read again when a chat changes, so no result shows words that are gone. */
export function useResults(words: string, chatId?: number) {
  const search = JSON.stringify([words, chatId]);
  if (place.search !== search) place = { search, wanted: PAGE };
  const here = place;
  const query = useQuery(() => newest(words, chatId, here.wanted), [search], [chatId ? `chat:${chatId}` : "chat"]);
  // The last results stay until the next have come, or the list would flash at each letter.
  const shown = useRef(query.data);
  if (query.data || query.error) shown.current = query.data;
  function showMore() {
    here.wanted = (query.data?.items.length ?? 0) + PAGE;
    return query.reload();
  }
  return { ...query, data: shown.current, stale: !query.data, showMore, place: here };
}
