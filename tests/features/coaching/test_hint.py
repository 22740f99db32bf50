from types import SimpleNamespace

import pytest

from bot.engine.history import read_line
from bot.engine.moves import read_move
from bot.features.coaching import hint as coach
from bot.review import proof
from bot.review.points import TurningPoint
from bot.review.proof import TimeBudget, find_turning
from bot.search.solver import Solution, Verdict
from tests.rigs.world import labels_of
from tests.samples import DEALS, chained, deal_of, dealt, first_deal, first_win

pytestmark = pytest.mark.parametrize("empty_address", ["sqlite"], indirect=True)


@pytest.fixture(autouse=True)
def _never_short_of_time(monkeypatch):
    for module, name in ((proof, "SEARCH_SECONDS"), (proof, "REVIEW_SECONDS"), (coach, "ANSWER_SECONDS")):
        monkeypatch.setattr(module, name, 200)


@pytest.fixture
def blunder(world):
    """A deal's first few moves, which keep the win, and then one that throws it away."""
    world.dealer.stack(deal_of(DEALS[74]))
    return ["draw", "draw", "draw", "move w t3", "draw"], "move w t2"


async def test_following_hints_wins_from_one_search(world, player):
    reply = await player.say("new")
    lengths = []
    while not reply.board.view.won:
        hint = await player.say("hint")
        assert hint.board.marks.is_hint
        assert "face-down cards" in hint.text
        lengths.append(int(hint.text.split("wins in ")[1].split()[0]))
        reply = await player.press(hint, "💡")
    assert lengths == sorted(set(lengths), reverse=True)
    assert world.solvers.jobs == 1
    assert "assisted" in reply.text


async def test_the_hinted_move_has_one_button(player):
    await player.say("new", *chained(first_win("canfield")["line"][:-1]))
    hinted, *others = labels_of(await player.say("hint"))
    assert hinted.removeprefix("💡 ") not in others


async def test_a_hint_after_straying_is_for_the_new_position(player):
    await player.say("new", "hint", *chained(first_win("canfield")["line"][:-8]), "hint")
    game = await player.game()
    assert game.history.table.play_all(read_line(game.plan)).won


async def test_an_unwinnable_deal_is_called_lost_by_hint_check_and_review(world, player):
    world.dealer.stack(deal_of(first_deal("canfield", "unwinnable")))
    assert "this game is lost" in (await player.say("new random", "draw", "hint")).text
    assert "no earlier position with a win" in (await player.say("check")).text
    assert "never had a win" in (await player.say("resign", "yes", "review")).text


async def test_an_undecided_game_is_not_called_anything(player, monkeypatch):
    for module, name in ((coach, "solve_short"), (proof, "solve")):
        monkeypatch.setattr(module, name, lambda table, seconds: Solution(Verdict.UNKNOWN))
    await player.say("new", "draw")
    for lines in (["hint"], ["check"], ["resign", "yes", "review"]):
        assert "couldn't tell in time" in (await player.say(*lines)).text
        assert not (await player.game()).helped


async def test_check_goes_back_to_the_last_winnable_position_in_one_press(player, blunder):
    good, bad = blunder
    winnable = await player.say("new", *good, "check")
    assert "**Yes**" in winnable.text
    lost = await player.say(bad, "draw", "draw", "check")
    assert "**No**" in lost.text
    assert labels_of(lost)[0] == "Go back 3 turns"
    assert (await player.press(lost, "Go back")).board.view == winnable.board.view


async def test_review_names_the_losing_step_even_inside_a_line(player, blunder):
    good, bad = blunder
    reply = await player.say("new", ", ".join([*good, bad, "draw"]), "resign", "yes", "review")
    assert "**The losing step** was move 2, **w A♥ → t2**" in reply.text
    assert (await player.file(reply)).data.startswith(b"\x89PNG")
    (losing,) = (point for point in reply.details["review"]["points"] if point["kind"] == "losing")
    assert losing["move"] == len(good) + 1
    assert dealt(DEALS[74]).play_all(map(read_move, good + losing["better"])).won


@pytest.mark.slow
async def test_review_of_a_game_given_up_too_soon_and_of_a_win(player):
    await player.lose()
    assert "could still have won" in (await player.say("review")).text
    await player.win()
    assert "a win" not in (await player.say("review")).text
    assert "isn't over yet" in (await player.say("new", "review 3")).text


async def test_an_answer_for_a_position_that_has_changed_is_dropped(world, player):
    await player.say("new")
    world.solvers.meanwhile = lambda: player.say("draw")
    reply = await player.say("hint")
    assert "dropped" in reply.text
    assert reply.board.view.stock_count == 31
    assert not (await player.game()).helped


@pytest.mark.parametrize(
    ("verdicts", "turning"),
    [
        ("wwwwllll", TurningPoint(3, 4)),
        ("ww??llll", TurningPoint(1, 7)),
        ("llll", TurningPoint(None, 0)),
        ("???l", TurningPoint(None, 3)),
    ],
)
def test_only_what_was_proved_is_claimed(monkeypatch, empty_address, verdicts, turning):
    meanings = {"w": Verdict.WINNABLE, "l": Verdict.UNWINNABLE, "?": Verdict.UNKNOWN}
    monkeypatch.setattr(proof, "solve", lambda letter, seconds: SimpleNamespace(verdict=meanings[letter]))
    assert find_turning(verdicts, len(verdicts) - 1, TimeBudget(200)) == turning


def test_the_search_goes_on_when_a_longer_look_finds_a_win(monkeypatch, empty_address):
    def solve(position, seconds):
        quick = Verdict.UNKNOWN if position == 4 and seconds < 60 else Verdict.WINNABLE
        return Solution(quick if position <= 6 else Verdict.UNWINNABLE)

    monkeypatch.setattr(proof, "solve", solve)
    assert find_turning(range(10), 9, TimeBudget(200)) == TurningPoint(6, 7)
