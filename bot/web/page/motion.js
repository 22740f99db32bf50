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
export function turnUp(element) {
  if (reducedMotion.matches) return;
  const left = (/** @type {Animation} */ { effect, currentTime }) =>
    Number(effect?.getComputedTiming().endTime) - Number(currentTime);
  const delay = Math.max(0, ...element.getAnimations().map(left));
  const flat = { transform: "translate(0, 0) scale(1, 1)" };
  const edgeOn = { transform: "translate(50%, -4%) scale(0, 1.08)" };
  element.animate([flat, edgeOn, flat], { delay, duration: TURN_MS, easing: "ease-in-out" });
  const back = element.appendChild(html("span", { class: "back" }));
  animate(back, [{ opacity: 1 }, { opacity: 1 }], { duration: delay + TURN_MS / 2 }).then(() => back.remove());
}

/** @param {Element} element */
export function shake(element) {
  const frames = [0, -5, 5, -3, 0].map((x) => ({ transform: `translateX(${x}px)` }));
  animate(element, frames, { duration: 260, easing: "ease-in-out" });
}
