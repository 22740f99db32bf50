// How the cards of a pile overlap. A pile that is too long for its room folds its middle, and never shrinks every card.

export const BOLD_BELOW = 78; // narrower cards show one large suit instead of pips
export const FOLD = 4; // the most that shows of a folded card, in pixels

/** How much of a covered card must show for it to be read and hit. @param {number} width */
const legible = (width) => Math.max(19, Math.round(width * (width < BOLD_BELOW ? 0.36 : 0.3)));

/**
 * Returns the height that shows of each card but the last.
 * @param {Pile} pile
 * @param {import("./layout.js").Spot} spot
 * @param {number[]} wanted the places that should stay readable in a folded pile, the most wanted first
 */
export function fan(pile, { card, zone }, wanted) {
  const covered = pile.slice(0, -1);
  const faceUp = covered.filter(Boolean).length;
  const faceDown = covered.length - faceUp;
  const [room, least] = [zone.height - card.height, legible(card.width)];
  const roomy = card.width * (card.width < BOLD_BELOW ? 0.5 : 0.33);
  const back = Math.max(3, Math.min(card.width * 0.16, 16, (room - faceUp * least) / faceDown || 0));
  const left = room - faceDown * back;
  // Folding hides cards, so a pile first closes up a little more than is comfortable.
  const tightest = Math.max(19, card.width * (card.width < BOLD_BELOW ? 0.29 : 0.27));
  if (left >= faceUp * tightest - 0.5) return covered.map((code) => (code ? Math.min(roomy, left / faceUp) : back));

  const thinnest = Math.min(2, (left - 3 * least) / faceUp);
  const unfolded = Math.floor((left - faceUp * thinnest) / (least - thinnest));
  const fromTheTop = covered.map((_, place) => covered.length - 1 - place);
  const open = [...new Set([...wanted, ...fromTheTop])].filter((place) => covered[place]).slice(0, unfolded);
  const folded = Math.max(0, Math.min(FOLD, (left - open.length * least) / (faceUp - open.length)));
  return covered.map((code, place) => (!code ? back : open.includes(place) ? least : folded));
}
