// The page that runs a procedure. It shows the stored state, and hands each tap to play.js.
import { signed, typedTotal } from "./dice.js";
import { $, $$ } from "./dom.js";
import { loadRolls } from "./library.js";
import { load } from "./load.js";
import { wakeLookup } from "./lookup.js";
import { cardMove, cardsLeft, deckPath, decks, loadDeck, pileOf } from "./piles.js";
import { Play } from "./play.js";
import { choicePrompt, clearTyping, deedPrompt, endPrompt, form, questionPrompt, showPrompt } from "./prompt.js";
import "./regions.js";
import { replay } from "./run.js";
import { showSheet } from "./sheet.js";
import { note, readState } from "./state.js";
import { loadTracked, watchTracked } from "./tracked.js";
import { upgradeRun } from "./upgrade-run.js";
import { t } from "./words.js";

/** @import { State } from "./state.js" */

const MOST_TICKS = 400;

const [page, sheet, entries] = [$(".runner"), $(".sheet"), $$(".entries button")];
/** @type {HTMLSelectElement} */
const sourceBox = $("[name=source]");
/** @type {HTMLSelectElement | null} */
const columnBox = page.querySelector("[name=column]");
/** @type {Play} */
let play;

const refresh = () => dispatchEvent(new Event("statechange"));

/** What the pickers show is what the next roll uses. @returns {import("./play.js").Table} */
function table() {
  const region = page.dataset.tint ?? "";
  const path = deckPath(play.procedure, sourceBox.value, region);
  const column = play.procedure.decks[Number(sourceBox.value)]?.column ?? columnBox?.value ?? "";
  return { region, column, path, asksEveryRoll: sourceBox.value === "every" };
}

/** Makes a move, and brings what came of it into view. @param {() => void} move */
function act(move) {
  const wasTyping = document.activeElement === form.typed;
  move();
  clearTyping();
  const latest = $$(":scope > .visit", sheet).at(-1);
  if (!sheet.hidden) for (const part of [sheet.lastElementChild, latest]) part?.scrollIntoView({ block: "nearest" });
  $(".runner > [role=status]").textContent = `${latest?.textContent ?? ""} ${$(".question").textContent}`;
  const stops = [wasTyping && form.typed, form.go, ...$$(".options button:not([aria-disabled])")];
  stops.find((stop) => stop?.checkVisibility?.())?.focus({ preventScroll: true });
}

/** @param {State} state @returns {import("./prompt.js").Prompt} */
function promptFor(state) {
  const { procedure } = play;
  const { path } = table();
  const run = play.openRun(state, table());
  if (!run) return { words: t("Choose how to begin.") };
  const { now, deed } = play.look(run);
  const { question } = now;
  if (deed && question?.kind !== "roll") return deedPrompt(state, run, deed, (ids) => act(() => play.pickHolders(ids)));
  if (!question) return endPrompt(now);
  const [card, deck] = [cardMove(procedure, run, now, path), decks.get(path)];
  if (card && !deck) return { words: t("Fetching the deck…") };
  if (question.kind === "choice" && card !== "draw" && card !== "reveal") {
    return choicePrompt(procedure, run, now, question, (row) => act(() => play.answer(table(), row)));
  }
  return questionPrompt(now, question, card, Boolean(deck && !cardsLeft(pileOf(state, path, deck)).length));
}

/** @param {State} state */
function showPile(state) {
  const { path } = table();
  const deck = decks.get(path);
  if (path && !deck) loadDeck(path).then(refresh);
  $(".pile").hidden = !deck;
  if (!deck) return;
  const values = { left: cardsLeft(pileOf(state, path, deck)).length, size: deck.cards.length, edition: deck.edition };
  $(".pile span").textContent = t("{left} of {size} left · edition {edition}", values);
}

