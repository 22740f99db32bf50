// The sheets that the page makes by itself: the menu, New game, Puzzles, Settings, and the help on touch and keys.

import { icon } from "./art.js";
import { button, controlOf, row, serverButton } from "./controls.js";
import { html } from "./dom.js";
import { BACKS, choose, FELTS, options } from "./options.js";
import { withKeys } from "./prose.js";
import { choices, say } from "./words.js";

export class Menus {
  /** What this game offers that is seldom wanted, such as Resign. @type {Action[]} */ more = [];
  /** Null for the local player. @type {{name: string, signOut: (everywhere: boolean) => void} | null} */ account =
    null;

  /**
   * @param {import("./sheet.js").Sheet} sheet
   * @param {import("./game.js").Game} game
   */
  constructor(sheet, game) {
    this.sheet = sheet;
    this.game = game;
  }

  /** @param {string} command */
  send = (command) => this.game.command(command, { version: null, fromSheet: true });

  main() {
    const { account, game } = this;
    /** @type {(name: string) => (Node | string)[]} */
    const labelled = (name) => [icon(name), html("span", {}, say(name))];
    /** @type {(name: string, command?: string) => HTMLElement} */
    const ask = (name, command = name) => serverButton(labelled(name), () => this.send(command));
    const ways = [
      button(labelled("new"), () => this.newGame(), { class: "primary" }),
      button(labelled("daily"), () => this.sheet.open(say("daily"), this.#list(choices().dailies))),
      button(labelled("puzzles"), () => this.#puzzles()),
    ];
    const others = [
      ask("rules", `rules ${game.board?.variant.id}`),
      ask("lesson"),
      button(labelled("controls"), () => this.keys()),
      ask("games"),
      ask("history"),
      ask("stats"),
      button(labelled("settings"), () => this.settings()),
      this.#soundButton(),
    ];
    const own = this.more.map((each) => controlOf(each, (command) => game.command(command, { fromSheet: true })));
    const signOut = ["sign_out", "sign_out_everywhere"].map((key, index) =>
      serverButton(say(key), () => account?.signOut(index > 0)),
    );
    this.sheet.open(
      say("menu"),
      html("div", { class: "controls tiles" }, ...ways),
      html("div", { class: "links" }, ...others),
      ...(own.length ? [html("h3", {}, say("this_game")), row(own)] : []),
      ...(account ? [html("h3", {}, say("playing_as", { name: account.name })), row(signOut)] : []),
    );
  }

  newGame() {
    const { games, difficulties } = choices();
    let difficulty = ""; // until one is pressed, the server goes by the player's setting
    const [featured, others] = [true, false].map((wanted) =>
      games
        .filter((each) => each.featured === wanted)
        .map(({ label, summary, command }) =>
          serverButton([html("b", {}, label), html("small", {}, summary)], () =>
            this.send(`${command} ${difficulty}`.trim()),
          ),
        ),
    );
    const code = html("input", {
      "aria-label": say("deal_code"),
      placeholder: say("deal_code"),
      autocapitalize: "characters",
      autocomplete: "off",
      spellcheck: "false",
    });
    const deal = () => (code.value.trim() ? this.send(`new deal: ${code.value}`) : code.focus());
    code.addEventListener("keyup", ({ key }) => key === "Enter" && deal());
    const list = (/** @type {HTMLElement[]} */ buttons) => html("div", { class: "controls list" }, ...buttons);
    this.sheet.open(
      say("new"),
      list(featured),
      html("details", {}, html("summary", {}, say("more")), list(others)),
      oneOf(say("difficulty"), difficulties, this.game.board?.settings.deals, (value) => {
        difficulty = value;
      }),
      html("div", { class: "controls entry" }, code, serverButton(say("deal"), deal)),
    );
  }

  settings() {
    const values = this.game.board?.settings ?? {};
    const shared = choices().settings.filter(({ needsDiscord }) => this.account || !needsDiscord);
    /** @type {(key: string, name: "sound" | "clock" | "leftHanded") => HTMLElement} */
    const toggle = (key, name) => {
      const made = button(
        say(key),
        () => {
          choose({ [name]: !options[name] });
          made.setAttribute("aria-checked", String(options[name]));
        },
        { class: "switch", role: "switch", "aria-checked": String(options[name]) },
      );
      return made;
    };
    /** @type {(name: "felt" | "back", all: string[]) => HTMLElement} */
    const swatches = (name, all) => {
      const colours = all.map((value) => ({ value, label: say(value) }));
      const made = oneOf(say(name), colours, options[name], (value) => choose({ [name]: value }));
      for (const [index, each] of [...made.querySelectorAll("button")].entries()) {
        each.setAttribute(`data-${name}`, all[index]);
        each.setAttribute("aria-label", say(all[index]));
        each.replaceChildren(html("span", { class: name }));
        each.className = "swatch";
      }
      return made;
    };
    this.sheet.open(
      say("settings"),
      html("div", {}, toggle("sound", "sound"), toggle("clock", "clock"), toggle("left_handed", "leftHanded")),
      swatches("felt", FELTS),
      swatches("back", BACKS),
      ...shared.map(({ name, title, values: all }) =>
        oneOf(title, all, values[name], (value) => this.game.changeSetting(`settings ${name} ${value}`), serverButton),
      ),
    );
  }

  keys() {
    const lines = [...say("touch").split("\n"), ...say("keys").split("\n")].map((line) =>
      html("p", {}, ...withKeys(line)),
    );
    this.sheet.open(say("controls"), html("div", { class: "prose" }, ...lines));
  }

  #puzzles() {
    const [first, ...themes] = choices().puzzles;
    const buttons = (/** @type {Menu} */ { actions }) => row(actions.map((each) => controlOf(each, this.send)));
    this.sheet.open(
      first.prompt,
      this.#list(first.actions),
      ...themes.flatMap((menu) => [html("h3", {}, menu.prompt), buttons(menu)]),
    );
  }

  /** @param {Action[]} actions */
  #list(actions) {
    return html("div", { class: "controls list" }, ...actions.map((each) => controlOf(each, this.send)));
  }

  #soundButton() {
    const content = () => [
      icon(options.sound ? "sound" : "muted"),
      html("span", {}, say(options.sound ? "mute" : "unmute")),
    ];
    const made = button(content(), () => {
      choose({ sound: !options.sound });
      made.replaceChildren(...content());
    });
    return made;
  }
}

/**
 * A row of buttons of which one is chosen.
 * @type {(title: string, values: {value: string, label: string}[], chosen: string | undefined, change: (value: string) => void, make?: typeof button) => HTMLElement}
 */
function oneOf(title, values, chosen, change, make = button) {
  const buttons = values.map(({ value, label }, index) => {
    const press = () => {
      for (const [at, each] of buttons.entries()) each.setAttribute("aria-pressed", String(at === index));
      change(value);
    };
    return make(label, press, { "aria-pressed": String(value === chosen) });
  });
  return html("div", { class: "choice", role: "group", "aria-label": title }, html("h3", {}, title), row(buttons));
}
