// Fills in the compiled layouts, as play/view.py does. Which cells show, and every label and sentence, come from there.
import { signed } from "./dice.js";
import { $$, el, ROOT } from "./dom.js";
import { library } from "./library.js";
import { everyLine } from "./walk.js";
import { colon, t } from "./words.js";

/**
 * @import { CellLayout, Change, Pieces, Value } from "./library.js"
 * @import { Line, Result, Throw } from "./walk.js"
 * @typedef {{ value: Value, shown: string, working: string }} Filled
 * @typedef {{ layout: CellLayout, blanks: Filled[], words: string, value: Value, was?: CellView }} CellView
 */

const MOST_BOXES = 100;
const SPOKEN = ["title", "description", "stat", "detail", "subtitle", "aside"];

/** HTML that the build made safe. Its links are written from the top of the site. @param {string} markup */
export function fromHtml(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  for (const name of ["href", "src"]) {
    const relative = $$(`[${name}]:not([${name}*=":"])`, template.content);
    for (const each of relative) each.setAttribute(name, ROOT + (each.getAttribute(name) ?? ""));
  }
  return template.content;
}

/** @type {(pieces: Pieces, blanks: Filled[]) => string} */
const wordsOf = (pieces, blanks) =>
  pieces.map((piece) => (typeof piece === "number" ? blanks[piece].shown : piece)).join("");

/** @param {string} markup @param {(blank: number) => Node | string} fill */
function filledIn(markup, fill) {
  const content = fromHtml(markup);
  for (const span of $$("[data-blank]", content)) span.replaceWith(fill(Number(span.dataset.blank)));
  return content;
}

/** @param {CellLayout} layout @param {Filled[]} blanks @param {CellView} [was] @returns {CellView} */
function cellView(layout, blanks, was) {
  const words = wordsOf(layout.pieces, blanks);
  const number = /^[-+−]?\d{1,9}$/.test(words) ? Number(words.replace("−", "-")) : words;
  return { layout, blanks, words, value: layout.lead === undefined ? number : blanks[layout.lead].value, was };
}

/**
 * A cell with its working. Each part that was rolled is a `.part`, which names its blank.
 * @param {CellView} cell
 * @returns {(Node | string)[]}
 */
export function cellContent({ layout, blanks, words, was }) {
  if (was && layout.lead === undefined) return [words];
  /** @param {number} blank */
  const part = (blank) => {
    const { shown, working } = blanks[blank];
    const worked = working ? [" ", el("span", { class: "working" }, `(${working})`)] : [];
    return el("span", { class: "part", "data-part": blank }, shown, ...worked);
  };
  if (layout.text) return [filledIn(layout.text, part)];
  return layout.pieces.map((piece) => (typeof piece === "number" ? part(piece) : piece));
}

/** `7 − 2 = 5`, with an arrow where the table's ends or a d66 decide. @param {Throw} thrown */
export function arithmetic({ natural, modifier, total }) {
  const [sign, gives] = [modifier < 0 ? "−" : "+", natural + modifier === total ? "=" : "→"];
  return modifier ? `${signed(natural)} ${sign} ${Math.abs(modifier)} ${gives} ${signed(total)}` : "";
}

/** A separator gives way to punctuation. @type {(first: string, second: string, separator: string) => string} */
function joined(first, second, separator) {
  if (!first || !second) return first || second;
  return first + (/[.!?:;…]$/.test(first) && ![" · ", " → "].includes(separator) ? " " : separator) + second;
}

const labelled = (/** @type {CellView} */ { layout, words }) => (layout.label ? layout.label + colon() + words : words);

/** @param {LineView[][]} draws @returns {string} */
function listed(draws) {
  const phrases = draws.flat().map((view) => view.phrase().replace(/(?<!\.)\.$/, ""));
  return phrases.filter(Boolean).join(", ");
}

/** The lines in slots that have more to say than the slot shows. @param {LineView[]} views @returns {LineView[]} */
function unsaid(views) {
  return views.flatMap((view) => {
    if (view.layout.passesOn) return unsaid(view.draws.flat());
    return view.layout.outgrowsASlot || view.draws.length ? [view] : unsaid(view.slots);
  });
}

