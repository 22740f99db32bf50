// Puts the page together, and keeps it in step with the server.

import { Connection, Refused } from "./connection.js";
import { setOnline } from "./controls.js";
import { askOnCover } from "./cover.js";
import { assign, byId, pause, within } from "./dom.js";
import { cardsHome, readTable } from "./foresee.js";
import { Game, isSurprise } from "./game.js";
import { Hand } from "./hand.js";
import { Header } from "./header.js";
import { Keyboard } from "./keyboard.js";
import { Menus } from "./menus.js";
import { reducedMotion } from "./motion.js";
import { Note, tell } from "./note.js";
import { Pointer } from "./pointer.js";
import { Presenter } from "./presenter.js";
import { Projector } from "./projector.js";
import { linkEntry, signIn, signOut } from "./session.js";
import { Sheet } from "./sheet.js";
import { Stage } from "./stage.js";
import { TableView } from "./table.js";
import { listenToButtons } from "./taps.js";
import { Toolbar } from "./toolbar.js";
import { Tray } from "./tray.js";
import { say, speak } from "./words.js";

const LOOK_EVERY_MS = 4000;
const LOOK_IN_A_RACE_MS = 1500;

const connection = new Connection(reportTrouble);
const game = new Game(send, { changed: draw, answered, unsent, failed: stop });
const projector = new Projector(draw);
const hand = new Hand(game, new TableView(byId("table")), { tell, redraw: draw, animating: () => projector.sweeping });
const note = new Note((command, version) => presenter.press(command, { version }), draw);
const stage = new Stage(hand, new Tray(byId("tray"), hand), note);
const sheet = new Sheet(() => keyboard.refresh());
const menus = new Menus(sheet, game);
const presenter = new Presenter(game, { stage, sheet, menus });
const toolbar = new Toolbar(useTool, () => menus.main());
const keyboard = new Keyboard(hand, { useTool, showKeys: () => menus.keys() });
const pointer = new Pointer(hand);
const header = new Header();
let shownGame = 0;
let timeIsUp = 0;
let lookSoon = () => {};

/** Only a move is sent again and again. Any other command is given up at the first failure. @type {Game["send"]} */
async function send({ command, version, kind }, sending) {
  const how = { sending, slow: kind !== "move", once: kind !== "move" && kind !== "refresh" };
  const answer = await connection.post("api/play", { command, version }, how).catch((error) => {
    if (!(error instanceof Refused) || error.status === 401 || kind === "refresh") throw error;
    return { ok: false, text: [{ text: error.message }], offers: [] };
  });
  if (answer?.locale) await speak(answer.locale).catch(() => {}); // the old language will do until the next answer
  if (answer?.board) {
    const { board } = answer;
    board.table = readTable(board.table, board.variant);
    board.film = board.film?.map((/** @type {TableJson} */ table) => readTable(table, board.variant));
  }
  return answer;
}

/** @type {(answer: Answer, step: Step, dropped: number) => void} */
function answered(answer, step, dropped) {
  const { board, version } = answer;
  const present = () => presenter.present(answer, step, dropped);
  if (answer.ok && (!board || version?.[0] !== step.version?.[0])) lookSoon(); // it may have joined or left a race
  if (!board) return present();
  clearTimeout(timeIsUp);
  const { countdown } = board;
  if (countdown && board.status === "playing") {
    timeIsUp = setTimeout(() => game.refresh(countdown.result), Math.max(0, countdown.ms) + 300);
  }
  const before = game.table;
  const another = board.status !== "shown" && (version?.[0] !== shownGame || (answer.ok && isSurprise(step, board)));
  if (another) [shownGame, stage.dealing] = [version?.[0] ?? 0, true];
  if (another || board.status !== "playing") stage.plan = null;
  const sweeps = before && ["auto", "finish"].includes(step.command) && cardsHome(board.table) > cardsHome(before) + 1;
  if (sweeps && !another && !reducedMotion.matches) return projector.sweep(before, board.table, board.variant, present);
  if (board.film) projector.replay([board.table, ...board.film], !reducedMotion.matches);
  else projector.stop();
  present();
}

function draw() {
  const { board } = game;
  const table = projector.table ?? game.table;
  assign(byId("felt"), "aria-busy", String(!board || !game.idle || projector.sweeping));
  if (!board || !table) return;
  header.show(board, table);
  if (board.film) toolbar.showReplay(projector);
  else toolbar.showGame(game);
  if (stage.space.width && stage.space.height) stage.draw(board, table);
  keyboard.refresh();
}

/** While moves are on their way, the server is asked even for a tool that looks disabled: they may enable it. @param {string} command */
function useTool(command) {
  const tool = game.tools.find((each) => each.command === command || (command === "auto" && each.command === "finish"));
  if (!tool || projector.sweeping) return;
  if (game.can(tool.command) || !game.online || !game.idle) game.command(tool.command);
}

function unsent() {
  note.explain([{ text: say("unsent") }]);
  lookSoon();
}

/** @type {(trouble: string, offerReload: boolean) => void} */
function reportTrouble(trouble, offerReload) {
  note.showTrouble(trouble, offerReload);
  if (connection.online === game.online) return;
  setOnline(connection.online);
  game.setOnline(connection.online);
  draw();
}

/** @param {unknown} error */
function stop(error) {
  askOnCover(error instanceof Refused ? error.message : say("broken"), [], linkEntry());
  if (!(error instanceof Refused)) throw error;
}

/** Follows what is played in chat or in another tab, and notices a lost connection while nothing is played here. */
async function look() {
  const stamp = game.board?.stamp;
  if (document.hidden || !game.idle || pointer.dragging || projector.sweeping || (!stamp && game.online)) return;
  const { changed, race } = await connection.post("api/look", { stamp: stamp ?? "" }).catch((error) => {
    if (error.status === 401) throw error;
    return {};
  });
  const decided = note.showRace(race ?? null) && !game.playing; // a finished racer's table stays, but not its ending
  if ((changed || decided) && stamp && game.idle && stamp === game.board?.stamp) game.refresh();
}

async function start() {
  await speak(navigator.language);
  const login = await signIn(connection);
  const leave = (/** @type {boolean} */ everywhere) =>
    signOut(connection, everywhere).then(() => stop(new Refused(say("signed_out"))), stop);
  menus.account = login.name ? { name: login.name, signOut: leave } : null;
  presenter.player = login.player;
  byId("player").textContent = login.name;
  game.open(login);
  for (;;) {
    const woken = new Promise((resolve) => {
      lookSoon = document.onvisibilitychange = window.onfocus = window.onoffline = () => void setTimeout(resolve);
    });
    await Promise.race([pause(byId("race").hasChildNodes() ? LOOK_IN_A_RACE_MS : LOOK_EVERY_MS), woken]);
    await look();
  }
}

new ResizeObserver(([{ contentRect }]) => {
  pointer.cancel();
  stage.space = { width: contentRect.width, height: contentRect.height };
  draw();
}).observe(byId("felt"));
listenToButtons();
addEventListener("options", draw);
addEventListener("hashchange", () => location.hash && location.reload()); // a new link, opened in this tab
addEventListener("click", (event) => {
  // A button within a sentence.
  const command = within(event, "[data-command]")?.dataset.command;
  if (!command) return;
  note.explain([]);
  presenter.press(command, {
    version: command === "table" ? null : undefined,
    fromSheet: Boolean(within(event, "dialog")),
  });
});
if (!document.body.matches(".covered")) start().catch(stop);
