"""Holds a weak model to the user's language, where a server enforces schemas.

Asked in English about an English card, it answers in English, whatever language it is told to use.
"""

import re

from dayloom.i18n import Language

_LETTERS = {"zh": "一-鿿", "ko": "가-힣"}
_BETWEEN = {"zh": "，、", "ko": " ,"}
_FULL_STOP = {"zh": "。", "ko": "[.]"}
_IN_SCRIPT = re.compile(f"[{''.join(_LETTERS.values())}]")
_LEADS_ON = re.compile(r"(?:[고서며데만면는은을를과와에이의게한운후]|되어|위해)[ .]*$")
"""A Korean particle, or a verb's ending that promises more."""
_LAST_CLAUSE = re.compile(r"[，,]?[^，,]*$")


def words_pattern(language: Language, most: int, *, digits: bool = True) -> str | None:
    """None for a language that its script does not set apart."""
    letters = _LETTERS.get(language)
    return letters and f"[{letters}][{letters}{'0-9' * digits}{_BETWEEN[language]}]{{1,{most}}}"


def clause_pattern(language: Language, most: int) -> str | None:
    """With digits a model would copy a time from the prompt, and with no full stop to end on it runs to the limit."""
    words = words_pattern(language, most, digits=False)
    return words and f"{words}{_FULL_STOP[language]}?"


def was_cut(text: str, most: int) -> bool:
    """Text that fills its pattern was stopped in the middle of a word."""
    return len(text.rstrip(".。")) == most + 1 and _IN_SCRIPT.match(text) is not None


def without_cut_clause(text: str, most: int) -> str:
    """Nor any that only led up to it, as in Korean all but the last do. There may be nothing left."""
    cut = was_cut(text, most) and not text.endswith("다.")
    while cut or _LEADS_ON.search(text):
        text, cut = _LAST_CLAUSE.sub("", text, count=1), False
    return text


def text_schema(pattern: str | None) -> dict[str, object]:
    return {"type": "string", "pattern": f"^{pattern}$"} if pattern else {"type": "string"}
