// Who is playing: signing in with a link or inside Discord, asking before the player changes, and signing out.

import { Refused } from "./connection.js";
import { askOnCover } from "./cover.js";
import { html } from "./dom.js";
import { keep, kept } from "./storage.js";
import { say } from "./words.js";

/** @typedef {import("./connection.js").Connection} Connection */

/** Any site may frame the page at such an address, so the browser's saved session is never used there. */
export const inDiscord = new URLSearchParams(location.search).has("frame_id");

/**
 * Returns who is playing, with the command that opens their table.
 * @param {Connection} connection
 * @returns {Promise<Login>}
 */
export async function signIn(connection) {
  if (inDiscord) {
    const { logIn } = await import("./activity.js");
    return use(connection, await logIn(connection));
  }
  /** @type {Login | null} */
  const saved = kept("localStorage", "login");
  const link = location.hash.slice(1);
  connection.session = saved?.session ?? "";
  if (link) return use(connection, await followLink(connection, link, saved));
  if (!saved) await connection.post("api/look", { stamp: "" }); // the server's refusal says how to get in
  if (!saved) throw new Refused(say("signed_out"));
  const before = kept("sessionStorage", "player");
  if (before && before !== saved.player) await askOnCover(say("switched"), [playAs(saved)]);
  return use(connection, saved);
}

/** @type {(connection: Connection, everywhere: boolean) => Promise<void>} */
export async function signOut(connection, everywhere) {
  await connection.post("api/sign-out", { everywhere });
  if (!inDiscord && kept("localStorage", "login")?.session === connection.session) keep("localStorage", "login", null);
}

/** @type {(connection: Connection, link: string, saved: Login | null) => Promise<Login>} */
async function followLink(connection, link, saved) {
  try {
    let login = await connection.post("api/link", { link });
    if (!login.session && saved) {
      const question = say("switch", { name: login.name, other: saved.name });
      if (await askOnCover(question, [playAs(login), playAs(saved)])) return saved;
      login = await connection.post("api/link", { link, switch: true });
    }
    keep("localStorage", "login", { ...login, opens: "" });
    return login;
  } catch (error) {
    if (!(error instanceof Refused) || !saved?.name) throw error;
    await connection.post("api/look", { stamp: "" }).catch(() => Promise.reject(error)); // is that session still good?
    await askOnCover(error.message, [playAs(saved)]);
    return saved;
  } finally {
    history.replaceState(null, "", location.pathname);
  }
}

/** @param {Login} login */
const playAs = ({ name }) => say("play_as", { name });

/** @type {(connection: Connection, login: Login) => Login} */
function use(connection, login) {
  connection.session = login.session;
  keep("sessionStorage", "player", login.player);
  return login;
}

/** A page on a phone's home screen has storage of its own and no address bar, so a link has to be pasted into it. */
export function linkEntry() {
  if (!matchMedia("(display-mode: standalone)").matches) return [];
  const entry = html("input", { "aria-label": say("paste_link"), placeholder: say("paste_link"), type: "url" });
  entry.oninput = () => {
    const secret = /#([\w-]{40,})/.exec(entry.value)?.[1];
    if (secret) location.hash = secret;
  };
  return [entry];
}
