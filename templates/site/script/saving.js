// Saving to a file and loading one, and the plain truth about what the browser will keep.
import { $, $$, el } from "./dom.js";
import { faultIn, fileOf, loadInto } from "./file.js";
import { placeTracks } from "./party.js";
import { change, isRemembered, noteFiled, readState, watch } from "./state.js";
import { KIT, store } from "./storage.js";
import { loadTracked, tracked } from "./tracked.js";
import { t } from "./words.js";

const report = $(".copied");
/** @type {HTMLInputElement} */
const chooser = $(".copy input");

// Firefox gives each file its own storage, and nothing tells a page so but the browser's name.
const isPageAlone = location.protocol === "file:" && navigator.userAgent.includes("Firefox/");

async function saveFile() {
  await loadTracked();
  const state = readState();
  placeTracks(state, tracked);
  const text = JSON.stringify(fileOf(state, tracked), null, 2);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  el("a", { href, download: `${KIT || "kit"}-tracker.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  noteFiled();
}

/**
 * Gives what to tell the referee.
 * @param {File} file
 */
async function loadFile(file) {
  await loadTracked();
  const contents = await new Response(file).json().catch(() => null);
  const fault = faultIn(contents);
  if (fault) return fault;
  if ((contents.kit ?? KIT) !== KIT) {
    const kits = { theirs: contents.title || contents.kit, ours: tracked.title };
    const question = t(
      "This file is from “{theirs}”, not “{ours}”. Replace the party and counters here with it?",
      kits,
    );
    if (!confirm(question)) return t("That file is from another kit, “{theirs}”. Nothing was changed.", kits);
  }
  const done = t("Loaded {file}.", { file: file.name });
  change((state) => {
    loadInto(state, contents);
    return done;
  });
  return done;
}

function startOver() {
  if (!confirm(t("Clear every die and counter? You can undo this."))) return;
  report.textContent = "";
  change((state) => {
    Object.assign(state, { tracks: {}, counters: {} });
    return t("Cleared every die and counter.");
  });
}

/**
 * Asks once, when there is first something to lose, since Firefox puts the question to the reader.
 * @param {boolean} hasPlayed
 */
async function isPersistent(hasPlayed) {
  if (hasPlayed && !store.get("asked-to-persist", false)) {
    store.set("asked-to-persist", true);
    navigator.storage?.persist?.().then(
      () => dispatchEvent(new Event("statechange")),
      () => {},
    );
  }
  return navigator.storage?.persisted?.().catch(() => false);
}

/** @param {import("./state.js").Home} home */
function lastFiled({ filedAt, changedAt }) {
  if (!filedAt) return t("Never saved to a file.");
  const when = new Date(filedAt).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return changedAt > filedAt
    ? t("Last saved to a file on {when}, and changed since.", { when })
    : t("Last saved to a file on {when}.", { when });
}

function warning() {
  if (!isRemembered())
    return t(
      "This browser’s storage is full or switched off. What you do here is lost when you leave the page, unless you save it to a file.",
    );
  if (isPageAlone)
    return t(
      "Firefox keeps each page opened from disk apart, so the other pages do not see the party, counters or log on this one. Carry them over in a file, or open the site from a web address.",
    );
  return "";
}

watch(async (_, home) => {
  const words = warning();
  $(".unkept").hidden = !words;
  if ($(".unkept p").textContent !== words) $(".unkept p").textContent = words;
  $(".filed").textContent = lastFiled(home);
  const isSafe = await isPersistent(home.changedAt > 0);
  $(".remembered").hidden = Boolean(words);
  $(".remembered").textContent = isSafe
    ? t("This browser remembers all of this. To carry it to another, save a file and load it there.")
    : t(
        "This browser remembers all of this for now, but may clear it: Safari does after seven days without a visit. A file is safe.",
      );
});

chooser.onchange = async () => {
  const file = chooser.files?.[0];
  if (file) report.textContent = await loadFile(file);
  chooser.value = "";
};
for (const button of $$("[name=save]")) button.onclick = saveFile;
$("[name=load]").onclick = () => chooser.click();
$("[name=clear]")?.addEventListener("click", startOver);
