// The game as this page knows it: the server's last table, and the steps that are still on their way there, in order.

import { Backlog } from "./backlog.js";
import { agree, canDraw, foresee, likelyTargets, uncovers } from "./foresee.js";

const MOST_UNDOS_FORESEEN = 50;

/** @typedef {import("./foresee.js").Line} Line */

/**
 * @typedef {object} Listener
 * @property {() => void} changed the table to show may be a different one
 * @property {(answer: Answer, step: Step, dropped: number) => void} answered `dropped` counts shown moves that didn't stand
 * @property {() => void} unsent a command was given up, because the server couldn't be reached
 * @property {(error: unknown) => void} failed
 */

export class Game {
  /** @type {Board | null} */ board = null;
  /** @type {GameVersion | null} */ version = null;
  /** What to show: the server's table, after the waiting moves. @type {Table | null} */ table = null;
  /** @type {Action[]} */ tools = [];
  online = true;
  /** @type {Step[]} */ #steps = [];
  /** @type {Line | null} */ #line = null;
  /** @type {Backlog | null} */ #backlog = null;
  #sending = false;

  /**
   * @param {(step: Step, sending: () => void) => Promise<Answer | null>} send resolves with null if it gave up
   * @param {Listener} listener
   */
  constructor(send, listener) {
    this.send = send;
    this.listener = listener;
  }

  get idle() {
    return !this.#steps.length;
  }

  /** A command is under way, and a move made now would be aimed at a table that is about to change. */
  get busy() {
    return this.#steps.some((step) => step.kind === "command");
  }

  get playing() {
    return this.board?.status === "playing";
  }

  /** Whether the table on show is the server's own. */
  get settled() {
    return this.table === this.board?.table;
  }

