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

/** What was stored under this kit's title, over what was stored at this address under any other. */
export function upgradedState() {
  const state = { tracks: {}, counters: {}, log: {} };
  const keys = storedKeys().toSorted((a, b) => Number(a.startsWith(`${KIT}:`)) - Number(b.startsWith(`${KIT}:`)));
  for (const key of keys) {
    const [kit, part] = key.split(":");
    const stored = readJson(key);
    if (part === "tracker" && stored) {
      const { tracks, counters } = trackerSections(stored, kit);
      Object.assign(state.tracks, tracks);
      Object.assign(state.counters, counters);
    } else if (part === "log" && stored) {
      for (const { key, text, time } of stored) Object.assign(state.log, { [key]: { text, time } });
    }
  }
  return state;
}
