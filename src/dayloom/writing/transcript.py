"""A model may answer with a transcript: our notes and marks, labels, and turns that it made up for others (9.2)."""

import re
from typing import Literal

from dayloom.life.words import fold
from dayloom.writing.briefs import MessageBrief
from dayloom.writing.bubbles import FENCE
from dayloom.writing.quoting import QUOTE_MARK

_MODELS = {"assistant", "ai", "bot", "char", "character", "助手", "어시스턴트"}
_PEOPLE = {"user", "human", "you", "system", "用户", "用戶", "人类", "사용자", "유저"}
_NOT_NAMES = {"the", "a", "an", "of", "and", "my", "your"}

_DAY = r"(?:[\d/.-]{3,10}(?:,? |T)|(?:[a-z]{3,9}, )?(?:\d\d? [a-z]{3,9}|[a-z]{3,9} \d\d?)(?:,? \d{4})?, )"
_CLOCK = rf"{_DAY}?(?:(?:today at|[a-z]{{3,9}},?|[上下]午|오[전후]) ?)??\d\d?:\d\d(?::\d\d)?(?: ?[ap]m|Z)?"
_STAMP = re.compile(rf"[\[(【]{_CLOCK}[\])】] *", re.IGNORECASE)
_FULL_DATE = (
    r"(?:[a-z]{3,9}\.?,? )?(?:\d\d?(?:st|nd|rd|th)? [a-z]{3,9}|[a-z]{3,9} \d\d?(?:st|nd|rd|th)?),? \d{4}"
    r"|[a-z]{3,6}day,? \d\d? [a-z]{3,9}"
    r"|\d{4} ?[年년] ?\d\d? ?[月월] ?\d\d? ?[日일][,，]? ?(?:(?:星期|周)[一二三四五六日天]|[월화수목금토일]요일)?"
)
_FULL_TIME = rf"(?:{_FULL_DATE})(?:[,，]| at)? ?(?:[上下]午|오[전후])? ?\d\d?:\d\d(?: ?[ap]m)?"
_TIME_MARK = re.compile(
    rf"[*_]{{0,2}}[\[【]{_FULL_TIME}[\]】][*_]{{0,2}}(?!\() *\n?|\A\s*\(?{_FULL_TIME}\)? *\n", re.IGNORECASE
)
"""As history shows them (10.1), and as a model may reword or translate them."""
_LEAD = rf"(?:#{{1,4}} |> )?(?:[*_]{{0,2}}[\[(【]?{_CLOCK}[\])】]?(?: [-–—|])? ?)?"
_ASIDE = r"(?: ?[(（\[][^()（）\[\]\n]{0,40}[)）\]])?"
_SAYS = (
    r"(?P<says> (?:says|said|replies|replied|writes|texts)|['’]s (?:reply|response|message)"
    r"|(?:笑着|的)?(?:说|說|回复|回答|[笑问答]道)道?|[이가]? ?(?:말했다|말함))?"
)
_LABELS = [
    re.compile(_LEAD + form, re.IGNORECASE)
    for form in (
        rf"[*_\[【]{{0,3}}(?P<name>[^:：\n]{{1,100}}?)[*_\]】]{{0,3}}{_ASIDE}{_SAYS} ?[:：](?:\*\*|__)?(?![)(/]|D\b) *",
        r"[<\[【](?P<name>[^<>\[\]【】\n]{1,100})[>\]】](?![(:：]) *",
        rf"[*_]{{0,2}}(?P<name>[^:：\n]{{1,100}}?)[*_]{{0,2}},? (?:[-–—] )?[\[(]?{_CLOCK}[\])]?$",
    )
]
_ALPACA_TURN = re.compile(r"#{2,3} ?(?:(Response)|Instruction|Input): *")
_RUN_ON_TURN = re.compile(r"(?:(?<=[.!?]) +|(?<=[。！？]))(?=(?:Human|User|用户|사용자)[:：])")
_NOTE = re.compile(r"\[Note(?=\s*[:\n]| [A-Z])")
_LONE_BRACKET = re.compile(r"^\]$", re.MULTILINE)
_BRACKET = re.compile(r"\[|(?<![:;=])\]")


