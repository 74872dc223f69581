import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect } from "preact/hooks";
import { type ApiError, api, data, type Schemas } from "@/api/client";
import { Button, Field, Notice, Switch } from "@/components";
import { ModelFailure } from "@/features/models/ModelFailure";
import { asSent, asTyped, type OptionalKey, type Optionals, Prices, Samplers } from "@/features/models/Samplers";
import { t } from "@/features/models/strings";
import { formatNumber } from "@/i18n";
import { common } from "@/i18n/common";
import { useAction } from "@/lib/action";
import { useDraft } from "@/lib/draft";

export type Choice = Required<Omit<Schemas["ModelChoice"], OptionalKey>> & Optionals;

interface ModelFormProps {
  /** With no name, the provider is named after its address. */
  initial: Choice;
  /** The name under which unsaved edits are kept. */
  keep: string;
  /** Whether a key is stored for this server, which an empty field then stands for. */
  knowsKey?: (choice: Choice) => boolean;
  /** Set for a hosted service, whose address is known and whose key is needed. */
  hosted?: Schemas["Preset"];
  submitLabel: string;
  onSubmit: (choice: Choice) => Promise<unknown>;
  children?: ComponentChildren;
}

const hostOf = (address: string) =>
  address
    .trim()
    .replace(/^\w+:\/\//, "")
    .split("/")[0]
    ?.slice(0, 100);

/** One model and the way to reach it. Nothing is contacted until a button is pressed. */
export function ModelForm({ initial, keep, knowsKey, hosted, submitLabel, onSubmit, children }: ModelFormProps) {
  const saved = { ...initial, ...asTyped(initial) };
  const sent = (value: typeof saved): Choice =>
    ({
      ...value,
      ...asSent(value, initial.replaces ? null : undefined),
      name: value.name || hostOf(value.base_url) || "other",
    }) as Choice;
  const draft = useDraft(saved, { save: (value) => onSubmit(sent(value)), keep, secret: ["api_key"] });
  const { change } = draft;
  const choice = sent(draft.value);
  const { model_identifier, context_size, small, vision, name, client_type, base_url, api_key, replaces } = choice;
  const connection = { name, client_type, base_url, api_key, replaces };
  const listId = useId();
  const isFile = choice.client_type === "local";
  const keyIsKnown = knowsKey?.(choice);

  const text = (key: "base_url" | "api_key" | "model_identifier") => ({
    value: choice[key],
    spellcheck: false,
    autocomplete: "off",
    onInput: (event: { currentTarget: HTMLInputElement }) => change({ [key]: event.currentTarget.value }),
  });

  const find = useAction(() => data(api.POST("/api/v1/models/list", { body: connection })));
  const test = useAction(() => data(api.POST("/api/v1/models/test", { body: choice })));
  const offered = find.result;
  const probe = test.result;
  // A result speaks only for the values that were sent.
  useLayoutEffect(find.reset, [JSON.stringify(connection)]);
  useLayoutEffect(test.reset, [JSON.stringify({ ...choice, vision: undefined })]);
  useEffect(() => {
    if (probe?.sees && !vision) change({ vision: true });
  }, [probe]);
  useEffect(() => {
    if (!model_identifier && offered?.[0]) change({ model_identifier: offered[0] });
  }, [offered]);
  const error = (draft.error ?? test.error ?? (probe ? undefined : find.error)) as ApiError | undefined;

  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        draft.save();
      }}
    >
      {!isFile && !hosted && (
        <Field label={t("address")}>
          <input
            inputMode="url"
            required={choice.client_type === "openai"}
            placeholder="http://127.0.0.1:8080/v1"
            {...text("base_url")}
          />
        </Field>
      )}
      {!isFile && (
        <Field
          label={t("key")}
          hint={
            keyIsKnown ? (
              t("keyKnown")
            ) : hosted ? (
              <a href={hosted.key_url} target="_blank" rel="noopener noreferrer">
                {t("getKey", { service: hosted.label })}
              </a>
            ) : (
              t("keyOptional")
            )
          }
        >
          <input type="password" required={!!hosted && !keyIsKnown} {...text("api_key")} />
        </Field>
      )}
      <div class="field-with-button">
        <Field
          label={t(isFile ? "ggufPath" : "model")}
          hint={isFile ? t("ggufHint") : offered && t("found", { count: offered.length })}
        >
          <input required list={listId} {...text("model_identifier")} />
        </Field>
        {!isFile && (
          <Button busy={find.busy} onClick={find.run}>
            {t("findModels")}
          </Button>
        )}
        <datalist id={listId}>
          {offered?.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </div>
      <div class="columns">
        <Field label={t("contextSize")}>
          <input
            type="number"
            required
            min={1024}
            max={2_000_000}
            value={context_size || ""}
            onInput={(event) => change({ context_size: event.currentTarget.valueAsNumber })}
          />
        </Field>
        <Switch label={t("small")} hint={t("smallHint")} checked={small} onChange={(small) => change({ small })} />
      </div>
      {!isFile && (
        <Switch label={t("sees")} hint={t("seesHint")} checked={vision} onChange={(vision) => change({ vision })} />
      )}
      <Samplers typed={draft.value} onChange={change} />
      {!isFile && <Prices typed={draft.value} onChange={change} />}
      {children}
      {probe?.ok && (
        <Notice tone="success">
          {t("works", { seconds: formatNumber(probe.seconds, { maximumFractionDigits: 1 }) })}{" "}
          {probe.sees ? t("sawIt") : probe.sees === false && !vision && t("didNotSee")}
        </Notice>
      )}
      {probe?.sees === false && vision && <Notice tone="danger">{t("markedButBlind")}</Notice>}
      {probe && !probe.ok && (
        <Notice tone="danger">
          <ModelFailure {...probe} />
        </Notice>
      )}
      {error && (
        <Notice tone="danger">
          <ModelFailure message={error.message} />
        </Notice>
      )}
      <div class="row wrap end">
        {draft.unsaved && (
          <Button variant="ghost" onClick={draft.discard}>
            {common("discard")}
          </Button>
        )}
        <Button busy={test.busy} onClick={(event) => event.currentTarget.form?.reportValidity() && test.run()}>
          {t("test")}
        </Button>
        <Button type="submit" variant="primary" busy={draft.busy}>
          {submitLabel}
        </Button>
      </div>
    </form>
  );
}
