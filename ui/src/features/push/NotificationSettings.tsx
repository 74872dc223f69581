import { BellOff } from "lucide-preact";
import { api } from "@/api/client";
import { useQuery } from "@/api/live";
import { IconButton, Loaded, Notice, SavedSwitch, Section, Switch } from "@/components";
import {
  type Device,
  devicePath,
  loadSettings,
  obstacle,
  removeDevice,
  startNotifications,
  stopNotifications,
} from "@/features/push/device";
import { t } from "@/features/push/strings";
import { attempt, useAction } from "@/lib/action";
import { formatWhen } from "@/lib/time";

export function NotificationSettings() {
  const query = useQuery(loadSettings, [], ["any"]);
  return (
    <Loaded query={query}>
      {({ server_key, devices, here }) => {
        const others = devices.filter((device) => device !== here);
        return (
          <>
            <ThisDevice device={here} serverKey={server_key} reload={query.reload} />
            {others.length > 0 && <OtherDevices devices={others} />}
          </>
        );
      }}
    </Loaded>
  );
}

function ThisDevice({ device, serverKey, reload }: { device?: Device; serverKey: string; reload: () => void }) {
  const toggle = useAction((on: boolean) => (on ? startNotifications(serverKey) : stopNotifications()).then(reload));
  const { error } = toggle;
  const inTheWay = obstacle();
  return (
    <Section title={t("thisDevice")}>
      <Switch
        label={t("notify")}
        hint={t("notifyHint")}
        checked={!!device}
        disabled={toggle.busy || (!device && !!inTheWay)}
        onChange={toggle.run}
      />
      {inTheWay && <Notice tone="warning">{t(inTheWay)}</Notice>}
      {error && (
        <Notice tone="danger">
          {error instanceof DOMException ? t("noService", { detail: error.message }) : error.message}
        </Notice>
      )}
      {device && (
        <>
          <SavedSwitch
            label={t("hideText")}
            hint={t("hideTextHint")}
            checked={device.hide_text}
            onSave={(hide_text) =>
              api.PATCH("/api/v1/push/devices/{device_id}", { ...devicePath(device), body: { hide_text } }).then(reload)
            }
          />
          <LastSent device={device} />
        </>
      )}
    </Section>
  );
}

function OtherDevices({ devices }: { devices: Device[] }) {
  return (
    <Section title={t("otherDevices")}>
      <ul class="plain-list stack">
        {devices.map((device) => (
          <li key={device.id} class="row">
            <div class="grow">
              <p class="truncate">{device.name}</p>
              <LastSent device={device} />
            </div>
            <IconButton
              icon={BellOff}
              label={t("remove", { name: device.name })}
              onClick={() => attempt(() => removeDevice(device))}
            />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function LastSent({ device: { problem, reached_at } }: { device: Device }) {
  if (problem) return <Notice tone="warning">{t("problem", { problem })}</Notice>;
  return <p class="small muted">{reached_at ? t("lastSent", { when: formatWhen(reached_at) }) : t("nothingSent")}</p>;
}
