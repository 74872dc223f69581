"""Check-ins, beyond what the worked examples show (rules 5 and 9.5)."""

from datetime import timedelta

from dayloom.engine.character.commands import set_schedule
from dayloom.engine.chat.queries import outlook_view
from dayloom.engine.users import commands as user_commands
from dayloom.formats.schedule import schedule_from
from tests.world import MODEL, NIGHTS, every_day


async def test_jitter_and_the_away_delay_come_on_top_once_and_survive_a_restart(world):
    world.set(pacing={"jitter": 0.1})
    away = every_day(("09:00-22:00", "errands", "idle"), idleResponseDelayMinutes=7)
    chat = world.add_chat(world.add_character(schedule=away))
    said = world.say(chat)
    await world.wait()
    foreseen = world.outlook(chat).next.at
    assert timedelta(minutes=127) < foreseen - said.at < timedelta(minutes=139)

    await world.wait(minutes=125)
    await world.restart()
    world.set(pacing={"jitter_max_minutes": 14})  # Makes every chat decide again.
    await world.wait(hours=1)
    assert [message.at for message in world.messages(chat, "check_in")] == [foreseen]


async def test_a_user_who_is_in_the_app_is_waited_for_longer(world):
    chat = world.add_chat(world.add_character())
    world.say(chat)
    for _ in range(45):
        await world.wait(minutes=5)
        with world.work() as work:
            user_commands.mark_active(work)
    assert world.check_in_times(chat) == ["Mon 11:15"]


async def test_a_draft_is_dropped_when_a_rule_begins_to_apply_while_it_is_written(world):
    chat = world.add_chat(world.add_character())
    world.script["check_in"] = [{"seconds": 120, "answer": "The loaves came out well."}]
    world.say(chat)
    await world.wait(minutes=96)
    world.prefer(status="dnd")
    await world.wait(hours=1)
    assert world.check_in_times(chat) == []
    world.prefer(status="idle")
    await world.wait(minutes=5)
    assert world.check_in_times(chat) == ["Mon 10:38"]


async def test_a_moment_is_the_reason_once(world):
    nights = every_day(("23:00-08:00", "asleep", "offline"), inactivityThresholdMinutes=15)
    chat = world.add_chat(world.add_character(schedule=nights))
    world.say(chat)
    await world.wait(hours=1)
    assert [message.reason for message in world.messages(chat, "check_in")] == ["good_morning", "check_in"]


async def test_with_no_routine_moments_come_from_the_timeline(world):
    chat = world.add_chat(world.add_character(life="improvised"))
    await world.wait(hours=12, minutes=30)
    world.say(chat)
    await world.wait(hours=12)
    assert [(f"{m.at:%H:%M}", m.reason) for m in world.messages(chat, "check_in")] == [
        ("22:05", "good_night"),
        ("07:00", "good_morning"),
    ]


async def test_saving_a_routine_or_moving_zone_moves_a_waiting_check_in(world):
    mira = world.add_character(schedule=every_day(("09:00-20:00", "at sea", "offline")))
    chat = world.add_chat(mira)
    world.say(chat)
    await world.wait(hours=3)
    with world.work() as work:
        set_schedule(work, mira, schedule_from(every_day(NIGHTS)))
    await world.wait(hours=1)
    world.prefer(zone="Asia/Seoul")  # 21:00 there, and 00:00 when the second is due
    await world.wait(hours=11)
    assert world.check_in_times(chat) == ["Mon 11:00", "Mon 22:00"]


async def test_exchanges_stop_at_three_and_leave_the_last_slot(world):
    keen = every_day(talkativeness=100)
    members = [world.add_character(name, keen) for name in ("Mira", "Jun")]
    free, capped = world.add_chat(*members, exchanges=True), world.add_chat(*members, exchanges=True, cap=3)
    for chat in (free, capped):
        world.say(chat)
    await world.wait(hours=3)
    assert [message.speaker for message in world.messages(free, "exchange")] == ["Jun", "Mira", "Jun"]
    assert len(world.messages(capped, "exchange")) == 1


async def test_a_guest_has_a_budget_of_their_own(world):
    world.prefer(daily_limit=1)
    mira = world.add_character()
    own, guests = world.add_chat(mira), world.add_chat(mira, guest="lin")
    world.say(own)
    world.say(guests, person="lin")
    await world.wait(hours=12)
    assert world.check_in_times(own) == world.check_in_times(guests) == ["Mon 09:35"]


async def test_a_spent_call_budget_holds_check_ins_until_tomorrow_and_never_a_reply(world):
    world.set(conversation={"background_calls_per_day": 2})
    chat = world.add_chat(world.add_character(life="improvised"))
    world.say(chat)
    await world.wait(hours=5)
    world.say(chat)
    await world.wait(hours=10)
    assert [call.prompt.task for call in world.calls()] == ["direction", "activity", "reply", "reply"]
    assert world.outlook(chat).next.at.day == 5


async def test_a_refused_key_pauses_background_calls_until_the_settings_change(world):
    chat = world.add_chat(world.add_character())
    world.script["check_in"] = [{"error": 401}, "The loaves came out well."]
    world.say(chat)
    await world.wait(hours=6)
    assert len(world.calls("check_in")) == 1
    assert world.outlook(chat).quiet.rule == "key_refused"
    world.set(**MODEL)
    await world.wait()
    assert world.check_in_times(chat) == ["Mon 14:00"]


async def test_the_outlook_allows_for_the_spacing_after_another_chats_check_in(world):
    world.prefer(spacing_minutes=10)
    first, second = world.add_chat(world.add_character()), world.add_chat(world.add_character("Jun"))
    for chat in (first, second):
        world.say(chat)
        await world.wait(minutes=1)
    with world.reading() as reading:
        foreseen = [outlook_view(reading, chat) for chat in (first, second)]
    await world.wait(hours=2)
    assert [[f"{each.at:%a %H:%M}"] for each in foreseen] == [["Mon 09:35"], ["Mon 09:45"]]
    assert [world.check_in_times(chat) for chat in (first, second)] == [["Mon 09:35"], ["Mon 09:45"]]


async def test_a_check_in_loses_a_long_sentence_that_was_sent_before(world):
    old = "It is humbling to think that someone so wise would take me under their wing."
    world.script["reply"] = [f"Evelyn taught me to weave, and then we walked home together. Oh well. {old}"]
    world.script["check_in"] = [f"A stag knew the secret of the pact, and showed me the stones. {old} Oh well."]
    world.say(chat := world.add_chat(world.add_character()))
    await world.wait(hours=3)
    assert world.messages(chat, "check_in")[0].text.endswith("showed me the stones. Oh well.")
