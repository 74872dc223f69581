"""Asking what a picture shows, and tidying a caption. Its words are all that is remembered of a file."""

from dayloom.formats.text import storable
from dayloom.i18n import Language, Text
from dayloom.writing.answers import final_answer
from dayloom.writing.prompt import Answer, Prompt, Turn, UnusableAnswerError
from dayloom.writing.sentences import sentences, whole_sentences
from dayloom.writing.wording import render

MAX_CAPTION = 32_000
_LONGEST_DESCRIPTION = 700
_DESCRIPTION_TOKENS = 200


def description_prompt(picture: bytes, language: Language) -> Prompt:
    """With no system text, which small vision models were not trained on."""
    request = Turn("user", render("picture", "request", language=language), (picture,))
    return Prompt("vision", "", (request,), _DESCRIPTION_TOKENS, 0.2)


def read_description(answer: Answer) -> str:
    answer = final_answer(answer)
    text = answer.text[:_LONGEST_DESCRIPTION]
    if answer.cut_off or text != answer.text:
        text = whole_sentences(text)
    # Small models ramble, and come round to what they have said.
    if not (text := as_caption(" ".join(dict.fromkeys(each.strip() for each in sentences(text))))):
        raise UnusableAnswerError(Text("The model answered with no text."))
    return text


def as_caption(text: str) -> str:
    """On one line, so that nothing in it can pass for a line of the chat."""
    return " ".join(storable(text[:MAX_CAPTION]).split())
