// The game as this page knows it: the server's last table, and the steps that are still on their way to it, in order.

import { bearsOut, foresee, homeOf, indexOf } from "./foresee.js";
import { keep, kept } from "./storage.js";

const SAVED = "steps";
const MOST_UNDOS_FORESEEN = 50;

/**
 * @typedef {object} Listener
 * @property {() => void} changed the table to show is a different one
 * @property {(answer: Answer, step: Step) => void} answered
 * @property {(error: unknown) => void} failed
 */

export class Game {
  /** @type {Board | null} */ board = null;
  /** @type {Anchor | null} */ anchor = null;
  /** What to show: the server's table, after the waiting steps. @type {Table | null} */ table = null;
  /** @type {Step[]} */ #steps = [];
  /** @type {import("./foresee.js").Line | null} */ #line = null;
  #sending = false;

  /**
   * @param {(step: Step, sending: () => void) => Promise<Answer>} send keeps trying until there is an answer
   * @param {Listener} listener
   */
  constructor(send, listener) {
    this.send = send;
    this.listener = listener;
  }

  get idle() {
    return !this.#steps.length;
  }

  get playing() {
    return this.board?.status === "playing";
  }

  /** Sends what a reload left waiting, and then opens the table. @param {string} command */
  open(command) {
    this.#steps = kept("sessionStorage", SAVED) ?? [];
    this.play({ command, anchor: null });
  }

  /** @param {Step} step */
  play(step) {
    this.#steps.push(step);
    this.#show();
    if (!this.#sending) this.#sendAll().catch(this.listener.failed);
  }

  /** @param {number} draws */
  draw(draws) {
    this.play({ command: draws > 1 ? `draw x${draws}` : "draw", draws: this.table?.seen.length && draws });
  }

  /**
   * One that isn't among the card's targets is sent all the same, for the server's reason, but the cards stay.
   * @param {Lift} lift
   * @param {string} to
   */
  move({ from, card, count }, to) {
    const move = { from, card, count, to };
    const command = [from, card, to, from[0] === "t" && to[0] === "t" ? count : ""].join(" ").trim();
    const unsure = !this.settled && to[0] === "t" && !this.table?.tableau[indexOf(to)].at(-1);
    this.play(unsure || this.targets(move).includes(to) ? { command, move } : { command });
  }

  /** Where a card can go. @param {Lift} lift */
  targets(lift) {
    if (!this.settled) return this.guess(lift);
    const own = ({ from, card, count } = lift) => from === lift.from && card === lift.card && count === lift.count;
    return this.board?.moves.filter(own).map((move) => move.to) ?? [];
  }

  /** The same, for a table whose legal moves haven't come yet: what the server said that each card takes. @param {Lift} lift */
  guess({ from, card, count }) {
    const { board, table } = this;
    if (!board || !table) return [];
    const home = count === 1 && from !== "f" && homeOf(table, card, board.variant) >= 0;
    const piles = table.tableau.map((pile, index) => ({ name: `t${index + 1}`, top: pile.at(-1) }));
    const takes = (/** @type {string} */ top) => board.variant.takes[top]?.includes(card);
    const taking = piles.filter(
      ({ name, top }) => name !== from && (top === undefined ? from === "w" : top && takes(top)),
    );
    return [...(home ? ["f"] : []), ...taking.map(({ name }) => name)];
  }

  /** Whether the table on show is the server's own. */
  get settled() {
    return this.table === this.board?.table;
  }

  #save() {
    keep("sessionStorage", SAVED, this.#steps);
  }

  #show() {
    const { board } = this;
    this.#save();
    if (!board || !this.#line) return;
    this.table = this.#steps.reduce((line, step) => foresee(line, step, board.variant), this.#line).table;
    this.listener.changed();
  }

  async #sendAll() {
    this.#sending = true;
    while (this.#steps.length) {
      const [step] = this.#steps;
      if (step.anchor === undefined) step.anchor = this.anchor;
      step.foreseen ??= this.#after(step)?.table;
      const answer = await this.send(step, () => {
        step.tries = (step.tries ?? 0) + 1;
        this.#save();
      });
      this.#steps.shift();
      this.listener.answered(this.#accept(answer, step), step);
      this.#show();
    }
    this.#sending = false;
  }

  /** Null if the page can't tell what the step will do. @param {Step} step */
  #after(step) {
    const line = this.board && this.#line && foresee(this.#line, step, this.board.variant);
    return line === this.#line ? null : line;
  }

  /** Returns the answer as the player should hear it. @type {(answer: Answer, step: Step) => Answer} */
  #accept(answer, step) {
    const { board, anchor } = answer;
    const ahead = anchor && anchor[0] === step.anchor?.[0] ? anchor[1] - step.anchor[1] : null;
    const asForeseen = board && ahead === 1 && bearsOut(board.table, step.foreseen ?? null);
    // If an earlier try was played and only its answer was lost, this one is refused as out of date.
    const landed = !answer.ok && asForeseen && (step.tries ?? 0) > 1;
    const failed = !answer.ok && !landed && (step.foreseen || step.move || step.draws || (board && ahead !== 0));
    const switched = board && this.anchor && ahead === null && `${anchor}` !== `${this.anchor}`;
    if (failed || switched) {
      // The moves behind it were aimed at a table that never came about.
      this.#steps = this.#steps.filter((later) => later.anchor !== undefined);
    }
    if (board) {
      const { past = [], future = [] } = (ahead === 0 ? this.#line : asForeseen && this.#after(step)) || {};
      this.#line = { table: board.table, past: past.slice(-MOST_UNDOS_FORESEEN), future };
      [this.board, this.anchor] = [board, anchor];
    } else if (!this.board) this.anchor = step.anchor ?? null; // after a reload, the steps behind it are for that table
    return landed ? { ...answer, ok: true, text: afterFirstLine(answer.text) } : answer;
  }
}

/** @param {Span[]} spans */
function afterFirstLine(spans) {
  const at = spans.findIndex(({ text }) => text.includes("\n"));
  return at < 0 ? [] : [{ ...spans[at], text: spans[at].text.replace(/^.*\n/, "") }, ...spans.slice(at + 1)];
}
