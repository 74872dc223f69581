"""From what a model wrote to what may be sent (9.2)."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Literal

from dayloom.formats.text import storable
from dayloom.life.words import fold
from dayloom.writing.answers import final_answer, thinks_aloud
from dayloom.writing.briefs import MessageBrief
from dayloom.writing.bubbles import without_rules
from dayloom.writing.known import in_own_words
from dayloom.writing.macros import fill_names
from dayloom.writing.pressure import may_press, without_pressure
from dayloom.writing.prompt import Answer
from dayloom.writing.sentences import sentences, whole_sentences, without_loop
from dayloom.writing.tags import ReactTag, StickerTag, Tag, take_tags
from dayloom.writing.transcript import own_message

Fault = Literal["empty", "repeat", "pressure"]

REPEAT_LIKENESS = 0.9
REPEAT_WINDOW = 6
_NEWS_LIKENESS = 0.7
_COMPARED_LENGTH = 500
_LONGEST_MESSAGE = 32_000
"""Characters, as for a person's message."""
_LONG_REPLY = 60
"""Bytes, so about a dozen English words or twenty Chinese characters. People do repeat shorter ones."""
_GREETING = re.compile(r"(?:(?:Hey|Hi|Hello),? )?([^,!\n]{1,60})[,!] (?=\w)")
_NEVER_CLOSED = re.compile(r'^["“](?=[^"“”\n]*$)', re.MULTILINE)
_NARRATED = re.compile(r'[^"“.\n]{0,80} (?:says|replies|answers|texts|writes)[^"“.\n]{0,30}[,:] ')
_QUOTED = re.compile(r'"([^"]*)"|[“「]([^“”「」]*)[”」]')
_FILE = re.compile(r"\[(?:photo|voice note)(?::[^\]\n]*+)?\](?!\() *\n?")
"""As history shows a person's files. A model that has read one may copy it, or pretend to send one."""


@dataclass(frozen=True, slots=True)
class MessageDraft:
    text: str
    tags: tuple[Tag, ...] = ()
    """Only those that the brief allows."""
    fault: Fault | None = None


def read_draft(answer: Answer, brief: MessageBrief) -> MessageDraft:
    answer = final_answer(answer)
    text = storable(answer.text[:_LONGEST_MESSAGE]).replace("\r\n", "\n").strip("\u200b\ufeff")
    text = fill_names(text, card=brief.card, user_name=brief.listener.name)[:_LONGEST_MESSAGE]
    own = own_message(text, brief)
    cut_off = (answer.cut_off or len(answer.text) > _LONGEST_MESSAGE) and text.rstrip().endswith(own.rstrip()[-20:])
    text, tags = take_tags(_FILE.sub("", own) if brief.files else own, brief.tags, brief.gestures.stickers)
    if not text.strip() and (wordless := _wordless(tags)):
        return wordless
    if thinks_aloud(_with_roles_for_names(text, brief) if cut_off else text, cut_off=cut_off):
        return MessageDraft("", fault="empty")
    text = without_loop(without_rules(text), cut_off=cut_off)
    text = whole_sentences(text) if cut_off else text
    text = _with_news_unquoted(_unquoted(text, brief.card.name), brief)
    return _checked(_without_stale_greeting(text, brief), tags, brief)


def without_old_sentences(draft: MessageDraft, brief: MessageBrief) -> MessageDraft:
    """A weak model ends each check-in as it ended an earlier one. A reply may have been asked to say it again."""
    if draft.fault or brief.reason == "reply":
        return draft
    earlier = "\n".join(line.text for line in brief.history if line.own)
    new = (one for one in sentences(draft.text) if len(one.encode()) < _LONG_REPLY or one.strip() not in earlier)
    return replace(draft, text="".join(new).strip() or draft.text)


