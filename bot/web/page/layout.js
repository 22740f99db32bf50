// Where everything goes, for a variant in a given space. A spot is a pile: `s`, `w`, `r`, `t1`… and `f0`…

const TALL = 1.4; // a card's height, in widths
const PITCH = 1.1; // from one pile to the next
const LABEL = 17; // the room above a pile for its name
const MARGIN = 8;
const WIDEST = 136;
const FINGER = 42; // a card that is still easy to hit
const NOTE = 50; // the height of a short one
const SLIM = 0.31; // of a card's width: what its smaller index needs
const TRAY_ROW = 29;
const TRAY_HEAD = 24;
export const BOLD_BELOW = 76; // narrower cards show one large suit instead of pips

/**
 * @typedef {object} Spot
 * @property {Box} card where its first card lies
 * @property {Box} zone what counts as the pile, for a drop
 *
 * @typedef {{spots: Record<string, Spot>, tray: Box}} Layout
 * @typedef {{width: number, height: number, steady: number}} Space `steady` counts the note's height in, so it doesn't change with it
 * @typedef {Space & {variant: Variant, tray: boolean, longest: number}} Room
 */

/** How much of a covered card must show for it to be read. @param {number} width */
export const strip = (width) => Math.round(width * (width < BOLD_BELOW ? 0.44 : 0.32));

/**
 * @param {Room} room
 * @returns {Layout}
 */
export function layOut(room) {
  if (room.width > room.steady * 1.1) return sideways(room);
  return room.variant.piles <= 5 ? upright(room) : uprightAndWide(room);
}

/**
 * The tops of a pile's cards. A long pile closes up from the middle: the cards at its ends are the ones that move.
 * @param {Spot} spot
 * @param {number} count
 */
export function fan({ card, zone }, count) {
  const [full, room] = [strip(card.width), zone.y + zone.height - card.y - card.height];
  const even = Math.min(card.width < BOLD_BELOW ? full * 1.2 : full, room / Math.max(1, count - 1));
  const slim = card.width * SLIM;
  const ends = even < slim && room > slim * 2 + count * 4 ? slim : even;
  const middle = (room - 2 * ends) / (count - 3);
  let y = card.y;
  return Array.from({ length: count }, (_, place) => {
    if (place) y += ends === even || place === 1 || place === count - 1 ? ends : middle;
    return Math.round(y);
  });
}

/** The reserve, stock and waste down the left, beside the foundations and the tableau. @param {Room} room */
function upright(room) {
  const { variant } = room;
  const across = (variant.piles + 1) * PITCH + 0.05;
  // Cards shrink a little before a long pile is squeezed or the seen stock is cut off, as a puzzle's would be.
  const free = room.height - 2 * LABEL - 8 - (room.tray ? TRAY_HEAD + 3 * TRAY_ROW + 10 : 0);
  const legible = Math.max(FINGER, free / (2 * TALL + 0.08 + (room.longest - 1) * SLIM));
  const width = size((room.width - 2 * MARGIN) / across, handWidth(room.height + 12, 3), room.steady / 7.5, legible);
  const left = (room.width - across * width) / 2;
  const [right, top] = [left + (PITCH + 0.15) * width, LABEL + 4];
  const below = trayBelow(room, 0, top + row(width), width);
  const clear = handWidth(room.steady - NOTE - below.height, 3) >= width;
  const tray =
    clear && below.y > top + 3 * row(width) + strip(width)
      ? below
      : trayBelow(room, right - 8, top + row(width), width);
  const spots = {
    ...hand(left, top, width, 1),
    ...foundations(variant, { x: right, y: top, width: (variant.piles * PITCH - 0.1) * width, height: width * TALL }),
    ...tableau(variant, right, top + row(width), width, tray.y),
  };
  return { spots, tray };
}

/** The stock, waste and reserve beside the foundations, above a tableau that needs the whole width. @param {Room} room */
function uprightAndWide(room) {
  const { variant } = room;
  const across = variant.piles * PITCH - 0.1;
  const width = size((room.width - MARGIN) / across, room.steady / 10);
  const [left, whole] = [(room.width - across * width) / 2, across * width];
  const [large, top] = [Math.floor(whole * 0.145), LABEL + 4];
  const height = Math.round(large * TALL) + 2 * strip(large);
  const tray = trayBelow(room, 0, top + height + LABEL + 5, width);
  const spots = {
    s: single(left, top, large),
    w: single(left + large * PITCH, top, large, height),
    r: single(left + large * PITCH * 2, top, large),
    ...foundations(variant, { x: left + whole * 0.505, y: top, width: whole * 0.495, height }),
    ...tableau(variant, left, top + height + LABEL + 5, width, tray.y),
  };
  return { spots, tray };
}

