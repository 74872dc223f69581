import { Button, Field, Notice, Select } from "@/components";
import type { Lineup } from "@/features/models/lineup";
import { t } from "@/features/models/voiceStrings";
import type { Config } from "@/features/settings/config";
import { useDraft } from "@/lib/draft";

const ANOTHER = "";
const BLANK = { api_provider: null as string | null, base_url: "", api_key: "", model: "" };

/** The providers without one that only voice notes use, so that its key is not kept for nothing. */
export function providersWithoutVoice({ api_providers, models, recall, transcription }: Lineup) {
  const others = [recall, ...models].map(({ api_provider }) => api_provider);
  return api_providers.filter(({ name }) => name !== transcription.api_provider || others.includes(name));
}

/** One of the saved providers, or another by its address. */
export function VoiceService({ config }: { config: Config }) {
  const lineup = config.values as unknown as Lineup;
  const known = lineup.api_providers.filter(({ client_type }) => client_type === "openai").map(({ name }) => name);
  const draft = useDraft(BLANK, { keep: "config.transcription", secret: ["api_key"], save: () => save() });
  const { base_url, api_key, model } = draft.value;
  const provider: string = [...known, ANOTHER].find((name) => name === draft.value.api_provider) ?? known[0] ?? ANOTHER;

  function save(): Promise<void> {
    if (provider !== ANOTHER) return config.save({ transcription: { model, api_provider: provider } });
    return config.revise((latest: Lineup) => {
      const others = providersWithoutVoice(latest);
      let name = "voice";
      for (let number = 2; others.some((each) => each.name === name); number++) name = `voice-${number}`;
      return { api_providers: [...others, { name, base_url, api_key }], transcription: { model, api_provider: name } };
    });
  }

  const text = (key: "base_url" | "api_key" | "model") => ({
    value: draft.value[key],
    maxLength: 500,
    spellcheck: false,
    autocomplete: "off",
    onInput: (event: { currentTarget: HTMLInputElement }) => draft.change({ [key]: event.currentTarget.value }),
  });

  return (
    <form
      class="stack tight"
      onSubmit={(event) => {
        event.preventDefault();
        draft.save();
      }}
    >
      <div class="config-grid">
        <Select
          label={t("service")}
          hint={t("serviceHint")}
          value={provider}
          options={[...known.map((name) => ({ value: name, label: name })), { value: ANOTHER, label: t("another") }]}
          onChange={(api_provider) => draft.change({ api_provider })}
        />
        <Field label={t("model")}>
          <input required placeholder="whisper-1" {...text("model")} />
        </Field>
        {provider === ANOTHER && (
          <>
            <Field label={t("address")}>
              <input required inputMode="url" placeholder="https://api.openai.com/v1" {...text("base_url")} />
            </Field>
            <Field label={t("key")}>
              <input type="password" {...text("api_key")} />
            </Field>
          </>
        )}
      </div>
      {draft.error && <Notice tone="danger">{draft.error.message}</Notice>}
      <div class="row">
        <Button type="submit" disabled={!draft.unsaved} busy={draft.busy}>
          {t("useService")}
        </Button>
      </div>
    </form>
  );
}
