"""A chat's outlook in plain words (5.17)."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from dayloom.i18n import Language, Text, sentences, translate
from dayloom.i18n.weekdays import WEEKDAY_NAMES
from dayloom.life.outlook import Outlook
from dayloom.life.verdicts import Due, Hold
from dayloom.life.walltime import NEVER, local

_ANY_MOMENT = timedelta(minutes=1)

_FRAMES = {
    # Translators: {cause} is one of the messages under "outlook: cause".
    "held": Text.within("outlook", "{cause}."),
    "held_until": Text.within("outlook", "{cause} until {until}."),
    # Translators: {what} is one of the messages under "outlook: will".
    "due_now": Text.within("outlook", "{name} will {what} any moment now."),
    "due_at": Text.within("outlook", "{name} will {what} at {at}."),
    # Translators: {cause} says that someone is asleep or offline.
    "due_then": Text.within("outlook", "{cause} until {until} and will {what} then."),
    # Translators: Stands for {name} where a cause holds every character.
    "anyone": Text.within("outlook", "Everyone"),
    "time_tomorrow": Text.within("outlook", "{time} tomorrow"),
    "time_weekday": Text.within("outlook", "{time} on {weekday}"),
    # Translators: You can also use {date.year}, {date.month} and {date.day}.
    "time_date": Text.within("outlook", "{time} on {date:%Y-%m-%d}"),
}
_WILL = {
    "reply": Text.within("outlook: will", "reply"),
    "exchange": Text.within("outlook: will", "join in"),
    "check_in": Text.within("outlook: will", "write"),
    "promise": Text.within("outlook: will", "write as promised"),
    "plan": Text.within("outlook: will", "share some news"),
    "good_morning": Text.within("outlook: will", "say good morning"),
    "good_night": Text.within("outlook: will", "say goodnight"),
    "meal_break": Text.within("outlook: will", "write over a meal"),
    "after_busy": Text.within("outlook: will", "catch up"),
    "long_absence_check_in": Text.within("outlook: will", "leave one last note"),
}
# Translators: These stand for {what} too. {subject} is a few words, such as "the interview".
_WILL_BRING_UP = {
    "afterwards": Text.within("outlook: will", "ask about {subject}"),
    "ongoing": Text.within("outlook: will", "ask about {subject}"),
    "ahead": Text.within("outlook: will", "wish you well for {subject}"),
    "news": Text.within("outlook: will", "tell you their news of “{subject}”"),
    "unsettled": Text.within("outlook: will", "write about how things stand between you"),
}
_HOLDS = {
    "switched_off": Text.within("outlook: cause", "Autonomous Messages is off, so nobody will write first"),
    "never_written": Text.within("outlook: cause", "Nobody will write first until you have written here"),
    "reply_owed": Text.within("outlook: cause", "A reply comes first"),
    "reply_failed": Text.within("outlook: cause", "{name}'s reply could not be written, and waits for Retry"),
    "reply_stopped": Text.within(
        "outlook: cause", "You stopped {name}'s reply. It waits for Retry or your next message"
    ),
    "check_ins_failed": Text.within(
        "outlook: cause",
        "The model could not write the last check-in. Check-ins start again when you write, press Retry or"
        " change the model settings",
    ),
    "channel_paused": Text.within(
        "outlook: cause",
        "This chat's channel is paused, blocked or cannot sign in, so nobody will write first until it is back",
    ),
    "all_sent": Text.within("outlook: cause", "There will be no more check-ins until you write"),
    "muted": Text.within("outlook: cause", "This chat is muted"),
    "asked_for_quiet": Text.within("outlook: cause", "You asked for quiet"),
    "daily_limit": Text.within("outlook: cause", "This chat has had its check-ins for the day"),
    "retrying": Text.within("outlook: cause", "The model failed, so the next try waits"),
    "kept_for_follow_up": Text.within("outlook: cause", "The last check-in is kept for asking how it went"),
    "under_way": Text.within("outlook: cause", "Check-ins wait while you are at what you had planned"),
    "do_not_disturb": Text.within("outlook: cause", "Check-ins wait while you are on Do Not Disturb"),
    "quiet_hours": Text.within("outlook: cause", "Your quiet hours last"),
    "attention_limit": Text.within("outlook: cause", "Your daily limit over all chats holds check-ins"),
    "spacing": Text.within("outlook: cause", "A check-in in another chat holds this one"),
    "call_budget": Text.within("outlook: cause", "The day's budget of model calls is spent"),
    "monthly_limit": Text.within("outlook: cause", "Your monthly limit on model use holds check-ins"),
    "key_refused": Text.within(
        "outlook: cause",
        "The model's key was refused, so check-ins wait until a reply succeeds or the model settings"
        " change. The key is tried again every 6 hours",
    ),
    "waiting": Text.within("outlook: cause", "{name} is giving you some space"),
    "away": Text.within("outlook: cause", "{name} is away"),
    "busy": Text.within("outlook: cause", "{name} is busy"),
    "offline": Text.within("outlook: cause", "{name} is offline"),
    "asleep": Text.within("outlook: cause", "{name} is asleep"),
    "moment_off": Text.within("outlook: cause", "A switched-off moment keeps {name} quiet"),
    "never_available": Text.within("outlook: cause", "No time suits both the routine and your own hours"),
}
# Where a program gives the words, it is no model that failed (5.20).
_HOLDS_WITH_A_PROGRAM = _HOLDS | {
    "retrying": Text.within("outlook: cause", "Your program gave no words, so the next try waits"),
    "check_ins_failed": Text.within(
        "outlook: cause",
        "Your program gave no words for the last check-in. Check-ins start again when you write or press Retry",
    ),
}


def describe_outlook(
    outlook: Outlook,
    *,
    names: Mapping[int, str],
    zone: str,
    language: Language,
    now: datetime,
    own_pipeline: bool = False,
) -> str:
    """What holds the next message, and then who writes it, when and why. Times are in the reader's zone."""

    def when(at: datetime) -> str:
        return describe_time(at, zone=zone, language=language, now=now)

    def held(hold: Hold) -> str:
        name = _FRAMES["anyone"] if hold.character is None else names[hold.character]
        cause = (_HOLDS_WITH_A_PROGRAM if own_pipeline else _HOLDS)[hold.rule].format(name=name)
        timed = now < hold.until < NEVER and hold.rule not in ("never_available", "key_refused")
        return _FRAMES["held_until" if timed else "held"].format(cause=cause, until=timed and when(hold.until))

    def coming(due: Due) -> list[str]:
        name, hold = names[due.character], due.held_by
        what = _what(due)
        if due.at - now < _ANY_MOMENT:
            return [_FRAMES["due_now"].format(name=name, what=what)]
        if (
            hold
            and hold.rule in ("asleep", "offline")
            and hold.character == due.character
            and due.at - hold.until < _ANY_MOMENT
        ):
            cause = _HOLDS[hold.rule].format(name=name)
            return [_FRAMES["due_then"].format(cause=cause, until=when(due.at), what=what)]
        sentence = _FRAMES["due_at"].format(name=name, what=what, at=when(due.at))
        if not hold or hold.rule in ("waiting", "kept_for_follow_up"):
            return [sentence]
        # Away and Busy end a delay, which says nothing of when the status ends.
        return [held(Hold(hold.rule, NEVER, hold.character) if hold.rule in ("away", "busy") else hold), sentence]

    due, quiet = outlook.next, outlook.quiet
    holding = (
        [held(quiet)]
        if quiet and (not due or quiet.rule in ("reply_failed", "reply_stopped", "check_ins_failed"))
        else []
    )
    return translate(sentences(*holding, *(coming(due) if due else [])), language)


def _what(due: Due) -> str:
    if due.subject and due.subject.kind in _WILL_BRING_UP:
        return _WILL_BRING_UP[due.subject.kind].format(subject=due.subject.storyline or due.subject.text)
    return _WILL[due.reason]


def describe_time(at: datetime, *, zone: str, language: Language, now: datetime) -> str:
    """The time alone for today; else with "tomorrow", the weekday or the date."""
    wall = local(at, zone)
    days = (wall.date() - local(now, zone).date()).days
    time, weekday = f"{wall:%H:%M}", translate(WEEKDAY_NAMES[wall.weekday()], language)
    if days == 0:
        return time
    frame = _FRAMES["time_tomorrow" if days == 1 else "time_weekday" if 1 < days < 7 else "time_date"]
    return translate(frame, language).format(time=time, weekday=weekday, date=wall.date())
