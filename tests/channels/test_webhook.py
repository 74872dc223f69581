import pytest

from dayloom.engine.character.commands import add_character
from dayloom.engine.chat import commands as chat_commands
from dayloom.engine.chat.incoming import Incoming
from dayloom.engine.chat.receiving import receive
from dayloom.engine.users import commands as user_commands
from dayloom.formats.card import Card
from dayloom.life.character import CharacterProfile
from dayloom.life.tuning import Tuning
from dayloom.life.user import Preferences
from tests.channels.harness import only
from tests.fakes.platforms.base import RETRY_AFTER, until

pytestmark = only("webhook")


def say(rig, *texts, user=None):
    """In a new chat of the messenger's."""
    with rig.engine.work(user or rig.user) as work:
        character = add_character(work, Card(name="Ada"), CharacterProfile("Ada", life="routine"), Tuning()).id
        chat = chat_commands.add_chat(work, [character]).id
        for text in texts:
            receive(work, chat, Incoming(text))
    return chat


async def test_a_message_of_any_chat_is_posted_whole_and_signed(platform, rig):
    rig.add(platform)
    rig.answer = "One.\n\nTwo."
    chat = say(rig, "hi")
    (body,) = (await until(lambda: platform.bodies)).values()
    (reply,) = rig.messages(chat, "reply")
    data = {"id": reply.id, "user": rig.user, "chat": chat, "character": "Ada", "kind": "reply", "reason": "reply"}
    data |= {"text": "One.\n\nTwo.", "ai": True}
    assert body == {"type": "message.created", "timestamp": reply.at.isoformat(), "data": data}


async def test_a_sticker_and_a_reaction_are_posted(platform, rig):
    rig.add(platform)
    rig.give_sticker("waves")
    rig.answer = "[sticker: waves] [react: 🐈]"
    with rig.work() as work:
        said = receive(work, chat := chat_commands.add_chat(work, [rig.mira]).id, Incoming("hi"))
    await until(lambda: len(platform.bodies) == 2)
    sticker, reaction = platform.bodies.values()
    (part,) = rig.messages(chat, "reply")[0].parts
    assert sticker["data"]["text"] == "[sticker: waves]"
    assert sticker["data"]["parts"] == [{"type": "sticker", "description": "waves", "attachment": part.attachment}]
    data = {"id": said.id, "user": rig.user, "chat": chat, "character": "Mira", "kind": "reaction"}
    assert reaction["type"] == "reaction.created"
    assert reaction["data"] == data | {"reason": "reaction", "text": "🐈", "ai": True}


async def test_it_is_tried_again_under_the_same_key_and_later_messages_wait(platform, rig):
    rig.add(platform)
    platform.faults.extend(["429", "500", "cut"])
    say(rig, "/mute", "/unmute")
    await until(lambda: len(platform.keys) == 5 and not rig.view.unsent)
    assert [body["data"]["reason"] for body in platform.bodies.values()] == ["muted", "unmuted"]
    assert len(set(platform.keys[:4])) == 1
    assert platform.tries[1] - platform.tries[0] >= RETRY_AFTER


async def test_a_failure_is_shown_and_does_not_touch_the_chat(platform, rig):
    rig.add(platform)
    platform.faults.append("refuse")
    chat = say(rig, "hi")
    (failure,) = await until(lambda: rig.view.failures)
    assert (failure.detail, rig.deliveries(chat)) == ("HTTP 410", [None])


async def test_it_is_given_up_after_a_day(platform, rig):
    rig.add(platform, token="whsec_" + "A" * 32)
    say(rig, "/mute")
    await until(lambda: rig.view.state == "connected")
    rig.skip(days=1, minutes=1)
    (failure,) = await until(lambda: rig.view.failures)
    assert (failure.outcome, platform.sent) == ("failed", [])


@pytest.mark.parametrize("all_users", [False, True])
async def test_other_users_chats_are_posted_only_when_asked_for(platform, rig, all_users):
    rig.add(platform, all_users=all_users)
    other = user_commands.add_user(rig.engine, Preferences())
    say(rig, "/mute", user=other)
    say(rig, "/mute")
    await until(lambda: not rig.view.unsent)
    posted_for = {body["data"]["user"] for body in platform.bodies.values()}
    assert posted_for == ({rig.user, other} if all_users else {rig.user})
