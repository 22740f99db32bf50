// Makes buttons. A button that needs the server is disabled while the server can't be reached.

import { html } from "./dom.js";
import { withCards } from "./prose.js";

let online = true;

/** @param {boolean} reachable */
export function setOnline(reachable) {
  online = reachable;
  document.body.classList.toggle("offline", !online);
  for (const each of document.querySelectorAll("[data-needs-server]")) each.toggleAttribute("disabled", !online);
}

/** @type {(content: string | (Node | string)[], press: () => void, attributes?: Record<string, string>) => HTMLButtonElement} */
export function button(content, press, attributes = {}) {
  const made = html(
    "button",
    { type: "button", ...attributes },
    ...(Array.isArray(content) ? content : withCards(content)),
  );
  made.onclick = press;
  return made;
}

/** @type {typeof button} */
export function serverButton(content, press, attributes = {}) {
  return Object.assign(button(content, press, { ...attributes, "data-needs-server": "" }), { disabled: !online });
}

/**
 * A menu is a list that unfolds. It is no <select>, because an arrow key on a closed one would already choose.
 * @type {(control: Action | Menu, send: (command: string) => void) => HTMLElement}
 */
export function controlOf(control, send) {
  if ("actions" in control) {
    return html(
      "details",
      {},
      html("summary", {}, control.prompt),
      row(control.actions.map((each) => controlOf(each, send))),
    );
  }
  if (!control.enabled) return button(control.label, () => {}, { disabled: "" });
  return serverButton(control.label, () => send(control.command), { class: control.tone });
}

/** @param {Node[]} controls */
export const row = (controls) => html("div", { class: "controls" }, ...controls);
