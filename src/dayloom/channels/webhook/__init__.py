"""A webhook: a program of the owner's that is sent a copy of every message."""

import base64
import binascii

from dayloom.channels.common.addresses import check_address
from dayloom.engine.delivery.contract import Account, Channel
from dayloom.engine.delivery.platforms import Form, FormField, Platform
from dayloom.errors import InputError
from dayloom.i18n import Text

SECRET_PREFIX = "whsec_"
_SECRET_BYTES = range(24, 65)


def secret_of(account: Account) -> bytes:
    try:
        return base64.b64decode(account.token.removeprefix(SECRET_PREFIX), validate=True)
    except binascii.Error:
        return b""


def _check(account: Account) -> None:
    check_address(account.address, "https", "http")
    if len(secret_of(account)) not in _SECRET_BYTES:
        raise InputError(Text("A signing secret is whsec_ and then 24 to 64 random bytes in base64."), field="token")


def _open(account: Account) -> Channel:
    from dayloom.channels.webhook.channel import Webhook

    return Webhook(account.address, secret_of(account))


PLATFORM = Platform(
    title="Webhook",
    about=Text("Every message, posted to your program"),
    form=Form(
        steps=(
            Text("Have your program accept a POST of JSON and answer with a 2xx status."),
            Text("Check each signature with the secret below and any Standard Webhooks library."),
            Text("Ignore a webhook-id that you have seen: failed posts are tried again for a day."),
        ),
        token=FormField(
            label=Text("Signing secret"), hint=Text("Copy it now: it is never shown again."), random_after=SECRET_PREFIX
        ),
        # Many services put a secret in a webhook's address.
        address=FormField(example="https://", secret=True),
    ),
    check=_check,
    identity="address",
    bot=False,
    open=_open,
)
