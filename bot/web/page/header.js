// The line above the table: the game, who is playing, the cards home and the clock.

import { byId } from "./dom.js";
import { cardsHome } from "./foresee.js";
import { options } from "./options.js";
import { clockText, paragraphs, tickCountdowns } from "./prose.js";
import { say } from "./words.js";

export class Header {
  /** @type {Board | null} */ #board = null;
  #since = 0;

  constructor() {
    setInterval(() => this.#tick(), 500);
  }

  /** @type {(board: Board, table: Table) => void} */
  show(board, table) {
    if (board !== this.#board) {
      [this.#board, this.#since] = [board, Date.now()];
      byId("facts").textContent = board.facts;
      byId("heading").replaceChildren(...paragraphs(board.heading).flatMap((line) => [...line.childNodes]));
    }
    const [home, cards] = [cardsHome(table), 52 * board.variant.decks];
    byId("home").textContent = say("home", { home, cards });
    byId("progress").style.transform = `scaleX(${home / cards})`;
    this.#tick();
  }

  /** The clock shows the time that is scored, so it stops where the server counts a pause. A race's always shows. */
  #tick() {
    const { clock, countdown, status } = this.#board ?? {};
    const played = clock && options.clock ? clockText(clock.ms + Math.min(Date.now() - this.#since, clock.runs)) : "";
    const text = countdown && status === "playing" ? clockText(countdown.ms - Date.now() + this.#since) : played;
    if (byId("clock").textContent !== text) byId("clock").textContent = text;
    byId("clock").classList.toggle("counting-down", Boolean(countdown));
    tickCountdowns();
  }
}
