"""Reads what the coach and the review say, as a player would, and checks it against the real deal.

It shares nothing with the code that writes the sentences. It sees only English text, the moves in the JSON, and the
engine's tables with their face-down cards. A sentence that holds a card, a pile or a number, and that no rule here
can read, is a fault too, so a new sentence needs a new rule. So is any word of a reserve in a game that has none.

A claim that there is no way on is false if the solver wins from there. Figures from trial games can't be seen on a
table, so they are only checked against each other.
"""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from bot.engine.cards import ONE_DECK
from bot.engine.moves import DRAW, Area, Move, pile_name, read_move
from bot.engine.rules import built_on
from bot.engine.table import Table
from bot.search.solver import Verdict, solve

CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
_PLACEHOLDERS = {
    "<card>": f"({CARD})",
    "<cards>": rf"({CARD}(?:(?:, | or | and | ){CARD})*)",
    "<pile>": r"(t\d)",
    "<n>": r"(\d+)",
    "<when>": r"((?:at move|in moves|while drawing) [^:]+)",
    "<after>": r"(after move \d+|before any card moved)",
    "<step>": r"(.+?)",
}
_FACT = re.compile(rf"{CARD}|\d")
_RULES = []


class Event(NamedTuple):
    """A move of cards, with the real table before it."""

    table: Table
    move: Move
    card: str
    onto: str | None
    uncovers: str | None

    @property
    def goes_home(self):
        return self.move.target is Area.FOUNDATION

    @property
    def into_space(self):
        return not self.goes_home and not self.onto

    @property
    def opens(self):
        """The name of the pile in which it turns up a face-down card, if it does."""
        is_last = isinstance(self.move.source, int) and not self.uncovers
        return pile_name(self.move.source) if is_last and self.table.face_down[self.move.source] else None

    @property
    def empties_pile(self):
        return isinstance(self.move.source, int) and not self.uncovers and not self.opens


def events_in(table, moves):
    events = []
    for move in moves:
        if move != DRAW:
            piles = {Area.WASTE: table.waste, Area.RESERVE: table.reserve, Area.FOUNDATION: (move.card,)}
            pile = table.tableau[move.source] if isinstance(move.source, int) else piles[move.source]
            onto = table.tableau[move.target] if isinstance(move.target, int) else ()
            events.append(Event(table, move, str(pile[-move.count]), _top(onto), _top(pile[: -move.count])))
        table = table.play(move)
    return events


def _top(pile):
    return str(pile[-1]) if pile else None


def names(cards):
    return [str(card) for card in cards]


def card_named(name):
    return next(card for card in ONE_DECK if str(card) == name)


def face_down(table):
    return names(sum(table.face_down, ()))


def left_to_turn_up(table):
    return len(table.reserve) + len(face_down(table))


