import re
from dataclasses import replace

import pytest

from dayloom.channels.onebot import files as qq_files
from dayloom.channels.onebot.channel import OneBot
from dayloom.channels.telegram import updates
from dayloom.channels.telegram.channel import Telegram
from dayloom.engine.delivery import connection, connections, deliveries, presence
from dayloom.store.database import Database
from tests.channels.harness import Rig
from tests.fakes.platforms.discord import DiscordServer, point_library_at
from tests.fakes.platforms.onebot import OneBotClient, OneBotServer
from tests.fakes.platforms.telegram import TelegramServer
from tests.fakes.platforms.webhook import WebhookServer

SERVERS = {"onebot": OneBotServer, "reverse": OneBotClient, "discord": DiscordServer, "telegram": TelegramServer}
SHORTENED = (
    (deliveries, "FIRST_RETRY_SECONDS"),
    (connection, "FIRST_RETRY_SECONDS"),
    (presence, "PRESENCE_GAP_SECONDS"),
    (connections, "REST_SECONDS"),
    (deliveries, "STICKER_PAUSE_SECONDS"),
    (updates, "ALBUM_SECONDS"),
)


@pytest.fixture(params=SERVERS)
async def platform(request, monkeypatch):
    """Each chat platform in turn; `tests.channels.harness.only` narrows that."""
    async with (SERVERS | {"webhook": WebhookServer})[request.param]() as server:
        if request.param == "discord":
            point_library_at(server.port, monkeypatch.setattr)
        elif request.param == "onebot":
            monkeypatch.setattr(qq_files, "ORIGINS", re.compile(re.escape(server.origin)))
        yield server


@pytest.fixture
async def rig(platform, tmp_path, monkeypatch):
    """Running, with its own waits cut short. What a platform asks it to wait is not."""
    for channel in (OneBot, Telegram):
        monkeypatch.setattr(channel, "limits", replace(channel.limits, direct_gap=0, room_gap=0, account_gap=0))
    for module, name in SHORTENED:
        monkeypatch.setattr(module, name, 0.01)
    rig = Rig(Database.in_folder(tmp_path, durable=False))
    rig.start()
    yield rig
    await rig.stop()
    rig.engine.close()
