// @ts-nocheck
// Saves the tracker to a file, and loads it again.
import { $, el } from "./dom.js";
import { counterValue, LEDGER, MOST, writeLedger } from "./ledger.js";
import { tracked, trackOf } from "./tracker.js";

async function save() {
  const kit = await tracked;
  const counters = kit.counters.map((name) => ({ name, value: counterValue(name) }));
  const name = document.documentElement.dataset.kit;
  const text = JSON.stringify({ ...LEDGER, kit: name, dice: kit.dice.map(trackOf), counters }, null, 2);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  el("a", { href, download: `${name || "kit"}-tracker.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// Why a file's contents cannot be loaded, or nothing.
function faultIn(saved, kit) {
  const isCount = (value) => Number.isInteger(value) && value >= 0 && value <= MOST;
  const all = (list, test) => Array.isArray(list) && list.every((item) => item && test(item));
  const isMember = ({ name, last, size, cap, without }) =>
    typeof name === "string" && typeof last === "string" && [size, cap, without].every(isCount) && size <= cap;
  if (saved?.format !== LEDGER.format) return "That is not a saved tracker.";
  if (saved.version !== LEDGER.version) return "That file was saved by another version of this site.";
  const isWhole =
    all(saved.dice, (track) => isCount(track.turns) && all(track.party, isMember)) &&
    all(saved.counters, (counter) => isCount(counter.value));
  if (!isWhole) return "That file is damaged.";
  const belongs =
    saved.dice.some(({ id }) => kit.dice.some((die) => die.id === id)) ||
    saved.counters.some(({ name }) => kit.counters.includes(name));
  return belongs ? "" : "That file is from another kit.";
}

function replaceLedger(dice, counters, message) {
  dispatchEvent(new Event("ledgerreplace"));
  writeLedger({ ...LEDGER, dice, counters });
  $(".copied").textContent = message;
}

const chooser = $(".copy input");
chooser.onchange = async () => {
  const [file] = chooser.files;
  const saved = await new Response(file).json().catch(() => null);
  const fault = faultIn(saved, await tracked);
  if (fault) $(".copied").textContent = `${fault} Nothing was changed.`;
  else replaceLedger(saved.dice, saved.counters, `Loaded ${file.name}.`);
  chooser.value = "";
};
$("[name=save]").onclick = save;
$("[name=load]").onclick = () => chooser.click();
$("[name=clear]").onclick = () => confirm("Clear every die and counter?") && replaceLedger([], [], "Cleared.");
