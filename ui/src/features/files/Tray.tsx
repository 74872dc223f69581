import { LoaderCircle, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { Button, IconButton } from "@/components";
import { attach, attachedTo, cancel, fileUrl, remove, uploadAgain, uploadsTo } from "@/features/files/attached";
import { t } from "@/features/files/strings";
import { common } from "@/i18n/common";
import "./files.css";

/** What will go with the message. While it is on the page, files can be dropped anywhere. */
export function Tray({ chatId }: { chatId: number }) {
  const [attached, uploads] = [attachedTo(chatId).value, uploadsTo(chatId)];
  const dragging = useDroppedFiles((files) => attach(chatId, files), chatId);
  return (
    <>
      {dragging && <p class="drop-hint">{t("dropHere")}</p>}
      {attached.length + uploads.length > 0 && (
        <ul class="tray" aria-label={t("attached")}>
          {attached.map(({ id, part }) => (
            <li key={id} class={`tray-${part.type}`}>
              {part.type === "picture" ? <img src={fileUrl(id)} alt={t("picture")} /> : <Player id={id} />}
              <IconButton
                small
                icon={X}
                label={t(`remove_${part.type ?? "voice"}`)}
                onClick={() => remove(chatId, id)}
              />
            </li>
          ))}
          {uploads.map((one, index) => (
            <li key={index} class="tray-upload">
              {!one.error && <LoaderCircle class="spin" size={16} aria-hidden />}
              <span role={one.error ? "alert" : "status"} class={one.error ? "" : "truncate"}>
                {one.error ? `${one.file.name}: ${one.error}` : t("uploading", { name: one.file.name })}
              </span>
              {one.error && (
                <Button small onClick={() => uploadAgain(one)}>
                  {common("retry")}
                </Button>
              )}
              <IconButton
                small
                icon={X}
                label={t("removeNamed", { name: one.file.name })}
                onClick={() => cancel(one)}
              />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

export function Player({ id }: { id: string }) {
  // biome-ignore lint/a11y/useMediaCaption: the transcript stands beside it, once there is one.
  return <audio controls preload="metadata" src={fileUrl(id)} aria-label={t("voice")} />;
}

/** Gives whether files are being dragged over the page. A dialog above it may take files of its own. */
function useDroppedFiles(onDrop: (files: File[]) => void, key: unknown): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    function on(type: "dragover" | "dragleave" | "drop", act: (event: DragEvent) => void) {
      const ours = (event: DragEvent) =>
        event.dataTransfer?.types.includes("Files") && !document.querySelector("dialog[open]");
      addEventListener(type, (event) => ours(event) && act(event), listening);
    }
    on("dragover", (event) => {
      event.preventDefault();
      setDragging(true);
    });
    on("dragleave", (event) => !event.relatedTarget && setDragging(false));
    on("drop", (event) => {
      event.preventDefault();
      setDragging(false);
      onDrop([...(event.dataTransfer?.files ?? [])]);
    });
    return () => listening.abort();
  }, [key]);
  return dragging;
}
