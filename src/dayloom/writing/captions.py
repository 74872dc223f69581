"""Asking what a picture shows, and tidying a caption. Its words are all that is remembered of a file."""

from dayloom.formats.text import storable
from dayloom.i18n import Language, Text
from dayloom.writing.answers import final_answer
from dayloom.writing.budget import shorten
from dayloom.writing.prompt import Answer, Prompt, Turn, UnusableAnswerError
from dayloom.writing.sentences import whole_sentences, without_loop
from dayloom.writing.wording import render

MAX_CAPTION = 32_000
_LONGEST_DESCRIPTION = 1000
_DESCRIPTION_TOKENS = 250


def description_prompt(picture: bytes, language: Language) -> Prompt:
    """With no system text, which small vision models were not trained on."""
    request = Turn("user", render("picture", "request", language=language), (picture,))
    return Prompt("vision", "", (request,), _DESCRIPTION_TOKENS, 0.2)


def read_description(answer: Answer) -> str:
    answer = final_answer(answer)
    text = without_loop(answer.text[: 4 * _LONGEST_DESCRIPTION], cut_off=answer.cut_off)
    if not (text := as_caption(whole_sentences(text) if answer.cut_off else text)):
        raise UnusableAnswerError(Text("The model answered with no text."))
    return shorten(text, _LONGEST_DESCRIPTION)


def as_caption(text: str) -> str:
    """On one line, so that nothing in it can pass for a line of the chat."""
    return " ".join(storable(text[:MAX_CAPTION]).split())
