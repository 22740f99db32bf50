// The cards' faces and the tools' icons. Ranks are drawn too, so that a card needs no font and is the same everywhere.

import { svg } from "./dom.js";

/** Strokes in a box of 20 by 28. @type {Record<string, string>} */
const RANKS = {
  A: "M0 28 10 0l10 28M3.5 20h13",
  2: "M1.5 6C2.5 2 6 0 10 0c5 0 8.3 3 8.3 7.3C18.3 14.5 6 19 1.5 28H19",
  3: "M2 3.5C4 1 7 0 10 0c4.5 0 7.5 2.5 7.5 6.5S14 13 8.5 13c6.5 0 10 2.8 10 7.3S14.5 28 9.5 28C6 28 3 27 1 24.5",
  4: "M15 28V0L0 20h20",
  5: "M17 0H4L2.5 12.5c2-1.2 4.5-1.8 7-1.8 5.5 0 9 3.5 9 8.5S14.5 28 9.5 28C6 28 3 27 1 24.5",
  6: "M16.5 1C15 .3 13.5 0 12 0 4.5 0 1 7 1 17c0 7 3.5 11 9 11 5 0 9-3.5 9-8.7S15.5 11 10.5 11C6 11 2 13.5 1 18",
  7: "M1 0h18L7 28",
  8: "M10 13a7.5 6.5 0 1 1 0-13 7.5 6.5 0 1 1 0 13 9 7.5 0 1 0 0 15 9 7.5 0 1 0 0-15",
  9: "M3.5 27c1.5.7 3 1 4.5 1 7.5 0 11-7 11-17 0-7-3.5-11-9-11C5 0 1 3.5 1 8.7S4.5 17 9.5 17c4.5 0 8.5-2.5 9.5-7",
  T: "M-1 4l5-4v28M20.5 0c-5 0-7.5 5-7.5 14s2.5 14 7.5 14S28 23 28 14 25.5 0 20.5 0",
  J: "M16 0v19.5c0 5.5-3 8.5-7.5 8.5C5.5 28 3 26.5 1.5 24",
  Q: "M11 0C4 0 0 5.5 0 14s4 14 11 14 11-5.5 11-14S18 0 11 0M11 17l12 12",
  K: "M2 0v28M18.5 0 2 17m6.5-6L20 28",
};

/** Shapes in a box of 100 by 100. @type {Record<string, string>} */
const SUITS = {
  H: "M50 24C58-4 100-2 100 32c0 26-34 44-50 68C34 76 0 58 0 32 0-2 42-4 50 24Z",
  D: "M50 0c12 18 26 36 41 50-15 14-29 32-41 50C38 82 24 64 9 50 24 36 38 18 50 0Z",
  S: "M50 0c14 22 46 36 46 60s-31 28-42 11c1 12 5 22 16 29H30c11-7 15-17 16-29C35 88 4 84 4 60S36 22 50 0Z",
  C: "M65 39A23 23 0 1 1 54 67c1 14 5 26 16 33H30c11-7 15-19 16-33a23 23 0 1 1-11-28 23 23 0 1 1 30 0Z",
};

/** A knight for the Jack, and the Queen's and King's own crowns: what is gold, then what is in the suit's colour. */
const COURTS = {
  J: [
    "M27 80c0-16 15-21 20-35-6 5-12 4-17 11-4 5-15 1-15-7l15-27 3-15 9 9c26-2 39 24 35 64ZM21 80h62v13H21Z",
    "M42 16c26-2 39 24 35 64H67c4-30-3-53-25-64ZM33 31a3 3 0 1 0 6 0 3 3 0 0 0-6 0M21 80h62v13H21Z",
  ],
  Q: [
    "M22 78 8 32l22 25V20l13 34 7-40 7 40 13-34v37l22-25-14 46Z",
    "M21 78h58v14H21ZM4 28a4 4 0 1 0 8 0 4 4 0 0 0-8 0M26 16a4 4 0 1 0 8 0 4 4 0 0 0-8 0M46 10a4 4 0 1 0 8 0 4 4 0 0 0-8 0M66 16a4 4 0 1 0 8 0 4 4 0 0 0-8 0M88 28a4 4 0 1 0 8 0 4 4 0 0 0-8 0",
  ],
  K: [
    "M22 78C2 56 6 33 25 33c11 0 20 8 25 19 5-11 14-19 25-19 19 0 23 23 3 45ZM50 78c-14-28-12-50 0-50s14 22 0 50Z",
    "M21 78h58v14H21ZM48 3h4v7h7v4h-7v13h-4V14h-7v-4h7ZM28 46l5 8-5 8-5-8ZM72 46l5 8-5 8-5-8Z",
  ],
};

