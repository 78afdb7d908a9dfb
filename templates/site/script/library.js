// @ts-nocheck
// The roll tables that have been loaded.
import { load } from "./load.js";

export const library = { tables: new Map(), marks: new Map(), limit: 0 };

// Loads these files of roll tables, and all that they lead to.
export async function loadRolls(paths, seen = new Set()) {
  const fresh = paths.filter((path) => !seen.has(path) && seen.add(path));
  await Promise.all(
    fresh.map(async (path) => {
      const rolls = await load(path);
      for (const table of rolls.tables) library.tables.set(table.ref, table);
      for (const mark of rolls.marks) library.marks.set(mark.id, mark);
      library.limit = rolls.limit;
      await loadRolls(rolls.needs, seen);
    }),
  );
}
