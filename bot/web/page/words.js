// The page's own words, which the server puts into the player's language. bot/web/words.py lists them.

/** @type {Record<string, string>} */
let words = {};
/** @type {Menu[]} */
let menu = [];
let spoken = "";

/** @param {string} locale */
export async function speak(locale) {
  if (locale === spoken) return;
  const response = await fetch(new URL(`words/${encodeURIComponent(locale)}`, import.meta.url));
  ({ words, menu, locale: spoken } = await response.json());
  document.documentElement.lang = spoken;
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  return (words[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {Code} code */
export const cardName = (code) => say(code);

/** The ways to start something new. */
export const pageMenu = () => menu;
