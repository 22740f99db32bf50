// What the server sends. bot/web/wire.py writes it.

/** A card, such as `TD`. */
type Code = string;
/** A game's number and its version. */
type Anchor = [number, number];

/** Where the cards lie. `null` is a card that hasn't been turned up. */
interface Table {
  /** The waste from the bottom, then the stock in drawing order. */
  seen: (Code | null)[];
  waste: number;
  reserve: { count: number; top: Code | null };
  tableau: (Code | null)[][];
  foundations: { suit: string; height: number }[];
}

interface Variant {
  decks: number;
  piles: number;
  stock: number;
  draw: number;
  /** The ranks of a full foundation, from the bottom. */
  order: string;
  /** The cards that a tableau pile takes, by its top card. */
  takes: Record<Code, Code[]>;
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

interface Marks {
  /** Each is a spot, as `layout.js` names them, and a place from its bottom. */
  cards: [string, number][];
  steps: [string, number, string][];
}

interface Board {
  heading: Span[];
  status: "playing" | "over" | "shown";
  variant: Variant;
  table: Table;
  moves: Move[];
  /** The tables that follow, in an animation. */
  film?: Table[];
  marks: Marks;
  /** Which cards lie face down in the reserve, once that follows from the stock. */
  known: Span[];
  deadline?: number | null;
  /** In a puzzle, no card is pointed out for having a place to go. */
  impartial: boolean;
  settings: { deck: string; contrast: string; stock: string };
  /** Changes whenever the table to show does. Empty for one that only illustrates. */
  stamp: string;
}

interface Span {
  text: string;
  style?: "bold" | "code" | "name" | "time" | "date and time" | "time and wait";
  /** In milliseconds since 1970. */
  time?: number;
  /** Makes it a button. */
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

interface Figure {
  description: string;
  chart?: {
    title: string;
    ends: [string, string];
    moves: number;
    /** Chances by move: the game's, and then those of lines that were taken back. */
    lines: [number, number][][];
    flags: { move: number; kind: string; name: string }[];
  };
  /** An address for a picture that the server drew. */
  picture?: string;
}

/** One answer of the server's. */
interface Answer {
  ok: boolean;
  /** It is a question, which leaves the tools as they were. */
  asks: boolean;
  text: Span[];
  locale: string;
  anchor: Anchor | null;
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

/** One command on its way to the server. */
interface Step {
  command: string;
  /** Set when it is first sent, so that sending it again can't play it twice. */
  anchor?: Anchor | null;
  tries?: number;
  /** The table that it should leave, by which a lost answer is told from a move made elsewhere. */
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

/** A table as the server sends it, which is also what `canfield play --json` prints. */
interface TableJson extends Pick<Table, "seen" | "reserve" | "tableau"> {
  stock: number;
  foundations: Code[];
}

/** A session, and whose it is. The local player has no name. */
interface Login {
  session: string;
  player: string;
  name: string;
  /** The command that shows the table which the player asked for. */
  opens: string;
}
