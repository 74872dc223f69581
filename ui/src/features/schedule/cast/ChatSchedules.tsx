import { ChevronRight, RefreshCw, Sparkles } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Schemas } from "@/api/client";
import { useQuery } from "@/api/live";
import { editMe, me } from "@/api/state";
import { Avatar, Button, SavedField } from "@/components";
import { BatchReport } from "@/features/schedule/cast/BatchReport";
import { running, startBatch } from "@/features/schedule/cast/batch";
import { t } from "@/features/schedule/cast/strings";
import { scheduleOf } from "@/features/schedule/editor/requests";
import { ScheduleEditor } from "@/features/schedule/editor/ScheduleEditor";
import "./cast.css";

/** The part of Chat Settings that is under the Schedules switch. */
export function ChatSchedules({ chat }: { chat: Schemas["Chat"] }) {
  const [editing, setEditing] = useState<number>();
  const edited = chat.characters.find((member) => member.id === editing);
  const missing = chat.characters.filter((member) => !member.has_routine);
  const hasModel = me.value.has_model;

  return (
    <div class="stack">
      <div class="row">
        <p class="field-hint grow">{t(hasModel ? (missing.length ? "generateHint" : "regenerateHint") : "noModel")}</p>
        <Button
          small
          icon={missing.length ? Sparkles : RefreshCw}
          busy={running.value}
          disabled={!hasModel}
          onClick={() => startBatch(missing.length ? missing : chat.characters)}
        >
          {t(missing.length ? "generate" : "regenerate")}
        </Button>
      </div>
      <BatchReport about={chat.characters} />
      <fieldset class="field">
        <legend>{t("editSchedules")}</legend>
        <div class="cast-members">
          {chat.characters.map((member) => (
            <MemberRow key={member.id} member={member} onEdit={() => setEditing(member.id)} />
          ))}
        </div>
      </fieldset>
      <SavedField
        label={t("preferences")}
        hint={t("preferencesHint")}
        rows={3}
        keep="schedulePreferences"
        placeholder={t("preferencesExample")}
        value={me.value.schedule_preferences}
        onSave={(schedule_preferences) => editMe({ schedule_preferences })}
      />
      {edited && <ScheduleEditor characterId={edited.id} chatId={chat.id} onClose={() => setEditing(undefined)} />}
    </div>
  );
}

function MemberRow({ member, onEdit }: { member: Schemas["CharacterSummary"]; onEdit: () => void }) {
  const saved = useQuery(scheduleOf(member.id).load, [member.id], [`character:${member.id}`]).data;
  const count = saved?.draft.days.filter((blocks) => blocks.length > 0).length ?? 0;
  return (
    <button type="button" class="row" onClick={onEdit}>
      <Avatar name={member.name} src={member.avatar} size={30} />
      <b class="grow truncate">{member.name}</b>
      {saved && (
        <span class={saved.exists ? "small muted" : "small cast-create"}>
          {saved.exists ? t("daysScheduled", { count }) : t("create")}
        </span>
      )}
      <ChevronRight size={16} class="muted" aria-hidden />
    </button>
  );
}
