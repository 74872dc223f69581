import { Pencil, Trash2 } from "lucide-preact";
import { type ApiError, api, type Schemas } from "@/api/client";
import { type Chat, chats } from "@/api/state";
import { confirm, Field, IconButton, Select } from "@/components";
import { chatPath } from "@/features/chat/actions";
import { Sources } from "@/features/life/memory/Sources";
import { t } from "@/features/life/memory/strings";
import { DraftDialog, Item, Shelf } from "@/features/life/parts";
import { common } from "@/i18n/common";
import { attempt } from "@/lib/action";
import { keptEdits, useDraft } from "@/lib/draft";
import { useEditing } from "@/lib/editing";
import { formatDay, formatInstant, formatTime, formatWhen, isoDate, userZone } from "@/lib/time";

type Thread = Schemas["OpenThread"];

const THREAD = "/api/v1/chats/{chat_id}/threads/{thread_id}";
const threadPath = ({ chat_id, id }: Thread) => ({ params: { path: { chat_id, thread_id: id } } });
const editName = ({ chat_id, id }: Thread) => `chat.${chat_id}.thread.${id}`;

function whenOf({ at, day }: Thread): string {
  if (at) return `${formatDay(at)} ${formatTime(at)}`;
  // A bare date is read as midnight in UTC.
  return day ? formatInstant(day, { weekday: "long", month: "short", day: "numeric" }, "UTC") : t("noTime");
}

interface ComingUpProps {
  characterId: number;
  name: string;
  relationship: Schemas["Relationship"];
  reload: () => Promise<void>;
}

export function ComingUp({ characterId, name, relationship: { threads, promises }, reload }: ComingUpProps) {
  const [form, setForm] = useEditing(threads, editName);
  const theirs = chats.value.filter(
    (chat) => chat.kind !== "room" && chat.characters.some(({ id }) => id === characterId),
  );
  const where = (chat: string) => chat !== name && <span>{t("inChat", { chat })}</span>;

  async function dismiss(thread: Thread) {
    const body = [t("dismissBody"), thread.sources.length > 0 && `${t("episodeLoses")} ${t("messagesStay")}`];
    const question = { title: t("dismissTitle", thread), body: body.filter(Boolean).join(" ") };
    if (!(await confirm({ ...question, action: common("delete") }))) return;
    await api.DELETE(THREAD, threadPath(thread));
    keptEdits(editName(thread)).value = {};
    await reload();
  }

  async function cancel({ id, chat_id, about }: Schemas["PromisedMessage"]) {
    const question = { title: t("dismissTitle", { about }), body: t("cancelPromiseBody") };
    if (!(await confirm({ ...question, action: common("delete") }))) return;
    await api.DELETE("/api/v1/chats/{chat_id}/promises/{promise_id}", {
      params: { path: { chat_id, promise_id: id } },
    });
    await reload();
  }

  const deleteButton = (id: string, remove: () => Promise<void>) => (
    <IconButton small icon={Trash2} label={common("delete")} aria-describedby={id} onClick={() => attempt(remove)} />
  );

  return (
    <Shelf title={t("comingUp")} onAdd={theirs.length > 0 ? () => setForm("new") : undefined}>
      {threads.length + promises.length === 0 && <p class="muted">{t("nothingComing", { name })}</p>}
      <ul class="shelf-list plain-list">
        {threads.map((thread) => (
          <Item
            key={editName(thread)}
            text={thread.about}
            actions={(id) => (
              <>
                <IconButton
                  small
                  icon={Pencil}
                  label={t("correct")}
                  aria-describedby={id}
                  onClick={() => setForm(thread)}
                />
                {deleteButton(id, () => dismiss(thread))}
              </>
            )}
          >
            <p class="small">
              {whenOf(thread)}
              {thread.follow_up_at && (
                <span class="muted"> · {t("willAsk", { when: formatWhen(thread.follow_up_at) })}</span>
              )}
            </p>
            <p class="memory-details muted">
              <Sources sources={thread.sources} />
              {where(thread.chat)}
            </p>
          </Item>
        ))}
        {promises.map((promise) => (
          <Item
            key={`${promise.chat_id}.${promise.id}`}
            text={promise.about}
            actions={(id) => deleteButton(id, () => cancel(promise))}
          >
            <p class="small">{t("promised", { when: formatWhen(promise.at) })}</p>
            <p class="memory-details muted">
              <Sources sources={promise.sources} />
              {where(promise.chat)}
            </p>
          </Item>
        ))}
      </ul>
      {form && (
        <ThreadForm
          thread={form === "new" ? undefined : form}
          characterId={characterId}
          choices={theirs}
          onSaved={reload}
          onClose={() => setForm(undefined)}
        />
      )}
    </Shelf>
  );
}

interface ThreadFormProps {
  thread?: Thread;
  characterId: number;
  /** The chats that a new one may be in. */
  choices: Chat[];
  onSaved: () => Promise<void>;
  onClose: () => void;
}

function ThreadForm({ thread, characterId, choices, onSaved, onClose }: ThreadFormProps) {
  const usual = choices.find(({ kind }) => kind === "direct") ?? choices[0];
  const draft = useDraft(
    {
      chat: thread?.chat_id ?? usual?.id ?? 0,
      about: thread?.about ?? "",
      day: thread?.at ? isoDate(thread.at) : (thread?.day ?? ""),
      time: thread?.at ? formatTime(thread.at) : "",
    },
    {
      keep: thread ? editName(thread) : `memory.${characterId}.thread`,
      async save({ chat, about, day, time }, edits) {
        const typed = time ? { at: `${day}T${time}:00` } : { day: day || null };
        // A time that was not touched goes back as it came: its seconds would otherwise count as a move.
        const moved = !thread || "day" in edits || "time" in edits;
        const body = { about, ...(moved ? typed : { at: thread.at, day: thread.day }) };
        if (thread) await api.PUT(THREAD, { ...threadPath(thread), body });
        else await api.POST("/api/v1/chats/{chat_id}/threads", { ...chatPath(chat), body });
        await onSaved();
        onClose();
      },
    },
  );
  const { chat, about, day, time } = draft.value;
  const aboutTime = ["at", "day"].includes((draft.error as ApiError | undefined)?.field ?? "");
  const typing = (field: "about" | "day" | "time") => (event: { currentTarget: HTMLInputElement }) =>
    draft.change({ [field]: event.currentTarget.value });

  return (
    <DraftDialog title={t("threadTitle")} draft={draft} onClose={onClose}>
      <Field
        label={t("threadAbout")}
        hint={thread?.sources.length ? t("correctHint") : t("threadAboutHint")}
        error={aboutTime ? undefined : draft.error?.message}
      >
        <input required autofocus value={about} onInput={typing("about")} />
      </Field>
      <div class="columns">
        <Field label={t("day")} error={aboutTime ? draft.error?.message : undefined}>
          <input type="date" required={!!time} value={day} onInput={typing("day")} />
        </Field>
        <Field label={t("time")} hint={userZone.value}>
          <input type="time" value={time} onInput={typing("time")} />
        </Field>
      </div>
      <p class="field-hint">{t(time ? "askedAfterTime" : day ? "askedThatDay" : "askedSometime")}</p>
      {!thread && choices.length > 1 && (
        <Select
          label={t("chat")}
          value={chat}
          options={choices.map(({ id, title }) => ({ value: id, label: title }))}
          onChange={(chat) => draft.change({ chat })}
        />
      )}
    </DraftDialog>
  );
}