def _wordless(tags: tuple[Tag, ...]) -> MessageDraft | None:
    """A sticker is a message. A reaction alone would leave the person waiting, so its emoji is sent as one."""
    if any(isinstance(tag, StickerTag) for tag in tags):
        return MessageDraft("", tags)
    reaction = next((tag for tag in tags if isinstance(tag, ReactTag)), None)
    return MessageDraft(reaction.emoji, tuple(tag for tag in tags if tag != reaction)) if reaction else None


def _with_roles_for_names(text: str, brief: MessageBrief) -> str:
    """Thinking aloud, a model says "Sam asks" and "as Mira" as readily as "the user asks" and "as the character"."""
    for name, role in ((brief.listener.name, "the user"), (brief.card.nickname or brief.card.name, "the character")):
        text = re.sub(rf"(?<![a-zA-Z]){re.escape(name)}(?![a-zA-Z])", role, text) if name else text
    return text


def _unquoted(text: str, name: str) -> str:
    """A message in quotes, also after a narrator's "Mira smiles and says,", and also if they are never closed."""
    narrated = _NARRATED.match(text) if text.startswith(f"{name.split()[0]} ") else None
    quoted = _QUOTED.fullmatch(text, narrated.end() if narrated else 0)
    if quoted:
        return (quoted[1] or quoted[2] or "").strip()
    return _NEVER_CLOSED.sub("", text) if text.startswith(('"', "“")) else text


def _with_news_unquoted(text: str, brief: MessageBrief) -> str:
    """Given its news in quotes, a weak model copies them too."""
    if not (quoted := _QUOTED.match(text)):
        return text
    words, news = quoted[1] or quoted[2] or "", [in_own_words(one.text, brief) for one in brief.news]
    return words + text[quoted.end() :] if _repeats(words, news, _NEWS_LIKENESS) else text


def _without_stale_greeting(text: str, brief: MessageBrief) -> str:
    """A model that sees itself begin with "Hey Sam," or "Sam," begins every message so."""
    found = _GREETING.match(text)
    if not found or found[1] != brief.listener.name:
        return text
    rest = text[found.end() :]
    return rest[0].upper() + rest[1:] if any(each.startswith(found[0]) for each in _earlier(brief)) else text


def _checked(text: str, tags: tuple[Tag, ...], brief: MessageBrief) -> MessageDraft:
    if not text.strip("*_`\"' \n\t\u200b\ufeff"):
        return MessageDraft(text, tags, "empty")
    is_reply = brief.reason == "reply"
    if _is_stuck(text, brief) if is_reply else _repeats(text, _earlier(brief)):
        return MessageDraft(text, tags, "repeat")
    # In a crisis, "please answer me" is care.
    if brief.crisis or not may_press(text, brief):
        return MessageDraft(text, tags)
    return (
        MessageDraft(without_pressure(text, brief), tags)
        if is_reply and brief.rejected
        else MessageDraft(text, tags, "pressure")
    )


def _earlier(brief: MessageBrief) -> list[str]:
    return [line.text for line in brief.history if line.own][-REPEAT_WINDOW:]


def _is_stuck(reply: str, brief: MessageBrief) -> bool:
    """They may have been asked to say it again, so a model that insists is believed, once."""
    if len(reply.encode()) < _LONG_REPLY:
        return False
    if not brief.rejected:
        return _repeats(reply, _earlier(brief))
    words = fold(reply).split()
    return not brief.crisis and sum(fold(each).split() == words for each in _earlier(brief)) > 1


def _repeats(text: str, earlier: Sequence[str], likeness: float = REPEAT_LIKENESS) -> bool:
    new, *others = (" ".join(fold(each[:_COMPARED_LENGTH]).split()) for each in (text, *earlier))
    letters = Counter(new)
    # The letters that two texts share bound their likeness, and are far quicker to count.
    close = (old for old in others if 2 * (letters & Counter(old)).total() >= likeness * len(new + old))
    return any(SequenceMatcher(None, old, new, autojunk=False).ratio() >= likeness for old in close)
