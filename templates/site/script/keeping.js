// Has the worker keep the site for use offline, and says how far it has got. The other half is ../offline.js.
import { $$, el, ROOT } from "./dom.js";
import { t } from "./words.js";

/**
 * @typedef {object} Progress
 * @property {number} kept Files of the site that are up to date in the copy.
 * @property {number} total
 * @property {"keeping" | "ready" | "stopped" | "full"} state
 * @property {string[]} aids The addresses of the printable files in the copy.
 */

const NOTICE = 4000; // Milliseconds.

let wasKeeping = false;

/** What this page has used comes first. @param {boolean} aids Whether to keep every printable aid too. */
export async function ask(aids = false) {
  const first = [location.href, ...performance.getEntriesByType("resource").map((entry) => entry.name)];
  (await navigator.serviceWorker.ready).active?.postMessage({ first, aids });
}

/** @param {Progress} progress */
function wordsFor({ state, kept, total }) {
  const percent = Math.floor((100 * kept) / total);
  if (kept === total) return t("Ready to use offline.");
  if (state === "full") return t("Only {percent}% is kept offline: the browser has no more room.", { percent });
  if (state === "stopped") return t("Only {percent}% is kept offline. It will go on when you are online.", { percent });
  return t("Keeping a copy for offline use: {percent}%", { percent });
}

/** @param {Progress} progress */
function show(progress) {
  const isReady = progress.kept === progress.total;
  for (const line of $$(".kept")) line.textContent = wordsFor(progress);
  if (wasKeeping && isReady) {
    const notice = el("p", { class: "kept-notice", role: "status" }, wordsFor(progress));
    document.body.append(notice);
    setTimeout(() => notice.remove(), NOTICE);
  }
  wasKeeping = !isReady;
}

const worker = navigator.serviceWorker;
worker.addEventListener("message", (event) => show(event.data));
worker.startMessages();
worker.oncontrollerchange = () => ask();
addEventListener("online", () => ask());
addEventListener("pageshow", (event) => event.persisted && ask());
worker.register(new URL("offline.js", ROOT)).catch(() => {}); // Offline it fails, and the worker that we have goes on.
ask();