/** The tableau at full height, with the hand on its left and the foundations and seen stock on its right. @param {Room} room */
function sideways(room) {
  const { variant } = room;
  const side = variant.decks > 1 ? 4.6 : 4;
  const inCards = (/** @type {number} */ columns) => (variant.piles + columns) * PITCH + 0.55;
  const widest = (/** @type {number} */ columns) => (room.width - 3 * MARGIN) / (inCards(columns) + side);
  const columns = widest(2) > handWidth(room.steady - 3 * NOTE, 3) && variant.decks === 1 ? 2 : 1;
  const width = size(widest(columns), handWidth(room.height, 4 - columns));
  const before = inCards(columns) * width;
  const sideWidth = Math.min(Math.max(side * width, 300), room.width - 3 * MARGIN - before);
  const left = (room.width - before - sideWidth) / 2;
  const [x, top] = [left + before, LABEL + (room.height > 500 ? 14 : 3)];
  const rows = (variant.decks * (TALL + 0.1) - 0.1) * Math.min(width, sideWidth / (4 * PITCH - 0.1));
  const height = Math.round(Math.min(rows, (room.height - top) * (room.tray ? 0.36 : 0.95)));
  const spots = {
    ...hand(left, top, width, columns),
    ...tableau(variant, left + (columns * PITCH + 0.25) * width, top, width, room.height),
    ...foundations(variant, { x, y: top, width: sideWidth, height }),
  };
  const y = top + height + Math.max(MARGIN, width * 0.15);
  return { spots, tray: { x, y, width: sideWidth, height: room.tray ? room.height - y - 4 : 0 } };
}

/** @param {number[]} limits */
const size = (...limits) => Math.max(24, Math.floor(Math.min(WIDEST, ...limits)));

/** The widest card with which `hand` fits this height, in so many rows. @type {(height: number, rows: number) => number} */
const handWidth = (height, rows) => (height - rows * LABEL - 20) / (rows * (TALL + 0.08) + (height > 520 ? 0.7 : 0.88));

/**
 * @param {Room} room
 * @param {number} left
 * @param {number} tableauTop
 * @param {number} card its width
 */
function trayBelow({ variant, width, height, steady, tray, longest }, left, tableauTop, card) {
  const inner = Math.min(width - left - MARGIN, 760);
  const rows = Math.ceil(variant.stock / 3 / Math.max(3, Math.floor(inner / 140)));
  const free = height - tableauTop - card * TALL;
  const spare = free - (longest - 1) * card * SLIM; // the longest pile stays legible, if it can
  const needed = Math.min(TRAY_HEAD + rows * TRAY_ROW + 6, steady * 0.26, Math.max(spare, TRAY_HEAD + 2 * TRAY_ROW));
  const own = tray ? Math.round(needed) : 0;
  return { x: (left + width - inner) / 2, y: height - own, width: inner, height: own };
}

/** @type {(x: number, y: number, width: number, height?: number) => Spot} */
function single(x, y, width, height = 0) {
  const card = { x: Math.round(x), y: Math.round(y), width, height: Math.round(width * TALL) };
  return { card, zone: { ...card, height: Math.max(card.height, Math.round(height)) } };
}

/** From one row of cards to the next. @param {number} width */
const row = (width) => Math.round(width * (TALL + 0.08)) + LABEL;

/** In two columns, the reserve stands beside the stock. @type {(x: number, y: number, width: number, columns: number) => Record<string, Spot>} */
function hand(x, y, width, columns) {
  const stock = columns > 1 ? y : y + row(width);
  return {
    r: single(x + (columns - 1) * PITCH * width, y, width),
    s: single(x, stock, width),
    w: single(x, stock + row(width), width, width * TALL + 2 * strip(width)),
  };
}

/** @type {(variant: Variant, x: number, y: number, width: number, bottom: number) => Record<string, Spot>} */
function tableau({ piles }, x, y, width, bottom) {
  return Object.fromEntries(
    Array.from({ length: piles }, (_, pile) => [
      `t${pile + 1}`,
      single(x + pile * PITCH * width, y, width, bottom - y - 4),
    ]),
  );
}

/** A column for each suit and a row for each deck. @type {(variant: Variant, box: Box) => Record<string, Spot>} */
function foundations({ decks }, box) {
  const fullWidth = box.width / (4 * PITCH - 0.1);
  const gap = Math.max(3, fullWidth * 0.08);
  const height = Math.round(Math.min(fullWidth * TALL, (box.height + gap) / decks - gap));
  const width = Math.round(height > fullWidth * 0.9 ? height / TALL : fullWidth); // a whole card, or else a tile
  return Object.fromEntries(
    Array.from({ length: 4 * decks }, (_, index) => {
      const x = Math.round(box.x + Math.floor(index / decks) * PITCH * fullWidth + (fullWidth - width) / 2);
      const card = { x, y: Math.round(box.y + (index % decks) * (height + gap)), width, height };
      return [`f${index}`, { card, zone: card }];
    }),
  );
}
