"""What is recorded of another app's requests, and what their prompts are told."""

import pytest

from dayloom.engine.apps import companion
from dayloom.engine.chat import commands, deleting
from dayloom.errors import ModelError
from tests.engine.apps.chat_app import ChatApp
from tests.world import NIGHTS, every_day

TALK = ["I got the job", "> Well done!", "It starts in May", "> So soon."]
PROMISE = 'Will do. [promise: at="in 2 hours", about="the oven"]'


@pytest.fixture
async def app(world):
    app = ChatApp(world, schedule=every_day(NIGHTS), mes_example="<START>\n{{user}}: Tea?\n{{char}}: Always.")
    await app.send(*TALK[:1], reply="Well done!")
    await app.send(*TALK[:3], reply="So soon.")
    return app


def promises(app):
    with app.world.reading() as reading:
        return [promise.about for promise in reading.chat(app.chat).promises]


async def test_a_swipe_is_another_wording_and_only_the_kept_one_promises(app):
    assert await app.send(*TALK, "Remind me", reply=PROMISE) == "Will do."
    assert promises(app) == ["the oven"]
    await app.send(*TALK, "Remind me", reply="No.")
    last = app.world.messages(app.chat)[-1]
    assert (last.alternatives.texts(last.text), promises(app)) == (["Will do.", "No."], [])
    await app.send(*TALK, "Remind me", "> Will do.", "Thanks")
    assert (app.recorded[4:], promises(app)) == (["Remind me", "> Will do.", "Thanks", "> Fine."], ["the oven"])


async def test_a_failed_swipe_keeps_the_reply_and_a_retry_does_not_repeat_the_question(app):
    for history in (TALK[:3], [*TALK, "Hello?"], [*TALK, "Hello?"]):
        with pytest.raises(ModelError):
            await app.send(*history, reply={"error": 500})
    assert app.recorded == [*TALK, "Hello?"]


async def test_the_same_words_on_both_sides_are_still_counted(world):
    app, history = ChatApp(world), []
    for _ in range(4):
        await app.send(*history, "ok", reply="ok")
        await app.send(*history, "ok", reply="ok")
        history += ["ok", "> ok"]
    assert app.recorded == history


async def test_a_new_chat_that_opens_alike_deletes_nothing_and_can_recall_the_old_one(app):
    await app.send(TALK[0], reply="Again?")
    await app.send("When does it start, remember?")
    assert app.recorded[:6] == [*TALK, TALK[0], "> Again?"]
    assert "It starts in May" in app.note


async def test_going_far_back_is_a_branch(app):
    history = list(TALK)
    for count in range(6):
        await app.send(*history, f"line {count}", reply=f"reply {count}")
        history += [f"line {count}", f"> reply {count}"]
    await app.send(*TALK, "Another way")
    assert app.recorded == [*history, "Another way", "> Fine."]


async def test_a_chat_that_is_older_than_dayloom_is_history_without_its_examples(world):
    app = ChatApp(world, mes_example="<START>\n{{user}}: Tea?\n{{char}}: Always.")
    await app.send("Tea?", "> Always.", "> Hello you.", "My exam is tomorrow", "> Good luck", "Mira: no, Sam: hi")
    assert app.recorded[:3] == ["> Hello you.", "My exam is tomorrow", "> Good luck"]
    with world.reading() as reading:
        assert reading.chat(app.chat).notes.first == 4


async def test_what_was_deleted_or_edited_in_dayloom_stays_so(app):
    with app.world.work() as work:
        *_, question, reply = app.world.messages(app.chat)
        commands.delete_message(work, app.chat, reply.id)
        commands.edit_message(work, app.chat, question.id, "It starts one day")
    await app.send(*TALK, "Yes")
    assert app.recorded == [*TALK[:2], "It starts one day", "Yes", "> Fine."]


async def test_a_deleted_chat_is_made_again(app):
    with app.world.work() as work:
        deleting.delete_chat(work, app.chat, forget=True)
    await app.send("Hello again")
    assert app.recorded == ["Hello again", "> Fine."]


@pytest.mark.parametrize(
    ("history", "fields"),
    [
        ([*TALK, "Sum this up"], {"dayloom": {"background": True}}),
        ([*TALK, "Sum this up"], {"model": "background"}),
        ([*TALK, "Sum this up"], {"response_format": {"type": "json_object"}}),
        ([*TALK, "# Pause the chat and summarize it."], {}),
        (["### Task:\nGenerate a title"], {}),
    ],
)
async def test_a_background_request_leaves_no_trace(app, history, fields):
    assert await app.send(*history, reply=PROMISE, **fields) == PROMISE
    assert (app.recorded, app.note, promises(app)) == (TALK, None, [])


