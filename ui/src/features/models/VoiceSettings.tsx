import { useEffect } from "preact/hooks";
import { api, data, type Schemas } from "@/api/client";
import { useQuery } from "@/api/live";
import { Button, confirm, Notice, Progress, Section, Select } from "@/components";
import type { Lineup } from "@/features/models/lineup";
import { t as local } from "@/features/models/localStrings";
import { ModelFailure } from "@/features/models/ModelFailure";
import { providersWithoutVoice, VoiceService } from "@/features/models/VoiceService";
import { t } from "@/features/models/voiceStrings";
import type { Config } from "@/features/settings/config";
import { formatNumber, language } from "@/i18n";
import { common } from "@/i18n/common";
import { useAction } from "@/lib/action";
import { useSaved } from "@/lib/draft";

const BUILT_IN = "built-in";
const POLL_MS = 1000;
const LANGUAGES = ["en", "ko", "zh", "ja", "es", "fr", "de", "pt", "ru"];

const megabytes = (bytes: number) =>
  formatNumber(bytes / 1e6, { style: "unit", unit: "megabyte", maximumFractionDigits: 0 });

/** What turns voice notes into text: Whisper on this machine, or a service. */
export function VoiceSettings({ config }: { config: Config }) {
  const lineup = config.values as unknown as Lineup;
  const { model, api_provider } = lineup.transcription;
  const whisper = useQuery(() => data(api.GET("/api/v1/models/whisper")), [], ["any"]);
  const change = useAction((request: () => Promise<unknown>) => request().then(whisper.reload).then(config.changed));
  const isFixed = config.from_environment.includes("transcription.model");
  const isReady = whisper.data?.phase === "ready";
  const isWaiting = model === BUILT_IN && !isReady;

  useEffect(() => {
    const poll = isWaiting ? setInterval(whisper.reload, POLL_MS) : undefined;
    return () => clearInterval(poll);
  }, [isWaiting]);

  const install = () => change.run(() => api.POST("/api/v1/models/whisper"));
  const leave = (keep_download: boolean) =>
    change.run(() => api.DELETE("/api/v1/models/whisper", { params: { query: { keep_download } } }));

  async function turnOff() {
    if (model === BUILT_IN) return leave(true);
    const question = { title: t("forget", { name: api_provider }), body: t("forgetBody"), action: common("remove") };
    if (providersWithoutVoice(lineup).length < lineup.api_providers.length && !(await confirm(question))) return;
    const transcription = { model: "", api_provider: "" };
    await change.run(() =>
      config.revise((latest: Lineup) => ({ api_providers: providersWithoutVoice(latest), transcription })),
    );
  }

  async function remove() {
    if (await confirm({ title: t("remove"), body: t("removeBody"), action: common("remove") })) await leave(false);
  }

  return (
    <Section title={t("title")} hint={t("hint")}>
      {isFixed && <Notice>{t("fromEnvironment")}</Notice>}
      {change.error && <Notice tone="danger">{change.error.message}</Notice>}
      {model && (
        <div class="row tight">
          <p class="grow truncate">
            <strong>{model === BUILT_IN ? t("whisper") : `${api_provider}/${model}`}</strong>
          </p>
          <Button small disabled={isFixed} busy={change.busy} onClick={turnOff}>
            {t(isWaiting ? "stop" : "turnOff")}
          </Button>
        </div>
      )}
      {isWaiting && whisper.data && <Install state={whisper.data} retry={install} />}
      {model && !isWaiting && <Trial key={`${api_provider}/${model}`} config={config} />}
      {!model && (
        <div class="stack tight">
          <div class="row">
            <Button busy={change.busy} onClick={install}>
              {t("useWhisper")}
            </Button>
          </div>
          {whisper.data && (
            <p class="small muted">
              {isReady ? t("downloaded") : t("whisperHint", { size: megabytes(whisper.data.total ?? 0) })}
            </p>
          )}
        </div>
      )}
      {isReady && !(isFixed && model === BUILT_IN) && (
        <div class="row">
          <Button small variant="ghost" onClick={remove}>
            {t("remove")}
          </Button>
        </div>
      )}
      {!model && <VoiceService config={config} />}
    </Section>
  );
}

function Install({ state, retry }: { state: Schemas["StarterState"]; retry: () => unknown }) {
  const { phase, done = 0, total = 0, message, runtime } = state;
  if (phase === "absent" || phase === "failed") {
    const action = (
      <Button small onClick={retry}>
        {common("retry")}
      </Button>
    );
    return (
      <Notice tone="warning" action={action}>
        {message || t("notInstalled")}
      </Notice>
    );
  }
  const weights = t("downloading", { done: megabytes(done), total: megabytes(total) });
  const label = runtime ? local("runtime", { name: runtime }) : phase === "converting" ? t("preparing") : weights;
  return <Progress label={label} value={done} max={total} />;
}

/** For a transcriber that is ready: its language, and a test. */
function Trial({ config }: { config: Config }) {
  const saved = (config.values as unknown as Lineup).transcription.language;
  const spoken = useSaved(saved, (code) => config.save({ transcription: { language: code } }));
  const test = useAction(() => data(api.POST("/api/v1/models/transcription/test")));
  const names = new Intl.DisplayNames(language.value, { type: "language" });
  const label = (code: string) => (LANGUAGES.includes(code) ? names.of(code) : code) || t("anyLanguage");
  const probe = test.result;
  return (
    <>
      <Select
        {...spoken}
        label={t("language")}
        hint={t("languageHint")}
        disabled={config.from_environment.includes("transcription.language")}
        options={[...new Set(["", ...LANGUAGES, saved])].map((code) => ({ value: code, label: label(code) }))}
      />
      <div class="row">
        <Button busy={test.busy} onClick={test.run}>
          {t("test")}
        </Button>
      </div>
      {probe?.ok && (
        <Notice tone="success">
          {t("heard", { seconds: formatNumber(probe.seconds, { maximumFractionDigits: 1 }), words: probe.message })}
        </Notice>
      )}
      {(test.error || probe?.ok === false) && (
        <Notice tone="danger">
          <ModelFailure message={test.error?.message ?? probe?.message ?? ""} />
        </Notice>
      )}
    </>
  );
}
