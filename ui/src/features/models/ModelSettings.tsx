import { ArrowUp, Pencil, Plus, Trash2, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "@/api/client";
import { Badge, Button, confirm, Dialog, IconButton, Notice, Section, Switch } from "@/components";
import {
  choiceOf,
  knowsKey,
  type Lineup,
  listFor,
  type Model,
  TASKS,
  type Task,
  withoutModel,
} from "@/features/models/lineup";
import { type Choice, ModelForm } from "@/features/models/ModelForm";
import { chatWith, ModelPicker } from "@/features/models/ModelPicker";
import { StarterProgress } from "@/features/models/Starter";
import { t } from "@/features/models/strings";
import type { Config } from "@/features/settings/config";
import { formatNumber } from "@/i18n";
import { common } from "@/i18n/common";
import { attempt } from "@/lib/action";
import { keptEdits } from "@/lib/draft";
import { useEditing } from "@/lib/editing";

const saveModel = (choice: Choice) => api.POST("/api/v1/models", { body: choice });
const draftName = (model: Model) => `model.${model.name}`;

function whatGoes(lineup: Lineup, model: Model): string {
  const after = withoutModel(lineup, model);
  const next = listFor(lineup, "chat")[0] === model.name && after.model_tasks.chat.model_list[0];
  const provider = lineup.api_providers.find(({ name }) => name === model.api_provider);
  return [
    t("removeBody"),
    provider?.api_key && t(after.api_providers.includes(provider) ? "keyStays" : "keyGoes"),
    provider?.client_type === "local" && t("fileStays"),
    next && t("repliesNext", { name: next }),
    after.models.length === 0 && t("noneLeft"),
  ]
    .filter(Boolean)
    .join(" ");
}

export function ModelSettings({ config }: { config: Config }) {
  const lineup = config.values as unknown as Lineup;
  const [dialog, setDialog] = useEditing(lineup.models, draftName);
  const close = () => setDialog(undefined);

  async function remove(model: Model) {
    const title = t("removeModel", { name: model.name });
    if (!(await confirm({ title, body: whatGoes(lineup, model), action: common("remove") }))) return;
    await config.revise((latest: Lineup) => withoutModel(latest, model));
    keptEdits(draftName(model)).value = {};
  }

  return (
    <>
      <Section title={t("yourModels")}>
        {lineup.models.length === 0 && <p class="muted">{t("none")}</p>}
        {config.from_environment.includes("model_tasks.chat.model_list") && (
          <Notice>
            {t("chat")}: {t("fromEnvironment")}
          </Notice>
        )}
        {lineup.models.map((model) => (
          <div key={model.name} class="row tight">
            <div class="grow">
              <p class="truncate">
                <strong>{model.name}</strong>
              </p>
              <p class="small muted">
                {model.model_identifier} · {t("tokens", { count: formatNumber(model.context_size) })}
              </p>
            </div>
            {listFor(lineup, "chat")[0] === model.name && <Badge tone="success">{t("chat")}</Badge>}
            <IconButton small icon={Pencil} label={t("editModel", model)} onClick={() => setDialog(model)} />
            <IconButton
              small
              icon={Trash2}
              label={t("removeModel", model)}
              onClick={() => attempt(() => remove(model))}
            />
          </div>
        ))}
        <StarterProgress />
        <div class="row">
          <Button variant={lineup.models.length ? "secondary" : "primary"} icon={Plus} onClick={() => setDialog("new")}>
            {t("addModel")}
          </Button>
        </div>
      </Section>
      {lineup.models.length > 1 && (
        <Section title={t("tasks")} hint={t("tasksHint")}>
          {TASKS.map((task) => (
            <TaskOrder key={task} task={task} lineup={lineup} config={config} />
          ))}
        </Section>
      )}
      {dialog === "new" && <AddModel lineup={lineup} config={config} onClose={close} />}
      {dialog && dialog !== "new" && (
        <Dialog title={t("editModel", dialog)} onClose={close}>
          <ModelForm
            initial={choiceOf(lineup, dialog)}
            keep={draftName(dialog)}
            submitLabel={common("save")}
            onSubmit={(choice) => saveModel(choice).then(config.changed).then(close)}
          />
        </Dialog>
      )}
    </>
  );
}

function AddModel({ lineup, config, onClose }: { lineup: Lineup; config: Config; onClose: () => void }) {
  const [forChat, setForChat] = useState(true);
  const chatIsFixed = config.from_environment.includes("model_tasks.chat.model_list");

  async function add(choice: Choice) {
    await (forChat && !chatIsFixed ? chatWith(choice) : saveModel(choice));
    await config.changed();
    onClose();
  }

  return (
    <Dialog title={t("addModel")} onClose={onClose}>
      <ModelPicker onChoose={add} onStarter={onClose} knowsKey={(choice) => knowsKey(lineup, choice)}>
        {lineup.models.length > 0 && !chatIsFixed && (
          <Switch label={t("forChat")} hint={t("forChatHint")} checked={forChat} onChange={setForChat} />
        )}
      </ModelPicker>
    </Dialog>
  );
}

function TaskOrder({ task, lineup, config }: { task: Task; lineup: Lineup; config: Config }) {
  const names = listFor(lineup, task);
  const others = lineup.models.filter(({ name }) => !names.includes(name));
  const save = (model_list: string[]) => attempt(() => config.save({ model_tasks: { [task]: { model_list } } }));
  const without = (name: string) => names.filter((other) => other !== name);

  return (
    <fieldset class="field" disabled={config.from_environment.includes(`model_tasks.${task}.model_list`)}>
      <legend>{t(task)}</legend>
      <div class="row wrap tight">
        {names.length === 0 && task !== "chat" && (
          <span class="small muted">{t(task === "vision" ? "thoseThatSee" : "sameAsChat")}</span>
        )}
        {names.map((name, index) => (
          <span key={name} class="task-model">
            <span class="truncate">
              {index + 1}. {name}
            </span>
            {index > 0 && (
              <IconButton
                small
                icon={ArrowUp}
                label={t("moveUp", { name })}
                onClick={() => save(without(name).toSpliced(index - 1, 0, name))}
              />
            )}
            {(task !== "chat" || names.length > 1) && (
              <IconButton small icon={X} label={t("removeModel", { name })} onClick={() => save(without(name))} />
            )}
          </span>
        ))}
        {others.length > 0 && (
          <select
            class="task-add"
            aria-label={t("addToTask", { task: t(task) })}
            onChange={({ currentTarget }) => {
              save([...names, currentTarget.value]);
              currentTarget.value = "";
            }}
          >
            <option value="">{t("addOption")}</option>
            {others.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
      </div>
    </fieldset>
  );
}
