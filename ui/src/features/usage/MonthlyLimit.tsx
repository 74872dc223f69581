import type { Schemas } from "@/api/client";
import { editMe, me } from "@/api/state";
import { Progress, SavedField, Section } from "@/components";
import { formatCount, formatMoney } from "@/features/usage/rows";
import { t } from "@/features/usage/strings";

export function MonthlyLimit({ month, reload }: { month: Schemas["MonthUsage"]; reload: () => Promise<void> }) {
  const limits = [
    { key: "monthly_cost_limit", used: month.cost, format: formatMoney, step: "any", max: 1e6 },
    { key: "monthly_token_limit", used: month.tokens, format: formatCount, step: 1, max: 1e12 },
  ] as const;
  return (
    <Section title={t("limit")} hint={t("limitHint")}>
      <div class="columns">
        {limits.map(({ key, used, format, step, max }) => {
          const limit = me.value[key];
          return (
            <div key={key} class="stack tight">
              <SavedField
                label={t(key)}
                hint={limit === null && t("soFar", { used: format(used) })}
                placeholder={t("noLimit")}
                range={{ min: 0, max, step }}
                keep={`me.${key}`}
                value={limit}
                onSave={(text) => editMe({ [key]: text ? Number(text) : null }).then(reload)}
              />
              {limit !== null && (
                <Progress
                  label={t("usedOf", { used: format(used), limit: format(limit) })}
                  value={limit ? used / limit : 1}
                />
              )}
            </div>
          );
        })}
      </div>
    </Section>
  );
}
