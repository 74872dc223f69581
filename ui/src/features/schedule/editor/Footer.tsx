/** The ways in and out of the draft: files, Cancel and Save schedule. */
import { ArrowDownUp, CalendarDays, Download, Upload } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { ApiError } from "@/api/client";
import { announce } from "@/api/live";
import { Button, Menu, Notice, toast } from "@/components";
import type { Parts } from "@/features/schedule/editor/assistant";
import { t } from "@/features/schedule/editor/strings";
import { common } from "@/i18n/common";
import { attempt, useAction } from "@/lib/action";
import { pickFiles } from "@/lib/files";

export function Footer({ state, assistant, onClose }: Parts & { onClose: () => void }) {
  const { server } = state;
  const save = useAction(async (overwrite: boolean) => {
    if (state.revealTypo()) throw new Error(t("typoFirst"));
    const version = overwrite ? (await server.load()).version : state.version.value;
    await server.save(version, state.draft.value);
    announce("character");
    onClose();
    toast(t("saved"));
  });
  const stale = save.error instanceof ApiError && save.error.status === 409;
  const typos = Object.keys(state.typos.value).length;
  useEffect(() => {
    if (save.error && !typos) save.reset();
  }, [typos]);
  // A save whose answer was lost turns out to have been stored.
  const arrived = save.error instanceof ApiError && save.error.unanswered && !state.unsaved.value;
  useEffect(() => {
    if (arrived) save.reset();
  }, [arrived]);

  async function loadTheirs() {
    await state.reread();
    state.replace(state.saved.value.draft);
    save.reset();
    toast(t("loadedTheirs"));
  }

  return (
    <>
      {save.error && (
        <div class="schedule-refusal">
          <Notice tone="danger">
            <div class="row wrap">
              <span class="grow">{stale ? t("stale") : save.error.message}</span>
              {stale && (
                <>
                  <Button small disabled={assistant.locked.value} onClick={() => attempt(loadTheirs)}>
                    {t("loadTheirs")}
                  </Button>
                  <Button small onClick={() => save.run(true)}>
                    {t("overwrite")}
                  </Button>
                </>
              )}
            </div>
          </Notice>
        </div>
      )}
      <Files state={state} assistant={assistant} />
      <Button onClick={onClose}>{common("cancel")}</Button>
      <Button variant="primary" busy={save.busy} disabled={!!assistant.job.value} onClick={() => save.run(false)}>
        {t("save")}
      </Button>
    </>
  );
}

function Files({ state, assistant }: Parts) {
  async function importFile() {
    const [file] = await pickFiles({ accept: ".json,application/json" });
    if (!file) return;
    const imported = await state.server.importFile(file);
    assistant.stop();
    state.replace(imported);
    toast(t("imported"));
  }

  const exportAs = (format: "json" | "ical") => () => attempt(() => state.server.exportFile(state.draft.value, format));
  const items = [
    { label: t("import"), icon: Upload, onSelect: () => attempt(importFile) },
    { label: t("export"), icon: Download, onSelect: exportAs("json") },
    { label: t("exportCalendar"), icon: CalendarDays, onSelect: exportAs("ical") },
  ];
  return (
    <div class="grow">
      <div class="row tight schedule-files">
        {items.map(({ label, icon, onSelect }) => (
          <Button key={label} small variant="ghost" icon={icon} onClick={onSelect}>
            {label}
          </Button>
        ))}
      </div>
      <div class="schedule-files-menu">
        <Menu label={t("files")} icon={ArrowDownUp} items={items} />
      </div>
    </div>
  );
}