export class LineView {
  /**
   * @param {Line} line
   * @param {Line[]} changers The lines whose changes reach it.
   * @param {Set<string>} steps The tables of the run's own lines.
   */
  constructor(line, changers, steps) {
    const drawn = everyLine([line]).slice(1);
    const fromOutside = changers.filter((each) => !drawn.includes(each));
    const changes = changers.flatMap(changesOf);
    this.line = line;
    this.layout = line.layout;
    /** @type {Map<number, LineView[][]>} */
    this.inSlots = new Map(
      Object.entries(line.slots).map(([blank, draws]) => [
        Number(blank),
        draws.map((each) => viewLines(each, [], steps)),
      ]),
    );
    /** @type {LineView[]} */
    this.slots = [...this.inSlots.values()].flat(2);
    /** @type {LineView[][]} */
    this.draws = line.beneath.map((lines) => viewLines(lines, fromOutside, steps));
    /** As HTML. What it does to the tracker is in `deeds`. */
    this.sentences = (this.layout.sentences ?? []).filter(({ doneBy = "" }) => !steps.has(doneBy));
    /** @type {Filled[]} */
    this.blanks = (this.layout.blanks ?? []).map((_, blank) => this.filled(blank));
    this.allCells = (this.layout.cells ?? []).map((cell) => {
      const toCell = this.layout.again ? [] : changes.filter(({ column }) => column === cell.column);
      return toCell.reduce((view, change) => this.changed(view, change), cellView(cell, this.blanks));
    });
  }

  /** @param {string[]} roles */
  cells(...roles) {
    return this.allCells.filter(({ layout, was }) => roles.includes(layout.role) && (was || !layout.isImplied));
  }

  get title() {
    if (!this.allCells.length) return this.summary() || "—"; // It only holds several draws.
    const [cell] = this.cells("title");
    const words = cell && (cell.words || wordsOf(cell.layout.inFull ?? [], cell.blanks));
    return words || (this.allCells.find((each) => each.words)?.words ?? "");
  }

  /** @returns {LineView[]} */
  get beneath() {
    return [...unsaid(this.slots), ...this.draws.flat()];
  }

  /** Each with its amount worked out, or null where its column holds no number, and its sentence as content. */
  get deeds() {
    return (this.layout.deeds ?? []).map((deed) => {
      const rolled = deed.blank === undefined ? 1 : this.line.fills[deed.blank];
      const value = deed.column ? this.valueIn(deed.column) : rolled;
      const content = filledIn(deed.sentence, (blank) => this.blanks[blank].shown);
      return { holders: 1, ...deed, amount: typeof value === "number" ? value * deed.amount : null, content };
    });
  }

  /** How many boxes to tick in a set, and how many sets. */
  get boxes() {
    const [each, sets] = [this.valueIn(this.layout.boxes), this.valueIn(this.layout.count) ?? 1];
    const fits = typeof each === "number" && typeof sets === "number" && each > 0 && sets > 0;
    return fits && each * sets <= MOST_BOXES ? [each, sets] : [0, 0];
  }

  /** @param {string | undefined} column */
  valueIn(column) {
    return this.allCells.find(({ layout }) => layout.column === column)?.value;
  }

  /** One line of plain words, with no working. @returns {string} */
  summary(withTitle = true) {
    const shown = withTitle ? [] : this.layout.inSlot ? ["title", "detail"] : ["title"];
    const cells = this.cells(...SPOKEN).filter(({ words, layout }) => words && !shown.includes(layout.role));
    const more = unsaid(this.slots);
    let said = "";
    for (const cell of cells) said = joined(said, labelled(cell), cell.layout.role === "description" ? colon() : " · ");
    for (const [pieces] of this.layout.closing ?? []) said = joined(said, wordsOf(pieces, this.blanks), ". ");
    for (const view of more) said = joined(said, view.summary(more.length > 1), " · ");
    const drawn = this.draws.map(summarise).reduce((all, each) => joined(all, each, `${t(";")} `), "");
    const endsOnADetail = more.length || this.layout.excerpts || cells.at(-1)?.layout.label;
    return joined(said, drawn, endsOnADetail ? " → " : colon());
  }

