// Logging in from inside Discord. Only an Activity loads this file, and with it Discord's SDK.

import { Refused } from "./connection.js";
import { askOnCover } from "./cover.js";
import { pause } from "./dom.js";
import { say } from "./words.js";

const READY_MS = 15_000;

/**
 * Keeps offering to try again until the login works.
 * @param {import("./connection.js").Connection} connection
 * @returns {Promise<Login>}
 */
export async function logIn(connection) {
  const { application } = document.documentElement.dataset;
  if (!application) throw new Refused(say("no_activity"));
  /** Discord shakes hands with a frame only once, so a second try reuses this. @type {import("@discord/embedded-app-sdk").DiscordSDK | undefined} */
  let sdk;
  for (;;) {
    try {
      /** @type {typeof import("@discord/embedded-app-sdk")} */
      const { DiscordSDK } = await import(new URL("sdk/index.mjs", import.meta.url).href);
      sdk ??= new DiscordSDK(application, { disableConsoleLogOverride: true });
      await Promise.race([sdk.ready(), pause(READY_MS).then(() => Promise.reject(new Error("Discord didn't answer")))]);
      const consent = { client_id: application, response_type: /** @type {const} */ ("code"), state: "" };
      const { code } = await sdk.commands.authorize({ ...consent, prompt: "none", scope: ["identify"] });
      const login = await connection.post("api/activity/login", { code, instance: sdk.instanceId }, { slow: true });
      await sdk.commands.authenticate({ access_token: login.access_token });
      return login;
    } catch (error) {
      if (!(error instanceof Refused)) report(connection, error);
      await askOnCover(say("no_login"), [say("try_again")]);
    }
  }
}

/** Sends the SDK's error to the host's log. @type {(connection: import("./connection.js").Connection, error: any) => void} */
function report(connection, error) {
  const text = [error?.code, error?.message ?? error].join(" ").trim().slice(0, 300);
  connection.post("api/activity/fault", { error: text }).catch(() => {});
}
