"""Being left alone: a quiet that the model noted, `/mute`, and a paused channel (rule 5.18)."""

import pytest

from dayloom.engine.chat import commands as chat_commands
from tests.world import MODEL


async def talk(world, chat, text, answer):
    world.script["reply"] = [answer]
    world.say(chat, text)
    await world.wait(minutes=1)


@pytest.fixture
def chat(world):
    return world.add_chat(world.add_character())


async def test_the_goodbye_that_follows_does_not_undo_a_quiet(world, chat):
    await talk(world, chat, "don't write until Wednesday", 'Of course. [quiet: until="2027-01-06 09:00"]')
    await talk(world, chat, "thanks, bye", "Bye!")
    await talk(world, chat, "goodnight", 'Night. [quiet: until="morning"]')
    await world.wait(days=3)
    assert world.check_in_times(chat) == ["Wed 09:00"]


@pytest.mark.parametrize(
    ("hour", "text", "answer", "first"),
    [
        (20, "that's me done for today", 'Sleep well. [quiet: until="morning"]', "Tue 09:00"),
        (20, "Goodnight", "Sleep well.", "Tue 08:00"),
        (27, "晚安", "好梦。", "Tue 11:00"),
        (10, "잘 자", "푹 자요.", "Mon 18:00"),
    ],
)
async def test_a_goodnight_holds_until_they_have_slept(world, chat, hour, text, answer, first):
    await world.wait(hours=hour - 8)
    await talk(world, chat, text, answer)
    await world.wait(hours=14)
    assert world.check_in_times(chat)[0] == first


@pytest.mark.parametrize(
    ("hours", "text", "answer"),
    [(0, "actually, do write", 'Will do. [quiet: until="now"]'), (2, "I'm back", "Hello!"), (0, "/unmute", "")],
)
async def test_what_lifts_a_quiet(world, chat, hours, text, answer):
    await talk(world, chat, "leave me be today", 'Of course. [quiet: until="1 day"]')
    await world.wait(hours=hours)
    await talk(world, chat, text, answer)
    await world.wait(hours=2)
    assert len(world.check_in_times(chat)) == 1


@pytest.mark.parametrize(
    ("command", "until"),
    [
        ("/mute for 2 hours", "Mon 10:00"),
        ("/mute 半小时", "Mon 08:30"),
        ("/mute两个小时", "Mon 10:00"),
        ("/mute 30분만", "Mon 08:30"),
        ("/mute 30", "Mon 08:30"),
        ("/MUTE until 6pm", "Mon 18:00"),
        ("/mute until tomorrow", "Tue 09:00"),
    ],
)
async def test_mute_takes_a_time_as_people_type_it(world, chat, command, until):
    assert world.say(chat, command).reason == "muted_until"
    with world.reading() as reading:
        assert f"{reading.chat(chat).muted_until:%a %H:%M}" == until


async def test_help_is_answered_by_the_product_with_what_that_person_may_do(world, chat):
    guests = world.add_chat(world.add_character(), guest="lin")
    assert "/status" in world.say(chat, "/help").text
    assert "/status" not in world.say(guests, "/help", person="lin").text
    assert world.say(chat, "/mute soonish").reason == "mute_usage"
    await world.wait(hours=1)
    assert not world.calls()


async def test_a_paused_channel_costs_no_check_in(world, chat):
    world.say(chat)
    await world.wait()
    for paused, calls in ((True, 0), (False, 1)):
        with world.work() as work:
            chat_commands.set_channel_paused(work, chat, paused)
        await world.wait(hours=3)
        assert len(world.calls("check_in")) == calls


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("别给我发消息了，我要赶论文，周三再聊。", "Wed"),
        ("Please don't text me until Thursday.", "Thu"),
        ("당분간 연락하지 마", "Tue"),
        ("They don't text me any more.", "Mon"),
        ("他让我别找我妈", "Mon"),
    ],
)
async def test_a_small_model_has_no_tag_for_quiet_so_the_words_do_it(world, text, first):
    world.set(**MODEL | {"models": [MODEL["models"][0] | {"small": True}]})
    world.say(chat := world.add_chat(world.add_character()), text)
    await world.wait(days=4)
    assert world.check_in_times(chat)[0].startswith(first)
