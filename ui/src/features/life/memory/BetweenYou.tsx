import { Pencil, Trash2 } from "lucide-preact";
import { api, type Schemas } from "@/api/client";
import { confirm, Field, IconButton, Slider, UnsavedBar } from "@/components";
import { characterPath } from "@/features/characters/presence";
import { chatPath } from "@/features/chat/actions";
import { Sources } from "@/features/life/memory/Sources";
import { t } from "@/features/life/memory/strings";
import { DraftDialog, Item, Shelf } from "@/features/life/parts";
import { common } from "@/i18n/common";
import { attempt } from "@/lib/action";
import { keptEdits, useDraft } from "@/lib/draft";
import { useEditing } from "@/lib/editing";
import { formatWhen } from "@/lib/time";

type Standing = Schemas["HowThingsStand"];

const STANDING = "/api/v1/chats/{chat_id}/standing";
const editName = ({ chat_id }: Standing) => `chat.${chat_id}.standing`;

interface BetweenYouProps {
  characterId: number;
  name: string;
  relationship: Schemas["Relationship"];
  reload: () => Promise<void>;
}

export function BetweenYou({ characterId: id, name, relationship, reload }: BetweenYouProps) {
  const [correcting, setCorrecting] = useEditing(relationship.standings, editName);
  const draft = useDraft(
    { closeness: Math.round(relationship.closeness) },
    {
      keep: `memory.${id}.closeness`,
      save: (body) =>
        api.PATCH("/api/v1/characters/{character_id}/relationship", { ...characterPath(id), body }).then(reload),
    },
  );
  const { closeness } = draft.value;

  async function dismiss(standing: Standing) {
    const body = [t("standingGoes"), standing.sources.length > 0 && `${t("episodeLoses")} ${t("messagesStay")}`];
    const question = { title: t("dismissTitle", { about: standing.text }), body: body.filter(Boolean).join(" ") };
    if (!(await confirm({ ...question, action: common("delete") }))) return;
    await api.DELETE(STANDING, chatPath(standing.chat_id));
    keptEdits(editName(standing)).value = {};
    await reload();
  }

  return (
    <Shelf title={t("betweenYou")}>
      <Slider
        label={t("closeness")}
        hint={t("closenessHint")}
        error={draft.error?.message}
        min={0}
        max={100}
        value={closeness}
        text={draft.unsaved ? String(closeness) : `${relationship.closeness_text} · ${closeness}`}
        onInput={(closeness) => draft.change({ closeness })}
      />
      {draft.unsaved && <UnsavedBar draft={draft} />}
      {relationship.standings.length === 0 && <p class="muted small">{t("settled")}</p>}
      <ul class="shelf-list plain-list">
        {relationship.standings.map((standing) => (
          <Item
            key={standing.chat_id}
            text={standing.text}
            actions={(textId) => (
              <>
                <IconButton
                  small
                  icon={Pencil}
                  label={t("correct")}
                  aria-describedby={textId}
                  onClick={() => setCorrecting(standing)}
                />
                <IconButton
                  small
                  icon={Trash2}
                  label={common("delete")}
                  aria-describedby={textId}
                  onClick={() => attempt(() => dismiss(standing))}
                />
              </>
            )}
          >
            <p class="memory-details muted">
              <Sources sources={standing.sources} />
              <span>{t("standsUntil", { when: formatWhen(standing.until) })}</span>
              {standing.chat !== name && <span>{t("inChat", standing)}</span>}
            </p>
          </Item>
        ))}
      </ul>
      {typeof correcting === "object" && (
        <StandingForm standing={correcting} onSaved={reload} onClose={() => setCorrecting(undefined)} />
      )}
    </Shelf>
  );
}

interface StandingFormProps {
  standing: Standing;
  onSaved: () => Promise<void>;
  onClose: () => void;
}

function StandingForm({ standing, onSaved, onClose }: StandingFormProps) {
  const draft = useDraft(
    { text: standing.text },
    {
      keep: editName(standing),
      save: (body) =>
        api
          .PATCH(STANDING, { ...chatPath(standing.chat_id), body })
          .then(onSaved)
          .then(onClose),
    },
  );
  return (
    <DraftDialog title={t("correctTitle")} draft={draft} onClose={onClose}>
      <Field label={t("standing")} hint={standing.sources.length > 0 && t("correctHint")} error={draft.error?.message}>
        <input
          required
          autofocus
          value={draft.value.text}
          onInput={(event) => draft.change({ text: event.currentTarget.value })}
        />
      </Field>
    </DraftDialog>
  );
}
