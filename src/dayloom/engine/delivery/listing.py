"""A user's channels, as the set-up page shows them."""

from typing import cast

from dayloom.engine.core.work import Reading
from dayloom.engine.delivery.contract import Problem
from dayloom.engine.delivery.places import is_owners
from dayloom.engine.delivery.platforms import Platforms
from dayloom.engine.delivery.views import ChannelAccount, ChannelPlace, FailedDelivery, OfferedPlatform
from dayloom.i18n import unpack
from dayloom.store import channels, messages, outbox
from dayloom.store.channels import StoredAccount
from dayloom.store.outbox import OutboxItem
from dayloom.store.push import PUSH

MOST_FAILURES = 20
EXCERPT = 200


def list_platforms(platforms: Platforms) -> list[OfferedPlatform]:
    """Those that anyone may add come first."""
    offered = (
        OfferedPlatform(
            name=name,
            title=platform.title,
            about=platform.about,
            bot=platform.bot,
            owner_only=platform.owner_only,
            form=platform.form,
            reverse_form=platform.reverse_form,
            invite=platform.invite,
        )
        for name, platform in platforms.items()
    )
    return sorted(offered, key=lambda platform: platform.owner_only)


def list_accounts(reading: Reading) -> list[ChannelAccount]:
    accounts = channels.find_accounts(reading.db, user_id=reading.user.id)
    return [_view(reading, account) for account in accounts if account.platform != PUSH]


def get_account(reading: Reading, id: int) -> ChannelAccount:
    return _view(reading, channels.account(reading.db, reading.user.id, id))


def _view(reading: Reading, account: StoredAccount) -> ChannelAccount:
    places = channels.find_places(reading.db, account_id=account.id)
    names: dict[int | None, str] = {place.id: place.name for place in places}
    failed = outbox.given_up(reading.db, account.id, MOST_FAILURES)
    expiry = account.link_expires_at
    return ChannelAccount(
        id=account.id,
        platform=account.platform,
        character_id=account.character_id,
        address=account.address,
        reverse=account.reverse,
        all_users=account.all_users,
        has_token=bool(account.token),
        enabled=account.enabled,
        state=account.state,
        problem=cast(Problem | None, account.problem),
        detail=unpack(account.detail),
        bot_id=account.bot_id,
        bot_name=account.bot_name if account.bot_id else None,
        owner_name=account.owner_name,
        link_expires_at=expiry if expiry and expiry >= reading.now else None,
        places=[
            ChannelPlace(
                id=place.id,
                remote_id=place.remote_id,
                name=place.name,
                room=place.room,
                owner=is_owners(account, place),
                standing=place.standing,
                chat_id=place.chat_id,
            )
            for place in places
        ],
        unsent=outbox.count_unsent(reading.db, account.id),
        failures=[_failure(reading, item, names.get(item.place_id, "")) for item in failed],
    )


def _failure(reading: Reading, item: OutboxItem, to: str) -> FailedDelivery:
    message = messages.get(reading.db, item.chat_id, item.message_id)
    return FailedDelivery(
        id=item.id,
        chat_id=item.chat_id,
        message_id=message.id,
        to=to,
        text=item.reaction or message.words.strip()[:EXCERPT],
        at=message.at,
        outcome="unknown" if item.state == "unknown" else "failed",
        detail=unpack(item.detail),
    )
