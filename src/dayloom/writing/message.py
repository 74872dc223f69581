"""The prompt for a reply or a check-in (9.1).

It has four parts: the system text, the profile, the history and a note. The first three are the same from one call to
the next, so a server can reuse its work on them. All that changes is in the note, at the end.
"""

import re
from collections.abc import Callable, Container
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from dayloom.formats.settings import Settings
from dayloom.writing.briefs import MessageBrief
from dayloom.writing.budget import PICTURE_TOKENS, Budget, shorten
from dayloom.writing.closeness import starting_affinity
from dayloom.writing.history import Said, as_turns, recent
from dayloom.writing.known import (
    first_lines,
    food_allergies,
    in_own_words,
    later_today,
    news_lines,
    one_line,
    profile_text,
    promise_lines,
    thread_lines,
    trip_lines,
    unheard,
)
from dayloom.writing.lore import Passages, lore_for
from dayloom.writing.macros import expand
from dayloom.writing.notes.between import grievance_in
from dayloom.writing.phrasebook import mentions
from dayloom.writing.prompt import MODEL_TASKS, ModelLimits, Prompt, Task
from dayloom.writing.recalled import asks_something, fitting, not_shown, recalled_text
from dayloom.writing.topics import topics
from dayloom.writing.wording import depth, minutes_between, render

_SMALL_ANSWER = 64
_ROOM_FOR_TAGS = 2500
_LEAST_NOTE = 330
_RECALL_SHARE, _UNASKED_SHARE = 6, 24
"""Unless something was asked, only the best is worth its room: it is new in every prompt, and so never cached."""
_LEAST_RECALL = 250
_HEADING_TOKENS = 35
_MOST_PICTURES = 6
_EMOJI_NAMED = 8
_ORIGINAL = re.compile(r"\{\{original\}\}", re.IGNORECASE)
_EXAMPLE_START = re.compile(r"<start>\s*", re.IGNORECASE)


class Hints(NamedTuple):
    text: str
    recalled: str
    """The part of it that was recalled."""


def message_budget(settings: Settings, reason: str, context_size: int | None = None) -> Budget:
    limits, wanted = ModelLimits.of_first(settings, _task(reason)), settings.generation.max_reply_tokens
    if context_size:
        limits = replace(limits, context_size=context_size)
    return Budget.of(limits, min(wanted, _SMALL_ANSWER) if limits.small else wanted)


