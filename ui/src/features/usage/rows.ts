/** The report as rows with a name, whichever way it is cut, and its numbers in words. */
import type { Schemas } from "@/api/client";
import { t, taskName } from "@/features/usage/strings";
import { formatNumber } from "@/i18n";
import { formatInstant } from "@/lib/time";

export const CUTS = ["day", "character", "task", "model"] as const;
export const MEASURES = ["tokens", "calls", "cost"] as const;
export type Cut = (typeof CUTS)[number];
export type Measure = (typeof MEASURES)[number];
export type Totals = Schemas["UsageTotals"];
export type Row = Totals & { key: string; label: string };

export function rowsOf(report: Schemas["UsageReport"], cut: Cut): Row[] {
  switch (cut) {
    case "day": // A date is read as midnight in UTC, so it must be written in UTC too.
      return report.days.map((row) => ({
        ...row,
        key: row.day,
        label: formatInstant(row.day, { month: "short", day: "numeric" }, "UTC"),
      }));
    case "character":
      return report.characters.map((row) => ({ ...row, key: `${row.character_id}`, label: row.name || t("nobody") }));
    case "task":
      return report.tasks.map((row) => ({ ...row, key: row.name, label: taskName(row.name) }));
    case "model":
      return report.models.map((row) => ({ ...row, key: row.name, label: row.name || t("noModel") }));
  }
}

/** What a bar is stacked from, by the names in its legend. */
export function partsOf(row: Totals, measure: Measure) {
  if (measure === "cost") return [["cost", row.cost ?? 0]] as const;
  if (measure === "calls") {
    return [
      ["answered", row.calls - row.failed],
      ["failed", row.failed],
    ] as const;
  }
  return [
    ["cached", row.cached_tokens],
    ["fresh", Math.max(0, row.input_tokens - row.cached_tokens)],
    ["output", row.output_tokens],
  ] as const;
}

export const sizeOf = (row: Totals, measure: Measure) =>
  [...partsOf(row, measure)].reduce((sum, [, value]) => sum + value, 0);

export const formatCount = (count: number) =>
  formatNumber(count, count < 100_000 ? {} : { notation: "compact", maximumSignificantDigits: 3 });

/** A call often costs a fraction of a cent, which must not read as nothing. */
export function formatMoney(dollars: number): string {
  const digits = dollars > 0 && dollars < 0.01 ? { maximumSignificantDigits: 2 } : {};
  return formatNumber(dollars, { style: "currency", currency: "USD", ...digits });
}

export const formatCost = ({ cost, unpriced_calls }: Totals) =>
  cost === null ? (unpriced_calls ? t("noPrice") : "–") : formatMoney(cost) + (unpriced_calls ? "+" : "");

export const formatCached = ({ cached_tokens, input_tokens }: Totals) =>
  input_tokens ? formatNumber(cached_tokens / input_tokens, { style: "percent" }) : "–";

export const formatSize = (row: Totals, measure: Measure) =>
  measure === "cost" ? formatCost(row) : formatCount(sizeOf(row, measure));
