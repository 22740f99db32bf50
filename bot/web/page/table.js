// Draws the piles and their cards, and moves each card from where it was to where it now lies.

import { face, icon } from "./art.js";
import { assign, html, place } from "./dom.js";
import { BOLD_BELOW, layOut } from "./layout.js";
import { fly, leave, ring, turnUp } from "./motion.js";
import { cardsHome, holds, pileOf, sceneOf } from "./scene.js";
import { cardName, say } from "./words.js";

/** @typedef {import("./scene.js").Sprite} Sprite */
/** @typedef {Sprite & {element: HTMLElement}} Shown */

export class TableView {
  /** @type {Shown[]} */ cards = [];
  /** @type {Map<string, HTMLElement>} */ piles = new Map();
  /** @type {import("./layout.js").Layout | null} */ layout = null;
  /** @type {Table | null} */ #table = null;
  #shape = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /**
   * @param {Table} table
   * @param {Variant} variant
   * @param {{marks: Marks | null, tray: boolean, dealt: boolean, space: import("./layout.js").Space}} how
   */
  show(table, variant, { marks, tray, dealt, space }) {
    const shape = [variant.decks, variant.piles, variant.order, document.documentElement.lang].join();
    const before = shape === this.#shape && !dealt ? this.#table : null;
    const longest = Math.max(...table.tableau.map((pile) => pile.length));
    const layout = layOut({ variant, tray, longest, ...space });
    if (!before) this.#build(Object.keys(layout.spots), table, variant);
    [this.#shape, this.#table, this.layout] = [shape, table, layout];
    for (const [spot, pile] of this.piles) this.#describe(pile, spot, table);
    this.#arrange(sceneOf(table, variant, layout.spots), table, before);
    this.#mark(marks);
    this.#celebrate(cardsHome(table) === 52 * variant.decks, variant);
  }

  /** The uppermost card whose resting place is here. @type {(x: number, y: number) => Shown | undefined} */
  cardAt(x, y) {
    return this.cards.findLast(({ box }) => holds(box, x, y));
  }

  /** @param {EventTarget | null | undefined} element */
  cardOf(element) {
    return this.cards.find((card) => card.element === element);
  }

  /** The gaps between piles belong to the nearest. @type {(x: number, y: number) => string | undefined} */
  spotAt(x, y) {
    const spots = Object.entries(this.layout?.spots ?? {});
    return [0, 4, 12].map((slack) => spots.find(([, { zone }]) => holds(zone, x, y, slack))?.[0]).find(Boolean);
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
    for (const spot of spots.toSorted((one, other) => order.indexOf(one[0]) - order.indexOf(other[0]))) {
      const slot = html("button", { class: "slot" });
      if (spot === "s") slot.append(icon("again"));
      if (spot[0] === "f") slot.append(face(variant.order[0] + table.foundations[Number(spot.slice(1))].suit, "tile"));
      const label = html("span", { class: "label", "aria-hidden": "true" });
      this.piles.set(spot, html("div", { "data-pile": pileOf(spot), "data-spot": spot, role: "group" }, label, slot));
    }
    this.root.replaceChildren(...this.piles.values());
  }

  /** @type {(pile: HTMLElement, spot: string, table: Table) => void} */
  #describe(pile, spot, table) {
    if (!this.layout) return;
    const { card, zone } = this.layout.spots[spot];
    const [label, slot] = /** @type {HTMLElement[]} */ ([...pile.children]);
    const count = sizeOf(spot, table);
    const name = spot[0] === "t" ? spot : say(pileOf(spot));
    place(pile, zone);
    place(slot, card, zone);
    pile.style.setProperty("--card", `${card.width}px`);
    label.textContent = spot[0] !== "f" ? name : spot === "f0" ? say("foundations") : "";
    assign(pile, "aria-label", say("pile", { name, number: count }));
    assign(pile, "data-count", count);
    assign(slot, "aria-label", spot === "s" ? say("draw") : say("empty", { name }));
    slot.inert = count > 0 && spot !== "s";
  }

  /** @type {(scene: Sprite[], table: Table, before: Table | null) => void} */
  #arrange(scene, table, before) {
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
    // All reading comes before any writing, so that the page is laid out once.
    const starts = was.map((old, index) => old && (stayed[index] ? old.box : this.boxOf(old.element)));