def most_pictures(settings: Settings, reason: str) -> int:
    """How many the model that writes is shown. They may fill a third of the prompt."""
    models = settings.models_for(MODEL_TASKS[_task(reason)])
    if not models or not models[0].vision:
        return 0
    return max(1, min(message_budget(settings, reason).prompt // 3 // PICTURE_TOKENS, _MOST_PICTURES))


def message_prompt(brief: MessageBrief, settings: Settings, context_size: int | None = None) -> Prompt:
    task, budget = _task(brief.reason), message_budget(settings, brief.reason, context_size)
    teach_tags = knows_tags(budget) and brief.setting != "room"
    steady_lore, changing_lore = lore_for(brief, budget)
    system = _system(brief, settings, budget, steady_lore, teach_tags)
    # The profile is made of people's words, so it does not get the authority of the system text.
    profile = _profile(brief, budget)
    opening: list[Said] = [("user", f"[Note\n{profile}]", ())] if profile else []
    write_note = _note_writer(brief, settings, budget, changing_lore, cued=True, teach_tags=teach_tags)
    note = write_note("")
    taken = budget.tokens(system) + sum(budget.tokens(text) for _, text, _ in opening)
    # The note's room is set aside whether it is used or not, or its size would move the start of the history.
    room = budget.prompt - taken - max(_note_room(budget), budget.tokens(note))
    pictures = _pictures(brief)
    room = max(room - PICTURE_TOKENS * sum(map(len, pictures.values())), room // 3) if pictures else room
    # Without the speaker's name, a weak model takes their news for its own.
    said, shown = recent(brief.history, budget, room, pictures, named=brief.setting != "direct" or budget.small)
    if recalled := _recalled(brief, shown, budget, note, changing_lore):
        note = write_note(recalled)
    state, _, cue = note.rpartition("\n]\n")
    # A weak model takes up whatever it read last, so there the state goes ahead of the message to be answered.
    ahead = budget.small and task == "reply" and bool(said) and said[-1][0] == "user"
    stable = len(said) - ahead
    changing: list[Said] = [("user", f"{state}]", ()), *said[stable:], ("user", cue, ())]
    turns = as_turns([*opening, *said[:stable], *changing])
    return Prompt(
        task,
        system,
        turns,
        budget.answer,
        settings.generation.temperature,
        brief=brief,
        note_at=max(0, len(turns[-1].text) - sum(len(text) + 1 for _, text, _ in changing)),
        within=partial(message_prompt, brief, settings),
        recalled=recalled,
        blind=partial(message_prompt, brief.without_pictures(), settings, context_size) if pictures else None,
    )


def _pictures(brief: MessageBrief) -> dict[int, tuple[bytes, ...]]:
    by_message: dict[int, tuple[bytes, ...]] = {}
    for file in brief.files:
        if file.picture:
            by_message[file.number] = (*by_message.get(file.number, ()), file.picture)
    return by_message


def state_hints(brief: MessageBrief, settings: Settings, budget: Budget | None = None) -> Hints:
    """What they know and what changes, as plain lines for a prompt that someone else writes."""
    budget = budget or Budget.of(ModelLimits(), answer=0)
    _, lore = lore_for(brief, budget)
    write_note = _note_writer(brief.without_pictures(), settings, budget, lore, cued=False, teach_tags=False)
    recalled = _recalled(brief, (), budget, write_note(""), lore)
    return Hints(f"{_profile(brief, budget)}\n{write_note(recalled)}".lstrip(), recalled)


def tag_lessons(brief: MessageBrief, budget: Budget) -> str:
    """The tags that do something, as a prompt of our own teaches them."""
    return render(
        "message",
        "tags",
        user=brief.listener.name,
        teach_tags=knows_tags(budget),
        may_set_status="schedule_update" in brief.tags,
        # Read so near the person's words, a weak model takes it for theirs, and sees a crisis in anything.
        may_flag_crisis="crisis" in brief.tags and not budget.small,
        reacts=False,
        stickers="",
    )


def _task(reason: str) -> Task:
    return "reply" if reason == "reply" else "check_in"


def knows_tags(budget: Budget) -> bool:
    return not budget.small and budget.prompt >= _ROOM_FOR_TAGS


def _profile(brief: MessageBrief, budget: Budget) -> str:
    facts = profile_text(brief, budget)
    return facts and render("message", "profile", facts=facts, small=budget.small)


def _closeness(brief: MessageBrief) -> int:
    """Which hint to give. The first leaves it to the card, so it also serves while they are as the card has them."""
    now = depth(brief.listener.affinity)
    return 0 if now and now == depth(starting_affinity(brief.card)) else now


def _note_room(budget: Budget) -> int:
    return max(budget.prompt // 4, _LEAST_NOTE)


def _recalled(brief: MessageBrief, shown: Container[int], budget: Budget, note: str, lore: Passages) -> str:
    """In the room that the rest of the note leaves. Only lore gives way to it, and by no more than half."""
    if not (older := not_shown(brief.recalled, brief.chat_id, shown)):
        return ""
    room = _note_room(budget)
    spare = room - budget.tokens(note) + budget.tokens(lore.within(budget, room)) // 2 - _HEADING_TOKENS
    most = budget.prompt // _RECALL_SHARE
    if not asks_something(brief.question):
        most = min(most, max(budget.prompt // _UNASKED_SHARE, _LEAST_RECALL))
    return recalled_text(fitting(older, budget, min(spare, most)))


def _system(brief: MessageBrief, settings: Settings, budget: Budget, lore: Passages, teach_tags: bool) -> str:
    card = brief.card
    write = partial(
        render,
        "message",
        name=card.nickname or card.name,
        user=brief.listener.name,
        language=brief.listener.language,
        setting=brief.setting,
        others=brief.others,
        small=budget.small,
        teach_tags=teach_tags,
        reacts=knows_tags(budget) and brief.gestures.emoji != (),
        emoji=" ".join((brief.gestures.emoji or ())[:_EMOJI_NAMED]),
        may_set_status="schedule_update" in brief.tags,
        # Only a reply can use it. A check-in is told too, so that the two share their prefix.
        may_flag_crisis="crisis" in brief.tags or brief.reason != "reply",
    )
    opening = write("opening")
    for replacement in (settings.generation.system_prompt, card.system_prompt):
        opening = _in_place_of(opening, replacement, budget) or opening
    parts = {
        "opening": opening,
        "description": card.description,
        "personality": card.personality,
        "scenario": card.scenario,
        # A weak model cannot tell examples from the chat, and answers them.
        "examples": "" if budget.small else _EXAMPLE_START.sub("\n", card.mes_example[: budget.most_characters]),
        "persona": brief.listener.persona,
    }
    parts = {name: _expanded(text, brief, budget) for name, text in parts.items()}
    stickers = [f"[sticker: {words}]" for words in brief.gestures.stickers if knows_tags(budget)]
    parts["stickers"] = "\n".join(stickers)
    room, fit_lore = budget.prompt * 2 // 5, partial(lore.within, budget)
    parts["lore"] = fit_lore(room)
    cuts: dict[str, Callable[[int], str]] = {"lore": fit_lore, "stickers": partial(first_lines, stickers, budget)}
    return budget.fill(partial(write, "system"), parts, room, favour="description", cuts=cuts)


def _expanded(text: str, brief: MessageBrief, budget: Budget) -> str:
    start = text[: budget.most_characters]
    return (
        start and expand(start, card=brief.card, user_name=brief.listener.name, now=brief.now, seed=brief.seed).strip()
    )


def _in_place_of(original: str, replacement: str, budget: Budget) -> str:
    return _ORIGINAL.sub(lambda _: original, replacement[: budget.most_characters], count=1).strip()


def _note_writer(
    brief: MessageBrief, settings: Settings, budget: Budget, lore: Passages, *, cued: bool, teach_tags: bool
) -> Callable[[str], str]:
    """From what was recalled to the whole note."""
    room = _note_room(budget)
    question, subject, came = brief.question, brief.subject, brief.waiting_since or brief.now
    asks_doing = brief.reason == "reply" and mentions(question, "asks_what_now")
    shares_doing = brief.reason != "reply" or settings.schedule.share_activity == "always"
    # Phrases cannot tell whether a thing was really asked. So a match only offers the fact, and the model judges.
    names_doing = shares_doing or asks_doing or not topics(brief.doing).isdisjoint(topics(question))
    asks_plans = brief.reason == "reply" and mentions(question, "asks_about_plans")
    upcoming = brief.next_up if asks_plans else ()
    # A weak model cannot keep a thing in the background: it recites it, or sets it as a chore for the user.
    direction = brief.direction if asks_plans or not budget.small else None
    write = partial(
        render,
        "message",
        "note",
        brief=brief,
        name=brief.card.nickname or brief.card.name,
        user=brief.listener.name,
        small=budget.small,
        teach_tags=teach_tags,
        cued=cued,
        no_sticker=cued and knows_tags(budget) and brief.gestures.stickers and "sticker" not in brief.tags,
        new_files=[file for file in brief.files if not file.answered] if brief.reason == "reply" else (),
        shares_doing=shares_doing,
        doing_last=budget.small and asks_doing and cued and not brief.crisis and not brief.earlier,
        hurt=budget.small and brief.setting == "direct" and not brief.crisis and grievance_in(question),
        asks_time=budget.small and mentions(question, "asks_time"),
        same_time=brief.now.utcoffset() == brief.listener.now.utcoffset(),
        silence=minutes_between(brief.last_message_at, came) if brief.last_message_at else 0,
        waited=minutes_between(came, brief.now),
        closeness=_closeness(brief),
        kind=subject.kind if subject else "activity",
        thread=next((each for each in brief.threads if subject and each.id in subject.threads), None),
        event=next((each for each in brief.news if subject and each.id == subject.event), None),
        reaction=next((shorten(line.reaction, 16) for line in brief.history[:-4:-1] if line.own), ""),
    )
    threads, promises, news = thread_lines(brief), promise_lines(brief), news_lines(brief, budget)
    parts = {
        "lore": lore.within(budget, room),
        "threads": "\n".join(threads),
        "promises": "\n".join(promises),
        "news": "\n".join(news),
        "people": "; ".join(one_line(f"{person.name}: {person.who}") for person in brief.people),
        "trips": "\n".join(trip_lines(brief)),
        "latest": next(
            (in_own_words(one.text, brief) for one in brief.news[::-1] if budget.small and not one.told), ""
        ),
        "allergies": food_allergies(brief) if budget.small and not brief.crisis else "",
        "unheard": unheard(brief),
        "later_today": later_today(brief),
        "standing": one_line(brief.standing),
        "theme": direction.theme if direction and not direction.fallback else "",
        "intentions": "; ".join(each.text for each in direction.intentions) if direction else "",
        "doing": brief.doing if names_doing else "",
        "earlier": "; ".join(brief.earlier[-3 if budget.small else 0 :]),
        "plans": "; ".join(f"{each.start:%H:%M} {each.activity}" for each in upcoming if each.activity),
        "about": one_line(subject.text) if subject else "",
        "user_note": brief.listener.note,
        "instructions": _expanded(_in_place_of("", brief.card.post_history_instructions, budget), brief, budget),
    }
    cuts: dict[str, Callable[[int], str]] = {
        "lore": partial(lore.within, budget),
        "threads": partial(first_lines, threads, budget),
        "promises": partial(first_lines, promises, budget),
        "news": partial(first_lines, news, budget),
    }
    return lambda recalled: budget.fill(partial(write, recalled=recalled), parts, room, favour="about", cuts=cuts)
