// Puts the page together.

import { Connection, Refused } from "./connection.js";
import { askOnCover } from "./cover.js";
import { assign, byId, pause } from "./dom.js";
import { readTable } from "./foresee.js";
import { Game } from "./game.js";
import { Hand } from "./hand.js";
import { Keyboard } from "./keyboard.js";
import { Panel } from "./panel.js";
import { listenToPointer } from "./pointer.js";
import { cardsHome } from "./scene.js";
import { signIn, signOut } from "./session.js";
import { TableView } from "./table.js";
import { Tray } from "./tray.js";
import { say, speak } from "./words.js";

const LOOK_EVERY_MS = 4000;
const LOOK_IN_A_RACE_MS = 1500;
const FILM_MS = 45_000;

const felt = byId("felt");
const connection = new Connection((trouble) => {
  if (byId("notice").textContent !== trouble) byId("notice").textContent = trouble;
});
const panel = new Panel((step) => game.play(step));
const game = new Game(send, { changed: draw, answered, failed: stop });
const view = new TableView(byId("table"));
const hand = new Hand(game, view, (words) => panel.tell(words));
const tray = new Tray(byId("tray"), hand);
const keyboard = new Keyboard(hand, () => panel.showKeys());
let space = measure();
let drawnGame = 0;
let stamp = "";
let frame = -1;
let projector = 0;

/** @type {(step: Step, sending: () => void) => Promise<Answer>} */
async function send({ command, anchor }, sending) {
  felt.ariaBusy = "true";
  const answer = await connection.post("api/play", { command, anchor }, { sending, slow: true });
  const { board } = answer;
  if (board) {
    board.table = readTable(board.table, board.variant);
    board.film = board.film?.map((/** @type {TableJson} */ table) => readTable(table, board.variant));
  }
  await speak(answer.locale).catch(() => {}); // the old language will do until the next answer
  felt.ariaBusy = "false";
  return answer;
}

/** @type {(answer: Answer, step: Step) => void} */
function answered(answer, step) {
  if (answer.board) begin(answer.board);
  // It may have changed a setting, or gone into or out of a race.
  if (answer.ok && (!answer.board || answer.anchor?.[0] !== step.anchor?.[0])) setTimeout(() => look().catch(stop));
  panel.show(answer, step);
}

/** @param {Board} board */
function begin(board) {
  for (const [name, value] of Object.entries(board.settings)) assign(document.documentElement, `data-${name}`, value);
  [stamp, frame] = [board.stamp, -1];
  clearInterval(projector);
  const { film } = board;
  if (!film?.length) return;
  projector = setInterval(
    () => {
      if (++frame === film.length - 1) clearInterval(projector);
      draw();
    },
    Math.max(200, Math.min(600, FILM_MS / film.length)),
  );
}

function measure() {
  const { width, height } = felt.getBoundingClientRect();
  return { width, height, steady: Math.round(height + byId("note").getBoundingClientRect().height) };
}

function draw() {
  const { board, anchor } = game;
  const table = board?.film?.[frame] ?? game.table;
  if (!board || !table || !space.width) return;
  const marks = game.settled ? board.marks : null;
  const dealt = anchor !== null && anchor[0] !== drawnGame;
  const showsStock = document.documentElement.dataset.stock === "shown";
  drawnGame = anchor?.[0] ?? drawnGame;
  view.show(table, board.variant, { marks, dealt, tray: showsStock, space });
  if (view.layout) tray.show(view.layout.tray, marks);
  hand.refresh();
  keyboard.refresh();
  const [home, cards] = [cardsHome(table), 52 * board.variant.decks];
  byId("home").textContent = say("home", { home, cards });
  byId("progress").style.scale = `${home / cards} 1`;
  felt.dataset.status = board.status;
}

/** @param {unknown} error */
function stop(error) {
  askOnCover(error instanceof Refused ? error.message : say("broken"));
  if (!(error instanceof Refused)) throw error;
}

/** Follows what is played in chat or in another tab, and notices a lost connection while nothing is played here. */
async function look() {
  const asked = stamp;
  if (document.hidden || !game.idle || !asked || document.querySelector(".dragged")) return;
  const { changed, race } = await connection.post("api/look", { stamp });
  const decided = panel.showRace(race) && !game.playing; // a finished racer's table stays the same, but not its ending
  if ((changed || decided) && game.idle && stamp === asked) game.play({ command: "", anchor: null });
}

async function start() {
  await speak(navigator.language);
  const { name, opens } = await signIn(connection);
  if (name)
    panel.showPlayer(name, (everywhere) =>
      signOut(connection, everywhere).then(() => askOnCover(say("signed_out")), stop),
    );
  game.open(opens);
  for (;;) {
    const back = new Promise((resolve) => {
      document.onvisibilitychange = window.onfocus = window.onoffline = resolve;
    });
    await Promise.race([pause(byId("race").hasChildNodes() ? LOOK_IN_A_RACE_MS : LOOK_EVERY_MS), back]);
    await look();
  }
}

new ResizeObserver(() => {
  space = measure();
  draw();
}).observe(felt);
listenToPointer(hand);
addEventListener("hashchange", () => location.reload()); // a new link, opened in this tab
start().catch(stop);
