// Playing without a pointer: Tab and the arrows move about, Enter taps, and the move language's letters are shortcuts.

import { within } from "./dom.js";
import { liftOf } from "./scene.js";

/** @type {Record<string, string>} */
const TOOLS = { n: "next", a: "auto", u: "undo", z: "undo", y: "redo", c: "coach" };
/** @type {Record<string, number>} */
export const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 };

/**
 * Digits go by their place, because French keyboards need Shift for them. So do the keys of another alphabet.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code }) {
  if (code.startsWith("Digit")) return code.slice(-1);
  return (key > "~" ? code.replace("Key", "") : key).toLowerCase();
}

export class Keyboard {
  /** The pile that had the focus last, to come back to when the focused element goes away. */
  #spot = "s";

  /**
   * @param {import("./hand.js").Hand} hand
   * @param {{useTool: (command: string) => void, showKeys: () => void}} page
   */
  constructor(hand, page) {
    this.hand = hand;
    this.view = hand.view;
    this.page = page;
    addEventListener("focusin", (event) => {
      this.#spot = within(event, "[data-spot]")?.dataset.spot ?? this.#spot;
      const card = this.view.cardOf(event.target);
      if (card?.look === "folded" && this.#inUse) hand.spread(card);
    });
    addEventListener("pointerdown", () => document.body.classList.remove("keyboard"), true);
    addEventListener("keydown", (event) => {
      document.body.classList.add("keyboard");
      if (within(event, "dialog, input, #cover") || event.altKey || event.defaultPrevented) return;
      if (event.key === "?") page.showKeys();
      else if (this.#press(event)) event.preventDefault();
    });
  }

  get #inUse() {
    return document.body.classList.contains("keyboard");
  }

  /** After any change to the page: Tab gets one stop in each pile, and a focus that was lost comes back. */
  refresh() {
    for (const spot of this.view.piles.keys()) {
      const stops = this.#stops(spot);
      for (const stop of stops) stop.tabIndex = stop === stops.at(-1) && (spot[0] !== "f" || spot === "f0") ? 0 : -1;
    }
    const focused = document.activeElement;
    const pile = focused?.closest("#table [data-spot]");
    const left = pile && !this.#stops(this.#spot).some((stop) => stop === focused);
    const gone = focused === document.body || focused?.matches(":disabled") || !focused?.getClientRects().length;
    if (!this.#inUse || !(left || gone) || document.querySelector("dialog[open]")) return;
    const next = document.querySelector("#win:not([hidden]) h2");
    if (next instanceof HTMLElement) next.focus();
    else if (this.#stops(this.#spot).length || this.hand.game.idle) this.#focus(this.#spot); // or a card is turning up
  }

  /** Returns whether the key meant anything. @param {KeyboardEvent} event */
  #press(event) {
    const { hand, page } = this;
    const key = keyOf(event);
    if (event.ctrlKey || event.metaKey) {
      if (key === "z" || key === "y") page.useTool(key === "y" || event.shiftKey ? "redo" : "undo");
      return key === "z" || key === "y";
    }
    if (event.key in ARROWS) return this.#step(event);
    if (event.repeat) return key === "enter" || key === " "; // a key held down would play the next card too
    if (!hand.game.playing) return false;
    const spot = { w: "w", r: "r", f: "f0" }[key] ?? `t${key}`;
    if (key === "escape") hand.hold(null);
    else if (key === "d" || key === "s") hand.tap("s", undefined);
    else if (key in TOOLS) page.useTool(TOOLS[key]);
    else if (key === " " && within(event, "[data-card]")) this.#pickUp(event);
    else if (this.view.piles.has(spot)) this.#name(spot);
    else return false;
    return true;
  }

  /** Unlike Enter, Space never plays the card by itself. @param {KeyboardEvent} event */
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
    this.#focus(spot);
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

  /** Among buttons, left and right go from one to the next. Any other arrow off the table leads back to it. @param {KeyboardEvent} event */
  #step(event) {
    const spot = within(event, "[data-spot]")?.dataset.spot;
    const [by, sideways] = [ARROWS[event.key], event.key === "ArrowLeft" || event.key === "ArrowRight"];
    const group = within(event, "#win") ?? (sideways && within(event, "#note, #tools"));
    const spots = [...this.view.piles.keys()];
    if (group) focusNext(group, by);
    else if (!spot) this.#focus(this.#spot);
    else if (sideways) this.#focus(spots.at((spots.indexOf(spot) + by) % spots.length) ?? spot);
    else {
      const stops = this.#stops(spot);
      stops[stops.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + by]?.focus();
    }
    return true;
  }

  /** @param {string} spot */
  #focus(spot) {
    (this.#stops(spot).at(-1) ?? this.#stops("s").at(-1))?.focus();
  }

  /** What can take the focus in a pile, from its bottom. @param {string} spot */
  #stops(spot) {
    return [...(this.view.piles.get(spot)?.querySelectorAll("button") ?? [])].filter((button) => !button.disabled);
  }
}

/** Moves the focus to the next or previous control of a group. @type {(group: Element, by: number) => void} */
export function focusNext(group, by) {
  const all = /** @type {HTMLElement[]} */ ([...group.querySelectorAll("button:enabled, summary, input")]);
  const shown = all.filter((each) => each.getClientRects().length && !each.matches("details:not([open]) > * *"));
  const at = shown.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  shown.at(at < 0 ? Math.min(0, by) : (at + by) % shown.length)?.focus();
}
