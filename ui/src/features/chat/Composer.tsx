import { ArrowUp, Paperclip } from "lucide-preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Chat } from "@/api/state";
import { IconButton } from "@/components";
import { complete, type Suggestion } from "@/features/chat/completion";
import { draftOf } from "@/features/chat/outbox";
import { t } from "@/features/chat/strings";
import { allUploaded, attach, attachedTo, uploadsTo } from "@/features/files/attached";
import { finishRecording, Recorder } from "@/features/files/Recorder";
import { t as files } from "@/features/files/strings";
import { noteTyping } from "@/features/profile/activity";
import { useAction } from "@/lib/action";
import { pickFiles } from "@/lib/files";
import "./composer.css";

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };
/** Safari ends a composition before the Enter that confirmed it, and marks that key only by this code. */
const IME_KEY_CODE = 229;
/** A placeholder with a longer name in it is cut off on a phone. */
const LONGEST_NAME = 12;
const FILE_TYPES = "image/*,audio/*,.heic,.heif,.opus,.m4a";
const onScreenKeyboard = matchMedia("(pointer: coarse)");

export function Composer({ chat, onSend }: { chat: Chat; onSend: (text: string) => void }) {
  const draft = draftOf(chat.id);
  const box = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  const [caret, setCaret] = useState<number>();
  const [chosen, setChosen] = useState(0);

  const uploads = uploadsTo(chat.id);
  const [recorder, setRecorder] = useState<MediaRecorder>();
  const fileCount = attachedTo(chat.id).value.length + uploads.length + (recorder ? 1 : 0);
  // It goes on if the user leaves the chat. If a file is refused or cut off, the text stays, and the user decides.
  const sendWithFiles = useAction(async () => {
    if (recorder) await finishRecording(recorder);
    if (await allUploaded(chat.id)) sendDraft();
  });

  const names = chat.characters.map((character) => character.name);
  const completion = caret === undefined ? undefined : complete(draft.value.slice(0, caret), names);
  const suggestions = completion?.suggestions ?? [];

  useEffect(() => {
    if (!onScreenKeyboard.matches) box.current?.focus();
  }, []);

  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.height = "0";
    box.current.style.height = `${box.current.scrollHeight}px`;
  }, [draft.value]);

  function changed(area: HTMLTextAreaElement) {
    draft.value = area.value;
    setCaret(area.selectionEnd);
    setChosen(0);
  }

  function accept({ text }: Suggestion) {
    if (!box.current || !completion) return;
    box.current.setRangeText(`${text} `, completion.from, caret ?? 0, "end");
    changed(box.current);
  }

  function sendDraft() {
    const text = draft.value.trim();
    if (!text && attachedTo(chat.id).value.length === 0) return;
    onSend(text);
    draft.value = "";
    box.current?.focus();
  }

  function submit() {
    if (recorder || uploads.length) sendWithFiles.run();
    else sendDraft();
  }

  /** Whether the key was meant for the list of suggestions. */
  function steer({ key, shiftKey }: KeyboardEvent): boolean {
    const [suggestion, step] = [suggestions[chosen], STEPS[key]];
    if (!suggestion || shiftKey) return false;
    if (step) setChosen((chosen + step + suggestions.length) % suggestions.length);
    else if (key === "Enter" || key === "Tab") accept(suggestion);
    else if (key === "Escape") setCaret(undefined);
    else return false;
    return true;
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing || event.keyCode === IME_KEY_CODE) return;
    if (steer(event)) return event.preventDefault();
    if (event.key !== "Enter" || event.shiftKey || onScreenKeyboard.matches) return;
    event.preventDefault();
    submit();
  }

  function onPaste(event: ClipboardEvent) {
    const { files, types } = event.clipboardData ?? new DataTransfer();
    // A word processor puts a picture of the copied text beside it.
    if (!files.length || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    attach(chat.id, [...files]);
  }

  return (
    <div class="composer">
      {completion && (
        <div id={listId} class="suggestions" role="listbox" aria-label={t("suggestions")}>
          {suggestions.map((suggestion, index) => (
            <button
              key={suggestion.text}
              ref={(option) => (index === chosen ? option?.scrollIntoView({ block: "nearest" }) : undefined)}
              id={`${listId}-${index}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={index === chosen}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => accept(suggestion)}
            >
              <strong>{suggestion.text}</strong> <span class="muted">{suggestion.hint}</span>
            </button>
          ))}
        </div>
      )}
      <IconButton
        icon={Paperclip}
        label={files("attach")}
        onClick={async () => attach(chat.id, await pickFiles({ accept: FILE_TYPES, multiple: true }))}
      />
      <textarea
        ref={box}
        rows={1}
        dir="auto"
        aria-label={t("message")}
        aria-autocomplete="list"
        aria-controls={completion && listId}
        aria-activedescendant={completion && `${listId}-${chosen}`}
        placeholder={chat.title.length > LONGEST_NAME ? t("message") : t("messageTo", { name: chat.title })}
        value={draft.value}
        onInput={(event) => {
          changed(event.currentTarget);
          noteTyping();
        }}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
        onKeyUp={(event) => caret !== undefined && setCaret(event.currentTarget.selectionEnd)}
        onClick={() => setCaret(undefined)}
        onBlur={() => setCaret(undefined)}
      />
      <Recorder chatId={chat.id} recorder={recorder} setRecorder={setRecorder} />
      <IconButton
        variant="primary"
        icon={ArrowUp}
        label={t("send")}
        busy={sendWithFiles.busy}
        disabled={!draft.value.trim() && !fileCount}
        onClick={submit}
      />
    </div>
  );
}
