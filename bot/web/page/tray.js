// The seen stock, in the threes that drawing turns up. Tap a card to draw to it; hold one to see the threes without it.

import { face, icon } from "./art.js";
import { assign, byId, html, place, within } from "./dom.js";
import { reach } from "./foresee.js";
import { keyOf } from "./keyboard.js";
import { choose, options } from "./options.js";
import { paragraphs } from "./prose.js";
import { isSecondTap, noteTap } from "./taps.js";
import { cardName, say } from "./words.js";

const HOLD_MS = 450;
const GROUP = 3;
const HEAD = 66; // the title, the line about face-down cards, and the margins

export class Tray {
  /** @type {HTMLElement[]} */ #chips = [];
  /** The place of the card that is being left out. @type {number | null} */ #without = null;
  /** @type {Marks | null} */ #marks = null;
  #toggle = byId("tray-toggle");
  #followed = "";
  /** @type {HTMLElement | undefined} */ #tapped;

  /**
   * @param {HTMLElement} root
   * @param {import("./hand.js").Hand} hand
   */
  constructor(root, hand) {
    this.root = root;
    this.hand = hand;
    this.title = html("h2");
    this.groups = html("div", { class: "groups" });
    this.known = html("div", { class: "known" });
    this.scroller = html("div", { class: "scroller" }, this.groups, this.known);
    root.append(this.title, this.scroller);
    // The browser goes over every drawn face in each frame of a drag, even those that are scrolled away.
    this.sight = new IntersectionObserver(
      (groups) => {
        for (const { target, isIntersecting } of groups) target.classList.toggle("out-of-sight", !isIntersecting);
      },
      { root: this.scroller, rootMargin: "30px" },
    );
    this.#listen();
    this.#toggle.append(icon("seen"));
    this.#toggle.onclick = () => choose({ tray: this.root.hidden === true });
  }

  /**
   * Decides whether the seen stock is on show, and returns that. It has nothing to show until the waste hides a card.
   * Where the tableau is dealt face down, or the tray would take the room of a short table, it starts folded.
   * @type {(board: Board, table: Table, isAside: boolean) => boolean}
   */
  update({ settings, variant, hidesHints, teaches, film }, { seen, waste }, isAside) {
    const remembers = seen.some((card, place) => card && (teaches || place >= waste || place < waste - GROUP));
    const available = remembers && settings.stock === "shown" && !film;
    const usually = hidesHints || teaches || (!variant.staircase && (isAside || innerHeight > 560));
    const open = available && Boolean(options.tray ?? usually);
    [this.#toggle.hidden, this.root.hidden] = [!available, !open];
    assign(this.#toggle, "aria-expanded", String(open));
    for (const name of ["aria-label", "title"]) assign(this.#toggle, name, say("seen"));
    return open;
  }

  /**
   * @param {Box} box
   * @param {boolean} isAside
   * @param {Marks | null} marks
   */
  show(box, isAside, marks) {
    const { table, board } = this.hand.game;
    if (this.root.hidden || !table || !board) return;
    const rows = (/** @type {number} */ across) => Math.ceil(table.seen.length / GROUP / across);
    const most = Math.max(1, Math.floor(box.width / 90));
    let across = Math.min(most, Math.max(2, Math.floor(box.width / 190)));
    while (across < most && rows(across) * 38 > box.height - HEAD) across++;
    const fitting = Math.floor((box.height - HEAD) / rows(across));
    const row = fitting < 28 ? 31 : Math.min(fitting, 44, Math.max(32, Math.round(box.width / across / 4.4)));
    place(this.root, box);
    // It is only as tall as what it shows, and keeps to the edge that it grows from.
    const fromBelow = isAside ? {} : { top: "auto", bottom: `calc(100% - ${box.y + box.height}px)` };
    Object.assign(this.root.style, { height: "auto", bottom: "auto", maxHeight: `${box.height}px` }, fromBelow);
    this.known.replaceChildren(...paragraphs(board.known));
    this.root.style.setProperty("--across", String(across));
    this.root.style.setProperty("--row", `${row}px`);
    this.#marks = marks;
    this.#fill();
    this.#follow(table);
  }

  #fill() {
    const { game } = this.hand;
    if (!game.table || !game.board) return;
    const [without, marks] = [this.#without, this.#marks];
    const seen = game.table.seen.filter((_, place) => place !== without);
    const now = reach(game.table, game.board.variant);
    const draws = without === null ? now : reach({ ...game.table, seen, waste: 0 }, game.board.variant);
    const left = without === null ? null : game.table.seen[without];
    this.title.replaceChildren(
      html("span", {}, left ? say("without", { card: cardName(left) }) : say("seen")),
      html("small", {}, left || game.board.variant.draw === 1 ? "" : say("hold")),
    );
    this.root.classList.toggle("previewing", without !== null);
    this.#resize(seenCount(game.table));
    const nearest = Math.min(...[...now].filter(([place]) => game.table?.seen[place]).map(([, away]) => away));
    this.#chips.forEach((chip, place) => {
      const [code, away] = [seen[place], draws.get(place)];
      const old = without !== null && place >= without ? place + 1 : place;
      if (chip.dataset.seen !== (code ?? undefined)) chip.replaceChildren(code ? face(code, "tile") : "");
      const playable = code && away !== undefined && this.#playable(code, away, without !== null);
      const step = without === null && marks?.steps.find(([spot, at]) => spot === "seen" && at === place)?.[2];
      const marked = without === null && marks?.cards.some(([spot, at]) => spot === "seen" && at === place);
      const looks = {
        gone: place >= seen.length,
        reached: code && away !== undefined,
        playable,
        top: away === 0,
        gained: without !== null && away !== undefined && !now.has(old),
        marked: marked || step,
      };
      assign(chip, "class", ["chip", ...Object.entries(looks).flatMap(([name, on]) => (on ? name : []))].join(" "));
      assign(chip, "data-seen", code);
      assign(chip, "data-suit", code?.[1]);
      assign(chip, "data-draws", code && without === null && away);
      assign(chip, "data-step", step);
      assign(chip, "aria-label", code && describe(code, away, Boolean(playable)));
      assign(chip, "tabindex", code && now.get(place) === nearest ? 0 : -1);
      chip.toggleAttribute("disabled", !game.table?.seen[place]);
      assign(chip, "aria-hidden", !code && "true");
    });
    if (left) {
      const gained = this.#chips
        .filter((chip) => chip.matches(".gained"))
        .map((chip) => cardName(chip.dataset.seen ?? ""));
      this.hand.page.tell(say("instead", { card: cardName(left), cards: gained.slice(0, 6).join(", ") || "—" }));
    }
  }

  /** @type {(card: Code, away: number, unlisted: boolean) => boolean} */
  #playable(card, away, unlisted) {
    const { game } = this.hand;
    if (game.board?.hidesHints) return false;
    const lift = { from: away ? "s" : "w", card, count: 1 };
    return (unlisted ? game.likelyTargets(lift) : game.targets(lift)).length > 0;
  }

