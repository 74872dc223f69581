"""Each client library through a proxy on loopback, which alone knows where the made-up host is."""

import asyncio
import os
import ssl
from types import SimpleNamespace

import pytest
import trustme
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from dayloom.channels.common.proxies import usable_proxy
from dayloom.engine.chat.commands import add_chat
from dayloom.engine.chat.incoming import Incoming
from dayloom.engine.chat.receiving import receive
from dayloom.engine.delivery.contract import ChannelError
from dayloom.engine.delivery.tasks import stop
from dayloom.network import tls_context
from tests.channels.harness import only
from tests.channels.push.test_channel import Rig as PushRig
from tests.channels.test_adapters import running
from tests.fakes.platforms.base import File, until
from tests.fakes.proxy import ProxyServer
from tests.fakes.push_service import PushService

HOST = "platform.test"
four = only("onebot", "discord", "telegram", "webhook")


@pytest.fixture(autouse=True)
def _no_proxy_of_the_hosts(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture(params=[("all_proxy", "socks5"), ("HTTPS_PROXY", "http")], ids=["socks5", "http"])
async def proxy(request, monkeypatch, tmp_path):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(HOST).configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    variable, scheme = request.param
    async with ProxyServer(tls) as proxy:
        monkeypatch.setenv(variable, f"{scheme}://{proxy.address}")
        yield proxy


async def gets_a_message(platform, rig):
    if platform.account["platform"] == "webhook":
        rig.add(platform)
        with rig.work() as work:
            receive(work, add_chat(work, [rig.mira]).id, Incoming("hi"))
    else:
        await rig.connect(platform)
        await platform.say("hi")
    return await until(platform.texts) == ["Hello."]


@four
async def test_a_platform_is_reached_through_the_proxy(proxy, platform, rig, monkeypatch):
    address = platform.account.get("address", "").replace("://127.0.0.1", f"s://{HOST}")
    monkeypatch.setattr(type(platform), "account", platform.account | {"address": address})
    monkeypatch.setattr(Route, "BASE", f"https://{HOST}:{platform.port}/api/v10")
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(f"wss://{HOST}:{platform.port}/"))
    assert await gets_a_message(platform, rig)
    assert set(proxy.hosts) == {HOST}


@only("telegram")
async def test_a_file_comes_through_the_proxy(proxy, platform):
    name = platform.keep(File("picture", b"pixels"))
    async with running(platform, address=f"https://{HOST}:{platform.port}") as (channel, _):
        assert await channel.fetch_file(name) == b"pixels"


@four
async def test_loopback_is_never_proxied(platform, rig, monkeypatch):
    async with ProxyServer() as proxy:
        monkeypatch.setenv("all_proxy", f"socks5://{proxy.address}")
        monkeypatch.setenv("http_proxy", f"http://{proxy.address}")
        assert await gets_a_message(platform, rig)
        assert proxy.hosts == []


async def test_the_owners_device_is_reached_through_the_proxy(proxy, world):
    with PushService() as service:
        service.origin = f"https://{HOST}:{service.server_port}"
        rig = PushRig(world, service)
        phone = rig.subscribe()
        rig.write("**Lunch**?")
        running = asyncio.create_task(rig.channel.run(SimpleNamespace(connected=lambda: asyncio.sleep(0))))
        await rig.deliver()
        await stop([running])
    assert ([notification["body"] for notification in phone.received], proxy.hosts) == (["Lunch?"], [HOST])


@only("discord", "telegram")
async def test_a_proxy_that_is_down_is_shown_without_its_password(platform, rig, monkeypatch, caplog):
    async with ProxyServer() as proxy:
        monkeypatch.setenv("all_proxy", f"socks5://sam:hunter2@{proxy.address}")
    monkeypatch.setattr(Route, "BASE", f"https://{HOST}/api/v10")
    rig.add(platform, address=f"https://{HOST}" if "address" in platform.account else "")
    assert await until(lambda: rig.view.problem) == "unreachable"
    assert "hunter2" not in rig.view.detail + caplog.text


@pytest.mark.parametrize(
    ("environment", "url", "expected"),
    [
        ({"all_proxy": "socks5h://a:b@127.0.0.1:7890"}, "https://a.test", "socks5://a:b@127.0.0.1:7890"),
        ({"ALL_PROXY": "socks://127.0.0.1/"}, "wss://a.test", "socks5://127.0.0.1:1080"),
        ({"https_proxy": "127.0.0.1:7890", "all_proxy": "socks5://p"}, "https://a.test", "http://127.0.0.1:7890"),
        ({"https_proxy": "http://p:1"}, "http://a.test", None),
        ({"all_proxy": "http://p:1", "no_proxy": "b.test,.a.test"}, "https://api.a.test:8443", None),
        *(
            ({"all_proxy": "http://p:1"}, f"ws://{host}:3001", None)
            for host in ("localhost", "[::1]", "192.168.1.5", "napcat", "host.docker.internal")
        ),
    ],
)
def test_which_proxy_an_address_gets(environment, url, expected, monkeypatch):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert usable_proxy(url) == expected


@pytest.mark.parametrize("proxy", ["ftp://sam:hunter2@p", "http://sam:hunter2@p:port", "http://sam:hunter2@["])
def test_a_proxy_that_cannot_be_used_is_named_and_not_passed_by(proxy, monkeypatch):
    monkeypatch.setenv("all_proxy", proxy)
    with pytest.raises(ChannelError, match=r"^A proxy's address is [^@]*$"):
        usable_proxy("https://a.test")


def test_a_python_that_finds_no_certificates_still_has_some(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    assert "ISRG Root X1" in str(tls_context().get_ca_certs())
