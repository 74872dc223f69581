import { Radar } from "lucide-preact";
import { api, data, type Schemas } from "@/api/client";
import { Button, Notice, Segmented } from "@/components";
import { t } from "@/features/models/localStrings";
import { useAction } from "@/lib/action";

export interface FoundModel {
  preset: Schemas["Preset"];
  model: string;
}

interface FindServersProps {
  picked?: FoundModel;
  onPick: (found: FoundModel) => void;
}

/** The model servers that run beside Dayloom. None is contacted until the button is pressed. */
export function FindServers({ picked, onPick }: FindServersProps) {
  const look = useAction(() => data(api.POST("/api/v1/models/find")));
  return (
    <div class="stack tight">
      <div class="row">
        <Button icon={Radar} busy={look.busy} onClick={look.run}>
          {t("look")}
        </Button>
      </div>
      <p class="small muted">{t("lookHint")}</p>
      {look.error && <Notice tone="danger">{look.error.message}</Notice>}
      <div class="stack tight" aria-live="polite">
        {look.result?.length === 0 && <Notice>{t("noneFound")}</Notice>}
        {look.result?.map((server) => (
          <Server key={server.preset.base_url} server={server} picked={picked} onPick={onPick} />
        ))}
      </div>
    </div>
  );
}

function Server({ server, picked, onPick }: FindServersProps & { server: Schemas["FoundServer"] }) {
  const { preset, models, needs_key } = server;
  const named = { server: preset.label };
  if (needs_key) {
    const action = (
      <Button small onClick={() => onPick({ preset, model: "" })}>
        {t("giveKey")}
      </Button>
    );
    return <Notice action={action}>{t("needsKey", named)}</Notice>;
  }
  if (models.length === 0) return <Notice>{t("noModels", named)}</Notice>;
  return (
    <Segmented
      label={t("modelsOf", named)}
      value={picked?.preset.base_url === preset.base_url ? picked.model : ""}
      options={models.map((model) => ({ value: model, label: model }))}
      onChange={(model) => onPick({ preset, model })}
    />
  );
}
