// One run of a procedure, kept as the answers given so far. Everything else comes from replaying them.
import { within } from "./dice.js";
import { library } from "./library.js";
import { mayHaveEffects, partsOf, revise, rollAgain } from "./revising.js";
import { newKey } from "./state.js";
import { chanceAnswer, newLine, recordAnswers, Walk } from "./walk.js";

/**
 * @import { Memory } from "./library.js"
 * @import { Part } from "./revising.js"
 * @import { Answer, Line, Question } from "./walk.js"
 *
 * From aids/site/procedures.py:
 * @typedef {{ name: string, hint: string, start: number, routine: string }} Entry
 * @typedef {{ seed: string, edition: string, cards: Record<number, number[]>[] }} Deck
 * @typedef {object} Procedure
 * @property {string} ref
 * @property {string} version
 * @property {Entry[]} entries
 * @property {[number, string][]} starts
 * @property {{ column: string, paths: [string, string][] }[]} decks
 * @property {{ id: string, key: string, lastStep: number }[]} marks
 * @property {[column: string, counter: string][]} takings
 * @property {string[]} needs
 *
 * @typedef {{ region: string, column: string, modifier?: [key: string, amount: number] }} Setting
 * @typedef {object} Run
 * @property {string} key Also of its line in the log.
 * @property {string} version
 * @property {number} entry
 * @property {Memory} carried From the run before.
 * @property {Answer[]} answers
 * @property {Record<number, Setting>} settings Each holds from the question with that number on.
 * @property {{ path: string, answers: number[] } | null} hand What is still to be read from the drawn card.
 * @property {{ number: number, size: number, seed: string, edition: string }[]} cards
 * @property {Record<string, Answer[]>} offered The rolls under a condition that the referee asked for.
 * @property {Record<string, Answer[]>} revised The parts that the referee rolled again.
 * @property {Record<string, import("./deeds.js").Done>} done
 * @property {Record<string, number>} lastChoices What the run before chose at each step.
 *
 * @typedef {ReturnType<typeof replay>} Replay
 */

/** @param {Procedure} procedure @param {number} entry @param {Memory} carried @returns {Run} */
export function newRun({ version }, entry, carried) {
  const empty = {
    answers: [],
    settings: {},
    hand: null,
    cards: [],
    offered: {},
    revised: {},
    done: {},
    lastChoices: {},
  };
  return { key: newKey(), version, entry, carried, ...empty };
}

/** @param {Question} question @param {unknown} answer */
export function fits({ kind, die, options = [] }, answer) {
  if (kind === "check") return typeof answer === "boolean";
  return typeof answer === "number" && within(die?.totals ?? [[0, options.length - 1]], answer);
}

/** @param {Walk} walk @param {Setting | undefined} setting */
function take(walk, setting) {
  if (!setting) return;
  const { region, column, modifier } = setting;
  Object.assign(walk.memory, { region, column });
  if (modifier) walk.memory[modifier[0]] = Number(walk.memory[modifier[0]] ?? 0) + modifier[1];
}

/**
 * The marks that an unfinished run already has. The walk itself shows them only at its end.
 * @param {Procedure} procedure @param {Entry} entry @param {Memory} memory
 */
function marksSoFar({ marks }, entry, memory) {
  const held = marks.filter(({ key }) => memory[key]).map(({ id }) => id);
  const layouts = (library.routines.get(entry.routine)?.nodes ?? []).flatMap((node) =>
    node.node === "show" ? [node.layout] : [],
  );
  return layouts.filter(({ kind, ref }) => kind === "mark" && held.includes(ref)).map((layout) => newLine(layout));
}

/** The key of each line that the part drew starts with this. @param {string} key Its line's. @param {Part} part */
const partKey = (key, { kind, number }) => (kind === "blank" ? `${key}/${number}.` : `${key}/beneath.${number}/`);

/**
 * Names each line by its place, which later answers never change, and gives it its revised parts and offered rolls.
 * @param {Line[]} lines @param {string} place @param {Run} run @param {Memory} memory @param {Map<Line, string>} keys
 */
function nameLines(lines, place, run, memory, keys = new Map()) {
  for (const [number, line] of lines.entries()) {
    const key = `${place}/${line.layout.kind === "mark" ? line.layout.ref : number}`;
    keys.set(line, key);
    for (const part of partsOf(line)) {
      const answers = run.revised[partKey(key, part)]?.values();
      if (answers) revise(part, memory, () => answers.next().value ?? 0);
    }
    for (const [blank, draws] of [...Object.entries(line.slots), /** @type {const} */ (["beneath", line.beneath])]) {
      for (const [draw, drawn] of draws.entries()) nameLines(drawn, `${key}/${blank}.${draw}`, run, memory, keys);
    }
    for (const { routine } of line.layout.offers ?? []) {
      const answers = run.offered[`${key} ${routine}`]?.values();
      if (!answers) continue;
      const offered = new Walk(memory).finish(routine, () => answers.next().value ?? 0).lines;
      line.beneath.push(offered);
      nameLines(offered, `${key} ${routine}`, run, memory, keys);
    }
  }
  return keys;
}

