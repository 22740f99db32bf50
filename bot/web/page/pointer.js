// Taps and drags on the table, by mouse, finger or pen.

import { cardPressed, pileDroppedOn } from "./aim.js";
import { within } from "./dom.js";
import { fly } from "./motion.js";
import { liftOf, pileOf } from "./scene.js";
import { isSecondTap, noteTap } from "./taps.js";

const DRAG_FROM = 4; // pixels
const STILL_A_TAP = 10;
const LONG_MS = 600;

/** @typedef {import("./table.js").Shown} Shown */

/**
 * @typedef {object} Press
 * @property {PointerEvent} start
 * @property {{x: number, y: number}} point where it began, on the table
 * @property {number} farthest how far it has been from there
 * @property {Shown | null} chosen the card that was already picked up
 * @property {string} [spot]
 * @property {Shown} [card]
 * @property {boolean} spreads it began on the folded part of a pile, and so only opens the fold
 * @property {Shown[]} [run] the cards that are being dragged
 */

export class Pointer {
  /** @type {Press | null} */ #press = null;
  #releasedAt = -Infinity;

  /** @param {import("./hand.js").Hand} hand */
  constructor(hand) {
    this.hand = hand;
    this.view = hand.view;
    const { root } = hand.view;
    root.addEventListener("pointerdown", (event) => this.#down(event));
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#up(event));
    addEventListener("pointercancel", ({ pointerId }) => pointerId === this.#press?.start.pointerId && this.cancel());
    for (const change of ["blur", "orientationchange"]) addEventListener(change, () => this.cancel());
    root.addEventListener("contextmenu", (event) => event.preventDefault());
    // The keyboard and screen readers click without a pointer.
    root.addEventListener("click", (event) => {
      if (event.detail && event.timeStamp - this.#releasedAt < 500) return;
      hand.tap(within(event, "[data-spot]")?.dataset.spot, this.view.cardOf(within(event, ".card")));
    });
  }

  get dragging() {
    return Boolean(this.#press?.run);
  }

  /** Puts dragged cards back where they came from, as when the phone is turned. */
  cancel() {
    const run = this.#press?.run ?? [];
    this.#press = null;
    if (run.length) this.hand.hold(null);
    this.#putDown(run);
  }

  /** A new press replaces one that isn't dragging, so a resting thumb holds nothing up. @param {PointerEvent} event */
  #down(event) {
    const { view, hand } = this;
    if (event.button || (this.dragging && event.pointerId !== this.#press?.start.pointerId)) return;
    const corner = view.root.getBoundingClientRect();
    const point = { x: event.clientX - corner.x, y: event.clientY - corner.y };
    // While cards are in flight, a press means the card that will lie there.
    const under = cardPressed(view.cards, point, (card) => hand.canMove(card));
    const spot = under?.spot ?? view.spotAt(point);
    const card = spot === "w" ? hand.topOf("w") : under;
    if (!card && spot !== "s" && !event.isPrimary && this.#press?.card) return; // a thumb coming to rest
    const spreads = card?.look === "folded" && !hand.targets.includes(card.spot);
    this.cancel();
    this.#press = { start: event, point, farthest: 0, spot, card, spreads, chosen: hand.held };
    if (spreads) hand.spread(card);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { view, hand } = this;
    const press = this.#press;
    if (event.pointerId !== press?.start.pointerId) return;
    const [across, down] = [event.clientX - press.start.clientX, event.clientY - press.start.clientY];
    press.farthest = Math.max(press.farthest, Math.hypot(across, down));
    if (!press.run && !press.spreads && press.farthest > DRAG_FROM && hand.free) {
      const card = view.cardOf(press.card?.element);
      if (!card || !liftOf(card)) return;
      hand.hold(card);
      press.run = view.runFrom(card);
      for (const { element } of press.run) element.classList.add("dragged");
    }
    if (!press.run) return;
    // Only an important style outranks a flight that hasn't ended.
    const offset = `translate(${across}px, ${down}px)`;
    for (const { element } of press.run) element.style.setProperty("transform", offset, "important");
    hand.hover(this.#landing(press, event));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const { view, hand } = this;
    const press = this.#press;
    this.#releasedAt = event.timeStamp;
    if (event.pointerId !== press?.start.pointerId) return;
    const { run = [], spot, card, chosen, start } = press;
    const tapped = press.farthest < STILL_A_TAP || (spot === "s" && view.spotAt(this.#pointOf(press, event)) === "s");
    this.#press = null;
    if (run.length && !tapped) hand.drop(this.#landing(press, event));
    else if (run.length) hand.hold(view.cardOf(chosen?.element) ?? null);
    if (tapped && !press.spreads && !isSecondTap(start)) {
      const long = event.timeStamp - start.timeStamp > LONG_MS;
      if (hand.tap(spot, view.cardOf(card?.element), long)) noteTap(event);
    }
    this.#putDown(run);
  }

  /** @type {(press: Press, event: PointerEvent) => {x: number, y: number}} */
  #pointOf({ point, start }, { clientX, clientY }) {
    return { x: point.x + clientX - start.clientX, y: point.y + clientY - start.clientY };
  }

  /** @type {(press: Press, event: PointerEvent) => string | undefined} */
  #landing(press, event) {
    const [{ box, spot }] = press.run ?? [];
    const [now, start] = [this.#pointOf(press, event), press.point];
    return pileDroppedOn(this.view.layout?.spots ?? {}, {
      box: { ...box, x: box.x + now.x - start.x, y: box.y + now.y - start.y },
      grip: start.y - box.y,
      from: pileOf(spot),
      targets: this.hand.targets,
    });
  }

  /** A card that was played is already on its way, and has no offset left. The others slide back. @param {Shown[]} run */
  #putDown(run) {
    this.hand.hover(undefined);
    for (const { element } of run) {
      const card = this.view.cardOf(element);
      const from = element.style.transform && this.view.boxOf(element);
      element.classList.remove("dragged");
      element.style.transform = "";
      if (card && from) fly(element, from, card.box);
    }
  }
}
