/** The optional parts of a model's form. They are held as typed, so that "0.0" can become "0.05". */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Schemas } from "@/api/client";
import { Field } from "@/components";
import { t } from "@/features/models/samplerStrings";

const SAMPLERS = {
  temperature: { min: 0, max: 2 },
  top_p: { min: 0, max: 1 },
  top_k: { min: -1, max: 1_000_000, step: 1 },
  min_p: { min: 0, max: 1 },
  frequency_penalty: { min: -2, max: 2 },
  presence_penalty: { min: -2, max: 2 },
  repetition_penalty: { min: 0.01, max: 3 },
  max_reply_tokens: { min: 16, max: 32_000, step: 1 },
};
const PRICES = ["input_price", "cached_input_price", "output_price"] as const;
const SAMPLER_NUMBERS = Object.keys(SAMPLERS) as (keyof typeof SAMPLERS)[];
const SAMPLER_KEYS = [...SAMPLER_NUMBERS, "stop", "extra_body"] as const;
const KEYS = [...SAMPLER_KEYS, ...PRICES];

export type OptionalKey = (typeof KEYS)[number];
export type Optionals = Pick<Schemas["ModelChoice"], OptionalKey>;
export type Typed = Record<OptionalKey, string>;

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", "\\": "\\" };
const escaped = (text: string) => text.replace(/[\n\r\t\\]/g, (one) => JSON.stringify(one).slice(1, -1));
const unescaped = (line: string) => line.replace(/\\(.)/g, (whole, letter: string) => ESCAPES[letter] ?? whole);

export function optionalsOf(model: Optionals): Optionals {
  return Object.fromEntries(KEYS.map((key) => [key, model[key]]));
}

export function asTyped(saved: Optionals): Typed {
  const text = (key: OptionalKey) => (key === "stop" ? saved.stop?.map(escaped).join("\n") : saved[key]) ?? "";
  return Object.fromEntries(KEYS.map((key) => [key, String(text(key))])) as Typed;
}

/** An empty field is sent as `blank`: null clears what is saved, and undefined leaves it. */
export function asSent(typed: Typed, blank: null | undefined): Optionals {
  function value(key: OptionalKey) {
    if (!typed[key]) return blank;
    if (key === "stop") return typed.stop.split("\n").filter(Boolean).map(unescaped);
    return key === "extra_body" ? typed[key] : Number(typed[key]);
  }
  return Object.fromEntries(KEYS.map((key) => [key, value(key)]));
}

interface Props {
  typed: Typed;
  onChange: (changes: Partial<Typed>) => void;
}

const control = ({ typed, onChange }: Props, key: OptionalKey) => ({
  value: typed[key],
  onInput: (event: { currentTarget: { value: string } }) => onChange({ [key]: event.currentTarget.value }),
});

export function Samplers(props: Props) {
  return (
    <Fold title={t("samplers")} hint={t("samplersHint")} set={SAMPLER_KEYS.filter((key) => props.typed[key]).length}>
      <div class="model-numbers">
        {SAMPLER_NUMBERS.map((key) => (
          <Field key={key} label={t(key)}>
            <input type="number" step="any" {...SAMPLERS[key]} {...control(props, key)} />
          </Field>
        ))}
      </div>
      <Field label={t("stop")} hint={t("stopHint")}>
        <textarea rows={2} spellcheck={false} autocapitalize="off" {...control(props, "stop")} />
      </Field>
      <Field label={t("extra_body")} hint={t("extraHint")}>
        <textarea
          rows={3}
          spellcheck={false}
          autocapitalize="off"
          placeholder='{"seed": 7}'
          {...control(props, "extra_body")}
        />
      </Field>
    </Fold>
  );
}

export function Prices(props: Props) {
  const set = PRICES.filter((key) => props.typed[key]).length;
  return (
    <Fold title={t("prices")} hint={t("pricesHint")} set={set}>
      <div class="model-numbers">
        {PRICES.map((key) => (
          <Field key={key} label={t(key)}>
            <input
              type="number"
              step="any"
              min={0}
              max={10_000}
              required={set > 0 && key !== "cached_input_price"}
              {...control(props, key)}
            />
          </Field>
        ))}
      </div>
    </Fold>
  );
}

/** It opens for a field that is not valid, which the browser could not otherwise point to. */
function Fold({
  title,
  hint,
  set,
  children,
}: {
  title: string;
  hint: string;
  set: number;
  children: ComponentChildren;
}) {
  const [open, setOpen] = useState(set > 0);
  return (
    <details
      open={open}
      onToggle={(event) => setOpen(event.currentTarget.open)}
      onInvalidCapture={({ currentTarget }) => currentTarget.setAttribute("open", "")}
    >
      <summary>
        {title} {set > 0 && <span class="small muted">{t("set", { count: set })}</span>}
      </summary>
      {(open || set > 0) && (
        <div class="stack">
          <p class="field-hint">{hint}</p>
          {children}
        </div>
      )}
    </details>
  );
}
