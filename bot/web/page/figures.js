// A screen's figure: the review's chart from its numbers, and any other as the picture that the server drew.

import { html, svg } from "./dom.js";

const [WIDTH, HEIGHT] = [440, 220];
const [LEFT, TOP, RIGHT, BOTTOM] = [52, 40, 426, 196]; // of the plot
const FLAG = 26;

/** @param {Figure} figure */
export function figureOf({ description, chart, picture }) {
  if (!chart) return html("img", { src: picture ?? "", alt: description });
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
