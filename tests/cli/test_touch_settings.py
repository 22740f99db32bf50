"""The touch table's settings, and what `doctor` says of them."""

import pytest

from bot.cli.doctor import Fault, _touch_table
from bot.cli.env_file import BadSettings
from bot.cli.settings import Settings, load_settings
from bot.web.activity import SDK
from tests.rigs.wire import free_port

SECRET = "s" * 32


@pytest.mark.parametrize(
    ("typed", "url", "port"),
    [
        ("https://cards.example", "https://cards.example/", 8052),
        ("cards.example/solitaire/", "https://cards.example/solitaire/", 8052),
        ("https://cards.example:8443", "https://cards.example:8443/", 8052),
        ("http://localhost:9000", "http://localhost:9000/", 9000),
    ],
)
def test_a_public_address_is_read_as_people_write_it(typed, url, port):
    settings = Settings(public_url=typed)
    assert (settings.public_url, settings.page_port) == (url, port)


@pytest.mark.parametrize(
    "typed",
    [
        *("http://cards.example", "ftp://cards.example", "https://", "https://a.example/?b", "https://a.example:b"),
        *("false", "off", "0", "8052", "1.5", "https://none", "https://.example", "https://cards..example"),
        *("https:/cards.example", "https:cards.example", "https//cards.example", "https://https://cards.example"),
    ],
)
def test_an_address_that_is_unsafe_or_unusable_is_refused(monkeypatch, typed):
    monkeypatch.setenv("PUBLIC_URL", typed)
    with pytest.raises(BadSettings, match="PUBLIC_URL is wrong"):
        load_settings()


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"public_url": "", "discord_client_secret": SECRET}, "without PUBLIC_URL"),
        ({"web_port": 9000, "health_port": 9000}, "the same as HEALTH_PORT"),
        ({"discord_client_secret": "123456789012345678901"}, "Client Secret"),
        ({"discord_client_secret": SECRET}, "npm install"),
    ],
)
async def test_doctor_says_how_to_mend_each_setting(settings, advice):
    with pytest.raises(Fault, match=advice):
        await _touch_table(Settings(**{"public_url": "cards.example", "web_port": free_port()} | settings))


async def test_doctor_passes_an_activity_once_the_sdk_is_there():
    SDK.mkdir(parents=True)
    settings = Settings(public_url="cards.example", web_port=free_port(), discord_client_secret=SECRET)
    assert (await _touch_table(settings)).startswith("an Activity")
