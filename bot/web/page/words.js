// The page's own words, which the server puts into the player's language. bot/web/words.py lists them.

/** @type {Record<string, string>} */
let words = {};
/** @type {Choices} */
let offered;
let spoken = "";

/** @param {string} locale */
export async function speak(locale) {
  if (locale === spoken) return;
  const response = await fetch(new URL(`words/${encodeURIComponent(locale)}`, import.meta.url));
  ({ words, choices: offered, locale: spoken } = await response.json());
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

/** @param {string} pile as the move language names it */
export const pileName = (pile) => (pile[0] === "t" ? say("tableau_pile", { number: pile.slice(1) }) : say(pile));

export const choices = () => offered;
