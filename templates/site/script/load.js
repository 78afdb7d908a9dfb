// Loads stylesheets and data when they are first needed.
import { $, el, ROOT } from "./dom.js";
import { retrying } from "./trouble.js";

/** @type {Map<string, Promise<any>>} */
const loading = new Map();
/** @type {WeakMap<object, unknown>} */
const delivered = new WeakMap();

// A data file is a script that calls this.
Object.assign(window, {
  deliver: (/** @type {unknown} */ data) => delivered.set(document.currentScript ?? document, data),
});

/** @param {string} path */
function fetchFile(path) {
  return new Promise((resolve, reject) => {
    const url = new URL(path, ROOT);
    const tag = path.endsWith(".css") ? el("link", { rel: "stylesheet", href: url }) : el("script", { src: url });
    tag.onload = () => resolve(delivered.get(tag));
    tag.onerror = () => {
      tag.remove();
      reject(new Error(`Could not load ${path}`));
    };
    $("link[href$='/text.css']").after(tag);
  });
}

/**
 * Loads a stylesheet or a data file, once, and gives its data. If that fails, it waits for the reader to try again.
 * @param {string} path From the top of the site.
 * @returns {Promise<any>}
 */
export function load(path) {
  const loaded = loading.get(path) ?? retrying(() => fetchFile(path));
  loading.set(path, loaded);
  return loaded;
}
