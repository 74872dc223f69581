/** The files of a message that is being written. Each is uploaded at once, so that the draft need keep only its id. */
import { signal } from "@preact/signals";
import { type ApiError, api, data, type Schemas, upload } from "@/api/client";
import { toast } from "@/components";
import { t } from "@/features/files/strings";
import { stored } from "@/lib/stored";

export type Attached = Schemas["Attachment"];

export interface Upload {
  chatId: number;
  file: File;
  abort: AbortController;
  /** Set if the server was not reached, so that it is worth another try. */
  error?: string;
}

const MOST_FILES = 20;
const MOST_MIB = 64;

export const attachedTo = (chatId: number) => stored<Attached[]>(`chat.${chatId}.attached`, []);
export const fileUrl = (id: string) => `/api/v1/attachments/${id}`;

const uploads = signal<Upload[]>([]);
let queue: Promise<unknown> = Promise.resolve();

export const uploadsTo = (chatId: number) => uploads.value.filter((each) => each.chatId === chatId);

// Until it is uploaded, a voice note exists only in this page.
addEventListener("beforeunload", (event) => uploads.value.length > 0 && event.preventDefault());

export function attach(chatId: number, files: File[]): void {
  const room = Math.max(0, MOST_FILES - attachedTo(chatId).value.length - uploadsTo(chatId).length);
  if (files.length > room) toast(t("tooMany", { limit: MOST_FILES }), "danger");
  for (const file of files.slice(0, room)) {
    if (file.size > MOST_MIB * 2 ** 20) refuse(file, t("tooLarge", { limit: MOST_MIB }));
    else begin({ chatId, file, abort: new AbortController() });
  }
}

/** One at a time, so that they stand in the order that they were chosen. */
function begin(one: Upload): void {
  uploads.value = [...uploads.value, one];
  queue = queue.then(async () => {
    try {
      const added = await data(api.POST("/api/v1/attachments", { ...upload(one.file), signal: one.abort.signal }));
      attachedTo(one.chatId).value = [...attachedTo(one.chatId).value, added];
    } catch (error) {
      const { status, message } = error as ApiError;
      if (status === 413 || status === 422) refuse(one.file, message);
      else uploads.value = uploads.value.map((each) => (each === one ? { ...one, error: message } : each));
    }
    cancel(one);
  });
}

/** Waits for a chat's uploads. Gives false if one was refused, cut off or removed meanwhile. */
export async function allUploaded(chatId: number): Promise<boolean> {
  const expected = attachedTo(chatId).value.length + uploadsTo(chatId).length;
  while (uploadsTo(chatId).some(({ error }) => !error)) await queue;
  return uploadsTo(chatId).length === 0 && attachedTo(chatId).value.length === expected;
}

const refuse = ({ name }: File, why: string) => toast(`${name}: ${why}`, "danger");

export function cancel(one: Upload): void {
  one.abort.abort();
  uploads.value = uploads.value.filter((each) => each !== one);
}

export function uploadAgain(failed: Upload): void {
  cancel(failed);
  attach(failed.chatId, [failed.file]);
}

export function detach(chatId: number, ids: string[]): void {
  attachedTo(chatId).value = attachedTo(chatId).value.filter(({ id }) => !ids.includes(id));
}

export function remove(chatId: number, id: string): void {
  detach(chatId, [id]);
  // Should this fail, the server clears the file away within a day.
  api.DELETE("/api/v1/attachments/{attachment_id}", { params: { path: { attachment_id: id } } }).catch(() => {});
}
