// The tracker file, which docs/site.md describes.
import { MOST } from "./counters.js";
import { trackOf } from "./party.js";
import { KIT } from "./storage.js";
import { trackerSections } from "./upgrade.js";
import { t } from "./words.js";

/** @import { State } from "./state.js" */

const FORMAT = "rollpress-tracker";
const VERSION = 1;

/** @param {State} state @param {import("./party.js").Tracked} tracked */
export function fileOf(state, tracked) {
  for (const die of tracked.dice) trackOf(state, die);
  const dice = Object.entries(state.tracks).map(([id, { name, turns, party }]) => ({
    id,
    name,
    turns,
    party: party.map(({ id: _, ...member }) => member),
  }));
  const names = new Set([...tracked.counters, ...Object.keys(state.counters)]);
  const counters = [...names].map((name) => ({ name, value: state.counters[name] ?? 0 }));
  const { runs, piles, carried, ticks, log } = state;
  const play = { runs, piles, carried, ticks, log };
  return { format: FORMAT, version: VERSION, kit: KIT, title: tracked.title, dice, counters, play };
}

/** @typedef {(value: any) => boolean} Test */

/** @type {Test} */
const isText = (value) => typeof value === "string";
/** @type {Test} */
const isCount = (value) => Number.isInteger(value) && value >= 0 && value <= MOST;
/** @type {Test} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @type {(test: Test) => Test} */
const optional = (test) => (value) => value === undefined || test(value);
/** @type {(test: Test) => Test} */
const listOf = (test) => (value) => Array.isArray(value) && value.every(test);
/** @type {(test: Test) => Test} */
const mapOf = (test) => (value) => isObject(value) && Object.values(value).every(test);
/** @type {(fields: Record<string, Test>) => Test} */
const having = (fields) => (value) =>
  isObject(value) && Object.entries(fields).every(([name, test]) => test(value[name]));

const isMember = having({
  name: isText,
  last: isText,
  size: isCount,
  cap: (cap) => isCount(cap) && cap > 0,
  without: isCount,
  tallies: optional(mapOf(isCount)),
});
const isRun = having({
  key: isText,
  answers: Array.isArray,
  settings: mapOf(having({ region: isText, column: isText })),
  hand: (hand) => hand === null || having({ answers: Array.isArray })(hand),
  cards: listOf(isObject),
  offered: mapOf(Array.isArray),
  done: mapOf(having({ words: isText })),
  lastChoices: isObject,
});
const isPlay = having({
  runs: mapOf((run) => isRun(run) || isObject(run?.version1)),
  piles: mapOf(having({ edition: isText, order: listOf(isCount), drawn: listOf(isCount) })),
  carried: mapOf(mapOf((value) => isText(value) || Number.isInteger(value))),
  ticks: mapOf(listOf(isText)),
  log: mapOf(having({ text: isText, time: Number.isFinite })),
});
const isWhole = having({
  kit: optional(isText),
  title: optional(isText),
  dice: listOf(having({ id: isText, name: optional(isText), turns: isCount, party: listOf(isMember) })),
  counters: listOf(having({ name: isText, value: isCount })),
  play: optional(isPlay),
});

/**
 * Why a file's contents cannot be loaded, or nothing.
 * @param {any} contents
 */
export function faultIn(contents) {
  if (contents?.format !== FORMAT) return t("That is not a saved tracker. Nothing was changed.");
  if (contents.version !== VERSION)
    return t("That file was saved by another version of this site. Nothing was changed.");
  return isWhole(contents) ? "" : t("That file is damaged. Nothing was changed.");
}

/**
 * A file without `play` leaves the runs, decks and log as they are.
 * @param {State} state
 * @param {any} contents
 */
export function loadInto(state, contents) {
  const { runs, piles, carried, ticks, log } = contents.play ?? state;
  Object.assign(state, trackerSections(contents, contents.kit ?? KIT), { runs, piles, carried, ticks, log });
}
