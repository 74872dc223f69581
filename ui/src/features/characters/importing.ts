/** Imports files one by one, so that a bad one is named and stops no other. */
import { signal } from "@preact/signals";
import { type ApiError, api, data, upload } from "@/api/client";
import { reloadCharacters, reloadChats } from "@/api/state";
import { toast } from "@/components";
import { isRepeat, type Remark } from "@/features/characters/remarks";
import { t } from "@/features/characters/strings";
import { readingOffered } from "@/features/chats/open";

export interface Outcome {
  file: string;
  name?: string;
  error?: string;
  remarks?: Remark[];
  /** A card that was imported before, of which a copy may still be wanted. */
  repeated?: File;
}

export const importJob = signal<{ outcomes: Outcome[]; waiting: File[] }>();

const CLUTTER = /^\.|^thumbs\.db$|^desktop\.ini$/i;
const isChat = (file: File) => /\.jsonl$/i.test(file.name);
let working = false;

export async function importFiles(given: File[]): Promise<void> {
  // Cards go first: a chat needs its characters.
  const files = given.filter(({ name }) => !CLUTTER.test(name)).sort((one, other) => +isChat(one) - +isChat(other));
  if (files.length === 0) return;
  const { outcomes = [], waiting = [] } = importJob.value ?? {};
  importJob.value = { outcomes, waiting: [...waiting, ...files] };
  if (working) return;

  working = true;
  const finished = new AbortController();
  addEventListener("beforeunload", (event) => event.preventDefault(), { signal: finished.signal });
  for (let file = importJob.value.waiting[0]; file; file = importJob.value?.waiting[0]) {
    const outcome = await importOne(file);
    const job = importJob.peek();
    if (job)
      importJob.value = { outcomes: [...job.outcomes, outcome], waiting: job.waiting.filter((next) => next !== file) };
  }
  working = false;
  finished.abort();
  await Promise.all([reloadCharacters(), reloadChats()]);
}

/** Shows what became of a file that was imported by some other way. */
export function report(outcome: Outcome): void {
  const { outcomes = [], waiting = [] } = importJob.value ?? {};
  importJob.value = { outcomes: [...outcomes, outcome], waiting };
}

export async function importCopy(earlier: Outcome, file: File): Promise<void> {
  const outcome = await importCard(file, true);
  const job = importJob.peek();
  if (job) importJob.value = { ...job, outcomes: job.outcomes.map((one) => (one === earlier ? outcome : one)) };
  await reloadCharacters();
}

async function importOne(file: File): Promise<Outcome> {
  // The server knows a chat by its content, whatever its name.
  const orAsChat = (error: ApiError) => (error.field === "chat" ? importChat(file) : Promise.reject(error));
  try {
    return await (isChat(file) ? importChat(file) : importCard(file).catch(orAsChat));
  } catch (error) {
    return { file: file.name, error: (error as Error).message };
  }
}

async function importCard(file: File, copy = false): Promise<Outcome> {
  const { name, remarks } = await data(
    api.POST("/api/v1/characters/import", { params: { query: { copy } }, ...upload(file) }),
  );
  return { file: file.name, name, remarks, repeated: isRepeat(remarks) ? file : undefined };
}

async function importChat(file: File): Promise<Outcome> {
  const { id, title, remarks } = await data(api.POST("/api/v1/chats/import", upload(file)));
  readingOffered(id).value = true;
  return { file: file.name, name: title, remarks };
}

export async function importDropped({ items }: DataTransfer): Promise<void> {
  // A drop can be read only while its event lasts, so nothing is awaited before this.
  const dropped = [...items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  const files = await Promise.all(dropped.map((one) => (one instanceof File ? [one] : one ? filesIn(one) : [])));
  if (files.flat().length === 0) toast(t("nothingToImport"), "danger");
  await importFiles(files.flat());
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile)
    return [await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    // A folder is handed over a hundred entries at a time.
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const inner of batch.filter(({ name }) => !CLUTTER.test(name))) files.push(...(await filesIn(inner)));
  }
}
