"""How a prompt shows what a message quotes, and how that is known again when a model copies it."""

import re

from dayloom.formats.parts import QuotePart
from dayloom.writing.budget import Budget
from dayloom.writing.wording import full_date

_MOST_TOKENS = 500
_LONGEST_NAME = 100
_ROUND = str.maketrans("[]【】", "()()")
_OPENING = r"(?:in (?:reply|response) to|replying to)\b"
QUOTE_MARK = re.compile(
    rf"[*_]{{0,2}}[\[【](?:{_OPENING}|(?:回复|引用|답장)[^\]】\n]{{0,120}}[:：])"
    r"[^\]】\n]*(?:[\]】](?!\()|$)[*_]{0,2} *\n?"
    rf"|^[*_]{{0,2}}\(?{_OPENING} [^\n]{{0,120}}message[^\n]{{0,60}}: ?[\"“][^\n]*[\"”]\)?[*_]{{0,2}} *\n",
    re.IGNORECASE | re.MULTILINE,
)


def quote_mark(quote: QuotePart, budget: Budget, room: int) -> str:
    """One line with no brackets inside it, so that quoted words cannot end it and pose as anything else."""
    if not (words := budget.ends(_inline(quote.text), min(room, _MOST_TOKENS))):
        return "[In reply to a message that cannot be shown]\n"
    whose = f"{name}'s" if (name := _inline(quote.speaker[:_LONGEST_NAME])) else "a"
    when = f" of {full_date(quote.at)}, {quote.at:%H:%M}" if quote.at else ""
    return f'[In reply to {whose} message{when}: "{_inline(words)}"]\n'


def _inline(text: str) -> str:
    return " ".join(text.translate(_ROUND).split())
