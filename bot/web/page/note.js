// What the server says about the table, with its buttons. The note has a strip of its own under the felt.
// A longer note grows over the felt and never moves a card. If it hides one, it folds away when the table is touched.

import { overlap } from "./aim.js";
import { icon } from "./art.js";
import { button, controlOf } from "./controls.js";
import { assign, byId, html } from "./dom.js";
import { aloud, paragraphs } from "./prose.js";
import { ignoreTapsBriefly } from "./taps.js";
import { say } from "./words.js";

const REASON_MS = 6000;

export class Note {
  #root = byId("note");
  #fold = button([icon("fold")], () => this.#setFolded(!this.#root.matches(".folded")), { id: "fold" });
  #fading = 0;
  #text = "";
  #race = "null";
  /** The buttons on show, by what they say and do. @type {[string, HTMLElement][]} */ #offers = [];

  /**
   * @param {(command: string, version?: null) => void} send
   * @param {() => void} resized
   */
  constructor(send, resized) {
    this.send = send;
    this.resized = resized;
    this.#root.append(this.#fold);
    byId("text").addEventListener("click", () => this.#setFolded(false));
    // The fold waits for the press to end, so that nothing shifts under the finger.
    byId("table").addEventListener("pointerup", () => setTimeout(() => this.giveWay()));
    /** @param {Event} event */
    const dismiss = ({ target }) => byId("reason").contains(/** @type {Node} */ (target)) || this.explain([]);
    for (const event of ["pointerdown", "keydown"]) addEventListener(event, dismiss, true);
  }

  /** A button that stays the same keeps its element, and with it the focus. A new one ignores taps for a moment. @type {(text: Span[], offers: (Action | Menu)[]) => void} */
  show(text, offers) {
    const hadFocus = this.#root.contains(document.activeElement);
    if (JSON.stringify(text) !== this.#text) {
      this.#text = JSON.stringify(text);
      this.#root.classList.remove("folded");
      byId("text").replaceChildren(...paragraphs(text));
      byId("text").scrollTop = 0;
      ignoreTapsBriefly(byId("text"));
    }
    const before = this.#offers;
    this.#offers = offers.map((offer, index) => {
      const key = JSON.stringify(offer);
      if (before[index]?.[0] === key) return before[index];
      const made = controlOf(offer, this.send);
      // "Look through the stock" sends another number after each draw, but it is the same button to the player.
      if (before[index]?.[1].textContent !== made.textContent) ignoreTapsBriefly(made);
      return [key, made];
    });
    const now = this.#offers.map(([, element]) => element);
    for (const [, element] of before) if (!now.includes(element)) element.remove();
    for (const [index, element] of now.entries()) {
      if (!element.isConnected) byId("offers").insertBefore(element, byId("offers").children[index]);
    }
    this.#updateEmptiness();
    if (hadFocus && !this.#root.contains(document.activeElement) && text.length) this.#root.focus();
  }

  /** Returns whether a race that was on show has gone. @param {RaceNews | null} race */
  showRace(race) {
    if (JSON.stringify(race) === this.#race) return false;
    this.#race = JSON.stringify(race);
    const buttons = race?.offers.map((offer) => controlOf(offer, (command) => this.send(command, null))) ?? [];
    const parts = race ? [...paragraphs(race.text), html("div", { class: "controls" }, ...buttons)] : [];
    byId("race").replaceChildren(...parts);
    ignoreTapsBriefly(byId("race"));
    if (buttons.length) tell(parts.map((part) => part.textContent).join(" "));
    this.#updateEmptiness();
    this.resized();
    return !race;
  }

  /** Says why moves are waiting. @type {(trouble: string, offerReload: boolean) => void} */
  showTrouble(trouble, offerReload) {
    const notice = byId("notice");
    if ((notice.firstChild?.textContent ?? "") === trouble) return;
    const reload = offerReload ? [button(say("reload"), () => location.reload(), { class: "link" })] : [];
    notice.replaceChildren(...(trouble ? [`${trouble}`, " ", ...reload] : []));
    this.#updateEmptiness();
    this.resized();
  }

  /** Shows a refusal for a few seconds, apart from the note, so that a lesson's step or a plan stays. @param {Span[]} text */
  explain(text) {
    clearTimeout(this.#fading);
    const reason = byId("reason");
    if (!text.length && !reason.hasChildNodes()) return;
    reason.replaceChildren(...paragraphs(text));
    ignoreTapsBriefly(reason);
    if (text.length) tell(text.map((span) => span.text).join(""));
    this.#fading = setTimeout(() => reason.replaceChildren(), REASON_MS);
  }

  /** Where the note lies, measured from the felt's corner. */
  get box() {
    const [own, felt] = [this.#root.getBoundingClientRect(), byId("felt").getBoundingClientRect()];
    return { x: own.x - felt.x, y: own.y - felt.y, width: own.width, height: own.height };
  }

  /** Offers to fold the note if it hides any of these. @param {Box[]} boxes */
  keepClearOf(boxes) {
    const [{ box }, folded] = [this, this.#root.matches(".folded")];
    this.#root.classList.toggle("in-the-way", folded || boxes.some((each) => overlap(each, box) > 0));
    assign(this.#fold, "aria-label", say(folded ? "unfold_note" : "fold_note"));
  }

  giveWay() {
    if (this.#root.matches(".in-the-way")) this.#setFolded(true);
  }

  /** @param {boolean} folded */
  #setFolded(folded) {
    if (folded === this.#root.matches(".folded")) return;
    this.#root.classList.toggle("folded", folded);
    for (const [, element] of this.#offers) ignoreTapsBriefly(element);
    this.resized();
  }

  #updateEmptiness() {
    const hasWords = ["notice", "race", "text"].some((id) => byId(id).hasChildNodes());
    this.#root.classList.toggle("wordless", !hasWords);
  }
}

/** Says something to a screen reader. @param {string} words */
export function tell(words) {
  const spoken = byId("spoken");
  spoken.append(html("p", {}, aloud(words)));
  if (spoken.children.length > 3) spoken.firstChild?.remove();
}
