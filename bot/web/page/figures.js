// A screen's figure: the review's chart, the table beside the rules, or a picture that the server drew.

import { byId, html, svg } from "./dom.js";
import { readTable } from "./foresee.js";
import { layOut } from "./layout.js";
import { options } from "./options.js";
import { TableView } from "./table.js";
import { say } from "./words.js";

const [WIDTH, HEIGHT] = [440, 220];
const [LEFT, TOP, RIGHT, BOTTOM] = [52, 40, 426, 196]; // of the plot
const FLAG = 26;
const NAME_ROOM = 20;

/** @param {Figure} figure */
export function figureOf({ description, chart, example, picture }) {
  if (example) return exampleOf(readTable(example.table, example.variant), example.variant, description);
  return chart ? chartOf(chart, description) : html("img", { src: picture ?? "", alt: description });
}

/** A small copy of this page's own table, with a name under each kind of pile. @type {(table: Table, variant: Variant, description: string) => HTMLElement} */
function exampleOf(table, variant, description) {
  const width = Math.min(byId("felt").clientWidth - 44, 488);
  const layout = layOut({ variant, width, height: 440, tray: false, mirrored: options.leftHanded });
  for (const [spot, { card, zone }] of Object.entries(layout.spots)) {
    if (spot[0] === "t" || zone.y > layout.spots.s.zone.y + zone.width)
      for (const box of new Set([card, zone])) box.y += NAME_ROOM;
  }
  const view = new TableView(html("div", { "aria-hidden": "true" }));
  view.show(table, variant, layout, { dealt: false, targets: () => [] });
  const names = { s: "s", w: "w", r: "r", f: "foundations", t: "tableau" };
  const bottoms = Object.entries(names).flatMap(([letter, key]) => {
    const slots = Object.entries(layout.spots).flatMap(([spot, { card }]) => (spot[0] === letter ? card : []));
    const boxes = [...slots, ...view.cards.filter(({ spot }) => spot[0] === letter).map(({ box }) => box)];
    if (!boxes.length) return [];
    const [left, right] = [Math.min(...boxes.map(({ x }) => x)), Math.max(...boxes.map((box) => box.x + box.width))];
    const bottom = Math.max(...boxes.map(({ y, height }) => y + height));
    const name = view.root.appendChild(html("span", { class: "name" }, say(key)));
    Object.assign(name.style, { left: `${(left + right) / 2}px`, top: `${bottom + 7}px` });
    return bottom;
  });
  // Nothing here can be played or focused, and nothing may be taken for a pile or a card of the real table.
  for (const part of view.root.querySelectorAll("*")) {
    for (const name of ["data-pile", "data-card"]) part.removeAttribute(name);
    if (part instanceof HTMLButtonElement) part.disabled = true;
  }
  const figure = html("div", { class: "example", role: "img", "aria-label": description }, view.root);
  figure.style.height = `${Math.max(...bottoms) + 2 * NAME_ROOM}px`;
  return figure;
}

/** @type {(chart: Chart, description: string) => HTMLElement} */
function chartOf(chart, description) {
  const { moves, lines } = chart;
  const across = (/** @type {number} */ move) => LEFT + ((RIGHT - LEFT) * move) / moves;
  const up = (/** @type {number} */ chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const [curve, ...undone] = lines.map((line) =>
    line.map(([move, chance]) => `${across(move)},${up(chance)}`).join(" "),
  );
  const [start, end] = [0, -1].map((at) => `${across(lines[0].at(at)?.[0] ?? 0)},${BOTTOM}`);
  const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
  const grid = [0, 0.5, 1].flatMap((chance) => [
    svg("path", { class: "grid", d: `M${LEFT} ${up(chance)}H${RIGHT}` }),
    svg("text", { x: LEFT - 6, y: up(chance) + 4, "text-anchor": "end" }, percent.format(chance)),
  ]);
  const numbered = chart.flags
    .map((flag, index) => ({ ...flag, number: index + 1 }))
    .sort((one, other) => one.move - other.move);
  let head = -Infinity;
  const flags = numbered.map(({ move, kind, number }, index) => {
    head = Math.min(Math.max(across(move), head + FLAG), RIGHT - FLAG * (chart.flags.length - 1 - index));
    return svg(
      "g",
      { class: `flag ${kind}` },
      svg("path", { d: `M${head} 16L${across(move)} ${TOP - 4}V${BOTTOM}` }),
      svg("circle", { cx: head, cy: 14, r: 11 }),
      svg("text", { x: head, y: 18.5, "text-anchor": "middle" }, String(number)),
    );
  });
  const plot = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": description },
    svg("polygon", { class: "area", points: `${start} ${curve} ${end}` }),
    ...grid,
    ...flags,
    ...undone.map((points) => svg("polyline", { class: "curve undone", points })),
    svg("polyline", { class: "curve", points: curve }),
    svg("text", { x: LEFT, y: HEIGHT - 6 }, chart.ends[0]),
    svg("text", { x: RIGHT, y: HEIGHT - 6, "text-anchor": "end" }, chart.ends[1]),
  );
  const kinds = new Map(chart.flags.map(({ kind, name }) => [kind, name]));
  const legend = [...kinds].map(([kind, name]) => html("span", { class: `flag ${kind}` }, name));
  return html("figure", { class: "chart" }, html("h2", {}, chart.title), plot, html("figcaption", {}, ...legend));
}
