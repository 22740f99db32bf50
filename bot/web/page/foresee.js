// Moves cards ahead of the server's answer, so that the table never waits for the network.
// It knows no game's rules: it carries cards from pile to pile, and looks targets up in the server's lists.

/** @typedef {{table: Table, past: Table[], future: Table[]}} Line A table, with those that undo and redo would bring. */

/** Reads the documented JSON of a table. @type {(json: TableJson, variant: Variant) => Table} */
export function readTable({ seen, stock, reserve, tableau, foundations, turnovers }, { decks, order }) {
  const homes = [..."CDHS"].flatMap((suit) => {
    const heights = foundations.filter((top) => top[1] === suit).map((top) => order.indexOf(top[0]) + 1);
    heights.sort((one, other) => other - one);
    return Array.from({ length: decks }, (_, copy) => ({ suit, height: heights[copy] ?? 0 }));
  });
  const closed = Array.from({ length: reserve.count }, (_, place) =>
    place === reserve.count - 1 ? reserve.top : null,
  );
  return {
    seen,
    waste: seen.length - stock,
    reserve: reserve.cards ?? closed,
    tableau,
    foundations: homes,
    turnovers: turnovers ?? null,
  };
}

/** Returns the same line if the page can't tell what the step does. @type {(line: Line, step: Omit<Step, "kind">, variant: Variant) => Line} */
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

/** Whether two tables agree, but for cards that only one of them shows. @type {(one: unknown, other: unknown) => boolean} */
export function agree(one, other) {
  if (!one || !other || typeof one !== "object") return one === null || other === null || one === other;
  const [parts, others] = [Object.values(one), Object.values(other)];
  return parts.length === others.length && parts.every((part, at) => agree(part, others[at]));
}

/** Whether going from one table to the next showed a card that was secret. @type {(before: Table, after: Table) => boolean} */
export function uncovers(before, after) {
  const faceDown = (/** @type {Pile} */ pile) => pile.slice(0, -1).filter((card) => !card).length;
  const piles = (/** @type {Table} */ { reserve, tableau }) => [reserve, ...tableau].map(faceDown).join();
  return piles(before) !== piles(after) || (before.turnovers !== null && before.waste < after.waste);
}

/** Where a card can go, by the server's lists of what each pile takes. @type {(table: Table, lift: Lift, variant: Variant) => string[]} */
export function likelyTargets(table, { from, card, count }, variant) {
  const home = count === 1 && from !== "f" && homeOf(table, card, variant) >= 0 ? ["f"] : [];
  const source = from[0] === "t" ? table.tableau[indexOf(from)] : null;
  const whole = source && !source[source.length - count - 1];
  const shape = from === "f" ? "f" : whole ? "whole" : count > 1 ? "part" : "top";
  if ((source || from === "f") && !variant.lifts.includes(shape)) return home;
  const fillsSpace = variant.spaces[from[0]]?.includes(card[0]) && count !== source?.length;
  const piles = table.tableau.flatMap((pile, index) => {
    const takes = pile.length ? variant.takes[pile.at(-1) ?? ""]?.includes(card) : fillsSpace;
    return takes && pile !== source ? `t${index + 1}` : [];
  });
  return [...home, ...piles];
}

/** @param {Table} table */
export const canDraw = ({ seen, waste, turnovers }) => waste < seen.length || (waste > 0 && turnovers !== 0);

/**
 * The fewest draws that bring each place of `seen` to the top of the waste, for the places that ever come there.
 * Where passes are limited it stops at the end of this pass, so that no tap spends a pass by the way.
 * @type {(table: Table, variant: Variant) => Map<number, number>}
 */
export function reach(table, variant) {
  const draws = new Map();
  let now = { ...table, turnovers: table.turnovers && 0 };
  while (now.seen.length && !draws.has(now.waste - 1)) {
    draws.set(now.waste - 1, draws.size);
    if (canDraw(now)) now = { ...drawn(now, 1, variant), turnovers: now.turnovers };
  }
  draws.delete(-1);
  return draws;
}

/** The foundation that this card comes next on, or -1. @type {(table: Table, card: Code, variant: Variant) => number} */
export function homeOf(table, card, variant) {
  return table.foundations.findIndex(({ suit, height }) => variant.order[height] + suit === card);
}

/** @param {Table} table */
export const cardsHome = (table) => table.foundations.reduce((sum, { height }) => sum + height, 0);

/** @param {string} pile such as `t3` */
export const indexOf = (pile) => Number(pile.slice(1)) - 1;

/** @type {(table: Table, times: number, variant: Variant) => Table} */
export function drawn(table, times, { draw }) {
  const total = table.seen.length;
  let { waste, turnovers } = table;
  for (let left = total && times; left; left--) {
    if (waste === total && turnovers) turnovers--;
    waste = Math.min((waste % total) + draw, total);
  }
  return { ...table, waste, turnovers };
}

/** Null if the card isn't there to move. @type {(before: Table, move: Move, variant: Variant) => Table | null} */
export function moved(before, move, variant) {
  const table = structuredClone(before);
  const cards = take(table, move, variant);
  if (cards[0] !== move.card) return null;
  if (move.to !== "f") table.tableau[indexOf(move.to)].push(...cards);
  else if (homeOf(table, move.card, variant) < 0) return null;
  else table.foundations[homeOf(table, move.card, variant)].height++;
  return table;
}

/** Takes the lifted cards off the table, and returns them. @type {(table: Table, lift: Lift, variant: Variant) => Pile} */
export function take(table, { from, card, count }, variant) {
  if (from === "w") return table.waste ? table.seen.splice(--table.waste, 1) : [];
  if (from === "r") return table.reserve.splice(-1);
  if (from === "f") {
    const pile = table.foundations.filter(({ suit, height }) => variant.order[height - 1] + suit === card).pop();
    if (pile) pile.height--;
    return pile ? [card] : [];
  }
  const pile = table.tableau[indexOf(from)];
  const cards = pile.splice(-count);
  if (!pile.length && variant.refills) pile.push(...table.reserve.splice(-1));
  return cards;
}
