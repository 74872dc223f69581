import { Pencil, Trash2 } from "lucide-preact";
import { api, type Schemas } from "@/api/client";
import { confirm, IconButton } from "@/components";
import { Item, Shelf } from "@/features/life/parts";
import { PERSON, PersonForm, type Whose } from "@/features/life/story/forms";
import { t } from "@/features/life/story/strings";
import { common } from "@/i18n/common";
import { attempt } from "@/lib/action";
import { useEditing } from "@/lib/editing";

type Person = Schemas["Person"];

export function People({ people, name, ...whose }: Whose & { people: Person[]; name: string }) {
  const [form, setForm] = useEditing(people, ({ id }) => id);

  async function remove(person: Person) {
    const question = { title: t("deleteTitle", { name: person.name }), body: t("deletePersonBody") };
    if (!(await confirm({ ...question, action: common("delete") }))) return;
    await api.DELETE(PERSON, { params: { path: { character_id: whose.characterId, person_id: person.id } } });
    await whose.reload();
  }

  return (
    <Shelf title={t("people")} onAdd={() => setForm("new")}>
      {people.length === 0 && <p class="muted">{t("nobodyYet")}</p>}
      <ul class="shelf-list plain-list">
        {people.map((person) => (
          <Item
            key={person.id}
            text={person.name}
            actions={(id) => (
              <>
                <IconButton
                  small
                  icon={Pencil}
                  label={t("edit")}
                  aria-describedby={id}
                  onClick={() => setForm(person)}
                />
                <IconButton
                  small
                  icon={Trash2}
                  label={common("delete")}
                  aria-describedby={id}
                  onClick={() => attempt(() => remove(person))}
                />
              </>
            )}
          >
            {person.who && <p class="small muted">{person.who}</p>}
          </Item>
        ))}
      </ul>
      {form && (
        <PersonForm
          person={form === "new" ? undefined : form}
          of={name}
          {...whose}
          onClose={() => setForm(undefined)}
        />
      )}
    </Shelf>
  );
}
