// The one home of all that happens in play, with one history to undo.
//
// No page keeps a copy: each change reads storage, edits it and writes it back in one go. So a second tab, or a page
// that comes back from the browser's history, never acts on what it saw earlier.

import { isStored, PREFIX, readJson, writeText } from "./storage.js";
import { upgradedState } from "./upgrade.js";

/**
 * Each section maps keys to values, and a change is undone key by key.
 * @typedef {object} State
 * @property {Record<string, import("./party.js").Track>} tracks By usage die.
 * @property {Record<string, number>} counters By name.
 * @property {Record<string, any>} runs The latest of each procedure.
 * @property {Record<string, Pile>} piles By the path of the deck's data.
 * @property {Record<string, Record<string, string | number>>} carried What a procedure or table hands to its next run.
 * @property {Record<string, string[]>} ticks The ticked boxes of each procedure.
 * @property {Record<string, string>} sources Where each procedure's results come from.
 * @property {Record<string, { text: string, time: number }>} log
 *
 * @typedef {{ edition: string, order: number[], drawn: number[] }} Pile
 * @typedef {{ done: string, values: [section: keyof State, key: string, value: unknown][] }} Step
 * @typedef {{ state: State, undo: Step[], redo: Step[], changedAt: number, filedAt: number }} Home
 */

const KEY = "state";
const VERSION = 2;
const UNDO_STEPS = 100;
const UNDO_STEPS_WHEN_FULL = 10;

/** @type {(keyof State)[]} */
const SECTIONS = ["tracks", "counters", "runs", "piles", "carried", "ticks", "sources", "log"];

/**
 * Sections have no prototype, so a counter may be called "constructor".
 * @param {Partial<State>} parts
 */
function wholeState(parts) {
  const sections = SECTIONS.map((name) => [name, Object.assign(Object.create(null), parts[name])]);
  return /** @type {State} */ (Object.fromEntries(sections));
}

/** @returns {Home} */
export function readHome() {
  const home = readJson(KEY) ?? { state: upgradedState() };
  return { undo: [], redo: [], changedAt: 0, filedAt: 0, ...home, state: wholeState(home.state ?? {}) };
}

export const readState = () => readHome().state;
export const isRemembered = () => isStored(KEY);
export const newKey = () => `${Date.now().toString(36)}-${crypto.getRandomValues(new Uint32Array(1))[0]}`;

/** @param {Home} home */
function writeHome(home) {
  const write = (/** @type {Home} */ kept) => writeText(KEY, JSON.stringify({ ...kept, version: VERSION }));
  // Where room is short, the history gives way to the party.
  if (!write(home)) write({ ...home, undo: home.undo.slice(-UNDO_STEPS_WHEN_FULL) });
  dispatchEvent(new Event("statechange"));
}

/**
 * What to put back to get from `after` to `before`.
 * @param {State} before
 * @param {State} after
 */
function differences(before, after) {
  /** @type {Step["values"]} */
  const values = [];
  for (const section of SECTIONS) {
    for (const key of new Set([...Object.keys(before[section]), ...Object.keys(after[section])])) {
      const old = before[section][key];
      if (JSON.stringify(old) !== JSON.stringify(after[section][key])) values.push([section, key, old ?? null]);
    }
  }
  return values;
}

/**
 * Makes a change that can be undone.
 * @param {(state: State) => string | undefined} edit Gives a sentence that says what it did, or nothing to give up.
 */
export function change(edit) {
  const home = readHome();
  const state = wholeState(structuredClone(home.state));
  const done = edit(state);
  const values = differences(home.state, state);
  if (!done || !values.length) return void dispatchEvent(new Event("statechange"));
  const undo = [...home.undo, { done, values }].slice(-UNDO_STEPS);
  writeHome({ ...home, state, undo, redo: [], changedAt: Date.now() });
}

/**
 * Makes a change that Undo leaves alone, such as a tick in a box.
 * @param {(state: State) => unknown} edit
 */
export function note(edit) {
  const home = readHome();
  edit(home.state);
  writeHome(home);
}

/** @param {"undo" | "redo"} from @param {"undo" | "redo"} to */
function travel(from, to) {
  const home = readHome();
  const step = home[from].pop();
  if (!step) return;
  /** @type {Step["values"]} */
  const values = step.values.map(([section, key]) => [section, key, home.state[section][key] ?? null]);
  for (const [section, key, value] of step.values) {
    if (value === null) delete home.state[section][key];
    else home.state[section][key] = value;
  }
  home[to].push({ done: step.done, values });
  writeHome({ ...home, changedAt: Date.now() });
}

export const undo = () => travel("undo", "redo");
export const redo = () => travel("redo", "undo");
export const noteFiled = () => writeHome({ ...readHome(), filedAt: Date.now() });

/**
 * Calls `show` now, and whenever the state may have changed.
 * @param {(state: State, home: Home) => unknown} show
 */
export function watch(show) {
  const showLatest = () => {
    const home = readHome();
    show(home.state, home);
  };
  addEventListener("statechange", showLatest);
  addEventListener("storage", ({ key }) => (key === null || key === PREFIX + KEY) && showLatest());
  addEventListener("pageshow", ({ persisted }) => persisted && showLatest());
  showLatest();
}