/** @param {State} state */
function showRun(state) {
  const run = play.storedRun(state);
  for (const [entry, button] of entries.entries()) button.classList.toggle("current", entry === run?.entry);
  sheet.hidden = !run?.answers.length && !Object.keys(run?.done ?? {}).length;
  if (!run || sheet.hidden) return sheet.replaceChildren();
  const { now, views } = play.look(run);
  showSheet(play.procedure, run, now, views, {
    offer: (key, routine) => act(() => play.takeOffer(key, routine)),
    revise: (event, part) => {
      const parts = () => $$("[role=button]", sheet);
      const stop = parts().indexOf(/** @type {HTMLElement} */ (event.currentTarget));
      play.revise(now, part);
      parts()[stop]?.focus({ preventScroll: true });
    },
    take: (key, counter, amount) => act(() => play.take(key, counter, amount)),
  });
}

/** @param {State} state */
function show(state) {
  const { ref } = play.procedure;
  sourceBox.value = state.sources[ref] ?? "dice";
  sourceBox.value ||= "dice";
  if (play.seen !== play.stamp(state)) showRun(state);
  play.seen = play.stamp(state);
  for (const box of sheet.querySelectorAll("input")) box.checked = state.ticks[ref]?.includes(box.value);
  showPile(state);
  // A deck was dealt from one column, or from all.
  if (columnBox) Object.assign(columnBox, { disabled: Boolean(table().path), value: table().column });
  form.dataset.tint = table().region;
  showPrompt(promptFor(state));
}

/** What the main button and the Enter key do. @param {boolean} mustBeTyped */
function go(mustBeTyped) {
  const run = play.openRun(readState(), table());
  if (!run) return;
  const { question } = replay(play.procedure, run);
  if (!question) return act(() => play.begin(run.entry));
  const die = form.typed.hidden ? undefined : question.die;
  const given = die ? typedTotal(form.typed.value, die) : null;
  const amount = form.modifier.hidden ? 0 : Number(form.modifier.value);
  if (die && given === null && (mustBeTyped || form.typed.value.trim())) {
    const [low, high] = [Math.min(...die.totals.flat()), Math.max(...die.totals.flat())].map(signed);
    $(".fault", form).textContent = t("Type what the {die} shows, from {low} to {high}.", {
      die: die.label,
      low,
      high,
    });
  } else if (!form.modifier.validity.valid) {
    $(".fault", form).textContent = t("A modifier is a whole number, such as 2 or -1.");
  } else {
    /** @type {[string, number] | undefined} */
    const modifier = amount ? [question.modifiedBy ?? "", amount] : undefined;
    act(() => play.answer({ ...table(), modifier }, question.kind === "check" ? true : given));
  }
}

function wake() {
  const { ref } = play.procedure;
  for (const [entry, button] of entries.entries()) button.onclick = () => act(() => play.begin(entry));
  form.go.onclick = () => go(false);
  form.fail.onclick = () => act(() => play.answer(table(), false));
  form.onsubmit = (event) => event.preventDefault();
  form.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault(); // Or the key would go on to press whichever button takes the focus.
    go(event.target === form.typed);
  };
  sheet.onchange = ({ target }) => {
    const { value, checked } = /** @type {HTMLInputElement} */ (target);
    note((state) => {
      const others = (state.ticks[ref] ?? []).filter((key) => key !== value);
      state.ticks[ref] = checked ? [...others, value].slice(-MOST_TICKS) : others;
    });
  };
  sourceBox.onchange = () => note((state) => Object.assign(state.sources, { [ref]: sourceBox.value }));
  columnBox?.addEventListener("change", refresh);
  addEventListener("regionchange", refresh);
  $(".pile button").onclick = () => play.reshuffle(table().path);
  fitDock();
  addEventListener("statechange", fitDock);
  const sizes = new ResizeObserver(() => requestAnimationFrame(fitDock));
  for (const part of [page, $(".dock")]) sizes.observe(part);
}

/** The prompt is fixed to the screen, so it is told the page's width, and the page its height. */
function fitDock() {
  $(".dock").style.width = `${page.offsetWidth}px`;
  document.documentElement.style.setProperty("--prompt", `${$(".dock").offsetHeight}px`);
}

async function start() {
  const [procedure] = await Promise.all([load(page.dataset.procedure ?? ""), loadTracked()]);
  await loadRolls(procedure.needs);
  play = new Play(procedure);
  await upgradeRun(play);
  watchTracked(show);
  wake();
  if ($(".lookup")) wakeLookup(procedure, table);
  page.inert = false;
}
start();
