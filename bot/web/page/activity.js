// Logging in from inside Discord. Only an Activity loads this, and with it Discord's SDK.

import { Refused } from "./connection.js";
import { pause } from "./dom.js";
import { say } from "./words.js";

const READY_MS = 15_000;

/**
 * @param {import("./connection.js").Connection} connection
 * @returns {Promise<{session: string, opens: string}>}
 */
export async function logIn(connection) {
  const { client, sdk: address } = await connection.post("api/activity", {});
  try {
    /** @type {typeof import("@discord/embedded-app-sdk")} */
    const { DiscordSDK } = await import(new URL(address, document.baseURI).href);
    const sdk = new DiscordSDK(client, { disableConsoleLogOverride: true });
    await Promise.race([sdk.ready(), pause(READY_MS).then(() => Promise.reject(new Error("Discord didn't answer")))]);
    const consent = { client_id: client, response_type: /** @type {const} */ ("code"), state: "" };
    const { code } = await sdk.commands.authorize({ ...consent, prompt: "none", scope: ["identify"] });
    const signedIn = await connection.post("api/activity/login", { code, instance: sdk.instanceId });
    await sdk.commands.authenticate({ access_token: signedIn.access_token });
    return signedIn;
  } catch (error) {
    throw error instanceof Refused ? error : new Refused(say("no_login"), { cause: error });
  }
}
