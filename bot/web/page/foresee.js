// Moves cards ahead of the server's answer. It only carries them from pile to pile: what is legal is the server's to say.

/** @typedef {{table: Table, past: Table[], future: Table[]}} Line A table, with those that undo and redo would bring. */

/** Reads the documented JSON of a table. @type {(json: TableJson, variant: Variant) => Table} */
export function readTable({ seen, stock, reserve, tableau, foundations }, { decks, order }) {
  const piles = [..."CDHS"].flatMap((suit) => {
    const heights = foundations.filter((top) => top[1] === suit).map((top) => order.indexOf(top[0]) + 1);
    heights.sort((one, other) => other - one);
    return Array.from({ length: decks }, (_, copy) => ({ suit, height: heights[copy] ?? 0 }));
  });
  return {
    seen,
    waste: seen.length - stock,
    reserve: { count: reserve.count, top: reserve.top },
    tableau,
    foundations: piles,
  };
}

/**
 * @param {Line} line
 * @param {Step} step
 * @param {Variant} variant
 * @returns {Line}
 */
export function foresee(line, step, variant) {
  const { table, past, future } = line;
  if (step.command === "undo" && past.length) {
    return { table: past[past.length - 1], past: past.slice(0, -1), future: [table, ...future] };
  }
  if (step.command === "redo" && future.length) {
    return { table: future[0], past: [...past, table], future: future.slice(1) };
  }
  const after = step.move ? moved(table, step.move, variant) : step.draws ? drawn(table, step.draws, variant) : null;
  return after ? { table: after, past: [...past, table], future: [] } : line;
}

/** Whether the server's table is the one foreseen, but for cards that have turned up. @type {(real: unknown, foreseen: unknown) => boolean} */
export function bearsOut(real, foreseen) {
  if (!foreseen || !real || typeof foreseen !== "object") return foreseen === null || real === foreseen;
  const parts = Object.values(real);
  return (
    parts.length === Object.keys(foreseen).length &&
    Object.values(foreseen).every((part, at) => bearsOut(parts[at], part))
  );
}

/**
 * The fewest draws that bring each place of `seen` to the top of the waste, for those that ever come there.
 * @param {Table} table
 * @param {Variant} variant
 */
export function reach(table, variant) {
  /** @type {Map<number, number>} */
  const draws = new Map();
  for (let now = table; now.seen.length && !draws.has(now.waste - 1); now = drawn(now, 1, variant)) {
    draws.set(now.waste - 1, draws.size);
  }
  draws.delete(-1);
  return draws;
}

/**
 * The foundation that this card comes next on, or -1.
 * @param {Table} table
 * @param {Code} card
 * @param {Variant} variant
 */
export function homeOf(table, card, variant) {
  return table.foundations.findIndex(({ suit, height }) => variant.order[height] + suit === card);
}

/** @param {string} pile such as `t3` */
export const indexOf = (pile) => Number(pile.slice(1)) - 1;

/** @type {(table: Table, times: number, variant: Variant) => Table} */
function drawn(table, times, { draw }) {
  const total = table.seen.length;
  let { waste } = table;
  for (let left = total && times; left; left--) waste = Math.min((waste % total) + draw, total);
  return { ...table, waste };
}

/** Null if the card isn't there to move. @type {(before: Table, move: Move, variant: Variant) => Table | null} */
function moved(before, move, variant) {
  const table = structuredClone(before);
  const cards = take(table, move, variant);
  if (cards[0] !== move.card) return null;
  if (move.to !== "f") table.tableau[indexOf(move.to)].push(...cards);
  else if (homeOf(table, move.card, variant) < 0) return null;
  else table.foundations[homeOf(table, move.card, variant)].height++;
  return table;
}

/** @type {(table: Table, lift: Lift, variant: Variant) => (Code | null)[]} */
function take(table, { from, card, count }, variant) {
  if (from === "w") return table.waste ? table.seen.splice(--table.waste, 1) : [];
  if (from === "r") {
    const { count: left, top } = table.reserve;
    table.reserve = { count: Math.max(0, left - 1), top: null };
    return left ? [top] : [];
  }
  if (from === "f") {
    const pile = table.foundations.findLast(({ suit, height }) => variant.order[height - 1] + suit === card);
    if (pile) pile.height--;
    return pile ? [card] : [];
  }
  const pile = table.tableau[indexOf(from)];
  const cards = pile.splice(-count);
  if (!pile.length) pile.push(...take(table, { from: "r", card, count: 1 }, variant));
  return cards;
}
