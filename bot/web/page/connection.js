// Requests to the bot, which keep trying until they are answered.

import { pause } from "./dom.js";
import { say } from "./words.js";

const HUNG_MS = 4500; // with no answer, after which the server counts as unreachable
const PING_AFTER_MS = 2000;
const RETRY_MS = 1000;
const PACED_MS = 250;

/** The server won't take this request however often it is sent. The message is for the player. */
export class Refused extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status = 401) {
    super(message);
    this.status = status;
  }
}

/** @typedef {{status: number, body: any}} Reply `status` is 0 if nothing answered, and `body` is null unless the bot did. */

export class Connection {
  session = "";
  /** False from a failed request until the next one that is answered. */
  online = true;

  /** @param {(trouble: string, blocked: boolean) => void} report is told why requests are waiting, or "" once they aren't */
  constructor(report) {
    this.report = report;
  }

  /**
   * @param {string} path
   * @param {object} body
   * @param {object} how
   * @param {boolean} [how.slow] the answer may take a search
   * @param {boolean} [how.once] resolve with null if the server can't be reached, rather than try again
   * @param {() => void} [how.sending] runs before each try
   */
  async post(path, body, { slow = false, once = false, sending } = {}) {
    for (let tries = 1; ; tries++) {
      sending?.();
      const { status, body: answer } = await this.#try(path, body, slow);
      const paced = Boolean(answer) && status === 429;
      this.online = Boolean(answer) && status < 502;
      if (this.online && !paced) {
        this.report("", false);
        if (status >= 400) throw new Refused(status < 500 ? answer.error : say("broken"), status);
        return answer;
      }
      // A proxy's error page is no lost connection. It may want a login of its own, which a reload would show.
      const blocked = status > 0 && !answer;
      this.report(say(paced ? "waiting" : blocked ? "blocked" : "offline", { number: status }), blocked);
      if (once && !paced) return null;
      await pause(paced ? PACED_MS : Math.min(RETRY_MS * Math.ceil(tries / 10), 5 * RETRY_MS));
    }
  }

  /** A slow request may go on for as long as the server answers pings. @type {(path: string, body: object, slow: boolean) => Promise<Reply>} */
  async #try(path, body, slow) {
    const control = new AbortController();
    const watch = async () => {
      await pause(slow ? PING_AFTER_MS : HUNG_MS);
      while (slow && !control.signal.aborted && (await this.#ping())) await pause(PING_AFTER_MS);
      control.abort();
    };
    watch();
    const reply = await this.#fetch(path, body, control.signal);
    control.abort();
    return reply;
  }

  async #ping() {
    const control = new AbortController();
    setTimeout(() => control.abort(), HUNG_MS - PING_AFTER_MS);
    return (await this.#fetch("api/ping", {}, control.signal)).body !== null;
  }

  /** @type {(path: string, body: object, signal: AbortSignal) => Promise<Reply>} */
  async #fetch(path, body, signal) {
    const headers = { "Content-Type": "application/json", Authorization: `Bearer ${this.session}` };
    try {
      const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal });
      const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
      const answer = isJson ? await response.json() : null;
      return { status: response.status, body: response.ok || typeof answer?.error === "string" ? answer : null };
    } catch {
      return { status: 0, body: null };
    }
  }
}
