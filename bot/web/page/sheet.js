// The sheet that opens over the table, for menus, questions and anything long. The browser's Back button closes it.

import { icon } from "./art.js";
import { button } from "./controls.js";
import { byId, html, within } from "./dom.js";
import { ARROWS, focusNext } from "./keyboard.js";
import { inDiscord } from "./session.js";
import { ignoreTapsBriefly } from "./taps.js";
import { say } from "./words.js";

const SCROLL_STEP = 60; // pixels

export class Sheet {
  #dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
  #body = html("div");
  /** The sheet has an entry of its own in the browser's history. */
  #inHistory = false;
  /** The page is taking that entry away again, which happens a moment later. */
  #goingBack = false;

  /** @param {() => void} closed */
  constructor(closed) {
    const dialog = this.#dialog;
    dialog.addEventListener(
      "click",
      ({ target }) => target === dialog && !dialog.querySelector(".fresh") && dialog.close(),
    );
    dialog.addEventListener("close", () => {
      this.#updateHistory();
      closed();
    });
    dialog.addEventListener("keydown", (event) => this.#onArrow(event));
    addEventListener("popstate", () => {
      if (!this.#goingBack) dialog.close();
      this.#inHistory = this.#goingBack = false;
      this.#updateHistory();
    });
  }

  /**
   * @param {string} title
   * @param {Node[]} content
   */
  open(title, ...content) {
    const close = button([icon("close")], () => this.close(), { class: "close", "aria-label": say("close") });
    const heading = title ? [html("h2", {}, title)] : [];
    this.#body = html("div", { id: "said", class: "body", tabindex: -1 }, ...heading, ...content);
    const panel = html("div", { class: "panel" }, this.#body, close);
    this.#dialog.replaceChildren(panel);
    this.#dialog.setAttribute("aria-label", title || (this.#body.querySelector("p")?.textContent ?? ""));
    ignoreTapsBriefly(panel, title ? 350 : 600); // a sheet without a title may be a question
    if (!this.#dialog.open) this.#dialog.showModal();
    // Text is read first, so the focus starts on it. That also keeps a second Enter from answering a question.
    const first = this.#body.querySelector(".prose") ? null : this.#body.querySelector("button:enabled");
    /** @type {HTMLElement} */ (first ?? this.#body).focus({ preventScroll: true });
    this.#updateHistory();
  }

  /** Says why a button of the open sheet did nothing, and keeps what was typed there. @param {Node[]} words */
  explain(words) {
    const refusal = html("div", { class: "refusal", role: "alert" }, ...words);
    if (!this.#dialog.open) return this.open("", html("div", { class: "prose" }, ...words));
    this.#body.querySelector(".refusal")?.remove();
    this.#body.append(refusal);
  }

  close() {
    this.#dialog.close();
  }

  /** Discord's frame must never navigate, so there the history is left alone. */
  #updateHistory() {
    if (inDiscord || this.#goingBack || this.#dialog.open === this.#inHistory) return;
    this.#inHistory = this.#dialog.open;
    this.#goingBack = !this.#inHistory;
    if (this.#inHistory) history.pushState(null, "");
    else history.back();
  }

  /** The arrows scroll the text until it ends, and then go from button to button. @param {KeyboardEvent} event */
  #onArrow(event) {
    const [by, vertical, body] = [ARROWS[event.key], /Up|Down/.test(event.key), this.#body];
    if (!by || (!vertical && within(event, "input"))) return;
    event.preventDefault();
    const before = body.scrollTop;
    if (vertical && event.target === body) body.scrollTop += by * SCROLL_STEP;
    if (body.scrollTop === before) focusNext(this.#dialog, by);
  }
}
