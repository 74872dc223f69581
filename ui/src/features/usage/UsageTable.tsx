import { type Cut, formatCached, formatCost, formatCount, type Row, type Totals } from "@/features/usage/rows";
import { t } from "@/features/usage/strings";

export function UsageTable({ rows, total, cut }: { rows: Row[]; total: Totals; cut: Cut }) {
  const shown = cut === "day" ? rows.filter(({ calls }) => calls).reverse() : rows;
  const name = t("table", { cut: t(cut) });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: on a narrow screen it scrolls, also by keyboard
    <section class="usage-table small" aria-label={name} tabIndex={0}>
      <table aria-label={name}>
        <thead>
          <tr>
            {([cut, "calls", "input", "cachedShare", "output", "cost"] as const).map((column) => (
              <th key={column} scope="col">
                {t(column)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((row) => (
            <Line key={row.key} label={row.label} totals={row} />
          ))}
        </tbody>
        <tfoot>
          <Line label={t("total")} totals={total} />
        </tfoot>
      </table>
    </section>
  );
}

function Line({ label, totals }: { label: string; totals: Totals }) {
  return (
    <tr>
      <th scope="row">{label}</th>
      <td>
        {formatCount(totals.calls)}
        {totals.failed > 0 && <small class="muted"> {t("someFailed", { count: formatCount(totals.failed) })}</small>}
      </td>
      <td>{formatCount(totals.input_tokens)}</td>
      <td>{formatCached(totals)}</td>
      <td>{formatCount(totals.output_tokens)}</td>
      <td>{formatCost(totals)}</td>
    </tr>
  );
}
