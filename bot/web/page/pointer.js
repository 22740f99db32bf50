// Taps and drags, by mouse, finger or pen.

import { html, place, within } from "./dom.js";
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
  /** @type {{id: number, at: number, x: number, y: number, corner: DOMRect, spot?: string, card?: Shown, run?: Shown[], chosen: Shown | null} | null} */
  let press = null;
  /** @type {HTMLElement | undefined} */
  let over;
  let releasedAt = -Infinity;

  /** @param {Event} event */
  const targetOf = (event) => ({
    spot: within(event, "[data-spot]")?.dataset.spot,
    card: view.cards.find(({ element }) => element === within(event, ".card")),
  });

  root.addEventListener("pointerdown", (event) => {
    if (press || event.button) return;
    const corner = root.getBoundingClientRect();
    const [x, y] = [event.clientX - corner.x, event.clientY - corner.y];
    // While cards are in flight, a press means the one that will lie there.
    const flying = root.getAnimations({ subtree: true }).length > 0;
    const card = (flying ? view.cardAt(x, y) : undefined) ?? targetOf(event).card;
    const spot = card?.spot ?? view.spotAt(x, y);
    press = {
      id: event.pointerId,
      at: event.timeStamp,
      x: event.clientX,
      y: event.clientY,
      corner,
      spot,
      card,
      chosen: hand.held,
    };
    if (spot === "w") press.card = hand.topOf("w");
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.id) return;
    const [across, down] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.run && Math.hypot(across, down) > DRAG_FROM && game.playing) {
      const card = view.cards.find(({ element }) => element === press?.card?.element);
      if (!card || !liftOf(card)) return;
      hand.hold(card);
      press.run = view.runFrom(card);
      carry(press.run);
    }
    if (!press.run) return;
    press.run[0].element.style.transform = `translate(${across}px, ${down}px)`;
    const spot = landing(event);
    hover(spot && hand.targets.includes(pileOf(spot)) ? view.piles.get(spot) : undefined);
  });

  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(ending, (event) => {
      if (event.pointerId !== press?.id) return;
      const { run = [], spot, card, chosen, at } = press;
      const done = ending === "pointerup";
      const tapped = Math.hypot(event.clientX - press.x, event.clientY - press.y) < STILL_A_TAP;
      const target = done ? landing(event) : undefined;
      press = null;
      releasedAt = event.timeStamp;
      hover(undefined);
      setDown(run);
      if (run.length && !tapped) hand.drop(target);
      else if (run.length) hand.hold(view.cards.find(({ element }) => element === chosen?.element) ?? null);
      if (done && (tapped || (!run.length && target === spot))) {
        const pressed = view.cards.find(({ element }) => element === card?.element);
        hand.tap(spot, pressed, event.timeStamp - at > LONG_MS);
      }
      for (const { element } of run) slideBack(element);
    });
  }

  // The keyboard and screen readers click without a pointer.
  root.addEventListener("click", (event) => {
    if (event.detail && event.timeStamp - releasedAt < 500) return;
    const { spot, card } = targetOf(event);
    hand.tap(spot, card);
  });
  root.addEventListener("contextmenu", (event) => event.preventDefault());

  /** The pile under the pointer, unless only the one under the middle of the card takes it. @param {PointerEvent} event */
  function landing({ clientX, clientY }) {
    if (!press) return undefined;
    const y = clientY - press.corner.y;
    const box = press.run?.[0].box;
    const under = view.spotAt(clientX - press.corner.x, y);
    const beside = box && view.spotAt(box.x + box.width / 2 + clientX - press.x, y);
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
    const card = view.cards.find((each) => each.element === element);
    const from = element.style.transform && view.boxOf(element);
    element.classList.remove("dragged");
    element.style.transform = "";
    if (card && from) fly(element, from, card.box);
  }
}

/** The first card carries copies of the others, since moving one element a frame costs a fraction of moving each. @param {Shown[]} run */
function carry([first, ...rest]) {
  for (const flight of first.element.getAnimations()) flight.cancel();
  first.element.classList.add("dragged");
  for (const { element, box, code } of rest) {
    const copy = html(
      "span",
      { class: "card copy", "data-suit": code?.[1] ?? "" },
      ...element.cloneNode(true).childNodes,
    );
    place(copy, box, first.box);
    first.element.append(copy);
    element.classList.add("carried");
  }
}

/** Puts the real cards where their copies were. @param {Shown[]} run */
function setDown([first, ...rest]) {
  for (const copy of first?.element.querySelectorAll(".copy") ?? []) copy.remove();
  for (const { element } of rest) {
    element.classList.remove("carried");
    element.style.transform = first.element.style.transform;
  }
}
