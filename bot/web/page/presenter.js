// Decides where each answer of the server's is shown: in the note, in a sheet, as a passing reason, or as a win.

import { controlOf, row } from "./controls.js";
import { assign, html } from "./dom.js";
import { figureOf } from "./figures.js";
import { cardsHome } from "./foresee.js";
import { tell } from "./note.js";
import { Plan, pointingOf } from "./plan.js";
import { paragraphs } from "./prose.js";
import { keep, kept } from "./storage.js";
import { hideWin, showWin } from "./win.js";
import { cardName, say } from "./words.js";

/** @typedef {Pick<Answer, "text" | "offers">} Said */

export class Presenter {
  player = "";
  /** What the coach said with the plan that is on the table. @type {Said} */ #advice = { text: [], offers: [] };
  /** @type {string[]} */ #tops = [];

  /**
   * @param {import("./game.js").Game} game
   * @param {{stage: import("./stage.js").Stage, sheet: import("./sheet.js").Sheet, menus: import("./menus.js").Menus}} parts
   */
  constructor(game, { stage, sheet, menus }) {
    this.game = game;
    this.stage = stage;
    this.note = stage.note;
    this.sheet = sheet;
    this.menus = menus;
  }

  /** The page has sheets of its own for choosing a game and for settings. @type {import("./game.js").Game["command"]} */
  press(command, how) {
    if (command === "settings") this.menus.settings();
    else if (command === "variants") this.menus.newGame();
    else this.game.command(command, how);
  }

  /** `dropped` counts the moves that the page had shown, and that didn't stand. @type {(answer: Answer, step: Step, dropped: number) => void} */
  present(answer, step, dropped) {
    const { board, offers, figure, asks } = answer;
    const refused = !answer.ok && !board && !offers.length;
    // One move that slides straight back needs only its reason. Anything more is a loss, and must not be missed.
    const lost = dropped > 1 || (dropped && (!refused || step.tries !== 1));
    /** @type {Span[]} */
    const text = lost
      ? [{ text: `${say("dropped", { number: dropped })}\n`, style: "bold" }, ...answer.text]
      : answer.text;
    if (refused && (lost || step.fromSheet)) this.sheet.explain(paragraphs(text));
    else if (refused) this.note.explain(text);
    else if (board && !asks) {
      if (step.fromSheet) this.sheet.close();
      this.#presentTable({ ...answer, text }, board, step);
    } else {
      /** @param {string} command */
      const send = (command) => this.press(command, { version: answer.version, fromSheet: true });
      const prose = html("div", { class: "prose" }, ...(figure ? [figureOf(figure)] : []), ...paragraphs(text));
      this.sheet.open("", prose, row(offers.map((offer) => controlOf(offer, send))));
    }
  }

  /** @type {(answer: Answer, board: Board, step: Step) => void} */
  #presentTable(answer, board, step) {
    for (const name of ["deck", "contrast", "stock"])
      assign(document.documentElement, `data-${name}`, board.settings[name]);
    this.menus.more = answer.more;
    const won = board.status === "over" && cardsHome(board.table) === 52 * board.variant.decks;
    if (won) showWin(answer, board, (command) => this.press(command), answer.version?.[0] === step.version?.[0]);
    else hideWin();
    const { text, offers } = won
      ? { text: [], offers: [] }
      : this.#withPlan(this.#recalled(answer, board, step), board);
    this.note.show(board.teaches ? [...text, ...gestureFor(board)] : text, offers);

    const { reserve, seen, waste } = board.table;
    const tops = Object.entries({ r: reserve.at(-1), w: seen[waste - 1] }).flatMap(([pile, card]) =>
      card ? `${say(pile)}: ${cardName(card)}.` : [],
    );
    tell([answer.spoken, ...tops.filter((top) => !this.#tops.includes(top))].join(" "));
    this.#tops = tops;
  }

  /**
   * A table that is opened again, as after a reload, comes without what was said about it, such as the offer of the
   * lesson. So that is saved here.
   * @type {(answer: Answer, board: Board, step: Step) => Said & Pick<Board, "plan">}
   */
  #recalled({ text, offers }, { stamp, plan }, step) {
    const key = `note ${this.player}`;
    const saved = step.kind === "refresh" && !text.length && kept("localStorage", key);
    const said = saved?.stamp === stamp ? saved : { text, offers, plan, stamp };
    keep("localStorage", key, said);
    return said;
  }

  /** The coach's words stay for as long as the player follows its plan. @type {(said: Said & Pick<Board, "plan">, board: Board) => Said} */
  #withPlan(said, { table, variant }) {
    const { stage } = this;
    if (said.plan) [stage.plan, this.#advice] = [new Plan(said.plan, table, variant), said];
    const done = stage.plan?.progress(table) ?? -1;
    if (said.plan || done < 0 || said.text.length) return said;
    // Part of the way through a plan, only the buttons that play the rest of it still apply.
    const offers = this.#advice.offers.filter(
      (each) => !done || ("command" in each && each.command.startsWith("follow")),
    );
    return { text: this.#advice.text, offers: offers.length ? offers : said.offers };
  }
}

/** How to make the lesson's move by hand. @type {(board: Board) => Span[]} */
function gestureFor(board) {
  const { move } = pointingOf(board);
  const key = !move ? "tap_stock" : move.from === "s" ? "tap_seen" : move.to === "f" ? "tap_card" : "drag_card";
  return [{ text: `\n${say(key)}`, style: "bold" }];
}
