import { Copy } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, data, type Schemas } from "@/api/client";
import { useQuery } from "@/api/live";
import { Button, Field, IconButton, Notice, Section, Segmented, toast } from "@/components";
import { t } from "@/features/apps/strings";
import { common } from "@/i18n/common";
import { attempt, useAction } from "@/lib/action";
import { stored } from "@/lib/stored";
import { formatWhen } from "@/lib/time";
import "./apps.css";

type App = "sillytavern" | "other";
/** The chosen app, and the address of each. */
const USUAL = { app: "sillytavern" as App, sillytavern: "http://127.0.0.1:8000", other: "" };
const NAMES = { sillytavern: "SillyTavern", other: "Chat app" };

export function ConnectApp() {
  const tokens = useQuery(() => data(api.GET("/api/v1/me/tokens")), [], ["any"]);
  const [made, setMade] = useState<Schemas["NewToken"]>();
  const choices = stored("connectApp", USUAL);
  const choose = (changes: Partial<typeof USUAL>) => {
    choices.value = { ...choices.value, ...changes };
  };
  const { app, [app]: origin } = choices.value;
  const isTavern = app === "sillytavern";

  const making = useAction(async () => {
    const body = { name: NAMES[app], origin: origin.trim() || null };
    const key = await data(api.POST("/api/v1/me/tokens", { body }));
    await tokens.reload();
    setMade(key);
  });

  function makeKey(event: Event) {
    event.preventDefault();
    making.run();
  }

  const forApps = tokens.data?.filter((key) => key.app_request_at || Object.values(NAMES).includes(key.name)) ?? [];
  const shown = made && forApps.some(({ id }) => id === made.id) && made.name === NAMES[app] && made;
  return (
    <>
      <Section title={t("title")} hint={t("hint")}>
        <Segmented
          label={t("app")}
          value={app}
          options={[
            { value: "sillytavern", label: "SillyTavern" },
            { value: "other", label: t("otherApp") },
          ]}
          onChange={(chosen) => choose({ app: chosen })}
        />
        <ol class="apps-steps">
          {isTavern && (
            <li>
              <p>{t("install")}</p>
              <ToCopy label={t("extension")} value={`${location.origin}/sillytavern/dayloom.git`} />
            </li>
          )}
          <li>
            <p>{t(isTavern ? "makeTavernKey" : "makeOtherKey")}</p>
            <form class="field-with-button" onSubmit={makeKey}>
              <Field
                label={t(isTavern ? "origin" : "otherOrigin")}
                hint={t(isTavern ? "originHint" : "otherOriginHint")}
                error={making.error?.message}
              >
                <input
                  required={isTavern}
                  inputMode="url"
                  maxLength={500}
                  value={origin}
                  onInput={(event) => choose({ [app]: event.currentTarget.value })}
                />
              </Field>
              <Button type="submit" variant={shown ? "secondary" : "primary"} busy={making.busy}>
                {t("makeKey")}
              </Button>
            </form>
          </li>
          <li>
            <p>{t(isTavern ? "connectTavern" : "connectOther")}</p>
            <ToCopy label={t("address")} value={`${location.origin}/v1`} />
            {shown && <ToCopy label={t("key")} hint={t("keyHint")} value={shown.token} />}
          </li>
          <li>
            <p>{t(isTavern ? "chatTavern" : "chatOther")}</p>
          </li>
        </ol>
      </Section>
      {tokens.error && <Notice tone="danger">{tokens.error.message}</Notice>}
      {forApps.length > 0 && (
        <Section title={t("keys")} hint={t("keysHint")}>
          {[...forApps].reverse().map(({ id, name, origin, app_request_at: at }) => (
            <Notice key={id} tone={at ? "success" : "info"}>
              <strong class="apps-key">{origin ? `${name} · ${origin}` : name}</strong>
              <p>{at ? t("arrived", { when: formatWhen(at) }) : t("waiting")}</p>
            </Notice>
          ))}
        </Section>
      )}
    </>
  );
}

function ToCopy({ label, hint, value }: { label: string; hint?: string; value: string }) {
  const copy = () => attempt(() => navigator.clipboard.writeText(value).then(() => toast(common("copied"))));
  return (
    <div class="field-with-button">
      <Field label={label} hint={hint}>
        <input readOnly value={value} onFocus={(event) => event.currentTarget.select()} />
      </Field>
      {isSecureContext && <IconButton icon={Copy} label={t("copy", { label })} onClick={copy} />}
    </div>
  );
}
