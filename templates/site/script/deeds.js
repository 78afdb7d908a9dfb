// What a run does to the tracker. Each deed is done once, and the run keeps the words that say so.
import { moveCounter } from "./counters.js";
import { sizeOf, stepDie, stepped, trackOf } from "./party.js";
import { tracked } from "./tracked.js";
import { t } from "./words.js";

/**
 * @import { Procedure, Replay, Run } from "./run.js"
 * @import { State } from "./state.js"
 * @import { LineView } from "./view.js"
 * @import { Member } from "./party.js"
 * @typedef {LineView["deeds"][number] & { key: string, view: LineView }} Deed
 * @typedef {object} Done
 * @property {string} words
 * @property {[counter: string, by: number]} [moved] For taking back a mark's deed, if the run is stopped after all.
 * @property {string[]} [picked] Whose dice have been stepped, while there are more to pick.
 */

/** @param {LineView[]} views @returns {LineView[]} */
const everyView = (views) => views.flatMap((view) => [view, ...everyView([...view.slots, ...view.draws.flat()])]);

/** @param {LineView} view @param {Replay} now @returns {Deed[]} */
export const deedsOf = (view, { keys }) =>
  view.deeds.map((deed, number) => ({ ...deed, view, key: `${keys.get(view.line)} deed ${number}` }));

/**
 * A row's deeds are due once its dice are rolled. A mark's counters move as soon as every table that could give the
 * mark is behind, so a run that is left there still counts.
 * @param {Procedure} procedure @param {Replay} now @param {LineView[]} views
 */
export function dueDeeds(procedure, now, views) {
  const { question, lines } = now;
  const step = question?.step ?? lines.findLast((line) => line.step !== undefined)?.step ?? 0;
  /** @param {Deed} deed */
  const isDue = ({ kind, amount, view: { layout } }) => {
    if (amount === null) return false;
    if (!question || layout.kind !== "mark") return true;
    return kind === "counter" && procedure.marks.some(({ id, lastStep }) => id === layout.ref && lastStep < step);
  };
  return everyView(views)
    .flatMap((view) => deedsOf(view, now))
    .filter(isDue);
}

/** @param {State} state @param {string} name @param {number} amount @returns {Done} */
export function addTo(state, name, amount) {
  const before = state.counters[name] ?? 0;
  const value = moveCounter(state, name, amount);
  const values = { name, value, amount: Math.abs(value - before) };
  const words =
    amount < 0
      ? t("Took {amount} from {name}, which left {value}.", values)
      : t("Added {amount} to {name}, which made {value}.", values);
  return { words, moved: [name, value - before] };
}

/**
 * The die that a deed steps, and those who may still be picked for it.
 * @param {State} state
 * @param {Run} run
 * @param {Deed} deed
 */
export function candidates(state, run, deed) {
  const [die] = tracked.dice.filter(({ id }) => id === deed.target);
  const picked = run.done[deed.key]?.picked ?? [];
  const party = trackOf(state, die).party.filter(({ id }) => !picked.includes(id));
  const movable = party.filter((member) => stepped(member, die, deed.amount ?? 0) !== sizeOf(die, member.size));
  return { die, party, movable, wanted: deed.holders ? deed.holders - picked.length : party.length };
}

/**
 * Steps these members' dice. With none, the deed is over.
 * @param {State} state
 * @param {Run} run
 * @param {Deed} deed
 * @param {Member[]} members
 */
export function stepFor(state, run, deed, members) {
  const { die, movable, wanted } = candidates(state, run, deed);
  const { words: earlier = "", picked = [] } = run.done[deed.key] ?? {};
  const said = members.map((member) => stepDie(member, die, deed.amount ?? 0)).join(" ");
  const words = [earlier, said].filter(Boolean).join(" ") || t("No {die} was stepped.", { die: die.name });
  const isOver = !members.length || members.length >= wanted || movable.every((member) => members.includes(member));
  run.done[deed.key] = isOver ? { words } : { words, picked: [...picked, ...members.map(({ id }) => id)] };
  return said || words;
}

/** The first deed for which the referee must still say whose die it is. @param {Run} run @param {Deed[]} due */
export const openDeed = (run, due) =>
  due.find(({ kind, key }) => kind === "die" && (!run.done[key] || run.done[key].picked));

/** Does each due deed that leaves nothing to ask. @param {State} state @param {Run} run @param {Deed[]} due */
export function doDeeds(state, run, due) {
  for (const [key, { moved }] of Object.entries(run.done)) {
    if (!moved || due.some((deed) => deed.key === key)) continue;
    moveCounter(state, moved[0], -moved[1]);
    delete run.done[key];
  }
  for (const deed of due.filter(({ key }) => !run.done[key])) {
    if (deed.kind === "counter") {
      run.done[deed.key] = addTo(state, deed.target, deed.amount ?? 0);
      continue;
    }
    const { party, movable, wanted } = candidates(state, run, deed);
    if (party.length && (party.length <= wanted || !movable.length)) stepFor(state, run, deed, party);
  }
}
