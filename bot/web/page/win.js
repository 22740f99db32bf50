// A win: the cards spring from the foundations into a ring around the result, with one clear next step below.

import { face } from "./art.js";
import { controlOf, row } from "./controls.js";
import { byId, html } from "./dom.js";
import { animate } from "./motion.js";
import { clockText, paragraphs } from "./prose.js";
import { sound } from "./sound.js";
import { ignoreTapsBriefly } from "./taps.js";
import { say } from "./words.js";

const IN_THE_RING = 28;
const CONFETTI = 44;
const DEAF_MS = 1200; // a tap that was meant for Finish or the last card must not skip the win

/**
 * @param {Answer} answer
 * @param {Board} board
 * @param {(command: string) => void} send
 * @param {boolean} justNow false for an old win that is opened again
 */
export function showWin({ text, offers }, { variant, score = "", clock }, send, justNow) {
  const cards = Array.from({ length: IN_THE_RING }, (_, index) => {
    const code = variant.order[2 * Math.floor(index / 4)] + "SHCD"[index % 4];
    const card = html("div", { class: "card", "data-suit": code[1] }, face(code, "bold"));
    card.style.transform = `rotate(${index / IN_THE_RING}turn) translateY(-205%)`;
    return card;
  });
  const time = clock && clock.ms >= 1000 ? [html("p", {}, clockText(clock.ms))] : [];
  const result = html(
    "div",
    { class: "result" },
    html("h2", { tabindex: -1 }, say("won")),
    html("p", {}, score),
    ...time,
  );
  const [next, ...others] = offers.map((offer) => controlOf(offer, send));
  const wheel = html("div", { class: "wheel", "aria-hidden": "true" }, ...cards);
  const words = html("div", { class: "prose" }, ...paragraphs(text));
  const onward = html(
    "div",
    { class: "onward" },
    words,
    html("div", { class: "controls next" }, next ?? ""),
    row(others),
  );
  const root = byId("win");
  root.replaceChildren(html("div", { class: "ring" }, wheel, result), onward);
  root.hidden = false;
  document.body.classList.add("won");
  ignoreTapsBriefly(onward, DEAF_MS);
  if (!justNow) return;

  sound("win");
  cards.forEach((card, index) => {
    const gathered = { transform: "rotate(0turn) translateY(-420%)", opacity: 0 };
    const frames = [gathered, { opacity: 1, offset: 0.15 }, { transform: card.style.transform }];
    animate(card, frames, { duration: 900, delay: (700 * index) / IN_THE_RING });
  });
  animate(wheel, [{ transform: "rotate(-1turn)" }, { transform: "none" }], { duration: 5000 });
  animate(result, [{ transform: "scale(0.3)", opacity: 0 }, {}], { duration: 700, delay: 500 });
  animate(onward, [{ opacity: 0 }, {}], { duration: 600, delay: DEAF_MS - 300 });
  throwConfetti(root);
}

export function hideWin() {
  byId("win").hidden = true;
  byId("win").replaceChildren();
  document.body.classList.remove("won");
}

/** @param {HTMLElement} root */
function throwConfetti(root) {
  const { clientWidth: width, clientHeight: height } = root;
  for (let index = 0; index < CONFETTI; index++) {
    const piece = root.appendChild(html("i", { class: "confetti", "aria-hidden": "true" }));
    const [across, up, spin] = [
      (Math.random() - 0.5) * width,
      (0.45 + Math.random() * 0.5) * height,
      Math.random() * 6,
    ];
    const frames = [
      { transform: "translate(0, 0) rotate(0turn)", easing: "ease-out" },
      { transform: `translate(${across * 0.7}px, ${-up}px) rotate(${spin / 3}turn)`, offset: 0.3, easing: "ease-in" },
      { transform: `translate(${across}px, 30px) rotate(${spin}turn)` },
    ];
    const timing = { duration: 2200 + Math.random() * 1200, delay: 400 + Math.random() * 500, easing: "linear" };
    animate(piece, frames, timing).then(() => piece.remove());
  }
}