  /** Chips keep their places, so that the one under a finger stays there while the cards shift. @param {number} count */
  #resize(count) {
    for (const chip of this.#chips.splice(count)) chip.remove();
    for (const group of [...this.groups.children].slice(Math.ceil(count / GROUP))) {
      this.sight.unobserve(group);
      group.remove();
    }
    while (this.#chips.length < count) {
      if (this.#chips.length % GROUP === 0) this.sight.observe(this.groups.appendChild(html("div")));
      const chip = html("button");
      this.#chips.push(chip);
      this.groups.lastElementChild?.append(chip);
    }
  }

  /** Keeps the coming draws in sight, or else the card that the coach points at. @param {Table} table */
  #follow({ waste, seen }) {
    const pointed = this.#chips.findIndex((chip) => chip.matches(".marked"));
    const wanted = pointed >= 0 ? pointed : waste === seen.length ? 0 : Math.max(0, waste - 1);
    const state = `${wanted} ${seen.length} ${this.root.style.maxHeight}`;
    if (this.#followed === state) return;
    this.#followed = state;
    if (this.#chips[wanted] === this.#tapped) return; // it stays under the finger, for the tap that plays it
    requestAnimationFrame(() => {
      const { scrollTop, clientHeight } = this.scroller;
      const top = (this.#chips[wanted]?.offsetTop ?? 0) - 3;
      if (top >= scrollTop && top <= scrollTop + clientHeight * 0.35) return;
      this.scroller.scrollTo({ top: Math.min(top, this.groups.offsetHeight - clientHeight) });
    });
  }

  /** @param {number | null} place */
  #preview(place) {
    if (place === this.#without) return;
    this.#without = place;
    this.#fill();
  }

  /** @param {number} place */
  #tap(place) {
    const { game } = this.hand;
    if (!this.hand.free || !game.table || !game.board || place < 0) return;
    const draws = reach(game.table, game.board.variant).get(place);
    this.hand.hold(null);
    this.#tapped = draws ? this.#chips[place] : undefined;
    if (draws) game.draw(draws);
    else if (draws === 0) this.hand.tap("w", undefined);
    else this.hand.page.tell(describe(game.table.seen[place] ?? "", draws, false));
  }

  #listen() {
    /** @param {Event} event */
    const placeOf = (event) => this.#chips.indexOf(/** @type {HTMLElement} */ (within(event, ".chip")));
    let timer = 0;
    let pressed = { place: -1, at: 0 };
    let releasedAt = -Infinity;
    this.groups.addEventListener("pointerdown", (event) => {
      pressed = { place: event.button || isSecondTap(event) ? -1 : placeOf(event), at: event.timeStamp };
      clearTimeout(timer);
      if (pressed.place >= 0) timer = setTimeout(() => this.#preview(pressed.place), HOLD_MS);
    });
    for (const ending of ["pointerup", "pointercancel", "keyup", "blur"]) {
      addEventListener(ending, (event) => {
        const quick = ending === "pointerup" && event.timeStamp - pressed.at < HOLD_MS;
        clearTimeout(timer);
        this.#preview(null);
        if (quick && event instanceof PointerEvent && placeOf(event) === pressed.place && pressed.place >= 0) {
          noteTap(event);
          this.#tap(pressed.place);
        }
        if (ending === "pointerup") releasedAt = event.timeStamp;
      });
    }
    this.groups.addEventListener("contextmenu", (event) => event.preventDefault());
    // The keyboard and screen readers click without a pointer.
    this.groups.addEventListener("click", (event) => {
      if (!event.detail || event.timeStamp - releasedAt > 500) this.#tap(placeOf(event));
    });
    this.groups.addEventListener("keydown", (event) => {
      const place = placeOf(event);
      const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -GROUP, ArrowDown: GROUP }[event.key];
      if (keyOf(event) === "p") this.#preview(place);
      const next = by ? this.#chips[place + by] : undefined;
      if (!next?.matches(":enabled")) return; // past the last card, the arrows lead back to the table
      next.focus();
      event.preventDefault();
    });
  }
}

/** @type {(code: Code, draws: number | undefined, playable: boolean) => string} */
function describe(code, draws, playable) {
  const key = draws === undefined ? "passed" : playable ? "playable" : "away";
  return say(key, { card: cardName(code), number: draws ?? 0 });
}

/** How many cards there are as far as the last one that has been seen. @param {Table} table */
const seenCount = ({ seen }) => seen.map(Boolean).lastIndexOf(true) + 1;
