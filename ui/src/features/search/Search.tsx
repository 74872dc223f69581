import { Image, Mic, SearchX, Sticker, TextSearch } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { chats } from "@/api/state";
import { Button, Dialog, EmptyState, Loaded, Notice, SearchBox } from "@/components";
import { messageAddress, openMessage } from "@/features/chat/jumping";
import { ChatAvatar } from "@/features/chats/ChatAvatar";
import { searchPath, wordsIn } from "@/features/search/path";
import { type Found, useResults } from "@/features/search/results";
import { t } from "@/features/search/strings";
import { common } from "@/i18n/common";
import { useAction } from "@/lib/action";
import { leaveFor, overlay, page, replace } from "@/lib/route";
import { formatStamp } from "@/lib/time";
import "./search.css";

const PAUSE_MS = 200;
const LONGEST_SEARCH = 200;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };
const PART_ICONS = { picture: Image, voice: Mic, sticker: Sticker };

export function Search({ onClose }: { onClose: () => void }) {
  const [, where, inAddress] = overlay.value;
  const chatId = chats.value.find(({ id }) => id === Number(where))?.id;
  const words = wordsIn(inAddress).slice(0, LONGEST_SEARCH);
  const [typed, setTyped] = useState(words);

  useEffect(() => setTyped(words), [words]);
  useEffect(() => {
    if (typed === words) return;
    const timer = setTimeout(() => overlay.value[0] === "search" && replace(searchPath(chatId, typed)), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, words, chatId]);

  // After a reload there is no page behind it.
  const close = chatId && page.value.length === 0 ? () => leaveFor(`/chats/${chatId}`) : onClose;

  return (
    <Dialog size="drawer" title={t("title")} onClose={close}>
      <search class="message-search" onKeyDown={steer}>
        <div class="search-controls">
          <SearchBox autofocus maxLength={LONGEST_SEARCH} label={t("title")} value={typed} onInput={setTyped} />
          <select
            aria-label={t("where")}
            value={chatId ?? ""}
            onChange={(event) => replace(searchPath(Number(event.currentTarget.value) || undefined, typed))}
          >
            <option value="">{t("allChats")}</option>
            {chats.value.map(({ id, title }) => (
              <option key={id} value={id}>
                {title}
              </option>
            ))}
          </select>
        </div>
        {words.trim() ? (
          <Results words={words} chatId={chatId} />
        ) : (
          <EmptyState icon={TextSearch} title={t("start")} hint={t("startHint")} />
        )}
      </search>
    </Dialog>
  );
}

/** The arrows go from the box through the results, and so does Enter. */
function steer(event: KeyboardEvent & { currentTarget: HTMLElement }) {
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input, .search-result")];
  const at = stops.indexOf(event.target as HTMLElement);
  const step = at === 0 && event.key === "Enter" ? 1 : STEPS[event.key];
  if (at < 0 || !step || event.isComposing) return;
  event.preventDefault();
  stops[at + step]?.focus();
}

function Results({ words, chatId }: { words: string; chatId?: number }) {
  const results = useResults(words, chatId);
  const list = useRef<HTMLOListElement>(null);
  const focusOn = (id?: number) => list.current?.querySelector<HTMLElement>(`[data-found="${id}"]`)?.focus();
  // The button may go with the last page, and would take the focus with it.
  const older = useAction(() => {
    focusOn(results.data?.items.at(-1)?.id);
    return results.showMore();
  });
  useLayoutEffect(() => focusOn(results.place.opened), [!results.data]);

  return (
    <Loaded query={results}>
      {({ items, more }) => (
        <>
          <p class={items.length ? "small muted" : "sr-only"} role="status">
            {t(more ? "countSoFar" : "count", { count: items.length })}
          </p>
          {items.length === 0 && <EmptyState icon={SearchX} title={t("none")} hint={t("noneHint")} />}
          <ol ref={list} class="plain-list" aria-label={t("results")} aria-busy={results.stale}>
            {items.map((found) => (
              <Result key={found.id} found={found} onOpen={() => Object.assign(results.place, { opened: found.id })} />
            ))}
          </ol>
          {results.error && (
            <Notice
              tone="danger"
              action={
                <Button small onClick={results.reload}>
                  {common("retry")}
                </Button>
              }
            >
              {results.error.message}
            </Notice>
          )}
          {more && !results.error && (
            <Button small busy={older.busy} onClick={older.run}>
              {t("more")}
            </Button>
          )}
        </>
      )}
    </Loaded>
  );
}

function Result({ found, onOpen }: { found: Found; onOpen: () => void }) {
  const chat = chats.value.find(({ id }) => id === found.chat_id);
  if (!chat) return null;
  const speaker = found.kind === "user" && !chat.external ? t("you") : found.speaker;
  function open(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onOpen();
    openMessage(found.chat_id, found.id);
  }
  return (
    <li>
      <a class="search-result" data-found={found.id} href={`#${messageAddress(chat.id, found.id)}`} onClick={open}>
        <ChatAvatar chat={chat} size={36} />
        <div class="grow">
          <div class="row tight">
            <p class="grow truncate">
              <strong>{speaker}</strong> {speaker !== chat.title && <span class="muted">· {chat.title}</span>}
            </p>
            <time class="small muted" dateTime={found.at}>
              {formatStamp(found.at)}
            </time>
          </div>
          <p class="two-lines" dir="auto">
            {found.holds.map((kind) => {
              const Icon = PART_ICONS[kind];
              return <Icon key={kind} size={15} role="img" aria-label={t(kind)} />;
            })}
            {found.excerpt.map(({ text, found }, index) => (found ? <mark key={index}>{text}</mark> : text))}
          </p>
        </div>
      </a>
    </li>
  );
}
