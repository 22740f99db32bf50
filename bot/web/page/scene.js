// Which cards of a table can be seen, and where each lies.

import { fan, strip } from "./layout.js";

const WASTE_SHOWN = 3;

/**
 * @typedef {object} Sprite
 * @property {string} spot
 * @property {number} place from the bottom of its pile
 * @property {Code | null} code null for a back
 * @property {Box} box
 * @property {number} count how many cards lifting it takes; 0 if it can't be lifted
 * @property {boolean} [squeezed] too little of it shows for its usual index
 * @property {boolean} [buried] hidden under another, and drawn only for when that one is lifted
 */

/** The pile's name in the move language. @param {string} spot */
export const pileOf = (spot) => (spot[0] === "f" ? "f" : spot);

/**
 * @param {Sprite} sprite
 * @returns {Lift | null}
 */
export const liftOf = ({ spot, code, count }) => (code && count ? { from: pileOf(spot), card: code, count } : null);

/**
 * From the bottom of each pile to its top.
 * @param {Table} table
 * @param {Variant} variant
 * @param {Record<string, import("./layout.js").Spot>} spots
 * @returns {Sprite[]}
 */
export function sceneOf(table, variant, spots) {
  /** @type {Sprite[]} */
  const scene = [];
  /** @type {(spot: string, place: number, code: Code | null, more?: Partial<Sprite>) => void} */
  const add = (spot, place, code, more) => {
    if (place >= 0) scene.push({ spot, place, code, box: spots[spot].card, count: 0, ...more });
  };

  if (table.seen.length > table.waste) add("s", 0, null);

  const { card } = spots.w;
  const first = Math.max(0, table.waste - WASTE_SHOWN);
  add("w", first - 1, table.seen[first - 1], { buried: true });
  for (let place = first; place < table.waste; place++) {
    const box = { ...card, y: card.y + (place - first) * strip(card.width) };
    add("w", place, table.seen[place], { box, count: Number(place === table.waste - 1) });
  }

  add("r", table.reserve.count - 2, null, { buried: true });
  add("r", table.reserve.count - 1, table.reserve.top, { count: 1 });

  table.foundations.forEach(({ suit, height }, index) => {
    add(`f${index}`, height - 2, variant.order[height - 2] + suit, { buried: true });
    add(`f${index}`, height - 1, variant.order[height - 1] + suit, { count: 1 });
  });

  table.tableau.forEach((pile, index) => {
    const spot = `t${index + 1}`;
    fan(spots[spot], pile.length).forEach((y, place, tops) => {
      const squeezed = tops[place + 1] - y < strip(spots[spot].card.width) - 1;
      add(spot, place, pile[place], { box: { ...spots[spot].card, y }, count: pile.length - place, squeezed });
    });
  });
  return scene;
}

/** @param {Table} table */
export const cardsHome = (table) => table.foundations.reduce((sum, { height }) => sum + height, 0);

/** @type {(box: Box, x: number, y: number, slack?: number) => boolean} */
export const holds = (box, x, y, slack = 0) =>
  x >= box.x - slack && x <= box.x + box.width + slack && y >= box.y - slack && y <= box.y + box.height + slack;
