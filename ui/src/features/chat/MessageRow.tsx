import { EyeOff, HeartHandshake, Info, Sunrise } from "lucide-preact";
import { characters } from "@/api/state";
import { AiLabel, Avatar } from "@/components";
import { FailureLink } from "@/features/channels/FailureLink";
import { Alternatives } from "@/features/chat/Alternatives";
import type { Message } from "@/features/chat/actions";
import { AsTyped, Markdown } from "@/features/chat/Markdown";
import { MessageActions, react } from "@/features/chat/MessageActions";
import { Quote } from "@/features/chat/Quote";
import { t } from "@/features/chat/strings";
import { Files, Stickers } from "@/features/files/Parts";
import { t as files } from "@/features/files/strings";
import { formatTime } from "@/lib/time";

const NAMED_REASONS = [
  "good_morning",
  "good_night",
  "meal_break",
  "after_busy",
  "long_absence_check_in",
  "promise",
  "follow_up",
  "plan",
] as const;

/** Plain values rather than the chat, so that thousands of rows are not drawn again at each change of it. */
interface MessageRowProps {
  message: Message;
  /** A character who is still in the chat wrote it. */
  member: boolean;
  avatar?: string | null;
  direct: boolean;
  external: boolean;
  /** How many of its bubbles have arrived. */
  shown: number;
  isNew: boolean;
  /** The chat was opened at it. */
  sought: boolean;
  /** The same speaker wrote the message before it, or the one after, at about the same time. */
  continues: boolean;
  continued: boolean;
}

export function MessageRow(props: MessageRowProps) {
  const { message, member, avatar, direct, external, shown, isNew, sought, continues, continued } = props;
  if (message.kind === "notice") return <NoticeRow message={message} />;
  const own = !message.ai && !external;
  const Text = message.ai ? Markdown : AsTyped;
  const named = !own && (!direct || external) && !continues;
  const reason = NAMED_REASONS.find((known) => known === message.reason);

  return (
    <li
      data-message={message.id}
      aria-current={sought || undefined}
      class={`message ${own ? "own" : ""} ${continues ? "continues" : ""} ${isNew && !own ? "fresh" : ""}`}
    >
      {!own && (
        <span class="message-face">{!continues && <Avatar name={message.speaker} src={avatar} size={32} />}</span>
      )}
      <div class="message-main">
        <p class={named ? "message-speaker" : "sr-only"}>
          {own ? t("you") : message.speaker} {message.ai && <AiLabel />}
        </p>
        {/* Focusable by touch, which is what reveals the actions where nothing hovers. */}
        <div class="message-body" tabIndex={-1}>
          <div class={`bubbles ${message.hidden ? "unseen" : ""}`}>
            <Quote message={message} />
            <Files message={message} parts={message.parts} editable={!external} />
            {message.bubbles.slice(0, message.text ? shown : 0).map((bubble, index) => (
              <div key={index} class="bubble">
                <Text text={bubble.text} />
              </div>
            ))}
            {shown === message.bubbles.length && <Stickers parts={message.parts} />}
            {!!message.reactions?.length && <Reactions message={message} />}
            {message.reaction && (
              <button
                type="button"
                class="reaction"
                aria-label={t("removeReaction", { emoji: message.reaction })}
                onClick={() => react(message, null)}
              >
                {message.reaction}
              </button>
            )}
          </div>
          <MessageActions message={message} member={member} editable={!external} />
        </div>
        {!external && (message.alternatives?.length ?? 0) > 1 && <Alternatives message={message} />}
        {(message.delivery === "failed" || message.delivery === "unknown") && (
          <p class="message-meta">
            <FailureLink messageId={message.id}>{t(message.delivery)}</FailureLink>
          </p>
        )}
        {!continued && shown === message.bubbles.length && (
          <p class="message-meta">
            <time dateTime={message.at}>{formatTime(message.at)}</time>
            {message.hidden && (
              <span class="row tight">
                <EyeOff size={13} aria-hidden />
                {t("hidden")}
              </span>
            )}
            {message.kind === "check_in" && (
              <span class="message-reason">
                <Sunrise size={13} aria-hidden />
                {[t("wroteFirst"), reason && t(reason)].filter(Boolean).join(" · ")}
              </span>
            )}
          </p>
        )}
      </div>
    </li>
  );
}

function Reactions({ message }: { message: Message }) {
  return (
    <div class="reactions">
      {message.reactions?.map(({ character_id, emoji }) => {
        const name = characters.value.find(({ id }) => id === character_id)?.name ?? "";
        const label = files("reacted", { name, emoji });
        return (
          <span key={character_id} class="reaction" role="img" aria-label={label} title={label}>
            {emoji}
          </span>
        );
      })}
    </div>
  );
}

function NoticeRow({ message }: { message: Message }) {
  const crisis = message.reason === "crisis";
  const Icon = crisis ? HeartHandshake : Info;
  return (
    <li data-message={message.id} class={`message-notice ${crisis ? "crisis" : ""}`}>
      <Icon size={crisis ? 20 : 15} aria-hidden />
      <Markdown text={message.text} />
    </li>
  );
}
