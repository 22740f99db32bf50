// Which cards of a table can be seen, and where each lies.

import { BOLD_BELOW, FOLD, fan } from "./fan.js";
import { indexOf } from "./foresee.js";

const WASTE_SHOWN = 3;

/**
 * @typedef {object} Sprite
 * @property {string} spot
 * @property {number} place from the bottom of its pile
 * @property {Code | null} code null for a card's back
 * @property {Box} box
 * @property {import("./art.js").Look} look
 * @property {number} count how many cards lifting it takes; 0 if it can't be lifted
 * @property {number} [shows] the height that shows of a covered card
 * @property {boolean} [buried] hidden under another card, and drawn only for when that one is lifted
 *
 * @typedef {object} Unfolding what must stay readable in a pile that is too long
 * @property {(lift: Lift) => string[]} targets where a card can go
 * @property {{spot: string, place: number} | null} spread the card under the finger or the keyboard's focus
 */

/** The pile's name in the move language. @param {string} spot */
export const pileOf = (spot) => (spot[0] === "f" ? "f" : spot);

/** @type {(sprite: Sprite) => Lift | null} */
export const liftOf = ({ spot, code, count }) => (code && count ? { from: pileOf(spot), card: code, count } : null);

/**
 * Lists each pile's cards from its bottom to its top.
 * @type {(table: Table, variant: Variant, spots: Record<string, import("./layout.js").Spot>, unfolding: Unfolding) => Sprite[]}
 */
export function sceneOf(table, variant, spots, unfolding) {
  /** @type {Sprite[]} */
  const scene = [];
  /** @type {(spot: string, place: number, code: Code | null, more?: Partial<Sprite>) => void} */
  const add = (spot, place, code, more) => {
    if (place < 0) return;
    const box = spots[spot].card;
    scene.push({ spot, place, code, box, look: lookOf(box), count: 0, ...more });
  };
  /** @type {(spot: string, pile: Pile, wanted: number[]) => void} */
  const addFanned = (spot, pile, wanted) => {
    const { card } = spots[spot];
    const strips = fan(pile, spots[spot], wanted);
    let y = card.y;
    pile.forEach((code, place) => {
      const [shows, above] = [strips[place], pile.length - place];
      const count = code && (spot !== "r" || above === 1) ? above : 0;
      add(spot, place, code, { box: { ...card, y: Math.round(y) }, look: lookOf(card, shows), count, shows });
      y += shows;
    });
  };

  const stock = table.seen.length - table.waste;
  if (stock) add("s", 0, null);

  const { card, step = { x: 0, y: 0 } } = spots.w;
  const edge = card.width >= BOLD_BELOW ? "fullEdge" : "edge";
  const first = Math.max(0, table.waste - WASTE_SHOWN);
  add("w", first - 1, table.seen[first - 1], { buried: true });
  for (let place = first; place < table.waste; place++) {
    const box = { ...card, x: card.x + (place - first) * step.x, y: card.y + (place - first) * step.y };
    const isTop = place === table.waste - 1;
    add("w", place, table.seen[place], { box, count: Number(isTop), look: step.x && !isTop ? edge : lookOf(box) });
  }

  const top = table.reserve.length - 1;
  if (variant.reserve === "open") addFanned("r", table.reserve, around("r", unfolding));
  else {
    add("r", top - 1, null, { buried: true });
    add("r", top, table.reserve[top], { count: 1 });
  }

  table.foundations.forEach(({ suit, height }, index) => {
    add(`f${index}`, height - 2, variant.order[height - 2] + suit, { buried: true });
    add(`f${index}`, height - 1, variant.order[height - 1] + suit, { count: 1 });
  });

  table.tableau.forEach((pile, index) => {
    const from = `t${index + 1}`;
    // Any card may be able to go into a space, so only a move onto another card is a reason to unfold it.
    const builds = pile.flatMap((code, place) => {
      const targets = code ? unfolding.targets({ from, card: code, count: pile.length - place }) : [];
      return targets.some((to) => to !== "f" && table.tableau[indexOf(to)].length) ? place : [];
    });
    const near = around(from, unfolding);
    addFanned(from, pile, [...near.slice(0, 1), ...builds, pile.findIndex(Boolean), ...near]);
  });
  return scene;
}

/** The places of a spread pile, from the card under the finger outwards. @type {(spot: string, unfolding: Unfolding) => number[]} */
function around(spot, { spread }) {
  if (spread?.spot !== spot) return [];
  return Array.from({ length: 40 }, (_, step) => spread.place + (step % 2 ? -1 : 1) * Math.ceil(step / 2));
}

/** @type {(box: Box, shows?: number) => import("./art.js").Look} */
function lookOf({ width, height }, shows = Infinity) {
  if (height < width * 1.3) return "tile";
  if (shows <= FOLD) return "folded";
  if (width >= BOLD_BELOW) return "full";
  return shows < width * 0.35 ? "tight" : shows < width * 0.44 ? "slim" : "bold";
}
