// The arrow on the table that shows the next move of a plan, a hint or the lesson.

import { html, svg } from "./dom.js";
import { endOf, startOf } from "./plan.js";
import { cardText, withCards } from "./prose.js";

/**
 * @param {HTMLElement} root
 * @param {import("./table.js").TableView} view
 * @param {import("./plan.js").Pointing | null} pointing
 * @param {{table: Table, variant: Variant}} game
 */
export function drawArrow(root, view, pointing, { table, variant }) {
  const { move, draws = 0 } = pointing ?? {};
  if (!move || !view.layout) return root.replaceChildren();
  const { spots } = view.layout;
  const middleOf = (/** @type {[string, number]} */ [spot, place]) => {
    const card = view.cards.find((each) => each.spot === spot && each.place === place);
    const { x, y, width, height } = card?.box ?? spots[spot].card;
    return { x: x + width / 2, y: y + (card?.shows ? card.shows * 0.8 : height * 0.62) };
  };
  const fromStock = draws > 0 || move.from === "s";
  const from = middleOf(fromStock ? ["s", 0] : startOf(table, move, variant));
  const to = middleOf(endOf(table, move, variant));
  // It sags a little, so that it passes under the ranks of the cards between its ends.
  const bend = { x: (from.x + to.x) / 2, y: Math.max(from.y, to.y) + Math.abs(from.x - to.x) * 0.16 };
  if (Math.abs(from.x - to.x) < 40) [bend.x, bend.y] = [bend.x + 24, (from.y + to.y) / 2];
  const angle = Math.atan2(to.y - bend.y, to.x - bend.x);
  const barb = (/** @type {number} */ turn) =>
    `${to.x - 13 * Math.cos(angle + turn)} ${to.y - 13 * Math.sin(angle + turn)}`;
  const d = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}M${barb(0.55)}L${to.x} ${to.y} ${barb(-0.55)}`;
  const lines = ["edge", "line"].map((part) => svg("path", { class: part, d }));
  root.replaceChildren(svg("svg", {}, ...lines, svg("circle", { cx: from.x, cy: from.y, r: 5 })));
  if (!fromStock) return;
  // The card is still in the stock, so a tag names it, with the number of draws that it takes.
  const tag = html("span", { class: "tag" }, draws ? `${draws}× ` : "", ...withCards(cardText(move.card)));
  Object.assign(tag.style, { left: `${Math.min(Math.max(from.x, 36), root.clientWidth - 36)}px`, top: `${from.y}px` });
  root.append(tag);
}
