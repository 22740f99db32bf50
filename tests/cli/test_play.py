import json
import subprocess
import sys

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
    assert set(start) == {"ok", "message", "status", "table"}
    assert set(start["table"]) == {"base", "stock", "waste", "reserve", "tableau", "foundations", "seen"}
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


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_saved_by_notepad_plays(canfield, encoding):
    answers = json_lines(canfield("play", "--json", *DEAL, typed="J♥ → f\r\ndraw\r\n".encode(encoding)))
    assert [answer["ok"] for answer in answers] == [True] * 3


def test_the_coach_stats_and_history_work_in_the_terminal(canfield, tmp_path):
    typed = "hint\ncheck\ndraw\nresign\nyes\nreview\nhistory\nstats\ntable"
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


def test_with_no_token_the_bare_command_explains_and_plays():
    command = [sys.executable, "-m", "bot"]
    lines = subprocess.run(command, input="draw\n", capture_output=True, encoding="utf-8", check=True).stdout
    assert "DISCORD_TOKEN" in lines.splitlines()[1]
    assert "1 move" in lines
