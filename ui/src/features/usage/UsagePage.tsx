import { ChartColumn } from "lucide-preact";
import { api, data, type Schemas } from "@/api/client";
import { useQuery } from "@/api/live";
import { me } from "@/api/state";
import { EmptyState, Loaded, Notice, Segmented } from "@/components";
import { MonthlyLimit } from "@/features/usage/MonthlyLimit";
import {
  CUTS,
  type Cut,
  formatCached,
  formatCost,
  formatCount,
  MEASURES,
  type Measure,
  rowsOf,
} from "@/features/usage/rows";
import { t } from "@/features/usage/strings";
import { UsageChart } from "@/features/usage/UsageChart";
import { UsageTable } from "@/features/usage/UsageTable";
import { stored } from "@/lib/stored";
import { formatInstant, isoDate, now } from "@/lib/time";
import "./usage.css";

const PERIODS = ["7", "30", "90"] as const;
const period = stored<(typeof PERIODS)[number]>("usage.days", "30");
const cut = stored<Cut>("usage.cut", "day");
const measure = stored<Measure>("usage.measure", "tokens");

const bound = <Value,>(signal: { value: Value }) => ({
  value: signal.value,
  onChange(value: Value) {
    signal.value = value;
  },
});

export function UsagePage() {
  const days = Number(period.value);
  const load = () => data(api.GET("/api/v1/usage", { params: { query: { days } } }));
  const query = useQuery(load, [days, isoDate(now.value)], ["any"]);
  const month = query.data?.month;
  return (
    <>
      {month?.limit_reached && (
        <Notice tone="warning">
          {t("reached", { day: formatInstant(month.ends_at, { month: "long", day: "numeric" }) })}
        </Notice>
      )}
      <Segmented
        label={t("period")}
        options={PERIODS.map((value) => ({ value, label: t("days", { count: value }) }))}
        {...bound(period)}
      />
      <Loaded query={query}>
        {(report) => (
          <>
            {report.total.calls ? (
              <Report report={report} />
            ) : (
              <EmptyState icon={ChartColumn} title={t("none")} hint={t("noneHint")} />
            )}
            <MonthlyLimit month={report.month} reload={query.reload} />
          </>
        )}
      </Loaded>
    </>
  );
}

function Report({ report }: { report: Schemas["UsageReport"] }) {
  const { total } = report;
  const rows = rowsOf(report, cut.value);
  const figures = [
    [t("calls"), formatCount(total.calls)],
    [t("tokens"), formatCount(total.input_tokens + total.output_tokens)],
    [t("fromCache"), formatCached(total)],
    [t("cost"), formatCost(total)],
  ];
  return (
    <div class="stack">
      <dl class="usage-figures">
        {figures.map(([name, value]) => (
          <div key={name} class="card">
            <dt class="small muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <p class="small muted">
        {total.cost !== null && `${t("estimate")} `}
        {total.unpriced_calls > 0 && `${t("unpriced", { count: total.unpriced_calls })} `}
        {total.unpriced_calls > 0 && me.value.owner && <a href="#/settings/models">{t("givePrices")}</a>}
      </p>
      <div class="card stack">
        <div class="usage-choices">
          <Segmented label={t("by")} options={CUTS.map((value) => ({ value, label: t(value) }))} {...bound(cut)} />
          <Segmented
            label={t("show")}
            options={MEASURES.map((value) => ({ value, label: t(value) }))}
            {...bound(measure)}
          />
        </div>
        <UsageChart rows={rows} cut={cut.value} measure={measure.value} />
        <UsageTable rows={rows} total={total} cut={cut.value} />
      </div>
    </div>
  );
}