  /** Sends the moves that a closed tab left waiting, and then opens the table. @param {Login} login */
  open({ player, opens }) {
    this.#backlog = new Backlog(player, () => {
      this.#steps = [];
      this.refresh();
    });
    this.#steps = this.#backlog.adopt();
    this.refresh(opens);
  }

  /** Without a command, it fetches the table that the player last had before them. */
  refresh(command = "") {
    this.#add({ kind: "refresh", command, version: null });
  }

  /** Commands that were waiting behind moves are given up, since moves made after them would be aimed wrongly. @param {boolean} online */
  setOnline(online) {
    this.online = online;
    const waiting = this.#steps.filter((step) => step.tries || step.kind === "move" || step.kind === "refresh");
    if (online || waiting.length === this.#steps.length) return;
    this.#steps = waiting;
    this.listener.unsent();
  }

  /** Whether a tool of the bar would work at this moment. @param {string} command */
  can(command) {
    const tool = this.tools.find((each) => each.command === command);
    if (!tool || !this.playing) return false;
    return this.#showsAtOnce(command) || (this.online && (tool.enabled || (command === "undo" && !this.settled)));
  }

  /**
   * @param {string} command
   * @param {Pick<Step, "version" | "fromSheet">} how without a version, it acts on the table as that then is
   */
  command(command, how = {}) {
    const last = this.#steps.at(-1);
    if (command === "undo" && !this.online && last && !last.tries && (last.move || last.draws)) {
      this.#steps.pop();
      this.#show();
    } else if (this.#showsAtOnce(command)) this.#add({ kind: "move", command });
    else if (!this.online) this.listener.unsent();
    else if (!this.busy || command === "undo") this.#add({ kind: "command", command, ...how });
  }

  /** The refresh behind it brings the table in the new colours or language. @param {string} command */
  changeSetting(command) {
    this.#add({ kind: "setting", command, version: null });
    this.refresh();
  }

  /** @param {number} draws */
  draw(draws) {
    if (!this.table || !canDraw(this.table)) this.askWhyNot("draw");
    else this.#add({ kind: "move", command: draws > 1 ? `draw x${draws}` : "draw", draws });
  }

  /** @type {(lift: Lift, to: string) => void} */
  move({ from, card, count }, to) {
    const move = { from, card, count, to };
    const command = [from, card, to, from[0] === "t" && to[0] === "t" ? count : ""].join(" ").trim();
    if (this.targets(move).includes(to)) this.#add({ kind: "move", command, move });
    else this.askWhyNot(command);
  }

  /** Sends a move that the server has not listed as legal, for the sake of its reason. @param {string} command */
  askWhyNot(command) {
    if (this.online && this.settled) this.#add({ kind: "question", command });
  }

  /** Where a card can go. @param {Lift} lift */
  targets(lift) {
    if (!this.settled) return this.likelyTargets(lift);
    const own = ({ from, card, count } = lift) => from === lift.from && card === lift.card && count === lift.count;
    return this.board?.moves.filter(own).map((move) => move.to) ?? [];
  }

  /** @param {Lift} lift */
  likelyTargets(lift) {
    return this.board && this.table ? likelyTargets(this.table, lift, this.board.variant) : [];
  }

  /** An undo that hides a card again may cost something, so the server gets the chance to ask first. @param {string} command */
  #showsAtOnce(command) {
    const [line, last] = [this.#foreseen(), this.#steps.at(-1)];
    if (!line || this.busy || !this.tools.some((tool) => tool.command === command)) return false;
    if (command !== "undo") return command === "redo" && line.future.length > 0;
    const before = line.past.at(-1);
    return Boolean(before && (!uncovers(before, line.table) || (!this.online && last?.move && !last.tries)));
  }

  #foreseen() {
    const { board } = this;
    const moves = this.#steps.filter((step) => step.kind === "move");
    return board && this.#line && moves.reduce((line, step) => foresee(line, step, board.variant), this.#line);
  }

  /** @param {Step} step */
  #add(step) {
    this.#steps.push(step);
    if (!this.#sending) this.#sendAll().catch(this.listener.failed);
    this.#show();
  }

  #save() {
    this.#backlog?.save(this.#steps.filter((step) => step.kind === "move"));
  }

  #show() {
    this.#save();
    this.table = this.#foreseen()?.table ?? null;
    this.listener.changed();
  }

  async #sendAll() {
    this.#sending = true;
    while (this.#steps.length) {
      const [step] = this.#steps;
      if (step.version === undefined) step.version = this.version;
      if (step.kind === "move") step.foreseen ??= this.#after(step)?.table;
      const answer = await this.send(step, () => {
        step.tries = (step.tries ?? 0) + 1;
        this.#save();
      });
      if (this.#steps[0] !== step) continue; // another tab has taken the waiting moves over
      this.#steps.shift();
      if (answer && (step.kind !== "setting" || !answer.ok)) this.#accept(answer, step);
      else if (!answer && step.kind !== "question") this.listener.unsent();
      this.#show();
    }
    this.#sending = false;
  }

  /** Null if the page can't tell what the step will do. @param {Step} step */
  #after(step) {
    const line = this.board && this.#line && foresee(this.#line, step, this.board.variant);
    return line === this.#line ? null : line;
  }

  /** @type {(answer: Answer, step: Step) => void} */
  #accept(answer, step) {
    const { board, version } = answer;
    const aimedAt = step.version ?? this.version;
    const ahead = version && version[0] === aimedAt?.[0] ? version[1] - aimedAt[1] : null;
    const asForeseen = ahead === 1 && agree(board?.table, step.foreseen ?? null);
    // If an earlier try was played and only its answer was lost, this try is refused as out of date.
    const landed = step.kind === "move" && !answer.ok && asForeseen && (step.tries ?? 0) > 1;
    const refused = step.kind === "move" && !landed && (!answer.ok || answer.asks);
    const movedOn =
      board && (step.kind === "move" ? board.status !== "playing" || isSurprise(step, board) : ahead !== 0);
    const dropped = Number(refused) + (refused || movedOn ? this.#dropMoves() : 0);
    if (board) {
      const { past, future } = this.#history(step, ahead, board.table);
      this.#line = { table: board.table, past: past.slice(-MOST_UNDOS_FORESEEN), future };
      [this.board, this.version] = [board, version];
      if (!answer.asks) this.tools = answer.tools;
    }
    this.listener.answered(landed ? { ...answer, ok: true, text: afterFirstLine(answer.text) } : answer, step, dropped);
  }

  /** The waiting moves were aimed at a table that never came about. Returns how many there were. */
  #dropMoves() {
    const end = this.#steps.findIndex((step) => step.version);
    const aimed = this.#steps.slice(0, end < 0 ? undefined : end).filter((step) => step.version === undefined);
    this.#steps = this.#steps.filter((step) => !aimed.includes(step));
    return aimed.filter((step) => step.kind === "move").length;
  }

  /** What undo and redo will bring after this step. @type {(step: Step, ahead: number | null, table: Table) => Omit<Line, "table">} */
  #history(step, ahead, table) {
    const [line, after] = [this.#line, this.#after(step)];
    if (line && ahead === 0) return line;
    if (after && ahead === 1 && agree(after.table, table)) return after;
    const shortcut = line && ahead === 1 && ["next", "auto"].includes(step.command);
    return { past: shortcut ? [...line.past, line.table] : [], future: [] };
  }
}

/** Whether a move led to another table than the page foresaw, as when it ends one puzzle of a sprint. @type {(step: Step, board: Board) => boolean} */
export const isSurprise = ({ foreseen }, { table }) => !agree(table, foreseen ?? null);

/** @param {Span[]} spans */
function afterFirstLine(spans) {
  const at = spans.findIndex(({ text }) => text.includes("\n"));
  return at < 0 ? [] : [{ ...spans[at], text: spans[at].text.replace(/^.*\n/, "") }, ...spans.slice(at + 1)];
}
