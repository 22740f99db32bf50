// Where each pile goes, for a variant in a given space. A spot is one pile: `s`, `w`, `r`, `t1`… and `f0`…
// The size of the cards depends only on the variant and the space, never on the text or the table's state.

const TALL = 1.4; // a card's height, in widths
const WIDEST = 150;
const WASTE_STEP = 0.42; // how much of a covered waste card shows, in widths
const TILE = 27; // the least height of a foundation, where several decks' foundations are stacked
const TRAY_ROW = 31;
const TRAY_HEAD = 66;

/**
 * @typedef {object} Spot
 * @property {Box} card where its first card lies
 * @property {Box} zone all the room that the pile may take
 * @property {{x: number, y: number}} [step] from one card of the waste to the next
 *
 * @typedef {object} Layout
 * @property {Record<string, Spot>} spots
 * @property {Box} tray where the seen stock goes
 * @property {boolean} trayIsAside whether it takes no room from the tableau there
 *
 * @typedef {{variant: Variant, width: number, height: number, tray: boolean, mirrored: boolean}} Room
 */

/** @type {(room: Room) => Layout} */
export function layOut(room) {
  const layout = room.height < 430 && room.width > room.height * 1.3 ? inWings(room) : inRows(room);
  return room.mirrored ? mirror(layout, room.width) : layout;
}

/** The usual table: the stock, waste and foundations in a row, with the reserve and the tableau below. @type {(room: Room) => Layout} */
function inRows({ variant, width, height, tray }) {
  const { piles, reserve } = variant;
  const [margin, pitch] = width < 600 ? [6, 1.08] : [20, 1.16];
  const across = (/** @type {number} */ columns) => (columns - 1) * pitch + 1;
  const reserveBelow = reserve === "open" || (reserve === "closed" && piles <= 5);
  const upper = across(reserve === "closed" && !reserveBelow ? 8 : 7);
  const lower = across(piles + (reserveBelow ? 1.2 : 0));
  const card = size((width - 2 * margin) / lower, height / 5.8);
  const small = size((width - 2 * margin) / upper, card);
  const whole = Math.max(upper * small, lower * card);
  const [left, right, top] = [(width - whole) / 2, (width + whole) / 2, Math.max(8, margin / 2)];
  const homes = { x: right - across(4) * small, y: top, width: across(4) * small };
  const topHeight = Math.max(small * TALL, variant.decks * TILE);
  const y = top + topHeight + Math.max(12, card * 0.2);
  const x = right - across(piles) * card;

  // The seen stock goes under a closed reserve or in the margin if it fits there, and otherwise below the tableau.
  const under = y + card * (TALL + 0.2);
  const asides = [
    { x: left, y: under, width: reserveBelow && reserve === "closed" ? x - left - 16 : 0, height: height - under },
    { x: right + 18, y: top, width: Math.min(left - 30, 380), height: height - top },
  ];
  const aside = asides.find((box) => box.width >= 170);
  const inner = reserve === "open" ? right - x : Math.min(whole, 760);
  const rows = Math.ceil(variant.stock / 3 / Math.max(3, Math.floor(inner / 100)));
  const own = Math.round(Math.min(TRAY_HEAD + rows * TRAY_ROW, height * 0.31));
  const bottom = height - (tray && !aside ? own + 6 : 2);

  /** @type {Record<string, Spot>} */
  const spots = {
    s: single(left, top, small),
    w: waste(left + small * pitch, top, small, { x: WASTE_STEP * small, y: 0 }),
    ...foundations(variant, { ...homes, height: topHeight }, pitch),
    ...tableau(piles, x, y, card, pitch, bottom),
  };
  if (reserveBelow)
    spots.r = single(Math.max(left, x - card * pitch * 1.5), y, card, reserve === "open" ? height - y - 2 : 0);
  else if (reserve === "closed") spots.r = single(homes.x - small * (pitch + 0.05), top, small);
  const below = { x: reserve === "open" ? x : (width - inner) / 2, y: height - own, width: inner, height: own };
  return { spots, tray: aside ?? below, trayIsAside: Boolean(aside) };
}

