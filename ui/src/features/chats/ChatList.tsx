import { BellOff, MessagesSquare, TextSearch } from "lucide-preact";
import { useState } from "preact/hooks";
import { type Chat, chats } from "@/api/state";
import { Button, EmptyState, SearchBox } from "@/components";
import { describePresence } from "@/features/characters/presence";
import { plainText } from "@/features/chat/Markdown";
import { draftOf, outboxOf } from "@/features/chat/outbox";
import { ChatAvatar } from "@/features/chats/ChatAvatar";
import { t } from "@/features/chats/strings";
import { attachedTo, uploadsTo } from "@/features/files/attached";
import { describeParts } from "@/features/files/Parts";
import { searchPath } from "@/features/search/path";
import { t as messageSearch } from "@/features/search/strings";
import { common } from "@/i18n/common";
import { go } from "@/lib/route";
import { matches } from "@/lib/search";
import { formatStamp } from "@/lib/time";
import "./chats.css";

const PREVIEW_LENGTH = 160;

export function ChatList({ openId }: { openId?: number }) {
  const [search, setSearch] = useState("");
  const found = chats.value.filter((chat) =>
    [chat.title, ...chat.characters.map(({ name }) => name)].some((name) => matches(name, search)),
  );
  if (chats.value.length === 0) {
    return (
      <EmptyState icon={MessagesSquare} title={t("none")} hint={t("noneHint")}>
        <Button variant="primary" onClick={() => go("/new")}>
          {t("newChat")}
        </Button>
      </EmptyState>
    );
  }
  return (
    <>
      <SearchBox label={t("search")} value={search} onInput={setSearch} />
      <nav class="chat-list" aria-label={t("chats")}>
        {found.map((chat) => (
          <ChatRow key={chat.id} chat={chat} open={chat.id === openId} />
        ))}
        {found.length === 0 && <p class="empty muted">{common("noMatch")}</p>}
        {search.trim() && (
          <Button
            variant="ghost"
            icon={TextSearch}
            class="search-messages"
            onClick={() => go(searchPath(undefined, search))}
          >
            <span class="truncate">{messageSearch("inMessages", { words: search.trim() })}</span>
          </Button>
        )}
      </nav>
    </>
  );
}

function ChatRow({ chat, open }: { chat: Chat; open: boolean }) {
  const last = chat.last_message;
  const unread = open ? 0 : chat.unread;
  return (
    <a
      href={`#/chats/${chat.id}`}
      class={`chat-row ${unread ? "unread" : ""}`}
      aria-current={open ? "page" : undefined}
    >
      <ChatAvatar chat={chat} size={48} />
      <div class="grow">
        <div class="row tight">
          <strong class="grow truncate">{chat.title}</strong>
          {chat.muted && <BellOff class="muted" size={13} role="img" aria-label={t("muted")} />}
          {last && <time dateTime={last.at}>{formatStamp(last.at)}</time>}
        </div>
        <p class="chat-doing truncate">{doing(chat)}</p>
        <div class="row tight">
          <p class="chat-preview grow truncate">
            <Preview chat={chat} withDraft={!open && !unread} />
          </p>
          {unread > 0 && (
            <span class="unread-count" role="img" aria-label={t("unread", { count: unread })}>
              {unread}
            </span>
          )}
        </div>
      </div>
    </a>
  );
}

function doing({ characters }: Chat): string {
  const [only] = characters;
  if (only && characters.length === 1) return describePresence(only.presence);
  const online = characters.filter(({ presence }) => presence.status === "online").length;
  return t("around", { online, count: characters.length });
}

const partsAttachedTo = ({ id }: Chat) => attachedTo(id).value.map(({ part }) => part);

function Preview({ chat, withDraft }: { chat: Chat; withDraft: boolean }) {
  const last = chat.last_message;
  const unsent = [...outboxOf(chat.id).value, ...uploadsTo(chat.id)].some(({ error }) => error);
  if (unsent) return <span class="chat-failed">{t("unsent")}</span>;
  if (chat.typing.length) return <span class="chat-typing">{t("typing")}</span>;
  if (chat.failure?.cause === "stopped") return <>{t("stopped")}</>;
  if (chat.failure) return <span class="chat-failed">{t("failed")}</span>;
  const draft = withDraft && (draftOf(chat.id).value.trim() || describeParts(partsAttachedTo(chat)));
  if (draft) {
    return (
      <>
        <span class="chat-draft">{t("draft")}</span> {draft.slice(0, PREVIEW_LENGTH)}
      </>
    );
  }
  if (!last) return null;
  const own = last.kind === "user" && !chat.external;
  const start = (last.text || describeParts(last.parts)).slice(0, PREVIEW_LENGTH);
  const speaker = own ? t("you") : chat.kind !== "direct" && last.speaker;
  return (
    <>
      {speaker && `${speaker}: `}
      {last.kind === "user" ? start : plainText(start)}
    </>
  );
}