/** The heights of the pips, from 0 to 1: in each side column, and in the middle. @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [0, 1]],
  3: [[], [0, 0.5, 1]],
  4: [[0, 1], []],
  5: [[0, 1], [0.5]],
  6: [[0, 0.5, 1], []],
  7: [[0, 0.5, 1], [0.25]],
  8: [
    [0, 0.5, 1],
    [0.25, 0.75],
  ],
  9: [[0, 1 / 3, 2 / 3, 1], [0.5]],
  T: [
    [0, 1 / 3, 2 / 3, 1],
    [1 / 6, 5 / 6],
  ],
};

/** Strokes in a box of 24 by 24. @type {Record<string, string>} */
const ICONS = {
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  redo: "m15 4 5 5-5 5m5-5H10a5.5 5.5 0 0 0 0 11h4",
  next: "m5 5 7 7-7 7m8-14 7 7-7 7",
  auto: "M5 4h14M12 21V9m-5 5 5-5 5 5",
  finish: "M5 21V4h14l-3 4.5 3 4.5H5",
  coach: "M10 21h4m-5-4c0-3-3.5-4-3.5-8a6.5 6.5 0 0 1 13 0c0 4-3.5 5-3.5 8Z",
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "m6 6 12 12M18 6 6 18",
  leave: "M10 4H5v16h5m5-12 4 4-4 4m4-4H9",
  fold: "m6 9 6 6 6-6",
  seen: "M3 12s3.5-6.5 9-6.5 9 6.5 9 6.5-3.5 6.5-9 6.5S3 12 3 12Zm6.5 0a2.5 2.5 0 1 0 5 0 2.5 2.5 0 0 0-5 0",
  new: "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2Zm5 6v6m-3-3h6",
  daily: "M4 6h16v14H4Zm4-3v5m8-5v5M4 11h16",
  puzzles: "M4 8h4.5a2.5 2.5 0 1 1 3 0H16v4.5a2.5 2.5 0 1 1 0 3V20H4Z",
  rules: "M12 7C10 5 6 5 3 5.5V19c3-.5 7-.5 9 1.5 2-2 6-2 9-1.5V5.5C18 5 14 5 12 7Zm0 0v13",
  lesson: "m2 9 10-5 10 5-10 5Zm4 2.5V17c3 3 9 3 12 0v-5.5",
  controls: "M3 6h18v12H3Zm4 4h.01M12 10h.01M17 10h.01M8 14h8",
  games: "M4 8h15l-4-4m5 12H5l4 4",
  history: "M3 12a9 9 0 1 0 18 0 9 9 0 0 0-18 0m9-5v5l3 2",
  stats: "M5 20v-8m7 8V4m7 16V9",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M13 7a2 2 0 1 0 4 0 2 2 0 0 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
  sound: "M3 9h4l5-4v14l-5-4H3Zm13 0a4 4 0 0 1 0 6m2.5-9a8 8 0 0 1 0 12",
  muted: "M3 9h4l5-4v14l-5-4H3Zm13 .5 5 5m0-5-5 5",
  start: "M6 5v14M19 5l-9 7 9 7Z",
  back_one: "m15 5-7 7 7 7",
  step: "m9 5 7 7-7 7",
  play: "m7 4 12 8-12 8Z",
  pause: "M8 5v14m8-14v14",
  speed: "M5 19a9 9 0 1 1 14 0m-7-6 4-5",
  again: "M20 4v5h-5m5 0a8.5 8.5 0 1 0 .3 5",
};

