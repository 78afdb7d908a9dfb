// Follows the compiled graph, as play/walker.py does. It only follows nodes, so a new effect needs no change here.
//
// A walk is a generator: it yields each question, and is resumed with the answer. So the same walk serves random dice,
// typed dice and printed cards, and undo is a replay with one answer fewer.
import { below, rollDice } from "./dice.js";
import { library } from "./library.js";

/**
 * @import { Call, Die, Fill, Layout, Memory, Roll, Store, Value } from "./library.js"
 *
 * @typedef {object} Question
 * @property {"try" | "step" | "choice" | "roll" | "pick" | "check"} kind An entry's roll; a step's; a row for the
 *   referee to choose, from 1; any other dice; a place among the options, from 0; or a check, answered true or false.
 * @property {string} name
 * @property {Die} [die]
 * @property {Value[]} [options]
 * @property {number} [modifier]
 * @property {boolean} [again]
 * @property {number} [step] Its place in the procedure.
 * @property {string} [modifiedBy] Where in memory a modifier to it goes.
 * @typedef {number | boolean} Answer
 *
 * @typedef {{ die: Die, natural: number, modifier: number, total: number }} Throw
 * @typedef {object} Line
 * @property {Layout} layout
 * @property {Throw | null} throw
 * @property {number | undefined} step
 * @property {Record<number, Value>} fills By blank.
 * @property {Record<number, Line[][]>} slots By blank, the lines of each draw.
 * @property {Record<number, Fill | Call>} filledBy
 * @property {Line[][]} beneath
 * @property {Call[]} drawnBy For each of those that the walk drew itself.
 * @property {boolean[]} checks
 * @property {boolean} cutShort
 *
 * @typedef {{ lines: Line[], memory: Memory, carried: Memory, ended: string }} Result
 * @typedef {{ call: Partial<Call>, lines: Line[], drawnRows: Set<number>, depth: number, modifier: number,
 *   rolls: number, throw: Throw | null }} Frame
 */

/**
 * @template T
 * @typedef {Generator<Question, T, any>} Asking
 */

const CARRIED = "next ";

/** @type {(number: number, low: number, high: number) => number} */
const clamp = (number, low, high) => Math.max(low, Math.min(high, number));

/** @type {(call: Partial<Call>, lines: Line[], drawnRows?: Set<number>, depth?: number) => Frame} */
const newFrame = (call, lines, drawnRows = new Set(), depth = 0) => ({
  call,
  lines,
  drawnRows,
  depth,
  modifier: call.modifier ?? 0,
  rolls: 0,
  throw: null,
});

/** @param {Layout} layout @returns {Line} */
export function newLine(layout) {
  const empty = { fills: {}, slots: {}, filledBy: {}, beneath: [], drawnBy: [], checks: [], cutShort: false };
  return { layout, throw: null, step: undefined, ...empty };
}

const lastLine = (/** @type {Frame} */ frame) => frame.lines[frame.lines.length - 1];

/** @param {Roll} node @param {number} natural @param {number} modifier */
function totalOn({ low, branches, scale }, natural, modifier) {
  if (!scale) return clamp(natural + modifier, low, branches[branches.length - 1][0]);
  return scale[clamp(scale.filter((each) => each < natural).length + modifier, 0, scale.length - 1)];
}

/** @param {Roll} node @param {number} total */
const branchOn = ({ branches }, total) => branches.find(([high]) => total <= high) ?? branches[0];

/**
 * Exclusions lapse if they would leave no result.
 * @param {Roll} node @param {Die} die @param {number} modifier @param {Set<number>} excluded
 */
function hasAnotherResult(node, die, modifier, excluded) {
  const naturals = die.totals.flatMap(([low, high]) => Array.from({ length: high - low + 1 }, (_, n) => low + n));
  const branches = naturals.map((natural) => branchOn(node, totalOn(node, natural, modifier)));
  return branches.some(([, row, again]) => !again && !excluded.has(row));
}

/**
 * What chance says to a question. Where nobody is asked, a check counts as passed.
 * @param {Question} question
 * @returns {Answer}
 */
export function chanceAnswer({ kind, die, options = [] }) {
  if (kind === "check") return true;
  return die ? rollDice(die.notation).total : below(options.length);
}

