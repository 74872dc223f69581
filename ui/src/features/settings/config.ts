import { api, data, type Schemas } from "@/api/client";
import { announce, type Query, useQuery } from "@/api/live";

export interface KeySchema {
  $ref?: string;
  anyOf?: KeySchema[];
  properties?: Record<string, KeySchema>;
  type?: string;
  description?: string;
  default?: unknown;
  enum?: string[];
  minimum?: number;
  maximum?: number;
  maxLength?: number;
}

/** config.toml as the server reads it. */
export type Config = Schemas["SettingsState"] & {
  keysOf: (section: string) => Record<string, KeySchema>;
  save: (changes: Record<string, unknown>) => Promise<void>;
  /** A list is written whole, so a change to one is worked out from the settings as they are at that moment. */
  revise: <Values>(changesTo: (values: Values) => Record<string, unknown>) => Promise<void>;
  changed: () => Promise<void>;
};

const load = () => data(api.GET("/api/v1/settings"));

export function useConfig(): Query<Config> {
  const schema = useQuery(() => data(api.GET("/api/v1/settings/schema")), []);
  const state = useQuery(load, [], ["any"]);
  const { properties, $defs } = (schema.data ?? {}) as KeySchema & { $defs?: Record<string, KeySchema> };

  function changed() {
    announce("any");
    return state.reload();
  }

  const save: Config["save"] = (body) => api.PATCH("/api/v1/settings", { body }).then(changed);
  const revise: Config["revise"] = async (changesTo) => save(changesTo((await load()).values as never));

  const config = schema.data &&
    state.data && {
      ...state.data,
      changed,
      save,
      revise,
      keysOf: (section: string) => $defs?.[properties?.[section]?.$ref?.split("/").at(-1) ?? ""]?.properties ?? {},
    };
  return { data: config, error: state.error ?? schema.error, reload: () => schema.reload().then(state.reload) };
}
