"""Who writes next in a chat, when and why; or what keeps it quiet (5.17). The engine acts on this same answer."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from dayloom.life.chat import Chat, Scene
from dayloom.life.check_ins import next_check_in
from dayloom.life.direction import waits_for_direction_until
from dayloom.life.exchanges import exchange_due
from dayloom.life.files import waits_for_captions_until
from dayloom.life.own_pipeline import still_asked, waits_for_program_until
from dayloom.life.promises import expiry, promise_due
from dayloom.life.replies import next_reply, skips_waits
from dayloom.life.threads import open_threads
from dayloom.life.verdicts import Due, Hold
from dayloom.life.walltime import NEVER


@dataclass(frozen=True, slots=True)
class Outlook:
    coming: tuple[Due, ...]
    """Every message that has a time, soonest first; at one instant, replies go first."""
    quiet: Hold | None
    """Why an owed reply has no time or, failing that, why the next check-in has none."""

    @property
    def next(self) -> Due | None:
        return self.coming[0] if self.coming else None

    @property
    def at_rest(self) -> bool:
        """Nothing but an event in the chat itself can change it."""
        resting = ("switched_off", "never_written", "all_sent", "check_ins_failed")
        return not self.coming and self.quiet is not None and self.quiet.rule in resting

    @property
    def next_check_in(self) -> Due | None:
        return next((due for due in self.coming if due.kind == "check_in"), None)


def outlook(scene: Scene, *, with_reason: bool = True) -> Outlook:
    """A caller that needs only the times can spare the search for a check-in's moment, whose reason is then empty."""
    chat = scene.chat
    verdicts = [
        *(next_reply(scene, scene.member(seat.character), seat.owed) for seat in chat.seats if seat.owed),
        *(promise_due(scene, promise) for promise in chat.promises),
        exchange_due(scene),
        next_check_in(scene, with_reason=with_reason),
    ]
    coming = sorted((verdict for verdict in verdicts if isinstance(verdict, Due)), key=lambda due: due.at)
    return Outlook(tuple(coming), next((verdict for verdict in verdicts if isinstance(verdict, Hold)), None))


def ready_at(scene: Scene, due: Due) -> datetime:
    """When to start writing it: the day's first message waits a little for the day's direction (6.1).

    A reply also waits for the words of the files that it answers (12.2).
    """
    owed = scene.chat.seat(due.character).owed
    at = max(due.at, waits_for_captions_until(scene.chat, owed.person, scene.now)) if owed else due.at
    if scene.chat.asked:
        at = max(at, waits_for_program_until(scene, due))
    if owed and skips_waits(scene.chat, owed):
        return at
    return max(at, waits_for_direction_until(scene.member(due.character), scene.policy, scene.now))


def settled(scene: Scene, foreseen: Outlook) -> tuple[Chat, datetime | None]:
    """The chat with what has lapsed removed and its check-in's opening noted; and when to look at it again."""
    chat = scene.chat
    if chat.promises:
        chat = replace(chat, promises=tuple(p for p in chat.promises if scene.now <= expiry(scene, p)))
    if chat.threads and len(still_open := open_threads(chat, scene.user.zone, scene.now)) < len(chat.threads):
        chat = replace(chat, threads=still_open)
    if chat.exchange and not any(due.kind == "exchange" for due in foreseen.coming):
        chat = replace(chat, exchange=None)
    if chat.asked:
        chat = replace(chat, asked=still_asked(scene, foreseen.coming))
    opened_at = next((due.opened_at for due in foreseen.coming if due.opened_at), None)
    if chat.silence and chat.silence.opened_at != opened_at:
        chat = replace(chat, silence=replace(chat.silence, opened_at=opened_at))
    times = [
        *(ready_at(scene, due) for due in foreseen.coming[:1]),
        *(expiry(scene, promise) + timedelta(seconds=1) for promise in chat.promises),
        foreseen.quiet.until if foreseen.quiet else NEVER,
    ]
    return chat, None if min(times) == NEVER else min(times)
