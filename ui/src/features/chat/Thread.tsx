import { ArrowDown } from "lucide-preact";
import { Fragment } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "@/api/client";
import { type CharacterSummary, type Chat, connected } from "@/api/state";
import { Avatar, Button, IconButton, toast } from "@/components";
import { chatPath, type Message } from "@/features/chat/actions";
import type { History } from "@/features/chat/history";
import { showMessage } from "@/features/chat/jumping";
import { MessageRow } from "@/features/chat/MessageRow";
import { outboxOf } from "@/features/chat/outbox";
import { usePlayback } from "@/features/chat/playback";
import { t } from "@/features/chat/strings";
import { UnsentRows } from "@/features/chat/UnsentRows";
import { formatList } from "@/i18n";
import { attempt, useAction } from "@/lib/action";
import { replace } from "@/lib/route";
import { formatDay, isoDate } from "@/lib/time";
import { tabVisible } from "@/lib/visibility";
import "./thread.css";

const SAME_BREATH_MS = 5 * 60_000;
const NEAR_END_PX = 240;

interface ThreadProps {
  chat: Chat;
  history: History;
  reload: () => Promise<void>;
}

const sameDay = (one: Message, other: Message) => isoDate(one.at) === isoDate(other.at);

function sameBreath(earlier?: Message, later?: Message): boolean {
  if (!earlier || !later || earlier.kind !== later.kind || later.kind === "check_in") return false;
  if (earlier.hidden !== later.hidden) return false;
  const gap = Date.parse(later.at) - Date.parse(earlier.at);
  return earlier.speaker === later.speaker && gap < SAME_BREATH_MS && sameDay(earlier, later);
}

function messageAtMiddle(list: HTMLElement): number | undefined {
  const { top, height } = list.getBoundingClientRect();
  const rows = [...list.querySelectorAll<HTMLElement>("[data-message]")];
  const row = rows.findLast((row) => row.getBoundingClientRect().top < top + height / 2);
  return row && Number(row.dataset.message);
}

