// Keeps the moves that the server doesn't have yet, so that they outlast the tab. Each player has their own.

import { keep, kept } from "./storage.js";

export class Backlog {
  #tab = Math.random().toString(36).slice(2);
  #saved = "[]";

  /**
   * @param {string} player
   * @param {() => void} adopted called if another tab takes this tab's moves over
   */
  constructor(player, adopted) {
    this.key = `moves ${player}`;
    addEventListener("storage", ({ key }) => {
      if (key !== this.key || this.#saved === "[]" || this.#byTab()[this.#tab]) return;
      this.#saved = "[]";
      adopted();
    });
  }

  /** Takes over every other tab's moves, since there is no telling whether that tab is still open. @returns {Step[]} */
  adopt() {
    const steps = Object.values(this.#byTab()).flat();
    keep("localStorage", this.key, null);
    this.save(steps);
    return steps;
  }

  /** @param {Step[]} steps */
  save(steps) {
    if (JSON.stringify(steps) === this.#saved) return;
    this.#saved = JSON.stringify(steps);
    keep("localStorage", this.key, { ...this.#byTab(), [this.#tab]: steps.length ? steps : undefined });
  }

  /** @returns {Record<string, Step[]>} */
  #byTab() {
    return kept("localStorage", this.key) ?? {};
  }
}
