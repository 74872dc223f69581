"""Holds a weak model to the user's language, where a server enforces schemas.

Asked in English about an English card, it answers in English, whatever language it is told to use.
"""

from dayloom.i18n import Language

_LETTERS = {"zh": "一-鿿", "ko": "가-힣"}
_BETWEEN = {"zh": "0-9，、", "ko": "0-9 ,"}


def words_pattern(language: Language, most: int) -> str | None:
    """None for a language that its script does not set apart."""
    letters = _LETTERS.get(language)
    return letters and f"[{letters}][{letters}{_BETWEEN[language]}]{{1,{most}}}"


def without_cut_clause(text: str, most: int) -> str:
    """Text that fills its pattern was stopped in the middle of a word."""
    return text.rpartition("，")[0] or text if len(text) == most + 1 else text


def name_pattern(language: Language) -> str | None:
    letters = _LETTERS.get(language)
    return letters and f"[{letters}]{{2,4}}"


def text_schema(pattern: str | None) -> dict[str, object]:
    return {"type": "string", "pattern": f"^{pattern}$"} if pattern else {"type": "string"}
