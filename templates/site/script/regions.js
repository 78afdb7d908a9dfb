// @ts-nocheck
// The chosen region. It is kept in the address, and remembered for the site's other pages.
import { $$ } from "./dom.js";
import { store } from "./storage.js";

function chooseRegion(id) {
  store.set("region", id);
  let offered = false;
  for (const part of $$("[data-regional]")) {
    const buttons = $$("[data-region]", part);
    const own = buttons.some((button) => button.dataset.region === id) ? id : "";
    offered ||= Boolean(own);
    part.dataset.tint = own;
    for (const button of buttons) button.ariaPressed = button.dataset.region === own;
    for (const variant of $$("[data-in]", part)) variant.hidden = variant.dataset.in !== own;
    for (const row of $$(".lit", part)) row.classList.remove("lit");
  }
  const url = new URL(location);
  if (offered) url.searchParams.set("region", id);
  else url.searchParams.delete("region");
  if (url.href !== location.href) history.replaceState(null, "", url);
  dispatchEvent(new Event("regionchange"));
}

for (const button of $$("[data-region]")) button.onclick = () => chooseRegion(button.dataset.region);
chooseRegion(new URLSearchParams(location.search).get("region") ?? store.get("region", ""));
