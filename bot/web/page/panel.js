// Everything around the cards: the heading, what the server says and offers, the tools, and the sheet over them.

import { icon } from "./art.js";
import { assign, byId, html, within } from "./dom.js";
import { figureOf } from "./figures.js";
import { aloud, paragraphs, tick, withCards, withKeys } from "./prose.js";
import { cardName, pageMenu, say } from "./words.js";

const REASON_MS = 7000;

export class Panel {
  #fading = 0;
  #race = "null";
  /** @type {string[]} */ #tops = [];
  /** @type {Action[]} */ #more = [];
  /** @type {HTMLElement[]} */ #account = [];
  #sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));

  /** @param {(step: Step) => void} play */
  constructor(play) {
    this.play = play;
    this.#sheet.addEventListener("click", ({ target }) => target === this.#sheet && this.#sheet.close());
    setInterval(tick, 1000);
    /** @param {Event} event */
    const dismiss = (event) => within(event, "#reason") ?? this.#explain([]);
    for (const event of ["pointerdown", "keydown"]) addEventListener(event, dismiss, true);
    addEventListener("click", (event) => {
      const command = within(event, "[data-command]")?.dataset.command;
      if (!command) return;
      this.#explain([]);
      play({ command, anchor: command === "table" ? null : undefined, fromSheet: true });
    });
  }

  /**
   * @param {Answer} answer
   * @param {Step} step
   */
  show(answer, step) {
    const { board, offers, figure } = answer;
    const words = paragraphs(answer.text);
    const refused = !answer.ok && !board && !offers.length;
    if (step.fromSheet && (board || refused)) this.#sheet.close();
    if (board) this.#showBeside(board, answer, words, step);
    else if (refused) this.#explain(words);
    else {
      const controls = this.#controls(offers, answer.anchor);
      this.#open(html("div", { class: "prose" }, ...(figure ? [figureOf(figure)] : []), ...words), controls);
    }
    tick();
  }

