"""10.3: the profile, replacement, and what stays out once it is taken out."""

import io

import pytest

from dayloom.engine.chat import deleting
from dayloom.engine.chat.drafting import regenerate
from dayloom.engine.memory import coming_up, editing
from dayloom.engine.users import commands as user_commands
from dayloom.engine.users.takeout import write_takeout
from dayloom.engine.users.takeout_import import import_takeout
from dayloom.errors import NotFoundError
from dayloom.life.user import Preferences
from dayloom.store import tables
from tests.engine.diary.samples import episode, memories_of
from tests.engine.memory.samples import INTERVIEW, delete, do, edit, fact, noted, profile, tell, threads_of

LEEDS, YORK = "Sam lives in Leeds.", "Sam lives in York."


async def move_house(world, chat):
    await tell(world, chat, "I live in Leeds.", fact(LEEDS))
    return await tell(world, chat, "I moved to York.", fact(YORK, replaces=LEEDS))


def remembered(world, character, kind):
    return [memory.text for memory in memories_of(world, character, kind=kind).items]


async def test_the_profile_is_the_pinned_then_the_weighty_in_every_private_chat(world, mira, chat):
    await tell(world, chat, "I like tea.", fact("Sam likes tea.", weight=1))
    await tell(world, chat, "Nuts could kill me.", fact("Sam is allergic to nuts.", weight=3))
    await tell(world, chat, "I live in Leeds.", fact(LEEDS))
    do(world, editing.pin, memories_of(world, mira, search="tea").items[0].id)
    assert profile(world, world.add_chat(mira)) == ["Sam likes tea.", "Sam is allergic to nuts.", LEEDS]
    assert profile(world, world.add_chat(mira, guest="7")) == profile(world, world.add_chat(mira, room=True)) == []


async def test_a_fact_can_be_added_before_there_is_a_chat_and_only_by_its_user(world, mira):
    added = do(world, editing.add_fact, mira, "Mira plays the oboe.", about="character")
    assert profile(world, world.add_chat(mira)) == ["Mira plays the oboe."]
    assert memories_of(world, mira, about="person").items == []
    with world.engine.work(user_commands.add_user(world.engine, Preferences())) as work:
        for command in (lambda: editing.pin(work, added.id), lambda: editing.add_fact(work, mira, "No.")):
            with pytest.raises(NotFoundError):
                command()


async def test_a_fact_that_the_user_adds_twice_is_kept_once(world, mira):
    first = do(world, editing.add_fact, mira, LEEDS, pinned=True)
    assert do(world, editing.add_fact, mira, LEEDS).id == first.id
    assert [(one.text, one.pinned) for one in memories_of(world, mira).items] == [(LEEDS, True)]
    assert do(world, editing.add_fact, mira, LEEDS, about="character").id != first.id


async def test_a_replaced_fact_is_history_and_holds_again_if_the_news_is_deleted(world, mira, chat):
    moved = await move_house(world, chat)
    [home] = memories_of(world, mira).items
    assert (home.text, [one.id for one in home.sources], home.history[0].text) == (YORK, [moved.id], LEEDS)
    delete(world, moved)
    assert profile(world, chat) == [LEEDS]


async def test_a_replaced_fact_comes_back_neither_in_notes_nor_with_an_episode(world, chat):
    world.set(conversation={"summarize_trigger_messages": 6})
    world.script["episode"] = [episode("We spoke.", facts=["Sam's home is in Leeds.", "Sam keeps bees."])]
    await move_house(world, chat)
    await tell(world, chat, "I keep bees.", fact(LEEDS))
    assert profile(world, chat) == [YORK, "Sam keeps bees."]


async def test_a_noted_fact_takes_the_place_of_its_episodes_wording(world, chat):
    world.set(conversation={"summarize_trigger_messages": 2})
    world.script["episode"] = [episode("We spoke.", facts=["Sam's home is in Leeds."])]
    await tell(world, chat, "I live in Leeds.", fact(LEEDS))
    assert profile(world, chat) == [LEEDS]


@pytest.mark.parametrize("change", ["correct", "forget", "dismiss"])
async def test_what_the_user_took_out_is_in_no_later_episode_notes_or_recall(world, mira, chat, change):
    world.script["reply"] = ["Quokka business!", "Oh."]
    world.set(conversation={"summarize_trigger_messages": 6})
    noting = {"threads": [{"about": "the quokka"}]} if change == "dismiss" else fact("Sam has a quokka.")
    await tell(world, chat, "I have a quokka in Leeds.", noting)
    if change == "dismiss":
        do(world, coming_up.dismiss_thread, chat, threads_of(world, mira)[0].id)
    else:
        correction = {"text": "Sam has a cat."} if change == "correct" else {}
        do(world, getattr(editing, change), memories_of(world, mira).items[0].id, **correction)
    world.events.clear()
    for _ in range(2):
        await tell(world, chat, "hi", {})
    world.say(world.add_chat(mira, autonomous=False), "What do I have in Leeds?")
    await world.wait()
    prompts = [call.prompt for call in (*world.calls("notes"), *world.calls("episode"), world.calls("reply")[-1])]
    assert [prompt.task for prompt in prompts if "quokka" not in prompt.text.lower()] == [
        *("notes", "notes", "episode", "reply")
    ]


