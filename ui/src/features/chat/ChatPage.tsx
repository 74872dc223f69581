import { MessageCircleOff, SlidersHorizontal, SunMoon, TextSearch } from "lucide-preact";
import { type Chat, chats } from "@/api/state";
import { AiLabel, EmptyState, IconButton, Loaded, StatusDot } from "@/components";
import { Addressed } from "@/components/Dialog";
import { describePresence, statusOf } from "@/features/characters/presence";
import { ChatSettings } from "@/features/chat/ChatSettings";
import { Composer } from "@/features/chat/Composer";
import { DayThread } from "@/features/chat/DayThread";
import { useHistory } from "@/features/chat/history";
import { Outlook } from "@/features/chat/Outlook";
import { send } from "@/features/chat/outbox";
import { ReplyBar } from "@/features/chat/Quote";
import { t } from "@/features/chat/strings";
import { Thread } from "@/features/chat/Thread";
import { UnsentRows } from "@/features/chat/UnsentRows";
import { ChatAvatar } from "@/features/chats/ChatAvatar";
import { readingOffered } from "@/features/chats/open";
import { Tray } from "@/features/files/Tray";
import { searchPath } from "@/features/search/path";
import { t as search } from "@/features/search/strings";
import { ReadingOffer } from "@/features/shell/lazyFeatures";
import { PageHeader } from "@/features/shell/PageHeader";
import { go, leaveFor, page, replace } from "@/lib/route";
import { formatTime, now } from "@/lib/time";
import "./chat.css";

interface ChatPageProps {
  chatId: number;
  /** The id of a message to open at, in place of the end. */
  sought?: number;
  settingsOpen: boolean;
}

export function ChatPage({ chatId, sought, settingsOpen }: ChatPageProps) {
  const chat = chats.value.find(({ id }) => id === chatId);
  if (!chat) {
    return (
      <>
        <PageHeader>
          <h1 class="sr-only">{t("gone")}</h1>
        </PageHeader>
        <EmptyState icon={MessageCircleOff} title={t("gone")} hint={t("goneHint")} />
      </>
    );
  }
  return (
    <>
      <ChatHeader chat={chat} />
      <Conversation key={chat.id} chat={chat} sought={sought} />
      {settingsOpen && (
        <Addressed>
          <ChatSettings chat={chat} onClose={() => leaveFor(`/chats/${chat.id}`)} />
        </Addressed>
      )}
    </>
  );
}

function Conversation({ chat, sought }: { chat: Chat; sought?: number }) {
  const history = useHistory(chat.id, sought);
  function onSend(text: string) {
    // A message that waited for its files may go after the user has left.
    if (history.data?.hasLater.value && page.value[1] === String(chat.id)) replace(`/chats/${chat.id}`);
    return send(chat.id, text, history.reload);
  }
  return (
    <>
      <Loaded query={history}>
        {(loaded) => <Thread key={sought} chat={chat} history={loaded} reload={history.reload} />}
      </Loaded>
      {!history.data && history.error && (
        <ol class="plain-list unsent-alone">
          <UnsentRows chatId={chat.id} messages={[]} reload={history.reload} />
        </ol>
      )}
      <div class="chat-foot">
        {readingOffered(chat.id).value && <ReadingOffer chat={chat} />}
        <Outlook chat={chat} />
        {!chat.external && <ReplyBar chatId={chat.id} />}
        {!chat.external && <Tray chatId={chat.id} />}
        {chat.external ? <p class="outlook">{t("external")}</p> : <Composer chat={chat} onSend={onSend} />}
      </div>
    </>
  );
}

function ChatHeader({ chat }: { chat: Chat }) {
  const only = chat.characters.length === 1 ? chat.characters[0] : undefined;
  const theirTime = only && formatTime(now.value, only.zone);
  return (
    <>
      <PageHeader>
        <ChatAvatar chat={chat} size={42} />
        <div class="grow">
          <div class="row tight">
            <h1 class="truncate">{only ? <a href={`#/characters/${only.id}`}>{chat.title}</a> : chat.title}</h1>
            <AiLabel />
          </div>
          {only ? (
            <p class="small muted two-lines">
              {describePresence(only.presence)}
              {theirTime && theirTime !== formatTime(now.value) && ` · ${t("theirTime", { time: theirTime })}`}
            </p>
          ) : (
            <p class="chat-members small">
              {chat.characters.map(({ id, name, presence }) => (
                <a key={id} href={`#/characters/${id}`}>
                  <StatusDot status={statusOf(presence)} label={describePresence(presence)} /> {name}
                </a>
              ))}
            </p>
          )}
        </div>
        <IconButton icon={TextSearch} label={search("inChat")} onClick={() => go(searchPath(chat.id))} />
        {only && <IconButton icon={SunMoon} label={t("theirDay", only)} onClick={() => go(`/characters/${only.id}`)} />}
        <IconButton
          icon={SlidersHorizontal}
          label={t("chatSettings")}
          onClick={() => go(`/chats/${chat.id}/settings`)}
        />
      </PageHeader>
      {only?.has_routine && chat.schedules ? <DayThread character={only} /> : <div class="day-thread" />}
    </>
  );
}
