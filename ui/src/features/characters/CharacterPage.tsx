import { CalendarDays, FileImage, FileText, MessageCircle, Trash2, Undo2, UserRoundX } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, data } from "@/api/client";
import { useQuery } from "@/api/live";
import { type CharacterSummary, characters } from "@/api/state";
import { AiLabel, Avatar, Button, EmptyState, IconButton, Loaded, Menu } from "@/components";
import { Addressed } from "@/components/Dialog";
import { CharacterForm, editsOf } from "@/features/characters/CharacterForm";
import { characterPath, describePresence, statusOf } from "@/features/characters/presence";
import { t } from "@/features/characters/strings";
import { chatWithCharacter } from "@/features/chats/open";
import { DeleteCharacter } from "@/features/data/DeleteCharacter";
import { Diary, Memory, ScheduleEditor, StickerSet, Story, Today } from "@/features/shell/lazyFeatures";
import { PageHeader } from "@/features/shell/PageHeader";
import { common } from "@/i18n/common";
import { attempt } from "@/lib/action";
import { download } from "@/lib/files";
import { go, leaveFor } from "@/lib/route";

const TABS = [
  { id: "today", Content: Today },
  { id: "diary", Content: Diary },
  { id: "story", Content: Story },
  { id: "memory", Content: Memory },
  { id: "card", Content: Card },
  { id: "stickers", Content: StickerSet },
] as const;

export function NewCharacterPage() {
  return (
    <>
      <PageHeader back="/characters">
        <h1>{t("create")}</h1>
      </PageHeader>
      <div class="page">
        <CharacterForm />
      </div>
    </>
  );
}

export function CharacterPage({ characterId, tab }: { characterId: number; tab?: string }) {
  const character = characters.value.find(({ id }) => id === characterId);
  if (!character) {
    return (
      <EmptyState icon={UserRoundX} title={t("gone")}>
        <Button onClick={() => go("/characters")}>{t("characters")}</Button>
      </EmptyState>
    );
  }
  const current = TABS.find(({ id }) => id === tab) ?? TABS[0];
  return (
    <>
      <CharacterHeader character={character} />
      <nav class="tabs" aria-label={character.name}>
        {TABS.map(({ id }) => (
          <a key={id} href={`#/characters/${characterId}/${id}`} aria-current={id === current.id ? "page" : undefined}>
            {t(id)}
          </a>
        ))}
      </nav>
      <div key={`${characterId}/${current.id}`} class="page">
        <current.Content characterId={characterId} />
      </div>
      {tab === "schedule" && (
        <Addressed>
          <ScheduleEditor characterId={characterId} onClose={() => leaveFor(`/characters/${characterId}`)} />
        </Addressed>
      )}
    </>
  );
}

function Card({ characterId: id }: { characterId: number }) {
  const card = useQuery(
    () => data(api.GET("/api/v1/characters/{character_id}", characterPath(id))),
    [id],
    [`character:${id}`],
  );
  return <Loaded query={card}>{(saved) => <CharacterForm saved={saved} reload={card.reload} />}</Loaded>;
}

function CharacterHeader({ character }: { character: CharacterSummary }) {
  const { id, name, avatar, presence, has_routine } = character;
  const [deleting, setDeleting] = useState(false);
  const exportAs = (format: string) => () => download(`/api/v1/characters/${id}/export?format=${format}`);
  const clearStatus = () =>
    api.PUT("/api/v1/characters/{character_id}/status", { ...characterPath(id), body: { status: null } });

  return (
    <PageHeader back="/characters">
      <Avatar name={name} src={avatar} status={statusOf(presence)} size={42} />
      <div class="grow">
        <div class="row tight">
          <h1 class="truncate">{name}</h1>
          <AiLabel />
        </div>
        <p class="small muted two-lines">{describePresence(presence)}</p>
      </div>
      <div class="row page-actions">
        <IconButton
          icon={MessageCircle}
          label={t("chatWith", { name })}
          onClick={() => attempt(() => chatWithCharacter(id))}
        />
        <IconButton
          icon={CalendarDays}
          label={t(has_routine ? "editSchedule" : "createSchedule")}
          onClick={() => go(`/characters/${id}/schedule`)}
        />
        <Menu
          label={common("more")}
          items={[
            presence.override === "user" && {
              label: t("clearStatus"),
              icon: Undo2,
              onSelect: () => attempt(clearStatus),
            },
            { label: t("exportPng"), icon: FileImage, onSelect: exportAs("png") },
            { label: t("exportJson"), icon: FileText, onSelect: exportAs("json") },
            { label: common("delete"), icon: Trash2, danger: true, onSelect: () => setDeleting(true) },
          ]}
        />
      </div>
      {deleting && (
        <DeleteCharacter
          character={character}
          onClose={() => setDeleting(false)}
          onDeleted={() => {
            editsOf(id).value = {};
          }}
        />
      )}
    </PageHeader>
  );
}