  /** What it puts in a slot. @returns {string} */
  phrase() {
    if (this.layout.passesOn) return listed(this.draws);
    if (!this.layout.inSlot) return this.title;
    if (this.layout.inSlot === "joined") {
      const parts = this.blanks.slice(0, this.allCells.length).map(({ shown }) => shown);
      return parts.join(this.layout.joiner ?? " ");
    }
    const cells = this.cells("title", "detail").filter(({ words }) => words);
    return cells.map(({ words, layout }) => (layout.label ? `${words} (${layout.label})` : words)).join(" / ");
  }

  /** @param {number} blank @returns {Filled} */
  filled(blank) {
    const { fixed, written, working = "", unrolled } = this.layout.blanks?.[blank] ?? {};
    if (fixed !== undefined) return this.shown(blank, fixed, "", written);
    if (blank in this.line.fills) return this.shown(blank, this.line.fills[blank], working);
    const draws = this.inSlots.get(blank);
    if (!draws?.flat().length) return this.shown(blank, unrolled ?? working);
    const leads = this.layout.cells?.some(({ lead }) => lead === blank);
    const throws = draws.flat().flatMap(({ line }) => (leads && line.throw ? [line.throw] : []));
    const rolls = throws.map(({ natural }) => signed(natural)).join(", ");
    return this.shown(blank, listed(draws), rolls && throws[0].die.label + colon() + rolls);
  }

  /** @param {number} blank @param {Value} value @returns {Filled} */
  shown(blank, value, working = "", written = "") {
    const { units = ["", ""], articles } = this.layout.blanks?.[blank] ?? {};
    const words = written || signed(value);
    const withUnit = typeof value === "number" ? `${words} ${units[value === 1 ? 0 : 1]}`.trim() : words;
    const article = articles?.[library.articleRules.findIndex((rule) => rule.test(withUnit))] ?? "";
    const whole = article + withUnit;
    const isCapital = /^\p{Lu}/u.test(articles?.at(-1) ?? "");
    return { value, shown: isCapital ? whole.charAt(0).toUpperCase() + whole.slice(1) : whole, working };
  }

  /** @param {CellView} cell @param {Change} change @returns {CellView} */
  changed(cell, { to, pairs = [], amount }) {
    const { layout, blanks, value } = cell;
    const next = amount && typeof value === "number" ? value + amount : (new Map(pairs).get(String(value)) ?? to);
    if (next === undefined || next === value) return cell;
    const was = cell.was ?? cell;
    if (layout.lead === undefined) return { layout, blanks: [], words: signed(next), value: next, was };
    return cellView(layout, blanks.with(layout.lead, this.shown(layout.lead, next)), was);
  }
}

/** Each with its amount worked out. @param {Line} line @returns {Change[]} */
function changesOf({ layout, fills }) {
  return (layout.changes ?? []).map((change) =>
    change.blank === undefined ? change : { ...change, amount: (change.amount ?? 0) * Number(fills[change.blank]) },
  );
}

/**
 * A change acts on the lines beside it and on those that led to it, but not on a visit that a later one follows.
 * @param {Line[]} lines @param {Line[]} fromOutside @param {Set<string>} steps
 */
function viewLines(lines, fromOutside, steps) {
  return lines.map((line, place) => {
    const isLastVisit = lines.findLast(({ layout }) => layout.ref === line.layout.ref) === line;
    const reaching = everyLine(isLastVisit ? lines : lines.slice(0, place + 1));
    return new LineView(line, [...fromOutside, ...reaching.filter(({ layout }) => layout.changes)], steps);
  });
}

/** @param {Pick<Result, "lines">} result */
export const viewResult = ({ lines }) => viewLines(lines, [], new Set(lines.map(({ layout }) => layout.ref)));

/** A whole result as one line of plain words. @param {LineView[]} views @returns {string} */
export const summarise = (views) => views.reduce((said, view) => joined(said, view.summary(), ". "), "");
