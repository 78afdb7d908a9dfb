// The chosen region. It is kept in the address, and remembered for the site's other pages.
import { $$ } from "./dom.js";
import { store } from "./storage.js";

/** @param {string} id */
function showRegion(id) {
  const parts = $$("[data-regional]").filter((part) => part.querySelector("[data-region]"));
  for (const part of parts) {
    const buttons = $$("[data-region]", part);
    const shown = buttons.some((button) => button.dataset.region === id) ? id : "";
    part.dataset.tint = shown;
    for (const button of buttons) button.ariaPressed = String(button.dataset.region === shown);
    for (const variant of $$("[data-in]", part)) variant.hidden = variant.dataset.in !== shown;
    for (const row of $$(".lit", part)) row.classList.remove("lit");
  }
  // No region is written too, or a link to this page would open on its reader's own.
  const url = new URL(location.href);
  if (parts.length) url.searchParams.set("region", parts.some((part) => part.dataset.tint) ? id : "");
  if (url.href !== location.href) history.replaceState(null, "", url);
  dispatchEvent(new Event("regionchange"));
}

/** @param {string} id */
function chooseRegion(id) {
  store.set("region", id);
  showRegion(id);
}

for (const button of $$("[data-region]")) button.onclick = () => chooseRegion(button.dataset.region ?? "");

// A link chooses a region. An address that Back returns to only holds an earlier choice.
const linked = new URLSearchParams(location.search).get("region");
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
if (linked === null || arrival?.type === "back_forward") showRegion(store.get("region", linked ?? ""));
else if (arrival?.type === "reload") showRegion(linked);
else chooseRegion(linked);
addEventListener("pageshow", ({ persisted }) => persisted && showRegion(store.get("region", "")));
addEventListener("popstate", () => showRegion(store.get("region", "")));
