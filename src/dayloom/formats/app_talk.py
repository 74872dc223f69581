"""Finding the talk in another app's prompt, among its instructions, examples and notes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from dayloom.formats.completions import CompletionRequest, Json, parts_of, text_of
from dayloom.formats.text import storable
from dayloom.life.app_history import MOST_LINES, AppLine, AppTalk

_LONGEST_LINE = 32_000
_MOST_INSTRUCTIONS = 60
_NOTICE_START = "> **Dayloom:** "
_NOTICE = re.compile(rf"^{re.escape(_NOTICE_START)}.*\n{{0,2}}", re.MULTILINE)
_CHAT_BEGINS = re.compile(r"\[?start a new (?:group )?chat", re.IGNORECASE)
_ASKS_TO_GO_ON = re.compile(r"\W{0,4}continue\b", re.IGNORECASE)
_SET_APART = re.compile(r"\[.*\]|<(\w[\w -]{0,40})>.*</\1>", re.DOTALL)
_TASK = "### Task:"
"""How Open WebUI opens its requests for a title, tags or follow-up questions."""
_WITHOUT_WORDS = {"image_url": "[photo]", "input_audio": "[voice note]"}


@dataclass(frozen=True, slots=True)
class FoundTalk:
    talk: AppTalk
    closing: int = 0
    """The mark of the instruction that ends the prompt, if one does."""
    unprompted: bool = False
    """That instruction follows a reply, with nothing from the user: it may well ask for a summary or a title."""
    is_task: bool = False


def as_notice(text: str) -> str:
    """The product's words within an answer, in a form that is known again when the app sends them back."""
    return _NOTICE_START + " ".join(text.split())


def has_notice(content: object) -> bool:
    return isinstance(content, str) and _NOTICE_START in content


def without_notices(text: str) -> str:
    return _NOTICE.sub("", text).strip() if has_notice(text) else text


def find_talk(request: CompletionRequest, names: Iterable[str]) -> FoundTalk:
    """`names` are those that an app may put in front of each line."""
    hints, prefixes = request.hints, tuple(f"{name}: " for name in names)
    if hints.history is not None:
        stated = (_line({"role": one.role, "content": one.content}, ()) for one in hints.history[-MOST_LINES:])
        talk = AppTalk(tuple(filter(None, stated)), hints.chat)
        return FoundTalk(_continuing(talk) if hints.continues else talk)

    messages = _after_examples(request.messages[-MOST_LINES - _MOST_INSTRUCTIONS :])
    last = _line(messages[-1], prefixes) if messages else None
    begun = last.text if last and last.role == "assistant" else ""
    lines, closing = _lines(messages[:-1] if begun else messages, prefixes)
    talk = AppTalk(tuple(lines), hints.chat, begun, continues=hints.continues and bool(begun))
    after_reply = not lines or lines[-1].role == "assistant"
    if after_reply and (hints.continues or any(map(_ASKS_TO_GO_ON.match, closing))) and not talk.continues:
        return FoundTalk(_continuing(talk))
    return FoundTalk(
        talk,
        closing=AppLine("user", storable(closing[-1])).mark if closing else 0,
        unprompted=after_reply and bool(closing) and not begun,
        is_task=not after_reply and lines[-1].text.startswith(_TASK),
    )


def _continuing(talk: AppTalk) -> AppTalk:
    if not talk.lines or talk.lines[-1].role == "user":
        return talk
    return replace(talk, lines=talk.lines[:-1], begun=talk.lines[-1].text, continues=True)


def _after_examples(messages: Sequence[Json]) -> Sequence[Json]:
    for at in reversed(range(len(messages) - 1)):
        if messages[at]["role"] != "assistant" and _CHAT_BEGINS.match(text_of(messages[at])):
            return messages[at + 1 :]
    return messages


def _lines(messages: Sequence[Json], prefixes: tuple[str, ...]) -> tuple[list[AppLine], list[str]]:
    """With the instructions that follow the last of them."""
    found = [(message, _line(message, prefixes)) for message in messages]
    users = [line is not None and line.role == "user" for _, line in found]
    lines, closing = list[AppLine](), list[str]()
    for at, (message, line) in enumerate(found):
        if line is None:
            closing += [text_of(message)] if message["role"] in ("system", "developer") else []
        elif users[at] and _is_aside(line.text, lines, more_follows=users[at + 1 : at + 2] == [True]):
            closing.append(line.text)
        else:
            lines.append(line)
            closing = []
    return lines, closing


def _is_aside(text: str, before: Sequence[AppLine], *, more_follows: bool) -> bool:
    """People write in brackets too, so it takes more: the user's words beside it, or the order to continue."""
    beside_words = more_follows or (bool(before) and before[-1].role == "user")
    return bool((beside_words or _ASKS_TO_GO_ON.match(text)) and _SET_APART.fullmatch(text))


def _line(message: Json, prefixes: tuple[str, ...]) -> AppLine | None:
    role = message["role"]
    if (
        role not in ("user", "assistant")
        or message.get("tool_calls")
        or str(message.get("name")).startswith("example_")
    ):
        return None
    text = text_of(message)[:_LONGEST_LINE]
    if text.startswith(prefixes):
        text = text.partition(": ")[2]
    text = storable(without_notices(text) if role == "assistant" else text).strip()
    if not text and role == "user":
        text = next(filter(None, (_WITHOUT_WORDS.get(str(part.get("type"))) for part in parts_of(message))), "")
    return AppLine(role, text) if text else None
