import { CircleAlert, CircleCheck, FolderDown, Info } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Dialog, EmptyState, Notice, Progress } from "@/components";
import { importCopy, importDropped, importJob, type Outcome } from "@/features/characters/importing";
import { inWords, isRepeat } from "@/features/characters/remarks";
import { t } from "@/features/characters/strings";
import { common } from "@/i18n/common";
import { attempt, useAction } from "@/lib/action";
import { go, overlay, page } from "@/lib/route";

/** Makes the whole window a place to drop cards, and reports on each. */
export function Import() {
  const [hovering, setHovering] = useState(false);

  useEffect(() => {
    const stop = new AbortController();
    const onFiles = (
      type: "dragover" | "dragleave" | "drop",
      handle: (event: DragEvent, files: DataTransfer) => void,
    ) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          // An open chat takes the pictures that are dropped on it.
          if (event.defaultPrevented) return setHovering(false);
          event.preventDefault();
          handle(event, event.dataTransfer);
        },
        { signal: stop.signal },
      );
    onFiles("dragover", () => setHovering(true));
    onFiles("dragleave", (event) => setHovering(event.relatedTarget !== null));
    onFiles("drop", (_, files) => {
      setHovering(false);
      attempt(() => importDropped(files));
    });
    // Dragging one of our own pictures must not look like a file from outside.
    addEventListener("dragstart", (event) => event.target instanceof HTMLImageElement && event.preventDefault(), {
      signal: stop.signal,
    });
    return () => stop.abort();
  }, []);

  return (
    <>
      {hovering && (
        <div class="drop-veil">
          <EmptyState icon={FolderDown} title={t("drop")} hint={t("formats")} />
        </div>
      )}
      <Report />
    </>
  );
}

function Report() {
  if (!importJob.value) return null;
  const { outcomes, waiting } = importJob.value;
  const total = outcomes.length + waiting.length;
  const repeats = outcomes.filter(({ remarks }) => isRepeat(remarks)).length;
  const done = outcomes.filter(({ error }) => !error).length - repeats;
  const failuresFirst = outcomes.toSorted((one, other) => +!one.error - +!other.error);

  function close() {
    importJob.value = undefined;
    if (done > 0 && page.value.length === 0 && overlay.value.length === 0) go("/characters");
  }

  const footer = (
    <Button variant={waiting.length ? "secondary" : "primary"} onClick={close}>
      {waiting.length ? t("stop") : common("done")}
    </Button>
  );
  return (
    <Dialog title={t("importTitle")} onClose={close} footer={footer}>
      <div class="stack">
        {waiting.length ? (
          <Progress label={t("importing", { done: outcomes.length + 1, total })} value={outcomes.length} max={total} />
        ) : (
          <Notice tone={done + repeats === total ? "success" : "warning"}>
            {t("imported", { done, total })} {repeats > 0 && t("repeats", { count: repeats })}
          </Notice>
        )}
        <ul class="plain-list import-report">
          {failuresFirst.map((outcome, index) => (
            <Line key={index} outcome={outcome} />
          ))}
        </ul>
      </div>
    </Dialog>
  );
}

function Line({ outcome }: { outcome: Outcome }) {
  const { file, name, error, remarks = [], repeated } = outcome;
  const copy = useAction((card: File) => attempt(() => importCopy(outcome, card)));
  const Icon = error ? CircleAlert : remarks.length > 0 ? Info : CircleCheck;
  return (
    <li class={error ? "import-failed" : ""}>
      <Icon size={18} aria-hidden />
      <strong>{name ?? file}</strong>
      {(error || name) && <span class="small muted">{error ?? file}</span>}
      {remarks.map((remark) => (
        <span key={remark.code} class="small">
          {inWords(remark)}
        </span>
      ))}
      {repeated && (
        <span>
          <Button small busy={copy.busy} onClick={() => copy.run(repeated)}>
            {t("importCopy")}
          </Button>
        </span>
      )}
    </li>
  );
}