/**
 * Gives the lines so far, and the next question unless the run is over. It throws if an answer does not fit.
 * @param {Procedure} procedure @param {Run} run
 */
export function replay(procedure, run) {
  const entry = procedure.entries[run.entry];
  const walk = new Walk(run.carried);
  const questions = walk.questions(entry.routine);
  /** @type {Record<string, number>} */
  const choices = {};
  let isAtStart = true; // Nothing but the entry has been rolled.
  take(walk, run.settings[0]);
  let next = questions.next();
  for (const [number, answer] of run.answers.entries()) {
    if (next.done || !fits(next.value, answer)) throw new RangeError("The run does not fit these rules");
    isAtStart &&= next.value.kind === "try";
    if (next.value.kind === "choice") choices[next.value.name] = Number(answer);
    take(walk, run.settings[number + 1]); // Now, since the walk finds its next dice before it asks for them.
    next = questions.next(answer);
  }
  const question = next.done ? null : next.value;
  const { memory, carried, ended } = walk.result;
  const isShown = (/** @type {Line} */ mark) => walk.lines.some(({ layout }) => layout === mark.layout);
  const marks = question ? marksSoFar(procedure, entry, memory).filter((mark) => !isShown(mark)) : [];
  const lines = [...walk.lines, ...marks];
  const picked = Object.entries(memory).filter(([key]) => key.startsWith("column "));
  const place = { region: memory.region ?? "", column: memory.column ?? "", ...Object.fromEntries(picked) };
  return {
    entry,
    lines,
    keys: nameLines(lines, "", run, place),
    place,
    carried,
    ended,
    choices,
    isAtStart,
    question,
    questions,
  };
}

/**
 * A copy of the run, which goes on in this region and column.
 * @param {Run} run
 * @param {Setting} setting
 * @returns {Run}
 */
export function withSetting(run, setting) {
  const { region, column } = Object.values(run.settings).at(-1) ?? {};
  const isNew = region !== setting.region || column !== setting.column || setting.modifier;
  return structuredClone(isNew ? { ...run, settings: { ...run.settings, [run.answers.length]: setting } } : run);
}

/** Rather than dice or a pick within one. @param {Question} question */
export const isAStep = ({ kind }) => kind !== "roll" && kind !== "pick";

/**
 * Answers the open question, and all that follow it until the referee is needed again.
 * @param {Procedure} procedure
 * @param {Run} run
 * @param {Answer | null} given Without one, the card in hand or else chance answers.
 * @param {(question: Question) => boolean} isAsked Whether the referee answers it.
 */
export function makeMove(procedure, run, given, isAsked = isAStep) {
  let { question, questions } = replay(procedure, run);
  for (let answer = given; question; answer = null) {
    const printed = question.kind === "check" ? undefined : run.hand?.answers.shift();
    answer ??= printed !== undefined && fits(question, printed) ? printed : chanceAnswer(question);
    run.answers.push(answer);
    const next = questions.next(answer);
    question = next.done ? null : next.value;
    if (question && isAsked(question)) return;
  }
}

/**
 * Rolls a table that a line offers.
 * @param {Run} run
 * @param {Replay} now
 * @param {string} key
 * @param {string} routine
 */
export function takeOffer(run, now, key, routine) {
  run.offered[`${key} ${routine}`] = recordAnswers((answer) => new Walk(now.place).finish(routine, answer));
}

/**
 * Only what nothing else hangs on may be rolled again: no effect, no number in the tracker, and no printed card.
 * @param {Run} run @param {Replay} now @param {Part} part
 */
export function canRevise(run, now, part) {
  if (run.cards.length || (now.question && !isAStep(now.question)) || mayHaveEffects(part)) return false;
  const key = now.keys.get(part.line);
  const isTaken = Object.keys(run.done).some((done) => done.startsWith(`${key} taking `));
  return part.kind === "draw" || !(isTaken || part.line.layout.deeds?.some(({ column }) => column));
}

/** Rolls a part again, and forgets what was revised within it. @param {Run} run @param {Replay} now @param {Part} part */
export function revisePart(run, now, part) {
  const key = partKey(now.keys.get(part.line) ?? "", part);
  for (const within of Object.keys(run.revised).filter((each) => each.startsWith(key))) delete run.revised[within];
  run.revised[key] = rollAgain(part, now.place);
}

/**
 * A printed card as it stands. It is read past any check, which nobody has made.
 * @param {Procedure} procedure @param {Memory} place @param {Deck} deck @param {number} number @param {number} start
 */
export function readCard(procedure, place, deck, number, start) {
  const answers = [...deck.cards[number - 1][start]];
  const routine = new Map(procedure.starts).get(start) ?? "";
  return new Walk(place).finish(routine, (question) => question.kind === "check" || (answers.shift() ?? 0));
}
