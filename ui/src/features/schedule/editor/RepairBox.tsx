import { Button, confirm, Dialog, Field, Notice } from "@/components";
import type { Assistant, Unreadable } from "@/features/schedule/editor/assistant";
import { readAnswer } from "@/features/schedule/editor/requests";
import { t } from "@/features/schedule/editor/strings";
import { dayName } from "@/features/schedule/editor/week";
import { common } from "@/i18n/common";
import { useAction } from "@/lib/action";

const EXAMPLE = '{"Monday": [{"time": "09:00-17:00", "activity": "work", "status": "dnd"}]}';

/** An answer that could not be read, for the user to mend by hand. */
export function RepairBox({ assistant, answer }: { assistant: Assistant; answer: Unreadable }) {
  const text = answer.mended ?? answer.raw;
  const apply = useAction(async () =>
    assistant.acceptMended(await readAnswer(answer.draft, text, answer.day), answer.day),
  );
  const close = () => {
    assistant.unreadable.value = undefined;
  };
  async function leave() {
    const question = { title: t("discardAnswerTitle"), body: t("failed"), action: t("discard") };
    if (text === answer.raw || (await confirm(question))) close();
  }
  const footer = (
    <>
      <Button onClick={close}>{common("cancel")}</Button>
      <Button type="submit" variant="primary" busy={apply.busy}>
        {t("apply")}
      </Button>
    </>
  );
  const hint = (
    <>
      {t("repairShape")} <code>{EXAMPLE}</code>
    </>
  );
  return (
    <Dialog size="large" title={t("repairTitle")} onClose={leave} onSubmit={apply.run} footer={footer}>
      <div class="stack">
        <Notice tone="warning">
          <b>{t("repairWhy")}</b> {answer.message}
        </Notice>
        <Field
          label={answer.day === null ? t("answer") : t("answerFor", { day: dayName(answer.day) })}
          hint={hint}
          error={apply.error?.message}
        >
          <textarea
            class="schedule-answer"
            rows={14}
            spellcheck={false}
            value={text}
            onInput={(event) => {
              assistant.unreadable.value = { ...answer, mended: event.currentTarget.value };
            }}
          />
        </Field>
      </div>
    </Dialog>
  );
}
