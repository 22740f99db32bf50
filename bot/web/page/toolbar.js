// The bar of tools. Each tool has a place of its own, so that none ever slides under a finger that meant another.

import { icon } from "./art.js";
import { assign, byId, html } from "./dom.js";
import { ignoreTapsBriefly } from "./taps.js";
import { say } from "./words.js";

const PLACES = [["undo"], ["redo"], ["next"], ["auto", "finish"], ["coach"]];

/** @typedef {{icon: string, label: string, press: () => void, enabled?: boolean, tone?: string, name?: string}} Tool */

export class Toolbar {
  #buttons = Array.from({ length: PLACES.length + 1 }, () => byId("tools").appendChild(html("button")));

  /**
   * @param {(command: string) => void} useTool
   * @param {() => void} showMenu
   */
  constructor(useTool, showMenu) {
    this.useTool = useTool;
    this.showMenu = showMenu;
  }

  /** @param {import("./game.js").Game} game */
  showGame(game) {
    /** @type {(action: Action | undefined, icon?: string) => Tool | undefined} */
    const tool = (action, icon) =>
      action && {
        ...action,
        icon: icon ?? action.command,
        enabled: game.can(action.command),
        press: () => this.useTool(action.command),
      };
    const usual = PLACES.map((commands) => tool(game.tools.find(({ command }) => commands.includes(command))));
    // A puzzle and the lesson have a way out and one other tool instead. Their labels are long, so they get two places.
    const [leave, other] = [true, false].map((wanted) =>
      game.tools.find(({ command }) => (command === "mygame") === wanted),
    );
    const isOwn = Boolean(leave ?? other) && !usual.some(Boolean);
    byId("tools").classList.toggle("few", isOwn);
    const otherIcon = game.board?.teaches ? "back_one" : game.board?.countdown ? "next" : "coach";
    this.#show(isOwn ? [tool(leave, "leave"), undefined, undefined, tool(other, otherIcon), undefined] : usual);
  }

  /** @param {import("./projector.js").Projector} projector */
  showReplay(projector) {
    const { at, frames, running, speed } = projector;
    byId("tools").classList.remove("few");
    const toggle = running ? "pause" : "play";
    this.#show([
      { icon: "start", label: say("start"), enabled: at > 0, press: () => projector.goTo(0) },
      { icon: "back_one", label: say("back_one"), enabled: at > 0, press: () => projector.goTo(projector.at - 1) },
      { icon: toggle, name: "toggle", label: say(toggle), press: () => projector.toggle() },
      {
        icon: "step",
        label: say("step"),
        enabled: at < frames.length - 1,
        press: () => projector.goTo(projector.at + 1),
      },
      {
        icon: "speed",
        label: say("speed", { number: speed === 0.5 ? "½" : speed }),
        press: () => projector.nextSpeed(),
      },
    ]);
  }

  /** @param {(Tool | undefined)[]} tools */
  #show(tools) {
    /** @type {(Tool | undefined)[]} */
    const all = [...tools, { icon: "menu", label: say("menu"), press: this.showMenu }];
    all.forEach((tool, index) => {
      const button = this.#buttons[index];
      const name = tool?.name ?? tool?.icon;
      if (tool && button.textContent !== tool.label)
        button.replaceChildren(icon(tool.icon), html("span", {}, tool.label));
      if (button.dataset.tool && name !== button.dataset.tool) ignoreTapsBriefly(button);
      button.hidden = !tool;
      button.onclick = tool?.press ?? null;
      assign(button, "data-tool", name);
      assign(button, "data-tone", tool?.tone);
      // Not `disabled`, which would lose the keyboard's focus.
      assign(button, "aria-disabled", tool?.enabled === false && "true");
    });
  }
}
