"""Two players mix every mode, across midnights, restarts and deletions, while a plain model keeps the score."""

import random
import re
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from itertools import count, islice

import pytest

from bot.days import DAY_MS, day_number, day_of
from bot.engine.deals import Deal
from bot.engine.likeness import looks_like
from bot.engine.moves import DRAW, read_move
from bot.engine.variants import CANFIELD
from bot.play.screens import Audience
from bot.play.service import APOLOGY
from tests.rigs.friends import CHANNEL
from tests.rigs.puzzling import miss, solve
from tests.samples import deal_of, dealt

PAR = 78  # of a daily that was dealt without a search for par
CAUSES = {"coach": "asked for the coach", "undo": "an undo took back", "copy": "same cards in another game"}


def made_to_be_won(rng):
    """A deck whose cards come up in the order that they go home, with the line that sends them there."""
    suits, base, heights, order = list("CDHS" * 13), rng.randrange(13), Counter(), []
    weights = dict(zip("CDHS", rng.sample([1, 2, 4, 8], 4), strict=True))
    for suit in sorted(suits, key=lambda suit: rng.random() * weights[suit]):
        order.append("A23456789TJQK"[(base + heights[suit]) % 13] + suit)
        heights[suit] += 1
    cards, reserve, stock, line = iter(order[1:]), [], [], []
    for source in rng.sample("r" * 13 + "s" * 12, 25):
        if source == "r":
            reserve.insert(0, next(cards))
            line.append("move r f")
        else:
            drawn = list(islice(cards, min(3, 34 - len(stock))))
            stock += reversed(drawn)
            line += ["draw", *["move w f"] * len(drawn)]
    deck = " ".join([*reserve, order[0], *cards, *stock])
    return {"variant": "canfield", "deck": deck, "line": [*line, *(f"move t{pile} f" for pile in range(1, 5))]}


@dataclass
class Cards:
    """A deal, and a line that wins it."""

    record: dict
    code: str
    secret_on: object = None  # the day on which it is the daily

    @property
    def line(self):
        return self.record["line"]


@dataclass
class Played:
    number: int
    mode: str
    slot: str
    cards: Cards
    causes: set
    day: object = None
    past_day: object = None
    begun: bool = False
    result: str = ""  # won, lost, or empty while it is unfinished


