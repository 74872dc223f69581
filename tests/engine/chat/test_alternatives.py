"""The wordings of one message (4.6)."""

import asyncio
import json
from io import BytesIO

import pytest

from dayloom.engine.chat import commands
from dayloom.engine.chat.drafting import regenerate
from dayloom.engine.chat.history import message_view, prompt_of
from dayloom.engine.chat.rewording import add_alternative, choose_alternative
from dayloom.engine.chat.searching import search
from dayloom.engine.chat.transcripts import export_chat, import_log
from dayloom.engine.users.takeout import write_takeout
from dayloom.engine.users.takeout_import import import_takeout
from dayloom.errors import ConflictError, InputError
from dayloom.life.alternatives import MOST_ALTERNATIVES
from dayloom.life.presence import presence_in

OVEN = 'Will do. [promise: at="10:00", about="the oven"]'


class Swiping:
    """One reply, and the ways to change it."""

    def __init__(self, world):
        self.world, self.mira = world, world.add_character()
        self.chat = world.add_chat(self.mira, autonomous=False)

    async def reply(self, text):
        self.world.script["reply"] = [text]
        self.world.say(self.chat, "Well?")
        await self.world.wait(minutes=1)
        self.id = self.world.messages(self.chat, "reply")[-1].id

    async def again(self, text):
        self.world.script["reply"] = [text]
        return message_view(
            self.world.settings, await regenerate(self.world.engine, self.world.user, self.chat, self.id)
        )

    def choose(self, index):
        with self.world.work() as work:
            return message_view(work.settings, choose_alternative(work, self.chat, self.id, index))

    def prompt(self):
        with self.world.reading() as reading:
            return "\n".join(turn.text for turn in prompt_of(reading, self.chat, self.id).turns)

    @property
    def scene(self):
        with self.world.reading() as reading:
            return reading.scene(self.chat)

    @property
    def promises(self):
        return [f"{promise.at:%H:%M} {promise.about}" for promise in self.scene.chat.promises]


@pytest.fixture
def swiping(world):
    return Swiping(world)


async def test_only_the_chosen_wording_is_read_and_its_prompt_and_reaction_follow(world, swiping):
    await swiping.reply("Quokkas, I think.")
    world.say(swiping.chat, "❤️", kind="reaction")
    await world.wait(minutes=20)
    second = await swiping.again("Wombats, surely.")
    assert (second.alternatives, second.chosen, second.reaction) == (["Quokkas, I think.", "Wombats, surely."], 1, None)
    world.say(swiping.chat, "Why?", reply_to=swiping.id, answered_elsewhere=True)

    for index, shown, gone, written_at in ((0, "Quokkas", "Wombats", "08:00"), (1, "Wombats", "Quokkas", "08:21")):
        assert swiping.choose(index).reaction == (None if index else "❤️")
        assert ("08:21" in swiping.prompt()) == (written_at == "08:21")
        with world.reading() as reading:
            assert [len(search(reading, word).items) for word in (shown, gone)] == [1, 0]
        world.script["reply"] = ["Hm."]
        world.say(swiping.chat, "Go on.")
        await world.wait(minutes=1)
        prompt = world.calls("reply")[-1].prompt.text
        assert prompt.count(shown) == 2 and gone not in prompt
    with pytest.raises(InputError, match="no wording 2"):
        swiping.choose(2)


async def test_only_its_promises_stand_and_one_that_is_over_stays_over(world, swiping):
    await swiping.reply(OVEN)
    await swiping.again("No.")
    assert (swiping.promises, world.calls("reply")[-1].prompt.brief.promises) == ([], ())
    await swiping.again('Soon. [promise: in="30 minutes", about="the tea"]')
    await world.wait(minutes=10)
    assert [(swiping.choose(index), swiping.promises)[1] for index in (0, 2, 1, 0)] == [
        ["10:00 the oven"],
        ["08:31 the tea"],
        [],
        ["10:00 the oven"],
    ]
    with world.work() as work:
        commands.cancel_promise(work, swiping.chat, work.chat(swiping.chat).promises[0].id)
    await world.wait(hours=1)
    assert [(swiping.choose(index), swiping.promises)[1] for index in (2, 0)] == [[], []]
    assert world.messages(swiping.chat, "notice") == world.messages(swiping.chat, "check_in") == []


async def test_it_takes_back_only_its_share_of_a_promise(swiping):
    await swiping.reply(OVEN)
    await swiping.reply('That too. [promise: at="10:00", about="the cat"]')
    await swiping.again("Not that.")
    assert swiping.promises == ["10:00 the oven"]
    swiping.choose(0)
    assert swiping.promises == ["10:00 the oven; the cat"]


