import { ChevronLeft, ChevronRight } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { api } from "@/api/client";
import { IconButton } from "@/components";
import { type Message, messagePath } from "@/features/chat/actions";
import { t } from "@/features/chat/strings";
import { attempt } from "@/lib/action";
import "./alternatives.css";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };
const SWIPE_PX = 60;

/** Goes between a message's wordings: by its buttons, the arrow keys, or a swipe across the message. */
export function Alternatives({ message }: { message: Message }) {
  const [chosen, count] = [message.chosen ?? 0, message.alternatives?.length ?? 1];
  const group = useRef<HTMLFieldSetElement>(null);
  // Quick presses count on from the last one asked for. What is shown is always what the server has.
  const asked = useRef<{ index?: number; queue: Promise<unknown>; pending: number }>({
    queue: Promise.resolve(),
    pending: 0,
  }).current;
  useEffect(() => {
    if (!asked.pending) asked.index = undefined;
  }, [message]);

  function step(by: number) {
    const index = (asked.index ?? chosen) + by;
    if (index < 0 || index >= count) return;
    const request = { ...messagePath(message), body: { index } };
    asked.index = index;
    asked.pending += 1;
    asked.queue = asked.queue.then(async () => {
      const saved = await attempt(() => api.PUT("/api/v1/chats/{chat_id}/messages/{message_id}/alternative", request));
      asked.pending -= 1;
      if (!saved) asked.index = undefined;
    });
  }

  useEffect(() => onSwipe(group.current?.parentElement, step), [message]);

  const button = (by: number, icon: typeof ChevronLeft, label: string) => (
    // Not disabled at either end, which would drop the focus.
    <IconButton
      small
      icon={icon}
      label={label}
      class={message.alternatives?.[chosen + by] ? "" : "at-end"}
      onClick={() => step(by)}
    />
  );
  return (
    <fieldset
      ref={group}
      class="alternatives"
      aria-label={t("wordings")}
      onKeyDown={({ key }) => STEPS[key] && step(STEPS[key])}
    >
      {button(-1, ChevronLeft, t("previousWording"))}
      <span aria-hidden>
        {chosen + 1} / {count}
      </span>
      <span class="sr-only" aria-live="polite">
        {t("wordingOf", { place: chosen + 1, count })}
      </span>
      {button(1, ChevronRight, t("nextWording"))}
    </fieldset>
  );
}

/** Returns how to stop. */
function onSwipe(area: HTMLElement | null | undefined, step: (by: number) => void): () => void {
  const listening = new AbortController();
  const options = { passive: true, signal: listening.signal };
  let from: Touch | undefined;
  function began({ touches, target }: TouchEvent) {
    // These scroll or slide sideways themselves.
    from = touches.length === 1 && !(target as Element).closest("pre, table, audio, dialog") ? touches[0] : undefined;
  }
  function ended({ changedTouches: [to] }: TouchEvent) {
    if (!from || !to || getSelection()?.type === "Range") return;
    const [across, down] = [to.clientX - from.clientX, to.clientY - from.clientY];
    if (Math.abs(across) > Math.max(SWIPE_PX, 2 * Math.abs(down))) step(-Math.sign(across));
  }
  area?.addEventListener("touchstart", began, options);
  area?.addEventListener("touchend", ended, options);
  return () => listening.abort();
}
