"""What an import has to say about a file that it took: all that was left out, guessed, or kept without effect."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from dayloom.i18n import Text, Translated, listed

RemarkCode = Literal[
    "already_imported",
    "picture_damaged",
    "assets_dropped",
    "card_fields_unused",
    "macros_unknown",
    "world_missing",
    "yaml_comment_cut",
    "yaml_hash_kept",
    "placed_in_note",
    "lore_settings_unused",
    "lore_bad_pattern",
    "lore_never_used",
    "chat_dates_unread",
    "chat_lines_skipped",
    "chat_parts_dropped",
    "chat_swipes_dropped",
]

_SENTENCES: dict[RemarkCode, Text] = {
    "already_imported": Text("This was imported before, so nothing was added."),
    "picture_damaged": Text("The picture is damaged, missing or of an unknown kind, and was left out."),
    "assets_dropped": Text("Only the main picture is kept from an archive. These files were left out: {items}."),
    "card_fields_unused": Text("These parts of the card are kept for export, and have no effect here: {items}."),
    "macros_unknown": Text("These macros are not filled in, and reach the model as they are written: {items}."),
    "world_missing": Text("The card names a world that is not inside it. Import its file as well: {items}."),
    "yaml_comment_cut": Text(
        "A # began a comment on these lines. If the rest is text, put the value in quotes: {items}."
    ),
    "yaml_hash_kept": Text(
        "A # was read as text on these lines. If it begins a comment, put a space after it: {items}."
    ),
    "placed_in_note": Text("Text set to a depth in the chat goes after the last message, whatever its depth and role."),
    "lore_settings_unused": Text("These lore settings are kept for export, and have no effect here: {items}."),
    "lore_bad_pattern": Text(
        "These keys are regular expressions that cannot be run, and match only as plain text: {items}."
    ),
    "lore_never_used": Text(
        "These lore entries have no keys, no text or no place in the prompt, and are never used: {items}."
    ),
    "chat_dates_unread": Text(
        "The dates on these lines are unclear, so each takes the time of the message before: {items}."
    ),
    "chat_lines_skipped": Text("These lines are cut off or damaged, and were left out: {items}."),
    "chat_parts_dropped": Text("These parts of the chat were left out: {items}."),
    "chat_swipes_dropped": Text(
        "These messages have swipes that are too many or too long, which were left out: {items}."
    ),
}
_MOST_ITEMS = 20
_LONGEST_ITEM = 60


@dataclass(frozen=True, slots=True)
class Remark:
    code: RemarkCode
    message: Translated
    items: tuple[str, ...] = ()
    """The names or numbers that the message lists."""


def remark(code: RemarkCode, items: Iterable[object] = ()) -> Remark:
    every = list(dict.fromkeys(items))
    named = tuple(str(item)[:_LONGEST_ITEM] for item in every[:_MOST_ITEMS])
    if len(every) > _MOST_ITEMS:
        named += (f"+{len(every) - _MOST_ITEMS}",)
    return Remark(code, _SENTENCES[code].format(items=listed(named)), named)


def remark_on(code: RemarkCode, items: Iterable[object]) -> tuple[Remark, ...]:
    """One remark, or none if there is nothing to list."""
    made = remark(code, items)
    return (made,) if made.items else ()
