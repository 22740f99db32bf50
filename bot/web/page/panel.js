// Everything around the cards: the heading, what the server says and offers, the tools, and the sheet over them.

import { icon } from "./art.js";
import { assign, byId, html } from "./dom.js";
import { figureOf } from "./figures.js";
import { paragraphs, tick, withCards } from "./prose.js";
import { pageMenu, say } from "./words.js";

export class Panel {
  /** @type {Action[]} */ #more = [];
  #sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));

  /** @param {(step: Step) => void} play */
  constructor(play) {
    this.play = play;
    this.#sheet.addEventListener("click", ({ target }) => target === this.#sheet && this.#sheet.close());
    setInterval(tick, 1000);
  }

  /**
   * @param {Answer} answer
   * @param {Step} step
   */
  show(answer, step) {
    const { board, text, offers, figure } = answer;
    const words = paragraphs(text);
    const aside = !board && (answer.ok || offers.length > 0);
    if (board) {
      byId("heading").replaceChildren(...paragraphs(board.heading).flatMap((line) => [...line.childNodes]));
      this.#showTools(answer.tools);
      this.#more = answer.more;
    }
    if (aside) {
      const controls = this.#controls([...offers, ...answer.more], answer.anchor);
      this.#open(html("div", { class: "prose" }, ...(figure ? [figureOf(figure)] : []), ...words), controls);
    } else {
      if (step.fromSheet) this.#sheet.close();
      this.tell(words.map((line) => line.textContent).join(" "));
      byId("text").replaceChildren(...words);
      byId("text").classList.toggle("brief", answer.ok && words.length === 1 && Boolean(step.move || step.draws));
      byId("note").classList.toggle("refusal", !answer.ok);
      byId("note").scrollTop = 0;
    }
    if (board) {
      const focused = byId("offers").contains(document.activeElement);
      byId("offers").replaceChildren(...this.#controls(offers).children);
      if (focused) (byId("offers").querySelector("button") ?? byId("note")).focus();
    }
    tick();
  }

  /** For a screen reader. @param {string} words */
  tell(words) {
    const spoken = byId("spoken");
    spoken.append(html("p", {}, words));
    if (spoken.children.length > 3) spoken.firstChild?.remove();
  }

  /** Says why the page can't go on. @param {string} why */
  stop(why) {
    this.#sheet.close();
    document.body.replaceChildren(
      html("main", { class: "stopped" }, html("h1", {}, "Canfield"), html("p", { role: "alert" }, why)),
    );
  }

  showKeys() {
    const lines = say("keys")
      .split("\n")
      .map((line) => {
        return html("p", {}, ...line.split("`").map((part, index) => (index % 2 ? html("kbd", {}, part) : part)));
      });
    this.#open(html("div", { class: "prose" }, html("h2", {}, say("controls")), html("p", {}, say("touch")), ...lines));
  }

  /** Buttons stay the same elements from move to move, so that one keeps the focus and a quick second press lands. @param {Action[]} tools */
  #showTools(tools) {
    const bar = byId("tools");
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
    const own = this.#controls(this.#more, undefined, true);
    own.append(keys);
    const groups = pageMenu().flatMap(({ prompt, actions }) => [html("h2", {}, prompt), this.#controls(actions, null)]);
    this.#open(html("div", { class: "menu" }, ...groups, html("h2", {}, say("this_game")), own));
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
    body.focus();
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
