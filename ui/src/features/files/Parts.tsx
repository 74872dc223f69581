import { LoaderCircle } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, type Schemas } from "@/api/client";
import { me } from "@/api/state";
import { Button, Dialog, Field } from "@/components";
import type { Message } from "@/features/chat/actions";
import { fileUrl } from "@/features/files/attached";
import { t } from "@/features/files/strings";
import { Player } from "@/features/files/Tray";
import { common } from "@/i18n/common";
import { attempt } from "@/lib/action";
import { useDraft } from "@/lib/draft";

type Part = NonNullable<Schemas["Message"]["parts"]>[number];
type FilePart = Schemas["PicturePart"] | Schemas["VoicePart"];

const CAPTION = "/api/v1/chats/{chat_id}/messages/{message_id}/attachments/{attachment_id}/caption";

const captionPath = ({ chat_id, id }: Message, attachment_id: string) => ({
  params: { path: { chat_id, message_id: id, attachment_id } },
});

const isFile = (part: Part): part is FilePart => part.type === "picture" || part.type === "voice";
const captionOf = (part: FilePart) => ("transcript" in part ? part.transcript : part.description);

/** What stands for a message with no text, in a list of chats. */
export function describeParts(parts: Part[] = []): string {
  const part = parts.find((each) => each.type !== "quote");
  if (!part) return "";
  return part.type === "voice" && part.transcript ? `${t("voice")}: ${part.transcript}` : t(part.type);
}

interface FilesProps {
  message?: Message;
  parts?: Part[];
  /** What was said on another app is not. */
  editable?: boolean;
}

/** A message's pictures and voice notes, which stand above its text. Until it is sent, only their kinds. */
export function Files({ message, parts = [], editable }: FilesProps) {
  const files = parts.filter(isFile);
  if (!files.length) return null;
  return (
    <div class={`files ${files.length > 1 ? "several" : ""}`}>
      {files.map((part, index) =>
        !message ? (
          <p key={index} class="file-card small muted">
            {t(part.type)}
          </p>
        ) : (
          <OneFile key={part.attachment ?? index} message={message} part={part} editable={editable} />
        ),
      )}
    </div>
  );
}

export function Stickers({ parts = [] }: { parts?: Part[] }) {
  return parts
    .filter((part) => part.type === "sticker")
    .map(({ attachment, description }, index) =>
      attachment ? (
        <img key={index} class="sticker" src={fileUrl(attachment)} alt={`${t("sticker")}: ${description}`} />
      ) : (
        <p key={index} class="bubble">
          {t("sticker")}
          {description && `: ${description}`}
        </p>
      ),
    );
}

function OneFile({ message, part, editable }: Omit<CaptionProps, "id" | "onClose">) {
  const [open, setOpen] = useState(false);
  const { attachment: id, type } = part;
  const caption = captionOf(part);
  if (!id) return <p class="file-card small muted">{[t(`missing_${type}`), caption, part.error].join(" ")}</p>;
  return (
    <div class={type === "voice" ? "file-card" : "file-picture"}>
      {type === "picture" ? (
        <button type="button" title={t("openPicture")} onClick={() => setOpen(true)}>
          <img src={fileUrl(id)} alt={caption || t("picture")} width={part.width} height={part.height} loading="lazy" />
        </button>
      ) : (
        <>
          <Player id={id} />
          {!part.unread && <p dir="auto">{caption || <span class="muted">{t("silence")}</span>}</p>}
        </>
      )}
      <Unread id={id} message={message} part={part} />
      {editable && type === "voice" && part.unread !== "waiting" && (
        <Button small variant="ghost" onClick={() => setOpen(true)}>
          {t(caption ? "correctTranscript" : "writeTranscript")}
        </Button>
      )}
      {open && <Caption id={id} message={message} part={part} editable={editable} onClose={() => setOpen(false)} />}
    </div>
  );
}

/** Why the character does not know what is in a file, and what to do about it. */
function Unread({ id, message, part: { type, unread, error } }: Omit<CaptionProps, "onClose">) {
  if (!unread || unread === "unavailable") return null;
  if (unread === "waiting") {
    return (
      <p class="file-state" role="status">
        <LoaderCircle class="spin" size={13} aria-hidden /> {t(`waiting_${type}`)}
      </p>
    );
  }
  return (
    <p class="file-state">
      {t(`${unread}_${type}`)} {unread === "failed" && error}{" "}
      {unread === "no_model" && me.value.owner && <a href="#/settings/models">{t("setUp")}</a>}{" "}
      <button type="button" onClick={() => attempt(() => api.POST(CAPTION, captionPath(message, id)))}>
        {t(unread === "skipped" ? "readAnyway" : "tryAgain")}
      </button>
    </p>
  );
}

interface CaptionProps {
  id: string;
  message: Message;
  part: FilePart;
  editable?: boolean;
  onClose: () => void;
}

function Caption({ id, message, part, editable, onClose }: CaptionProps) {
  const draft = useDraft(
    { text: captionOf(part) },
    {
      keep: `chat.${message.chat_id}.caption.${id}`,
      save: (body) => api.PUT(CAPTION, { ...captionPath(message, id), body }).then(onClose),
    },
  );
  function cancel() {
    draft.discard();
    onClose();
  }
  const footer = (
    <>
      {draft.unsaved && <span class="grow small muted">{common("unsaved")}</span>}
      <Button onClick={cancel}>{common(draft.unsaved ? "cancel" : "done")}</Button>
      <Button type="submit" variant="primary" busy={draft.busy} disabled={!draft.unsaved}>
        {common("save")}
      </Button>
    </>
  );
  const isPicture = part.type === "picture";
  return (
    <Dialog
      size={isPicture ? "large" : "medium"}
      title={t(part.type)}
      onClose={onClose}
      onSubmit={draft.save}
      footer={editable && footer}
    >
      <div class="stack file-view">
        {isPicture ? <img src={fileUrl(id)} alt={part.description || t("picture")} /> : <Player id={id} />}
        <Field label={t(`caption_${part.type}`)} hint={t("captionHint")} error={draft.error?.message}>
          <textarea
            rows={isPicture ? 3 : 6}
            dir="auto"
            readOnly={!editable}
            value={draft.value.text}
            onInput={(event) => draft.change({ text: event.currentTarget.value })}
          />
        </Field>
      </div>
    </Dialog>
  );
}