async def test_a_fact_leaves_its_episode_even_after_the_chat_is_deleted(world, mira, chat):
    world.set(conversation={"summarize_trigger_messages": 4})
    world.script["episode"] = [episode("Sam showed me a quokka. It rained.", ["quokka", "rain"])]
    await tell(world, chat, "I have a quokka.", fact("Sam has a quokka."))
    await tell(world, chat, "hi", {})
    do(world, deleting.delete_chat, chat)
    do(world, editing.forget, memories_of(world, mira, kind="fact").items[0].id)
    assert [(one.text, one.cues) for one in memories_of(world, mira).items] == [("It rained.", ["rain"])]


@pytest.mark.parametrize("released", [False, True])
async def test_a_deleted_message_takes_its_fact_and_its_episode_is_made_anew(world, mira, chat, released):
    world.set(conversation={"summarize_trigger_messages": 4})
    world.script["episode"] = [episode("Bees and a quokka.", facts=["Sam keeps bees.", "Sam has a quokka."])]
    await tell(world, chat, "I keep bees.", {})
    quokka = await tell(world, chat, "I have a quokka.", {})
    if released:
        with world.work() as work:
            work.db.execute(tables.memories.update().values(first=None, last=None, sources=None))
    world.script["episode"] = [episode("Bees.")]
    delete(world, quokka)
    assert (remembered(world, mira, "episode"), profile(world, chat)) == ([], ["Sam keeps bees."])
    await world.wait()
    assert remembered(world, mira, "episode") == ["Bees."]
    assert "quokka" not in world.calls("episode")[-1].prompt.text


async def test_what_the_user_corrected_or_said_twice_outlives_a_message(world, mira, chat):
    first = await tell(world, chat, "Interview on Thursday at 2pm, in Leeds.", fact(LEEDS) | INTERVIEW)
    await tell(world, chat, "That interview!", INTERVIEW)
    do(world, editing.correct, memories_of(world, mira).items[0].id, text=YORK)
    delete(world, first)
    assert (profile(world, chat), len(threads_of(world, mira))) == ([YORK], 1)


async def test_a_thread_goes_with_the_only_message_that_named_it(world, mira, chat):
    first = await tell(world, chat, "Interview on Thursday at 2pm.", INTERVIEW)
    await tell(world, chat, "They moved it to Friday.", {"threads": [{"about": "the interview", "at": "2027-01-08"}]})
    assert len(threads_of(world, mira)[0].sources) == 2
    delete(world, first)
    assert threads_of(world, mira) == []


async def test_an_edited_message_is_withdrawn_and_read_again_alone(world, mira, chat):
    first = await tell(world, chat, "Interview on Thursday at 2pm, in Leeds.", fact(LEEDS) | INTERVIEW)
    await tell(world, chat, "hi", {})
    edit(world, first, "I live in York.")
    assert (profile(world, chat), threads_of(world, mira)) == ([], [])
    world.script["notes"] = [fact(YORK)]
    await world.wait(days=1)
    assert (noted(world)[2:], profile(world, chat)) == ([["I live in York."]], [YORK])


async def test_regenerating_withdraws_what_they_said_of_themself(world, chat):
    world.script["reply"] = ["I play the oboe.", "Hello."]
    await tell(world, chat, "hi", fact("Mira plays the oboe.", about="self"))
    assert profile(world, chat) == ["Mira plays the oboe."]
    await regenerate(world.engine, world.user, chat, world.messages(chat)[-1].id)
    assert profile(world, chat) == []


@pytest.mark.parametrize("task", ["notes", "episode"])
async def test_an_answer_about_a_message_deleted_meanwhile_is_dropped(world, mira, chat, task):
    world.set(conversation={"summarize_trigger_messages": 3})
    stale, fresh = (fact("Sam has a quokka."), {}) if task == "notes" else (episode("A quokka."), episode("Hello."))
    world.script[task] = [{"seconds": 3600, "answer": stale}, fresh]
    world.say(chat, "hello")
    quokka = world.say(chat, "I have a quokka.")
    await world.wait(minutes=30)
    delete(world, quokka)
    await world.wait(hours=1)
    assert ["quokka" in call.prompt.text for call in world.calls(task)] == [True, False]
    assert memories_of(world, mira, search="quokka").items == []


async def test_an_export_brings_back_history_sources_threads_and_bars(world, mira, chat):
    await move_house(world, chat)
    await tell(world, chat, "Interview on Thursday at 2pm.", INTERVIEW)
    await tell(world, chat, "I keep bees.", fact("Sam keeps bees."))
    do(world, editing.forget, memories_of(world, mira).items[0].id)
    with world.reading() as reading:
        write_takeout(reading, file := io.BytesIO())
    import_takeout(world.engine, world.user, file)

    [home], [thread] = memories_of(world, mira + 1).items, threads_of(world, mira + 1)
    assert (home.sources[0].text, [old.text for old in home.history]) == ("I moved to York.", [LEEDS])
    assert (thread.about, thread.sources[0].chat_id) == ("the interview", chat + 1)
    assert [message.barred for message in world.messages(chat + 1)] == [False] * 6 + [True] * 2