async def test_its_quiet_and_its_status_go_and_come_back(world, swiping):
    def standing():
        scene = swiping.scene
        return presence_in(scene, scene.cast[0]).status, f"{scene.chat.quiet_until:%H:%M}"

    await swiping.reply('Bye. [quiet: until="20:00"] [schedule_update: status="dnd", activity="Gym", duration="2h"]')
    assert standing() == ("dnd", "20:00")
    await swiping.again("Still here.")
    assert standing() == ("online", "20:00")
    await swiping.again('Later. [quiet: until="12:00"]')
    assert standing() == ("online", "12:00")
    swiping.choose(0)
    assert standing() == ("dnd", "20:00")
    # A goodnight is the user's own, whatever the wording.
    world.say(swiping.chat, "good night", answered_elsewhere=True)
    swiping.choose(2)
    assert standing() == ("online", "16:01")
    await world.wait(days=2)
    await swiping.again('Off. [quiet: until="20:00"] [schedule_update: status="dnd", duration="2h"]')
    assert standing() == ("online", "16:01")


async def test_its_reaction_to_what_it_answers_goes_and_comes_back(world, swiping):
    await swiping.reply("Yes! [react: 🎉]")
    await swiping.again("No.")
    assert world.messages(swiping.chat)[0].reactions == ()
    swiping.choose(0)
    assert [one.emoji for one in world.messages(swiping.chat)[0].reactions] == ["🎉"]


async def test_an_edit_changes_one_wording_and_two_tabs_lose_nothing(world, swiping):
    await swiping.reply("One.")
    world.script["reply"] = ["One.", "Two.", "Three."]
    await asyncio.gather(*(regenerate(world.engine, world.user, swiping.chat, swiping.id) for _ in range(2)))
    swiping.choose(0)
    with pytest.raises(ConflictError), world.work() as work:
        commands.edit_message(work, swiping.chat, swiping.id, "Three!", chosen=2)
    with world.work() as work:
        commands.edit_message(work, swiping.chat, swiping.id, "One!", chosen=0)
    assert swiping.choose(1).alternatives == ["One!", "Two.", "Three."]


async def test_the_oldest_go_at_the_limit_and_an_export_keeps_the_rest(world, swiping):
    await swiping.reply("Oldest.")
    await swiping.again("With a prompt.")
    with world.work() as work:
        message = world.messages(swiping.chat)[-1]
        for number in range(MOST_ALTERNATIVES - 1):
            message = add_alternative(work, message, str(number), (), told=work.now)
    with world.reading() as reading:
        write_takeout(reading, file := BytesIO())
    assert import_takeout(world.engine, world.user, file)["other_prompts"] == 1
    swiping.chat += 1
    swiping.id = world.messages(swiping.chat)[-1].id
    assert not swiping.choose(1).has_prompt
    first = swiping.choose(0)
    assert (first.text, len(first.alternatives)) == ("With a prompt.", MOST_ALTERNATIVES)
    assert first.has_prompt and "Well?" in swiping.prompt()


def test_sillytaverns_swipes_survive_import_and_export(world, swiping):
    lines = [
        {"name": "Mira", "mes": "Hi Sam", "swipes": ["Hi {{user}}", "Yo {{user}}"], "swipe_id": 0},
        {"name": "Sam", "is_user": True, "mes": "hey"},
        {"name": "Mira", "mes": "b", "swipes": ["a", "b", "c"], "swipe_id": 1},
        {"name": "Mira", "mes": "0", "swipes": list(map(str, range(150))), "swipe_id": 0},
    ]
    imported = import_log(world.engine, world.user, "\n".join(map(json.dumps, lines)).encode())
    assert [(remark.code, remark.items) for remark in imported.remarks] == [("chat_swipes_dropped", ("4",))]
    swiping.chat, swiping.id = imported.id, world.messages(imported.id)[2].id
    swiping.choose(2)
    _, *exported = map(json.loads, export_chat(world.engine, world.user, imported.id).splitlines())
    assert [(line["mes"], line.get("swipes"), line.get("swipe_id")) for line in exported] == [
        ("Hi Sam", ["Hi Sam", "Yo Sam"], 0),
        ("hey", None, None),
        ("c", ["a", "b", "c"], 2),
        ("0", ["0", *map(str, range(51, 150))], 0),
    ]
    assert len(exported[2]["swipe_info"]) == 3
