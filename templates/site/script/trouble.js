// Says so when part of a page fails to load, and tries again on a tap or when the network is back.
import { el } from "./dom.js";
import { t } from "./words.js";

/** @type {Promise<unknown> | null} */
let asking = null;

function askToRetry() {
  asking ??= new Promise((retry) => {
    const notice = el(
      "div",
      { class: "trouble", role: "alert" },
      el("p", {}, t("Part of this page could not be loaded. Check your connection.")),
      el("button", { onclick: () => finish() }, t("Try again")),
    );
    const finish = () => {
      removeEventListener("online", finish);
      notice.remove();
      asking = null;
      retry(null);
    };
    notice.onmousedown = (event) => event.preventDefault(); // A search keeps the focus, so that its answer shows.
    addEventListener("online", finish);
    if (document.body) document.body.append(notice);
    else addEventListener("DOMContentLoaded", () => document.body.append(notice));
  });
  return asking;
}

/**
 * Waits until an attempt works.
 * @template T
 * @param {() => Promise<T>} attempt
 * @returns {Promise<T>}
 */
export async function retrying(attempt) {
  while (true) {
    try {
      return await attempt();
    } catch {
      await askToRetry();
    }
  }
}

// A script that the page itself names can only be tried again with the page.
addEventListener(
  "error",
  ({ target }) => target instanceof HTMLScriptElement && target.defer && askToRetry().then(() => location.reload()),
  { capture: true },
);
