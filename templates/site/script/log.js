// The log of rolls. It holds only plain text.
import { el } from "./dom.js";
import { change, newKey, note, readHome, undo } from "./state.js";
import { t } from "./words.js";

/** @typedef {import("./state.js").State} State */

const LOG_LENGTH = 200;

/** @param {State} state */
const newestFirst = (state) => Object.entries(state.log).sort(([, a], [, b]) => b.time - a.time);

/**
 * Adds a line, or rewrites the one with this key.
 * @param {State} state
 * @param {string} text
 */
export function writeLog(state, text, key = newKey()) {
  state.log[key] = { text, time: Date.now() };
  for (const [oldKey] of newestFirst(state).slice(LOG_LENGTH)) delete state.log[oldKey];
}

/**
 * Logs a roll that changes nothing else.
 * @param {string} text
 */
export function log(text) {
  note((state) => writeLog(state, text));
}

function clearLog() {
  change((state) => {
    state.log = {};
    return t("Cleared the log.");
  });
}

function logContents() {
  const home = readHome();
  const language = document.documentElement.lang;
  const lines = newestFirst(home.state).map(([, line]) => line);
  const days = Map.groupBy(lines, ({ time }) => new Date(time).toLocaleDateString(language, { dateStyle: "full" }));
  /** @param {{ text: string, time: number }} line */
  const showLine = ({ text, time }) =>
    el(
      "li",
      {},
      el("time", {}, new Date(time).toLocaleTimeString(language, { timeStyle: "short" })),
      " ",
      el("bdi", {}, text),
    );
  const wasCleared = home.undo.at(-1)?.done === t("Cleared the log.");
  return [
    ...[...days].flatMap(([day, own]) => [el("p", { class: "label" }, day), el("ol", {}, own.map(showLine))]),
    lines.length ? el("button", { onclick: clearLog }, t("Clear the log")) : el("p", {}, t("The log is empty.")),
    ...(wasCleared ? [el("button", { onclick: undo }, t("Bring the log back"))] : []),
  ];
}

const shown = el("div", { class: "log" });
for (const kind of ["statechange", "storage", "pageshow"]) addEventListener(kind, () => shown.isConnected && showLog());

export function showLog() {
  shown.replaceChildren(...logContents());
  return shown;
}