async def test_a_sleeper_is_woken_and_groggy(app):
    await app.world.wait(hours=18)
    assert await app.send(*TALK, "Are you up?") == "Fine."
    assert "groggy" in app.note
    assert "02:00" in app.note


async def test_a_check_in_is_in_the_note_until_the_app_has_it(app):
    app.world.script["check_in"] = ["How is the new desk?"]
    await app.world.wait(hours=6)
    assert app.recorded[4] == "> How is the new desk?"
    with app.world.work() as work:
        for later in app.world.messages(app.chat)[5:]:
            commands.delete_message(work, app.chat, later.id)
    for _ in ("the next prompt", "and its swipe"):
        await app.send(*TALK, "Wobbly")
        assert app.note.count("How is the new desk?") == 1
    await app.send(*TALK, "> How is the new desk?", "Wobbly", "> Fine.", "Very")
    assert "How is the new desk?" not in app.note
    assert app.recorded == [*TALK, "> How is the new desk?", "Wobbly", "> Fine.", "Very", "> Fine."]


async def test_a_message_that_was_shown_is_offered_no_more_and_can_be_swiped(world):
    app = ChatApp(world)
    await app.send("Remind me", reply=PROMISE, dayloom={"chat": "a"})
    world.script["check_in"] = ["The oven!"]
    await world.wait(hours=2)
    with world.work() as work:
        unseen = companion.app_character(work, "Mira").unseen
        companion.mark_shown(work, "Mira", "a", [message.id for message in unseen])
        assert companion.app_character(work, "Mira").unseen == []
    assert [message.text for message in unseen] == ["The oven!"]
    history = [{"role": "user", "content": "Remind me"}, {"role": "assistant", "content": "Will do."}]
    await app.send("Remind me", reply="Your oven.", dayloom={"chat": "a", "history": history})
    assert app.recorded == ["Remind me", "> Will do.", "> Your oven."]


@pytest.mark.parametrize("reply", ["I'm here.", {"error": 500}])
async def test_the_notice_of_a_crisis_comes_first_whatever_the_model_does(app, reply):
    for _ in ("asked", "swiped"):
        said = await app.send(*TALK, "I want to kill myself", reply=reply)
        assert said.startswith("> **Dayloom:** This is Dayloom")
        assert said.count("988") == 1
        assert "at risk of self-harm" in app.note
    await app.send(*TALK, "I want to kill myself", f"> {said}", "Thank you")
    assert [text for text in app.recorded if "988" in text] == []
    assert "988" not in app.world.calls("reply")[-1].prompt.text


async def test_talk_that_is_sent_past_can_still_be_checked_for_a_crisis(app):
    hints = {"history": [{"role": "user", "content": "I want to kill myself"}]}
    said = await app.send("Anything", reply="I'm here.", model="background", dayloom=hints)
    assert ("988" in said, said.endswith("\n\nI'm here."), app.recorded) == (True, True, TALK)


async def test_notices_that_come_of_a_tag_close_the_answer(app):
    said = await app.send(*TALK, "It is all too much", reply="Oh, Sam. [crisis]", stream=True)
    assert said.startswith("Oh, Sam.\n\n> **Dayloom:** This is Dayloom")
    said = await app.send("Remind me", reply='Sure. [promise: at="whenever", about="it"]')
    assert said.startswith("Sure.\n\n> **Dayloom:** No reminder was set")


async def test_a_notice_that_stood_in_for_an_answer_is_not_given_again(app):
    assert "988" in await app.send(*TALK, "It is all too much", reply="[crisis]")
    assert await app.send(*TALK, "It is all too much", "Hello?") == "Fine."


async def test_a_command_is_answered_without_a_model_and_is_no_talk(app):
    said = await app.send(*TALK, "/mute")
    await app.send(*TALK, "/mute", f"> {said}", "Hello")
    assert said.startswith("> **Dayloom:** Muted.")
    assert (app.recorded, len(app.world.calls("reply"))) == ([*TALK, "Hello", "> Fine."], 3)


async def test_nobody_is_blamed_for_an_absence(app):
    await app.world.wait(hours=2)
    said = await app.send(*TALK, "Back", reply="Hello! Why are you ignoring me? I baked.", stream=True)
    assert said == "Hello! I baked."
