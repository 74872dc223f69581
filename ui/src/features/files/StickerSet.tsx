import { ImagePlus, Sticker as StickerIcon, Trash2 } from "lucide-preact";
import { api, data, type Schemas } from "@/api/client";
import { useQuery } from "@/api/live";
import { Button, confirm, EmptyState, IconButton, Loaded, Notice, SavedField } from "@/components";
import { characterPath } from "@/features/characters/presence";
import { t } from "@/features/files/strings";
import { common } from "@/i18n/common";
import { attempt, useAction } from "@/lib/action";
import { pickFiles } from "@/lib/files";
import "./files.css";

const SET = "/api/v1/characters/{character_id}/stickers";
const LONGEST_DESCRIPTION = 80;

type Sticker = Schemas["Sticker"];

/** The file's name stands in for the words, until the user writes better ones. */
function wordsFor({ name }: File, others: string[]): string {
  const words =
    name
      .replace(/\.\w+$/, "")
      .replace(/[\s_-]+/g, " ")
      .trim()
      .slice(0, LONGEST_DESCRIPTION - 3) || t("sticker");
  const taken = (each: string) => others.some((other) => other.toLowerCase() === each.toLowerCase());
  let unused = words;
  for (let number = 2; taken(unused); number++) unused = `${words} ${number}`;
  return unused;
}

export function StickerSet({ characterId }: { characterId: number }) {
  const set = useQuery(
    () => data(api.GET(SET, characterPath(characterId))),
    [characterId],
    [`character:${characterId}`],
  );

  const add = useAction(async (files: File[]) => {
    const [used, refusals] = [(set.data ?? []).map(({ description }) => description), [] as string[]];
    for (const file of files) {
      const [form, description] = [new FormData(), wordsFor(file, used)];
      form.set("file", file);
      form.set("description", description);
      used.push(description);
      const body = { body: { file: file.name, description }, bodySerializer: () => form };
      await api.POST(SET, { ...characterPath(characterId), ...body }).catch((error: Error) => {
        refusals.push(`${file.name}: ${error.message}`);
      });
    }
    await set.reload();
    return refusals;
  });
  const addButton = (
    <Button
      variant="primary"
      icon={ImagePlus}
      busy={add.busy}
      onClick={() => pickFiles({ accept: "image/*", multiple: true }).then(add.run)}
    >
      {t("addStickers")}
    </Button>
  );

  return (
    <Loaded query={set}>
      {(stickers) => (
        <div class="stack">
          {stickers.length ? (
            <>
              <p class="muted">{t("stickersHint")}</p>
              <div class="row">{addButton}</div>
            </>
          ) : (
            <EmptyState icon={StickerIcon} title={t("noStickers")} hint={t("stickersHint")}>
              {addButton}
            </EmptyState>
          )}
          {add.result?.map((refusal) => (
            <Notice key={refusal} tone="danger">
              {refusal}
            </Notice>
          ))}
          <ul class="sticker-set">
            {stickers.map((sticker) => (
              <StickerRow key={sticker.id} characterId={characterId} sticker={sticker} reload={set.reload} />
            ))}
          </ul>
        </div>
      )}
    </Loaded>
  );
}

function StickerRow({
  characterId,
  sticker,
  reload,
}: {
  characterId: number;
  sticker: Sticker;
  reload: () => Promise<void>;
}) {
  const path = { params: { path: { character_id: characterId, sticker_id: sticker.id } } };
  const title = t("deleteSticker", sticker);
  async function remove() {
    if (await confirm({ title, body: t("deleteStickerBody"), action: common("delete") }))
      await attempt(() => api.DELETE(`${SET}/{sticker_id}`, path).then(reload));
  }
  return (
    <li>
      <img src={`/api/v1/characters/${characterId}/stickers/${sticker.id}`} alt={sticker.description} />
      <SavedField
        required
        label={t("whenItFits")}
        value={sticker.description}
        maxLength={LONGEST_DESCRIPTION}
        keep={`card.${characterId}.sticker.${sticker.id}`}
        onSave={(description) => api.PATCH(`${SET}/{sticker_id}`, { ...path, body: { description } }).then(reload)}
      />
      <IconButton icon={Trash2} label={title} onClick={remove} />
    </li>
  );
}