/**
 * Lets chance answer a walk, and gives its answers, with which the same walk comes out the same again.
 * @param {(answer: (question: Question) => Answer) => unknown} walk
 */
export function recordAnswers(walk) {
  /** @type {Answer[]} */
  const answers = [];
  walk((question) => {
    answers.push(chanceAnswer(question));
    return answers[answers.length - 1];
  });
  return answers;
}

/**
 * Each line, followed by all that it drew.
 * @param {Line[]} lines
 * @returns {Line[]}
 */
export function everyLine(lines) {
  return lines.flatMap((line) => [line, ...everyLine([...Object.values(line.slots).flat(), ...line.beneath].flat())]);
}

/** @param {Asking<unknown>} questions @param {(question: Question) => Answer} answer */
function answerAll(questions, answer) {
  for (let next = questions.next(); !next.done; ) next = questions.next(answer(next.value));
}

export class Walk {
  /** @param {Memory} memory What the run starts with: `region`, `column`, a modifier, and all that was carried over. */
  constructor(memory = {}) {
    this.memory = { ...memory };
    /** @type {Line[]} */
    this.lines = [];
    this.followUpsLeft = library.limits.followUps;
    this.slotsLeft = library.limits.slots;
  }

  /**
   * So far, if the walk is not over.
   * @returns {Result}
   */
  get result() {
    const carried = Object.entries(this.memory).filter(([key]) => key.startsWith(CARRIED));
    return {
      lines: this.lines,
      memory: this.memory,
      carried: Object.fromEntries(carried.map(([key, value]) => [key.slice(CARRIED.length), value])),
      ended: String(this.memory.ended ?? ""),
    };
  }

  /** @param {string} routine */
  questions(routine) {
    return this.follow(routine, newFrame({}, this.lines));
  }

  /** Runs to the end. @param {string} routine */
  finish(routine, answer = chanceAnswer) {
    answerAll(this.questions(routine), answer);
    return this.result;
  }

  /** Rolls one blank of a line afresh, and leaves the rest. @param {Line} line @param {number} blank */
  refill(line, blank, answer = chanceAnswer) {
    const [node, frame] = [line.filledBy[blank], newFrame({}, [line])];
    delete line.slots[blank];
    answerAll(node.node === "fill" ? this.fill(node, frame) : this.call(node, frame), answer);
  }

  /** Rolls one draw beneath a line afresh, at the modifier that it had. @param {Line} line @param {number} draw */
  redraw(line, draw, answer = chanceAnswer) {
    const call = { ...line.drawnBy[draw], modifier: line.beneath[draw][0]?.throw?.modifier };
    line.beneath[draw] = [];
    answerAll(this.follow(call.routine, newFrame(call, line.beneath[draw])), answer);
  }

  /** @param {string} name @param {Frame} frame @returns {Asking<void>} */
  *follow(name, frame) {
    const { start, nodes } = /** @type {import("./library.js").Routine} */ (library.routines.get(name));
    for (let at = /** @type {number | null | undefined} */ (start); typeof at === "number"; ) {
      const node = nodes[at];
      at = node.to;
      if (node.node === "show") this.show(node.layout, frame);
      else if (node.node === "roll") at = yield* this.roll(node, frame);
      else if (node.node === "fill") yield* this.fill(node, frame);
      else if (node.node === "store") this.store(node);
      else if (node.node === "call") at = (yield* this.call(node, frame)) ? at : null;
      else if (node.node === "test") at = (node.cases.find(([value]) => value === this.memory[node.key]) ?? [0, at])[1];
      else {
        const passed = yield { kind: "check", name: node.label };
        lastLine(frame).checks.push(passed);
        if (!passed) at = node.failed;
      }
    }
  }

  /** Takes any pending modifier out of memory. @param {Frame} frame */
  takeModifier(frame) {
    const key = frame.call.modifiedBy ?? "";
    frame.modifier += Number(this.memory[key] ?? 0);
    delete this.memory[key];
  }

