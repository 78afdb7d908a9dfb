// @ts-nocheck
// biome-ignore-all lint: not yet typed.
// The page that runs a procedure: its buttons, the deck, and what a run leaves behind.
import { below, signed, typedTotal } from "./dice.js";
import { $, $$ } from "./dom.js";
import { addToCounter } from "./ledger.js";
import { loadRolls } from "./library.js";
import { load } from "./load.js";
import { log, unlog } from "./log.js";
import { makeMove, newRun, replay, usesDeck } from "./run.js";
import { regionName, showCard, showPrompt, showSheet } from "./sheet.js";
import { store } from "./storage.js";
import { deedsIn, summarise, viewResult } from "./view.js";

(async () => {
  const page = $(".runner");
  const [sheet, prompt, sourceBox, lookup] = [$(".sheet"), $(".prompt"), $("[name=source]"), $(".lookup")];
  const entries = $$(".entries button");
  const procedure = await load(page.dataset.procedure);
  await loadRolls(procedure.needs);

  // A run cannot be replayed on other tables, so each edition of the rules starts afresh.
  const key = `run:${procedure.ref}`;
  const fresh = { version: procedure.version, source: "dice", carried: {}, drawn: {}, run: null, earlier: null };
  const state = store.get(key, fresh).version === fresh.version ? store.get(key, fresh) : fresh;

  const region = () => page.dataset.tint;
  const deckPath = (source, id) => new Map(procedure.decks[source].paths).get(id);
  const deckFor = (source, id) => (usesDeck(source) ? load(deckPath(source, id)) : null);
  const drawnFrom = (source, id) => (state.drawn[deckPath(source, id)] ??= []);

  function draw(run, deck) {
    const drawn = drawnFrom(run.source, run.region);
    if (drawn.length >= deck.cards.length) drawn.length = 0;
    const left = deck.cards.map((_, index) => index + 1).filter((number) => !drawn.includes(number));
    drawn.push((run.card = left[below(left.length)]));
  }

  // What a run leaves behind at this point: counters moved, and any modifier to the next try.
  // Undo takes it back with `way` -1, and then applies what the shorter run leaves.
  function applyEffects(run, way) {
    const { entry, result, question } = replay(procedure, run);
    if (question) return;
    state.carried = way > 0 ? result.carried : run.carried;
    const views = viewResult(result);
    for (const { kind, target, amount } of deedsIn(views)) if (kind === "counter") addToCounter(target, way * amount);
    const title = [entry.name, regionName(run.region), run.card && `card ${run.card}`].filter(Boolean).join(", ");
    if (way > 0) run.logged = log(`${title}. ${summarise(views)}`);
    else unlog(run.logged);
  }

  function change(run, how) {
    applyEffects(run, -1);
    how();
    applyEffects(run, 1);
  }

  async function answer(given) {
    const { run } = state;
    const deck = await deckFor(run.source, run.region);
    const { question } = replay(procedure, run);
    if (!question) return begin(run.entry);
    if (deck && !run.card && question.kind === "step") draw(run, deck);
    change(run, () => makeMove(procedure, run, given, deck));
    await show(true);
  }

  // Undoing the start of a run brings back the run before it.
  function undo() {
    const { run } = state;
    if (!run.moves.length) Object.assign(state, { run: state.earlier, earlier: null });
    else change(run, () => run.moves.pop());
    if (run.card && !run.moves.some((move) => move.onCard)) {
      const drawn = drawnFrom(run.source, run.region);
      state.drawn[deckPath(run.source, run.region)] = drawn.filter((card) => card !== run.card);
      run.card = 0;
    }
    run.ticks = [];
    show(true);
  }

  function begin(entry) {
    if (state.run?.moves.length) state.earlier = state.run;
    state.run = newRun(entry, region(), state.source, state.carried);
    show(true);
  }

  async function show(moved = false) {
    store.set(key, state);
    const { run, source } = state;
    const [pile, deck] = await Promise.all([deckFor(source, region()), run && deckFor(run.source, run.region)]);
    sourceBox.value = source;
    $(".pile").hidden = !pile;
    if (pile) {
      const left = pile.cards.length - drawnFrom(source, region()).length;
      $(".pile span").textContent = `${left} of ${pile.cards.length} left · edition ${pile.edition}`;
    }
    entries.forEach((button, entry) => button.classList.toggle("current", entry === run?.entry));
    sheet.hidden = prompt.hidden = !run;
    if (!run) return moved && entries[0].focus();

    const wasTyping = document.activeElement === prompt.typed;
    const wasUndoing = document.activeElement === prompt.undo;
    const now = replay(procedure, run);
    showSheet(run, now, deck);
    showPrompt(run, now);
    if (!moved) return;
    const latest = $$(":scope > .visit", sheet).at(-1);
    $("[role=status]", page).textContent = `${latest?.innerText ?? ""} ${$(".question").textContent}`;
    if (!wasUndoing) (wasTyping && !$(".typed").hidden ? prompt.typed : prompt.go).focus({ preventScroll: true });
    prompt.scrollIntoView({ block: "nearest" });
  }

  // A run takes up a new region or source until its first table is rolled.
  function retarget() {
    const { run, source } = state;
    if (run && !replay(procedure, run).result.lines.some((line) => line.layout.kind === "row"))
      Object.assign(run, { region: region(), source });
    if (lookup?.number.value) lookUp();
    show();
  }

  async function lookUp() {
    const deck = await deckFor(usesDeck(state.source) ? state.source : "0", region());
    showCard(procedure, region(), deck, lookup.number.valueAsNumber, Number(lookup.start.value));
  }

  entries.forEach((button, entry) => (button.onclick = () => begin(entry)));
  prompt.go.onclick = () => answer(null);
  prompt.fail.onclick = () => answer(false);
  prompt.undo.onclick = undo;
  prompt.onsubmit = (event) => {
    event.preventDefault();
    const { die } = replay(procedure, state.run).question;
    const total = typedTotal(prompt.typed.value, die);
    if (total !== null) return answer(total);
    const [low, high] = [die.totals[0][0], die.totals.at(-1)[1]].map(signed);
    $(".fault").textContent = `Type what the ${die.label} shows, from ${low} to ${high}.`;
  };
  sheet.onchange = () => {
    state.run.ticks = $$(".boxes input", sheet).flatMap((box, index) => (box.checked ? [index] : []));
    store.set(key, state);
  };
  sourceBox.onchange = () => {
    state.source = sourceBox.value;
    retarget();
  };
  $(".pile button").onclick = () => {
    drawnFrom(state.source, region()).length = 0;
    show();
  };
  if (lookup) {
    lookup.start.onchange = () => lookup.number.value && lookUp();
    lookup.onsubmit = (event) => {
      event.preventDefault();
      lookUp().then(() => $(".card").scrollIntoView({ block: "nearest" }));
    };
  }
  addEventListener("regionchange", retarget);
  await show();
  page.inert = false;
})();
