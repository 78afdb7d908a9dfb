// The browser's storage, which may be full or refused. Keys hold the site's address, so kits on one host stay apart.
import { ROOT } from "./dom.js";

export const KIT = document.documentElement.dataset.kit ?? "";
export const PREFIX = `rollpress:${ROOT.pathname}:`;

/** @type {Map<string, string>} What the browser would not take. It lasts until the page is closed. */
const unstored = new Map();

/** @param {string} key */
export function readText(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * Gives whether the browser took it.
 * @param {string} key
 * @param {string} text
 */
export function writeText(key, text) {
  try {
    localStorage.setItem(PREFIX + key, text);
    unstored.delete(key);
    return true;
  } catch {
    unstored.set(key, text);
    return false;
  }
}

/**
 * Whether what is under this key, or is put there next, will outlast the page.
 * @param {string} key
 */
export function isStored(key) {
  try {
    localStorage.setItem(`${PREFIX}probe`, "1");
    localStorage.removeItem(`${PREFIX}probe`);
    return !unstored.has(key);
  } catch {
    return false;
  }
}

export function storedKeys() {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
  } catch {
    return [];
  }
}

/** @param {string} key @returns {any} Null if there is nothing readable. */
export function readJson(key) {
  try {
    return JSON.parse(readText(key) ?? "null");
  } catch {
    return null;
  }
}

/** A reader's preferences, such as the theme. What happens in play belongs in state.js. */
export const store = {
  /** @template T @param {string} key @param {T} otherwise @returns {T} */
  get: (key, otherwise) => readJson(`${KIT}:${key}`) ?? otherwise,
  /** @param {string} key @param {unknown} value */
  set: (key, value) => writeText(`${KIT}:${key}`, JSON.stringify(value)),
};
