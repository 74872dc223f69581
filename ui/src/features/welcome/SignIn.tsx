import { useEffect, useState } from "preact/hooks";
import { type ApiError, api } from "@/api/client";
import { Button, Field } from "@/components";
import { Doorway } from "@/features/welcome/Doorway";
import { t } from "@/features/welcome/strings";
import { useAction } from "@/lib/action";
import { setStoredAside } from "@/lib/stored";

/** A tab that signs in stores whose data it has, and its cookie serves this one too. Returns how to stop. */
function followOtherTabs(): () => void {
  async function enter({ newValue }: StorageEvent) {
    if (newValue !== null && (await api.GET("/api/v1/me").catch(() => false))) location.reload();
  }
  addEventListener("storage", enter);
  return () => removeEventListener("storage", enter);
}

export function SignIn() {
  const [password, setPassword] = useState("");
  // Whether the session ran out or the data was deleted cannot be told from here, so drafts wait in this tab only.
  useEffect(setStoredAside, []);
  useEffect(followOtherTabs, []);
  const signIn = useAction(async () => {
    await api.POST("/api/v1/session", { body: { password } });
    location.reload();
  });
  const error = signIn.error as ApiError | undefined;
  return (
    <Doorway title="Dayloom" hint={t("signInHint")}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          signIn.run();
        }}
      >
        <Field label={t("password")} error={error?.status === 401 ? t("wrongPassword") : error?.message}>
          <input
            type="password"
            required
            autofocus
            autocomplete="current-password"
            value={password}
            onInput={(event) => setPassword(event.currentTarget.value)}
          />
        </Field>
        <Button type="submit" variant="primary" busy={signIn.busy}>
          {t("signIn")}
        </Button>
      </form>
    </Doorway>
  );
}
