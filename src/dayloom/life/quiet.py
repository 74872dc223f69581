"""A quiet that a person asked for, or that their goodnight implies (5.18)."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from dayloom.life.chat import Chat, Scene, TaggedQuiet
from dayloom.life.walltime import LONG_AGO, Hours, at_minute, minutes

LONGEST_QUIET = timedelta(days=7)
SAME_CONVERSATION = minutes(60)
A_SLEEP = timedelta(hours=8)
NIGHT = Hours(18 * 60, 8 * 60)


def with_quiet(chat: Chat, until: datetime, now: datetime) -> Chat:
    """It only grows, or the goodnight after "not until Friday" would end that in the morning."""
    until, tagged = min(until, now + LONGEST_QUIET), chat.tagged_quiet
    tagged = tagged and replace(tagged, otherwise=max(tagged.otherwise, until))
    return replace(chat, quiet_until=max(chat.quiet_until, until), tagged_quiet=tagged)


def after_quiet_tag(chat: Chat, until: datetime, now: datetime, *, made_in: int) -> Chat:
    """`LONG_AGO` lifts the quiet."""
    tagged = tagged_quiet_of(chat, made_in) or TaggedQuiet(made_in, chat.quiet_until)
    return replace(without_quiet(chat) if until == LONG_AGO else with_quiet(chat, until, now), tagged_quiet=tagged)


def tagged_quiet_of(chat: Chat, message: int) -> TaggedQuiet | None:
    return chat.tagged_quiet if chat.tagged_quiet and chat.tagged_quiet.made_in == message else None


def after_goodnight(scene: Scene) -> Chat:
    """Until morning, and for a whole sleep at least: some go to bed at 04:00, and some at noon."""
    morning = NIGHT.end_after(scene.now, scene.user.zone) or scene.now
    return with_quiet(scene.chat, max(morning, scene.now + A_SLEEP), scene.now)


def after_asking_for_quiet(scene: Scene, until: date | None) -> Chat:
    """Until the morning of the day that they name, or else for a day. Their coming back lifts it sooner."""
    morning = at_minute(until, NIGHT.end, scene.user.zone) if until else scene.now
    return with_quiet(scene.chat, morning if morning > scene.now else scene.now + timedelta(days=1), scene.now)


def without_quiet(chat: Chat) -> Chat:
    return replace(chat, quiet_until=LONG_AGO, tagged_quiet=None)


def quiet_after_message(chat: Chat, now: datetime) -> Chat:
    """The "thanks, bye" that ends a conversation leaves a quiet standing. Coming back later lifts it."""
    came_back = chat.silence is not None and now - chat.silence.since >= SAME_CONVERSATION
    return without_quiet(chat) if came_back else chat
