// Taps and drags, by mouse, finger or pen.

import { within } from "./dom.js";
import { fly } from "./motion.js";
import { liftOf, pileOf } from "./scene.js";

const DRAG_FROM = 4; // pixels
const STILL_A_TAP = 10;
const LONG_MS = 600;

/** @typedef {import("./table.js").Shown} Shown */

/** @param {import("./hand.js").Hand} hand */
export function listenToPointer(hand) {
  const { view, game } = hand;
  const { root } = view;
  /** @type {{start: PointerEvent, corner: DOMRect, spot?: string, card?: Shown, run?: Shown[], chosen: Shown | null} | null} */
  let press = null;
  /** @type {HTMLElement | undefined} */
  let over;
  let releasedAt = -Infinity;

  root.addEventListener("pointerdown", (event) => {
    if (press || event.button) return;
    const corner = root.getBoundingClientRect();
    const [x, y] = [event.clientX - corner.x, event.clientY - corner.y];
    // While cards are in flight, a press means the one that will lie there.
    const under = view.cardAt(x, y) ?? view.cardOf(within(event, ".card")); // or a finger's near miss
    const spot = under?.spot ?? view.spotAt(x, y);
    const card = spot === "w" ? hand.topOf("w") : under;
    press = { start: event, corner, spot, card, chosen: hand.held };
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.start.pointerId) return;
    const [across, down] = [event.clientX - press.start.clientX, event.clientY - press.start.clientY];
    if (!press.run && Math.hypot(across, down) > DRAG_FROM && game.playing) {
      const card = view.cardOf(press.card?.element);
      if (!card || !liftOf(card)) return;
      hand.hold(card);
      press.run = view.runFrom(card);
      for (const { element } of press.run) element.classList.add("dragged");
    }
    if (!press.run) return;
    const offset = `translate(${across}px, ${down}px)`;
    // Only an important style outranks a flight that hasn't ended.
    for (const { element } of press.run) element.style.setProperty("transform", offset, "important");
    const spot = landing(event);
    hover(spot && hand.targets.includes(pileOf(spot)) ? view.piles.get(spot) : undefined);
  });

  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(ending, (event) => {
      if (event.pointerId !== press?.start.pointerId) return;
      const { run = [], spot, card, chosen, start } = press;
      const done = ending === "pointerup";
      const tapped = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < STILL_A_TAP;
      const target = done ? landing(event) : undefined;
      press = null;
      releasedAt = event.timeStamp;
      hover(undefined);
      if (run.length && !tapped) hand.drop(target);
      else if (run.length) hand.hold(view.cardOf(chosen?.element) ?? null);
      const long = event.timeStamp - start.timeStamp > LONG_MS;
      if (done && (tapped || (!run.length && target === spot))) hand.tap(spot, view.cardOf(card?.element), long);
      for (const { element } of run) slideBack(element);
    });
  }

  // The keyboard and screen readers click without a pointer.
  root.addEventListener("click", (event) => {
    if (event.detail && event.timeStamp - releasedAt < 500) return;
    hand.tap(within(event, "[data-spot]")?.dataset.spot, view.cardOf(within(event, ".card")));
  });
  root.addEventListener("contextmenu", (event) => event.preventDefault());

  /** The pile under the pointer, unless only the one under the middle of the card takes it. @param {PointerEvent} event */
  function landing({ clientX, clientY }) {
    if (!press) return undefined;
    const y = clientY - press.corner.y;
    const box = press.run?.[0].box;
    const under = view.spotAt(clientX - press.corner.x, y);
    const beside = box && view.spotAt(box.x + box.width / 2 + clientX - press.start.clientX, y);
    return [under, beside].find((spot) => spot && hand.targets.includes(pileOf(spot))) ?? under;
  }

  /** @param {HTMLElement | undefined} pile */
  function hover(pile) {
    if (pile === over) return;
    over?.classList.remove("over");
    pile?.classList.add("over");
    over = pile;
  }

  /** A card that was played is already on its way, and has no offset left. @param {HTMLElement} element */
  function slideBack(element) {
    const card = view.cardOf(element);
    const from = element.style.transform && view.boxOf(element);
    element.classList.remove("dragged");
    element.style.transform = "";
    if (card && from) fly(element, from, card.box);
  }
}
