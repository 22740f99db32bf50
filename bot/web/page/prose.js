// The server's text as elements.

import { html } from "./dom.js";
import { cardName } from "./words.js";

const CARD = /((?:10|[2-9AJQK])[♣♦♥♠])/;

/** A paragraph for each line. @param {Span[]} spans */
export function paragraphs(spans) {
  const lines = [html("p")];
  for (const span of spans) {
    span.text.split("\n").forEach((text, index) => {
      if (index) lines.push(html("p"));
      if (text) lines[lines.length - 1].append(written({ ...span, text }));
    });
  }
  return lines.filter((line) => line.hasChildNodes());
}

/** Words, with any card in them set in its colour. @param {string} text */
export function withCards(text) {
  return text.split(CARD).map((part, index) => {
    return index % 2 ? html("span", { class: /[♦♥]/.test(part) ? "named red" : "named" }, `${part}\ufe0e`) : part;
  });
}

/** The page's own words, with what is between backticks set as keys. @param {string} text */
export const withKeys = (text) => text.split("`").map((part, index) => (index % 2 ? html("kbd", {}, part) : part));

/** The same words for a screen reader, which may skip a suit's symbol. @param {string} text */
export function aloud(text) {
  const code = (/** @type {string} */ card) => card[0].replace("1", "T") + "CDHS"["♣♦♥♠".indexOf(card.slice(-1))];
  const parts = text.replaceAll("\ufe0e", "").split(CARD);
  return parts.map((part, index) => (index % 2 ? cardName(code(part)) : part)).join("");
}

/** `10♦` for `TD`. @param {Code} code */
export const cardText = (code) => code[0].replace("T", "10") + "♣♦♥♠"["CDHS".indexOf(code[1])];

/** Such as `4:05`. @param {number} ms */
export function clockText(ms) {
  const seconds = Math.max(0, Math.round(ms / 1000));
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const shown = parts.slice(parts[0] ? 0 : 1);
  return shown.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

export function tickCountdowns() {
  for (const clock of document.querySelectorAll("time[data-counts]")) {
    clock.setAttribute("data-counts", clockText(Date.parse(clock.getAttribute("datetime") ?? "") - Date.now()));
  }
}

/** @param {Span} span */
function written({ text, style, time, command }) {
  if (time) {
    const when = new Date(time);
    const dateStyle = style === "date and time" ? "medium" : undefined;
    const words = when.toLocaleString(document.documentElement.lang, { dateStyle, timeStyle: "short" });
    return html(
      "time",
      {
        datetime: when.toISOString(),
        ...(style === "time and wait" && { "data-counts": clockText(time - Date.now()) }),
      },
      words,
    );
  }
  if (command) return html("button", { class: "link", "data-command": command, "data-needs-server": "" }, text);
  if (style === "name") return html("bdi", {}, text);
  return style === "code" ? html("code", {}, text) : html(style ? "strong" : "span", {}, ...withCards(text));
}
