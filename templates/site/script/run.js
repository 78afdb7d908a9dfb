// One run of a procedure, kept as the answers given so far. Everything else comes from replaying them.
import { sum } from "./dice.js";
import { chanceAnswer, Walk } from "./walk.js";

/**
 * @import { Memory } from "./library.js"
 * @import { Answer, Question } from "./walk.js"
 * @typedef {{ name: string, hint: string, start: number, routine: string, isRolled: boolean }} Entry
 * @typedef {{ entries: Entry[], starts: [number, string][] }} Procedure
 * @typedef {{ seed: string, edition: string, cards: Record<number, number[]>[] }} Deck
 * @typedef {{ onCard: boolean, answers: Answer[] }} Move
 * @typedef {{ entry: number, region: string, source: string, carried: Memory, card: number, moves: Move[],
 *   ticks: number[] }} Run
 */

/**
 * A printed card as it stands, with every check taken as passed.
 * @param {Procedure} procedure @param {string} region @param {Deck} deck @param {number} number @param {number} start
 */
export function readCard(procedure, region, deck, number, start) {
  const answers = [...deck.cards[number - 1][start]];
  const routine = new Map(procedure.starts).get(start) ?? "";
  return new Walk({ region }).finish(routine, (question) => question.kind === "check" || (answers.shift() ?? 0));
}

/**
 * `source` is "dice", "every" or the number of a deck. `card` is set once one is drawn.
 * @type {(entry: number, region: string, source: string, carried: Memory) => Run}
 */
export const newRun = (entry, region, source, carried) => ({
  entry,
  region,
  source,
  carried,
  card: 0,
  moves: [],
  ticks: [],
});
export const usesDeck = (/** @type {string} */ source) => /^\d/.test(source);

/**
 * Gives the result so far, and the next question unless the run is over.
 * @param {Procedure} procedure @param {Run} run
 */
export function replay(procedure, run) {
  const entry = procedure.entries[run.entry];
  const walk = new Walk({ ...run.carried, region: run.region });
  const questions = walk.questions(entry.routine);
  let next = questions.next();
  for (const answer of run.moves.flatMap((move) => move.answers)) next = questions.next(answer);
  return { entry, result: walk.result, question: next.done ? null : next.value };
}

/** Whether the referee answers this question, rather than chance or the card. @param {Question} question @param {Run} run */
function isAsked({ kind }, run) {
  return kind === "roll" ? run.source === "every" : kind !== "pick";
}

/**
 * Answers the open question, and all that follow it until the referee is needed again.
 * @param {Procedure} procedure @param {Run} run @param {Answer | null} given @param {Deck} deck
 */
export function makeMove(procedure, run, given, deck) {
  let { entry, question } = replay(procedure, run);
  /** @type {Move} */
  const move = { onCard: usesDeck(run.source) && question?.kind === "step", answers: [] };
  const used = sum(run.moves.filter((earlier) => earlier.onCard).map((earlier) => earlier.answers.length));
  const printed = move.onCard ? deck.cards[run.card - 1][entry.start].slice(used) : [];
  run.moves.push(move);
  while (question && (!move.answers.length || !isAsked(question, run))) {
    move.answers.push(printed.shift() ?? (move.answers.length ? null : given) ?? chanceAnswer(question));
    question = replay(procedure, run).question;
  }
}
