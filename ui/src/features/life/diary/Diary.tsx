import { ArrowUp, BookOpen, CalendarDays, Download, MessageCircle, SearchX } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { api, data, type Schemas } from "@/api/client";
import { useQuery } from "@/api/live";
import { Button, EmptyState, IconButton, Loaded, SearchBox } from "@/components";
import { chatWithCharacter } from "@/features/chats/open";
import { Calendar } from "@/features/life/diary/Calendar";
import { DayPage } from "@/features/life/diary/DayPage";
import { shifted } from "@/features/life/diary/days";
import { t } from "@/features/life/diary/strings";
import { usePlace, useRousing, useSettled, useSteady, zoneOf } from "@/features/life/hooks";
import { t as life } from "@/features/life/strings";
import { common } from "@/i18n/common";
import { attempt } from "@/lib/action";
import { download } from "@/lib/files";
import { isoDate, now } from "@/lib/time";
import "./diary.css";

const WEEK = 7;
const MOST_AT_ONCE = 100;

/** As many pages as are wanted, from `until` back. */
async function readBack(character_id: number, wanted: number, search: string, until?: string) {
  const pages: Schemas["DiaryPage"][] = [];
  let more = true;
  while (more && pages.length < wanted) {
    const last = pages.at(-1)?.day;
    const limit = Math.min(MOST_AT_ONCE, wanted - pages.length);
    const params = {
      path: { character_id },
      query: { search, limit, until: last ? shifted(last, { days: -1 }) : until },
    };
    const read = await data(api.GET("/api/v1/characters/{character_id}/diary", { params }));
    pages.push(...read.pages);
    more = read.more;
  }
  return { pages, more, search };
}

export function Diary({ characterId: id }: { characterId: number }) {
  useRousing(id);
  const top = useRef<HTMLDivElement>(null);
  const [typed, setTyped] = usePlace(`diary.${id}.search`, "");
  const [until, setUntil] = usePlace<string | undefined>(`diary.${id}.until`, undefined);
  const [wanted, setWanted] = usePlace(`diary.${id}.wanted`, WEEK);
  const [calendarOpen, setCalendarOpen] = useState(false);
  const search = useSettled(typed);
  const query = useSteady(useQuery(() => readBack(id, wanted, search, until), [id, wanted, search, until], ["any"]));
  const zone = zoneOf(id);

  function turnTo(day: string | undefined, text = "") {
    setUntil(day);
    setTyped(text);
    setWanted(WEEK);
    setCalendarOpen(false);
    top.current?.scrollIntoView();
  }

  return (
    <div ref={top} class="life">
      <div class="diary">
        <div class="diary-tools">
          <div class="row tight">
            <div class="grow">
              <SearchBox label={t("search")} value={typed} onInput={(text) => turnTo(undefined, text.slice(0, 200))} />
            </div>
            <IconButton
              class="diary-calendar-toggle"
              icon={CalendarDays}
              label={t("calendar")}
              aria-expanded={calendarOpen}
              onClick={() => setCalendarOpen(!calendarOpen)}
            />
            <IconButton
              icon={Download}
              label={t("export")}
              onClick={() => download(`/api/v1/characters/${id}/diary/export`)}
            />
          </div>
          <div class={`diary-calendar ${calendarOpen ? "diary-calendar-open" : ""}`}>
            <Calendar characterId={id} today={isoDate(now.value, zone)} chosen={until} onChoose={turnTo} />
          </div>
        </div>
        <div class="stack diary-pages">
          <Loaded query={query}>
            {({ pages, more, search }) => (
              <>
                {until && (
                  <Button class="life-earlier" variant="ghost" small icon={ArrowUp} onClick={() => turnTo(undefined)}>
                    {t("latest")}
                  </Button>
                )}
                {search && pages.length > 0 && (
                  <p class="small muted" role="status">
                    {t(more ? "foundSoFar" : "found", { count: pages.length })}
                  </p>
                )}
                {pages.map((page) => (
                  <DayPage key={page.day} page={page} characterId={id} search={search} />
                ))}
                {pages.length === 0 && <Blank characterId={id} searched={!!search} />}
                {more && (
                  <Button class="life-earlier" onClick={() => setWanted(pages.length + WEEK)}>
                    {life("showEarlier")}
                  </Button>
                )}
                {pages.length > 0 && <p class="diary-colophon small muted">{t("label", { zone: zone ?? "" })}</p>}
              </>
            )}
          </Loaded>
        </div>
      </div>
    </div>
  );
}

function Blank({ characterId, searched }: { characterId: number; searched: boolean }) {
  if (searched) return <EmptyState icon={SearchX} title={common("noMatch")} />;
  return (
    <EmptyState icon={BookOpen} title={t("empty")} hint={t("emptyHint")}>
      <Button variant="primary" icon={MessageCircle} onClick={() => attempt(() => chatWithCharacter(characterId))}>
        {life("writeToThem")}
      </Button>
    </EmptyState>
  );
}
