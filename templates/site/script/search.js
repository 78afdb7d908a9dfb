// The search box, and the list of what it finds.
import { $, $$, el, ROOT } from "./dom.js";
import { openFinder } from "./finder.js";
import { placedWordsOf, termOf } from "./terms.js";
import { t, tn } from "./words.js";

/** @typedef {import("./finder.js").Hit} Hit */

const SHOWN = 30;
const EXCERPT = 140; // Letters.

const form = $(".search");
const box = /** @type {HTMLInputElement} */ ($("input", form));
const panel = $(".found", form);
/** @type {((question: string) => Hit[]) | null} */
let find = null;
let isIndexed = false;

/** @param {string} text @param {Set<string>} terms */
const placesOf = (text, terms) => placedWordsOf(text).filter(([word]) => terms.has(termOf(word)));

/** @param {string} text @param {Set<string>} terms */
function marked(text, terms) {
  let end = 0;
  const pieces = placesOf(text, terms).flatMap(({ 0: word, index }) => {
    const before = text.slice(end, index);
    end = index + word.length;
    return [before, el("mark", {}, word)];
  });
  return [...pieces, text.slice(end)];
}

/** The stretch that holds the most of the words that were asked for. @param {string} text @param {Set<string>} terms */
function excerpt(text, terms) {
  const places = placesOf(text, terms).slice(0, 100);
  const variety = places.map(({ index: start }) => {
    const near = places.filter(({ index }) => index >= start && index < start + EXCERPT - 40);
    return new Set(near.map(([word]) => termOf(word))).size;
  });
  const at = places[variety.indexOf(Math.max(...variety))]?.index ?? 0;
  const from = at < 60 ? 0 : Math.min(at, text.indexOf(" ", at - 40) + 1 || at);
  const shown = text.slice(from, from + EXCERPT);
  const ending = from + EXCERPT < text.length ? shown.replace(/( \S{0,15})?$/, "…") : shown;
  return marked(from ? `…${ending}` : ending, terms);
}

/** @param {Hit} hit */
function showHit({ entry, terms }) {
  const cells = entry.cells?.flatMap(([label, text], index) => [
    index > 0 && " · ",
    label && el("i", {}, marked(label, terms), "\u00a0"),
    ...excerpt(text, terms),
  ]);
  const href = new URL(entry.path, ROOT);
  if (href.pathname === location.pathname) href.search = location.search; // Or the page would load again.
  const link = el(
    "a",
    { href, dir: "auto" },
    el("strong", {}, marked(entry.heading, terms)),
    " ",
    el("small", {}, [...new Set(entry.trail.filter(Boolean))].join(" › ")),
    el("span", {}, cells ?? excerpt(entry.words, terms)),
  );
  return el("li", {}, link);
}

/** @param {boolean} isOpen */
function showPanel(isOpen) {
  panel.hidden = !form.classList.toggle("open", isOpen);
}

/** @param {number} count */
function countOf(count) {
  if (count > SHOWN) return t("The best {shown} of {count}", { shown: SHOWN, count });
  return count ? tn("{count} found", "{count} found", { count }) : t("Nothing found");
}

function search() {
  const hits = find?.(box.value) ?? [];
  $("ol", panel).replaceChildren(...hits.slice(0, SHOWN).map(showHit));
  $("p", panel).textContent = isIndexed ? countOf(hits.length) : t("Loading…");
  panel.scrollTop = 0;
  showPanel(Boolean(box.value.trim()) && form.contains(document.activeElement));
}

function close() {
  showPanel(false);
  /** @type {HTMLElement} */ (document.activeElement).blur();
}

form.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  const stops = [box, ...$$("a", panel)];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) stops.at((stops.indexOf(/** @type {HTMLElement} */ (event.target)) + step) % stops.length)?.focus();
  else if (event.key === "Enter" && event.target === box && !event.isComposing) stops[1]?.click();
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
};
box.oninput = search;
box.onfocus = () => panel.hidden && search();
panel.onclick = (/** @type {Event} */ event) => /** @type {Element} */ (event.target).closest("a") && close();
for (const kind of ["pointerdown", "focusin"]) {
  addEventListener(kind, (event) => form.contains(/** @type {Node} */ (event.target)) || showPanel(false));
}

search();
openFinder(() => {
  isIndexed = true;
  const chosen = /** @type {HTMLAnchorElement} */ (document.activeElement).href;
  if (chosen && panel.contains(document.activeElement)) box.focus(); // Its link is about to be replaced.
  search();
  if (!panel.hidden)
    $$("a", panel)
      .find((link) => link.getAttribute("href") === chosen)
      ?.focus();
}).then((opened) => {
  find = opened;
  search();
});
