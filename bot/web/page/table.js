// Draws the piles and their cards, and moves each card from where it was to where it now lies.

import { distance } from "./aim.js";
import { face, icon } from "./art.js";
import { assign, html, place } from "./dom.js";
import { canDraw, cardsHome } from "./foresee.js";
import { fly, leave, turnUp } from "./motion.js";
import { pileOf, sceneOf } from "./scene.js";
import { cardName, pileName, say } from "./words.js";

const DEAL_MS = 560; // from the first card of a deal to the last

/** @typedef {import("./scene.js").Sprite} Sprite */
/** @typedef {Sprite & {element: HTMLButtonElement}} Shown */

export class TableView {
  /** @type {Shown[]} */ cards = [];
  /** @type {Map<string, HTMLElement>} */ piles = new Map();
  /** @type {import("./layout.js").Layout | null} */ layout = null;
  /** The card around which a folded pile has been opened. @type {{spot: string, place: number} | null} */ spread =
    null;
  /** @type {Table | null} */ #table = null;
  #shape = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /**
   * @param {Table} table
   * @param {Variant} variant
   * @param {import("./layout.js").Layout} layout
   * @param {{dealt: boolean, targets: (lift: Lift) => string[]}} how `dealt` if this is another game than before
   */
  show(table, variant, layout, { dealt, targets }) {
    const shape = [variant.id, variant.order].join();
    const before = shape === this.#shape && !dealt ? this.#table : null;
    const resized = JSON.stringify(layout.spots.t1.card) !== JSON.stringify(this.layout?.spots.t1.card);
    if (!before) this.#build(Object.keys(layout.spots), table, variant);
    if (JSON.stringify(table.tableau) !== JSON.stringify(before?.tableau)) this.spread = null;
    [this.#shape, this.#table, this.layout] = [shape, table, layout];
    for (const [spot, pile] of this.piles) this.#describe(pile, spot, table);
    const scene = sceneOf(table, variant, layout.spots, { targets, spread: this.spread });
    this.#arrange(scene, table, before, resized);
    if (dealt) this.#deal(layout.spots.s.card);
  }

  /** @param {Marks | null} marks */
  mark(marks) {
    for (const { spot, place, element } of this.cards) {
      /** @type {(mark: [string, number, ...string[]]) => boolean} */
      const here = (mark) => mark[0] === spot && mark[1] === place;
      element.classList.toggle("marked", Boolean(marks?.cards.some(here)));
      assign(element, "data-step", marks?.steps.find(here)?.[2]);
    }
    for (const [spot, pile] of this.piles) {
      const marked = pile.dataset.count === "0" && marks?.cards.some((mark) => mark[0] === spot);
      pile.children[1].classList.toggle("marked", Boolean(marked));
    }
  }

  /** @param {EventTarget | null | undefined} element */
  cardOf(element) {
    return this.cards.find((card) => card.element === element);
  }

  /** The gaps between piles belong to the nearest. @param {{x: number, y: number}} point */
  spotAt({ x, y }) {
    const spots = Object.entries(this.layout?.spots ?? {});
    return [0, 4, 12].map((slack) => spots.find(([, { zone }]) => distance(zone, x, y) <= slack)?.[0]).find(Boolean);
  }

  /** A card and those on it. @param {Shown} card */
  runFrom(card) {
    return this.cards.filter(({ spot, place }) => spot === card.spot && place >= card.place);
  }

  /** Where an element is at this moment, in flight or under a finger. @param {Element} element */
  boxOf(element) {
    const [own, root] = [element.getBoundingClientRect(), this.root.getBoundingClientRect()];
    return { x: own.x - root.x, y: own.y - root.y, width: own.width, height: own.height };
  }

  /** @type {(spots: string[], table: Table, variant: Variant) => void} */
  #build(spots, table, variant) {
    const order = "swrtf";
    this.cards = [];
    this.piles.clear();
    for (const spot of spots.sort((one, other) => order.indexOf(one[0]) - order.indexOf(other[0]))) {
      const slot = html("button", { class: "slot" });
      if (spot === "s") slot.append(icon("again"));
      if (spot[0] === "f") slot.append(face(variant.order[0] + table.foundations[Number(spot.slice(1))].suit, "tile"));
      // Where a space takes only one rank, it shows that rank.
      if (spot[0] === "t" && variant.spaces.w.length === 1) slot.append(face(variant.spaces.w, "rank"));
      const key = html("kbd", { class: "key", "aria-hidden": "true" }, spot[0] === "f" ? "f" : spot.slice(-1));
      this.piles.set(spot, html("div", { "data-pile": pileOf(spot), "data-spot": spot, role: "group" }, key, slot));
    }
    this.root.replaceChildren(...this.piles.values());
  }

