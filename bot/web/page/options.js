// The choices that belong to this device, such as sound. The player's settings, which chat shares, are the server's.

import { keep, kept } from "./storage.js";

export const FELTS = ["green", "blue", "wine", "slate"];
export const BACKS = ["blue", "red", "teal", "night"];

/** `tray` is null until the player has opened or folded the seen stock. */
const DEFAULTS = {
  sound: true,
  clock: true,
  leftHanded: false,
  felt: FELTS[0],
  back: BACKS[0],
  tray: /** @type {boolean | null} */ (null),
};

/** @type {typeof DEFAULTS} */
export const options = { ...DEFAULTS, ...kept("localStorage", "options") };

/** The page redraws on the `options` event. @param {Partial<typeof DEFAULTS>} chosen */
export function choose(chosen) {
  keep("localStorage", "options", Object.assign(options, chosen));
  Object.assign(document.documentElement.dataset, { felt: options.felt, back: options.back });
  dispatchEvent(new Event("options"));
}

choose({});
