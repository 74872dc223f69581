"""Discord: a bot's token is all that it takes."""

from dayloom.engine.delivery.contract import Account, Channel
from dayloom.engine.delivery.platforms import Form, FormField, Platform
from dayloom.errors import InputError
from dayloom.i18n import Text

# Add Reactions, View Channels, Send Messages, Attach Files (for stickers), Read Message History (to quote and to
# react) and Send Messages in Threads.
PERMISSIONS = 1 << 6 | 1 << 10 | 1 << 11 | 1 << 15 | 1 << 16 | 1 << 38


def _check(account: Account) -> None:
    if not account.token:
        raise InputError(Text("Paste the token from the Bot page of Discord's Developer Portal."), field="token")


def _open(account: Account) -> Channel:
    from dayloom.channels.discord.channel import Discord

    return Discord(account.token)


PLATFORM = Platform(
    title="Discord",
    about=Text("Direct messages and server channels"),
    form=Form(
        steps=(
            Text("At discord.com/developers/applications, make a New Application."),
            Text("Under Bot, turn on Message Content Intent."),
            Text(
                "Press Reset Token and paste the token below. "
                "Once connected, you get a link that adds the bot to your server."
            ),
        ),
        token=FormField(),
    ),
    check=_check,
    open=_open,
    requirement="dayloom[discord]",
    invite=f"https://discord.com/oauth2/authorize?client_id={{id}}&scope=bot&permissions={PERMISSIONS}",
)
