import { Download, Trash2, Upload } from "lucide-preact";
import { useState } from "preact/hooks";
import { type ApiError, api, data, upload } from "@/api/client";
import { me, reloadCharacters, reloadChats, reloadMe } from "@/api/state";
import { Button, confirm, Dialog, Notice, Section } from "@/components";
import { t } from "@/features/data/strings";
import { common } from "@/i18n/common";
import { attempt, useAction } from "@/lib/action";
import { download, pickFiles } from "@/lib/files";

/** As the server's. A browser whose upload is refused half-way reports only a lost connection. */
const LIMIT_MIB = 2048;

export function YourData({ onErased }: { onErased: () => void }) {
  const [picked, setPicked] = useState<File>();

  const importing = useAction(async (file: File) => {
    setPicked(undefined);
    if (file.size > LIMIT_MIB * 2 ** 20) throw new Error(t("tooLarge", { limit: LIMIT_MIB }));
    const added = await data(api.POST("/api/v1/me/import", upload(file))).catch((error: ApiError) => {
      // The server goes on without us, and a proxy gives up on a long import. Trying again would add it all twice.
      throw error.unanswered ? new Error(t("importUnanswered")) : error;
    });
    await Promise.allSettled([reloadMe(), reloadCharacters(), reloadChats()]);
    return added;
  });

  async function erase() {
    const body = `${t("deleteDataBody")} ${t(me.value.owner ? "deleteDataOwner" : "deleteDataGuest")}`;
    if (!(await confirm({ title: t("deleteData"), body, action: t("deleteEverything") }))) return;
    await api.DELETE("/api/v1/me");
    onErased();
  }

  return (
    <Section title={t("yourData")} hint={t("yourDataHint")}>
      <div class="row wrap">
        <Button icon={Download} onClick={() => download("/api/v1/me/export")}>
          {t("exportData")}
        </Button>
        <Button
          icon={Upload}
          busy={importing.busy}
          onClick={async () => setPicked((await pickFiles({ accept: ".zip" }))[0])}
        >
          {t("importData")}
        </Button>
        <Button variant="danger" icon={Trash2} onClick={() => attempt(erase)}>
          {t("deleteData")}
        </Button>
      </div>
      {importing.busy && <Notice>{t("importing")}</Notice>}
      {importing.result && <Notice>{t("imported", importing.result)}</Notice>}
      {importing.error && <Notice tone="danger">{importing.error.message}</Notice>}
      {picked && (
        <Dialog
          size="small"
          title={t("importNamed", { name: picked.name })}
          onClose={() => setPicked(undefined)}
          footer={
            <>
              <Button onClick={() => setPicked(undefined)}>{common("cancel")}</Button>
              <Button variant="primary" onClick={() => importing.run(picked)}>
                {t("import")}
              </Button>
            </>
          }
        >
          <p>{t("importBody")}</p>
        </Dialog>
      )}
    </Section>
  );
}
