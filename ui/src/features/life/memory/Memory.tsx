import { api, data } from "@/api/client";
import { useQuery } from "@/api/live";
import { characters } from "@/api/state";
import { Loaded, SearchBox } from "@/components";
import { characterPath } from "@/features/characters/presence";
import { usePlace, useSettled } from "@/features/life/hooks";
import { BetweenYou } from "@/features/life/memory/BetweenYou";
import { ComingUp } from "@/features/life/memory/ComingUp";
import { FailedBatches } from "@/features/life/memory/FailedBatches";
import { Indexing } from "@/features/life/memory/Indexing";
import { Memories } from "@/features/life/memory/Memories";
import { OldChats } from "@/features/life/memory/OldChats";
import { t } from "@/features/life/memory/strings";
import "./memory.css";

export function Memory({ characterId: id }: { characterId: number }) {
  const [typed, setTyped] = usePlace(`memory.${id}.search`, "");
  const list = { characterId: id, search: useSettled(typed) };
  const name = characters.value.find((character) => character.id === id)?.name ?? "";
  const load = () => data(api.GET("/api/v1/characters/{character_id}/relationship", characterPath(id)));
  const query = useQuery(load, [id], ["any"]);

  return (
    <div class="life stack">
      <FailedBatches characterId={id} />
      <OldChats characterId={id} />
      <Indexing characterId={id} />
      <Loaded query={query}>
        {(relationship) => (
          <div class="memory-pair">
            <ComingUp characterId={id} name={name} relationship={relationship} reload={query.reload} />
            <BetweenYou characterId={id} name={name} relationship={relationship} reload={query.reload} />
          </div>
        )}
      </Loaded>
      <SearchBox label={t("search")} value={typed} onInput={(text) => setTyped(text.slice(0, 200))} />
      <Memories {...list} about="person" title={t("aboutYou")} empty={t("nothingOfYou", { name })} />
      <Memories {...list} about="character" title={t("aboutThem", { name })} empty={t("nothingOfThem", { name })} />
      <Memories {...list} title={t("episodes")} empty={t("noEpisodes")} />
      <p class="small muted">{t("about")}</p>
    </div>
  );
}
