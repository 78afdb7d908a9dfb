// The compiled routines that have been loaded. Their shapes are those of play/graph.py and play/layouts.py, with
// each text as HTML, and without any field that has its default.
import { load } from "./load.js";

/**
 * @typedef {number | string} Value
 * @typedef {Record<string, Value>} Memory
 * @typedef {import("./dice.js").Die} Die
 * @typedef {[high: number, row: number, again: boolean, to: number]} Branch
 *
 * @typedef {{ node: "roll", to?: number, name: string, dice: Die, low: number, branches: Branch[], scale?: number[],
 *   choices?: string[], ifChanged?: number }} Roll
 * @typedef {{ node: "show", to?: number, layout: Layout }} Show
 * @typedef {{ node: "fill", to?: number, blank: number, name: string, dice?: Die, options?: Value[],
 *   recalls?: string }} Fill
 * @typedef {{ node: "call", to?: number, routine: string, blank?: number, step?: number, times?: number,
 *   timesDice?: Die, dice?: Die, modifier?: number, modifiedBy?: string, asCaller?: boolean, distinct?: boolean,
 *   onOwnTable?: boolean, ignoring?: number[], moreBlanks?: number[], rivals?: number[] }} Call
 *   The walk gives each blank of a call that fills several its own call, whose `rivals` are all those blanks.
 * @typedef {{ node: "ask", to?: number, label: string, failed?: number }} Ask
 * @typedef {{ node: "test", to?: number, key: string, cases: [Value, number | null][] }} Test
 * @typedef {{ node: "store", to?: number, key: string, value?: Value, copies?: string, adds?: boolean }} Store
 * @typedef {{ start: number | null, nodes: (Roll | Show | Fill | Call | Ask | Test | Store)[] }} Routine
 *
 * @typedef {{ working?: string, fixed?: Value, written?: string, units?: [string, string], articles?: string[],
 *   unrolled?: string }} BlankLayout
 * @typedef {(string | number)[]} Pieces
 * @typedef {{ column: string, role: string, text?: string, pieces: Pieces, inFull?: Pieces, label?: string,
 *   shortLabel?: string, lead?: number, isImplied?: boolean }} CellLayout
 * @typedef {{ column: string, to?: Value, pairs?: [string, string][], amount?: number, blank?: number }} Change
 * @typedef {{ kind: "counter" | "die", target: string, amount: number, sentence: string, holders?: number,
 *   blank?: number, column?: string }} Deed
 * @typedef {{ kind: "row" | "mark" | "entry", ref: string, name: string, row?: number, cells?: CellLayout[],
 *   blanks?: BlankLayout[], sentences?: { text: string, doneBy?: string, reminds?: boolean }[], checks?: string[],
 *   changes?: Change[], deeds?: Deed[], offers?: { name: string, routine: string }[],
 *   excerpts?: { name: string, text: string }[], again?: boolean, replaced?: boolean, passesOn?: boolean,
 *   inSlot?: "joined" | "labelled", joiner?: string, boxes?: string, count?: string,
 *   closing?: [pieces: Pieces, isDeed: boolean][], outgrowsASlot?: boolean }} Layout
 * @typedef {{ ref: string, name: string, routine: string, modifierKey: string }} Table
 */

export const library = {
  /** @type {Map<string, Table>} */
  tables: new Map(),
  /** @type {Map<string, Routine>} */
  routines: new Map(),
  limits: { followUps: 0, slots: 0, slotDepth: 0, steps: 0 },
  /** @type {RegExp[]} */
  articleRules: [],
};

/**
 * Loads these files of routines, and all that they lead to.
 * @param {string[]} paths
 * @param {Set<string>} seen
 */
export async function loadRolls(paths, seen = new Set()) {
  const fresh = paths.filter((path) => !seen.has(path) && seen.add(path));
  await Promise.all(
    fresh.map(async (path) => {
      const rolls = await load(path);
      for (const table of rolls.tables) library.tables.set(table.ref, table);
      for (const [name, routine] of rolls.routines) library.routines.set(name, routine);
      library.limits = rolls.limits;
      library.articleRules = rolls.articleRules.map((/** @type {string} */ rule) => new RegExp(`^(?:${rule})`, "i"));
      await loadRolls(rolls.needs, seen);
    }),
  );
}
