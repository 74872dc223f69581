/** A search is all in its address, so it outlasts Back and a reload: `/search/all/kitten`, or a chat's id for `all`. */
export const searchPath = (chatId?: number, words = "") =>
  `/search/${chatId ?? "all"}/${encodeURIComponent(words.replace(/\p{Surrogate}/gu, ""))}`;

export function wordsIn(part = ""): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
