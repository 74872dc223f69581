import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { coalesced, follow, useQuery } from "@/api/live";
import { Badge, confirm, Dialog, Loaded, Notice, toast } from "@/components";
import { Assistant, type Parts } from "@/features/schedule/editor/assistant";
import { DraftState } from "@/features/schedule/editor/draft";
import { Footer } from "@/features/schedule/editor/Footer";
import { Panels } from "@/features/schedule/editor/Panels";
import { PreviewBar, PreviewMarks, usePreview } from "@/features/schedule/editor/Preview";
import { RepairBox } from "@/features/schedule/editor/RepairBox";
import { Report } from "@/features/schedule/editor/Report";
import { checkDraft, scheduleOf } from "@/features/schedule/editor/requests";
import { t } from "@/features/schedule/editor/strings";
import { Legend, Selection, Toolbar } from "@/features/schedule/editor/Toolbar";
import { useLatest } from "@/features/schedule/editor/useLatest";
import { WeekGrid } from "@/features/schedule/editor/WeekGrid";
import "./editor.css";

interface EditorProps {
  characterId: number;
  /** The chat that it was opened from. */
  chatId?: number;
  onClose: () => void;
}

async function open(characterId: number, chatId?: number): Promise<Parts> {
  const state = new DraftState(characterId, await scheduleOf(characterId).load(), chatId);
  return { state, assistant: new Assistant(state) };
}

/** Everything in it is a draft until Save schedule. The draft outlasts Back and a reload. */
export function ScheduleEditor({ characterId, chatId, onClose }: EditorProps) {
  const query = useQuery(() => open(characterId, chatId), [characterId]);
  const parts = query.data;
  const unsaved = parts?.state.unsaved.value;

  function close() {
    parts?.state.discard();
    parts?.assistant.forgetTyped();
    onClose();
  }

  /** Cancel says what it means. Escape or a click beside the dialog may be a slip. */
  async function leave() {
    if (!unsaved) onClose();
    else if (await confirm({ title: t("discardTitle"), body: t("discardBody"), action: t("discard") })) close();
  }

  return (
    <Dialog
      size="full"
      title={parts ? t("title", { name: parts.state.saved.value.name }) : t("untitled")}
      aside={unsaved && <Badge tone="warning">{t("unsaved")}</Badge>}
      footer={parts && <Footer {...parts} onClose={close} />}
      onClose={leave}
    >
      <Loaded query={query}>{(loaded) => <Workspace key={characterId} characterId={characterId} {...loaded} />}</Loaded>
    </Dialog>
  );
}

function Workspace({ characterId, ...parts }: Parts & { characterId: number }) {
  const { state, assistant } = parts;
  const drawing = useSignal(false);
  const preview = usePreview(state);
  const draft = state.draft.value;
  const check = useLatest(async () => {
    state.checked.value = { ...(await checkDraft(draft)), days: draft.days };
  }, [draft.days, !draft.summary, draft.summary_of]);
  useWindowKeysAndExit(parts);
  useEffect(() => {
    // A failure leaves the last answer in place, and a save over a newer schedule is caught all the same.
    const reread = coalesced(() => state.reread().catch(() => {}));
    return follow([`character:${characterId}`], reread);
  }, [state]);

  return (
    <div class="schedule-editor">
      <div class="schedule-canvas">
        <Toolbar {...parts} drawing={drawing} />
        <WeekGrid {...parts} drawing={drawing}>
          <PreviewMarks preview={preview} />
        </WeekGrid>
        <Selection {...parts} />
        <Legend zone={state.saved.value.zone} />
        <PreviewBar preview={preview} />
      </div>
      <div class="schedule-side">
        <Panels {...parts} />
      </div>
      <div class="schedule-report">
        {check.error && <Notice tone="danger">{check.error.message}</Notice>}
        <Report assistant={assistant} />
      </div>
      {assistant.unreadable.value && <RepairBox assistant={assistant} answer={assistant.unreadable.value} />}
    </div>
  );
}

/** Ctrl+Z and Ctrl+Shift+Z, and on leaving, an end to any request and a word about a draft left behind. */
function useWindowKeysAndExit({ state, assistant }: Parts): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const key = event.key?.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || assistant.locked.value) return;
      // A text field has an undo of its own.
      if ((event.target as Element).matches("textarea, input:not([type])")) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) state.redo();
      else state.undo();
    }
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("keydown", onKeyDown, { signal });
    addEventListener("beforeunload", (event) => assistant.job.value && event.preventDefault(), { signal });
    return () => {
      listening.abort();
      assistant.stop();
      if (state.unsaved.value) toast(t("draftKept", { name: state.saved.value.name }));
    };
  }, [state, assistant]);
}
