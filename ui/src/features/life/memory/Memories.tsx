import { Pencil, Pin, Trash2 } from "lucide-preact";
import { api, data, type Schemas } from "@/api/client";
import { useQuery } from "@/api/live";
import { Button, confirm, IconButton, Loaded } from "@/components";
import { usePlace, useSteady } from "@/features/life/hooks";
import { Marked } from "@/features/life/Marked";
import { Correction, correctionName, memoryPath, NewFact } from "@/features/life/memory/MemoryForms";
import { Sources } from "@/features/life/memory/Sources";
import { t } from "@/features/life/memory/strings";
import { Item, Shelf } from "@/features/life/parts";
import { common } from "@/i18n/common";
import { attempt } from "@/lib/action";
import { keptEdits } from "@/lib/draft";
import { useEditing } from "@/lib/editing";
import { formatDay } from "@/lib/time";

type Remembered = Schemas["Memory"];
type About = NonNullable<Remembered["about"]>;

const AT_FIRST = 10;
const FURTHER = 50;
const LARGEST_PAGE = 200;

/** Facts are read by the largest page, so that an old one which is pinned still comes first. */
async function readBack(character_id: number, wanted: number, search: string, about?: About) {
  const items: Remembered[] = [];
  let more = true;
  while (more && items.length < wanted) {
    const limit = about ? LARGEST_PAGE : Math.min(LARGEST_PAGE, wanted - items.length);
    const query = { search, about, kind: about ? "fact" : "episode", limit, before: items.at(-1)?.id } as const;
    const params = { path: { character_id }, query };
    const read = await data(api.GET("/api/v1/characters/{character_id}/memories", { params }));
    items.push(...read.items);
    more = read.more;
  }
  items.sort((one, other) => +other.pinned - +one.pinned);
  return { items: items.slice(0, wanted), more: more || items.length > wanted, search };
}

function whatGoes({ kind, history, sources }: Remembered): string {
  return [
    t("forgetBody"),
    history.length > 0 && t("forgetHistory", { count: history.length }),
    kind === "episode" ? t("forgetEpisode") : t("episodeLoses"),
    sources.length > 0 && t("messagesStay"),
  ]
    .filter(Boolean)
    .join(" ");
}

interface MemoriesProps {
  characterId: number;
  /** Whom the facts are about. Without it, the episodes. */
  about?: About;
  title: string;
  empty: string;
  search: string;
}

export function Memories({ characterId: id, about, title, empty, search }: MemoriesProps) {
  const [wanted, setWanted] = usePlace(`memory.${id}.${about ?? "episodes"}`, AT_FIRST);
  const query = useSteady(useQuery(() => readBack(id, wanted, search, about), [id, wanted, search], ["any"]));
  const [form, setForm] = useEditing(query.data?.items ?? [], (memory) => memory.id);
  const formProps = { onSaved: query.reload, onClose: () => setForm(undefined) };

  async function pin(memory: Remembered) {
    await api.PATCH("/api/v1/memories/{memory_id}", { ...memoryPath(memory), body: { pinned: !memory.pinned } });
    await query.reload();
  }

  async function forget(memory: Remembered) {
    if (!(await confirm({ title: t("forgetTitle"), body: whatGoes(memory), action: common("delete") }))) return;
    await api.DELETE("/api/v1/memories/{memory_id}", memoryPath(memory));
    keptEdits(correctionName(memory)).value = {};
    await query.reload();
  }

  const actionsFor = (memory: Remembered) => (describedBy: string) => {
    const button = { small: true, "aria-describedby": describedBy };
    return (
      <>
        {about && (
          <IconButton
            {...button}
            icon={Pin}
            label={t("pin")}
            aria-pressed={memory.pinned}
            onClick={() => attempt(() => pin(memory))}
          />
        )}
        <IconButton {...button} icon={Pencil} label={t("correct")} onClick={() => setForm(memory)} />
        <IconButton {...button} icon={Trash2} label={common("delete")} onClick={() => attempt(() => forget(memory))} />
      </>
    );
  };

  return (
    <Shelf title={title} onAdd={about && (() => setForm("new"))}>
      <Loaded query={query}>
        {({ items, more, search }) => (
          <>
            {items.length === 0 && <p class="muted">{search ? common("noMatch") : empty}</p>}
            <ul class="shelf-list plain-list">
              {items.map((memory) => (
                <Item
                  key={memory.id}
                  class={`memory-${memory.kind}`}
                  text={<Marked text={memory.text} search={search} />}
                  actions={actionsFor(memory)}
                >
                  <Details memory={memory} search={search} own={memory.character_id === id} />
                </Item>
              ))}
            </ul>
            {more && (
              <Button small class="life-earlier" onClick={() => setWanted(wanted + FURTHER)}>
                {t("showMore")}
              </Button>
            )}
          </>
        )}
      </Loaded>
      {form === "new"
        ? about && <NewFact characterId={id} about={about} title={title} {...formProps} />
        : form && <Correction memory={form} {...formProps} />}
    </Shelf>
  );
}

function Details({ memory, search, own }: { memory: Remembered; search: string; own: boolean }) {
  const { kind, cues, at, chat, teller, by_user, sources, history } = memory;
  const facts = [
    sources.length === 0 && formatDay(at),
    by_user && t("byYou"),
    chat !== teller && t("inChat", { chat }),
    !own && t("toldBy", { name: teller }),
  ].filter(Boolean);
  return (
    <>
      <p class="memory-details muted">
        <Sources sources={sources} />
        {facts.length > 0 && <span>{facts.join(" · ")}</span>}
        {kind === "episode" &&
          cues.map((cue) => (
            <span key={cue} class="memory-cue">
              <Marked text={cue} search={search} />
            </span>
          ))}
      </p>
      {history.length > 0 && (
        <details class="memory-history small muted">
          <summary>{t("history", { count: history.length })}</summary>
          {history.map((old) => (
            <p key={old.id} class="memory-details">
              <s>{old.text}</s>
              <Sources sources={old.sources} />
              <span>{t("replacedOn", { day: formatDay(old.replaced_at) })}</span>
            </p>
          ))}
        </details>
      )}
    </>
  );
}
