import { signal } from "@preact/signals";
import { Sprout } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, data, type Schemas } from "@/api/client";
import { announce, follow, useQuery } from "@/api/live";
import { Badge, Button, Notice, Progress, Segmented } from "@/components";
import { t as local } from "@/features/models/localStrings";
import { t } from "@/features/models/strings";
import { formatNumber, language } from "@/i18n";
import { common } from "@/i18n/common";
import { attempt, useAction } from "@/lib/action";

const POLL_MS = 1000;

export const starter = signal<Schemas["StarterState"]>();
export const isInstalling = () => starter.value?.phase === "downloading" || starter.value?.phase === "converting";

let poll: number | undefined;

// Another tab may begin an install. Only the owner's page has ever read its state.
follow(["any"], () => starter.value && watchStarter());

/** Reads how far the install has come, and goes on doing so until it ends. */
export async function watchStarter(): Promise<void> {
  const wasInstalling = isInstalling();
  starter.value = await data(api.GET("/api/v1/models/starter")).catch(() => starter.value);
  clearTimeout(poll);
  if (isInstalling()) poll = setTimeout(watchStarter, POLL_MS);
  else if (wasInstalling) announce();
}

type StarterName = Schemas["StarterOffer"]["name"];

/** With no name, the one that is in use. */
async function install(name?: StarterName): Promise<void> {
  await api.POST("/api/v1/models/starter", { params: { query: { name } } });
  await watchStarter();
  announce();
}

const gigabytes = (bytes: number) =>
  formatNumber(bytes / 1e9, { style: "unit", unit: "gigabyte", minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** An install that is under way or has failed. */
export function StarterProgress() {
  if (!starter.value) return null;
  const { phase, done = 0, total = 0, message, runtime } = starter.value;
  if (phase === "failed") {
    const retry = (
      <Button small onClick={() => attempt(install)}>
        {common("retry")}
      </Button>
    );
    return (
      <Notice tone="danger" action={retry}>
        {t("starterFailed")} {message}
      </Notice>
    );
  }
  if (!isInstalling()) return null;
  const weights = t("downloading", { done: gigabytes(done), total: gigabytes(total) });
  const label = runtime ? local("runtime", { name: runtime }) : phase === "converting" ? t("converting") : weights;
  return (
    <div class="row starter-progress">
      <div class="grow">
        <Progress label={label} value={done} max={total} />
      </div>
      <Button small onClick={() => attempt(() => api.DELETE("/api/v1/models/starter").then(watchStarter))}>
        {t("stop")}
      </Button>
    </div>
  );
}

export function StarterCard({ onChosen }: { onChosen: () => unknown }) {
  const offers = useQuery(() => data(api.GET("/api/v1/models/starters")), [], ["any"]).data ?? [];
  const [picked, setPicked] = useState<StarterName>();
  const offer = offers.find((each) => (picked ? each.name === picked : each.default));
  const choose = useAction(() => install(picked).then(onChosen));
  const sizeOf = (name: StarterName) => (name === "starter" ? "smaller" : "larger");
  const speaksTheirs = language.value === "en";
  return (
    <div class="card stack starter">
      <div class="stack tight">
        <div class="row wrap tight">
          <Sprout size={19} aria-hidden />
          <strong>{t("starter")}</strong>
          <Badge tone="warning">{t("starterLimits")}</Badge>
        </div>
        {offer && (
          <p class="small muted">
            {offer.downloaded
              ? t("starterReady")
              : t("starterHint", { model: offer.title, size: gigabytes(offer.download_bytes) })}
          </p>
        )}
      </div>
      {offer && !isInstalling() && (
        <Segmented
          label={local("size")}
          hint={local(`${sizeOf(offer.name)}Hint`)}
          value={offer.name}
          options={offers.map(({ name }) => ({ value: name, label: local(sizeOf(name)) }))}
          onChange={setPicked}
        />
      )}
      {offer?.fits === false && <Notice tone="warning">{local("tooLarge")}</Notice>}
      {!speaksTheirs && (
        <Notice tone="warning">{t(offer?.name === "starter-3b" ? "starterHalting" : "starterForeign")}</Notice>
      )}
      {choose.error && <Notice tone="danger">{choose.error.message}</Notice>}
      <StarterProgress />
      {!isInstalling() && (
        <Button variant={speaksTheirs ? "primary" : "secondary"} busy={choose.busy} onClick={choose.run}>
          {t("useStarter")}
        </Button>
      )}
    </div>
  );
}
