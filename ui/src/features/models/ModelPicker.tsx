import type { ComponentChildren } from "preact";
import { api, data, type Schemas } from "@/api/client";
import { useQuery } from "@/api/live";
import { Loaded, Segmented } from "@/components";
import { FindServers, type FoundModel } from "@/features/models/FindServers";
import { type Choice, ModelForm } from "@/features/models/ModelForm";
import { StarterCard } from "@/features/models/Starter";
import { t } from "@/features/models/strings";
import { stored } from "@/lib/stored";
import "./models.css";

interface ModelPickerProps {
  onChoose: (choice: Choice) => Promise<unknown>;
  onStarter: () => unknown;
  knowsKey?: (choice: Choice) => boolean;
  children?: ComponentChildren;
}

/** Kept, since a phone may reload the page while its user is away fetching a key. */
const service = stored<string | FoundModel>("new-model", "");

function setChoice(choice: string | FoundModel): void {
  service.value = choice;
}

export function chatWith(choice: Choice) {
  return api.PUT("/api/v1/models/chat", { body: choice });
}

/** The starter in one click, a model that is found on this machine, or a preset to fill in. */
export function ModelPicker({ onChoose, onStarter, knowsKey, children }: ModelPickerProps) {
  const presets = useQuery(() => data(api.GET("/api/v1/models/presets")), []);
  const choice = service.value;
  const found = typeof choice === "string" ? undefined : choice;
  const picked = typeof choice === "string" ? choice : choice.preset.id;
  const draftName = found ? `new-model.${picked}.${found.model}` : `new-model.${picked}`;

  function form(known: Schemas["Preset"][]) {
    const services = [...known, { id: "other", label: t("other") }, { id: "gguf", label: t("gguf") }];
    const preset = found?.preset ?? known.find(({ id }) => id === picked);
    const initial: Choice = {
      name: picked === "other" ? "" : picked,
      client_type: preset?.client_type ?? (picked === "gguf" ? "local" : "openai"),
      base_url: preset?.base_url ?? "",
      api_key: "",
      model_identifier: found?.model ?? preset?.model ?? "",
      context_size: preset?.context_size ?? 4096,
      small: false,
      vision: false,
      replaces: null,
    };
    return (
      <div class="stack model-picker">
        <StarterCard onChosen={onStarter} />
        <FindServers picked={found} onPick={setChoice} />
        <Segmented
          label={t("service")}
          value={picked}
          options={services.map(({ id, label }) => ({ value: id, label }))}
          onChange={setChoice}
        />
        {picked && (
          <ModelForm
            key={draftName}
            initial={initial}
            keep={draftName}
            knowsKey={knowsKey}
            hosted={preset?.needs_key ? preset : undefined}
            submitLabel={t("useModel")}
            onSubmit={(model) => onChoose(model).then(() => setChoice(""))}
          >
            {children}
          </ModelForm>
        )}
      </div>
    );
  }
  return <Loaded query={presets}>{form}</Loaded>;
}
