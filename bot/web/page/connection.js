// Signing in, and requests that keep trying until they are answered.

import { pause } from "./dom.js";
import { keep, kept } from "./storage.js";
import { say } from "./words.js";

const SESSION = "session";
const PATIENCE_MS = 45_000; // a review takes the longest
const RETRY_MS = 1000;
const PACED_MS = 250;

/** The server won't take this request however often it is sent. The message is for the player. */
export class Refused extends Error {}

export class Connection {
  #session = "";

  /** @param {(trouble: string) => void} report is told why requests are waiting, and "" once they aren't */
  constructor(report) {
    this.report = report;
  }

  /** Trades a link, or a login at Discord, for a session. Returns the command that opens the table. */
  async signIn() {
    const query = new URLSearchParams(location.search);
    if (["frame_id", "instance_id", "platform"].every((name) => query.has(name))) {
      const { logIn } = await import("./activity.js");
      const { session, opens } = await logIn(this);
      this.#session = session;
      return opens;
    }
    const link = location.hash.slice(1);
    this.#session = kept("localStorage", SESSION) ?? "";
    if (!link) return "";
    try {
      const { session, opens } = await this.post("api/link", { link });
      this.#session = session;
      keep("localStorage", SESSION, session);
      return opens;
    } catch (error) {
      if (this.#session) return ""; // the same link again, in the browser that used it
      throw error;
    } finally {
      history.replaceState(null, "", location.pathname);
    }
  }

  /**
   * @param {string} path
   * @param {object} body
   * @param {() => void} [sending] called before each try
   */
  async post(path, body, sending) {
    for (;;) {
      sending?.();
      const reply = await this.#try(path, body);
      if (reply && reply.status !== 429 && reply.status < 502) {
        this.report("");
        if (reply.status >= 400) throw new Refused(reply.status < 500 ? reply.body.error : say("broken"));
        return reply.body;
      }
      const paced = reply?.status === 429;
      this.report(say(paced ? "waiting" : "offline"));
      await pause(paced ? PACED_MS : RETRY_MS);
    }
  }

  /** Null if the bot didn't answer, though a proxy may have. @type {(path: string, body: object) => Promise<{status: number, body: any} | null>} */
  async #try(path, body) {
    const headers = { "Content-Type": "application/json", Authorization: `Bearer ${this.#session}` };
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal });
      return { status: response.status, body: await response.json() };
    } catch {
      return null;
    }
  }
}
