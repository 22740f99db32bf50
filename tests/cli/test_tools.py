"""solve, doctor and db."""

import json

from bot.engine.moves import read_move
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
    assert (sound.exit_code, sound.stdout.count("ok   ")) == (0, 6)
    sqlite_file.write_bytes(b"wrecked" * 1000)
    broken = canfield("doctor")
    assert broken.exit_code == 1
    assert "canfield db restore" in broken.stdout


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
