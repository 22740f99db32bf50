// What the hand meant: which card a press is for, and which pile a drop is for.

import { pileOf } from "./scene.js";

const NEAR_MISS = 12; // pixels
const EASY_TO_HIT = 34; // a strip of card this high is pressed on purpose
const LEAST_COVER = 0.15; // of the dragged card, to count as lying on a pile
const TOP_EDGE = 0.2; // of a card's height

/** @typedef {import("./scene.js").Sprite} Sprite */

/** The area that two boxes share. @type {(one: Box, other: Box) => number} */
export function overlap(one, other) {
  const across = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const down = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return Math.max(0, across) * Math.max(0, down);
}

/** How far a point lies outside a box. @type {(box: Box, x: number, y: number) => number} */
export function distance(box, x, y) {
  return Math.hypot(Math.max(0, box.x - x, x - box.x - box.width), Math.max(0, box.y - y, y - box.y - box.height));
}

/**
 * The card at a point, or a card that can move if the press only just missed that.
 * @template {Sprite} Card
 * @param {Card[]} cards
 * @param {{x: number, y: number}} point
 * @param {(card: Card) => boolean} canMove
 */
export function cardPressed(cards, { x, y }, canMove) {
  const away = (/** @type {Card} */ { box, shows }) => distance({ ...box, height: shows ?? box.height }, x, y);
  const near = cards.filter((card) => !card.buried && away(card) <= NEAR_MISS).reverse();
  near.sort((one, other) => away(one) - away(other));
  const [nearest] = near;
  if (!nearest || away(nearest) > 0) return near.find(canMove) ?? nearest;
  const { spot, shows = Infinity, look, code } = nearest;
  if (shows >= EASY_TO_HIT || canMove(nearest)) return nearest;
  // The middle of a card that can be read always means that card.
  const slack = code && look !== "folded" ? shows / 3 : NEAR_MISS;
  return near.find((card) => card.spot === spot && away(card) <= slack && canMove(card)) ?? nearest;
}

/**
 * The legal pile that a dragged card covers most, or else any pile that it covers most. Nothing if it is back home.
 * @param {Record<string, import("./layout.js").Spot>} spots
 * @param {{box: Box, grip: number, from: string, targets: string[]}} drag `grip` is how far down the card it is held
 */
export function pileDroppedOn(spots, { box, grip, from, targets }) {
  const covered = (/** @type {Box} */ part) => {
    /** @type {Map<string, number>} */
    const shares = new Map();
    for (const [spot, { zone }] of Object.entries(spots)) {
      // All the foundations are one target, since the card finds its own.
      const share = overlap(part, zone) / (part.width * part.height);
      shares.set(pileOf(spot), (shares.get(pileOf(spot)) ?? 0) + share);
    }
    return [...shares].filter(([, share]) => share >= LEAST_COVER).sort((one, other) => other[1] - one[1]);
  };
  const wanted = (/** @type {[string, number]} */ [pile]) => pile === from || targets.includes(pile);
  // A card held by its top edge hangs below the finger, so the pile at the finger's height comes first.
  const atFinger = grip < box.height * TOP_EDGE ? covered({ ...box, y: box.y + grip, height: 1 }) : [];
  const [pile] = atFinger.find(wanted) ?? covered(box).find(wanted) ?? atFinger[0] ?? covered(box)[0] ?? [];
  return pile === from ? undefined : pile;
}
