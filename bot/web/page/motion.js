// Every animation of a card. None runs for a reader who prefers reduced motion.

import { html } from "./dom.js";

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(0.2, 0.8, 0.25, 1)";
const FLIGHT_MS = 240;
const TURN_MS = 220;

/**
 * Resolves when the animation ends or is cut short.
 * @type {(element: Element, frames: Keyframe[], options: KeyframeAnimationOptions) => Promise<unknown>}
 */
export function animate(element, frames, options) {
  if (reducedMotion.matches) return Promise.resolve();
  for (const running of element.getAnimations()) running.cancel();
  const timing = { duration: FLIGHT_MS, easing: EASE, fill: /** @type {const} */ ("backwards"), ...options };
  return element.animate(frames, timing).finished.catch(() => {});
}

/** @type {(from: Box, to: Box) => string} */
const offset = (from, to) => `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;

/**
 * Brings an element that already lies at `to` there from `from`, above the others if it has changed piles.
 * @type {(element: Element, from: Box, to: Box, how?: {delay?: number, above?: boolean}) => Promise<unknown>}
 */
export function fly(element, from, to, { delay = 0, above = true } = {}) {
  const zIndex = above ? 5 : "auto";
  const start = { transform: offset(from, to), zIndex };
  return animate(element, [start, { transform: "none", zIndex }], { delay });
}

/** Takes away an element that lies at `from`. @type {(element: Element, from: Box, to: Box) => void} */
export function leave(element, from, to) {
  const frames = [{}, { opacity: 1, offset: 0.8 }, { transform: offset(to, from), opacity: 0 }];
  animate(element, frames, { easing: "ease-in-out" }).then(() => element.remove());
}

/** Shows a card's back until it has landed, and then turns it over. @param {Element} element */
export async function turnUp(element) {
  if (reducedMotion.matches) return;
  const back = element.appendChild(html("span", { class: "back" }));
  const landed = await Promise.allSettled(element.getAnimations().map((flight) => flight.finished));
  if (landed.every(({ status }) => status === "fulfilled")) {
    const edgeOn = { transform: "translate(50%, -4%) scale(0, 1.08)" };
    const flat = { transform: "translate(0, 0) scale(1, 1)" };
    animate(back, [{ opacity: 1 }, { opacity: 0 }], { duration: TURN_MS, easing: "steps(2, jump-none)" });
    await animate(element, [flat, edgeOn, flat], { duration: TURN_MS, easing: "ease-in-out" });
  }
  back.remove();
}

/** @param {Element} element */
export function shake(element) {
  const frames = [0, -5, 5, -3, 0].map((x) => ({ transform: `translateX(${x}px)` }));
  animate(element, frames, { duration: 260, easing: "ease-in-out" });
}
