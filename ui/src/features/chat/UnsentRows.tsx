import { useEffect } from "preact/hooks";
import { Button } from "@/components";
import type { Message } from "@/features/chat/actions";
import { AsTyped } from "@/features/chat/Markdown";
import { canTakeBack, deliver, hasArrived, outboxOf, resume, settle, takeBack } from "@/features/chat/outbox";
import { UnsentQuote } from "@/features/chat/Quote";
import { t } from "@/features/chat/strings";
import { Files } from "@/features/files/Parts";
import { common } from "@/i18n/common";

interface UnsentRowsProps {
  chatId: number;
  messages: Message[];
  reload: () => Promise<void>;
}

export function UnsentRows({ chatId, messages, reload }: UnsentRowsProps) {
  const outbox = outboxOf(chatId).value;
  useEffect(() => resume(chatId, reload), [chatId]);
  useEffect(() => settle(chatId, messages), [messages, outbox]);

  // The event that tells of a message can outrun the answer to the request that posted it, or that answer is lost.
  const waiting = outbox.filter((unsent) => !hasArrived(unsent, messages));
  return waiting.map((unsent) => (
    <li key={unsent.key} class="message own fresh">
      <div class="message-main">
        <div class="message-body">
          <div class="bubbles">
            {unsent.replyTo && <UnsentQuote chatId={chatId} id={unsent.replyTo} />}
            <Files parts={unsent.files?.map(({ part }) => part)} />
            {unsent.text && (
              <div class="bubble">
                <AsTyped text={unsent.text} />
              </div>
            )}
          </div>
        </div>
        {unsent.error ? (
          <div class="message-unsent" role="alert">
            {t("notSent")} {unsent.error}
            <Button small onClick={() => deliver(chatId, unsent, reload)}>
              {common("retry")}
            </Button>
            <Button small disabled={!canTakeBack(chatId)} onClick={() => takeBack(chatId, unsent)}>
              {common("edit")}
            </Button>
          </div>
        ) : (
          <p class="message-meta">{t("sending")}</p>
        )}
      </div>
    </li>
  ));
}
