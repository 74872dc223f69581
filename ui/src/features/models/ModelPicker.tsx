import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { api, data, type Schemas } from "@/api/client";
import { useQuery } from "@/api/live";
import { Loaded, Segmented } from "@/components";
import { type Choice, ModelForm } from "@/features/models/ModelForm";
import { StarterCard } from "@/features/models/Starter";
import { t } from "@/features/models/strings";
import "./models.css";

interface ModelPickerProps {
  onChoose: (choice: Choice) => Promise<unknown>;
  onStarter: () => unknown;
  knowsKey?: (choice: Choice) => boolean;
  children?: ComponentChildren;
}

export function chatWith(choice: Choice) {
  return api.PUT("/api/v1/models/chat", { body: choice });
}

/** The starter in one click, or a preset to fill in. */
export function ModelPicker({ onChoose, onStarter, knowsKey, children }: ModelPickerProps) {
  const presets = useQuery(() => data(api.GET("/api/v1/models/presets")), []);
  const [picked, setPicked] = useState("");

  function form(known: Schemas["Preset"][]) {
    const services = [...known, { id: "other", label: t("other") }, { id: "gguf", label: t("gguf") }];
    const preset = known.find(({ id }) => id === picked);
    const initial: Choice = {
      name: picked === "other" ? "" : picked,
      client_type: preset?.client_type ?? (picked === "gguf" ? "local" : "openai"),
      base_url: preset?.base_url ?? "",
      api_key: "",
      model_identifier: preset?.model ?? "",
      context_size: preset?.context_size ?? 4096,
      small: false,
      vision: false,
      replaces: null,
    };
    return (
      <div class="stack model-picker">
        <StarterCard onChosen={onStarter} />
        <Segmented
          label={t("service")}
          value={picked}
          options={services.map(({ id, label }) => ({ value: id, label }))}
          onChange={setPicked}
        />
        {picked && (
          <ModelForm
            key={picked}
            initial={initial}
            keep={`new-model.${picked}`}
            knowsKey={knowsKey}
            hosted={preset?.needs_key ? preset : undefined}
            submitLabel={t("useModel")}
            onSubmit={onChoose}
          >
            {children}
          </ModelForm>
        )}
      </div>
    );
  }
  return <Loaded query={presets}>{form}</Loaded>;
}
