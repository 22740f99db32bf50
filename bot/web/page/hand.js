// What the player is holding, and what a tap or a drop does with it. The pointer and the keyboard both end here.

import { assign } from "./dom.js";
import { homeOf, indexOf } from "./foresee.js";
import { shake } from "./motion.js";
import { liftOf, pileOf } from "./scene.js";
import { sound } from "./sound.js";
import { cardName, pileName, say } from "./words.js";

/** @typedef {import("./table.js").Shown} Shown */

export class Hand {
  /** @type {Shown | null} */ held = null;
  /** @type {string[]} */ targets = [];
  /** @type {string | undefined} */ #over;

  /**
   * @param {import("./game.js").Game} game
   * @param {import("./table.js").TableView} view
   * @param {{tell: (words: string) => void, redraw: () => void, animating: () => boolean}} page
   */
  constructor(game, view, page) {
    this.game = game;
    this.view = view;
    this.page = page;
  }

  /** Whether the cards may be moved at this moment. */
  get free() {
    return this.game.playing && !this.game.busy && !this.page.animating();
  }

  /** @param {Shown} card */
  canMove(card) {
    const lift = liftOf(card);
    return Boolean(lift && card.look !== "folded" && this.game.targets(lift).length);
  }

  /**
   * Returns whether a second tap in the same place would now do something else.
   * @param {string | undefined} spot
   * @param {Shown | undefined} card
   * @param {boolean} long a long press only picks the card up, and offers every place, for someone who can't drag
   */
  tap(spot, card, long = false) {
    const { held, game } = this;
    if (!this.free) return false;
    if (spot && held && this.targets.includes(pileOf(spot))) {
      this.drop(spot);
      return true;
    }
    this.hold(null);
    if (spot === "s") return !long && this.#draw();
    const tapped = spot === "w" ? this.topOf("w") : card;
    const lift = tapped && liftOf(tapped);
    if (!lift || tapped.element === held?.element) return false;
    const choices = long ? game.targets(lift) : this.#sensible(lift);
    if (choices.length === 1 && lift.from !== "f" && !long) game.move(lift, choices[0]);
    else if (choices.length) this.choose(tapped);
    else if (lift.from !== "f" && !long) {
      shake(tapped.element);
      sound("refuse");
      game.askWhyNot(`${lift.from} ${lift.card}`);
    }
    return choices.length > 0;
  }

  /** Picks a card up, and says where it can go. @param {Shown} card */
  choose(card) {
    this.hold(card);
    const places = this.targets.map(pileName).join(", ");
    this.page.tell(say(places ? "choose" : "nowhere", { card: cardName(card.code ?? ""), places }));
  }

  /** @param {string | undefined} spot */
  drop(spot) {
    const lift = this.held && liftOf(this.held);
    this.hold(null);
    if (this.free && lift && spot && pileOf(spot) !== lift.from) this.game.move(lift, pileOf(spot));
  }

  /** Lifts a card and those on it, and lights the places that take it. @param {Shown | null} card */
  hold(card) {
    const { view, game } = this;
    const lift = card && liftOf(card);
    this.held = lift && card;
    this.targets = lift ? game.targets(lift) : [];
    const run = this.held ? view.runFrom(this.held) : [];
    const lit = this.targets.map((pile) => this.#spotOf(pile));
    for (const each of view.cards) {
      each.element.classList.toggle("held", run.includes(each));
      each.element.classList.toggle("target", each.count === 1 && lit.includes(each.spot));
      assign(each.element, "aria-pressed", each === this.held && "true");
    }
    for (const [spot, pile] of view.piles) pile.classList.toggle("open", lit.includes(spot));
  }

  /** Shows where the dragged card would land. @param {string | undefined} pile */
  hover(pile) {
    const spot = pile && this.targets.includes(pile) ? this.#spotOf(pile) : undefined;
    if (spot === this.#over) return;
    this.#over = spot;
    for (const [name, element] of this.view.piles) element.classList.toggle("over", name === spot);
  }

  /** Opens a folded pile around this card. @param {Shown} card */
  spread({ spot, place }) {
    this.view.spread = { spot, place };
    this.page.redraw();
  }

  /** Keeps hold through a redrawing, if the card is still where it was. */
  refresh() {
    const { held } = this;
    const now = this.view.cardOf(held?.element);
    if (held) this.hold(this.game.playing && now?.spot === held.spot && now.count === held.count ? now : null);
  }

  /** @param {string} spot */
  topOf(spot) {
    return this.view.cards.filter((card) => card.spot === spot).pop();
  }

  /** Quick taps on the stock are all meant, but they must not run on into a pass that is counted. */
  #draw() {
    this.game.draw(1);
    const { table } = this.game;
    return Boolean(table?.turnovers && table.waste === table.seen.length);
  }

  /** @param {string} pile */
  #spotOf(pile) {
    const { table, board } = this.game;
    return pile === "f" && table && board ? `f${homeOf(table, this.held?.code ?? "", board.variant)}` : pile;
  }

  /** Home if it can go there; otherwise the piles that take it; otherwise the first space. @param {Lift} lift */
  #sensible(lift) {
    const targets = this.game.targets(lift);
    if (targets.includes("f")) return ["f"];
    const piles = targets.filter((pile) => this.game.table?.tableau[indexOf(pile)].length);
    return piles.length ? piles : targets.slice(0, 1);
  }
}