  /** @type {(pile: HTMLElement, spot: string, table: Table) => void} */
  #describe(pile, spot, table) {
    if (!this.layout) return;
    const { card, zone } = this.layout.spots[spot];
    const slot = /** @type {HTMLButtonElement} */ (pile.children[1]);
    const [count, name] = [sizeOf(spot, table), pileName(pileOf(spot))];
    place(pile, zone);
    place(slot, card, zone);
    pile.style.setProperty("--card", `${card.width}px`);
    const turnovers =
      spot === "s" && table.turnovers !== null ? `. ${say("turnovers", { number: table.turnovers })}` : "";
    assign(pile, "aria-label", say("pile", { name, number: count }) + turnovers);
    assign(pile, "data-count", count);
    assign(pile, "data-fanned", zone.height > card.height && "true");
    assign(slot, "aria-label", spot === "s" ? say("draw") : say("empty", { name }));
    if (spot !== "s") return takeOutOfUse(slot, count > 0);
    assign(pile, "data-turnovers", table.turnovers);
    assign(pile, "data-spent", !canDraw(table) && "true");
  }

  /** @type {(scene: Sprite[], table: Table, before: Table | null, resized: boolean) => void} */
  #arrange(scene, table, before, resized) {
    const left = new Set(this.cards);
    /** @type {(fits: (old: Shown) => boolean) => Shown | undefined} */
    const claim = (fits) => {
      const found = [...left].find(fits);
      if (found) left.delete(found);
      return found;
    };
    const stayed = scene.map(({ spot, place, code }) =>
      claim((old) => old.spot === spot && old.place === place && (old.code === code || !old.code)),
    );
    const was = scene.map(
      ({ spot, code, buried }, index) =>
        stayed[index] ?? claim((old) => !buried && !!old.count && old.code === code && old.spot !== spot),
    );
    // All reading comes before any writing, so that the browser lays the page out once.
    const starts = was.map((old, index) => old && (stayed[index] ? old.box : this.boxOf(old.element)));

    let arrivals = 0;
    this.cards = scene.map((sprite, index) => {
      const [old, start, { box }] = [was[index], starts[index], sprite];
      const element = this.#dress(sprite, old);
      const from = !old && before && this.#origin(sprite, table, before);
      if (from) fly(element, from, box, { delay: arrivals++ * 35 });
      else if (start && !stayed[index]) fly(element, start, box);
      else if (start && !resized && (start.x !== box.x || start.y !== box.y))
        fly(element, start, box, { above: false });
      if (old && !old.code && sprite.code) turnUp(element);
      return { ...sprite, element };
    });
    this.#stack();
    for (const old of left) {
      for (const name of ["data-card", "data-step"]) old.element.removeAttribute(name);
      takeOutOfUse(old.element, true);
      const turnedOver = old.spot === "w" && table.seen.length === before?.seen.length;
      const to = turnedOver && this.layout?.spots[old.place < table.waste ? "w" : "s"].card;
      leave(old.element, old.box, to || old.box);
    }
  }

  /** The cards leave the stock row by row, and turn over where they land. @param {Box} stock */
  #deal(stock) {
    const cards = this.cards.filter(({ spot }) => spot !== "s");
    const row = (/** @type {Shown} */ { spot, place }) => (spot[0] === "t" ? place : spot === "r" ? -2 : -1);
    cards.sort((one, other) => row(one) - row(other));
    cards.forEach(({ element, box, code }, index) => {
      fly(element, stock, box, { delay: index * Math.min(70, DEAL_MS / cards.length), above: false });
      if (code) turnUp(element);
    });
  }

  /** Puts each pile's elements in order, moving only those that are out of it. */
  #stack() {
    /** @type {Map<string, HTMLElement>} */
    const above = new Map();
    for (const { spot, element } of [...this.cards].reverse()) {
      const pile = /** @type {HTMLElement} */ (this.piles.get(spot));
      if (element.parentElement !== pile) pile.insertBefore(element, above.get(spot) ?? null);
      above.set(spot, element);
    }
  }

  /** @type {(sprite: Sprite, old: Shown | undefined) => HTMLButtonElement} */
  #dress({ code, box, spot, buried, count, look }, old) {
    const element = old?.element ?? html("button", { class: "card" });
    if (old?.code !== code || old.look !== look) element.replaceChildren(code ? face(code, look) : "");
    assign(element, "data-look", look);
    assign(element, "data-suit", code?.[1]);
    assign(element, "data-card", !buried && code);
    assign(element, "aria-label", code && cardName(code));
    assign(element, "aria-disabled", !count && "true");
    takeOutOfUse(element, Boolean(buried) || !code);
    if (old?.spot !== spot) element.style.transform = "";
    place(element, box, this.layout?.spots[spot].zone);
    return element;
  }

  /** Where a card that wasn't in sight comes from. @type {(sprite: Sprite, table: Table, before: Table) => Box | undefined} */
  #origin({ spot, buried, code }, table, before) {
    const spots = this.layout?.spots;
    if (buried || spot === "s" || spot === "r") return undefined;
    if (spot === "w") return table.seen.length === before.seen.length ? spots?.s.card : undefined;
    if (!code || cardsHome(table) < cardsHome(before)) return undefined;
    return table.seen.length < before.seen.length ? spots?.w.card : spots?.r?.card;
  }
}

/** Hides a button from the keyboard, the pointer and screen readers. @type {(button: HTMLButtonElement, out: boolean) => void} */
function takeOutOfUse(button, out) {
  if (button.disabled !== out) button.disabled = out;
  assign(button, "aria-hidden", out && "true");
}

/** @type {(spot: string, table: Table) => number} */
function sizeOf(spot, table) {
  const index = Number(spot.slice(1));
  if (spot[0] === "t") return table.tableau[index - 1].length;
  if (spot[0] === "f") return table.foundations[index].height;
  return spot === "r" ? table.reserve.length : spot === "w" ? table.waste : table.seen.length - table.waste;
}
