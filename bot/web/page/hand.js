// What the player is holding, and what a tap or a drop does with it. The pointer and the keyboard both end here.

import { assign } from "./dom.js";
import { homeOf, indexOf } from "./foresee.js";
import { shake } from "./motion.js";
import { liftOf, pileOf } from "./scene.js";
import { cardName, say } from "./words.js";

/** @typedef {import("./table.js").Shown} Shown */

export class Hand {
  /** @type {Shown | null} */ held = null;
  /** @type {string[]} */ targets = [];

  /**
   * @param {import("./game.js").Game} game
   * @param {import("./table.js").TableView} view
   * @param {(words: string) => void} tell
   */
  constructor(game, view, tell) {
    this.game = game;
    this.view = view;
    this.tell = tell;
  }

  /**
   * @param {string | undefined} spot
   * @param {Shown | undefined} card
   * @param {boolean} long a long press offers every place, for someone who can't drag
   */
  tap(spot, card, long = false) {
    const { held, game } = this;
    if (!game.playing) return;
    if (spot && held && this.targets.includes(pileOf(spot))) return this.drop(spot);
    this.hold(null);
    if (spot === "s") return game.draw(1);
    const tapped = spot === "w" ? this.topOf("w") : card;
    const lift = tapped && liftOf(tapped);
    if (!lift || tapped.element === held?.element) return;
    const choices = long ? game.targets(lift) : this.#sensible(lift);
    if (choices.length === 1 && lift.from !== "f") return game.move(lift, choices[0]);
    if (choices.length) return this.choose(tapped);
    if (game.settled) shake(tapped.element);
    if (lift.from !== "f") game.play({ command: `${lift.from} ${lift.card}` }); // the server says why
  }

  /** Picks a card up, and says where it can go. @param {Shown} card */
  choose(card) {
    this.hold(card);
    const places = this.targets.map((pile) => (pile === "f" ? say("foundations") : pile)).join(", ");
    this.tell(say(places ? "choose" : "nowhere", { card: cardName(card.code ?? ""), places }));
  }

  /** @param {string | undefined} spot */
  drop(spot) {
    const lift = this.held && liftOf(this.held);
    this.hold(null);
    if (lift && spot && pileOf(spot) !== lift.from) this.game.move(lift, pileOf(spot));
  }

  /** Lifts a card and those on it, and lights the places that take it. @param {Shown | null} card */
  hold(card) {
    const { view, game } = this;
    const lift = card && liftOf(card);
    this.held = lift && card;
    this.targets = lift ? game.targets(lift) : [];
    const run = this.held ? view.runFrom(this.held) : [];
    const home = lift && game.table && game.board ? `f${homeOf(game.table, lift.card, game.board.variant)}` : "";
    const lit = this.targets.map((pile) => (pile === "f" ? home : pile));
    for (const each of view.cards) {
      each.element.classList.toggle("held", run.includes(each));
      each.element.classList.toggle("target", each.count === 1 && lit.includes(each.spot));
      assign(each.element, "aria-pressed", each === this.held && "true");
    }
    for (const [spot, pile] of view.piles) pile.classList.toggle("open", lit.includes(spot));
  }

  /** Keeps hold through a redrawing, if the card is still where it was. */
  refresh() {
    const { held } = this;
    const now = this.view.cardOf(held?.element);
    if (held) this.hold(this.game.playing && now?.spot === held.spot ? now : null);
  }

  /** @param {string} spot */
  topOf(spot) {
    return this.view.cards.findLast((card) => card.spot === spot);
  }

  /** Home if it can; otherwise the piles that take it; otherwise a space, since those are alike. @param {Lift} lift */
  #sensible(lift) {
    const targets = this.game.targets(lift);
    if (targets.includes("f")) return ["f"];
    const piles = targets.filter((pile) => this.game.table?.tableau[indexOf(pile)].length);
    return piles.length ? piles : targets.slice(0, 1);
  }
}