export function Thread({ chat, history, reload }: ThreadProps) {
  const hasLater = history.hasLater.value;
  const latest = hasLater ? chat.last_message?.id : undefined;
  const { bubblesShown, playing, isNew } = usePlayback(history.messages.value, latest);
  const scroller = useRef<HTMLElement>(null);
  const [scrolledBack, setScrolledBack] = useState(false);
  const earlier = useAction(() => attempt(() => history.showEarlier()));

  const messages = history.messages.value.filter((message) => bubblesShown(message) > 0);
  const typists = chat.characters.filter(({ id }) => chat.typing.includes(id) || id === playing?.character_id);
  const arrived = messages.findLast((message) => isNew(message) && message.kind !== "user");
  // The list is laid out from the bottom, so its end is at 0 and earlier pages never move what is being read.
  const toEnd = () => scroller.current?.scrollTo({ top: 0 });
  const rowOf = (id?: number) => scroller.current?.querySelector(`[data-message="${id}"]`);

  useLayoutEffect(() => {
    if (history.sought && !showMessage(history.sought)) toast(t("soughtGone"));
  }, [history]);

  // Later pages do move it, so the row that was last is put back where it was before this drawing.
  const later = useAction(() => attempt(() => history.showLater()));
  const [drawnShort, lastId] = [useRef<number>(undefined), messages.at(-1)?.id];
  const topOf = (id?: number) => (id ? rowOf(id)?.getBoundingClientRect().top : undefined);
  const anchor = { id: drawnShort.current, top: topOf(drawnShort.current) };
  useLayoutEffect(() => {
    const top = topOf(anchor.id);
    if (top !== undefined && anchor.top !== undefined) scroller.current?.scrollBy(0, top - anchor.top);
    drawnShort.current = hasLater ? lastId : undefined;
  }, [lastId, hasLater]);

  useEffect(() => {
    history.inView = () => (scroller.current ? messageAtMiddle(scroller.current) : undefined);
  }, [history]);

  const lastUnsent = outboxOf(chat.id).value.at(-1)?.key;
  useEffect(() => {
    if (lastUnsent && !hasLater) toEnd();
  }, [lastUnsent]);

  const reading = connected.value && tabVisible.value && !scrolledBack && !hasLater;
  useEffect(() => {
    if (reading && chat.unread > 0) api.POST("/api/v1/chats/{chat_id}/read", chatPath(chat.id)).catch(() => {});
  }, [reading, chat.unread, chat.last_message?.id]);

  function onScroll({ currentTarget: list }: { currentTarget: HTMLElement }) {
    setScrolledBack(list.scrollTop < -NEAR_END_PX);
    const nearStart = list.scrollHeight - list.clientHeight + list.scrollTop < NEAR_END_PX;
    if (nearStart && history.hasEarlier.value && !earlier.busy) earlier.run();
    if (list.scrollTop >= -NEAR_END_PX && hasLater && !later.busy && connected.value) later.run();
    history.scrolled();
  }

  return (
    <div class="thread">
      <section ref={scroller} class="thread-scroller" aria-label={t("messages")} onScroll={onScroll}>
        <div class="thread-content">
          {history.hasEarlier.value ? (
            <Button small busy={earlier.busy} onClick={earlier.run}>
              {t("earlier")}
            </Button>
          ) : (
            <Opening chat={chat} />
          )}
          <ol class="plain-list">
            {messages.map((message, index) => {
              const before = messages[index - 1];
              return (
                <Fragment key={message.id}>
                  {!(before && sameDay(before, message)) && <li class="day-separator">{formatDay(message.at)}</li>}
                  <MessageRow
                    message={message}
                    member={chat.characters.some(({ id }) => id === message.character_id)}
                    avatar={chat.characters.find(({ id }) => id === message.character_id)?.avatar}
                    direct={chat.kind === "direct"}
                    external={chat.external}
                    shown={bubblesShown(message)}
                    isNew={isNew(message)}
                    sought={message.id === history.sought}
                    continues={sameBreath(before, message)}
                    continued={sameBreath(message, messages[index + 1])}
                  />
                </Fragment>
              );
            })}
            {!hasLater && <UnsentRows chatId={chat.id} messages={history.messages.value} reload={reload} />}
            {!hasLater && typists.length > 0 && <Typing typists={typists} />}
          </ol>
          {hasLater && (
            <Button small busy={later.busy} onClick={later.run}>
              {t("later")}
            </Button>
          )}
        </div>
      </section>
      {(scrolledBack || hasLater) && (
        <IconButton
          class="to-latest"
          variant={chat.unread ? "primary" : "secondary"}
          icon={ArrowDown}
          label={t("latest")}
          onClick={hasLater ? () => replace(`/chats/${chat.id}`) : toEnd}
        />
      )}
      <p class="sr-only" aria-live="polite">
        {arrived && [arrived.speaker, arrived.bubbles[bubblesShown(arrived) - 1]?.text].filter(Boolean).join(": ")}
      </p>
    </div>
  );
}

const namesOf = (cast: CharacterSummary[]) => ({ names: formatList(cast.map(({ name }) => name)), count: cast.length });

function Opening({ chat }: { chat: Chat }) {
  return (
    <div class="thread-opening">
      <div class="row tight">
        {chat.characters.slice(0, 4).map(({ id, name, avatar }) => (
          <Avatar key={id} name={name} src={avatar} size={64} />
        ))}
      </div>
      <p class="small muted">{t("opening", namesOf(chat.characters))}</p>
    </div>
  );
}

function Typing({ typists }: { typists: CharacterSummary[] }) {
  return (
    <li class="message fresh typing">
      <span class="message-face">
        <Avatar name={typists[0]?.name ?? ""} src={typists[0]?.avatar} size={32} />
      </span>
      <span class="bubble">
        <i />
        <i />
        <i />
      </span>
      <span class="small muted">{t("typing", namesOf(typists))}</span>
    </li>
  );
}
