// Finishes what upgrade.js begins: a run from version 1 of the stored state can be read only beside its procedure.
import { doDeeds } from "./deeds.js";
import { deckPath, loadDeck, takeCard } from "./piles.js";
import { makeMove, newRun, replay } from "./run.js";
import { boxKeys } from "./sheet.js";
import { note, readState } from "./state.js";
import { t } from "./words.js";

/**
 * @import { Deck, Procedure } from "./run.js"
 * @typedef {{ entry: number, region: string, source: string, modifier: number, card: number, ticks: number[],
 *   moves: { onCard: boolean, answers: any[] }[], logged?: number }} OldRun
 */

/**
 * Version 1 kept every missed try in one run, and a card's cells as text.
 * @param {Procedure} procedure
 * @param {OldRun} old
 * @param {string} path
 * @param {Deck | null} deck
 */
function converted(procedure, old, path, deck) {
  const begin = (/** @type {number} */ modifier) => ({
    ...newRun(procedure, old.entry, modifier ? { try: modifier } : {}),
    settings: { 0: { region: old.region, column: "" } },
  });
  /** @type {import("./run.js").Run} */
  let run = begin(old.modifier);
  for (const { onCard, answers } of old.moves) {
    if (replay(procedure, run).ended === "missed") run = begin(0);
    if (onCard && deck && !run.hand) takeCard(run, path, deck, old.card, procedure.entries[old.entry].start);
    if (onCard) makeMove(procedure, run, null);
    else run.answers.push(...answers);
  }
  return { ...run, key: String(old.logged ?? run.key) };
}

/** @param {import("./play.js").Play} play */
export async function upgradeRun(play) {
  const { procedure } = play;
  /** @type {OldRun | undefined} */
  const old = readState().runs[procedure.ref]?.version1;
  if (!old) return;
  const path = deckPath(procedure, old.source, old.region);
  const deck = path ? await loadDeck(path) : null;
  note((state) => {
    if (!state.runs[procedure.ref]?.version1) return;
    delete state.runs[procedure.ref];
    try {
      const run = converted(procedure, old, path, deck);
      const { now, views, due } = play.look(run);
      // It moved its counters when it ended, and not before.
      for (const { key, target } of old.logged ? due : [])
        run.done[key] = { words: t("Advanced {name}.", { name: target }) };
      if (now.question?.kind !== "roll") doDeeds(state, run, due);
      state.runs[procedure.ref] = run;
      state.ticks[procedure.ref] = boxKeys(run, now, views).filter((_, box) => old.ticks.includes(box));
    } catch {
      // Its tables have changed since, which dropped a run in version 1 too.
    }
  });
}