class Model:
    """Between steps, every unfinished game stands at its first position, so that its recorded line still wins it."""

    def __init__(self, world, rng):
        self.world, self.rng = world, rng
        self.decks = []
        self.games = {7: [], 8: []}
        self.dailies = {}
        self.challenges_won = Counter()
        self.puzzle_days, self.sprints = {7: set(), 8: set()}, {7: Counter(), 8: Counter()}
        self.shared_cards, self.shared_draws, self.shared_losses = None, 0, 0
        # By player and day. Deleting data clears none of these.
        self.attempted, self.practised, self.saw_solution, self.solved = set(), set(), set(), set()

    @property
    def today(self):
        return day_of(self.world.now)

    def running(self, player):
        return [game for game in self.games[player.id] if not game.result]

    def stack(self):
        """Has the dealer deal new cards next, which resemble none before them."""
        deck = None
        while not deck or any(looks_like(CANFIELD, deck, each) for each in self.decks):
            deck = deal_of(record := made_to_be_won(self.rng)).deck
        self.decks.append(deck)
        cards = Cards(record, f"CODE-0000-{len(self.decks):04}")
        self.world.dealer.stack(Deal(CANFIELD, deck, cards.code))
        return cards

    async def say(self, player, *lines):
        """Agrees to any question, and checks every screen for secrets."""
        for line in lines:
            screen = await player.say(line)
            screen = await player.say("yes") if screen.asks else screen
            assert screen.text != APOLOGY, line
            shown = next(
                (it for it in self.games[player.id] if screen.board and it.number == screen.game_version.game), None
            )
            if shown and shown.cards.secret_on == self.today:
                assert screen.audience is Audience.SEALED, line
        return screen

    def add(self, player, screen, mode, slot, cards, causes=(), day=None):
        for game in self.running(player):
            if game.slot == slot:
                game.result = "lost"
            elif game.cards is cards:
                game.causes.add("copy")
        self.games[player.id].append(Played(screen.game_version.game, mode, slot, cards, set(causes), day))

    def add_practice(self, player, screen, cards, slot="canfield"):
        if cards.secret_on == self.today:
            self.practised.add((player.id, self.today))
            slot = f"copy of {self.today}" if slot == "canfield" else slot
        self.add(player, screen, "practice", slot, cards)

    async def turn_to_a_game(self, player):
        if not self.running(player):
            await self.daily(player)
        if games := self.running(player):
            game = self.rng.choice(games[-2:])
            assert (await self.say(player, f"resume {game.number}")).game_version.game == game.number
            return game
        return None

    # The steps.

    async def new(self, player):
        cards = self.stack()
        self.add(player, await self.say(player, "new"), "ranked", "canfield", cards)

    async def daily(self, player):
        if self.today not in self.dailies:
            self.dailies[self.today] = self.stack()
            self.dailies[self.today].secret_on = self.today
        cards, key, screen = self.dailies[self.today], (player.id, self.today), await self.say(player, "daily")
        if any(game.number == screen.game_version.game for game in self.games[player.id]):
            return
        if key in self.attempted:
            assert "before you deleted" in screen.text
            self.add_practice(player, screen, cards)
        else:
            self.add(player, screen, "ranked", "daily", cards, ["copy"] * (key in self.practised), self.today)

    async def past_daily(self, player):
        """One of the last three days, whether or not anyone played it at the time."""
        day = self.today - timedelta(days=self.rng.randint(1, 3))
        cards = self.dailies[day] = self.dailies.get(day) or self.stack()
        screen = await self.say(player, f"daily {day_number(day)}")
        if all(game.number != screen.game_version.game for game in self.games[player.id]):
            self.add(player, screen, "past daily", "past daily", cards)
            self.games[player.id][-1].past_day = day

    async def copy(self, player):
        if cards := self.dailies.get(self.today):
            self.add_practice(player, await self.say(player, f"new {cards.record['deck']}"), cards)

    async def trial(self, player):
        if past := [game for game in self.games[player.id] if game.result and game.begun]:
            screen = await self.say(player, f"explore {past[-1].number} 1")
            self.add_practice(player, screen, past[-1].cards, "trial")

    async def harmless_undo(self, player):
        if game := await self.turn_to_a_game(player):
            await self.say(player, "draw", "undo")
            game.begun = True

    async def peeking_undo(self, player):
        if game := await self.turn_to_a_game(player):
            table, steps = dealt(game.cards.record), 0
            while len(table.reserve) == CANFIELD.reserve:
                table, steps = table.play(read_move(game.cards.line[steps])), steps + 1
            await self.say(player, ", ".join(game.cards.line[:steps]), "undo")
            game.begun = True
            game.causes.add("undo")

    async def coach(self, player):
        if game := await self.turn_to_a_game(player):
            await self.say(player, "coach")
            game.causes.add("coach")

    async def win(self, player):
        if game := await self.turn_to_a_game(player):
            ending = await player.play_out(game.cards.line, at_once=len(game.cards.line) // 5, seconds=30)
            game.begun, game.result = True, "won"
            named = {cause for cause, words in CAUSES.items() if words in ending.text}
            assert (named <= game.causes, bool(named)) == (True, bool(game.causes)), ending.text

    async def resign(self, player):
        if game := await self.turn_to_a_game(player):
            await self.say(player, "draw", "resign")
            game.begun, game.result = True, "lost"

    async def lesson(self, player):
        await self.say(player, "lesson 4", "draw")

    async def puzzle(self, player):
        await miss(player, await self.say(player, "puzzle reserve"))

    async def daily_puzzle(self, player):
        screen = await self.say(player, "puzzle daily")
        if (player.id, self.today) in self.saw_solution:
            assert ("🟩" in (await solve(player, screen)).text) == ((player.id, self.today) in self.solved)
        else:
            await self.say(player, "puzzling show")
            self.saw_solution.add((player.id, self.today))

    async def solved_daily_puzzle(self, player):
        solved = await solve(player, await self.say(player, "puzzle daily"))
        if (player.id, self.today) not in self.saw_solution:
            self.saw_solution.add((player.id, self.today))
            self.puzzle_days[player.id].add(self.today)
            self.solved.add((player.id, self.today))
        assert ("🟩" in solved.text) == ((player.id, self.today) in self.solved)

    async def sprint(self, player):
        """It is left running, so a later step may come back to it, or find that its time is up."""
        screen, sprints = await self.say(player, "puzzle sprint"), self.sprints[player.id]
        await miss(player, await solve(player, screen))
        sprints[self.world.now if not any(self.world.now < start + 180_000 for start in sprints) else max(sprints)] += 1

    async def race(self, player):
        """Both make one draw and give up, so they tie."""
        cards, rival = self.stack(), self.world.player(15 - player.id)
        race = (await self.say(player, "race")).topic.number
        await self.say(rival, f"racing join {race}")
        for racer, command in ((player, "start"), (rival, "open")):
            self.add(racer, await self.say(racer, f"racing {command} {race}"), "race", "race", cards)
            await self.say(racer, "draw", "resign")
            self.games[racer.id][-1].begun, self.games[racer.id][-1].result = True, "lost"

    async def challenge(self, player):
        """The challenger sends a card home or only draws, the opponent only draws, and both give up."""
        cards, rival, wins = self.stack(), self.world.player(15 - player.id), self.rng.random() < 0.5
        race = (await self.say(player, f"race opponent {rival.id}")).topic.number
        first_home = cards.line[: 1 + next(step for step, move in enumerate(cards.line) if move != "draw")]
        for racer, moves in ((player, ", ".join(first_home) if wins else "draw"), (rival, "draw")):
            self.add(racer, await self.say(racer, f"racing open {race}"), "challenge", "challenge", cards)
            ending = await self.say(racer, moves, "resign")
            self.games[racer.id][-1].begun, self.games[racer.id][-1].result = True, "lost"
        self.challenges_won[player.id] += wins
        assert re.findall(r"Player (\d) \*\*(\d+)", ending.text) == [
            (str(each.id), str(self.challenges_won[each.id])) for each in (player, rival)
        ]

    async def together(self, player):
        """Both draw at the channel's table, which lasts from step to step. Now and then a manager ends it."""
        table = await player.say("together", channel=CHANNEL)
        if not table.board:
            self.shared_cards = self.stack()
            table = await player.press(table, "Deal", channel=CHANNEL)
        await self.world.player(15 - player.id).press(table, "Draw", channel=CHANNEL)
        table = await player.say("draw", channel=CHANNEL)
        self.shared_draws += 2
        assert table.board.view == dealt(self.shared_cards.record).play_all([DRAW] * self.shared_draws).view()
        if self.rng.random() < 0.3:
            self.shared_draws, self.shared_losses = 0, self.shared_losses + 1
            ending = await player.say("resign", "yes", channel=CHANNEL, manager=True)
            assert f"here: 0 of {self.shared_losses}." in ending.text

    async def midnight(self, _):
        self.world.now += DAY_MS
        for game in (*self.games[7], *self.games[8]):
            game.result = game.result or ("lost" if game.day else "")

    async def restart(self, _):
        self.world.restart()

    async def delete(self, player):
        await self.say(player, "mydata delete")
        for game in self.games[player.id]:
            if game.day and (game.begun or game.result or game.causes):
                self.attempted.add((player.id, game.day))
        self.games[player.id] = []
        self.challenges_won.clear()
        self.puzzle_days[player.id], self.sprints[player.id] = set(), Counter()

    # What must hold after each step.

    async def check(self, player):
        finished = [game for game in self.games[player.id] if game.result and game.begun]
        ranked = [game for game in finished if game.mode == "ranked"]
        won = [game for game in ranked if game.result == "won"]
        history, stats, board = [
            (await self.say(player, each)).text for each in ("history", "stats more", "leaderboard")
        ]
        assert f"Played {len(ranked)} · won {len(won)} " in stats
        assert f" {sum(not game.causes for game in won)} unaided" in stats
        self.check_puzzles(player, stats)
        rows = {int(number): row for number, row in re.findall(r"^`(\d+)` (.*)", history, re.MULTILINE)}
        assert len(rows) == min(len(finished), 10)
        for game in (each for each in finished if each.number in rows):
            row, is_won = rows[game.number], game.result == "won"
            assert ("won in" in row, "assisted" in row) == (is_won, is_won and bool(game.causes)), row
            assert ("tied the race" in row) == (game.mode == "race"), row
            assert not game.day or row.startswith(str(game.day)), row
        points = re.findall(r"\*\*(\d+)\*\* point.*Player (\d)$", board, re.MULTILINE)
        assert {int(who): int(score) for score, who in points} == self.points_today()
        await self.check_calendar(player)
        told = history + board + await player.export()
        for cards in (*(game.cards for game in self.running(player)), *filter(None, [self.dailies.get(self.today)])):
            assert (cards.code in told, cards.record["deck"] in told) == (False, False)

    async def check_calendar(self, player):
        games = [game for game in self.games[player.id] if game.begun and (game.day or game.past_day)]
        won = {day_number(game.day or game.past_day) for game in games if game.result == "won"}
        tried = {day_number(game.day or game.past_day) for game in games} - won
        rows = dict(re.findall(r"^([a-z ]+): (.*)", await player.read("calendar"), re.MULTILINE))
        assert [rows.get("won", ""), rows.get("not won", "")] == [
            ", ".join(map(str, sorted(it))) for it in (won, tried)
        ]

    def check_puzzles(self, player, stats):
        days, best = self.puzzle_days[player.id], max(self.sprints[player.id].values(), default=0)
        last = self.today if self.today in days else self.today - timedelta(1)
        streak = next(back for back in count() if last - timedelta(back) not in days)
        assert re.findall(r"puzzle streak (\d+)", stats) == [str(streak)] * bool(days)
        assert re.findall(r"Best sprint: \*\*(\d+)", stats) == [str(best)] * bool(best)

    def points_today(self):
        def points(game):
            card_moves = sum(step != "draw" for step in game.cards.line)
            return 1 if game.result == "lost" else 52 if game.causes else 52 + 200 * PAR // card_moves

        return {
            player: points(game)
            for player, games in self.games.items()
            for game in games
            if game.day == self.today and game.result and game.begun
        }


STEPS = [
    *[Model.daily, Model.win] * 4,
    *[Model.new, Model.daily_puzzle, Model.delete, Model.copy, Model.midnight, Model.past_daily] * 2,
    *(Model.trial, Model.harmless_undo, Model.peeking_undo, Model.coach, Model.resign),
    *(Model.sprint, Model.solved_daily_puzzle),
    *(Model.lesson, Model.puzzle, Model.race, Model.restart),
    *[Model.together, Model.challenge] * 2,
]


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 12))])
async def test_records_agree_with_the_model(world, seed):
    rng = random.Random(seed)
    model = Model(world, rng)
    for step in rng.sample(STEPS * 2, 2 * len(STEPS)):
        player = world.player(rng.choice((7, 8)))
        print(player.id, step.__name__)  # shown when the test fails
        await step(model, player)
        await model.check(player)
