// @ts-nocheck
// The tracker's saved state, and the counters that show it. docs/site.md describes the format.
import { $, $$ } from "./dom.js";
import { store } from "./storage.js";

export const LEDGER = { format: "rollpress-tracker", version: 1 };
export const MOST = 999999;

export const readLedger = () => store.get("tracker", { ...LEDGER, dice: [], counters: [] });
export const counterValue = (name) => readLedger().counters.find((counter) => counter.name === name)?.value ?? 0;

export function writeLedger(ledger) {
  store.set("tracker", ledger);
  dispatchEvent(new Event("ledgerchange"));
}

function setCounter(name, value) {
  const ledger = readLedger();
  const others = ledger.counters.filter((counter) => counter.name !== name);
  const counter = { name, value: Math.max(0, Math.min(MOST, Math.round(value) || 0)) };
  writeLedger({ ...ledger, counters: [...others, counter] });
}

export const addToCounter = (name, amount) => setCounter(name, counterValue(name) + amount);

for (const counter of $$(".counter")) {
  const name = counter.dataset.counter;
  const box = $("input", counter);
  const show = () => (box.value = counterValue(name));
  for (const button of $$("button", counter)) button.onclick = () => addToCounter(name, Number(button.dataset.add));
  box.onchange = () => setCounter(name, box.valueAsNumber);
  addEventListener("ledgerchange", show);
  show();
}

// Another tab changed it, or this page came back from the browser's history.
for (const kind of ["storage", "pageshow"]) addEventListener(kind, () => dispatchEvent(new Event("ledgerchange")));
