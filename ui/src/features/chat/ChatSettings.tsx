import { Download, Trash2 } from "lucide-preact";
import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { api, data, type Schemas } from "@/api/client";
import { useQuery } from "@/api/live";
import { type CharacterSummary, type Chat, editMe, me } from "@/api/state";
import { Button, Drawer, Notice, SavedField, SavedSwitch, Section, ZoneSelect } from "@/components";
import { characterPath } from "@/features/characters/presence";
import { editChat, useOutlook } from "@/features/chat/actions";
import { commands } from "@/features/chat/completion";
import { t } from "@/features/chat/strings";
import { DeleteChat } from "@/features/data/DeleteChat";
import { ChatSchedules } from "@/features/shell/lazyFeatures";
import { useSaved } from "@/lib/draft";
import { download } from "@/lib/files";

export function ChatSettings({ chat, onClose }: { chat: Chat; onClose: () => void }) {
  const outlook = useOutlook(chat);
  const [deleting, setDeleting] = useState(false);
  // Only a program switches this on. Once shown, the switch stays, so that a slip can be undone.
  const [wasTakenOver] = useState(chat.own_pipeline);
  const takenOver = wasTakenOver || chat.own_pipeline;
  const change = (body: Schemas["ChatPatch"]) => editChat(chat, body);
  const ownZone = useSaved(me.value.zone, (zone) => editMe({ zone }));

  return (
    <Drawer title={t("chatSettings")} onClose={onClose}>
      <div class="stack">
        <SavedField
          label={t("chatName")}
          hint={t("chatNameHint")}
          keep={`chat.${chat.id}.title`}
          value={chat.title}
          onSave={(title) => change({ title })}
        />
        {takenOver && (
          <SavedSwitch
            label={t("ownPipeline")}
            hint={t("ownPipelineHint")}
            checked={chat.own_pipeline}
            onSave={(own_pipeline) => change({ own_pipeline })}
          />
        )}
        <Section title={t("autonomousMessaging")}>
          {outlook && <Notice>{outlook.text}</Notice>}
          <SavedSwitch
            label={t("autonomous")}
            hint={t("autonomousHint")}
            checked={chat.autonomous}
            onSave={(autonomous) => change({ autonomous })}
          />
          <SavedField
            label={t("cap")}
            hint={<Limits usage={outlook?.check_ins} />}
            placeholder={t("capUnset")}
            range={{ min: 1 }}
            keep={`chat.${chat.id}.cap`}
            value={chat.cap}
            onSave={(cap) => change({ cap: cap ? Number(cap) : null })}
          />
          <SavedSwitch
            label={t("schedules")}
            hint={t("schedulesHint")}
            checked={chat.schedules}
            onSave={(schedules) => change({ schedules })}
          />
          <ChatSchedules chat={chat} />
          {chat.characters.length > 1 && (
            <SavedSwitch
              label={t("exchanges")}
              hint={t("exchangesHint")}
              checked={chat.exchanges}
              onSave={(exchanges) => change({ exchanges })}
            />
          )}
          <SavedSwitch
            label={t("lifeUpdates")}
            hint={t("lifeUpdatesHint")}
            checked={chat.life_updates}
            onSave={(life_updates) => change({ life_updates })}
          />
          <SavedSwitch
            label={t("wake")}
            hint={t("wakeHint")}
            checked={chat.wake !== "never"}
            onSave={(wakes) => change({ wake: wakes ? "always" : "never" })}
          />

          <h4>{t("zones")}</h4>
          <ZoneSelect label={t("yourZone")} {...ownZone} />
          {chat.characters.map((character) => (
            <CharacterZone key={character.id} character={character} />
          ))}
        </Section>
        <Section title={t("commands")}>
          <SavedSwitch
            label={t("scheduleUpdates")}
            hint={t("scheduleUpdatesHint")}
            checked={chat.schedule_updates}
            onSave={(schedule_updates) => change({ schedule_updates })}
          />
          <dl class="chat-commands">
            {commands().map(({ text, hint }) => (
              <Fragment key={text}>
                <dt>
                  <code>{text}</code>
                </dt>
                <dd class="muted">{hint}</dd>
              </Fragment>
            ))}
          </dl>
        </Section>
        <div class="row wrap">
          <Button icon={Download} onClick={() => download(`/api/v1/chats/${chat.id}/export`)}>
            {t("exportChat")}
          </Button>
          <Button variant="danger" icon={Trash2} onClick={() => setDeleting(true)}>
            {t("deleteChat")}
          </Button>
        </div>
      </div>
      {deleting && <DeleteChat chat={chat} onClose={() => setDeleting(false)} />}
    </Drawer>
  );
}

/** Everything else that limits check-ins, named beside the cap. */
function Limits({ usage }: { usage?: Schemas["Usage"] }) {
  const { daily_limit: limit, quiet_hours: hours } = me.value;
  const sentences = [
    usage?.limit && t("capUsed", { used: usage.used, limit: usage.limit }),
    limit === null ? t("noBudget") : t("budget", { limit }),
    hours === null ? t("noQuiet") : t("quiet", { hours }),
  ];
  return (
    <>
      {sentences.filter(Boolean).join(" ")} <a href="#/settings/you">{t("changeLimits")}</a>
    </>
  );
}

function CharacterZone({ character: { id, name } }: { character: CharacterSummary }) {
  const route = "/api/v1/characters/{character_id}";
  const card = useQuery(() => data(api.GET(route, characterPath(id))), [id], [`character:${id}`]);
  const zone = useSaved(card.data?.own_zone ?? "", (zone) =>
    api.PATCH(route, { ...characterPath(id), body: { own_zone: zone || null } }).then(card.reload),
  );
  if (!card.data) return null;
  return <ZoneSelect label={t("theirZone", { name })} unset={t("sameZone")} {...zone} value={zone.value || null} />;
}
