"""Words that several features show or look for."""

from collections.abc import Callable

from dayloom.engine.core.work import Reading
from dayloom.formats.terms import plain
from dayloom.i18n import Language, Text, translate
from dayloom.store import chats
from dayloom.writing.wording import depth

REASONS = {
    "asleep": Text.within("diary: reason", "asleep"),
    "offline": Text.within("diary: reason", "offline"),
    "chance": Text.within("diary: reason", "chose not to join in"),
    "talking_enough": Text.within("diary: reason", "has said enough for now"),
    "poked_enough": Text.within("diary: reason", "poked too often"),
    "bot": Text.within("diary: reason", "has answered bots enough"),
    "person_limit": Text.within("diary: reason", "that person has had too many answers"),
    "room_limit": Text.within("diary: reason", "the room's answers for today are used up"),
    "empty": Text.within("diary: reason", "it was empty"),
    "repeat": Text.within("diary: reason", "it was too like an earlier message"),
    "pressure": Text.within("diary: reason", "it pressed you for being away"),
    "stale": Text.within("diary: reason", "things changed while it was being written"),
    "energy_off": Text.within("diary: reason", "energy is switched off"),
    "slept_nine_hours": Text.within("diary: reason", "has already slept nine hours"),
    "just_got_up": Text.plural("awake for only {count} minute", "awake for only {count} minutes", count=0),
    "in_conversation": Text.within("diary: reason", "in the middle of a conversation"),
    "well_rested": Text.within("diary: reason", "has slept plenty already"),
    "message": Text.within("diary: reason", "a message came"),
    "promise": Text.within("diary: reason", "a promise to keep"),
    "reply_now": Text.within("diary: reason", "you chose Reply now"),
    "call_budget": Text.within("diary: reason", "today's budget of calls is spent"),
    "monthly_limit": Text.within("diary: reason", "the monthly limit is reached"),
    "key_refused": Text.within("diary: reason", "the API key was refused"),
    "refused_key": Text.within("diary: reason", "the API key was refused"),
    "no_model": Text.within("diary: reason", "no model is set up"),
    "rate_limited": Text.within("diary: reason", "the model's service asked us to slow down"),
    "unreachable": Text.within("diary: reason", "the model could not be reached"),
    "timeout": Text.within("diary: reason", "the model took too long"),
    "not_found": Text.within("diary: reason", "the model was not found"),
    "too_long": Text.within("diary: reason", "the prompt was too long for the model"),
    "rejected": Text.within("diary: reason", "the model's service rejected the request"),
    "server": Text.within("diary: reason", "the model's service had an error"),
    "unusable": Text.within("diary: reason", "the model's answer could not be used"),
}
"""Why a decision was made, or a call failed."""

_CLOSENESS = (
    # Translators: How close a character feels to the user, on the first of five steps.
    Text.within("diary: closeness", "Just met"),
    Text.within("diary: closeness", "Friendly"),
    Text.within("diary: closeness", "Friends"),
    Text.within("diary: closeness", "Close"),
    Text.within("diary: closeness", "Very close"),
)


def closeness_text(affinity: float, language: Language) -> str:
    return translate(_CLOSENESS[depth(affinity)], language)


def reason_text(reason: str, language: Language, **values: object) -> str:
    """Someone's own model may fail for a cause that has no wording."""
    return translate(REASONS[reason].format(**values), language) if reason in REASONS else reason


def chat_title(reading: Reading, chat_id: int) -> str:
    chat = chats.get(reading.db, reading.user.id, chat_id, deleted_too=True)
    return chat.options.title or ", ".join(reading.character(member).name for member in chat.members)


def one_line(text: str) -> str:
    return " ".join(text.split())


def search_for(typed: str) -> Callable[[str], bool]:
    """Every typed word must occur. Part of a word will do: Chinese has no spaces, and Korean adds particles."""
    wanted = plain(typed).split()

    def found_in(text: str) -> bool:
        text = plain(text)
        return all(word in text for word in wanted)

    return found_in if wanted else lambda _: True
