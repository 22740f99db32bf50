// Keeps a slip of the finger from doing anything: the second tap of a double tap, or a tap on what has just appeared.

import { within } from "./dom.js";

const DOUBLE_TAP_MS = 400;
const SAME_PLACE = 28; // pixels
const FRESH_MS = 500;

let last = { x: 0, y: 0, at: -Infinity };

/** Notes a tap that has changed what lies under the finger. @param {MouseEvent} event */
export function noteTap({ clientX, clientY, timeStamp }) {
  last = { x: clientX, y: clientY, at: timeStamp };
}

/** Whether this press is the second half of a double tap on what was noted last. @param {MouseEvent} press */
export function isSecondTap({ clientX, clientY, timeStamp }) {
  return timeStamp - last.at < DOUBLE_TAP_MS && Math.hypot(clientX - last.x, clientY - last.y) < SAME_PLACE;
}

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/** The style sheet makes a fresh element, and all that is in it, ignore the pointer. @type {(element: Element, ms?: number) => void} */
export function ignoreTapsBriefly(element, ms = FRESH_MS) {
  element.classList.add("fresh");
  clearTimeout(timers.get(element));
  timers.set(
    element,
    setTimeout(() => element.classList.remove("fresh"), ms),
  );
}

export function listenToButtons() {
  addEventListener(
    "click",
    (event) => event.detail && within(event, "button") && !within(event, "#felt") && noteTap(event),
    true,
  );

  // While a thumb rests on the screen, most browsers send no click for another finger's tap, so one is sent here.
  /** @type {Map<number, HTMLElement | null>} */
  const pressed = new Map();
  let clickedAt = -Infinity;
  addEventListener("pointerdown", (event) => {
    const second = event.pointerType === "touch" && !event.isPrimary && !within(event, "#felt");
    pressed.set(event.pointerId, second ? within(event, "button, summary") : null);
  });
  addEventListener("pointerup", (event) => {
    const button = pressed.get(event.pointerId);
    pressed.delete(event.pointerId);
    if (!button?.contains(document.elementFromPoint(event.clientX, event.clientY))) return;
    clickedAt = event.timeStamp;
    noteTap(event);
    button.click();
  });
  /** @param {MouseEvent} event */
  const notTwice = (event) => {
    if (!event.detail || event.timeStamp - clickedAt > 100) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", notTwice, true);
}
