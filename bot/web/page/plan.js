// The coach's plan. It stays for as long as the table is one that the plan passes through, however the player got there.

import { agree, drawn, homeOf, indexOf, moved, take } from "./foresee.js";

/**
 * @typedef {object} Pointing what to draw on the table
 * @property {Marks} marks
 * @property {Move} [move] the next move of cards
 * @property {number} [draws] that come before it
 */

export class Plan {
  /** The table before each single move, with that move. A draw has none. @type {{table: Table, move?: Move}[]} */
  #moves = [];

  /**
   * @param {PlannedMove[]} line
   * @param {Table} start
   * @param {Variant} variant
   */
  constructor(line, start, variant) {
    this.variant = variant;
    /** @type {Table | null} */
    let table = start;
    for (const { from, to, count = 1, card } of line) {
      if (!table) break;
      /** @type {Code | null} */
      const lead = to ? (card ?? take(structuredClone(table), { from, card: "", count }, variant)[0]) : null;
      /** @type {Move | undefined} */
      const move = to && lead ? { from, to, count, card: lead } : undefined;
      if (to && !move) break;
      this.#moves.push({ table, move });
      table = move ? moved(table, move, variant) : drawn(table, 1, variant);
    }
  }

  /** How many single moves of the plan have been made, or -1 if it is over or the player has left it. @param {Table} table */
  progress(table) {
    return this.#moves.findIndex((each) => agree(each.table, table));
  }

  /** @type {(table: Table) => Pointing | null} */
  pointing(table) {
    const done = this.progress(table);
    if (done < 0) return null;
    const rest = this.#moves.slice(done);
    const next = rest.findIndex(({ move }) => move);
    const [draws, move] = [next < 0 ? rest.length : next, rest[next]?.move];
    const numbers = this.#numbers(table, done);
    /** @type {Marks} */
    const marks = { cards: [], steps: this.#moves.filter((each) => each.move).length > 1 ? numbers : [] };
    if (draws) marks.cards.push(["s", 0]);
    if (move) marks.cards.push([numbers[0][0], numbers[0][1]], endOf(table, move, this.variant));
    return { marks, move, draws };
  }

  /**
   * Each remaining step's number, on its card wherever that lies now. It finds the cards by playing the steps on a
   * copy of the table in which each card is replaced by the name of its place.
   * @type {(table: Table, done: number) => Marks["steps"]}
   */
  #numbers(table, done) {
    const named = (/** @type {string} */ spot, /** @type {Pile} */ pile) => pile.map((_, place) => `${spot} ${place}`);
    const tableau = table.tableau.map((pile, index) => named(`t${index + 1}`, pile));
    const places = { ...table, seen: named("seen", table.seen), reserve: named("r", table.reserve), tableau };
    /** @type {Map<string, number[]>} */
    const steps = new Map();
    let number = 0;
    for (const [index, { table: then, move }] of this.#moves.entries()) {
      if (move) number++;
      if (!move || index < done) continue;
      const lifted =
        move.from === "f"
          ? [startOf(then, move, this.variant).join(" ")]
          : take(Object.assign(places, { waste: then.waste }), move, this.variant);
      if (move.to !== "f") tableau[indexOf(move.to)].push(...lifted.map(String));
      steps.set(String(lifted[0]), [...(steps.get(String(lifted[0])) ?? []), number]);
    }
    return [...steps].flatMap(([name, numbers]) => {
      const [spot, place] = [name.split(" ")[0], Number(name.split(" ")[1])];
      const spots = spot === "seen" && place === table.waste - 1 ? ["w", spot] : [spot];
      return spots.map((each) => /** @type {[string, number, string]} */ ([each, place, numbers.join()]));
    });
  }
}

/** What to draw for a hint or a lesson's step: the server's marks, and the legal move that joins two of them. @type {(board: Board) => Pointing} */
export function pointingOf({ marks, moves, table, variant }) {
  const marked = (/** @type {[string, number]} */ end) => marks.cards.some((mark) => `${mark}` === `${end}`);
  const fromStock = (/** @type {Move} */ { card }) =>
    marks.cards.some(([spot, place]) => spot === "seen" && table.seen[place] === card);
  const move = moves.find(
    (each) =>
      marked(endOf(table, each, variant)) &&
      (each.from === "s" ? fromStock(each) : marked(startOf(table, each, variant))),
  );
  return { marks, move };
}

/** The spot and place of the card that a move lifts. @type {(table: Table, lift: Lift, variant: Variant) => [string, number]} */
export function startOf(table, { from, card, count }, variant) {
  if (from[0] === "t") return [from, table.tableau[indexOf(from)].length - count];
  if (from !== "f") return [from, from === "r" ? table.reserve.length - 1 : from === "w" ? table.waste - 1 : 0];
  const index = table.foundations.findIndex(({ suit, height }) => variant.order[height - 1] + suit === card);
  return [`f${index}`, variant.order.indexOf(card[0])];
}

/** The spot and place of the card that a move lands on. An empty pile's place is -1. @type {(table: Table, move: Move, variant: Variant) => [string, number]} */
export function endOf(table, { to, card }, variant) {
  if (to !== "f") return [to, table.tableau[indexOf(to)].length - 1];
  return [`f${homeOf(table, card, variant)}`, variant.order.indexOf(card[0]) - 1];
}
