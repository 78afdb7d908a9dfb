// Marks each aid on Downloads as kept offline or not, and offers to keep them all.
import { $, $$ } from "./dom.js";
import { t } from "./words.js";

const keepAids = $(".keep-aids");

/** @param {import("./keeping.js").Progress} progress */
function showAids({ aids, state }) {
  let areAllKept = true;
  for (const aid of $$(".downloads li")) {
    const links = /** @type {HTMLAnchorElement[]} */ ($$(".formats a", aid));
    const missing = links.filter((link) => !aids.includes(link.href));
    const partly = t("Not kept offline: {formats}", { formats: missing.map((link) => link.text).join(", ") });
    const words = missing.length === links.length ? t("Not kept offline") : partly;
    $(".aid-kept", aid).textContent = missing.length ? words : t("Kept offline");
    areAllKept &&= !missing.length;
  }
  keepAids.hidden = areAllKept;
  if (state !== "keeping") keepAids.ariaBusy = null;
}

navigator.serviceWorker?.addEventListener("message", (event) => showAids(event.data));
keepAids.onclick = async () => {
  keepAids.ariaBusy = "true";
  (await import("./keeping.js")).ask(true);
};
