// What outlasts a reload. A browser may refuse storage, above all in a frame, and the page then does without.

/** @typedef {"localStorage" | "sessionStorage"} Place for every tab, or for this one */

/** @type {(place: Place, key: string) => any} */
export function kept(place, key) {
  try {
    return JSON.parse(window[place].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(place: Place, key: string, value: unknown) => void} */
export function keep(place, key, value) {
  try {
    window[place].setItem(key, JSON.stringify(value));
  } catch {}
}
