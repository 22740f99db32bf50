// Draws everything that is on the felt for the table of the moment: cards, marks, the arrow and the seen stock.

import { overlap } from "./aim.js";
import { drawArrow } from "./arrow.js";
import { byId } from "./dom.js";
import { cardsHome } from "./foresee.js";
import { layOut } from "./layout.js";
import { options } from "./options.js";
import { pointingOf } from "./plan.js";
import { sound } from "./sound.js";

export class Stage {
  /** @type {import("./plan.js").Plan | null} */ plan = null;
  /** The next drawing deals the cards. */
  dealing = false;
  space = { width: 0, height: 0 };
  /** @type {Table | null} */ #drawn = null;

  /**
   * @param {import("./hand.js").Hand} hand
   * @param {import("./tray.js").Tray} tray
   * @param {import("./note.js").Note} note
   */
  constructor(hand, tray, note) {
    this.hand = hand;
    this.tray = tray;
    this.note = note;
  }

  /** @type {(board: Board, table: Table) => void} */
  draw(board, table) {
    const { hand, tray, note, dealing: dealt } = this;
    const { game, view } = hand;
    const { variant } = board;
    const room = { ...this.space, variant, mirrored: options.leftHanded };
    const showsTray = tray.update(board, table, layOut({ ...room, tray: false }).trayIsAside);
    const layout = layOut({ ...room, tray: showsTray });
    const own = table === game.table;
    view.show(table, variant, layout, { dealt, targets: (lift) => (own ? game.targets(lift) : []) });
    hand.refresh();

    const pointing = (own && this.plan?.pointing(table)) || (table === board.table ? pointingOf(board) : null);
    view.mark(pointing?.marks ?? null);
    drawArrow(byId("arrow"), view, pointing, { table, variant });

    const cards = view.cards.map(({ box }) => box);
    const trayBox = clearOfNote(layout, note.box, cards);
    tray.show(trayBox, layout.trayIsAside, pointing?.marks ?? null);
    note.keepClearOf(showsTray ? [...cards, view.boxOf(tray.root)] : cards);

    this.#playSound(table, variant);
    [this.#drawn, this.dealing] = [table, false];
    byId("felt").dataset.status = board.status;
  }

  /** @type {(table: Table, variant: Variant) => void} */
  #playSound(table, variant) {
    const before = this.#drawn;
    const sizes = (/** @type {Table} */ { tableau, reserve }) =>
      [...tableau, reserve].map((pile) => pile.length).join();
    if (this.dealing || !before) sound("deal");
    else if (cardsHome(table) > cardsHome(before)) sound("home", cardsHome(table) / (52 * variant.decks));
    else if (sizes(table) !== sizes(before)) sound("move");
    else if (table.waste !== before.waste) sound("draw");
  }
}

/** The seen stock makes way for a tall note, as far as the cards leave it room. @type {(layout: import("./layout.js").Layout, note: Box, cards: Box[]) => Box} */
function clearOfNote({ tray, trayIsAside }, note, cards) {
  if (!overlap(tray, note)) return tray;
  if (trayIsAside) return { ...tray, height: Math.max(Math.min(100, tray.height), note.y - 6 - tray.y) };
  const lowest = Math.max(...cards.map(({ y, height }) => y + height));
  return { ...tray, y: Math.min(tray.y, Math.max(note.y - tray.height, lowest + 12) - 6) };
}