/** For a phone on its side: the tableau gets the whole height, between the stock and the foundations. @type {(room: Room) => Layout} */
function inWings({ variant, width, height }) {
  const { piles, reserve, decks } = variant;
  const [pitch, top, gap] = [1.08, 10, 0.22];
  const reserveBeside = reserve === "open" || (reserve === "closed" && piles <= 5);
  const inTwoRows = decks === 1 && piles > 5;
  const before = (piles + (reserveBeside ? 2 : 1)) * pitch + (reserveBeside ? 3 : 2) * gap;
  const wing = inTwoRows ? 1 + pitch : piles > 5 ? 3.2 : 3.6;
  const card = size((width - 12) / (before + wing), height / (reserve === "closed" && !reserveBeside ? 5.7 : 4.5));
  const wingWidth = Math.min(width - 12 - before * card, inTwoRows ? wing * card : 4.3 * card);
  const left = (width - before * card - wingWidth) / 2;
  const row = card * (TALL + 0.12);
  const x = left + before * card;
  const home = inTwoRows ? Math.min(card, height / 6.4) : wingWidth / (3 * pitch + 1);
  const homes = { x, y: top, width: wingWidth, height: inTwoRows ? home * (2 * TALL + 0.08) : home * TALL };
  if (decks > 1) homes.height = Math.max(homes.height, decks * TILE);

  /** @type {Record<string, Spot>} */
  const spots = {
    s: single(left, top, card),
    w: waste(left, top + row, card, { x: 0, y: WASTE_STEP * card }),
    ...tableau(piles, x - (piles * pitch + gap) * card, top, card, pitch, height - 2),
    ...(inTwoRows ? twoByTwo(homes, home, pitch) : foundations(variant, homes, pitch)),
  };
  if (reserveBeside)
    spots.r = single(left + card * (pitch + gap), top, card, reserve === "open" ? height - top - 2 : 0);
  else if (reserve === "closed") spots.r = single(left, top + 2 * row + 2 * WASTE_STEP * card, card);
  const y = top + homes.height + 8;
  return { spots, tray: { x, y, width: wingWidth, height: height - y }, trayIsAside: true };
}

/** The left-handed table. The tableau moves as a whole, so that its piles keep their order. @type {(layout: Layout, width: number) => Layout} */
function mirror(layout, width) {
  const piles = Object.entries(layout.spots).flatMap(([spot, { zone }]) => (spot[0] === "t" ? zone : []));
  const last = piles[piles.length - 1];
  const spots = Object.entries(layout.spots).map(([spot, own]) => {
    const by = spot[0] === "t" ? width - piles[0].x - last.x - last.width : width - 2 * own.zone.x - own.zone.width;
    const shifted = (/** @type {Box} */ box) => ({ ...box, x: Math.round(box.x + by) });
    return [spot, { ...own, card: shifted(own.card), zone: shifted(own.zone) }];
  });
  const tray = { ...layout.tray, x: width - layout.tray.x - layout.tray.width };
  return { ...layout, spots: Object.fromEntries(spots), tray };
}

/** @param {number[]} limits */
const size = (...limits) => Math.max(20, Math.floor(Math.min(WIDEST, ...limits)));

/** @type {(x: number, y: number, width: number, height?: number) => Spot} */
function single(x, y, width, height = 0) {
  const card = { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(width * TALL) };
  return { card, zone: { ...card, height: Math.max(card.height, Math.floor(height)) } };
}

/** @type {(x: number, y: number, width: number, by: {x: number, y: number}) => Spot} */
function waste(x, y, width, by) {
  const { card } = single(x, y, width);
  const step = { x: Math.round(by.x), y: Math.round(by.y) };
  return { card, step, zone: { ...card, width: card.width + 2 * step.x, height: card.height + 2 * step.y } };
}

/** @type {(piles: number, x: number, y: number, width: number, pitch: number, bottom: number) => Record<string, Spot>} */
function tableau(piles, x, y, width, pitch, bottom) {
  const spot = (/** @type {number} */ pile) => single(x + pile * pitch * width, y, width, bottom - y);
  return Object.fromEntries(Array.from({ length: piles }, (_, pile) => [`t${pile + 1}`, spot(pile)]));
}

/** A column for each suit and a row for each deck. With several decks, each foundation is a low tile. @type {(variant: Variant, box: Box, pitch: number) => Record<string, Spot>} */
function foundations({ decks }, box, pitch) {
  const width = box.width / (3 * pitch + 1);
  const gap = Math.max(3, width * 0.05);
  const height = Math.round((box.height + gap) / decks - gap);
  const spots = Array.from({ length: 4 * decks }, (_, index) => {
    const [x, y] = [box.x + Math.floor(index / decks) * pitch * width, box.y + (index % decks) * (height + gap)];
    const card = { ...single(x, y, width).card, height };
    return [`f${index}`, { card, zone: card }];
  });
  return Object.fromEntries(spots);
}

/** @type {(box: Box, width: number, pitch: number) => Record<string, Spot>} */
function twoByTwo(box, width, pitch) {
  const left = box.x + (box.width - (1 + pitch) * width) / 2;
  const spot = (/** @type {number} */ index) =>
    single(left + (index % 2) * pitch * width, box.y + Math.floor(index / 2) * (TALL + 0.08) * width, width);
  return Object.fromEntries([0, 1, 2, 3].map((index) => [`f${index}`, spot(index)]));
}
