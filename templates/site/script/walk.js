// @ts-nocheck
// Follows a compiled graph. A walk is a generator: it yields each question, and is resumed with the answer.
// So the same walk serves random dice, typed dice and printed cards, and undo is a replay with one answer fewer.
import { below, rollDice, sum } from "./dice.js";
import { library } from "./library.js";
import { valueWords, visitTitle } from "./reading.js";

export const graphIn = (graphs, region) => graphs.find((graph) => graph.region === region) ?? graphs[0];
const edgeFor = (node, natural) => node.edges.find((edge) => edge.low <= natural && natural <= edge.high);
const newReading = () => ({ visits: [], failed: "", stopped: false, marks: [], advances: [], nextTry: 0 });

// What chance says to a question. Where nobody is asked, a check counts as passed.
export function chanceAnswer(question) {
  if (question.kind === "check") return true;
  if (question.kind === "pick") return below(question.options.length);
  return rollDice(question.die.notation).total;
}

export class Walk {
  // On a printed card the cells are already rolled, so the walk asks for them instead of for their dice.
  constructor(region, printed = false) {
    this.region = region;
    this.printed = printed;
    this.rollsLeft = library.limit;
    this.reading = newReading();
  }

  // Runs to the end, and gives the reading.
  finish(graph, start, answer) {
    const questions = this.run(graph, start);
    for (let next = questions.next(); !next.done; ) next = questions.next(answer(next.value));
    return this.reading;
  }

  *run(graph, start, reading = this.reading, ignoredRow = 0) {
    const isMain = reading === this.reading;
    let at = new Map(graph.starts).get(start);
    while (at !== null && !reading.failed) {
      const node = graph.nodes[at];
      const { step, modifier } = node;
      const [ref, die] = graph.steps[step];
      const table = library.tables.get(ref);
      const again = reading.visits.at(-1)?.edge.again;
      const natural = yield { kind: isMain ? "step" : "roll", name: table.name, die, modifier, again };
      const edge = edgeFor(node, natural);
      if (edge.row === ignoredRow) continue;
      const visit = { step, table, die, natural, modifier, edge, values: [], followUps: [], checks: [] };
      reading.visits.push(visit);
      reading.marks = edge.marks;
      yield* this.fill(visit);
      for (const label of isMain ? edge.checks : []) {
        const passed = yield { kind: "check", label };
        visit.checks.push(passed);
        if (!passed) reading.failed = label;
        if (!passed) break;
      }
      reading.stopped = Boolean(reading.failed) || edge.stops;
      at = edge.to;
    }
    this.settle(reading);
    return reading;
  }

  *fill(visit) {
    const { table, edge } = visit;
    const row = table.rows[edge.row - 1];
    const printed = this.printed && (yield { kind: "cells" });
    if (edge.replaced) return;
    for (const [index, cell] of row.cells.entries()) {
      const value = { column: table.columns[index], pieces: [], lead: printed ? -1 : cell.lead };
      for (const piece of printed ? [printed.cells[index]] : cell.pieces) {
        value.pieces.push(typeof piece === "string" ? piece : yield* this.resolve(piece, value.column));
      }
      visit.values.push(value);
    }
    for (const [ref, ignoredRow] of row.followUps) {
      visit.cutShort = printed ? visit.followUps.length === printed.followUps : this.rollsLeft <= 0;
      if (!visit.cutShort) visit.followUps.push(yield* this.follow(ref, ignoredRow));
    }
  }

  *follow(ref, ignoredRow = 0) {
    this.rollsLeft -= 1;
    return yield* this.run(graphIn(library.tables.get(ref).graphs, this.region), 0, newReading(), ignoredRow);
  }

  *resolve({ label, die, options, table, value }, { name }) {
    if (value !== undefined) return { value, shown: label };
    if (die) return { value: yield { kind: "roll", name, die }, working: label };
    if (options) return { value: options[yield { kind: "pick", options }], working: label };
    if (!table || this.rollsLeft <= 0) return { value: label, working: "not rolled" };
    const { visits } = yield* this.follow(table);
    const rolls = visits.map((visit) => visit.natural).join(", ");
    return { value: visitTitle(visits.at(-1)), working: `${visits[0].die.label}: ${rolls}` };
  }

  // Applies what the rows and marks do. It can be called on an unfinished reading, to show it so far.
  settle(reading) {
    const rows = new Map(reading.visits.map((visit) => [`${visit.step} ${visit.edge.row}`, visit]));
    const outcomes = [
      ...[...rows.values()].filter(({ edge }) => !edge.replaced).map(({ table, edge }) => table.rows[edge.row - 1]),
      ...(reading.stopped ? [] : reading.marks.map((id) => library.marks.get(id))),
    ]
      .filter(Boolean)
      .map((source) => source.outcome);
    const values = reading.visits.filter((visit) => !visit.edge.again).flatMap((visit) => visit.values);
    for (const change of this.printed ? [] : outcomes.flatMap((outcome) => outcome.changes)) {
      for (const value of values) if (value.column.id === change.column) changeValue(value, change);
    }
    reading.advances = outcomes.flatMap((outcome) => outcome.advances);
    reading.nextTry = sum(outcomes.map((outcome) => outcome.nextTry));
  }
}

function changeValue(value, { pairs, to }) {
  const now = value.lead >= 0 ? value.pieces[value.lead].value : valueWords(value);
  const next = new Map(pairs).get(now) ?? to;
  if (next === null || String(next) === String(now)) return;
  if (value.lead < 0) Object.assign(value, { pieces: [], lead: 0 });
  value.pieces[value.lead] = { value: next };
}