def own_message(text: str, brief: MessageBrief) -> str:
    before, *notes = _NOTE.split(_TIME_MARK.sub("", QUOTE_MARK.sub("", text)))
    text = _own_lines(before + "".join(map(_after_note, notes)), brief)
    # A time before every line is a timetable.
    if (stamp := _STAMP.match(text)) and not _STAMP.search(text, stamp.end()):
        text = text[stamp.end() :]
    return _without_echo(text, brief)


def _after_note(text: str) -> str:
    """A note may hold brackets of its own, and they need not be paired."""
    if lone := _LONE_BRACKET.search(text):
        return text[lone.end() :]
    depth = end = 0
    for bracket in _BRACKET.finditer(text):
        if bracket[0] == "[":
            depth += 1
        elif depth:
            depth -= 1
        else:
            end = bracket.end()
    return text[end:] if end else text.partition("]\n")[2]


def _own_lines(text: str, brief: MessageBrief) -> str:
    """The character's first run of lines. Any later ones answer what the model made up for someone else."""
    speakers = _Speakers(brief)
    kept: list[str] = []
    theirs = in_code = False
    for line in _RUN_ON_TURN.sub("\n", text.strip()).split("\n"):
        whose, rest = (None, line) if in_code else speakers.label_of(line)
        if whose == "own":
            # As in "Assistant: Mira: Hello."
            again, shorter = speakers.label_of(rest)
            rest = shorter if again == "own" else rest
        if whose == "other" and any(kept):
            break
        theirs = whose == "other" if whose else theirs
        in_code ^= bool(FENCE.match(rest))
        if not theirs:
            kept.append(rest)
    return "\n".join(kept)


class _Speakers:
    def __init__(self, brief: MessageBrief) -> None:
        self._names = {_plain(name) for name in (brief.card.name, brief.card.nickname) if name}
        self._own = self._names | _MODELS
        self._listener = {_plain(brief.listener.name), *_PEOPLE}
        present = {*brief.others, *(line.speaker for line in brief.history if not line.own)}
        self._others = self._listener | set(map(_plain, present))
        self._own_parts, self._other_parts = _parts(self._own), _parts(self._others)

    def label_of(self, line: str) -> tuple[Literal["own", "other"] | None, str]:
        """Whose label the line begins with, if anyone's, and the line without it."""
        if header := _ALPACA_TURN.match(line):
            return "own" if header[1] else "other", line[header.end() :]
        for label in filter(None, (form.match(line) for form in _LABELS)):
            name = _plain(label["name"])
            if not name:
                continue
            if name in self._own or (name not in self._others and self._own_parts.issuperset(name.split())):
                return "own", line[label.end() :]
            # "Noor says: bring bread" passes a message on.
            reports = label.groupdict().get("says") and name not in self._listener
            if not reports and (name in self._others or self._other_parts.issuperset(name.split())):
                return "other", line[label.end() :]
        is_heading = line.startswith(("**", "#")) and _plain(line) in self._names
        return ("own", "") if is_heading else (None, line)


def _plain(name: str) -> str:
    return " ".join(re.findall(r"\w+", fold(name))) or name.strip()


def _parts(names: set[str]) -> set[str]:
    """Each word of a name. A Chinese or Korean given name follows the family name with no space."""
    words = {word for name in names for word in name.split()} - _NOT_NAMES
    return words | {word[-2:] for word in words if len(word) in (3, 4) and word[0] >= "一" and word not in _PEOPLE}


def _without_echo(text: str, brief: MessageBrief) -> str:
    """A weak model may copy out the message before it answers. A greeting of one word is rightly given back."""
    first, _, rest = text.partition("\n")
    last = brief.history[-1] if brief.history else None
    echoed = last and not last.own and " " in first.strip() and first.strip() == last.text.strip()
    return rest if echoed and rest.strip() else text
