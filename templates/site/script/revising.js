// Rolls one part of a result again, and leaves the rest: a blank in a line, or one of the draws beneath it.
import { $$ } from "./dom.js";
import { library } from "./library.js";
import { everyLine, recordAnswers, Walk } from "./walk.js";
import { t } from "./words.js";

/**
 * @import { Memory } from "./library.js"
 * @import { Answer, Line, Question } from "./walk.js"
 * @typedef {{ line: Line, kind: "blank" | "draw", number: number }} Part
 */

const MOST_TRIES = 200; // To find a row that is not a duplicate.

/** @param {Line} line @returns {Part[]} */
export function partsOf(line) {
  /** @type {(kind: Part["kind"], nodes: object) => Part[]} */
  const each = (kind, nodes) => Object.keys(nodes).map((number) => ({ line, kind, number: Number(number) }));
  return [...each("blank", line.filledBy), ...each("draw", line.drawnBy)];
}

/** @param {Part} part @param {Memory} place @param {(question: Question) => Answer} answer */
export function revise({ line, kind, number }, place, answer) {
  if (kind === "blank") new Walk(place).refill(line, number, answer);
  else new Walk(place).redraw(line, number, answer);
}

/** Whether its roll said "no duplicates", and another of its draws has the same row. @param {Part} part */
function isDuplicate({ line, kind, number }) {
  if (kind === "blank") {
    const rowIn = (/** @type {number} */ blank) => line.slots[blank][0]?.at(-1)?.layout.row;
    const { rivals = [] } = /** @type {import("./library.js").Call} */ (line.filledBy[number]);
    return rivals.some((other) => other !== number && rowIn(other) === rowIn(number));
  }
  const call = line.drawnBy[number];
  if (!call.distinct) return false;
  const rows = line.beneath.map((lines) => lines.at(-1)?.layout.row);
  return rows.some((row, other) => other !== number && line.drawnBy[other] === call && row === rows[number]);
}

/** Gives the answers that came up, with which `revise` does the same again. @param {Part} part @param {Memory} place */
export function rollAgain(part, place) {
  for (let tries = 1; ; tries++) {
    const answers = recordAnswers((answer) => revise(part, place, answer));
    if (!isDuplicate(part) || tries === MOST_TRIES) return answers;
  }
}

/** Whether any row that it could give does more than read as it does. @param {Part} part */
export function mayHaveEffects({ line, kind, number }) {
  const first = kind === "blank" ? line.filledBy[number] : line.drawnBy[number];
  const routines = new Set(first.node === "call" ? [first.routine] : []);
  for (const name of routines) {
    for (const node of library.routines.get(name)?.nodes ?? []) {
      if (node.node === "call") routines.add(node.routine);
      if (node.node === "show" && (node.layout.sentences || node.layout.deeds || node.layout.offers)) return true;
    }
  }
  return false;
}

/**
 * Each part that shows in a line's element, with what to tap for it: a blank's words, or the badge of a draw.
 * @param {HTMLElement} element @param {Line} line @param {Line[]} lines The whole result.
 * @returns {[HTMLElement, Part][]}
 */
export function shownParts(element, line, lines) {
  const isOwn = (/** @type {Element} */ each) => each.closest(".visit, .mark") === element && !each.closest("s, a");
  /** @type {(selector: string, part: Part) => [HTMLElement, Part][]} */
  const tapping = (selector, part) =>
    $$(selector, element)
      .filter(isOwn)
      .map((target) => [target, part]);
  const blanks = partsOf(line).filter(({ kind }) => kind === "blank");
  const draws = everyLine(lines)
    .flatMap(partsOf)
    .filter((part) => part.kind === "draw" && part.line.beneath[part.number].includes(line));
  return [
    ...blanks.flatMap((part) => tapping(`.part[data-part="${part.number}"]`, part)),
    ...draws.flatMap((part) => tapping(".die", part)),
  ];
}

/** @param {HTMLElement} target @param {(event: Event) => void} press */
export function makePressable(target, press) {
  Object.assign(target, { role: "button", tabIndex: 0, title: t("Roll this again"), onclick: press });
  target.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    press(event);
  };
}