    let arrivals = 0;
    this.cards = scene.map((sprite, index) => {
      const [old, start] = [was[index], starts[index]];
      const element = this.#dress(sprite, old);
      if (old && start && !stayed[index]) fly(element, start, sprite.box);
      else if (old && !old.code && sprite.code) turnUp(element);
      else if (start && start.y !== sprite.box.y && table !== before) fly(element, start, sprite.box, { above: false });
      else if (!old) {
        const from = this.#origin(sprite, table, before);
        if (from) fly(element, from, sprite.box, { delay: Math.min(arrivals++ * 30, 300) });
      }
      return { ...sprite, element };
    });
    this.#stack();
    [...left].reverse().forEach((old, index, all) => {
      for (const name of ["data-card", "data-step"]) old.element.removeAttribute(name);
      old.element.inert = true;
      const to = this.#destination(old, table, before);
      leave(old.element, old.box, to, to === old.box || old.spot === "w" ? 0 : index * Math.min(45, 600 / all.length));
    });
  }

  /** Puts each pile's elements in order, moving only those that are out of it. */
  #stack() {
    /** @type {Map<string, HTMLElement>} */
    const above = new Map();
    for (const { spot, element } of this.cards.toReversed()) {
      const pile = /** @type {HTMLElement} */ (this.piles.get(spot));
      if (element.parentElement !== pile) pile.insertBefore(element, above.get(spot) ?? null);
      above.set(spot, element);
    }
  }

  /** @type {(sprite: Sprite, old: Shown | undefined) => HTMLElement} */
  #dress(sprite, old) {
    const { code, box, spot, buried, count, squeezed } = sprite;
    const element = old?.element ?? html("button", { class: "card" });
    const look = box.height < box.width * 1.3 ? "tile" : box.width >= BOLD_BELOW ? "full" : squeezed ? "slim" : "bold";
    if (old?.code !== code || element.dataset.look !== look) element.replaceChildren(code ? face(code, look) : "");
    assign(element, "data-look", look);
    assign(element, "data-suit", code?.[1]);
    assign(element, "data-card", !buried && code);
    assign(element, "aria-label", code && cardName(code));
    assign(element, "aria-disabled", !count && "true");
    element.inert = Boolean(buried) || !code;
    if (old?.spot !== spot) element.style.transform = "";
    place(element, box, this.layout?.spots[spot].zone);
    return element;
  }

  /** Where a card that wasn't in sight comes from. @type {(sprite: Sprite, table: Table, before: Table | null) => Box | undefined} */
  #origin({ spot, buried }, table, before) {
    const spots = this.layout?.spots;
    if (buried || spot === "s") return undefined;
    if (!before) return spots?.s.card;
    if (spot === "w") return table.seen.length === before.seen.length ? spots?.s.card : undefined;
    if (spot === "r" || cardsHome(table) < cardsHome(before)) return undefined;
    return table.seen.length < before.seen.length ? spots?.w.card : spots?.r.card;
  }

  /** Where a card goes that is no longer in sight. @type {(old: Shown, table: Table, before: Table | null) => Box} */
  #destination({ spot, place, code, box, count }, table, before) {
    const spots = this.layout?.spots;
    if (!spots || !before || spot[0] === "f") return box;
    if (spot === "w" && table.seen.length === before.seen.length)
      return place < table.waste ? spots.w.card : spots.s.card;
    const home = table.foundations.findIndex(
      ({ suit, height }, index) => suit === code?.[1] && height > before.foundations[index].height,
    );
    return count && home >= 0 ? spots[`f${home}`].card : box;
  }

  /** @param {Marks | null} marks */
  #mark(marks) {
    for (const { spot, place, element } of this.cards) {
      /** @type {(mark: [string, number, ...string[]]) => boolean} */
      const here = (mark) => mark[0] === spot && mark[1] === place;
      element.classList.toggle("marked", Boolean(marks?.cards.some(here)));
      assign(element, "data-step", marks?.steps.find(here)?.[2]);
    }
    for (const [spot, pile] of this.piles) {
      pile.children[1].classList.toggle(
        "marked",
        Boolean(marks?.cards.some((mark) => mark[0] === spot && mark[1] < 0)),
      );
    }
  }

  /** @type {(won: boolean, variant: Variant) => void} */
  #celebrate(won, variant) {
    const shown = this.root.querySelector(".wreath");
    this.root.classList.toggle("won", won);
    if (!won) shown?.remove();
    if (!won || !this.layout) return;
    const [first, last] = [this.layout.spots.t1.zone, this.layout.spots[`t${variant.piles}`].zone];
    const tall = this.root.clientHeight - first.y;
    const across = Math.min(last.x + last.width - first.x, tall) * 0.92;
    const wreath = /** @type {HTMLElement} */ (shown ?? html("div", { class: "wreath", "aria-hidden": "true" }));
    const centre = { x: (first.x + last.x + last.width) / 2, y: first.y + tall / 2 };
    place(wreath, { ...centre, width: 0, height: 0 });
    wreath.style.scale = String(across / 400);
    if (shown) return;
    const codes = [..."SHCD"].flatMap((suit) =>
      [...variant.order].filter((_, at) => at % 2 === 0).map((rank) => rank + suit),
    );
    const cards = codes.map((code) => html("div", { class: "card", "data-suit": code[1] }, face(code, "bold")));
    wreath.append(...cards);
    this.root.append(wreath);
    ring(cards, 150);
  }
}

/** @type {(spot: string, table: Table) => number} */
function sizeOf(spot, table) {
  const index = Number(spot.slice(1));
  if (spot[0] === "t") return table.tableau[index - 1].length;
  if (spot[0] === "f") return table.foundations[index].height;
  return spot === "r" ? table.reserve.count : spot === "w" ? table.waste : table.seen.length - table.waste;
}
