import { CalendarDays, FastForward, Settings, SquarePen, TextSearch, UsersRound } from "lucide-preact";
import { me } from "@/api/state";
import { IconButton } from "@/components";
import { ChatList } from "@/features/chats/ChatList";
import { OwnStatus } from "@/features/profile/OwnStatus";
import { searchPath } from "@/features/search/path";
import { t as search } from "@/features/search/strings";
import { t } from "@/features/shell/strings";
import { go } from "@/lib/route";
import { formatInstant, formatTime, now } from "@/lib/time";

export function Sidebar({ chatId }: { chatId?: number }) {
  return (
    <aside class="sidebar">
      <div class="sidebar-head">
        <a class="brand" href="#/">
          <img src="/icon.svg" alt="" width={30} height={30} /> Dayloom
        </a>
        <IconButton icon={TextSearch} label={search("title")} onClick={() => go(searchPath())} />
        <IconButton icon={UsersRound} label={t("characters")} onClick={() => go("/characters")} />
        <IconButton icon={SquarePen} label={t("newChat")} onClick={() => go("/new")} />
      </div>
      {me.value.clock_speed > 1 && <DemoClock />}
      <ChatList openId={chatId} />
      <div class="sidebar-foot">
        <OwnStatus />
        <IconButton icon={CalendarDays} label={t("schedules")} onClick={() => go("/schedules")} />
        <IconButton icon={Settings} label={t("settings")} onClick={() => go("/settings")} />
      </div>
    </aside>
  );
}

function DemoClock() {
  return (
    <p class="demo-clock">
      <FastForward size={16} aria-hidden />
      <span class="grow">{t("demoClock", { speed: me.value.clock_speed })}</span>
      <strong>
        {formatInstant(now.value, { weekday: "short" })} {formatTime(now.value)}
      </strong>
    </p>
  );
}
