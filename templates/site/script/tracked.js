// What the kit keeps count of, and the state as seen through it: with each party under its die's present name.
import { $ } from "./dom.js";
import { load } from "./load.js";
import { placeTracks } from "./party.js";
import { change, watch } from "./state.js";

/** @type {import("./party.js").Tracked} Empty until loadTracked() is done. */
export const tracked = { title: "", dice: [], counters: [] };

export async function loadTracked() {
  return Object.assign(tracked, /** @type {object} */ (await load($("[data-tracker]").dataset.tracker ?? "")));
}

/** @type {typeof change} */
export function changeTracked(edit) {
  change((state) => {
    placeTracks(state, tracked);
    return edit(state);
  });
}

/** @type {typeof watch} */
export function watchTracked(show) {
  watch((state, home) => {
    placeTracks(state, tracked);
    show(state, home);
  });
}
