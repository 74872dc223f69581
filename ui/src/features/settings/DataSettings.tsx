import { LogOut } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, data, type Schemas } from "@/api/client";
import { useQuery } from "@/api/live";
import { me } from "@/api/state";
import { Button, confirm, Field, Section } from "@/components";
import { YourData } from "@/features/data/YourData";
import { stopNotifications } from "@/features/push/device";
import { t } from "@/features/settings/strings";
import { attempt } from "@/lib/action";
import { useDraft } from "@/lib/draft";
import { forgetStored } from "@/lib/stored";
import { formatDay } from "@/lib/time";

function startOver(): void {
  forgetStored();
  location.assign("/");
}

async function signOut(): Promise<void> {
  await stopNotifications();
  await api.DELETE("/api/v1/session");
  startOver();
}

export function DataSettings() {
  return (
    <>
      <Tokens />
      <YourData onErased={startOver} />
      {me.value.signed_in && (
        <div class="row">
          <Button icon={LogOut} onClick={() => attempt(signOut)}>
            {t("signOut")}
          </Button>
        </div>
      )}
    </>
  );
}

function Tokens() {
  const tokens = useQuery(() => data(api.GET("/api/v1/me/tokens")), [], ["any"]);
  const [made, setMade] = useState<Schemas["NewToken"]>();

  async function create(body: { name: string }) {
    const token = await data(api.POST("/api/v1/me/tokens", { body }));
    await tokens.reload();
    setMade(token);
  }
  const draft = useDraft({ name: "" }, { keep: "me.token", save: create });
  const revoked = !tokens.error && !tokens.data?.some(({ id }) => id === made?.id);

  async function revoke(token: Schemas["Token"]) {
    if (!(await confirm({ title: t("revokeNamed", token), body: t("revokeBody"), action: t("revoke") }))) return;
    await api.DELETE("/api/v1/me/tokens/{token_id}", { params: { path: { token_id: token.id } } });
    await tokens.reload();
  }

  return (
    <Section title={t("tokens")} hint={t("tokensHint")}>
      {tokens.data?.map((token) => (
        <div key={token.id} class="row">
          <div class="grow">
            <p class="truncate">
              <strong>{token.name}</strong>
            </p>
            {token.origin && <p class="small muted truncate">{token.origin}</p>}
          </div>
          <span class="small muted">{formatDay(token.created_at)}</span>
          <Button small aria-label={t("revokeNamed", token)} onClick={() => attempt(() => revoke(token))}>
            {t("revoke")}
          </Button>
        </div>
      ))}
      {made && !revoked && (
        <Field label={t("newToken")} hint={t("newTokenHint")}>
          <input readOnly value={made.token} onFocus={(event) => event.currentTarget.select()} />
        </Field>
      )}
      <form
        class="field-with-button"
        onSubmit={(event) => {
          event.preventDefault();
          draft.save();
        }}
      >
        <Field
          label={t("tokenName")}
          hint={
            <a href="/api/docs" target="_blank" rel="noopener">
              {t("apiDocs")}
            </a>
          }
          error={(draft.error ?? tokens.error)?.message}
        >
          <input
            required
            maxLength={100}
            value={draft.value.name}
            onInput={(event) => draft.change({ name: event.currentTarget.value })}
          />
        </Field>
        <Button type="submit" busy={draft.busy}>
          {t("createToken")}
        </Button>
      </form>
    </Section>
  );
}
