import { useLayoutEffect } from "preact/hooks";
import { editMe, me } from "@/api/state";
import { Button, Field, Notice, ZoneSelect } from "@/components";
import { chatWith, ModelPicker } from "@/features/models/ModelPicker";
import { LanguageChoice, QuietHours } from "@/features/profile/fields";
import { t as profile } from "@/features/profile/strings";
import { Doorway } from "@/features/welcome/Doorway";
import { t } from "@/features/welcome/strings";
import { browserLanguage, language } from "@/i18n";
import { common } from "@/i18n/common";
import { attempt } from "@/lib/action";
import { useBack } from "@/lib/back";
import { useDraft } from "@/lib/draft";
import { stored } from "@/lib/stored";
import { browserZone } from "@/lib/time";

export function FirstRun() {
  const needsModel = me.value.owner && !me.value.has_model;
  const step = stored<"profile" | "model">("firstRun.step", "profile");
  // Until the first step is saved, the server has only stand-ins for these.
  const introduced = stored("firstRun.introduced", false);
  const known = introduced.value ? me.value : { name: "", zone: browserZone, language: browserLanguage() };
  const saved = { name: known.name, zone: known.zone, language: known.language, quiet_hours: me.value.quiet_hours };

  const draft = useDraft(saved, {
    keep: "firstRun",
    async save(profile) {
      await editMe({ ...profile, onboarded: !needsModel });
      introduced.value = true;
      step.value = "model";
    },
  });
  const { name, zone, quiet_hours, language: chosen } = draft.value;
  useLayoutEffect(() => {
    language.value = chosen;
  }, [chosen]);
  const finish = () => editMe({ onboarded: true });
  function back() {
    step.value = "profile";
  }
  useBack(step.value === "model", back);

  if (step.value === "model") {
    return (
      <Doorway title={t("modelTitle")} hint={t("modelHint")}>
        <ModelPicker onChoose={(choice) => chatWith(choice).then(finish)} onStarter={finish} />
        <div class="row doorway-foot">
          <Button variant="ghost" onClick={back}>
            {common("back")}
          </Button>
          <Button variant="ghost" onClick={() => attempt(finish)}>
            {t("later")}
          </Button>
        </div>
      </Doorway>
    );
  }
  return (
    <Doorway title={t("welcome")} hint={t("tagline")}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          draft.save();
        }}
      >
        <LanguageChoice value={chosen} onSave={async (language) => draft.change({ language })} />
        <Field label={profile("name")} hint={profile("nameHint")}>
          <input
            required
            autofocus
            maxLength={100}
            autocomplete="nickname"
            value={name}
            onInput={(event) => draft.change({ name: event.currentTarget.value })}
          />
        </Field>
        <ZoneSelect label={profile("zone")} value={zone} onChange={(zone) => draft.change({ zone })} />
        <QuietHours value={quiet_hours} onSave={async (quiet_hours) => draft.change({ quiet_hours })} />
        {draft.error && <Notice tone="danger">{draft.error.message}</Notice>}
        <Button type="submit" variant="primary" busy={draft.busy}>
          {needsModel ? common("next") : t("begin")}
        </Button>
      </form>
    </Doorway>
  );
}
