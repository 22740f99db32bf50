// A screen's figure: the review's chart from its numbers, and any other as the picture that the server drew.

import { html, svg } from "./dom.js";

const [WIDTH, HEIGHT] = [440, 220];
const [LEFT, TOP, RIGHT, BOTTOM] = [44, 40, 426, 196]; // of the plot
const FLAG = 26;

/** @param {Figure} figure */
export function figureOf({ description, chart, picture }) {
  if (!chart) return html("img", { src: picture ?? "", alt: description });
  const moves = Math.max(1, chart.points[chart.points.length - 1][0]);
  const across = (/** @type {number} */ move) => LEFT + ((RIGHT - LEFT) * move) / moves;
  const up = (/** @type {number} */ chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const curve = chart.points.map(([move, chance]) => `${across(move)},${up(chance)}`).join(" ");
  const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
  const grid = [0, 0.5, 1].flatMap((chance) => [
    svg("path", { class: "grid", d: `M${LEFT} ${up(chance)}H${RIGHT}` }),
    svg("text", { x: LEFT - 6, y: up(chance) + 4, "text-anchor": "end" }, percent.format(chance)),
  ]);
  let head = -Infinity;
  const flags = chart.flags.map(({ move, kind }, index) => {
    head = Math.min(Math.max(across(move), head + FLAG), RIGHT - FLAG * (chart.flags.length - 1 - index));
    return svg(
      "g",
      { class: `flag ${kind}` },
      svg("path", { d: `M${head} 16L${across(move)} ${TOP - 4}V${BOTTOM}` }),
      svg("circle", { cx: head, cy: 14, r: 11 }),
      svg("text", { x: head, y: 18.5, "text-anchor": "middle" }, String(index + 1)),
    );
  });
  const plot = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": description },
    svg("polygon", { class: "area", points: `${LEFT},${BOTTOM} ${curve} ${RIGHT},${BOTTOM}` }),
    ...grid,
    ...flags,
    svg("polyline", { class: "curve", points: curve }),
    svg("text", { x: LEFT, y: HEIGHT - 6 }, chart.ends[0]),
    svg("text", { x: RIGHT, y: HEIGHT - 6, "text-anchor": "end" }, chart.ends[1]),
  );
  const kinds = new Map(chart.flags.map(({ kind, name }) => [kind, name]));
  const legend = [...kinds].map(([kind, name]) => html("span", { class: `flag ${kind}` }, name));
  return html("figure", { class: "chart" }, html("h2", {}, chart.title), plot, html("figcaption", {}, ...legend));
}
