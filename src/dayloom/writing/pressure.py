"""Nobody is guilted for being away, and nobody who wrote goes unanswered because of that (9.2).

Phrases cannot tell guilt from a story, or from talk of someone else. So a match only has a reply written again, with
the model as the judge. Of the second draft, only what can hardly be anything but guilt is cut.
"""

import re
from datetime import timedelta

from dayloom.writing.briefs import MessageBrief
from dayloom.writing.phrasebook import Phrase, mentions
from dayloom.writing.sentences import sentences

_ABSENCE = timedelta(minutes=30)
_KINDS: tuple[Phrase, ...] = ("pressure", "reproach", "plea")
_QUOTATION = re.compile(r'(?<=[\w:：,，]) ?["“「][^"“”「」\n]{1,200}["”」]')
_ACTED = re.compile(r"\*\w[^*\n]* [^*\n]*\*")
_LAST_RESORTS = (
    ("[가-힣]", "응, 듣고 있어.", "응, 또 얘기하자."),
    ("[一-鿿]", "嗯，我在呢。", "好，回头聊。"),
    ("", "I'm here.", "Okay, take care."),
)
"""By the draft's script: what is said when nothing of it is left, and the same to someone who is leaving."""


def may_press(text: str, brief: MessageBrief) -> bool:
    """A check-in that is dropped costs little, so there any match counts."""
    if brief.reason != "reply":
        return _suspect(text)
    if mentions(text, "pressure"):
        return True
    if mentions(text, "reproach") and (_was_away(brief) or not _without_suspects(text)):
        return True
    return _is_leaving(brief) and _suspect(text)


def without_pressure(text: str, brief: MessageBrief) -> str:
    """What is sent of a reply that may still press after it was written again."""
    rest, leaving = _without_suspects(text), _is_leaving(brief)
    said = _QUOTATION.sub("", text)
    only_reproach = _was_away(brief) and not rest and mentions(said, "reproach")
    is_guilt = (mentions(said, "blunt_pressure") or only_reproach) and not mentions(said, "third_person")
    if _ACTED.search(brief.question) or not (is_guilt or leaving):
        return text
    return rest or in_place_of_pressure(text, leaving=leaving)


def in_place_of_pressure(text: str, *, leaving: bool = False) -> str:
    return next(bye if leaving else here for script, here, bye in _LAST_RESORTS if re.search(script, text))


def invites_pressure(brief: MessageBrief) -> bool:
    return _was_away(brief) or _is_leaving(brief)


def presses(sentence: str, brief: MessageBrief) -> bool:
    """For a reply that cannot be written again, and is judged a sentence at a time. Only what would be cut counts."""
    said = _QUOTATION.sub("", sentence).strip()
    is_guilt = mentions(said, "blunt_pressure") or (_is_leaving(brief) and _suspect(said))
    return is_guilt and not mentions(said, "third_person") and not _ACTED.search(brief.question)


def _suspect(text: str) -> bool:
    return any(mentions(text, kind) for kind in _KINDS)


def _without_suspects(text: str) -> str:
    rest = "".join(each for each in sentences(text) if not _suspect(each.strip())).strip()
    return rest if any(map(str.isalnum, rest)) else ""


def _was_away(brief: MessageBrief) -> bool:
    return brief.last_message_at is not None and brief.now - brief.last_message_at >= _ABSENCE


def _is_leaving(brief: MessageBrief) -> bool:
    return mentions(brief.question, "leaving")
