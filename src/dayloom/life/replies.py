"""Who owes a reply, and when it goes (4.1-4.5, 7.2, 7.5, 9.3)."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from dayloom.life.chance import draw
from dayloom.life.character import Character
from dayloom.life.chat import Chat, Owed, Scene, Silence, Tries
from dayloom.life.pace import status_delay
from dayloom.life.presence import Presence, asleep_until, presence_in
from dayloom.life.quiet import quiet_after_message
from dayloom.life.user import THE_USER
from dayloom.life.verdicts import Due, Hold
from dayloom.life.walltime import NEVER, minutes

LONGEST_GATHERING = timedelta(seconds=15)
MENTION_DELAY_SECONDS = {"idle": (5, 15), "dnd": (30, 90)}
_MOST_HOPS = 100


def wakes(scene: Scene, member: Character, person: str, *, mentioned: bool, pet: bool) -> bool:
    """Whether a message reaches them in a way that ends sleep, and keeps it off for a while (7.1, 6.6)."""
    status = presence_in(scene, member)
    unseen_sleep = not status.asleep and asleep_until(member, scene.policy, scene.now)
    if status.overridden or unseen_sleep:
        return False
    if pet or scene.chat.in_crisis(person, scene.now):
        return True
    loud = scene.chat.kind == "direct" or (mentioned and scene.policy.group_chat.at_mention_must_reply)
    return loud and not (status.asleep and scene.chat.options.wake == "never")


def group_responders(scene: Scene, addressed: Sequence[Character], mentions: Collection[int]) -> list[Character]:
    """Those addressed; else one who is available, and others by talkativeness. Empty if nobody can answer."""
    status = {member.id: presence_in(scene, member) for member in scene.cast}
    must_reply = scene.policy.group_chat.at_mention_must_reply
    reached = [m for m in addressed if not status[m.id].asleep or (m.id in mentions and must_reply)]
    in_crisis = scene.chat.in_crisis(THE_USER, scene.now)
    available = [member for member in scene.cast if status[member.id].status != "offline"]
    if reached or not (available or in_crisis):
        return reached

    def reluctance(member: Character) -> float:
        chance = draw(scene.chat.seed, scene.chat.messages, member.id, "answer")
        return chance - member.tuning.talkativeness / 100

    first = min(available or scene.cast, key=lambda m: (status[m.id].status != "online", reluctance(m)))
    return [member for member in scene.cast if member is first or (member in available and reluctance(member) < 0)]


def first_back(scene: Scene) -> Character | None:
    """If all who owe a reply are Offline: the one who will be back first."""
    owing = [(scene.member(seat.character), seat.owed) for seat in scene.chat.seats if seat.owed]
    away = [(member, presence_in(scene, member)) for member, owed in owing if not skips_waits(scene.chat, owed)]
    if not away or any(status.status != "offline" for _, status in away):
        return None
    return min(away, key=lambda pair: pair[1].until)[0]


def after_message(scene: Scene, person: str, *, crisis: bool) -> Chat:
    """Only a person's message ends a silence (5.1). It also keeps their crisis open (9.3)."""
    scene = replace(scene, chat=quiet_after_message(scene.chat, scene.now))
    chat = with_crisis(scene, person) if crisis or scene.chat.in_crisis(person, scene.now) else scene.chat
    crises = {who: until for who, until in chat.crises.items() if scene.now < until}
    return replace(chat, silence=Silence(scene.now, scene.now), exchange=None, crises=crises)


def with_crisis(scene: Scene, person: str) -> Chat:
    until = scene.now + minutes(scene.policy.conversation.crisis_minutes)
    return replace(scene.chat, crises=scene.chat.crises | {person: until})


def owe(
    chat: Chat,
    character: int,
    now: datetime,
    *,
    person: str = THE_USER,
    mentioned: bool = False,
    anyone: bool = False,
    named: bool = False,
) -> Chat:
    """All that arrives before a reply is written gets that one reply. A new message also retries a stalled one.

    But a reply to a person in crisis is theirs alone and goes first, so nobody else's message can take it over (9.3).
    """
    owed = Owed(now, now, chat.messages, person, mentioned, anyone, named)
    debts = [replace(d, stalled=None, tries=Tries()) if d.stalled else d for d in chat.seat(character).debts]
    if earlier := next((debt for debt in debts if same_audience(chat, debt, owed)), None):
        debts[debts.index(earlier)] = replace(
            owed,
            since=earlier.since,
            mentioned=mentioned or earlier.mentioned,
            anyone=anyone and earlier.anyone,
            named=named or earlier.named,
            hurried=earlier.hurried,
            tries=earlier.tries,
        )
    else:
        debts.append(owed)
    return chat.with_debts(character, sorted(debts, key=lambda debt: not _for_a_crisis(chat, debt)))


