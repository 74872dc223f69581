import { CalendarDays, RefreshCw, RefreshCwOff, SearchX, Sparkles, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, data, type Schemas } from "@/api/client";
import { announce, useQuery } from "@/api/live";
import { me } from "@/api/state";
import { Button, confirm, Dialog, EmptyState, Loaded, SearchBox, toast } from "@/components";
import { BatchReport } from "@/features/schedule/cast/BatchReport";
import { dismissBatch, running, startBatch } from "@/features/schedule/cast/batch";
import { LongList } from "@/features/schedule/cast/LongList";
import { ManagerRow } from "@/features/schedule/cast/ManagerRow";
import { t } from "@/features/schedule/cast/strings";
import { ScheduleEditor } from "@/features/schedule/editor/ScheduleEditor";
import { common } from "@/i18n/common";
import { attempt } from "@/lib/action";
import { matches } from "@/lib/search";
import "./cast.css";

type Row = Schemas["ScheduleRow"];

const ROW_HEIGHT = 68;
const FILTERS = {
  everyone: () => true,
  withSchedule: (row: Row) => row.has_routine,
  withoutSchedule: (row: Row) => !row.has_routine,
};

export function ScheduleManager({ onClose }: { onClose: () => void }) {
  const query = useQuery(() => data(api.GET("/api/v1/schedules")), [], ["character"]);
  return (
    <Dialog size="large" title={t("manager")} onClose={onClose}>
      <Loaded query={query}>
        {(rows) =>
          rows.length ? (
            <Cast rows={rows} reload={query.reload} />
          ) : (
            <EmptyState icon={CalendarDays} title={t("nobody")} hint={t("nobodyHint")} />
          )
        }
      </Loaded>
    </Dialog>
  );
}

function Cast({ rows, reload }: { rows: Row[]; reload: () => Promise<void> }) {
  const [search, setSearch] = useState("");
  const [filter, setFilter] = useState<keyof typeof FILTERS>("everyone");
  const [ticked, setTicked] = useState<ReadonlySet<number>>(new Set());
  const [editing, setEditing] = useState<number>();

  const edited = rows.find((row) => row.id === editing);
  const shown = rows.filter((row) => FILTERS[filter](row) && matches(`${row.name}\n${row.presence.activity}`, search));
  // A bulk action never reaches someone whom the search has hidden.
  const chosen = shown.filter((row) => ticked.has(row.id));
  const scheduled = chosen.filter((row) => row.has_routine);
  const characters = scheduled.map((row) => row.id);
  const allRenew = scheduled.length > 0 && scheduled.every((row) => row.renew_weekly);

  function tick(some: Row[], on: boolean) {
    const next = new Set(ticked);
    for (const { id } of some) on ? next.add(id) : next.delete(id);
    setTicked(next);
  }

  async function renew(renew_weekly: boolean) {
    await api.POST("/api/v1/schedules/renew", { body: { characters, renew_weekly } });
    await reload();
    toast(t(renew_weekly ? "renewsOn" : "renewsOff", { count: characters.length }));
  }

  async function remove() {
    const count = scheduled.length;
    if (!(await confirm({ title: t("removeTitle", { count }), body: t("removeBody"), action: common("remove") })))
      return;
    await api.POST("/api/v1/schedules/remove", { body: { characters } });
    announce("character");
    dismissBatch();
    toast(t("removed", { count }));
  }

  return (
    <div class="cast-manager">
      <div class="row cast-search">
        <SearchBox label={t("search")} value={search} onInput={setSearch} />
        <select
          aria-label={t("show")}
          value={filter}
          onChange={(event) => setFilter(event.currentTarget.value as typeof filter)}
        >
          {(Object.keys(FILTERS) as (typeof filter)[]).map((name) => (
            <option key={name} value={name}>
              {t(name)}
            </option>
          ))}
        </select>
      </div>
      <div class="cast-table">
        <div class="row cast-head">
          <input
            type="checkbox"
            aria-label={t("selectAll")}
            checked={chosen.length > 0 && chosen.length === shown.length}
            indeterminate={chosen.length > 0 && chosen.length < shown.length}
            onChange={(event) => tick(shown, event.currentTarget.checked)}
          />
          <span class="grow" role="status">
            {chosen.length ? t("selected", { count: chosen.length }) : t("characters", { count: shown.length })}
          </span>
          <span aria-hidden>{t("renew")}</span>
        </div>
        {shown.length === 0 && <EmptyState icon={SearchX} title={t("noMatch")} />}
        <LongList key={`${filter} ${search}`} items={shown} rowHeight={ROW_HEIGHT}>
          {(row) => (
            <ManagerRow
              row={row}
              ticked={ticked.has(row.id)}
              onTick={(on) => tick([row], on)}
              onSaved={reload}
              onEdit={() => setEditing(row.id)}
            />
          )}
        </LongList>
      </div>
      <BatchReport />
      <div class="row wrap cast-actions">
        <p class="field-hint grow">{t(me.value.has_model ? "bulkHint" : "noModel")}</p>
        <Button
          icon={allRenew ? RefreshCwOff : RefreshCw}
          disabled={!scheduled.length}
          onClick={() => attempt(() => renew(!allRenew))}
        >
          {t(allRenew ? "stopRenewing" : "renew")}
        </Button>
        <Button
          variant="danger"
          icon={Trash2}
          disabled={running.value || !scheduled.length}
          onClick={() => attempt(remove)}
        >
          {common("remove")}
        </Button>
        <Button
          variant="primary"
          icon={Sparkles}
          busy={running.value}
          disabled={!running.value && (!chosen.length || !me.value.has_model)}
          onClick={() => startBatch(chosen)}
        >
          {t("generate")}
        </Button>
      </div>
      {edited && <ScheduleEditor characterId={edited.id} onClose={() => setEditing(undefined)} />}
    </div>
  );
}
