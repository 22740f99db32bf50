import logging
import re
from pathlib import Path

import pytest

from bot.cli.logs import RedactingFormatter, secrets_of
from bot.cli.settings import BadSettings, Settings, load_settings
from tests.rigs.wire import ROOT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line", ["DISCORD_TOKEN=a.b.c", ' DISCORD_TOKEN = "a.b.c" ', "discord_token=“Bot a.b.c”"])
def test_an_env_file_may_be_saved_any_way(encoding, line):
    Path(".env").write_bytes(f"{line}\r\nMESSAGE_CONTENT=True \r\n".encode(encoding))
    settings = load_settings()
    assert (settings.discord_token.get_secret_value(), settings.message_content) == ("a.b.c", True)


@pytest.mark.parametrize("line", ["DISCORD_TOKEN=hunter 2", "HEALTH_PORT=hunter", "SHARD_IDS=3"])
def test_a_wrong_setting_is_named_without_its_value(line):
    Path(".env").write_text(line)
    with pytest.raises(BadSettings, match=line.partition("=")[0]) as refusal:
        load_settings()
    assert "hunter" not in str(refusal.value)


def test_the_example_explains_every_setting_and_changes_none():
    example = ROOT / ".env.example"
    assert set(re.findall(r"^#?([A-Z_]+)=", example.read_text(), re.M)) == set(map(str.upper, Settings.model_fields))
    assert load_settings(example) == load_settings()


def test_logs_hide_secrets_in_messages_and_tracebacks():
    settings = Settings(discord_token="a.b.c", database_url="postgresql://me:p%40ss@db/games")
    error = OSError("p@ss at /interactions/12/short-lived/callback")
    record = logging.makeLogRecord({"msg": f"a.b.c {settings.database}", "exc_info": (OSError, error, None)})
    line = RedactingFormatter(secrets_of(settings)).format(record)
    assert not re.search(r"a\.b\.c|p%40ss|p@ss|short-lived", line)
    assert "db/games" in line
