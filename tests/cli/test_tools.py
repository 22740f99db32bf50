"""solve, doctor and db."""

import json
import re
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bot.engine.moves import read_move
from bot.search.native import COMPILED
from bot.store.database import Database
from bot.store.errors import StoreUnavailable
from tests.rigs.wire import ROOT
from tests.samples import dealt, first_deal, first_win


def test_solve_answers_in_order_and_names_a_bad_line(canfield):
    won, lost = first_win("canfield"), first_deal("canfield", "unwinnable")
    result = canfield("solve", "--seconds", 60, typed=f"{json.dumps(won)}\nnonsense\n{json.dumps(lost)}\n")
    first, bad, last = map(json.loads, result.stdout.splitlines())
    assert (set(first), first["verdict"]) == ({"verdict", "line", "cpu_ms"}, "winnable")
    assert dealt(won).play_all(map(read_move, first["line"])).won
    assert bad["error"].startswith("line 2")
    assert (last["verdict"], last["line"], result.exit_code) == ("unwinnable", [], 1)


def test_serve_without_a_token_says_how_to_get_one(canfield):
    result = canfield("serve")
    assert result.exit_code == 78
    assert "DISCORD_TOKEN" in result.stderr


def test_doctor_passes_a_sound_set_up_and_says_how_to_mend_a_broken_one(canfield, monkeypatch, sqlite_file):
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    sound = canfield("doctor")
    assert (sound.exit_code, sound.stdout.count("ok   ")) == (0, 8 + COMPILED)
    sqlite_file.write_bytes(b"wrecked" * 1000)
    broken = canfield("doctor")
    assert broken.exit_code == 1
    assert "canfield db restore" in broken.stdout


@pytest.mark.slow
def test_backup_restore_and_copy(canfield, monkeypatch, empty_address):
    def stock_after(typed):
        return json.loads(canfield("play", "--json", typed=typed).stdout.splitlines()[-1])["table"]["stock"]

    canfield("play", "--deal", first_win("canfield")["deck"], typed="draw")
    backup = canfield("db", "backup").stdout.strip()
    assert stock_after("draw") == 28
    assert canfield("db", "restore", backup).exit_code == 0
    assert "Copied and verified" in canfield("db", "copy", empty_address).stdout
    monkeypatch.setenv("DATABASE_URL", empty_address)
    assert stock_after("") == 31


@pytest.mark.slow
def test_doctor_reports_the_disk_and_the_last_backup(canfield):
    assert "none yet" in canfield("doctor").stdout
    backup = Path(canfield("db", "backup").stdout.strip())
    backup.rename(backup.with_name(f"games-{datetime.now(UTC) - timedelta(days=3):%Y%m%d-%H%M%S-%f}-daily.db"))
    report = canfield("doctor").stdout
    assert "3 days ago" in report
    assert re.search(r"disk +[\d,]+ MB free", report)


@pytest.mark.parametrize("command", ["copy", "backup", "restore"])
def test_a_mistyped_address_makes_no_file_and_is_not_repeated(canfield, tmp_path, command):
    before = set(tmp_path.iterdir())
    result = canfield("db", command, "postgresql:/me:hunter2@db/games")
    assert (result.exit_code, set(tmp_path.iterdir())) == (78, before)
    assert "hunter2" not in result.output


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["--version", "--help", "solve"])
def test_output_that_cannot_be_written_ends_with_one_line(command):
    with Path("/dev/full").open("w") as full:
        options = {
            "input": json.dumps(first_win("canfield")),
            "stdout": full,
            "stderr": subprocess.PIPE,
            "text": True,
            "cwd": ROOT,
        }
        done = subprocess.run((sys.executable, "-m", "bot", command), **options)
    assert (done.returncode, done.stderr) == (1, "Can't write the output: No space left on device.\n")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_a_closed_output_is_not_written_to_in_silence():
    command = ("sh", "-c", '"$0" -m bot --version <&- >&-', sys.executable)
    done = subprocess.run(command, stderr=subprocess.PIPE, text=True, cwd=ROOT)
    assert (done.returncode, done.stderr) == (1, "Can't write the output: Bad file descriptor.\n")


def test_init_writes_the_starting_files_and_never_replaces_one(canfield):
    assert canfield("init").exit_code == 0
    assert Path(".env").read_bytes() == (ROOT / ".env.example").read_bytes()
    assert "ExecStart=" in Path("canfield.service").read_text()
    assert sys.platform == "win32" or Path(".env").stat().st_mode & 0o777 == 0o600
    Path(".env").write_text("DISCORD_TOKEN=mine")
    assert "left as it is" in canfield("init").stdout
    assert Path(".env").read_text() == "DISCORD_TOKEN=mine"


def test_doctor_fails_if_sqlite_refuses_a_statement_that_play_needs(canfield, monkeypatch):
    async def refuse(*_, **__):
        raise StoreUnavailable("syntax error")

    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    monkeypatch.setattr(Database, "write", refuse)
    report = canfield("doctor")
    assert (report.exit_code, "FAIL sqlite" in report.stdout) == (1, True)


def test_doctor_passes_uncompiled_searches_but_says_how_to_compile_them(canfield, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    monkeypatch.setattr("bot.cli.doctor.COMPILED", False)
    report = canfield("doctor")
    assert report.exit_code == 0
    assert re.search("WARN compiled .*install a C compiler", report.stdout)
