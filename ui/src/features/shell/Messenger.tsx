import { useSignalEffect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { chats } from "@/api/state";
import { Addressed } from "@/components/Dialog";
import { CharacterPage, NewCharacterPage } from "@/features/characters/CharacterPage";
import { CharactersPage } from "@/features/characters/CharactersPage";
import { Import } from "@/features/characters/Import";
import { ChatPage } from "@/features/chat/ChatPage";
import { NewChat } from "@/features/chats/NewChat";
import { reportActivity } from "@/features/profile/activity";
import { followUnread } from "@/features/push/device";
import { Search } from "@/features/search/Search";
import { Settings } from "@/features/settings/Settings";
import { Banners } from "@/features/shell/Banners";
import { Home } from "@/features/shell/Home";
import { ScheduleManager } from "@/features/shell/lazyFeatures";
import { forgetLeftovers } from "@/features/shell/leftovers";
import { Sidebar } from "@/features/shell/Sidebar";
import { t } from "@/features/shell/strings";
import { closeOverlay, overlay, page } from "@/lib/route";
import "./shell.css";

export function Messenger() {
  const main = useRef<HTMLElement>(null);
  const [section, id] = page.value;

  useEffect(reportActivity, []);
  useEffect(forgetLeftovers, []);
  useSignalEffect(() => followUnread(chats.value));
  useSignalEffect(() => {
    const unread = chats.value.reduce((sum, chat) => sum + chat.unread, 0);
    document.title = unread ? `(${unread}) Dayloom` : "Dayloom";
  });

  return (
    <div class={`shell ${section ? "shell-page" : "shell-list"}`}>
      <button type="button" class="button primary skip-link" onClick={() => main.current?.focus()}>
        {t("skip")}
      </button>
      <Banners />
      <Sidebar chatId={section === "chats" ? Number(id) : undefined} />
      <main ref={main} class="main" tabIndex={-1}>
        <Page />
      </main>
      <div class="overlay">
        <Addressed>
          <Overlay />
        </Addressed>
      </div>
      <Import />
    </div>
  );
}

function Page() {
  const [section, id, part, message] = page.value;
  if (section === "chats") {
    const sought = part === "messages" && /^[1-9]\d{0,8}$/.test(message ?? "") ? Number(message) : undefined;
    return <ChatPage chatId={Number(id)} sought={sought} settingsOpen={part === "settings"} />;
  }
  if (section !== "characters") return <Home />;
  if (id === "new") return <NewCharacterPage />;
  return id ? <CharacterPage characterId={Number(id)} tab={part} /> : <CharactersPage />;
}

function Overlay() {
  const [name, pane] = overlay.value;
  if (name === "new") return <NewChat onClose={closeOverlay} />;
  if (name === "schedules") return <ScheduleManager onClose={closeOverlay} />;
  if (name === "search") return <Search onClose={closeOverlay} />;
  if (name === "settings") return <Settings pane={pane} onClose={closeOverlay} />;
  return null;
}
