import { signal } from "@preact/signals";
import createClient from "openapi-fetch";
import type { components, paths } from "@/api/schema";
import { language } from "@/i18n";
import { common } from "@/i18n/common";

export type Schemas = components["schemas"];

const NO_ANSWER = [0, 502, 504];

/** A refused or failed request. `message` is fit to show; `status` is 0 when the server was not reached. */
export class ApiError extends Error {
  readonly field?: string;
  /** Why a model failed, if that is what happened. */
  readonly modelCause?: string;
  /** The connection broke or a proxy gave up, so the server may have done it all the same. */
  readonly unanswered: boolean;

  constructor(
    message: string,
    readonly status = 0,
    problem?: { field: string | null; cause: string | null },
  ) {
    super(message);
    this.field = problem?.field ?? undefined;
    this.modelCause = problem?.cause ?? undefined;
    this.unanswered = !problem && NO_ANSWER.includes(status);
  }
}

export const signedOut = signal(false);

export const api = createClient<paths>();

api.use({
  onRequest({ request }) {
    request.headers.set("Accept-Language", language.value);
  },
  async onResponse({ response }) {
    if (response.ok) return;
    if (response.status === 401) signedOut.value = true;
    const body = await response.json().catch(() => ({}));
    throw new ApiError(body.error?.message ?? common("noServer"), response.status, body.error);
  },
  onError({ error, request }) {
    return request.signal.aborted ? (error as Error) : new ApiError(common("noServer"));
  },
});

/** The body of an answer. Failures have already been thrown as `ApiError`. */
export async function data<Body>(request: Promise<{ data?: Body }>): Promise<Body> {
  return (await request).data as Body;
}

/** Request options that upload a file as the multipart field `file`. */
export function upload(file: File) {
  const form = new FormData();
  form.set("file", file, file.name);
  return { body: { file: file.name }, bodySerializer: () => form };
}
