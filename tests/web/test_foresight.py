"""The page moves cards before the server answers. In every game, it must foresee exactly what the engine does."""

import json
import random
import subprocess

import pytest

from bot.engine.deals import Deal
from bot.engine.moves import DRAW
from bot.engine.variants import VARIANTS
from bot.play.display.for_programs import table_json
from bot.play.display.offers import offers_for
from bot.web.assets import PAGE
from bot.web.cards import moves_of, variant_of
from tests.samples import wander

pytestmark = pytest.mark.browser  # it needs Node, as the page's other tests do

FORESEE = """
import { readFileSync } from "node:fs";
const page = await import(process.argv[1]);
const answers = JSON.parse(readFileSync(0)).map(({ variant, before, results }) => {
  const table = page.readTable(before, variant);
  const lifts = [
    ...table.tableau.flatMap((pile, index) => pile.map((card, at) => [`t${index + 1}`, card, pile.length - at])),
    ["w", table.seen[table.waste - 1], 1],
    ["r", table.reserve.at(-1), 1],
    ...before.foundations.map((card) => ["f", card, 1]),
  ].filter(([, card]) => card);
  const moves = lifts.flatMap(([from, card, count]) =>
    page.likelyTargets(table, { from, card, count }, variant).map((to) => `${from} ${card} ${count} ${to}`));
  const wrong = results.filter(([move, after]) => {
    const foreseen = move ? page.moved(table, move, variant) : page.drawn(table, 1, variant);
    return !foreseen || !page.agree(foreseen, page.readTable(after, variant));
  });
  return { moves: [...new Set(moves)].sort(), canDraw: page.canDraw(table), wrong };
});
console.log(JSON.stringify(answers));
"""


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_page_foresees_the_engines_moves_and_tables(variant):
    asked, expected = [], []
    for seed in range(3):
        for table in wander(Deal.from_seed(variant, f"{seed:010}").table, random.Random(seed), 120):
            view = table.view()
            offers = [offer for offer in offers_for(view) if not offer.draws]
            results = [(moves_of(view, [offer])[0], table_json(table.play(offer.move).view())) for offer in offers]
            results += [(None, table_json(table.play(DRAW).view()))] if view.can_draw else []
            asked.append({"variant": variant_of(view), "before": table_json(view), "results": results})
            moves = {"{from} {card} {count} {to}".format_map(move) for move in moves_of(view, offers)}
            expected.append({"moves": sorted(moves), "canDraw": view.can_draw, "wrong": []})
    command = ["node", "--input-type=module", "-e", FORESEE, (PAGE / "foresee.js").as_uri()]
    answers = json.loads(subprocess.run(command, input=json.dumps(asked), capture_output=True, text=True).stdout)
    for question, answer, wanted in zip(asked, answers, expected, strict=True):
        assert answer == wanted, question["before"]
