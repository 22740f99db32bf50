// Every animation. None runs for a reader who prefers reduced motion.

const still = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(0.2, 0.8, 0.25, 1)";
const FLIGHT_MS = 220;

/**
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} options
 * @returns {Promise<unknown>} settles when it ends or is cut short
 */
function animate(element, frames, options) {
  if (still.matches) return Promise.resolve();
  for (const running of element.getAnimations()) running.cancel();
  const timing = { duration: FLIGHT_MS, easing: EASE, fill: /** @type {const} */ ("backwards"), ...options };
  return element.animate(frames, timing).finished.catch(() => {});
}

/** @type {(from: Box, to: Box) => string} */
const offset = (from, to) => `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;

/**
 * Brings an element that already lies at `to` there from `from`, above the others if it changed piles.
 * @type {(element: Element, from: Box, to: Box, how?: {delay?: number, above?: boolean}) => Promise<unknown>}
 */
export function fly(element, from, to, { delay = 0, above = true } = {}) {
  const zIndex = above ? 5 : "auto";
  return animate(
    element,
    [
      { transform: offset(from, to), zIndex },
      { transform: "none", zIndex },
    ],
    { delay },
  );
}

/** Takes away an element that lies at `from`. @type {(element: Element, from: Box, to: Box, delay: number) => void} */
export function leave(element, from, to, delay) {
  const zIndex = from === to ? "auto" : 4;
  const frames = [{ zIndex }, { opacity: 1, offset: 0.8 }, { transform: offset(to, from), opacity: 0, zIndex }];
  animate(element, frames, { delay, easing: "ease-in-out" }).then(() => element.remove());
}

/** @param {Element} element */
export function turnUp(element) {
  if (!element.getAnimations().length) {
    animate(element, [{ transform: "translateX(50%) scaleX(0)" }, { transform: "none" }], { duration: 180 });
  }
}

/** @param {Element} element */
export function shake(element) {
  const frames = [0, -5, 5, -3, 0].map((x) => ({ transform: `translateX(${x}px)` }));
  animate(element, frames, { duration: 260, easing: "ease-in-out" });
}

/**
 * Fans a win's cards out into a ring, where they stay.
 * @param {HTMLElement[]} cards each lying at the ring's centre
 * @param {number} radius
 */
export function ring(cards, radius) {
  cards.forEach((card, index) => {
    const turn = index / cards.length;
    card.style.transform = `rotate(${turn}turn) translateY(${-radius}px)`;
    const frames = [{ transform: "rotate(0turn) translateY(0)", opacity: 0 }, { opacity: 1, offset: 0.15 }, {}];
    animate(card, frames, { duration: 1100, delay: 750 + 900 * turn });
  });
}
