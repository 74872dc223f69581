"""Another app's prompt, with the one note that Dayloom adds to it."""

from collections.abc import Sequence
from dataclasses import replace

from dayloom.formats.app_talk import has_notice, without_notices
from dayloom.formats.completions import Json, text_of
from dayloom.formats.settings import Settings
from dayloom.formats.text import storable
from dayloom.writing.briefs import HistoryLine, MessageBrief
from dayloom.writing.budget import Budget, shorten
from dayloom.writing.history import Said, as_turns
from dayloom.writing.known import one_line, unheard
from dayloom.writing.message import Hints, state_hints, tag_lessons
from dayloom.writing.prompt import ModelLimits, Prompt
from dayloom.writing.relay import Relay
from dayloom.writing.wording import render

_LONGEST_UNSEEN = 600
_USUAL_TOKENS = 4096
_KEPT_MESSAGES = 2
_MOST_SHOWN = 200


def app_note(brief: MessageBrief, unseen: Sequence[HistoryLine], settings: Settings) -> Hints:
    """Without lore, since the app brings its own. The app has sized its prompt for the context, so this stays short."""
    limits = ModelLimits.of_first(settings, "reply")
    budget = Budget.of(replace(limits, context_size=min(limits.context_size, ModelLimits().context_size)), answer=0)
    hints = state_hints(replace(brief, card=brief.card.model_copy(update={"lore": ()})), settings, budget)
    text = render(
        "app_note",
        "note",
        name=brief.card.nickname or brief.card.name,
        user=brief.listener.name,
        small=budget.small,
        hints=hints.text,
        unseen=[line._replace(text=one_line(shorten(line.text, _LONGEST_UNSEEN))) for line in unseen],
        unheard="" if brief.crisis else unheard(brief),
        tags=tag_lessons(brief, budget),
    )
    return Hints(text, hints.recalled)


def with_note(messages: Sequence[Json], note: str) -> tuple[list[Json], int]:
    """Just before the user's last message, which spares the cache and leaves the app the last word. Gives its place.

    It is in the user's role: it holds people's words, and many models refuse, drop or move a late system message.
    """
    sent = [_without_notices(each) if has_notice(each.get("content")) else each for each in messages]
    users = (at for at in reversed(range(len(sent))) if sent[at]["role"] == "user")
    at = next(users, len(sent) - (sent[-1]["role"] == "assistant"))
    return [*sent[:at], {"role": "user", "content": note}, *sent[at:]], at


def with_room_for_note(relay: Relay) -> Relay | None:
    """Without as much of the oldest talk as the note takes, for when the app had filled the context to the brim."""
    if relay.note_at is None:
        return None
    wanted, dropped = 2 * len(text_of(relay.messages[relay.note_at]).encode()), set[int]()
    for at, message in enumerate(relay.messages[: max(0, relay.note_at - _KEPT_MESSAGES)]):
        if wanted <= 0 and message["role"] == "user":
            break
        if message["role"] in ("user", "assistant") and not message.get("tool_calls"):
            wanted -= len(text_of(message).encode(errors="replace"))
            dropped.add(at)
    kept = [message for at, message in enumerate(relay.messages) if at not in dropped]
    return replace(relay, messages=kept, note_at=relay.note_at - len(dropped)) if dropped else None


def asking_for_words(relay: Relay) -> Relay:
    assert relay.note_at is not None
    messages, note = list(relay.messages), relay.messages[relay.note_at]
    messages[relay.note_at] = note | {"content": f"{note['content']}\n{render('app_note', 'again')}"}
    return replace(relay, messages=messages, began=False)


def relayed_prompt(relay: Relay, max_tokens: int | None, brief: MessageBrief | None = None) -> Prompt:
    """Its latest words are there to be shown, and for a model of a program's own, which knows nothing of relays."""
    start = next((at for at, each in enumerate(relay.messages) if each["role"] not in ("system", "developer")), 0)
    system = storable("\n\n".join(map(text_of, relay.messages[:start])))
    said: list[Said] = [
        ("assistant" if each["role"] == "assistant" else "user", storable(text_of(each)), ())
        for each in relay.messages[start:][-_MOST_SHOWN:]
    ]
    return Prompt("reply", system, as_turns(said), max_tokens or _USUAL_TOKENS, 1, brief=brief, relay=relay)


def _without_notices(message: Json) -> Json:
    """A model writes as it sees itself write."""
    return (
        message | {"content": without_notices(message["content"]) or "…"} if message["role"] == "assistant" else message
    )
