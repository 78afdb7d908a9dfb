// The browser's storage. Keys hold the site's address and name, so kits on one host stay apart.
import { ROOT } from "./dom.js";

const prefix = `rollpress:${ROOT.pathname}:${document.documentElement.dataset.kit}:`;
/** @type {Map<string, string>} Stands in where the browser refuses storage. */
const unsaved = new Map();

export const store = {
  /** @template T @param {string} key @param {T} otherwise @returns {T} */
  get(key, otherwise) {
    try {
      return JSON.parse(unsaved.get(key) ?? localStorage.getItem(prefix + key) ?? "null") ?? otherwise;
    } catch {
      return otherwise;
    }
  },
  /** @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      localStorage.setItem(prefix + key, JSON.stringify(value));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, JSON.stringify(value));
    }
  },
};
