// The party's usage dice, as data. The build says what each face does to each size.
import { KIT } from "./storage.js";
import { inASentence, t } from "./words.js";

/**
 * From aids/site/tracker.py:
 * @typedef {{ sides: number, label: string, after: number[], smaller: number, larger: number }} Size
 * @typedef {object} UsageDie
 * @property {string} id
 * @property {string} name
 * @property {string} turn
 * @property {string} lacking
 * @property {Size[]} sizes
 * @property {[name: string, size: number][]} party
 * @property {string[]} tallies
 * @typedef {{ title: string, dice: UsageDie[], counters: string[] }} Tracked
 *
 * As stored, and described in docs/site.md:
 * @typedef {object} Member
 * @property {string} id
 * @property {string} name Empty for a die that everyone shares.
 * @property {number} size
 * @property {number} cap
 * @property {number} without
 * @property {string} last
 * @property {Record<string, number>} tallies
 * @typedef {{ name: string, kit: string, turns: number, party: Member[] }} Track
 * @typedef {import("./state.js").State} State
 */

/** @param {string} id @param {string} name @param {number} size @returns {Member} */
export const newMember = (id, name, size) => ({ id, name, size, cap: size, without: 0, last: "", tallies: {} });

/** @param {Member} member */
export const nameOf = (member) => member.name || t("Shared die");

/**
 * A size that the rules no longer have reads as the next one down, but never as having run out.
 * @param {UsageDie} die
 * @param {number} sides
 */
export function sizeOf({ sizes }, sides) {
  const [smallest, empty] = sizes.slice(-2);
  return sides ? (sizes.find((size) => size.sides && size.sides <= sides) ?? smallest) : empty;
}

/** @param {string} id */
const fileOf = (id) => id.slice(0, id.lastIndexOf("#"));
/** @param {string} id */
export const sectionOf = (id) => id.slice(id.lastIndexOf("#") + 1);

/**
 * The ids of stored parties whose die is not in the rules.
 * @param {State} state
 * @param {Tracked} tracked
 */
export function strayTracks(state, { dice }) {
  return Object.keys(state.tracks).filter((id) => state.tracks[id].party.length && dice.every((die) => die.id !== id));
}

/**
 * Follows a die whose file or heading was renamed, wherever only one match is possible.
 * @param {State} state
 * @param {Tracked} tracked
 */
export function placeTracks(state, tracked) {
  /** @type {((stray: string, die: string) => boolean)[]} From the surest. */
  const likenesses = [
    (stray, die) => sectionOf(stray) === sectionOf(die),
    (stray, die) => state.tracks[stray].kit === KIT && fileOf(stray) === fileOf(die),
    (stray) => state.tracks[stray].kit === KIT,
  ];
  for (const alike of likenesses) {
    for (const stray of strayTracks(state, tracked)) {
      const homes = tracked.dice.filter(({ id }) => !state.tracks[id] && alike(stray, id));
      if (homes.length !== 1 || strayTracks(state, tracked).filter((id) => alike(id, homes[0].id)).length > 1) continue;
      state.tracks[homes[0].id] = state.tracks[stray];
      delete state.tracks[stray];
    }
  }
}

/**
 * The die's track in this state, which starts as the kit's own party.
 * @param {State} state
 * @param {UsageDie} die
 */
export function trackOf(state, die) {
  const party = die.party.map(([name, size], place) => newMember(String(place), name, size));
  state.tracks[die.id] ??= { name: die.name, kit: KIT, turns: 0, party };
  return Object.assign(state.tracks[die.id], { name: die.name, kit: KIT });
}

/** @param {Member} member @param {number} size */
export function resize(member, size) {
  Object.assign(member, { size, without: size ? 0 : member.without, last: "" });
}

/**
 * The size after so many steps up, or down if negative. A die grows only as far as its cap.
 * @param {Member} member
 * @param {UsageDie} die
 * @param {number} steps
 */
export function stepped(member, die, steps) {
  let size = sizeOf(die, member.size);
  for (let taken = 0; taken < Math.abs(steps); taken++) {
    if (steps > 0 && size.larger > sizeOf(die, member.cap).sides) break;
    size = sizeOf(die, steps > 0 ? size.larger : size.smaller);
  }
  return size;
}

/**
 * Steps a die, and says what became of it.
 * @param {Member} member
 * @param {UsageDie} die
 * @param {number} steps
 */
export function stepDie(member, die, steps) {
  const [before, after] = [sizeOf(die, member.size), stepped(member, die, steps)];
  const values = { name: nameOf(member), before: before.label, after: after.label };
  if (after === before)
    return steps > 0 ? t("{name}: already full at {after}.", values) : t("{name}: still {after}.", values);
  resize(member, after.sides);
  return t("{name}: {before} became {after}.", values);
}

/** @param {Member} member @param {UsageDie} die @param {number} face */
export function applyRoll(member, die, face) {
  const size = sizeOf(die, member.size);
  const after = sizeOf(die, size.after[face - 1]);
  const values = { face, size: size.label, after: after.label };
  resize(member, after.sides);
  member.last =
    after === size
      ? t("Rolled {face} on {size}: no change", values)
      : t("Rolled {face} on {size}: now {after}", values);
}

/**
 * How a member is doing, in words.
 * @param {Member} member
 * @param {UsageDie} die
 */
export function standing(member, die) {
  if (member.without) {
    const since = t("Going without since {turn} {number}.", { turn: inASentence(die.turn), number: member.without });
    return `${since} ${die.lacking}`.trim();
  }
  const gone = [member.size, member.cap].find((sides) => sizeOf(die, sides).sides !== sides);
  if (gone)
    return t("The rules no longer have {gone}, so it counts as {size}", {
      gone: t("d{sides}", { sides: gone }),
      size: sizeOf(die, gone).label,
    });
  return member.last || (member.size ? "" : t("Nothing left"));
}
