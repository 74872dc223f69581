import { Reply, X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { IconButton, toast } from "@/components";
import type { Message } from "@/features/chat/actions";
import { openMessage, showMessage } from "@/features/chat/jumping";
import { plainText } from "@/features/chat/Markdown";
import { t } from "@/features/chat/quoteStrings";
import { focusComposer, replyToOf, useMessage } from "@/features/chat/replying";
import { common } from "@/i18n/common";
import "./quote.css";

const SHOWN_LENGTH = 300;
/** How the server puts a picture, a voice note or a sticker into a quote's words. */
const PART_IN_WORDS = /^\[(photo|voice note|sticker|sticker shows)(?:: (.*))?\]$/gm;
const KINDS = { photo: "picture", "voice note": "voice", sticker: "sticker", "sticker shows": "sticker" } as const;

const named = (kind: "picture" | "voice" | "sticker", words?: string) =>
  words ? `${t(kind)}: ${words} ·` : `${t(kind)} ·`;

function wordsOf({ parts = [], text }: Message): string {
  const inWords = parts.map((part) => {
    if (!part.type || part.type === "quote") return "";
    return named(part.type, "transcript" in part ? part.transcript : "description" in part ? part.description : "");
  });
  return [...inWords, text].join(" ");
}

function Quoted({ speaker, words }: { speaker?: string; words: string }) {
  return (
    <>
      {speaker && <strong class="truncate">{speaker}</strong>}
      <span class="two-lines" dir="auto">
        {plainText(words.slice(0, SHOWN_LENGTH)).replace(/ ·\s*$/, "")}
      </span>
    </>
  );
}

/** Above a message, what it answers. It leads there. */
export function Quote({ message }: { message: Message }) {
  const quote = message.parts?.find((part) => part.type === "quote");
  if (!quote) return null;
  const words = (quote.text ?? "").replace(PART_IN_WORDS, (_, label: keyof typeof KINDS, words) =>
    named(KINDS[label], words),
  );
  const content = (
    <>
      <span class="sr-only">{t("inReplyTo")}</span>
      <Quoted speaker={quote.speaker} words={words || t("unavailable")} />
    </>
  );
  const id = message.reply_to;
  if (!id) return <div class="quote">{content}</div>;
  return (
    <button
      type="button"
      class="quote"
      title={t("goTo")}
      onClick={() => showMessage(id) || openMessage(message.chat_id, id)}
    >
      {content}
    </button>
  );
}

/** Above a message that has not reached the server. */
export function UnsentQuote({ chatId, id }: { chatId: number; id: number }) {
  const message = useMessage(chatId, id);
  return (
    <div class="quote">
      <Quoted
        speaker={message?.speaker}
        words={message ? wordsOf(message) : message === null ? t("unavailable") : "…"}
      />
    </div>
  );
}

/** Over the composer, what the draft answers. */
export function ReplyBar({ chatId }: { chatId: number }) {
  const id = replyToOf(chatId).value;
  return id ? <Replying key={id} chatId={chatId} id={id} /> : null;
}

function Replying({ chatId, id }: { chatId: number; id: number }) {
  const message = useMessage(chatId, id);
  function cancel() {
    replyToOf(chatId).value = null;
  }

  useEffect(() => {
    if (message !== null) return;
    cancel();
    toast(t("deletedMeanwhile"));
  }, [message]);

  useEffect(() => {
    function onKeyDown({ key, target, defaultPrevented, isComposing }: KeyboardEvent) {
      if (key === "Escape" && !defaultPrevented && !isComposing && (target as Element).closest(".composer")) cancel();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  return (
    <div class="reply-bar">
      <Reply size={18} aria-hidden />
      <div class="quote" role="status">
        <Quoted
          speaker={message ? t("replyingTo", { name: message.speaker }) : t("inReplyTo")}
          words={message ? wordsOf(message) : common("loading")}
        />
      </div>
      <IconButton
        small
        icon={X}
        label={t("cancelReply")}
        onClick={() => {
          cancel();
          focusComposer();
        }}
      />
    </div>
  );
}
