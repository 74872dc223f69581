"""What the product itself says in a chat, and what stands in when a model says nothing."""

from dayloom.i18n import Language, Text, listed, translate

_STATUSES = {
    "online": Text.within("status", "Online"),
    "idle": Text.within("status", "Away"),
    "dnd": Text.within("status", "Busy"),
    "offline": Text.within("status", "Offline"),
}
_NOTICES = {
    # Translators: Give the helplines of the countries where your language is spoken, and check each number.
    "crisis": Text(
        "This is Dayloom, not the character. It sounds as if you may be going through something very"
        " painful, and you deserve help from a real person. In the US and Canada, call or text 988. In the"
        " UK and Ireland, call Samaritans on 116 123. Elsewhere, https://findahelpline.com lists free"
        " helplines. If you are in danger now, call your local emergency number."
    ),
    "nobody_available": Text("Nobody can answer right now. {name} will reply when they are back."),
    "reply_failed": Text(
        "The model could not write {name}'s reply. Write again to retry, or open this chat in Dayloom to see why."
    ),
    "reply_delayed": Text(
        "The model could not write {name}'s reply. Dayloom will keep trying; open this chat there to see why it failed."
    ),
    "cannot_see": Text(
        "{name} cannot see pictures: no model that sees them is set up. Add one, or mark one as seeing, in Dayloom's"
        " Settings > Models."
    ),
    "cannot_hear": Text(
        "{name} cannot hear voice notes: nothing is set up to transcribe them. Choose something in Dayloom's"
        " Settings > Models."
    ),
    "caption_failed": Text("A model failed to make out that file for {name}. Open this chat in Dayloom to see why."),
    "promise_unreadable": Text(
        "No reminder was set: {name} gave no time that Dayloom could read. Ask again, with a date and a time."
    ),
    "promise_too_soon": Text(
        "No reminder was set: the time that {name} gave has passed, or is less than a minute away."
    ),
    "promise_too_far": Text("No reminder was set: the time that {name} gave is more than a year away."),
    "promise_too_many": Text("No reminder was set: this chat already has {most}, which is the most it can hold."),
    "promise_failed": Text(
        "{name} promised to write now, but the model could not write the message. It was about: {about}"
    ),
    # Translators: Commands, and the words after them, are typed as they stand here. Lengths such as 2h work in
    # every language.
    "help": Text(
        "/mute stops check-ins here, for good or for a while: /mute 2h, /mute until 18:00\n"
        "/unmute lets them start again\n"
        "/why says who writes next, and when\n"
        "/status online, idle, dnd, offline or clear sets a character's status"
    ),
    "help_for_guests": Text(
        "/mute stops check-ins here, for good or for a while: /mute 2h\n/unmute lets them start again"
    ),
    "muted": Text("Muted. Nobody will write first here until you send /unmute."),
    "muted_until": Text("Muted until {until}. Send /unmute to end it sooner."),
    "unmuted": Text("Unmuted. Check-ins are back on."),
    "mute_usage": Text(
        "Send /mute, or /mute with a length such as 90m, 2h or 3d, or /mute until 18:00. /unmute ends it."
    ),
    "status_set": Text("{name} is {status} until you send /status clear."),
    "status_cleared": Text("{name}'s status follows their day again."),
    "status_usage": Text("Send /status online, idle, dnd, offline or clear, and then a name. In this chat: {names}."),
    "linked": Text(
        "Linked: {name} now knows this account is you. /why says who writes next, /mute stops check-ins"
        " and /status sets their status."
    ),
    # Translators: What a character is doing.
    "asleep": Text("sleeping"),
    # Translators: The theme of a character's day, when no model gave one.
    "fallback_theme": Text("An ordinary day, taken as it comes"),
    # Translators: Three things that a character means to do today, one on each line.
    "fallback_intentions": Text("See to the day's small tasks\nSpend time on something enjoyable\nTake a proper break"),
    # Translators: The pace of a character's day.
    "fallback_rhythm": Text("Steady, with room to breathe"),
}


def notice(key: str, language: Language, **values: object) -> str:
    """A `status` is worded in the language, and `names` may be a list."""
    if "status" in values:
        values["status"] = _STATUSES[str(values["status"])]
    if isinstance(names := values.get("names"), list | tuple):
        values["names"] = listed(names)
    return translate(_NOTICES[key].format(**values), language)