def draws_to(table):
    """For each card that drawing brings to the top of the waste, the fewest draws. Found by drawing."""
    found = {}
    for draws in range(2 * (len(table.stock) + len(table.waste)) // table.variant.draw + 3):
        found.setdefault(_top(table.waste), draws)
        if DRAW not in table.legal_moves():
            break
        table = table.play(DRAW)
    return found


def can_win(table):
    return table.won or solve(table, 1).verdict is Verdict.WINNABLE


def is_lost(table):
    return not table.won and solve(table, 1).verdict is Verdict.UNWINNABLE


@dataclass
class Scene:
    """What a message is about: a game's commands, a place in it, and the plan that is put forward there."""

    start: Table
    commands: list
    at: int  # moves before the place
    last: int = 0  # of the moves that a review's point is about
    plan: list = field(default_factory=list)
    chances: tuple = ()
    losing: "Scene | None" = None
    left: list = field(default_factory=list)  # the moves of the card that the text has said to leave

    @cached_property
    def moves(self):
        return [move for command in self.commands for move in command]

    @cached_property
    def table(self):
        return self.start.play_all(self.moves[: self.at])

    @cached_property
    def reached(self):
        return self.table.play_all(self.played)

    @cached_property
    def planned(self):
        return events_in(self.table, self.plan)

    @property
    def played(self):
        return self.moves[self.at : self.last]

    @cached_property
    def command_ends(self):
        return set(accumulate(map(len, self.commands)))

    def count(self, moves):
        variant = self.start.variant
        return sum(move != DRAW or variant.decks > 1 or variant.passes is not None for move in moves)

    @property
    def last_as_made(self):
        """A point that ends among the draws of `s 7h t2` takes in that command's move."""
        end = self.last
        while self.moves[end - 1] == DRAW and end not in self.command_ends:
            end += 1
        return end if _is_from_waste(self.moves[end - 1]) else self.last

    def when(self):
        first, last = self.count(self.moves[: self.at]) + 1, self.count(self.moves[: self.last_as_made])
        if first > last:
            return f"while drawing {self.after(self.at)}"
        return f"at move {first}" if first == last else f"in moves {first} to {last}"

    def after(self, played):
        count = self.count(self.moves[:played])
        return f"after move {count}" if count else "before any card moved"

    def with_next(self, table, name):
        """The table, if this card were the one under the reserve's top at this scene."""
        reserve, place = list(table.reserve), len(self.table.reserve) - 2
        other = names(reserve).index(name)
        reserve[place], reserve[other] = reserve[other], reserve[place]
        return replace(table, reserve=tuple(reserve))


def _is_from_waste(move):
    return move != DRAW and move.source is Area.WASTE


def coach_scene(start, commands, advice):
    at = sum(map(len, commands))
    return Scene(start, commands, at, at, list(map(read_move, advice["line"])), (advice["chance"],))


def review_scenes(start, commands, points):
    """A scene for each point of the JSON."""
    scenes = [
        Scene(
            start, commands, it["move"] - 1, it["last"], list(map(read_move, it["better"])), (it["before"], it["after"])
        )
        for it in points
    ]
    losing = next((scene for scene, point in zip(scenes, points, strict=True) if point["kind"] == "losing"), None)
    for scene in scenes:
        scene.losing = losing
    return scenes


class Reading(NamedTuple):
    checked: int  # sentences
    false: list
    unread: list


def read(text, scene):
    checked, false, unread = 0, [], []
    for line in re.sub(r"(?<=\d),(?=\d{3})", "", text.replace("**", "")).splitlines():
        for sentence in re.split(r"(?<=[.?]) (?!\.)|(?<=^Better:) (?=[A-Z][a-z])", re.sub(r"^\d+\. ", "", line)):
            matches = ((match, holds) for pattern, holds in _RULES if (match := pattern.fullmatch(sentence)))
            if not scene.start.variant.reserve and re.search(r"\b(reserve|base)\b", sentence):
                false.append(sentence)
            elif found := next(matches, None):
                checked += 1
                facts = [int(it) if it and it.isdigit() else it for it in found[0].groups()]
                false += [] if found[1](scene, *facts) else [sentence]
            elif _FACT.search(sentence):
                unread.append(sentence)
    return Reading(checked, false, unread)


def rule(*patterns):
    def add(holds):
        for pattern in patterns:
            for placeholder, expression in _PLACEHOLDERS.items():
                pattern = pattern.replace(placeholder, expression)
            _RULES.append((re.compile(pattern + r"\.?"), holds))
        return holds

    return add


def cards_in(text):
    return re.findall(CARD, text)


def is_percent(number, chance):
    return abs(number - 100 * chance) <= 0.5 + 1e-9


# Lists of steps


def moves_listed(table, moves, text):
    """How many moves the listed steps stand for, and how many more steps are claimed. None if a step is false."""
    start, played, more, step_began = table, 0, 0, 0
    for label in text.replace(", then ", " +, ").split(", "):
        goes_on, warns = label.endswith(" +"), label.endswith(" (last pass)")
        label = re.sub(r"^\(\d+\) | \+$| \(last pass\)$", "", label)
        rest = moves[played:]
        drawn = next((at for at, move in enumerate(rest) if move != DRAW), len(rest))
        if match := re.fullmatch(r"and (\d+) more steps?", label):
            more = int(match[1])
            continue
        if match := re.fullmatch(r"(a|\d+) draws?", label):
            length = int(match[1].replace("a", "1"))
            if length > drawn:
                return None
        elif match := re.fullmatch(rf"(?:(\w+) )?({CARD})(?: \+(\d+))?(?: in (\d+) draws?)? → (\w+)", label):
            source, card, followers, draws, target = match.groups()
            if drawn == len(rest):
                return None
            length, (event,) = drawn + 1, events_in(table, rest[: drawn + 1])
            if draws:  # must agree with the picture, which counts from the start
                is_drawn_to = drawn == int(draws) and (
                    not start.stock_seen or (table.waste, table.stock) == (start.waste, start.stock)
                )
            else:
                is_drawn_to = drawn == (draws_to(table).get(card) if source == "s" else 0)
            source = "w" if draws or source == "s" else source
            said = (source, card, int(followers or 0) + 1, target.replace("home", "f"))
            real = (pile_name(event.move.source), event.card, event.move.count, pile_name(event.move.target))
            if said != real or not is_drawn_to:
                return None
        else:
            return None
        table, played = table.play_all(rest[:length]), played + length
        if not goes_on:
            if warns != (table.turnovers == 0 and DRAW in moves[step_began:played]):
                return None
            step_began = played
    return played, more


def steps_in(moves, ends=()):
    """A move of cards ends a step, and so does a draw that leads to no move from the waste in the same command."""
    following = [*moves[1:], None]
    return sum(
        move != DRAW or number in ends or then is None or not (then == DRAW or _is_from_waste(then))
        for number, (move, then) in enumerate(zip(moves, following, strict=False), 1)
    )


@rule(r"(?:Plan|Better|Shorter|The rest of the plan): (.+)")
def lists_the_plan(scene, text):
    numbers = list(map(int, re.findall(r"\((\d+)\)", text)))
    listed = moves_listed(scene.table, scene.plan, text)
    return listed and listed[1] == steps_in(scene.plan[listed[0] :]) and numbers == list(range(1, len(numbers) + 1))


@rule(r"You played: (.+)")
def lists_the_commands(scene, text):
    moves = scene.moves[scene.at : scene.last_as_made]
    if not (listed := moves_listed(scene.table, moves, text)):
        return False
    return listed[1] == steps_in(moves[listed[0] :], {end - scene.at - listed[0] for end in scene.command_ends})


def starts(table, moves, label):
    return moves_listed(table, moves, label) is not None


# Headlines and figures


@rule(r"Review of game <n> \([^)]*\)(?: · point <n> of <n>)?")
def heading(scene, game, page, pages):
    return page is None or 1 <= page <= pages


@rule(r"(?:Mistake|Bad luck) <when>: the chance fell from <n>% to <n>%")
def fall(scene, when, before, after):
    return when == scene.when() and before > after and all(map(is_percent, (before, after), scene.chances))


@rule(r"The next card cut it to <n>%")
def next_card_cut(scene, chance):
    return scene.reached.view().unseen != scene.table.view().unseen and chance < 100 * scene.chances[1]


@rule(r"About <n>% to win with my play")
def outlook(scene, chance):
    return is_percent(chance, scene.chances[0])


@rule(r"A sure win")
def sure_win(scene):
    return not is_lost(scene.table.play_all(scene.plan))


@rule(r"Accuracy: <n>%")
def accuracy(scene, percent):
    return percent <= 100


@rule(r"Detour <when>: <n> (?:card )?moves?, where the coach needs <n>")
def detour(scene, when, spent, needed):
    return (when, spent, needed) == (
        scene.when(),
        scene.count(scene.played),
        scene.count(scene.plan),
    ) and needed < spent


@rule(r"(Draws|Moves that send no card home|Moves that send a card home): <n> your way, <n> its way")
def part_of_a_detour(scene, part, yours, its):
    def kind(move):
        home = move != DRAW and move.target is Area.FOUNDATION
        return "Draws" if move == DRAW else f"Moves that send {'a' if home else 'no'} card home"

    return [yours, its] == [list(map(kind, line)).count(part) for line in (scene.played, scene.plan)]


@rule(r"From what you could see, the coach gets at least as far")
def gets_as_far(scene):
    end = scene.table.play_all(scene.plan)
    return end.home >= scene.reached.home and left_to_turn_up(end) <= left_to_turn_up(scene.reached)


@rule(r"The losing step was move <n>, <step>")
def losing_move(scene, number, label):
    step = scene.losing
    return step.count(step.moves[: step.last_as_made]) == number and lists_the_commands(step, label) and it_lost(scene)


@rule(r"The losing step was a draw <after>")
def losing_draw(scene, after):
    return scene.losing.when() == f"while drawing {after}" and it_lost(scene)


@rule(r"With the face-down cards known, there was a win before this move, and none after it")
def it_lost(scene):
    return not is_lost(scene.losing.table) and not can_win(scene.losing.reached)


@rule(r"<step> kept the win")
def kept_the_win(scene, label):
    step = scene.losing
    return step.table.play_all(step.plan).won and starts(step.table, step.plan, label)


@rule(r"You passed up the same plan <when>")
def passed_up(scene, when):
    return all(number <= scene.count(scene.moves) for number in map(int, re.findall(r"\d+", when)))


@rule(r"You could still have won when the game ended")
def still_winnable(scene):
    return not is_lost(scene.start.play_all(scene.moves))


@rule(r"This deal never had a win, however it was played")
def never_winnable(scene):
    return not can_win(scene.start)


@rule(r"It still had a win <after>", r"It was last proven winnable <after>")
def had_a_win(scene, after):
    played = next((at for at in range(len(scene.moves) + 1) if scene.after(at) == after), None)
    return played is not None and not is_lost(scene.start.play_all(scene.moves[:played]))


@rule(r"It was lost by move <n>")
def lost_by(scene, number):
    played = next((at for at in range(len(scene.moves) + 1) if scene.count(scene.moves[:at]) == number), None)
    return played is not None and not can_win(scene.start.play_all(scene.moves[:played]))


# Hints and checks


@rule(r"Hint: <step> \(`/move .+`\)")
def hint(scene, label):
    return starts(scene.table, scene.plan, label)


@rule(r"That line wins in <n> (?:card )?moves?")
def hint_wins(scene, count):
    return scene.table.play_all(scene.plan).won and scene.count(scene.plan) == count


@rule(r"(?:No hint:|No,) this game is lost from here(?:, and I found no earlier position with a win)?")
def lost_from_here(scene):
    return not can_win(scene.table)


@rule(r"Yes, you can still win")
def winnable_from_here(scene):
    return not is_lost(scene.table)


def each_step(scene):
    """For each move that was played: a scene that takes it to be the losing step."""
    for at in range(len(scene.moves)):
        step = Scene(scene.start, scene.commands, at, at + 1)
        step.losing = step
        yield step


@rule(r"Move <n>, <step>, lost the game")
def move_that_lost(scene, number, label):
    return any(losing_move(step, number, label) for step in each_step(scene))


@rule(r"A draw <after> lost the game")
def draw_that_lost(scene, after):
    return any(losing_draw(step, after) for step in each_step(scene))


@rule(r"`/undo times:<n>` goes back to before it")
def way_back(scene, turns):
    return not is_lost(scene.start.play_all(move for command in scene.commands[:-turns] for move in command))


# Why a plan is played


def last_step(scene):
    return scene.planned[-1]


@rule(r"The reserve's <card> goes home")
def reserve_goes_home(scene, card):
    step = last_step(scene)
    return (step.card, step.move.source, step.goes_home) == (card, Area.RESERVE, True)


@rule(r"<card> takes the reserve's <card>")
def reserve_is_built(scene, onto, card):
    step = last_step(scene)
    return (step.card, step.move.source, step.onto) == (card, Area.RESERVE, onto)


@rule(r"<card> goes home, and the reserve's <card> fills its space")
def last_card_goes_home(scene, card, filler):
    step = last_step(scene)
    return (step.card, step.goes_home, step.empties_pile, _top(step.table.reserve)) == (card, True, True, filler)


@rule(r"<card> takes <card>, and the reserve's <card> fills the space")
def pile_is_moved(scene, onto, card, filler):
    step = last_step(scene)
    return (step.card, step.onto, step.empties_pile, _top(step.table.reserve)) == (card, onto, True, filler)


@rule(r"The reserve's <card> goes into the space at <pile>")
def reserve_fills_a_space(scene, card, pile):
    step = last_step(scene)
    return step.into_space and (step.card, step.move.source, pile_name(step.move.target)) == (card, Area.RESERVE, pile)


@rule(r"<card> takes <card>, which turns up a card in <pile>")
def build_opens(scene, onto, card, pile):
    step = last_step(scene)
    return (step.card, step.onto, step.opens) == (card, onto, pile)


@rule(r"<card> (goes home|moves to a space), which turns up a card in <pile>")
def move_opens(scene, card, where, pile):
    step = last_step(scene)
    return (step.card, step.opens) == (card, pile) and (step.goes_home if where == "goes home" else step.into_space)


def choice_of_piles(scene, pile, other):
    """How many cards are face down in each pile, if the plan opens the first pile and could open the other."""
    table = last_step(scene).table
    can_open = {it.opens for move in table.legal_moves() for it in events_in(table, [move])}
    counts = [len(table.face_down[int(name[1]) - 1]) for name in (pile, other)]
    return counts if last_step(scene).opens == pile and other in can_open else None


@rule(r"Open <pile> before <pile>: it has <n> cards face down, against <n>")
def deeper_pile(scene, pile, other, count, fewer):
    return choice_of_piles(scene, pile, other) == [count, fewer] and count > fewer


@rule(r"Open <pile> before <pile>: with only one card face down, it is nearer to being a space")
def shallower_pile(scene, pile, other):
    counts = choice_of_piles(scene, pile, other)
    return counts and counts[0] == 1 < counts[1]


@rule(r"Playing <card> makes a space for <card>")
def space_made(scene, card, other):
    return any(
        (it.card, it.empties_pile, then.card, then.into_space, then.move.target)
        == (card, True, other, True, it.move.source)
        for at, it in enumerate(scene.planned)
        for then in scene.planned[at + 1 :]
    )


@rule(r"The space goes to <card>, since <card> can't take <card>")
def king_chosen(scene, card, other, queen):
    fills = any(it.card == card and it.into_space and it.table.tableau.count(()) == 1 for it in scene.planned)
    is_built = any((it.card, it.onto) == (queen, card) for it in scene.planned)
    return fills and is_built and other[0] == "K" and not takes(scene.table, other, queen)


@rule(r"Keep the space for now: <card> could fill it, but <card> is still face down and may need it")
def space_kept(scene, card, other):
    could_fill = any(other_moves(scene, card, lambda it: it.into_space))
    is_kept = () in scene.table.play_all(scene.plan).tableau
    return could_fill and is_kept and other[0] == "K" and is_known_to_be_face_down(scene.table, other)


@rule(r"Don't send <card> home yet: <card> is still face down, and may need it")
def held_for_a_face_down_card(scene, card, other):
    table = scene.table
    can_go = card in map(_top, table.tableau) and table.view().fits_home(card_named(card))
    stays = not any(it.card == card and it.goes_home for it in scene.planned)
    return can_go and stays and is_known_to_be_face_down(table, other) and takes(table, card, other)


def is_known_to_be_face_down(table, card):
    """Before the stock has been seen, to say so would give the card's place away."""
    return table.stock_seen and card in face_down(table)


@rule(r"This plan turns the waste over for the last pass")
def starts_the_last_pass(scene):
    return scene.table.turnovers and scene.table.play_all(scene.plan).turnovers == 0


@rule(r"Play <card>, and then draw")
def played_before_a_draw(scene, card):
    return scene.planned[0].card == card and scene.plan[-1] == DRAW


@rule(r"Play <card> while it shows: the next draw will cover it, and (passes are limited|there is no other pass)")
def covered_by_the_next_draw(scene, card, passes):
    turnovers = scene.table.turnovers
    is_true = turnovers if passes == "passes are limited" else turnovers == 0
    return is_true and _top(scene.table.waste) == card and is_taken(scene, card) and scene.table.stock


@rule(r"<card> is taken on the way, since passes are limited")
def taken_on_the_way(scene, card):
    return is_taken(scene, card) and scene.table.turnovers is not None


@rule(
    r"Passes are free, and then (?:only the reserve's order is unknown|(every card's place is known)"
    r"|you know which cards lie face down)"
)
def passes_are_free(scene, is_all_known):
    return scene.table.turnovers is None and (not is_all_known or all_known(replace(scene.table, stock_seen=True)))


@rule(r"<card> comes back from home to take <card>")
def take_back(scene, card, other):
    came_back = any(it.card == card and it.move.source is Area.FOUNDATION for it in scene.planned)
    return came_back and any((it.card, it.onto) == (other, card) for it in scene.planned)


@rule(r"Taking <card> shifts the threes, which brings <card> within reach")
def shifts_the_threes(scene, card, other):
    taken = [it for it in scene.planned if it.move.source is Area.WASTE]
    return any(
        it.card == card
        and other in [later.card for later in taken[at + 1 :]]
        and (it.table.variant.decks > 1 or other not in draws_to(_before_its_draws(scene, it)))
        for at, it in enumerate(taken)
    )


def _before_its_draws(scene, event):
    """The table after the last move from the waste before this event."""
    earlier = [it for it in scene.planned[: scene.planned.index(event)] if it.move.source is Area.WASTE]
    return earlier[-1].table.play(earlier[-1].move) if earlier else scene.table


@rule(r"Splitting the run at <card> uncovers <card>")
def split(scene, card, other):
    return any((it.card, it.uncovers) == (card, other) and isinstance(it.move.source, int) for it in scene.planned)


@rule(r"<card> could go home, but stays to take <card>")
def held(scene, card, other):
    return any(
        (it.onto, it.card) == (card, other) and it.table.view().fits_home(card_named(card)) for it in scene.planned
    )


@rule(r"<card> could go home, but the reserve still holds <card>, which it can take")
def held_for_the_reserve(scene, card, other):
    table = scene.table
    can_go = card in map(_top, table.tableau) and table.view().fits_home(card_named(card))
    return can_go and table.stock_seen and other in names(table.reserve) and takes(table, card, other)


def takes(table, card, other):
    return card_named(other) in built_on(table.variant, table.base, card_named(card))


@rule(r"Use <card>: with <card>, the rest of the plan fails")
def twin(scene, card, other):
    return any(
        (it.onto == card and other in map(_top, it.table.tableau) and takes(it.table, other, it.card))
        or (
            it.card == card
            and it.onto
            and other in names(it.table.waste + it.table.stock)
            and takes(it.table, it.onto, other)
        )
        for it in scene.planned
    )


def is_taken(scene, card):
    return any(it.card == card and it.move.source is Area.WASTE for it in scene.planned)


@rule(r"<card> is taken only to shift the threes: it leaves <card> within reach for later")
def taken_to_shift(scene, card, other):
    return is_taken(scene, card) and other in draws_to(scene.table.play_all(scene.plan))


rule(r"<card> is taken now, since later the draws would skip it")(is_taken)


@rule(r"Play <card> while it shows: the next pass through the stock will skip it")
def skipped_next_pass(scene, card):
    return _top(scene.table.waste) == card and card not in draws_to(scene.table.play(DRAW))


@rule(r"Building <card> costs a move, and then <card> goes home")
def build_pays(scene, card, other):
    steps = [(it.card, it.goes_home) for it in scene.planned]
    return (card, False) in steps and (other, True) in steps[steps.index((card, False)) :]


rule(r"Building <card> costs a move, but leaves less to draw through on every pass")(is_taken)


@rule(r"No move is wasted: each card goes straight home")
def nothing_wasted(scene):
    return all(it.goes_home for it in scene.planned)


@rule(r"Every card's place is known now, and this line wins")
def line_wins(scene):
    return all_known(scene.table) and scene.table.play_all(scene.plan).won


def all_known(table):
    hidden = face_down(table) + ([] if table.variant.open_reserve else names(table.reserve[:-1]))
    return (table.stock_seen or not table.stock) and len(set(hidden)) <= 1


@rule(r"It starts with <card>")
def first_card(scene, card):
    return scene.planned[0].card == card


@rule(r"Playing <card> keeps the game moving")
def keeps_moving(scene, card):
    return last_step(scene).card == card


@rule(r"(?:I see no way on: no|After this, no) moves can free the reserve's <card>")
def stuck_on(scene, card):
    return _top(scene.reached.reserve) == card and not can_win(scene.reached)


@rule(r"(?:I see no way on: no|After this, no) moves can turn up another card")
def no_card_turns_up(scene):
    return face_down(scene.reached) and not can_win(scene.reached)


@rule(
    r"I see no way on: every card's place is known, and no line wins",
    r"Every card's place was known, and after this no line wins",
)
def no_line_wins(scene):
    return all_known(scene.table) and not can_win(scene.reached)


# Moves that tempt


def other_moves(scene, card, fits=lambda event: True):
    """The table after each way to play this card now, with any draws that it needs."""
    for draws in {0, draws_to(scene.table).get(card, 0)}:
        table = scene.table.play_all([DRAW] * draws)
        for move in table.legal_moves():
            if any(it.card == card and fits(it) for it in events_in(table, [move])):
                yield table.play(move)


def short_ways(scene, card):
    return [table for table in other_moves(scene, card) if left_to_turn_up(table) < left_to_turn_up(scene.table)]


@rule(r"Playing <card> at once is shorter, but leaves (?:<n>%|fewer stock cards with a place to go)")
def short_way(scene, card, chance):
    return short_ways(scene, card) and len(scene.planned) > 1 and (chance is None or chance < 100 * scene.chances[0])


@rule(r"Playing <card> at once is shorter, but then you are stuck if <cards> comes next")
def short_way_sticks(scene, card, stoppers):
    return any(stops(scene, table, stoppers) for table in short_ways(scene, card))


def stops(scene, table, stoppers):
    hidden = names(scene.table.reserve[:-1])
    return all(name in hidden and not can_win(scene.with_next(table, name)) for name in cards_in(stoppers))


def tempting_moves(scene, card, place):
    def fits(event):
        return {"home": event.goes_home, "in a space": event.into_space, f"on {event.onto}": True}.get(place)

    return list(other_moves(scene, card, fits))


@rule(rf"Don't (?:send|put) <card> (home|in a space|on {CARD}) now: that leaves no way on")
def fatal_trap(scene, card, place):
    return any(not can_win(table) for table in tempting_moves(scene, card, place))


@rule(rf"(?:Sending )?<card> (home|in a space|on {CARD})(?: now)? is tempting, but cuts the chance to <n>%")
def trap(scene, card, place, chance):
    return tempting_moves(scene, card, place) and chance < 100 * scene.chances[0]


# What is wrong with a mistake


def first_played(scene):
    return events_in(scene.table, scene.played)[0]


@rule(r"Draw before you move <card>")
def should_draw(scene, card):
    return first_played(scene).card == card and scene.plan[0] == DRAW


@rule(r"Leave <card> where it is for now")
def should_stay(scene, card):
    """The sentences that follow are about this card's move: the move that was played, or any that could be."""
    moves = scene.played[:1] or scene.table.legal_moves()
    scene.left = [it for move in moves for it in events_in(scene.table, [move]) if it.card == card]
    return scene.left and card not in [it.card for it in scene.planned]


def moves_left_out(scene):
    return scene.left or [first_played(scene)]


@rule(r"Taking it shifts the threes, before you have seen the last <n> cards? of the stock")
def unseen_stock(scene, count):
    is_from_waste = any(it.move.source is Area.WASTE for it in moves_left_out(scene))
    return is_from_waste and not scene.table.stock_seen and len(scene.table.stock) == count


def need_a_place(table):
    on_face_down = [_top(pile[:1]) for pile, under in zip(table.tableau, table.face_down, strict=True) if under]
    return names(table.stock + table.waste + table.reserve) + face_down(table) + on_face_down


def could_take(scene, card, others):
    return all(other in need_a_place(scene.table) and takes(scene.table, card, other) for other in cards_in(others))


@rule(r"Playing it covers <card>, which could take <cards> instead")
def covers(scene, card, others):
    return any(it.onto == card for it in moves_left_out(scene)) and could_take(scene, card, others)


@rule(r"Playing it fills the only space, which <cards> may need")
def fills_the_space(scene, kings):
    are_waiting = all(king[0] == "K" and king in need_a_place(scene.table) for king in cards_in(kings))
    return are_waiting and scene.table.tableau.count(()) == 1 and any(it.into_space for it in moves_left_out(scene))


@rule(r"It can still be played after a draw, when you know more")
def can_wait(scene):
    later = scene.table.play(DRAW)
    return not scene.table.stock_seen and any(it.move in later.legal_moves() for it in moves_left_out(scene))


@rule(r"Kept out, it could still take <cards>")
def kept_out(scene, others):
    return any(it.goes_home and could_take(scene, it.card, others) for it in moves_left_out(scene))


def is_buried(table, card):
    return any(card in names(pile[:-1]) for pile in table.tableau)


@rule(r"This way, <card> ends up buried(?: instead of its twin)?")
def buried(scene, card):
    return is_buried(scene.reached, card)


@rule(r"This way, <card> goes home while it is still needed to build on")
def sent_home(scene, card):
    table = scene.reached
    return (
        names(sum(table.tableau + table.face_down, table.waste + table.stock + table.reserve)).count(card)
        < table.variant.decks
    )


@rule(r"This way, <card> lies where the draws skip it")
def skipped(scene, card):
    return card in names(scene.reached.waste + scene.reached.stock) and card not in draws_to(scene.reached)


@rule(r"This way, <card> is left in the waste, with no pass to come")
def left_behind(scene, card):
    return scene.reached.turnovers == 0 and card in names(scene.reached.waste[:-1]) and skipped(scene, card)


@rule(r"This draws past <card>, which the better plan plays(, and uses up a pass|, and there is no other pass)?")
def drawn_past(scene, card, cost):
    before, after = scene.table.turnovers, scene.reached.turnovers
    if cost == ", and uses up a pass":
        return is_taken(scene, card) and after < before
    is_covered = card in names(scene.reached.waste[:-1]) and DRAW in scene.played
    return is_taken(scene, card) and is_covered and after == before and (after == 0 if cost else after > 0)


@rule(r"This covers <card> too soon: the better plan needs no draw, and passes are limited")
def covered_too_soon(scene, card):
    is_covered = card == _top(scene.table.waste) and card in names(scene.table.play(scene.played[0]).waste[:-1])
    return is_covered and DRAW not in scene.plan and scene.table.turnovers is not None


@rule(r"This way, <card> leaves the stock before it is needed")
def taken_early(scene, card):
    return card not in names(scene.reached.waste + scene.reached.stock) and is_on_table(scene.reached, card)


def is_on_table(table, card):
    return any(card in names(pile) for pile in table.tableau)


@rule(r"This passes over <card>, and the next pass through the stock skips it")
def passed_over(scene, card):
    return _top(scene.table.waste) == card and skipped(scene, card)


@rule(r"If <cards> comes next, you are stuck")
def stuck_if(scene, stoppers):
    return stops(scene, scene.reached, stoppers)


@rule(r"Even after the best plan from there, you are stuck if <cards> comes next")
def stuck_later(scene, stoppers):
    return set(cards_in(stoppers)) <= set(names(scene.table.reserve[:-1]))


@rule(r"Next cards that stop you: <n> this way, and at most <n> after the better plan")
def stoppers_counted(scene, worse, better):
    return better < worse < len(scene.table.reserve)


@rule(r"The reserve's <card> is the danger: it stopped <n> of <n> trial games this way, and <n> after the better plan")
def danger(scene, card, worse, games, better):
    return card in names(scene.table.reserve) and better < worse <= games


@rule(r"In <n> of <n> trial games you got stuck this way, while the better plan used <card> and got through")
def rescued(scene, saved, games, card):
    return 0 < saved <= games


@rule(r"A simple player tried both on <n> shuffles of the unseen cards")
def shuffles(scene, games):
    return not all_known(scene.table)


@rule(r"It got stuck in <n> this way, and in <n> after the better plan")
def stuck_more_often(scene, worse, better):
    return better < worse


@rule(
    r"(Your way|The better plan): piles end in <cards>, <n> home, <n>% to win(?:; a card turns up in <pile>)?"
    r"(?:; only here the draws reach <cards>)?"
)
def outcome(scene, whose, tops, home, chance, opened, reached):
    """A card that has only just turned up must not be named."""
    tables = [scene.table.play_all(scene.plan), scene.reached]
    table, other = tables[:: -1 if whose == "Your way" else 1]
    turned = [pile for pile, cards in enumerate(table.face_down) if cards != scene.table.face_down[pile]]
    shown = [_top(cards) for pile, cards in enumerate(table.tableau) if cards and pile not in turned]
    only_here = set(draws_to(table)) - (set(draws_to(other)) if table.variant.decks == 1 else set())
    return (
        (cards_in(tops), home, opened) == (shown, table.home, next(map(pile_name, turned), None))
        and is_percent(chance, scene.chances[whose == "Your way"])
        and set(cards_in(reached or "")) <= only_here
    )


@rule(r"The reserve turned up <card>(, and no moves can free it)?")
def turned_up(scene, card, is_stuck):
    shown = scene.reached.reserve != scene.table.reserve and _top(scene.reached.reserve) == card
    return shown and not (is_stuck and can_win(scene.reached))


@rule(r"<card> turned up in <pile>(, and no moves can turn up another card)?")
def turned_up_in_a_pile(scene, card, pile, is_stuck):
    step = events_in(scene.table, scene.played)[-1]
    shown = step.opens == pile and _top(step.table.face_down[step.move.source]) == card
    return shown and not (is_stuck and can_win(scene.reached))


# The idea of a detour


@rule(r"Move <card> off (t\d|the waste), and <n> cards? under it go(?:es)? home")
def uncovered(scene, card, pile, count):
    source = Area.WASTE if pile == "the waste" else int(pile[1]) - 1
    for at, event in enumerate(scene.planned):
        if (event.card, event.move.source) == (card, source):
            table = event.table.play(event.move)
            under = names(reversed(table.waste if source is Area.WASTE else table.tableau[source]))[:count]
            home = [it.card for it in scene.planned[at + 1 :] if it.goes_home and it.move.source == source]
            if len(under) == count and home[:count] == under:
                return True
    return False


@rule(r"Play <card> from the waste when it shows")
def left_in_the_waste(scene, card):
    yours = events_in(scene.table, scene.played)
    return is_taken(scene, card) and not any((it.card, it.move.source) == (card, Area.WASTE) for it in yours)


@rule(r"You spent <n> moves? on building <cards>, which the shorter way never builds")
def needless_builds(scene, count, cards):
    lines = events_in(scene.table, scene.played), scene.planned
    return [sum(it.card in cards_in(cards) and not it.goes_home for it in line) for line in lines] == [count, 0]


@rule(r"Play <step> first, rather than <step>")
def play_first(scene, better, played):
    return starts(scene.table, scene.plan, better) and starts(scene.table, scene.played, played)


@rule(r"Play <step> before you draw again")
def play_before_drawing(scene, better):
    return starts(scene.table, scene.plan, better) and scene.played[0] == DRAW
