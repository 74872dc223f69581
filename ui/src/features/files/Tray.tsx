import { LoaderCircle, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { Button, IconButton } from "@/components";
import { attach, attachedTo, cancel, fileUrl, remove, uploadAgain, uploadsTo } from "@/features/files/attached";
import { t } from "@/features/files/strings";
import { common } from "@/i18n/common";
import "./files.css";

/** What will go with the message. While it is on the page, files can be dropped on the chat. */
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

/** What a system may know no type for. */
const MEDIA_NAME = /\.(hei[cf]|opus|m4a)$/i;

/** A file's name is hidden until it is dropped. */
function holdsMedia({ items, files }: DataTransfer): boolean {
  const typed = [...items].some(({ kind, type }) => kind === "file" && /^(image|audio|video)\//.test(type));
  return typed || [...files].some(({ name }) => MEDIA_NAME.test(name));
}

/** Gives whether pictures or recordings are being dragged over the chat. All else is the window's, which imports cards. */
function useDroppedFiles(onDrop: (files: File[]) => void, key: unknown): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    function take(event: DragEvent): boolean {
      const overChat = (event.target as Element).closest?.("main") && !document.querySelector("dialog[open]");
      if (!overChat || !event.dataTransfer || !holdsMedia(event.dataTransfer)) return false;
      event.preventDefault();
      return true;
    }
    function drop(event: DragEvent) {
      setDragging(false);
      if (take(event)) onDrop([...(event.dataTransfer?.files ?? [])]);
    }
    document.addEventListener("dragover", (event) => setDragging(take(event)), listening);
    document.addEventListener("dragleave", (event) => !event.relatedTarget && setDragging(false), listening);
    document.addEventListener("drop", drop, listening);
    return () => listening.abort();
  }, [key]);
  return dragging;
}
