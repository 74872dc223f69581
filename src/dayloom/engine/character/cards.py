"""Characters in and out: import, create, edit and export.

These take the engine rather than a transaction, since files and pictures are read outside the user's lock.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from dayloom.engine.character.commands import add_character, set_profile, set_tuning, start_closeness
from dayloom.engine.core.engine import Engine
from dayloom.engine.core.work import Work
from dayloom.errors import InputError, TooLargeError
from dayloom.formats.avatars import read_avatar
from dayloom.formats.card import Card, LoreEntry
from dayloom.formats.card_file import CardFile, CardFormat, read_card, world_named_by, write_card
from dayloom.formats.cast import cast_for, shipped
from dayloom.formats.chat_log import is_chat
from dayloom.formats.documents import Fields
from dayloom.formats.limits import MAX_CARD_BYTES, MAX_LORE_ENTRIES, Source, check_count, check_size, digest_of
from dayloom.formats.lore import read_world_with_remarks
from dayloom.formats.pacing import paced
from dayloom.formats.profile import profile_from, profile_object
from dayloom.formats.remarks import Remark, remark, remark_on
from dayloom.i18n import Text
from dayloom.life.character import CharacterProfile
from dayloom.life.tuning import Tuning
from dayloom.life.walltime import local_day
from dayloom.store import characters
from dayloom.writing.macros import unknown_macros

_PROFILE_FIELDS = ("zone", "country", "aliases", "life")


@dataclass(frozen=True, slots=True)
class Imported:
    id: int
    """Of the character or chat."""
    remarks: tuple[Remark, ...] = ()


def import_character(engine: Engine, user: int, data: bytes) -> int:
    """Always a new one."""
    return import_card(engine, user, data, copy=True).id


def import_card(engine: Engine, user: int, source: Source, *, copy: bool = False) -> Imported:
    """A file that was imported before gives the character made of it, unless a `copy` is wanted."""
    try:
        file = read_card(source)
    except InputError as error:
        if not isinstance(error, TooLargeError) and is_chat(source):
            raise InputError(Text("This is a chat, not a character card."), field="chat") from None
        raise
    marked = replace(file, card=file.card.from_file(digest_of(source)))
    remarks = (*file.remarks, *_macro_remarks(file.card.prompt_texts, file.card.lore))
    with engine.work(user) as work:
        if not copy and (earlier := _imported_before(work, file, marked.card.file_digest)):
            return Imported(earlier, (remark("already_imported"),))
        return Imported(_store(work, marked), remarks)


def shipped_cast(language: str = "en") -> tuple[tuple[str, str, str], ...]:
    """The key, name and a line about each character that Dayloom comes with in this language."""
    return tuple((key, shipped(key).card.name, shipped(key).card.creator_notes) for key in cast_for(language))


def add_shipped(engine: Engine, user: int, key: str) -> int:
    return _add(engine, user, shipped(key))


def create_character(engine: Engine, user: int, key: str | None = None, /, *, name: str, **values: Any) -> int:
    """Takes what `edit_character` does. A `key` that comes again is known as a file that comes again is."""
    file = _edited(CardFile(_checked_card({"name": name}), CharacterProfile(name)), values)
    if key is None:
        return _add(engine, user, file)
    marked = replace(file, card=file.card.from_file(digest_of(key.encode())))
    with engine.work(user) as work:
        return _imported_before(work, marked, marked.card.file_digest) or _store(work, marked)


def edit_character(engine: Engine, user: int, character_id: int, /, **changes: Any) -> None:
    """Takes the fields of a Card, and `depth_prompt`, `zone`, `country`, `aliases`, `life` and `talkativeness`."""
    with engine.work(user) as work:
        _edit(work, character_id, changes)


def set_avatar(engine: Engine, user: int, character_id: int, picture: Source | None) -> None:
    avatar = None if picture is None else read_avatar(picture)
    with engine.work(user) as work:
        work.refresh_character(character_id)
        characters.save_avatar(work.db, character_id, avatar)


def attach_world(engine: Engine, user: int, character_id: int, source: Source) -> tuple[Remark, ...]:
    """Adds the entries that are new to them."""
    entries, remarks = read_world_with_remarks(source)
    if not entries:
        raise InputError(Text("This world file has no entries."), field="entries")
    with engine.work(user) as work:
        lore = characters.card(work.db, work.character(character_id).id).lore
        known = {(entry.keys, entry.content) for entry in lore}
        if not (added := [entry for entry in entries if (entry.keys, entry.content) not in known]):
            return (remark("already_imported"),)
        _edit(work, character_id, {"lore": (*lore, *added)})
    return (*remarks, *_macro_remarks((), added))


def linked_to_world(engine: Engine, user: int, world: str) -> list[int]:
    with engine.reading(user) as reading:
        ids = [character.id for character in characters.all_of(reading.db, reading.user)]
        return [id for id in ids if world_named_by(characters.card(reading.db, id)) == world]


def export_character(engine: Engine, user: int, character_id: int, form: CardFormat) -> bytes:
    with engine.reading(user) as reading:
        character = reading.character(character_id)
        file = CardFile(
            card=characters.card(reading.db, character_id),
            profile=character.profile,
            avatar=characters.avatar(reading.db, character_id),
            talkativeness=character.tuning.talkativeness,
            schedule=characters.schedule(reading.db, character_id)[0],
            renew_weekly=character.renewal.weekly,
        )
    return write_card(file, form, local_day(reading.now, character.zone))


def _macro_remarks(texts: Iterable[str], lore: Iterable[LoreEntry]) -> tuple[Remark, ...]:
    every = paced((*texts, *(entry.content for entry in lore if entry.enabled)))
    return remark_on("macros_unknown", (macro for text in every for macro in unknown_macros(text)))


def _imported_before(work: Work, file: CardFile, digest: str) -> int | None:
    """Edits since then do not matter, but a new name makes them someone else. Version 0.1 kept no digest."""
    for character in characters.all_of(work.db, work.user):
        if character.name == file.card.name:
            card = characters.card(work.db, character.id)
            if card.file_digest == digest:
                return character.id
            if card == file.card and characters.avatar(work.db, character.id) == file.avatar:
                return character.id
    return None


def _add(engine: Engine, user: int, file: CardFile) -> int:
    with engine.work(user) as work:
        return _store(work, file)


def _store(work: Work, file: CardFile) -> int:
    character = add_character(work, file.card, file.profile, Tuning(talkativeness=file.talkativeness), file.schedule)
    work.save_character(replace(character, renewal=replace(character.renewal, weekly=file.renew_weekly)))
    characters.save_avatar(work.db, character.id, file.avatar)
    return character.id


def _edit(work: Work, character_id: int, changes: dict[str, Any]) -> None:
    character = work.character(character_id)
    card = characters.card(work.db, character_id)
    file = _edited(CardFile(card, character.profile, talkativeness=character.tuning.talkativeness), changes)
    characters.save_card(work.db, character_id, file.card)
    start_closeness(work, character_id, file.card, before=card)
    set_profile(work, character_id, file.profile)
    set_tuning(work, character_id, replace(character.tuning, talkativeness=file.talkativeness))


def _edited(file: CardFile, changes: dict[str, Any]) -> CardFile:
    fields = Fields(changes, "changes")
    talkativeness = fields.number("talkativeness", low=0, high=100)
    changes = fields.rest
    profile = profile_object(file.profile) | {key: changes.pop(key) for key in _PROFILE_FIELDS if key in changes}
    card = file.card.with_depth_prompt(changes.pop("depth_prompt")) if "depth_prompt" in changes else file.card
    for key in changes.keys() - (Card.model_fields.keys() - {"extra"}):
        raise InputError(Text("A character has no {key}.", key=key), field=key)
    card = _checked_card(dict(card) | changes)
    return replace(
        file,
        card=card,
        profile=profile_from(card.name, Fields(profile, "profile")),
        talkativeness=file.talkativeness if talkativeness is None else round(talkativeness),
    )


def _checked_card(values: dict[str, Any]) -> Card:
    try:
        card = Card.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{fault['loc'][0]}: {fault['msg']}.", field=str(fault["loc"][0])) from None
    check_count(len(card.lore), MAX_LORE_ENTRIES, Text("lore entries"))
    check_size(len(card.model_dump_json()), MAX_CARD_BYTES, Text("The card"))
    return card
