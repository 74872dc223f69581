import { Copy, Pencil, RefreshCw, Reply, ScrollText, SmilePlus, Square, Trash2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { api, data } from "@/api/client";
import { useQuery } from "@/api/live";
import { Button, Dialog, Field, IconButton, Loaded, Menu, Notice, Section, toast } from "@/components";
import { type Message, messagePath, stopWriting } from "@/features/chat/actions";
import { t as quotes } from "@/features/chat/quoteStrings";
import { replyTo } from "@/features/chat/replying";
import { t } from "@/features/chat/strings";
import { common } from "@/i18n/common";
import { attempt, useAction } from "@/lib/action";
import { useDraft } from "@/lib/draft";
import { forgetStored } from "@/lib/stored";

const REACTIONS = ["❤️", "😂", "👍", "😮", "😢", "🌙"];
const MESSAGE = "/api/v1/chats/{chat_id}/messages/{message_id}";

export function react(message: Message, emoji: string | null) {
  return attempt(() => api.PUT(`${MESSAGE}/reaction`, { ...messagePath(message), body: { emoji } }));
}

/** Each wording has a draft of its own. */
const editName = ({ chat_id, id }: Message, chosen = 0) => `chat.${chat_id}.message.${id}${chosen ? `.${chosen}` : ""}`;

interface MessageActionsProps {
  message: Message;
  /** Only a character who is still in the chat can write it again. */
  member: boolean;
  /** What was said on another app is not: the change would not reach it. */
  editable: boolean;
}

export function MessageActions({ message, member, editable }: MessageActionsProps) {
  const [dialog, setDialog] = useState<"edit" | "prompt" | "delete">();
  const close = () => setDialog(undefined);

  const copy = () => attempt(() => navigator.clipboard.writeText(message.text).then(() => toast(common("copied"))));
  const stopped = useRef(false);
  const regenerate = useAction(() => {
    stopped.current = false;
    const request = api.POST(`${MESSAGE}/regenerate`, messagePath(message));
    return attempt(() => request.catch((error) => stopped.current || Promise.reject(error)));
  });
  function stop() {
    stopped.current = true;
    stopWriting(message.chat_id);
  }
  const canRegenerate = editable && member && message.kind !== "greeting";

  const reactions = REACTIONS.map((emoji) => ({ label: emoji, onSelect: () => react(message, emoji) }));
  return (
    <>
      <div class="message-actions">
        {regenerate.busy && <IconButton small busy icon={RefreshCw} label={t("regenerating")} />}
        {regenerate.busy && <IconButton small icon={Square} label={t("stop")} onClick={stop} />}
        {message.ai && editable && <Menu small horizontal icon={SmilePlus} label={t("react")} items={reactions} />}
        <Menu
          small
          label={t("messageActions")}
          items={[
            editable && { label: quotes("reply"), icon: Reply, onSelect: () => replyTo(message) },
            isSecureContext && { label: common("copy"), icon: Copy, onSelect: copy },
            editable && { label: common("edit"), icon: Pencil, onSelect: () => setDialog("edit") },
            canRegenerate && { label: t("regenerate"), icon: RefreshCw, onSelect: regenerate.run },
            message.has_prompt && { label: t("showPrompt"), icon: ScrollText, onSelect: () => setDialog("prompt") },
            { label: common("delete"), icon: Trash2, danger: true, onSelect: () => setDialog("delete") },
          ]}
        />
      </div>
      {dialog === "edit" && <EditMessage message={message} onClose={close} />}
      {dialog === "prompt" && <Prompt message={message} onClose={close} />}
      {dialog === "delete" && <DeleteMessage message={message} external={!editable} onClose={close} />}
    </>
  );
}

interface DialogProps {
  message: Message;
  onClose: () => void;
}

function EditMessage({ message, onClose }: DialogProps) {
  // Another tab may choose another wording while this one is being edited.
  const [chosen] = useState(message.chosen ?? 0);
  const draft = useDraft(
    { text: message.alternatives?.[chosen] ?? message.text },
    {
      keep: editName(message, chosen),
      save: ({ text }) => api.PATCH(MESSAGE, { ...messagePath(message), body: { text, chosen } }).then(onClose),
    },
  );
  function cancel() {
    draft.discard();
    onClose();
  }
  const footer = (
    <>
      {draft.unsaved && <span class="grow small muted">{common("unsaved")}</span>}
      <Button onClick={cancel}>{common("cancel")}</Button>
      <Button type="submit" variant="primary" busy={draft.busy}>
        {common("save")}
      </Button>
    </>
  );
  return (
    <Dialog title={t("editMessage")} onClose={onClose} onSubmit={draft.save} footer={footer}>
      <Field label={t("message")} hint={t("editMessageHint")} error={draft.error?.message}>
        <textarea
          required
          autofocus
          rows={8}
          value={draft.value.text}
          onInput={(event) => draft.change({ text: event.currentTarget.value })}
        />
      </Field>
    </Dialog>
  );
}

/** Part of its row, so that it goes if the message is deleted elsewhere, and counts the wordings as they are now. */
function DeleteMessage({ message, external, onClose }: DialogProps & { external: boolean }) {
  const count = message.alternatives?.length ?? 1;
  const remove = useAction(async () => {
    await api.DELETE(MESSAGE, messagePath(message));
    const captions = (message.attachments ?? []).map((id) => `chat.${message.chat_id}.caption.${id}`);
    forgetStored((name) => `${name}.`.startsWith(`${editName(message)}.`) || captions.includes(name));
    onClose();
  });
  const footer = (
    <>
      <Button onClick={onClose}>{common("cancel")}</Button>
      <Button variant="danger" busy={remove.busy} onClick={remove.run}>
        {common("delete")}
      </Button>
    </>
  );
  return (
    <Dialog size="small" title={t("deleteMessage")} onClose={onClose} footer={footer}>
      <div class="stack">
        <p>
          {count > 1 && t("deleteWordings", { count })} {t("deleteMessageBody")}
        </p>
        {external && <p>{t("deleteMessageElsewhere")}</p>}
        {remove.error && <Notice tone="danger">{remove.error.message}</Notice>}
      </div>
    </Dialog>
  );
}

function withMarks(text: string, [stretch, ...others]: string[]): ComponentChildren[] {
  if (!stretch) return [text];
  const at = text.indexOf(stretch);
  if (at < 0) return withMarks(text, others);
  const marked = <mark class="recalled">{stretch}</mark>;
  return [text.slice(0, at), marked, ...withMarks(text.slice(at + stretch.length), others)];
}

function Prompt({ message, onClose }: DialogProps) {
  const prompt = useQuery(() => data(api.GET(`${MESSAGE}/prompt`, messagePath(message))), [message.id, message.chosen]);
  return (
    <Dialog size="large" title={t("promptTitle")} onClose={onClose}>
      <Loaded query={prompt}>
        {({ turns }) => (
          <div class="stack">
            {turns.some(({ recalled }) => recalled.length > 0) && <p class="small muted">{t("recalledHint")}</p>}
            {turns.map((turn, index) => (
              <Section key={index} title={t(turn.role)}>
                <pre>{withMarks(turn.text, turn.recalled)}</pre>
              </Section>
            ))}
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
