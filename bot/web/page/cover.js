// Covers the whole page with a message, when there is no table to show or the player must choose first.

import { html } from "./dom.js";
import { withKeys } from "./prose.js";

/**
 * Resolves with the index of the button that is pressed. With no buttons, the cover stays for good.
 * @type {(words: string, labels?: string[], more?: Node[]) => Promise<number>}
 */
export function askOnCover(words, labels = [], more = []) {
  const buttons = labels.map((label, index) => html("button", { class: index ? "" : "primary" }, label));
  const message = html("p", { role: "alert" }, ...withKeys(words));
  const controls = html("div", { class: "controls" }, ...buttons, ...more);
  const cover = html("main", { id: "cover" }, html("h1", {}, "Canfield"), message, controls);
  document.getElementById("cover")?.remove();
  document.querySelector("dialog")?.close();
  document.body.classList.add("covered");
  document.body.append(cover);
  buttons[0]?.focus();
  return new Promise((resolve) => {
    buttons.forEach((button, index) => {
      button.onclick = () => {
        cover.remove();
        document.body.classList.remove("covered");
        resolve(index);
      };
    });
  });
}
