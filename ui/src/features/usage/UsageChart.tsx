/** Bars, as one picture with a summary. The table beside it has every number for a screen reader. */
import { type Cut, formatSize, type Measure, partsOf, type Row, sizeOf } from "@/features/usage/rows";
import { t } from "@/features/usage/strings";

const MOST_BARS = 12;

export function UsageChart({ rows, cut, measure }: { rows: Row[]; cut: Cut; measure: Measure }) {
  const ranked = rows.toSorted((one, other) => sizeOf(other, measure) - sizeOf(one, measure));
  const [top] = ranked;
  if (!top || !sizeOf(top, measure)) return <p class="muted">{t(measure === "cost" ? "nothingPriced" : "noTokens")}</p>;
  const most = t("most", { name: top.label, value: formatSize(top, measure) });
  const label = `${t("chart", { measure: t(measure), cut: t(cut) })} ${most}`;
  const legend = [...partsOf(top, measure)].map(([name]) => name);

  const bar = (row: Row) => (
    <div class="usage-bar">
      {[...partsOf(row, measure)].map(
        ([name, value]) =>
          value > 0 && (
            <span
              key={name}
              class={`usage-${name}`}
              style={{ flexBasis: `${(100 * value) / sizeOf(top, measure)}%` }}
            />
          ),
      )}
    </div>
  );

  return (
    <div class="stack tight small">
      {cut === "day" ? (
        <div role="img" aria-label={label}>
          <p class="muted">{most}</p>
          <div class="usage-days">
            {rows.map((row) => (
              <div key={row.key} title={`${row.label}: ${formatSize(row, measure)}`}>
                {bar(row)}
              </div>
            ))}
          </div>
          <p class="usage-axis muted">
            {[0, rows.length >> 1, -1].map((at) => (
              <span key={at}>{rows.at(at)?.label}</span>
            ))}
          </p>
        </div>
      ) : (
        <div role="img" aria-label={label} class="usage-ranks">
          {ranked.slice(0, MOST_BARS).map((row) => (
            <div key={row.key}>
              <span class="truncate">{row.label}</span>
              {bar(row)}
              <span class="muted">{formatSize(row, measure)}</span>
            </div>
          ))}
        </div>
      )}
      {legend.length > 1 && (
        <p class="usage-legend muted" aria-hidden>
          {legend.map((name) => (
            <span key={name}>
              <i class={`usage-${name}`} /> {t(name)}
            </span>
          ))}
        </p>
      )}
    </div>
  );
}
