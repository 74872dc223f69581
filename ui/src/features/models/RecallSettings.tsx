import { useEffect } from "preact/hooks";
import { api, data, type Schemas } from "@/api/client";
import { useQuery } from "@/api/live";
import { Button, Field, Notice, Progress, Section, Select } from "@/components";
import type { Lineup } from "@/features/models/lineup";
import { t as local } from "@/features/models/localStrings";
import { t } from "@/features/models/recallStrings";
import type { Config } from "@/features/settings/config";
import { formatNumber } from "@/i18n";
import { common } from "@/i18n/common";
import { attempt, useAction } from "@/lib/action";
import { useDraft } from "@/lib/draft";

const BUILT_IN = "built-in";
const POLL_MS = 1500;
const WORDS_ALONE = { embedding_model: "", api_provider: "" };

const megabytes = (bytes: number) =>
  formatNumber(bytes / 1e6, { style: "unit", unit: "megabyte", maximumFractionDigits: 0 });

/** Recall by meaning: which model, and how far it has come. */
export function RecallSettings({ config }: { config: Config }) {
  const { recall, api_providers } = config.values as unknown as Lineup;
  const state = useQuery(() => data(api.GET("/api/v1/recall")), [], ["any"]);
  const refresh = () => api.POST("/api/v1/recall/refresh").then(state.reload);
  const choose = (chosen: Lineup["recall"]) => config.save({ recall: chosen }).then(refresh);
  const switching = useAction(choose);
  const draft = useDraft(recall.embedding_model === BUILT_IN ? WORDS_ALONE : recall, {
    keep: "config.recall",
    save: (value) => choose({ ...value, api_provider: provider }),
  });

  const providers = api_providers.filter(({ client_type }) => client_type === "openai").map(({ name }) => name);
  const provider: string = providers.find((name) => name === draft.value.api_provider) ?? providers[0] ?? "";
  const isOn = recall.embedding_model !== "";
  const isFixed = config.from_environment.some((key) => key.startsWith("recall."));
  const model = recall.embedding_model === BUILT_IN ? t("builtIn") : `${recall.api_provider}/${recall.embedding_model}`;

  useEffect(() => {
    const poll = isOn ? setInterval(state.reload, POLL_MS) : undefined;
    return () => clearInterval(poll);
  }, [isOn]);

  return (
    <Section title={t("title")} hint={t("hint")}>
      {isFixed && <Notice>{t("fromEnvironment")}</Notice>}
      {switching.error && <Notice tone="danger">{switching.error.message}</Notice>}
      {isOn && (
        <div class="row tight">
          <p class="grow truncate">
            <strong>{model}</strong>
          </p>
          <Button small disabled={isFixed} busy={switching.busy} onClick={() => switching.run(WORDS_ALONE)}>
            {t("turnOff")}
          </Button>
        </div>
      )}
      {isOn && state.data && (
        <Status state={state.data} builtIn={recall.embedding_model === BUILT_IN} retry={refresh} />
      )}
      {!isOn && !isFixed && (
        <div class="stack tight">
          <div class="row">
            <Button busy={switching.busy} onClick={() => switching.run({ ...WORDS_ALONE, embedding_model: BUILT_IN })}>
              {t("useBuiltIn")}
            </Button>
          </div>
          {state.data && (
            <p class="small muted">
              {state.data.built_in.phase === "ready"
                ? t("downloaded")
                : t("builtInHint", { size: megabytes(state.data.built_in.total ?? 0) })}
            </p>
          )}
        </div>
      )}
      {providers.length > 0 && !isFixed && recall.embedding_model !== BUILT_IN && (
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
              options={providers.map((name) => ({ value: name, label: name }))}
              onChange={(api_provider) => draft.change({ api_provider })}
            />
            <Field label={t("model")} error={draft.error?.message}>
              <input
                required
                maxLength={500}
                spellcheck={false}
                placeholder="text-embedding-3-small"
                value={draft.value.embedding_model}
                onInput={(event) => draft.change({ embedding_model: event.currentTarget.value })}
              />
            </Field>
          </div>
          <div class="row">
            <Button type="submit" disabled={!draft.unsaved} busy={draft.busy}>
              {t("useService")}
            </Button>
          </div>
        </form>
      )}
    </Section>
  );
}

interface StatusProps {
  state: Schemas["RecallState"];
  builtIn: boolean;
  retry: () => Promise<unknown>;
}

function Status({ state: { built_in, progress }, builtIn, retry }: StatusProps) {
  const { phase, done = 0, total = 0, message, runtime } = built_in;
  if (builtIn && runtime) return <Progress label={local("runtime", { name: runtime })} value={done} max={total} />;
  if (builtIn && phase === "downloading") {
    const label = t("downloading", { done: megabytes(done), total: megabytes(total) });
    return <Progress label={label} value={done} max={total} />;
  }
  if (builtIn && phase === "converting") return <Progress label={t("preparing")} value={done} max={total} />;
  const failure = builtIn && phase === "failed" ? message : progress.failure;
  if (failure) {
    const action = (
      <Button small onClick={() => attempt(retry)}>
        {common("retry")}
      </Button>
    );
    return (
      <Notice tone="warning" action={action}>
        {failure} {t("wordsGoOn")}
      </Notice>
    );
  }
  const { messages, by_meaning } = progress;
  if ((by_meaning ?? 0) >= messages) return <p class="small muted">{t("done")}</p>;
  const label = t("reading", { done: formatNumber(by_meaning ?? 0), total: formatNumber(messages) });
  return <Progress label={label} value={by_meaning ?? 0} max={messages} />;
}
