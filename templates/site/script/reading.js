// Formats a result: each roll in its badge, and the row that it gave.
import { signed } from "./dice.js";
import { el } from "./dom.js";
import { arithmetic, cellContent, fromHtml } from "./view.js";
import { colon, t } from "./words.js";

/**
 * @import { CellView, LineView } from "./view.js"
 * @typedef {object} Options
 * @property {boolean} [withBoxes] To tick.
 * @property {boolean} [deedsDone] The page has done them to the tracker, so they are not asked for.
 * @property {(element: HTMLElement, view: LineView) => void} [decorate] Called on each line, to add controls.
 */

const LONGEST_TITLE = 60;

/** @param {number | string} total @param {string} name @param {string} working @param {any[]} content */
export function rollBadge(total, name, working, ...content) {
  const shown = signed(total);
  const badge = shown && el("span", { class: shown.length > 3 ? "die long" : "die" }, shown);
  const label = el("p", { class: "label" }, name, " ", el("span", {}, working));
  return el("div", { class: shown ? "visit" : "visit unrolled", dir: "auto" }, badge, label, ...content);
}

/** @param {LineView[]} views @param {Options} options @returns {HTMLElement[]} */
export function showLines(views, options = {}) {
  return views.map((view) => {
    const element = view.layout.kind === "mark" ? showMark(view, options) : showRow(view, options);
    options.decorate?.(element, view);
    return element;
  });
}

/** A value that an effect changed follows the one that was rolled. @param {CellView} cell */
const content = (cell) =>
  cell.was ? [el("s", {}, ...cellContent(cell.was)), " → ", ...cellContent(cell)] : cellContent(cell);

/** @param {LineView} view @param {Options} options */
function effectsOf(view, { deedsDone }) {
  const sentences = [
    ...view.sentences.map(({ text }) => fromHtml(text)),
    ...(deedsDone ? [] : view.deeds).map((deed) => deed.content),
  ];
  return sentences.flatMap((sentence) => [" ", sentence]);
}

/** @param {LineView} view @param {Options} options */
function showMark(view, options) {
  const text = view.cells("description").flatMap(content);
  const name = el("strong", {}, `${view.layout.name}. `);
  return el(
    "div",
    { class: "mark", dir: "auto", "data-mark": view.layout.ref },
    name,
    ...text,
    ...effectsOf(view, options),
  );
}

/** @param {LineView} view @param {Options} options */
function showRow(view, options) {
  const { line, layout } = view;
  /** @type {(tag: "p" | "span", name: string | false, role: string) => HTMLElement[]} */
  const each = (tag, name, role) => view.cells(role).map((cell) => el(tag, { class: name }, ...content(cell)));
  /** @type {(name: string, cells: CellView[]) => HTMLElement | false} */
  const list = (name, cells) =>
    cells.length > 0 &&
    el(
      "dl",
      { class: name },
      ...cells.map((cell) => el("div", {}, el("dt", {}, cell.layout.label), el("dd", {}, ...content(cell)))),
    );
  const titles = view.cells("title");
  const [bare, labelled] = [titles.filter((cell) => !cell.layout.label), titles.filter((cell) => cell.layout.label)];
  const titleClass = view.title.length > LONGEST_TITLE ? "result long" : "result";
  const effects = effectsOf(view, options);
  const element = rollBadge(
    line.throw?.natural ?? "",
    layout.name,
    line.throw ? [line.throw.die.label, arithmetic(line.throw)].filter(Boolean).join(colon()) : "",
    bare.map((cell) => el("p", { class: titleClass }, ...content(cell))),
    each("p", "subtitle", "subtitle"),
    list("stats", view.cells("stat")),
    options.withBoxes && tickBoxes(view),
    each("p", false, "description"),
    list("facts", [...labelled, ...view.cells("detail", "aside")]),
    effects.length > 0 && el("p", { class: "effects" }, ...effects),
    (layout.excerpts ?? []).map(({ text }) => el("p", { class: "excerpt" }, fromHtml(text))),
    showLines(view.beneath, { ...options, withBoxes: false }),
    line.cutShort && el("p", { class: "subtitle" }, t("Further rolls were left out.")),
  );
  element.prepend(...each("span", "art", "art"));
  element.classList.toggle("again", Boolean(layout.again));
  return element;
}

/** @param {LineView} view */
function tickBoxes(view) {
  const [each, sets] = view.boxes;
  const name = view.allCells.find(({ layout }) => layout.column === view.layout.boxes)?.layout.label ?? "";
  const boxes = () =>
    Array.from({ length: each }, (_, index) => el("input", { type: "checkbox", "aria-label": `${name} ${index + 1}` }));
  const label = (/** @type {number} */ number) => t("{name}, {number} of {sets}", { name, number, sets });
  const groups = Array.from({ length: sets }, (_, index) =>
    el("span", { role: "group", "aria-label": label(index + 1) }, ...boxes()),
  );
  return sets > 0 && el("div", { class: "boxes" }, ...groups);
}