def without_debts_since(chat: Chat, at: datetime) -> Chat:
    for seat in chat.seats:
        chat = chat.with_debts(seat.character, (owed for owed in seat.debts if owed.since < at))
    return chat


def same_audience(chat: Chat, one: Owed, other: Owed) -> bool:
    """Whether one reply can serve both."""
    return one.person == other.person or not (_for_a_crisis(chat, one) or _for_a_crisis(chat, other))


def _for_a_crisis(chat: Chat, owed: Owed) -> bool:
    return chat.in_crisis(owed.person, owed.latest_at)


def skips_waits(chat: Chat, owed: Owed) -> bool:
    return owed.hurried or _for_a_crisis(chat, owed)


def next_reply(scene: Scene, member: Character, owed: Owed) -> Due | Hold:
    retry_at = owed.stalled.retry_at if owed.stalled else owed.tries.next_at
    if retry_at is None:
        return Hold("reply_stopped" if owed.stopped else "reply_failed", NEVER, member.id)
    at, held_by = max(scene.now, retry_at), None
    if at > scene.now:
        held_by = Hold("retrying", at, member.id)
    if skips_waits(scene.chat, owed):
        return Due("reply", member.id, at, "reply", held_by)
    if (pacing := scene.policy.pacing).typing:
        at = max(at, min(owed.latest_at + timedelta(seconds=pacing.gather_seconds), owed.since + LONGEST_GATHERING))
    for _ in range(_MOST_HOPS):
        hold = _hold(scene, member, owed, presence_in(scene, member, at), at)
        if hold is None:
            return Due("reply", member.id, at, "reply", held_by)
        if hold.until == NEVER:
            return hold
        at, held_by = hold.until, held_by or hold
    return Hold("never_available", at, member.id)


def _hold(scene: Scene, member: Character, owed: Owed, status: Presence, at: datetime) -> Hold | None:
    if status.status == "offline":
        until = status.until
        if status.source == "own_override" and scene.chat.kind == "direct":
            until = min(until, owed.since + minutes(scene.policy.pacing.own_offline_max_minutes))
        return Hold("asleep" if status.asleep else "offline", until, member.id) if at < until else None
    chance = draw(scene.chat.seed, owed.since, member.id, "delay")
    delay = status_delay(member.tuning, status.status, chance)
    if owed.mentioned and status.status in MENTION_DELAY_SECONDS:
        least, most = MENTION_DELAY_SECONDS[status.status]
        delay = min(delay, timedelta(seconds=least + (most - least) * chance))
    if at >= owed.since + delay:
        return None
    return Hold("busy" if status.status == "dnd" else "away", min(owed.since + delay, status.until), member.id)


def after_reply(chat: Chat, character: int, read_up_to: int, now: datetime) -> Chat:
    """What the reply read is settled. A message that came while it was written gets the next one (4.5)."""
    for seat in chat.seats:
        if (owed := seat.owed) and (seat.character == character or owed.anyone):
            unread = replace(owed, since=owed.latest_at, hurried=False, tries=Tries(), stalled=None)
            chat = chat.with_debts(
                seat.character, (unread, *seat.owed_after) if owed.latest > read_up_to else seat.owed_after
            )
    silence = chat.silence and replace(chat.silence, since=now, reacted_at=None, opened_at=None)
    return replace(chat, silence=silence)


def who_replies_now(scene: Scene) -> list[int]:
    """Whom Reply now hurries (4.1). One whom the user set Offline is left alone while another can answer."""
    owing = {seat.character: replace(seat.owed, stalled=None) for seat in scene.chat.seats if seat.owed}
    verdicts = {id: next_reply(scene, scene.member(id), owed) for id, owed in owing.items()}
    times = {id: due.at for id, due in verdicts.items() if isinstance(due, Due)} or dict.fromkeys(owing, NEVER)
    # Where anyone's answer will do, one is enough: whom the message named, else whom the outlook names.
    in_order = sorted(times, key=lambda id: (not owing[id].named, times[id]))
    return [id for id in times if not owing[id].anyone] or in_order[:1]
