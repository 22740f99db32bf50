// Shows a series of tables, one after another: a replay, or the cards going home after Auto or Finish.

import { cardsHome, homeOf, moved } from "./foresee.js";

const REPLAY_MS = 650; // for each move, at the usual speed
const SPEEDS = [1, 2, 4, 0.5];
const LONGEST_SWEEP_MS = 2200;

export class Projector {
  /** @type {Table[]} */ frames = [];
  at = 0;
  speed = 1;
  running = false;
  #timer = 0;
  #ms = 0;
  /** @type {(() => void) | null} */ #then = null;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** The table to show instead of the game's own, if there is one. @returns {Table | undefined} */
  get table() {
    return this.frames[this.at];
  }

  get sweeping() {
    return this.#then !== null;
  }

  /** @type {(frames: Table[], running: boolean) => void} */
  replay(frames, running) {
    this.stop();
    [this.frames, this.#ms] = [frames, REPLAY_MS];
    this.#run(running);
  }

  /** Sends cards home one at a time, as far as the page can see how, and then calls `then`. @type {(before: Table, after: Table, variant: Variant, then: () => void) => void} */
  sweep(before, after, variant, then) {
    this.stop();
    for (let table = nextHome(before, after, variant); table; table = nextHome(table, after, variant)) {
      this.frames.push(table);
    }
    [this.#ms, this.#then] = [Math.min(110, LONGEST_SWEEP_MS / this.frames.length), then];
    this.#run(true);
  }

  stop() {
    clearTimeout(this.#timer);
    [this.frames, this.at, this.speed, this.running, this.#then] = [[], 0, 1, false, null];
  }

  toggle() {
    if (this.at === this.frames.length - 1) this.at = 0;
    this.#run(!this.running);
    this.redraw();
  }

  /** Pauses at that frame. @param {number} frame */
  goTo(frame) {
    this.at = Math.max(0, Math.min(frame, this.frames.length - 1));
    this.#run(false);
    this.redraw();
  }

  nextSpeed() {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
    this.redraw();
  }

  /** @param {boolean} running */
  #run(running) {
    clearTimeout(this.#timer);
    this.running = running;
    if (running) this.#timer = setTimeout(() => this.#advance(), this.#ms / this.speed);
  }

  #advance() {
    const then = this.#then;
    if (++this.at >= this.frames.length && then) {
      this.stop();
      then();
    } else this.#run(this.sweeping || this.at < this.frames.length - 1);
    this.redraw();
  }
}

/** The table after the lowest card in sight goes home, among those that are home on `goal`. @type {(table: Table, goal: Table, variant: Variant) => Table | null} */
function nextHome(table, goal, variant) {
  if (cardsHome(table) >= cardsHome(goal)) return null;
  const piles = [
    ...table.tableau.map((pile, index) => ({ from: `t${index + 1}`, pile })),
    { from: "r", pile: table.reserve },
  ];
  const tops = piles.map(({ from, pile }) => ({ from, card: pile.at(-1), waste: table.waste }));
  const inStock = table.seen.map((card, place) => ({ from: "w", card, waste: place + 1 }));
  const ready = [...tops, ...inStock.filter(({ waste }) => waste === table.waste || !goal.seen.length)].flatMap(
    (top) => {
      const home = top.card ? homeOf(table, top.card, variant) : -1;
      const height = table.foundations[home]?.height;
      return top.card && height < goal.foundations[home]?.height ? { ...top, card: top.card, height } : [];
    },
  );
  const [lowest] = ready.sort((one, other) => one.height - other.height);
  return lowest ? moved({ ...table, waste: lowest.waste }, { ...lowest, count: 1, to: "f" }, variant) : null;
}
