// The kit's counters, on whichever page shows them.
import { $, $$ } from "./dom.js";
import { change, readState, watch } from "./state.js";
import { t } from "./words.js";

export const MOST = 999999;

/** @param {number} value */
export const asCount = (value) => Math.max(0, Math.min(MOST, Math.round(value) || 0));

/**
 * Gives the new value.
 * @param {import("./state.js").State} state
 * @param {string} name
 * @param {number} amount
 */
export function moveCounter(state, name, amount) {
  state.counters[name] = asCount((state.counters[name] ?? 0) + amount);
  return state.counters[name];
}

/** @param {string} name */
const counterValue = (name) => readState().counters[name] ?? 0;

/** @param {string} name @param {number} amount */
function addToCounter(name, amount) {
  change((state) => {
    const before = state.counters[name] ?? 0;
    const after = moveCounter(state, name, amount);
    return after === before ? undefined : t("{name} went from {before} to {after}.", { name, before, after });
  });
}

for (const counter of $$(".counter")) {
  const name = counter.dataset.counter ?? "";
  /** @type {HTMLInputElement} */
  const box = $("input", counter);
  for (const button of $$("button", counter)) button.onclick = () => addToCounter(name, Number(button.dataset.add));
  box.onchange = () => addToCounter(name, box.value ? box.valueAsNumber - counterValue(name) : 0);
  watch((state) => {
    box.value = String(state.counters[name] ?? 0);
  });
}
