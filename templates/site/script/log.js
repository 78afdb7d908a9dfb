// @ts-nocheck
// The log of rolls. It holds only plain text.
import { el } from "./dom.js";
import { store } from "./storage.js";

const LOG_LENGTH = 200;

// Gives a key that unlog() takes.
export function log(text) {
  const key = Math.random();
  store.set("log", [{ key, text, time: Date.now() }, ...store.get("log", [])].slice(0, LOG_LENGTH));
  return key;
}

export function unlog(key) {
  store.set(
    "log",
    store.get("log", []).filter((line) => line.key !== key),
  );
}

export function showLog() {
  const clock = (time) => new Date(time).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  const lines = store.get("log", []).map(({ text, time }) => el("li", {}, el("time", {}, clock(time)), " ", text));
  const empty = el("p", {}, "Nothing has been rolled yet.");
  const clear = () => {
    store.set("log", []);
    shown.replaceChildren(empty);
  };
  const full = [el("ol", {}, lines), el("button", { onclick: clear }, "Clear the log")];
  const shown = el("div", { class: "log" }, lines.length ? full : empty);
  return shown;
}
