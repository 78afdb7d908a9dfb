// The moves of a run, each as one change to the stored state: the run itself, the deck, the tracker and the log.
import { account, withoutDeeds } from "./account.js";
import { addTo, candidates, doDeeds, dueDeeds, openDeed, stepFor } from "./deeds.js";
import { writeLog } from "./log.js";
import { cardMove, cardsLeft, decks, layPile, pileOf, shuffled, startOfCard, takeCard } from "./piles.js";
import { isAStep, makeMove, newRun, replay, revisePart, takeOffer, withSetting } from "./run.js";
import { runTitle } from "./sheet.js";
import { readState } from "./state.js";
import { changeTracked } from "./tracked.js";
import { fromHtml, viewResult } from "./view.js";
import { t } from "./words.js";

/**
 * @import { Procedure, Run, Setting } from "./run.js"
 * @import { State } from "./state.js"
 * @import { Answer } from "./walk.js"
 * @typedef {Setting & { path: string, asksEveryRoll: boolean }} Table What the page's pickers are set to.
 */

export class Play {
  /** @param {Procedure} procedure */
  constructor(procedure) {
    this.procedure = procedure;
    /** The run that the page last showed. A tap that was meant for another does nothing. */
    this.seen = "";
  }

  /** The stored run, unless its rules have changed. @param {State} state @returns {Run | null} */
  storedRun(state) {
    const run = state.runs[this.procedure.ref];
    try {
      return run?.version === this.procedure.version && this.look(run) ? run : null;
    } catch {
      return null;
    }
  }

  /** @param {Run} run */
  look(run) {
    const now = replay(this.procedure, run);
    const views = viewResult(now);
    const due = dueDeeds(this.procedure, now, views);
    return { now, views, due, deed: openDeed(run, due) };
  }

  /** @param {State} state @param {number} entry */
  freshRun(state, entry) {
    const last = this.storedRun(state);
    const lastChoices = last ? { ...last.lastChoices, ...replay(this.procedure, last).choices } : {};
    return { ...newRun(this.procedure, entry, state.carried[this.procedure.ref] ?? {}), lastChoices };
  }

  /**
   * The run that the next answer goes to. After a miss that is the next try, and a lone entry needs no choosing.
   * @param {State} state @param {Table} table
   */
  openRun(state, { region, column, modifier }) {
    const stored = this.storedRun(state);
    if (!stored && this.procedure.entries.length > 1) return null;
    const isNext = !stored || replay(this.procedure, stored).ended === "missed";
    const run = isNext ? this.freshRun(state, stored?.entry ?? 0) : stored;
    return replay(this.procedure, run).question ? withSetting(run, { region, column, modifier }) : run;
  }

  /** @param {State} state */
  stamp(state) {
    return JSON.stringify(state.runs[this.procedure.ref] ?? null);
  }

  /** @param {(state: State) => string | undefined} edit */
  change(edit) {
    changeTracked((state) => (this.stamp(state) === this.seen ? edit(state) : undefined));
  }

  /** Stores the run with all that follows from it. @param {State} state @param {Run} run */
  settle(state, run) {
    const { now, due } = this.look(run);
    if (now.question?.kind !== "roll") doDeeds(state, run, due);
    state.runs[this.procedure.ref] = run;
    state.carried[this.procedure.ref] = now.carried;
    const title = [runTitle(run, now), ...run.cards.map(({ number }) => t("card {number}", { number }))].join(" · ");
    const values = { title, rolls: account(withoutDeeds(now.lines), true) };
    const said = now.question ? t("{title}, unfinished. {rolls}", values) : t("{title}. {rolls}", values);
    writeLog(state, [said, ...Object.values(run.done).map(({ words }) => words)].join(" → "), run.key);
    return now;
  }

  /** @param {number} entry */
  begin(entry) {
    changeTracked((state) => {
      const run = this.freshRun(state, entry);
      state.runs[this.procedure.ref] = run;
      if (!replay(this.procedure, run).question) this.settle(state, run);
      return t("Began: {entry}.", { entry: fromHtml(this.procedure.entries[entry].name).textContent ?? "" });
    });
  }

  /** @param {Table} table @param {Answer | null} given */
  answer(table, given) {
    const deck = decks.get(table.path);
    if (deck) this.prepareToDraw(table, deck);
    this.change((state) => {
      const run = this.openRun(state, table);
      if (!run) return undefined;
      const now = replay(this.procedure, run);
      const { question } = now;
      if (!question) return undefined;
      const card = cardMove(this.procedure, run, now, table.path);
      if (card === "draw" && deck) {
        const [number] = cardsLeft(state.piles[table.path]);
        state.piles[table.path].drawn.push(number);
        takeCard(run, table.path, deck, number, startOfCard(this.procedure, now) ?? 0);
      } else if (card !== "reveal" && question.kind !== "check") run.hand = null;
      const mustDrawNext = Boolean(deck) && question.kind === "try";
      makeMove(
        this.procedure,
        run,
        given,
        (next) => mustDrawNext || isAStep(next) || (table.asksEveryRoll && next.kind === "roll"),
      );
      const views = viewResult(this.settle(state, run));
      if (question.kind === "check") return given ? t("Passed the check.") : t("Failed the check.");
      const view = views.findLast(({ layout }) => layout.kind !== "mark");
      return t("{table}: {result}", { table: view?.layout.name ?? question.name, result: view?.title ?? "" });
    });
  }

  /**
   * An empty pile is reshuffled as an action of its own, so that undoing the draw does not shuffle again.
   * @param {Table} table
   * @param {import("./run.js").Deck} deck
   */
  prepareToDraw(table, deck) {
    layPile(table.path, deck);
    const state = readState();
    const run = this.stamp(state) === this.seen && this.openRun(state, table);
    const draws = run && cardMove(this.procedure, run, replay(this.procedure, run), table.path) === "draw";
    if (draws && !cardsLeft(pileOf(state, table.path, deck)).length) this.reshuffle(table.path);
  }

  /** @param {string} path */
  reshuffle(path) {
    const deck = decks.get(path);
    if (!deck) return;
    changeTracked((state) => {
      state.piles[path] = shuffled(deck);
      return t("Reshuffled the deck.");
    });
  }

  /** @param {(state: State, run: Run) => string | undefined} edit */
  changeRun(edit) {
    this.change((state) => {
      const run = this.storedRun(state);
      const done = run ? edit(state, run) : undefined;
      if (run && done) this.settle(state, run);
      return done;
    });
  }

  /** Says whose die the open deed steps. @param {string[]} ids */
  pickHolders(ids) {
    this.changeRun((state, run) => {
      const { deed } = this.look(run);
      const picked = deed && candidates(state, run, deed).party.filter(({ id }) => ids.includes(id));
      return picked && stepFor(state, run, deed, picked);
    });
  }

  /** @param {string} key @param {string} routine */
  takeOffer(key, routine) {
    this.changeRun((_, run) => {
      takeOffer(run, replay(this.procedure, run), key, routine);
      return t("Made a further roll.");
    });
  }

  /** @param {import("./run.js").Replay} now As the page shows it. @param {import("./revising.js").Part} part */
  revise(now, part) {
    this.changeRun((_, run) => {
      revisePart(run, now, part);
      return t("Rolled a part again.");
    });
  }

  /** Adds a value in the result to a counter. @param {string} key @param {string} counter @param {number} amount */
  take(key, counter, amount) {
    this.changeRun((state, run) => {
      run.done[key] = { words: addTo(state, counter, amount).words };
      return run.done[key].words;
    });
  }
}