/**
 * A large card is `full`. A small card is `bold`, or `slim` or `tight` as its pile closes up.
 * A `tile` has only an index, and a card
 * that shows only its left `edge` has the index there. A `folded` card shows too little to be read, so it is blank.
 * @typedef {"full" | "bold" | "slim" | "tight" | "tile" | "edge" | "fullEdge" | "folded" | "rank"} Look
 */

/** @type {Map<string, Element>} */
const faces = new Map();

/**
 * @param {Code} code
 * @param {Look} look
 */
export function face(code, look) {
  const made = faces.get(code + look) ?? drawFace(code[0], code[1], look);
  faces.set(code + look, made);
  return made.cloneNode(true);
}

/** @param {string} name */
export function icon(name) {
  const outline = svg("path", { d: ICONS[name] });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, outline);
}

/**
 * @param {string} rank
 * @param {string} suit
 * @param {Look} look
 */
function drawFace(rank, suit, look) {
  const parts = {
    tile: () => [numeral(rank, rank === "T" ? 13 : 18, 8, 1.14), pip(suit, 70, 24, 35)],
    bold: () => [numeral(rank, 11, 9, 1), pip(suit, 76, 23, 32), ...emblem(rank, suit)],
    slim: () => [numeral(rank, 11, 5.5, 0.86), pip(suit, 77, 18, 27), ...emblem(rank, suit)],
    tight: () => [numeral(rank, 11, 4.5, 0.7), pip(suit, 78, 14.5, 23), ...emblem(rank, suit)],
    full: () => [numeral(rank, 9, 6.5, 0.62), pip(suit, 83, 15.5, 20), ...fullBody(rank, suit)],
    edge: () => [numeral(rank, rank === "T" ? 8 : 11, 9, 0.9), pip(suit, 21, 56, 28)],
    fullEdge: () => [numeral(rank, 9, 6.5, 0.62), pip(suit, 16, 40, 20)],
    folded: () => [],
    rank: () => [numeral(rank, 30, 42, 2)],
  }[look]();
  const viewBox = look === "tile" ? "0 0 100 48" : "0 0 100 140";
  return svg("svg", { class: `face ${suit ?? ""}`, viewBox, "aria-hidden": "true" }, ...parts);
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function emblem(rank, suit) {
  return rank in COURTS ? court(rank, 50, 91, 78) : [pip(suit, 50, 92, 64)];
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function fullBody(rank, suit) {
  if (rank === "A") return [svg("circle", { class: "frame", cx: 50, cy: 82, r: 37 }), pip(suit, 50, 82, 46)];
  if (rank in COURTS) {
    const frame = svg("rect", { class: "frame", x: 9, y: 34, width: 82, height: 97, rx: 4 });
    return [frame, ...court(rank, 50, 74, 64), pip(suit, 50, 117, 15)];
  }
  const [sides, middle] = PIPS[rank];
  /** @type {(x: number) => (down: number) => Element} */
  const column = (x) => (down) => pip(suit, x, 48 + 72 * down, rank > "7" ? 20 : 23, down > 0.5);
  return [...sides.map(column(28)), ...middle.map(column(50)), ...sides.map(column(72))];
}

/** @type {(rank: string, x: number, y: number, scale: number) => Element} */
const numeral = (rank, x, y, scale) =>
  svg("path", { class: "rank", d: RANKS[rank], transform: `translate(${x} ${y}) scale(${scale})` });

/** @type {(x: number, y: number, size: number) => string} */
const centred = (x, y, size) => `translate(${x} ${y}) scale(${size / 100}) translate(-50 -50)`;

/** @type {(suit: string, x: number, y: number, size: number, turned?: boolean) => Element} */
const pip = (suit, x, y, size, turned = false) =>
  svg("path", { class: "pip", d: SUITS[suit], transform: centred(x, y, turned ? -size : size) });

/** @type {(rank: string, x: number, y: number, size: number) => Element[]} */
const court = (rank, x, y, size) =>
  COURTS[/** @type {keyof typeof COURTS} */ (rank)].map((d, layer) =>
    svg("path", { class: layer ? "trim" : "gilt", d, transform: centred(x, y, size) }),
  );
