// Reads version 1 of the stored state, which had a key for each part, under the kit's title. Those keys are left as
// they are.
import { KIT, readJson, storedKeys } from "./storage.js";

/** @typedef {import("./state.js").State} State */

/**
 * The tracks and counters of a tracker file, or of the stored tracker, which has the same form.
 * @param {{ dice: any[], counters: { name: string, value: number }[] }} tracker
 * @param {string} kit
 * @returns {Pick<State, "tracks" | "counters">}
 */
export function trackerSections({ dice, counters }, kit) {
  /** @param {object} member @param {number} place */
  const wholeMember = (member, place) => ({ tallies: {}, ...member, id: String(place) });
  const tracks = dice.map(({ id, name = "", turns, party }) => [
    id,
    { name, kit, turns, party: party.map(wholeMember) },
  ]);
  return {
    tracks: Object.fromEntries(tracks),
    counters: Object.fromEntries(counters.map(({ name, value }) => [name, value])),
  };
}

/**
 * The run is left for upgrade-run.js, and each pile's order for its next draw.
 * @param {Pick<State, "runs" | "piles" | "carried" | "sources">} state
 * @param {string} ref
 * @param {{ source: string, nextTry: number, drawn: Record<string, number[]>, run: object | null }} stored
 */
function upgradeProcedure(state, ref, { source, nextTry, drawn, run }) {
  state.sources[ref] = source;
  state.carried[ref] = nextTry ? { try: nextTry } : {};
  if (run) state.runs[ref] = { version1: run };
  for (const [path, cards] of Object.entries(drawn)) state.piles[path] = { edition: "", order: [], drawn: cards };
}

/** What was stored under this kit's title, over what was stored at this address under any other. */
export function upgradedState() {
  const state = { tracks: {}, counters: {}, log: {}, runs: {}, piles: {}, carried: {}, sources: {} };
  const keys = storedKeys().toSorted((a, b) => Number(a.startsWith(`${KIT}:`)) - Number(b.startsWith(`${KIT}:`)));
  for (const key of keys) {
    const [kit, part, ...rest] = key.split(":");
    const stored = readJson(key);
    if (part === "tracker" && stored) {
      const { tracks, counters } = trackerSections(stored, kit);
      Object.assign(state.tracks, tracks);
      Object.assign(state.counters, counters);
    } else if (part === "log" && stored) {
      for (const { key, text, time } of stored) Object.assign(state.log, { [key]: { text, time } });
    } else if (part === "run" && stored) {
      upgradeProcedure(state, rest.join(":"), stored);
    }
  }
  return state;
}
