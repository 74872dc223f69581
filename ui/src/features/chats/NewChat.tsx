import { FileUp } from "lucide-preact";
import { useState } from "preact/hooks";
import { characters } from "@/api/state";
import { Avatar, Button, Dialog, Field, Notice, SearchBox, Switch } from "@/components";
import { AddCharacters, ShippedCast } from "@/features/characters/AddCharacters";
import { report } from "@/features/characters/importing";
import { describePresence, statusOf } from "@/features/characters/presence";
import { editChat } from "@/features/chat/actions";
import { t as chat } from "@/features/chat/strings";
import { Greeting } from "@/features/chats/Greeting";
import { CHAT_PLAN, type ChatPlan, createChat, importChat, unanswered } from "@/features/chats/open";
import { t } from "@/features/chats/strings";
import { formatList } from "@/i18n";
import { common } from "@/i18n/common";
import { attempt, useAction } from "@/lib/action";
import { type Draft, useDraft } from "@/lib/draft";
import { pickFiles } from "@/lib/files";
import { replace } from "@/lib/route";
import { matches } from "@/lib/search";

const BLANK: ChatPlan = { step: "who", characters: [], title: "", greeting: 0, autonomous: true, exchanges: false };

const membersOf = (plan: ChatPlan) => plan.characters.flatMap((id) => characters.value.filter((one) => one.id === id));

/** What a chat is made with, whether it is started or imported. A group's options are dropped for one character. */
function optionsOf(plan: ChatPlan) {
  const { title, autonomous, exchanges, schedules } = plan;
  return { autonomous, schedules, ...(membersOf(plan).length > 1 && { title, exchanges }) };
}

async function start(plan: ChatPlan): Promise<void> {
  const ids = membersOf(plan).map(({ id }) => id);
  const id = await createChat({ ...optionsOf(plan), characters: ids, greeting: plan.greeting });
  const needsRoutines = plan.schedules && membersOf(plan).some((member) => !member.has_routine);
  replace(needsRoutines ? `/chats/${id}/settings` : `/chats/${id}`);
}

interface StepProps {
  draft: Draft<ChatPlan>;
  onClose: () => void;
}

/** Its choices outlast Back and a reload. Closing the dialog drops them. */
export function NewChat({ onClose }: { onClose: () => void }) {
  const draft = useDraft(BLANK, { keep: CHAT_PLAN, save: start });
  const Step = draft.value.step === "options" && membersOf(draft.value).length > 0 ? Options : Who;
  function close() {
    draft.discard();
    unanswered.value = null;
    onClose();
  }
  return <Step draft={draft} onClose={close} />;
}

function Who({ draft, onClose }: StepProps) {
  const members = membersOf(draft.value);
  const ids = members.map(({ id }) => id);
  function toggle(id: number) {
    const next = ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];
    draft.change({ step: "who", characters: next, greeting: 0 });
  }
  const footer = (
    <>
      <span class="grow small muted">{members.length > 0 && t("chosen", { count: members.length })}</span>
      <Button type="submit" variant="primary" disabled={members.length === 0}>
        {common("next")}
      </Button>
    </>
  );
  return (
    <Dialog title={t("newChat")} onClose={onClose} onSubmit={() => draft.change({ step: "options" })} footer={footer}>
      <div class="stack">
        <p class="muted">{t("who")}</p>
        {characters.value.length > 0 && <Candidates ids={ids} onToggle={toggle} />}
        <ShippedCast onAdded={toggle} />
        <AddCharacters />
      </div>
    </Dialog>
  );
}

function Candidates({ ids, onToggle }: { ids: number[]; onToggle: (id: number) => void }) {
  const [search, setSearch] = useState("");
  const found = characters.value.filter(({ name }) => matches(name, search));
  return (
    <>
      <SearchBox label={t("searchCharacters")} value={search} onInput={setSearch} />
      <div class="candidates">
        {found.map(({ id, name, avatar, presence }) => (
          <label key={id} class="row">
            <Avatar name={name} src={avatar} status={statusOf(presence)} size={40} />
            <span class="grow">
              <strong class="truncate">{name}</strong>
              <span class="small muted two-lines">{describePresence(presence)}</span>
            </span>
            <input type="checkbox" aria-label={name} checked={ids.includes(id)} onChange={() => onToggle(id)} />
          </label>
        ))}
        {found.length === 0 && <p class="empty muted">{common("noMatch")}</p>}
      </div>
    </>
  );
}

function Options({ draft, onClose }: StepProps) {
  const members = membersOf(draft.value);
  const ids = members.map(({ id }) => id);
  const names = formatList(members.map(({ name }) => name));
  const usualSchedules = members.some((member) => member.has_routine);
  const { title, greeting, autonomous, exchanges, schedules = usualSchedules } = draft.value;

  const bringIn = useAction(async () => {
    const [file] = await pickFiles({ accept: ".jsonl,.json" });
    if (!file) return;
    const imported = await importChat(file, ids);
    // The chat is there by now, so a failure must not invite a second import.
    await attempt(() => editChat(imported, optionsOf(draft.value)));
    replace(`/chats/${imported.id}`);
    if (imported.remarks.length) report({ file: file.name, name: imported.title, remarks: imported.remarks });
    draft.discard();
  });
  const error = draft.error ?? bringIn.error;

  const footer = (
    <>
      <Button onClick={() => draft.change({ step: "who" })}>{common("back")}</Button>
      <Button type="submit" variant="primary" autofocus busy={draft.busy}>
        {t("start")}
      </Button>
    </>
  );
  return (
    <Dialog title={t("newChat")} onClose={onClose} onSubmit={draft.save} footer={footer}>
      <div class="stack">
        <div class="row">
          {members.slice(0, 4).map(({ id, name, avatar }) => (
            <Avatar key={id} name={name} src={avatar} />
          ))}
          <strong class="grow truncate">{names}</strong>
        </div>
        <div class="card stack">
          {members.length > 1 && (
            <Field label={t("groupName")}>
              <input
                placeholder={names}
                value={title}
                onInput={(event) => draft.change({ title: event.currentTarget.value })}
              />
            </Field>
          )}
          <Switch
            label={chat("autonomous")}
            hint={chat("autonomousHint")}
            checked={autonomous}
            onChange={(autonomous) => draft.change({ autonomous })}
          />
          <Switch
            label={t("generateSchedules")}
            hint={t("generateSchedulesHint")}
            checked={schedules}
            onChange={(on) => draft.change({ schedules: on === usualSchedules ? undefined : on })}
          />
          {members.length > 1 && (
            <Switch
              label={chat("exchanges")}
              hint={chat("exchangesHint")}
              checked={exchanges}
              onChange={(exchanges) => draft.change({ exchanges })}
            />
          )}
          <Greeting characterIds={ids} value={greeting} onChange={(greeting) => draft.change({ greeting })} />
        </div>
        <div class="row">
          <Button small variant="ghost" icon={FileUp} busy={bringIn.busy} onClick={bringIn.run}>
            {t("importChat")}
          </Button>
        </div>
        {error && <Notice tone="danger">{error.message}</Notice>}
      </div>
    </Dialog>
  );
}
