import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "@/api/client";
import type { Query } from "@/api/live";
import { characters } from "@/api/state";
import { characterPath } from "@/features/characters/presence";
import { keepHere, keptHere } from "@/lib/route";
import { now } from "@/lib/time";
import { tabVisible } from "@/lib/visibility";

const ROUSE_EVERY_MS = 10 * 60_000;
const TYPING_PAUSE_MS = 250;

export const zoneOf = (characterId: number) => characters.value.find(({ id }) => id === characterId)?.zone;

/** Keeps their life going while the page is in view. If that fails, the page still shows what there is. */
export function useRousing(characterId: number): void {
  const [visible, period] = [tabVisible.value, Math.floor(now.value / ROUSE_EVERY_MS)];
  useEffect(() => {
    if (visible) api.POST("/api/v1/characters/{character_id}/rouse", characterPath(characterId)).catch(() => {});
  }, [characterId, visible, period]);
}

/** State that stays with this step of the browser's history, so that Back and a reload find a list as it was left. */
export function usePlace<Value>(name: string, initial: Value) {
  const [value, setValue] = useState(keptHere<Value>(name) ?? initial);
  useEffect(() => {
    if (value === (keptHere(name) ?? initial)) return;
    // Safari refuses a page that writes to its history at every key.
    const timer = setTimeout(() => keepHere(name, value), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return [value, setValue] as const;
}

/** What was typed, once the typing pauses. */
export function useSettled(typed: string): string {
  const [settled, setSettled] = useState(typed.trim());
  useEffect(() => {
    const timer = setTimeout(() => setSettled(typed.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return settled;
}

/** The last answer stays on screen until the next arrives, so that a list keeps its place as it grows. */
export function useSteady<Value>(query: Query<Value>): Query<Value> {
  const last = useRef<Value>(undefined);
  if (query.data !== undefined || query.error) last.current = query.data;
  return { ...query, data: last.current };
}
