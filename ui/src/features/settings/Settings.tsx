import { Bell, Cable, ChartColumn, Cpu, KeyRound, type LucideIcon, Plug, SunMoon, UserRound } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { me } from "@/api/state";
import { Dialog, Loaded } from "@/components";
import { ModelSettings } from "@/features/models/ModelSettings";
import { RecallSettings } from "@/features/models/RecallSettings";
import { VoiceSettings } from "@/features/models/VoiceSettings";
import { ConfigFaults, ConfigKey, ConfigSection } from "@/features/settings/ConfigSection";
import { type Config, useConfig } from "@/features/settings/config";
import { DataSettings } from "@/features/settings/DataSettings";
import { t } from "@/features/settings/strings";
import { YouSettings } from "@/features/settings/YouSettings";
import { ChannelSettings, ConnectApp, NotificationSettings, UsagePage } from "@/features/shell/lazyFeatures";
import { replace } from "@/lib/route";
import "./settings.css";

interface Pane {
  id: "you" | "models" | "usage" | "life" | "notifications" | "channels" | "apps" | "data";
  icon: LucideIcon;
  ownerOnly?: boolean;
  Content: () => ComponentChildren;
}

const PANES: [Pane, ...Pane[]] = [
  { id: "you", icon: UserRound, Content: You },
  { id: "notifications", icon: Bell, Content: () => <NotificationSettings /> },
  { id: "models", icon: Cpu, ownerOnly: true, Content: Models },
  { id: "usage", icon: ChartColumn, Content: () => <UsagePage /> },
  { id: "life", icon: SunMoon, ownerOnly: true, Content: Life },
  { id: "channels", icon: Cable, ownerOnly: true, Content: () => <ChannelSettings /> },
  { id: "apps", icon: Plug, Content: () => <ConnectApp /> },
  { id: "data", icon: KeyRound, Content: DataSettings },
];

const LIFE_SECTIONS = ["schedule", "pacing", "check_ins", "conversation", "group_chat"];

export function Settings({ pane, onClose }: { pane?: string; onClose: () => void }) {
  const panes = PANES.filter(({ ownerOnly }) => me.value.owner || !ownerOnly);
  const current = panes.find(({ id }) => id === pane) ?? PANES[0];
  return (
    <Dialog size="large" title={t("settings")} onClose={onClose}>
      <div class="settings">
        <nav aria-label={t("settings")}>
          {panes.map(({ id, icon: Icon }) => (
            <button
              key={id}
              type="button"
              aria-current={id === current.id ? "page" : undefined}
              onClick={() => replace(`/settings/${id}`)}
            >
              <Icon size={18} aria-hidden /> {t(id)}
            </button>
          ))}
        </nav>
        <div key={current.id} class="stack settings-pane">
          <current.Content />
        </div>
      </div>
    </Dialog>
  );
}

function WithConfig({ children }: { children: (config: Config) => ComponentChildren }) {
  return <Loaded query={useConfig()}>{children}</Loaded>;
}

function You() {
  const budget = (config: Config) => (
    <ConfigKey config={config} section="conversation" name="background_calls_per_day" />
  );
  return <YouSettings>{me.value.owner && <WithConfig>{budget}</WithConfig>}</YouSettings>;
}

function Models() {
  return (
    <WithConfig>
      {(config) => (
        <>
          <ConfigFaults config={config} />
          <ModelSettings config={config} />
          <VoiceSettings config={config} />
          <RecallSettings config={config} />
          <ConfigSection config={config} section="generation" />
        </>
      )}
    </WithConfig>
  );
}

function Life() {
  return (
    <WithConfig>
      {(config) => (
        <>
          <ConfigFaults config={config} />
          <p class="small muted">{t("lifeHint")}</p>
          {LIFE_SECTIONS.map((section) => (
            <ConfigSection key={section} config={config} section={section} />
          ))}
        </>
      )}
    </WithConfig>
  );
}
