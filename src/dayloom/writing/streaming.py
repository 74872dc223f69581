"""Cleaning a model's text as it arrives, so that no reasoning, tag or reproach gets out however it is cut up.

Each stage holds back the end of the text for as long as it could still turn into something to take out. The reading
itself is that of whole answers: a stage finds out whether something is still open by whether it swallows a probe.
"""

import re
from collections.abc import Callable

from dayloom.writing.markers import unmarked
from dayloom.writing.sentences import sentences
from dayloom.writing.tags import Tag, take_tags

_PROBE, _SPOKEN = "\uf8f0", "\uf8f1"
"""Private-use characters: the first stands for whatever comes next, the second for all that has been let through."""
_NEAR_END, _KEPT_OF_THOUGHT, _LONGEST_TAG = 80, 200, 1500
_MAY_BE_MARKER = re.compile(
    r"(?:<(?![\d\s=-])|[\[◁`])\S*\Z|\[(?:begin|end) [a-z ]{0,16}\Z|<\w{1,12} \Z"
    r"|</(?:answer|response|output|final)>\s*\Z",
    re.IGNORECASE,
)
_CLOSED = re.compile(r"(?:</\w+>|\[/\w+\])(?=\w)")
_OPENINGS = (
    "here is my response:",
    "here's my response:",
    "here is my thought process:",
    "here's my thought process:",
    "here are my reasoning steps:",
    '<details type="reasoning"',
    "analysis ",
)
_MAY_BE_TAG = re.compile(r"[\[【](?:\s{0,4}(?:[a-z_\\-]{0,20}|schedule u[a-z]{0,5})\s{0,4}\w{0,12})\Z", re.IGNORECASE)
_LEAD_IN = re.compile(r"\s*(?:`|\*\*?)?\Z")
_OPEN_QUOTE = re.compile(r"""[\[【][^\]】\n"]{1,40}=(?:[^\]】\n"]|"[^"\n]*")*"[^"\n]{0,400}\Z""")
_BRACKET = re.compile(r"[\[【]")
_JUST_CLOSED = ("]", "】", "]*", "】*")


class TextFilter:
    """Give it each piece, and then close it. What it gives back, joined, does not depend on how the text was cut."""

    def __init__(
        self,
        *,
        tags: tuple[str, ...] | None,
        begun: str = "",
        goes_on: bool = False,
        drops: Callable[[str], bool] | None = None,
    ) -> None:
        """
        Args:
            tags: Those to obey. With None, whatever looks like a tag is left in.
            begun: The prefill that the model goes on from, which may have opened its reasoning.
            goes_on: The answer continues a reply, so the space that it opens with matters.
            drops: Whether a sentence is to be left out. With it, text goes out by whole sentences.
        """
        self.tags: list[Tag] = []
        self.dropped = ""
        self._allowed, self._drops = tags, drops
        in_thought = not unmarked(begun + _PROBE).text.endswith(_PROBE) and not unmarked(begun).ended
        self._marked, self._thought_from = "<think>" if in_thought else "", 0
        self._tagged = self._sentence = self._space = ""
        self._continues = goes_on or (bool(begun) and not in_thought)
        self._spoke = self._ended = False
        self._given: list[str] = []

    @property
    def text(self) -> str:
        return "".join(self._given)

    def feed(self, piece: str, *, last: bool = False) -> str:
        text = self._without_markers(piece, last)
        if self._allowed is not None:
            text = self._without_tags(text, self._allowed, last)
        if self._drops:
            text = self._without_dropped(text, self._drops, last)
        return self.say(text)

    def say(self, text: str) -> str:
        """Let it through as it is, but for the space around the answer."""
        text = self._space + text if self._given or self._continues else text.lstrip()
        given = text.rstrip()
        self._space = text[len(given) :]
        if given:
            self._given.append(given)
        return given

    def _without_markers(self, piece: str, last: bool) -> str:
        if self._ended:
            return ""
        held, lead = self._marked + piece, _SPOKEN * self._spoke
        cut = len(held) if last else self._settled(held)
        found = unmarked(lead + held[:cut] + _PROBE * (not last))
        if not (last or found.ended or found.text.endswith(_PROBE)):
            # Of long reasoning only the ends matter, and reading all of it again for each piece would take minutes.
            self._thought_from = self._thought_from or len(held) + _KEPT_OF_THOUGHT
            self._marked = held[: self._thought_from] + held[self._thought_from :][-_KEPT_OF_THOUGHT:]
            return ""
        self._marked, self._ended, self._thought_from = held[cut:], found.ended, 0
        text = found.text.removeprefix(lead).removesuffix(_PROBE)
        self._spoke = self._spoke or bool(text.strip())
        return text

    def _settled(self, held: str) -> int:
        """How much of it no later piece can turn into a marker."""
        if not self._spoke and any(opening.startswith(held.lstrip().lower()) for opening in _OPENINGS):
            return 0
        start = max(0, len(held) - _NEAR_END)
        start = max((closed.end() for closed in _CLOSED.finditer(held, start)), default=start)
        unsure = _MAY_BE_MARKER.search(held, start)
        return unsure.start() if unsure else len(held)

    def _without_tags(self, piece: str, allowed: tuple[str, ...], last: bool) -> str:
        held = self._tagged + piece
        cut = len(held) if last else _before_open_tag(held)
        text, tags = take_tags(held[:cut], allowed)
        self._tagged = held[cut:]
        self.tags += (tag for tag in tags if tag not in self.tags)
        return text

    def _without_dropped(self, piece: str, drops: Callable[[str], bool], last: bool) -> str:
        whole = [sentence for sentence in sentences(self._sentence + piece) if sentence]
        self._sentence = whole.pop() if whole and not last and len(whole[-1]) < _LONGEST_TAG else ""
        dropped = [drops(sentence) for sentence in whole]
        self.dropped += "".join(sentence for sentence, out in zip(whole, dropped, strict=True) if out)
        return "".join(sentence for sentence, out in zip(whole, dropped, strict=True) if not out)


def _before_open_tag(held: str) -> int:
    cut = len(held)
    if (first := _BRACKET.search(held)) and len(held) - first.start() < _LONGEST_TAG:
        is_open = _MAY_BE_TAG.search(held) or _OPEN_QUOTE.search(held) or held.endswith(_JUST_CLOSED)
        if is_open or not take_tags(held + _PROBE, ())[0].endswith(_PROBE):
            cut = first.start()
    lead_in = _LEAD_IN.search(held, max(0, cut - 4), cut)
    assert lead_in
    # A mark right after a tag is the tag's own.
    after_a_tag = lead_in.start() < cut == len(held) and held.endswith(_JUST_CLOSED, 0, lead_in.start())
    return _before_open_tag(held[: lead_in.start()]) if after_a_tag else lead_in.start()
