// The types that the page's modules share. Most are what the server sends, which bot/web/wire.py writes.

/** A card, such as `TD`. */
type Code = string;
/** A pile from its bottom card to its top. `null` is a card that is face down, which the page is never told. */
type Pile = (Code | null)[];
/** A game's number and its version. */
type GameVersion = [number, number];

/** A table as the server sends it, which is also what `canfield play --json` prints. */
interface TableJson {
  seen: Pile;
  stock: number;
  reserve: { count: number; top: Code | null; cards?: Code[] };
  tableau: Pile[];
  foundations: Code[];
  turnovers?: number;
}

/** The same table, in the form in which the page moves its cards. */
interface Table {
  /** The waste from the bottom, then the stock in drawing order. */
  seen: Pile;
  /** How many of those cards are in the waste. */
  waste: number;
  reserve: Pile;
  tableau: Pile[];
  foundations: { suit: string; height: number }[];
  /** How many more times the waste can be turned over. `null` is unlimited. */
  turnovers: number | null;
}

/** What the page needs to lay a game out, and to aim a move before the legal moves of a table have arrived. */
interface Variant {
  id: string;
  decks: number;
  piles: number;
  stock: number;
  draw: number;
  reserve: "none" | "closed" | "open";
  /** Some tableau cards are dealt face down. */
  staircase: boolean;
  /** The ranks of a full foundation, from the bottom. */
  order: string;
  /** The cards that a tableau pile takes, by its top card. */
  takes: Record<Code, Code[]>;
  /** The ranks that an empty pile takes, by the letter of the pile that they come from. */
  spaces: Record<string, string>;
  /** What may move to a tableau pile: another's `top` card, `part` or `whole` of it, or a foundation's card (`f`). */
  lifts: string[];
  /** The reserve's top card goes into a pile as soon as that is empty. */
  refills: boolean;
}

/** A card that is picked up, with those on it. */
interface Lift {
  from: string;
  card: Code;
  count: number;
}

interface Move extends Lift {
  to: string;
}

/** The cards to point out. Each is a spot, as `layout.js` names them, and a place from its bottom. */
interface Marks {
  cards: [string, number][];
  /** With a plan's step numbers. */
  steps: [string, number, string][];
}

/** One move of the coach's plan. A draw has no target. */
interface PlannedMove {
  from: string;
  to?: string;
  count?: number;
  card?: Code | null;
}

interface Board {
  heading: Span[];
  /** The rest of the heading, such as the count and the par. */
  facts: string;
  /** A table that is only `shown`, as in a review, can't be played. */
  status: "playing" | "over" | "shown";
  variant: Variant;
  table: Table;
  moves: Move[];
  /** The tables that follow, in a replay. */
  film?: Table[];
  marks: Marks;
  plan?: PlannedMove[];
  /** The marks show a lesson's step, so the page says how to make that move by hand. */
  teaches?: boolean;
  /** Which cards lie face down, once that follows from the stock. */
  known: Span[];
  /** The time left in a race or a sprint, and the command that shows the result once that has run out. */
  countdown?: { ms: number; result: string } | null;
  /** The time played so far, and how much longer it runs without a move. */
  clock?: { ms: number; runs: number } | null;
  /** The count that the game is scored by, in words. */
  score?: string;
  /** In a puzzle, no card is pointed out for having a place to go. */
  hidesHints: boolean;
  settings: Record<string, string>;
  /** Changes whenever the table to show does. It is empty for a table that is only shown. */
  stamp: string;
}

interface Span {
  text: string;
  style?: "bold" | "code" | "name" | "time" | "date and time" | "time and wait";
  /** In milliseconds since 1970. */
  time?: number;
  /** Makes the span a button. */
  command?: string;
}

interface Action {
  label: string;
  command: string;
  tone: string;
  enabled: boolean;
}

interface Menu {
  prompt: string;
  actions: Action[];
}

interface Chart {
  title: string;
  ends: [string, string];
  moves: number;
  /** Chances by move: the game's, and then those of lines that were taken back. */
  lines: [number, number][][];
  flags: { move: number; kind: string; name: string }[];
}

interface Figure {
  description: string;
  chart?: Chart;
  /** A table to show with its piles named, beside the rules. */
  example?: { variant: Variant; table: TableJson };
  /** The address of a picture that the server drew. */
  picture?: string;
}

/** One answer of the server's. */
interface Answer {
  ok: boolean;
  /** It is a question, which leaves the tools as they were. */
  asks: boolean;
  /** What to show. It leaves out what the table itself shows, such as the move just made. */
  text: Span[];
  /** All of the text, for a screen reader. */
  spoken: string;
  locale: string;
  version: GameVersion | null;
  board: Board | null;
  figure: Figure | null;
  offers: (Action | Menu)[];
  tools: Action[];
  more: Action[];
}

/** A race that the player is in: the rivals, or the way to its table. */
interface RaceNews {
  text: Span[];
  offers: Action[];
}

/** What the menus offer, in the player's language. */
interface Choices {
  games: (Action & { summary: string; featured: boolean })[];
  difficulties: { value: string; label: string }[];
  dailies: Action[];
  puzzles: Menu[];
  settings: { name: string; title: string; values: { value: string; label: string }[]; needsDiscord: boolean }[];
}

/** A session, and whose it is. The local player has no name. */
interface Login {
  session: string;
  player: string;
  name: string;
  /** The command that shows the table which the player asked for. */
  opens: string;
}

/** One command on its way to the server. */
interface Step {
  command: string;
  /** Set when it is first sent, so that sending it again can't play it twice. */
  version?: GameVersion | null;
  tries?: number;
  /**
   * A `move` is shown at once, and is kept until the server has it. A `command` holds the table still until it is
   * answered. A `question` changes no card: it asks why a move is illegal. A `refresh` fetches the table.
   */
  kind: "move" | "command" | "question" | "refresh" | "setting";
  /** The table that it should leave, which tells a lost answer from a move made elsewhere. */
  foreseen?: Table;
  fromSheet?: boolean;
  move?: Move;
  draws?: number;
}

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}
