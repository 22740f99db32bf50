import json
import subprocess
import sys
from gettext import NullTranslations
from pathlib import Path

import pytest
from PIL import Image

from tests.samples import first_win

WIN = first_win("canfield")
DEAL = ("--deal", WIN["deck"])


def json_lines(result):
    assert result.exit_code == 0, result.stderr
    return list(map(json.loads, result.stdout.splitlines()))


def test_json_answers_every_line_up_to_a_win(canfield):
    start, refusal, *moves = json_lines(canfield("play", "--json", *DEAL, typed="\n".join(["t1 t1", *WIN["line"]])))
    assert set(start) == {"ok", "message", "status", "table", "score"}
    assert set(start["table"]) == {"base", "stock", "waste", "reserve", "tableau", "foundations", "seen", "hidden"}
    assert (refusal["ok"], refusal["table"]) == (False, start["table"])
    assert [(each["ok"], each["status"]) for each in moves] == [(True, "playing")] * (len(moves) - 1) + [(True, "won")]
    assert len(moves) == len(WIN["line"])


def test_play_resumes_and_a_new_deal_in_a_pipe_needs_yes(canfield):
    canfield("play", *DEAL, typed="draw\nquit\ndraw")
    refused = canfield("play", "--json", *DEAL)
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "--yes" in refused.stderr
    assert json_lines(canfield("play", "--json"))[0]["table"]["stock"] == 31
    assert json_lines(canfield("play", "--json", "--yes", *DEAL))[0]["table"]["stock"] == 34


def test_a_script_that_is_not_utf_8_is_refused_with_the_remedy(canfield):
    result = canfield("play", "--json", *DEAL, typed="draw\r\n".encode("utf-16"))
    assert (result.exit_code, len(result.stdout.splitlines())) == (2, 1)
    assert "UTF-8" in result.stderr


def test_a_script_saved_by_notepad_plays(canfield):
    answers = json_lines(canfield("play", "--json", *DEAL, typed="J♥ → f\r\ndraw\r\n".encode("utf-8-sig")))
    assert [answer["ok"] for answer in answers] == [True] * 3


@pytest.mark.slow
def test_the_coach_stats_and_history_work_in_the_terminal(canfield, tmp_path):
    typed = "hint\ncheck\ndraw\nresign\nyes\nreview\nhistory\nstats more\ntable"
    shown = canfield("play", *DEAL, "--image", "table.png", typed=typed).stdout
    for expected in ("t4", "Hint:", "you can still win", "could still have won", "resigned", "1 practice game"):
        assert expected in shown
    with Image.open(tmp_path / "table.png") as picture:
        assert picture.format == "PNG"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--variant", "spider"], "quadruple"), (["--deal", "AS AS"], "52"), (["--image", "no/such.png"], "folder")],
)
def test_a_bad_flag_names_its_cause(canfield, flags, cause):
    result = canfield("play", *flags)
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.slow
def test_with_no_token_the_bare_command_explains_and_plays():
    command = [sys.executable, "-m", "bot"]
    lines = subprocess.run(command, input="draw\n", capture_output=True, encoding="utf-8", check=True).stdout
    assert "DISCORD_TOKEN" in lines.splitlines()[1]
    assert "Drew" in lines


def test_json_remembers_the_stock_and_carries_the_coachs_advice(canfield):
    stock = WIN["deck"].split()[18:]
    start, drawn, undone, coached = json_lines(canfield("play", "--json", *DEAL, typed="draw x2\nundo\ncoach"))
    assert drawn["table"]["seen"] == stock[:6] + [None] * 28
    assert start["table"]["seen"] == undone["table"]["seen"] == [None] * 34
    assert set(coached["advice"]) == {"line", "chance", "reason", "theme", "gave_up"}
    assert coached["advice"]["line"] == ["draw"] * 12


def test_the_setting_hides_the_seen_stock(canfield):
    assert "seen stock" in canfield("play", *DEAL, typed="draw").stdout
    assert "seen stock" not in canfield("play", typed="settings stock:hidden\ndraw").stdout.rpartition("card moves")[2]


def test_moves_typed_in_the_lesson_never_reach_the_game(canfield):
    typed = "draw\nlesson\nt1 f\nundo\nr f\nnonsense\ndraw\nrules\nt1 f\nr t4\n" + "\n" * 6 + "draw\n\n"
    shown = canfield("play", *DEAL, typed=typed).stdout
    assert "Lesson finished" in shown
    assert "Canfield, practice · 0 card moves" in shown.rpartition("Lesson finished")[2]
    start, lesson = json_lines(canfield("play", "--json", typed="lesson"))
    assert (start["table"]["stock"], start["table"]["reserve"]["count"]) == (31, 13)
    assert lesson["table"] == start["table"]
    assert "`t1 f`" in lesson["message"]
    resumed, moved, back = json_lines(canfield("play", "--json", typed="t1 f\ntable"))
    assert [len(line["shown"]["foundations"]) for line in (resumed, moved)] == [1, 2]
    assert resumed["table"] == moved["table"] == back["table"] == start["table"]
    assert "shown" not in back


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_picture_that_cannot_be_written_names_the_file_and_the_cause(canfield):
    result = canfield("play", "--json", "--image", "/dev/full", *DEAL, typed="draw")
    assert "Can't write /dev/full: No space left on device." in result.stderr
    assert json_lines(result)[-1]["ok"]


def test_people_get_the_systems_language_and_programs_english(canfield, monkeypatch):
    class Marked(NullTranslations):
        def __init__(self, locale):
            self.gettext = lambda english: f"{locale}>{english}"
            super().__init__()

    monkeypatch.setattr("bot.text.messages.catalogue_for", Marked)
    monkeypatch.setenv("LANGUAGE", "de_AT")
    assert "de>Your game is saved." in canfield("play", *DEAL, typed="quit").stdout
    start, _, chosen = json_lines(canfield("play", "--json", typed="settings language:fr\ntable"))
    assert ">" not in start["message"]
    assert chosen == start | {"message": "fr>Your move."}