  /** @type {(board: Board, answer: Answer, words: HTMLElement[], step: Step) => void} */
  #showBeside(board, { ok, anchor, asks, offers, tools, more }, words, step) {
    const moved = ok && anchor?.[0] === step.anchor?.[0] && anchor?.[1] !== step.anchor?.[1];
    const focused = byId("note").contains(document.activeElement);
    byId("heading").replaceChildren(...paragraphs(board.heading).flatMap((line) => [...line.childNodes]));
    if (board.deadline)
      byId("heading").append(html("time", { datetime: new Date(board.deadline).toISOString(), "data-counts": "" }));
    byId("text").replaceChildren(...words);
    byId("text").classList.toggle("brief", moved && words.length === 1 && board.status === "playing");
    byId("offers").replaceChildren(...this.#controls(offers).children);
    byId("text").scrollTop = byId("offers").scrollLeft = 0;
    if (!asks) {
      this.#showTools(tools);
      this.#more = more;
    }
    if (focused || asks) ((!asks && byId("offers").querySelector("button")) || byId("note")).focus();
    const tops = topsOf(board.table);
    const turnedUp = tops.filter((top) => !this.#tops.includes(top));
    this.#tops = tops;
    this.tell([...words.map((line) => line.textContent), ...turnedUp].join(" "));
  }

  /** Returns whether a race that was on show has gone. @param {RaceNews | null} race */
  showRace(race) {
    if (JSON.stringify(race) === this.#race) return false;
    this.#race = JSON.stringify(race);
    const parts = race ? [...paragraphs(race.text), this.#controls(race.offers, null)] : [];
    byId("race").replaceChildren(...parts);
    if (race?.offers.length) this.tell(parts.map((part) => part.textContent).join(" "));
    return !race;
  }

  /** Over the table, so that a lesson's step or a question stays as it is. @param {HTMLElement[]} words */
  #explain(words) {
    clearTimeout(this.#fading);
    byId("reason").replaceChildren(...words);
    if (words.length) this.tell(words.map((line) => line.textContent).join(" "));
    this.#fading = setTimeout(() => byId("reason").replaceChildren(), REASON_MS);
  }

  /** For a screen reader. @param {string} words */
  tell(words) {
    const spoken = byId("spoken");
    spoken.append(html("p", {}, aloud(words)));
    if (spoken.children.length > 3) spoken.firstChild?.remove();
  }

  /** @type {(name: string, signOut: (everywhere: boolean) => void) => void} */
  showPlayer(name, signOut) {
    const buttons = [say("sign_out"), say("sign_out_everywhere")].map((label, index) =>
      Object.assign(html("button", {}, label), { onclick: () => signOut(index > 0) }),
    );
    byId("player").textContent = name;
    this.#account = [html("h2", {}, say("playing_as", { name })), html("div", { class: "controls" }, ...buttons)];
  }

  showKeys() {
    const lines = [say("touch"), ...say("keys").split("\n")].map((line) => html("p", {}, ...withKeys(line)));
    this.#open(html("div", { class: "prose" }, html("h2", {}, say("controls")), ...lines));
  }

  /** Buttons stay the same elements from move to move, so that one keeps the focus and a quick second press lands. @param {Action[]} tools */
  #showTools(tools) {
    const bar = byId("tools");
    document.body.classList.toggle("toolless", !tools.length);
    const all = [...tools, { label: say("menu"), command: "menu", tone: "plain", enabled: true }];
    while (bar.children.length > all.length) bar.firstChild?.remove();
    while (bar.children.length < all.length) bar.prepend(html("button"));
    all.forEach(({ label, command, tone, enabled }, index) => {
      const button = /** @type {HTMLElement} */ (bar.children[index]);
      if (button.textContent !== label) button.replaceChildren(icon(command), html("span", {}, label));
      assign(button, "class", tone);
      // Never disabled outright: a move that is still on its way may be about to enable it.
      assign(button, "aria-disabled", !enabled && "true");
      button.onclick = () => (command === "menu" ? this.#showMenu() : this.play({ command }));
    });
  }

  #showMenu() {
    const keys = html("button", {}, say("controls"));
    keys.onclick = () => this.showKeys();
    const own = this.#more.length
      ? [html("h2", {}, say("this_game")), this.#controls(this.#more, undefined, true)]
      : [];
    const groups = pageMenu().flatMap(({ prompt, actions }) => [html("h2", {}, prompt), this.#controls(actions, null)]);
    groups.at(-1)?.append(keys);
    this.#open(html("div", { class: "menu" }, ...own, ...groups, ...this.#account));
  }

  /** @param {HTMLElement[]} content */
  #open(...content) {
    const close = html("button", { class: "close", "aria-label": say("close") }, icon("close"));
    close.onclick = () => this.#sheet.close();
    const [body] = content;
    Object.assign(body, { id: "said", tabIndex: -1 });
    this.#sheet.replaceChildren(html("div", {}, ...content), close);
    assign(this.#sheet, "aria-labelledby", "said");
    if (!this.#sheet.open) this.#sheet.showModal();
    body.focus({ preventScroll: true });
    this.#sheet.scrollTop = 0;
  }

  /**
   * @param {(Action | Menu)[]} controls
   * @param {Anchor | null} [anchor] without one, they act on the table as it then is
   */
  #controls(controls, anchor, fromSheet = anchor !== undefined) {
    /** @param {string} command */
    const play = (command) => this.play({ command, anchor, fromSheet });
    const made = controls.map((control) => {
      if ("actions" in control) {
        const options = control.actions.map(({ label, command }) => html("option", { value: command }, label));
        const prompt = html("option", { value: "", hidden: "" }, control.prompt);
        const select = html("select", { "aria-label": control.prompt }, prompt, ...options);
        select.onchange = () => play(select.value);
        return select;
      }
      const button = html("button", { class: control.tone }, ...withCards(control.label));
      button.disabled = !control.enabled;
      button.onclick = () => play(control.command);
      return button;
    });
    return html("div", { class: "controls" }, ...made);
  }
}

/** The cards that turn up by themselves, in words. @param {Table} table */
function topsOf({ reserve, seen, waste }) {
  const tops = Object.entries({ r: reserve.top, w: seen[waste - 1] });
  return tops.flatMap(([pile, card]) => (card ? `${say(pile)}: ${cardName(card)}.` : []));
}
