"""The first steps in reading any answer: leaving out the reasoning, and finding the data."""

import json
import re
from dataclasses import replace

from dayloom.formats.text import storable
from dayloom.i18n import Text
from dayloom.writing.budget import shorten
from dayloom.writing.markers import unmarked
from dayloom.writing.phrasebook import Phrase, mentions
from dayloom.writing.prompt import Answer, UnusableAnswerError

NO_MESSAGE = Text("The model's answer held no message: only reasoning, tags, or lines for someone else.")
OUT_OF_TOKENS = Text(
    "The model reached its token limit before it wrote a message. Raise the limit, or switch off its thinking."
)

_LONGEST_READ = 200_000
"""Characters. No token limit allows more, so the rest is not looked at."""
_OPENING = 500
_QUOTED = re.compile(r""""[^"\n]*"|[“「][^“”「」\n]*[”」]|(?<!\w)'[^\n]*?'(?!\w)""")
_SIGNS_OF_THINKING: tuple[Phrase, ...] = ("thinking_opener", "thinking_of_user", "thinking_of_reply")
_DATA_START = re.compile(r"\{|\[\s*\{")
_LONGEST_REPAIR = 4000
"""Mending junk takes time that grows with the square of its length."""


def without_reasoning(text: str) -> str:
    """Without marked reasoning, special tokens, and all that follows the end of the model's turn."""
    return unmarked(text[:_LONGEST_READ]).text


def looks_like_reasoning(text: str) -> bool:
    """Whether an answer that was cut off spent its tokens on reasoning, marked or not."""
    found = unmarked(text[:_LONGEST_READ])
    return found.reasoned or thinks_aloud(found.text, cut_off=True)


def final_answer(answer: Answer) -> Answer:
    """What the model meant to be read. That is nothing, if it was still thinking when it met its limit."""
    found = unmarked(answer.text[:_LONGEST_READ])
    cut_off = (answer.cut_off or len(answer.text) > _LONGEST_READ) and not found.ended
    unfinished = cut_off and not found.reasoned and thinks_aloud(found.text, cut_off=True)
    return replace(answer, text="" if unfinished else found.text, cut_off=cut_off)


def thinks_aloud(text: str, *, cut_off: bool) -> bool:
    """Reasoning with no marker speaks of the person and of the reply, and to nobody. One sign proves nothing."""
    opening = _QUOTED.sub("", text[:_OPENING]).strip()
    if opening.startswith(("{", "[", "```")):
        return False
    signs = sum(mentions(opening, sign) for sign in _SIGNS_OF_THINKING) - mentions(opening, "addresses_someone")
    return signs + cut_off >= len(_SIGNS_OF_THINKING) or mentions(opening, "thinking_heading")


def read_data(answer: Answer) -> object:
    """The JSON in an answer, whatever prose or fence is around it. Slips are mended; a cut-off end is not."""
    answer = final_answer(answer)
    text = answer.text
    if not (start := _DATA_START.search(text)):
        raise UnusableAnswerError(Text("The answer holds no JSON."))
    try:
        return json.JSONDecoder(strict=False).raw_decode(text, start.start())[0]
    except (ValueError, RecursionError):
        if answer.cut_off:
            raise UnusableAnswerError(Text("The answer was cut off.")) from None
    return _repaired(text[start.start() :])


def read_object(answer: Answer) -> dict[str, object]:
    """The answer's one object, even if it came inside a list."""
    data = read_data(answer)
    first = data[0] if isinstance(data, list) and data else data
    if not isinstance(first, dict):
        raise UnusableAnswerError(Text("The answer holds no JSON object."))
    return first


def phrase(value: object, length: int) -> str:
    """A text field on one line. Anything else is empty, and so is a placeholder such as "..."."""
    if not isinstance(value, str) or not any(map(str.isalpha, value)):
        return ""
    return shorten(" ".join(storable(value).split()), length)


def phrases(value: object, length: int) -> tuple[str, ...]:
    """The different texts of a list field."""
    items = value if isinstance(value, list) else [value]
    return tuple(dict.fromkeys(text for item in items if (text := phrase(item, length))))


def object_schema(**properties: object) -> dict[str, object]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def list_schema(items: object, least: int, most: int) -> dict[str, object]:
    return {"type": "array", "items": items, "minItems": least, "maxItems": most}


def _repaired(text: str) -> object:
    import json_repair

    if len(text) <= _LONGEST_REPAIR:
        try:
            return json_repair.loads(text, skip_json_loads=True)
        except (ValueError, RecursionError):
            pass
    raise UnusableAnswerError(Text("The answer is not valid JSON."))
