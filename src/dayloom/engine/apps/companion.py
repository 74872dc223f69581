"""For a script in the app's own page: how a character is, and the messages that the app has yet to show."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from dayloom.engine.apps.app_chat import AppChat, held_line
from dayloom.engine.apps.naming import character_named, model_id
from dayloom.engine.character.cards import edit_character, import_card, set_avatar
from dayloom.engine.character.queries import summary
from dayloom.engine.character.views import Presence
from dayloom.engine.chat.commands import mark_read
from dayloom.engine.chat.queries import outlook_view
from dayloom.engine.core.engine import Engine
from dayloom.engine.core.views import View
from dayloom.engine.core.work import Reading, Work
from dayloom.formats.card_file import read_card
from dayloom.store.messages import MessageKind


class UnseenMessage(View):
    id: int
    kind: MessageKind
    text: str
    at: datetime


class AppCharacter(View):
    model: str
    name: str
    presence: Presence
    outlook: str | None
    """Who writes next and when, in words. Null until they have talked through an app."""
    unseen: list[UnseenMessage]


def app_character(reading: Reading, model: str) -> AppCharacter:
    member = character_named(reading, model)
    app = AppChat.find(reading, member.id)
    schedules = app is None or reading.chat(app.id).options.schedules
    unseen = app.unseen(reading) if app else []
    return AppCharacter(
        model=model_id(member),
        name=member.name,
        presence=summary(reading, member, {}, schedules=schedules).presence,
        outlook=outlook_view(reading, app.id).text if app else None,
        unseen=[UnseenMessage(id=one.id, kind=one.kind, text=one.words, at=one.at) for one in unseen],
    )


def mark_shown(work: Work, model: str, chat_name: str, ids: Collection[int]) -> None:
    """They now end that chat of the app's, so that editing, swiping or deleting one there is understood."""
    if (app := AppChat.find(work, character_named(work, model).id)) is None:
        return
    if shown := [message for message in app.unseen(work) if message.id in ids]:
        strand = next((s for s in app.record.strands if s.name == chat_name), app.record.new_strand(chat_name))
        lines = (held_line(message) for message in shown if message.kind != "notice")
        app.record = app.record.with_strand(replace(strand, lines=(*strand.lines, *lines)))
        app.have_been_seen(message.number for message in shown)
        app.save(work)
        mark_read(work, app.id)


def take_card(engine: Engine, user: int, card: bytes, model: str | None) -> AppCharacter:
    """With a `model`, that character gets the card's words and picture, and keeps their life and memories."""
    if model is None:
        id = import_card(engine, user, card).id
    else:
        with engine.reading(user) as reading:
            id = character_named(reading, model).id
        file = read_card(card)
        edit_character(engine, user, id, **{name: value for name, value in file.card if name != "extra"})
        if file.avatar:
            set_avatar(engine, user, id, file.avatar)
    with engine.reading(user) as reading:
        return app_character(reading, model_id(reading.character(id)))
