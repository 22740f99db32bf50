// Playing without a pointer: Tab and the arrows move about, Enter taps, and the move language's letters are shortcuts.

import { within } from "./dom.js";
import { liftOf } from "./scene.js";

/** @type {Record<string, string>} */
const COMMANDS = { n: "next", a: "auto", u: "undo", z: "undo", y: "redo", c: "coach" };
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 };

/** On a keyboard with another alphabet, a key counts as the Latin letter in its place. @param {KeyboardEvent} event */
export const keyOf = ({ key, code }) => (key > "~" ? code.replace("Key", "") : key).toLowerCase();

export class Keyboard {
  /** @type {string | undefined} */ #spot; // where the focus is, for when its card moves away

  /**
   * @param {import("./hand.js").Hand} hand
   * @param {() => void} showKeys
   */
  constructor(hand, showKeys) {
    this.hand = hand;
    this.view = hand.view;
    addEventListener("focusin", (event) => {
      this.#spot = within(event, "[data-spot]")?.dataset.spot;
    });
    addEventListener("pointerdown", () => {
      this.#spot = undefined;
    });
    addEventListener("keydown", (event) => {
      if (within(event, "dialog") || event.altKey) return;
      if (event.key === "?") showKeys();
      else if (this.#press(event)) event.preventDefault();
    });
  }

  /** After a redrawing: one stop for Tab in each pile, and the focus stays in the pile where it was. */
  refresh() {
    for (const [spot, pile] of this.view.piles) {
      const stops = this.#stops(spot);
      for (const stop of stops) stop.tabIndex = stop === stops.at(-1) && (spot[0] !== "f" || spot === "f0") ? 0 : -1;
      const focused = document.activeElement;
      const lost = focused === document.body || (pile.contains(focused) && !stops.some((stop) => stop === focused));
      if (spot === this.#spot && lost) stops.at(-1)?.focus();
    }
  }

  /** Whether the key meant anything. @param {KeyboardEvent} event */
  #press(event) {
    const { hand } = this;
    const key = keyOf(event);
    if (event.ctrlKey || event.metaKey) {
      if (key === "z" || key === "y") hand.game.play({ command: key === "y" || event.shiftKey ? "redo" : "undo" });
      return key === "z" || key === "y";
    }
    if (event.key in ARROWS) return this.#step(event);
    if (!hand.game.playing || event.repeat) return false;
    const spot = { w: "w", r: "r", f: "f0" }[key] ?? `t${key}`;
    if (key === "escape") hand.hold(null);
    else if (key === "d" || key === "s") hand.tap("s", undefined);
    else if (key in COMMANDS) hand.game.play({ command: COMMANDS[key] });
    else if (key === " " && within(event, "[data-card]")) this.#pickUp(event);
    else if (this.view.piles.has(spot)) this.#name(spot);
    else return false;
    return true;
  }

  /** Unlike Enter, this never plays the card by itself. @param {KeyboardEvent} event */
  #pickUp(event) {
    const card = this.view.cardOf(event.target);
    if (this.hand.held) this.hand.drop(card?.spot);
    else if (card && liftOf(card)) this.hand.choose(card);
  }

  /** As when typing: the first pile named is the source, and the second takes whichever run of it fits. @param {string} spot */
  #name(spot) {
    const { hand } = this;
    const { held } = hand;
    const top = hand.topOf(spot);
    this.#stops(spot).at(-1)?.focus();
    if (held) {
      const to = spot === "f0" ? "f" : spot;
      const fitting = this.view.cards.find((card) => {
        const lift = card.spot === held.spot && liftOf(card);
        return lift && hand.game.targets(lift).includes(to);
      });
      if (fitting && !hand.targets.includes(to)) hand.hold(fitting);
      hand.drop(spot);
    } else if (top && liftOf(top) && spot !== "f0") hand.choose(top);
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const spot = within(event, "[data-spot]")?.dataset.spot;
    const spots = [...this.view.piles.keys()];
    const by = ARROWS[event.key];
    if (!spot && event.target !== document.body) return false;
    if (!spot) this.#stops("s")[0].focus();
    else if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      this.#stops(spots.at((spots.indexOf(spot) + by) % spots.length) ?? spot)
        .at(-1)
        ?.focus();
    } else {
      const stops = this.#stops(spot);
      stops[stops.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + by]?.focus();
    }
    return true;
  }

  /** What can take the focus in a pile, from its bottom. A pile whose card is still turning up has nothing. @param {string} spot */
  #stops(spot) {
    const buttons = this.view.piles.get(spot)?.querySelectorAll("button") ?? [];
    return [...buttons].filter((button) => !button.inert);
  }
}