  /** @param {Roll} node @param {Frame} frame @returns {Asking<number | null>} */
  *roll(node, frame) {
    const { name, choices, ifChanged } = node;
    const { call } = frame;
    const die = call.dice ?? node.dice;
    this.takeModifier(frame);
    const [{ modifier }, { step, modifiedBy }] = [frame, call];
    if (ifChanged !== undefined && (call.dice || modifier)) return ifChanged;
    if (++frame.rolls > library.limits.followUps) {
      lastLine(frame).cutShort = true;
      return null;
    }
    const kind = choices ? "choice" : call.step === undefined ? "roll" : call.step < 0 ? "try" : "step";
    const excluded = new Set([...frame.drawnRows, ...(call.ignoring ?? [])]);
    while (true) {
      const natural = yield { kind, name, die, modifier, options: choices, again: frame.rolls > 1, step, modifiedBy };
      const total = totalOn(node, natural, modifier);
      const [, row, again, to] = branchOn(node, total);
      if (excluded.has(row) && hasAnotherResult(node, die, modifier, excluded)) continue;
      if (call.distinct && !again) frame.drawnRows.add(row);
      frame.throw = choices ? null : { die, natural, modifier, total };
      return to;
    }
  }

  /** @param {Layout} layout @param {Frame} frame */
  show(layout, frame) {
    frame.lines.push({ ...newLine(layout), throw: frame.throw, step: frame.call.step });
    frame.throw = null;
  }

  /** @param {Fill} node @param {Frame} frame @returns {Asking<void>} */
  *fill(node, frame) {
    const { blank, name, dice, options = [], recalls } = node;
    if (recalls) {
      lastLine(frame).fills[blank] = this.memory[recalls] ?? 0;
      return;
    }
    const answer = yield dice ? { kind: "roll", name, die: dice } : { kind: "pick", name, options };
    lastLine(frame).fills[blank] = dice ? answer : options[answer];
    lastLine(frame).filledBy[blank] = node;
  }

  /** @param {Store} node */
  store({ key, value = "", copies, adds }) {
    const given = copies ? this.memory[copies] : value;
    this.memory[key] = adds ? Number(this.memory[key] ?? 0) + Number(given) : given;
    if (!this.memory[key]) delete this.memory[key];
  }

  /**
   * Gives false if the run has taken too many steps to go on.
   * @param {Call} node @param {Frame} frame @returns {Asking<boolean>}
   */
  *call(node, frame) {
    const line = lastLine(frame);
    if (node.step !== undefined) {
      if (frame.lines.length >= library.limits.steps) line.cutShort = true;
      else yield* this.follow(node.routine, newFrame(node, frame.lines));
      return frame.lines.length < library.limits.steps || !line.cutShort;
    }
    if (node.asCaller) this.takeModifier(frame);
    let call = node.asCaller ? { ...node, dice: frame.call.dice, modifier: frame.modifier } : node;
    let drawnRows = new Set();
    if (node.onOwnTable && frame.call.distinct) {
      call = { ...call, distinct: true, ignoring: [...(frame.call.ignoring ?? []), ...(node.ignoring ?? [])] };
      drawnRows = frame.drawnRows;
    }
    const { blank, times = 1, timesDice } = call;
    const rolled = timesDice ? yield { kind: "roll", name: line.layout.name, die: timesDice } : times;
    const blanks = blank === undefined ? [] : [blank, ...(call.moreBlanks ?? [])];
    for (const each of blanks) {
      line.slots[each] = [];
      line.filledBy[each] =
        blanks.length > 1 ? { ...call, blank: each, moreBlanks: [], times: 1, rivals: blanks } : call;
    }
    const depth = blank === undefined ? frame.depth : frame.depth + 1;
    for (let count = 0; count < Math.min(times, rolled); count++) {
      const left = blank === undefined ? --this.followUpsLeft : --this.slotsLeft;
      if (left < 0 || depth > library.limits.slotDepth) {
        line.cutShort = true;
        break;
      }
      const drawn = blank === undefined ? line.beneath : line.slots[blanks[count] ?? blank];
      drawn.push([]);
      if (blank === undefined) line.drawnBy.push(call);
      yield* this.follow(call.routine, newFrame(call, drawn[drawn.length - 1], drawnRows, depth));
    }
    return true;
  }
}
