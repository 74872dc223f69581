import { Plus, Trash2 } from "lucide-preact";
import { api, data, type Schemas } from "@/api/client";
import { reloadCharacters } from "@/api/state";
import { Button, Field, IconButton, Section, Segmented, Slider, toast, ZoneSelect } from "@/components";
import { CountrySelect, WordsField } from "@/features/characters/fields";
import { Lore } from "@/features/characters/Lore";
import { Picture, savePicture } from "@/features/characters/Picture";
import { characterPath } from "@/features/characters/presence";
import { t } from "@/features/characters/strings";
import { common } from "@/i18n/common";
import { attempt } from "@/lib/action";
import { keptEdits, useDraft } from "@/lib/draft";
import { replace } from "@/lib/route";

/** `key` goes with a new character, so that saving them again after a lost answer cannot make them twice. */
type Edits = Schemas["CharacterPatch"] & { picture?: string; key?: string };
type Prose =
  | "description"
  | "personality"
  | "scenario"
  | "first_mes"
  | "mes_example"
  | "system_prompt"
  | "post_history_instructions"
  | "depth_prompt"
  | "creator_notes";

const draftName = (id: number | "new") => `card.${id}`;
export const editsOf = (id: number) => keptEdits<Edits>(draftName(id));

const LIVES = ["improvised", "routine"] as const;

/** Edits lie over the saved card until Save, and are kept in the browser meanwhile. Only they are sent. */
export function CharacterForm({ saved, reload }: { saved?: Schemas["Character"]; reload?: () => Promise<void> }) {
  async function save(_: Edits, { picture, key, ...body }: Edits) {
    const { id } = await data(
      saved
        ? api.PATCH("/api/v1/characters/{character_id}", { ...characterPath(saved.id), body })
        : api.POST("/api/v1/characters", {
            params: { header: { "idempotency-key": key } },
            body: { ...body, name: body.name ?? "" },
          }),
    );
    // A new character is there by now, so a picture that fails moves to their draft: Save must not make them twice.
    const failed = picture && !saved && !(await attempt(() => savePicture(id, picture).then(() => true)));
    if (failed) editsOf(id).value = { picture };
    if (picture && saved) await savePicture(id, picture);
    await Promise.all([reload?.(), reloadCharacters()]);
    if (!failed) toast(common("saved"));
    if (!saved) replace(`/characters/${id}/card`);
  }

  const draft = useDraft<Edits>({ ...saved, picture: "" }, { save, keep: draftName(saved?.id ?? "new") });
  const { value: card, unsaved: edited, discard } = draft;
  const change = (changes: Edits) => draft.change({ ...changes, key: undefined });
  const { life = "improvised", alternate_greetings: greetings = [] } = card;

  const prose = (field: Prose, rows: number, hint?: string) => (
    <Field label={t(field)} hint={hint}>
      <textarea
        rows={rows}
        value={card[field] ?? ""}
        onInput={(event) => change({ [field]: event.currentTarget.value })}
      />
    </Field>
  );

  return (
    <form
      class="stack character-form"
      onSubmit={(event) => {
        event.preventDefault();
        if (!saved && !card.key) draft.change({ key: crypto.getRandomValues(new Uint32Array(4)).join("-") });
        draft.save();
      }}
    >
      <Section title={t("who")}>
        <Picture
          name={card.name ?? ""}
          saved={saved}
          waiting={card.picture ?? ""}
          onWaiting={(picture) => change({ picture })}
        />
        <Field label={t("name")}>
          <input
            required
            maxLength={200}
            value={card.name ?? ""}
            onInput={(event) => change({ name: event.currentTarget.value })}
          />
        </Field>
        {prose("description", 6, t("macros", { char: "{{char}}", user: "{{user}}" }))}
        {prose("personality", 2)}
        {prose("scenario", 2)}
        {prose("first_mes", 3)}
      </Section>

      <Section title={t("theirLife")}>
        <div class="stack tight">
          <Segmented
            label={t("life")}
            value={life}
            options={LIVES.map((value) => ({ value, label: t(value) }))}
            onChange={(life) => change({ life })}
          />
          <p class="field-hint">{t(`${life}Hint`)}</p>
        </div>
        <Slider
          label={t("talkativeness")}
          min={0}
          max={100}
          value={card.talkativeness ?? 50}
          onInput={(talkativeness) => change({ talkativeness })}
        />
        <div class="columns">
          <ZoneSelect
            label={t("zone")}
            unset={t("sameZone")}
            value={card.own_zone ?? null}
            onChange={(zone) => change({ own_zone: zone || null })}
          />
          <CountrySelect value={card.country ?? null} onChange={(country) => change({ country })} />
        </div>
        <WordsField
          label={t("aliases")}
          hint={t("aliasesHint")}
          words={card.aliases}
          onChange={(aliases) => change({ aliases })}
        />
      </Section>

      <Lore
        entries={card.lore ?? []}
        characterId={saved?.id}
        unsaved={"lore" in draft.edits}
        onChange={(lore) => change({ lore })}
      />

      <details>
        <summary>{t("advanced")}</summary>
        <div class="card stack">
          <Field label={t("nickname")}>
            <input value={card.nickname ?? ""} onInput={(event) => change({ nickname: event.currentTarget.value })} />
          </Field>
          <Greetings greetings={greetings} onChange={(alternate_greetings) => change({ alternate_greetings })} />
          {prose("mes_example", 5)}
          {prose("system_prompt", 3)}
          {prose("post_history_instructions", 3)}
          {prose("depth_prompt", 2)}
          {prose("creator_notes", 3)}
          <WordsField label={t("tags")} words={card.tags} onChange={(tags) => change({ tags })} />
        </div>
      </details>

      {(edited || !saved) && (
        <div class="row save-bar">
          <span class={`grow small ${draft.error ? "field-error" : "muted"}`} role="status">
            {draft.error?.message ?? (edited && t("unsaved"))}
          </span>
          {edited && <Button onClick={discard}>{t("discard")}</Button>}
          <Button type="submit" variant="primary" busy={draft.busy}>
            {common("save")}
          </Button>
        </div>
      )}
    </form>
  );
}

function Greetings({ greetings, onChange }: { greetings: string[]; onChange: (greetings: string[]) => void }) {
  return (
    <>
      {greetings.map((greeting, index) => (
        <div key={index} class="field-with-button">
          <Field label={t("alternateGreeting", { number: index + 1 })}>
            <textarea
              rows={3}
              value={greeting}
              onInput={(event) => onChange(greetings.with(index, event.currentTarget.value))}
            />
          </Field>
          <IconButton icon={Trash2} label={common("remove")} onClick={() => onChange(greetings.toSpliced(index, 1))} />
        </div>
      ))}
      <div class="row">
        <Button small icon={Plus} onClick={() => onChange([...greetings, ""])}>
          {t("addGreeting")}
        </Button>
      </div>
    </>
  );
}
