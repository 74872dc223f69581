"""Every platform that this process knows, and the making of a channel for an account.

A platform is the `PLATFORM` of a module or package in this folder, or what an installed package names in the
entry-point group `dayloom.channels`. One that cannot be loaded is logged and left out.
"""

import logging
import pkgutil
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from types import MappingProxyType

from dayloom.engine.core.engine import Engine
from dayloom.engine.delivery.contract import Account, Channel, ChannelError, SendError
from dayloom.engine.delivery.platforms import Platform, Platforms
from dayloom.i18n import Text
from dayloom.store.channels import StoredAccount
from dayloom.store.push import PUSH

GROUP = "dayloom.channels"

log = logging.getLogger(__name__)


@cache
def installed() -> Platforms:
    """Found once, when first needed: a package that is installed later is seen after a restart."""
    found = dict(_built_in())
    try:
        points = sorted(entry_points(group=GROUP), key=lambda point: (point.name, point.value))
    except Exception:
        log.exception("Left out every channel plug-in: an installed package has unreadable entry points")
        points = []
    for point in points:
        if point.name in found or point.name == PUSH:
            log.error("Left out the channel plug-in %s (%s): its name is taken", point.name, point.value)
            continue
        try:
            platform = point.load()
            if not isinstance(platform, Platform):
                raise TypeError(f"Expected a dayloom.channels.Platform, not {type(platform).__name__}")
            found[point.name] = platform
        except (Exception, SystemExit):
            log.exception("Left out the channel plug-in %s (%s)", point.name, point.value)
    return MappingProxyType(found)


def _built_in() -> Iterator[tuple[str, Platform]]:
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if platform := getattr(import_module(f"{__package__}.{module.name}"), "PLATFORM", None):
            yield module.name, platform


async def announce(stored: StoredAccount, key: str, event: Mapping[str, object]) -> bool:
    """The engine's Announcer. Only a webhook takes anything but messages."""
    if stored.platform != "webhook":
        return True
    from dayloom.channels.webhook import secret_of
    from dayloom.channels.webhook.posting import post_once

    try:
        await post_once(stored.address, secret_of(Account(stored.platform, stored.token)), key, event)
    except (SendError, ChannelError) as error:
        log.warning("Channel %d was not told of a check-in: %s", stored.id, error)
        return False
    return True


def open_channel(
    account: Account, engine: Engine | None = None, own: Mapping[str, Callable[[Account], Channel]] | None = None
) -> Channel:
    """`own` are an embedding program's channels, which come before the installed ones."""
    if own and account.platform in own:
        return own[account.platform](account)
    # Notifications go through one account that the server makes itself, so there is no platform to offer.
    if account.platform == PUSH and engine:
        from dayloom.channels.push.channel import Push

        return Push(engine)
    if (platform := installed().get(account.platform)) is None:
        raise ChannelError("not_installed", Text("There is no channel called {platform}", platform=account.platform))
    try:
        return platform.open(account)
    except ModuleNotFoundError as error:
        detail = f'pip install "{platform.requirement}"' if platform.requirement else str(error)
        raise ChannelError("not_installed", detail) from None
    except SystemExit as error:  # In a task, it would end the event loop.
        raise RuntimeError(f"{account.platform} tried to exit") from error
