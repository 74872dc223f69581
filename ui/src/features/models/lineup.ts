/** The model sections of config.toml, and the edits that keep the three of them consistent. */
import type { Choice } from "@/features/models/ModelForm";
import { type Optionals, optionalsOf } from "@/features/models/Samplers";

export const TASKS = ["chat", "proactive", "schedule", "summary", "vision"] as const;
export type Task = (typeof TASKS)[number];

type Provider = Pick<Choice, "name" | "client_type" | "base_url" | "api_key">;
export type Model = Pick<Choice, "name" | "model_identifier" | "context_size" | "small" | "vision"> &
  Optionals & { api_provider: string };

export interface Lineup {
  api_providers: Provider[];
  models: Model[];
  model_tasks: Record<Task, { model_list: string[] }>;
  recall: { embedding_model: string; api_provider: string };
  transcription: { model: string; api_provider: string; language: string };
}

/** A lone model chats without being listed. */
export function listFor({ models, model_tasks }: Lineup, task: Task): string[] {
  const listed = model_tasks[task].model_list;
  return task === "chat" && !listed.length && models.length === 1 ? models.map(({ name }) => name) : listed;
}

export function choiceOf(lineup: Lineup, model: Model): Choice {
  const provider = lineup.api_providers.find(({ name }) => name === model.api_provider);
  const { client_type = "openai", base_url = "", api_key = "" } = provider ?? {};
  const { model_identifier, context_size, small, vision } = model;
  return {
    name: model.api_provider,
    client_type,
    base_url,
    api_key,
    model_identifier,
    context_size,
    small,
    vision,
    ...optionalsOf(model),
    replaces: model.name,
  };
}

/** Whether the server would find a stored key for this choice. Its second provider of one name is `name-2`. */
export function knowsKey({ api_providers }: Lineup, choice: Choice): boolean {
  const isNamesake = (name: string) => name === choice.name || name.replace(/-\d+$/, "") === choice.name;
  return api_providers.some(
    ({ name, base_url, api_key }) => isNamesake(name) && base_url === choice.base_url && api_key,
  );
}

/** While any model is left, one of them chats. */
export function withoutModel(lineup: Lineup, gone: Model) {
  const models = lineup.models.filter(({ name }) => name !== gone.name);
  const inUse = (name: string) =>
    name !== gone.api_provider ||
    name === lineup.recall.api_provider ||
    name === lineup.transcription.api_provider ||
    models.some((model) => model.api_provider === name);
  const lists = TASKS.map((task) => {
    const left = listFor(lineup, task).filter((name) => name !== gone.name);
    return [task, { model_list: task === "chat" && !left.length ? models.slice(0, 1).map(({ name }) => name) : left }];
  });
  return {
    api_providers: lineup.api_providers.filter(({ name }) => inUse(name)),
    models,
    model_tasks: Object.fromEntries(lists),
  };
}
