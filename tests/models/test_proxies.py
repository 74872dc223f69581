"""A hosted model behind a proxy, with a certificate from an authority of the user's own."""

import ssl

import pytest
import trustme

from tests.fakes.model_server import ModelServer
from tests.fakes.proxy import ProxyServer


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


@pytest.fixture
def hosted(authority, tmp_path, monkeypatch):
    """Only the proxy knows its name."""
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("models.test").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    with ModelServer(tls=tls) as server:
        yield server


@pytest.fixture
def probe(configure, hosted):
    def probe(client_type="openai"):
        settings = hosted.settings(client_type, base_url=f"https://models.test:{hosted.port}")
        return configure(settings).probe(settings.api_providers[0], settings.models[0])

    return probe


@pytest.mark.parametrize(
    ("client_type", "variable", "scheme"),
    [
        ("openai", "all_proxy", "socks5://"),
        ("anthropic", "ALL_PROXY", "socks5h://"),
        ("gemini", "all_proxy", "socks://"),
        ("openai", "HTTPS_PROXY", "http://"),
        ("openai", "https_proxy", ""),
    ],
)
async def test_a_hosted_model_is_reached_through_the_proxy(probe, set_proxy, client_type, variable, scheme):
    async with ProxyServer() as proxy:
        set_proxy(variable, scheme + proxy.address)
        assert ((await probe(client_type)).message, set(proxy.hosts)) == ("Hello!", {"models.test"})


@pytest.mark.parametrize("client_type", ["openai", "anthropic", "gemini"])
async def test_a_proxy_that_is_down_is_named_without_its_password(probe, set_proxy, client_type):
    async with ProxyServer() as proxy:
        set_proxy("all_proxy", f"socks5://me:hunter2@{proxy.address}")
    result = await probe(client_type)
    assert (result.cause, f"the proxy at {proxy.address}" in result.message) == ("unreachable", True)
    assert "hunter2" not in result.message


async def test_a_proxy_of_an_unknown_kind_is_explained(probe, set_proxy, hosted):
    set_proxy("all_proxy", f"socks4://127.0.0.1:{hosted.port}")
    assert "It must begin with" in (await probe()).message


async def test_an_untrusted_certificate_is_explained(probe, set_proxy, hosted, tmp_path):
    trustme.CA().cert_pem.write_to_path(tmp_path / "authority.pem")
    async with ProxyServer() as proxy:
        set_proxy("all_proxy", f"socks5://{proxy.address}")
        assert ("is not trusted" in (await probe()).message, hosted.calls) == (True, [])
        (tmp_path / "authority.pem").unlink()
        assert "SSL_CERT_FILE does not name" in (await probe()).message
