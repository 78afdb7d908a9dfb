// @ts-nocheck
// Shows a reading: each roll in its badge, and the row that it gave.
import { signed } from "./dice.js";
import { $$, el, ROOT } from "./dom.js";
import { library } from "./library.js";

const MOST_BOXES = 200;

// HTML that the build made safe. Its links are written from the top of the site.
function fromHtml(markup) {
  const template = el("template");
  template.innerHTML = markup;
  for (const name of ["href", "src"]) {
    const relative = $$(`[${name}]:not([${name}*=":"])`, template.content);
    for (const each of relative) each[name] = ROOT + each.getAttribute(name);
  }
  return template.content;
}

export function valueHtml({ column, pieces, lead }) {
  const escaped = (text) => el("span", {}, text).innerHTML;
  return pieces
    .map((piece, index) => {
      if (typeof piece === "string") return piece;
      const unit = index === lead && typeof piece.value === "number" ? column.units[piece.value === 1 ? 0 : 1] : "";
      const working = piece.working ? ` <span class="working">(${escaped(piece.working)})</span>` : "";
      return escaped(piece.shown ?? signed(piece.value)) + unit + working;
    })
    .join("");
}

export function valueWords(value) {
  const content = fromHtml(valueHtml(value).replaceAll(' <span class="working">', '<span class="working">'));
  for (const extra of $$(".working, .note", content)) extra.remove();
  for (const gap of $$("br, p, li, div", content)) gap.after(" ");
  return content.textContent.replace(/\s+/g, " ").trim();
}

export const visitTitle = (visit) => visit.edge.replaced || visit.values.map(valueWords).find(Boolean) || "";

// One line of plain text, for the log and for screen readers.
export function summary(reading) {
  const visits = reading.visits.map((visit) => {
    const [, ...rest] = visit.values.filter((value) => value.column.role !== "subtitle" && valueWords(value));
    const labelled = rest.filter((value) => value.column.label);
    const details = labelled.map((value) => `${value.column.label} ${valueWords(value)}`);
    const own = `${visit.table.name} ${signed(visit.natural)}: ${visitTitle(visit)}`;
    return [details.length ? `${own} (${details.join(", ")})` : own, ...visit.followUps.map(summary)].join(" → ");
  });
  const marks = marksOf(reading).map((mark) => mark.name);
  return [...visits, ...marks, reading.failed && `Failed: ${reading.failed}`].filter(Boolean).join(" · ");
}

export const marksOf = (reading) =>
  reading.stopped ? [] : reading.marks.map((id) => library.marks.get(id)).filter(Boolean);

export function rollBadge(total, name, working, ...content) {
  const shown = signed(total);
  const badge = el("span", { class: shown.length > 3 ? "die long" : "die" }, shown);
  const label = el("p", { class: "label" }, name, " ", el("span", {}, working));
  return el("div", { class: "visit" }, badge, label, ...content);
}

export function workingOf(die, natural, modifier, total = natural + modifier) {
  const sums = `: ${signed(natural)} ${modifier < 0 ? "−" : "+"} ${Math.abs(modifier)}, read as ${signed(total)}`;
  return die.label + (modifier ? sums : "");
}

export function showReading(reading, withBoxes = false) {
  const marks = marksOf(reading).map(({ id, name, html, outcome: { sentences } }) =>
    el("div", { class: "mark", "data-mark": id }, el("strong", {}, `${name}. `), fromHtml(`${html} ${sentences}`)),
  );
  return [...reading.visits.map((visit) => showVisit(visit, withBoxes)), ...marks];
}

function showVisit(visit, withBoxes) {
  const { table, edge } = visit;
  const show = (tag, name, value) => el(tag, { class: name }, fromHtml(valueHtml(value)));
  const filled = visit.values.filter((value) => valueHtml(value).trim());
  const title = filled.find(valueWords);
  const having = (role) => filled.filter((value) => value.column.role === role && value !== title);
  const list = (name, values) =>
    values.length > 0 &&
    el(
      "dl",
      { class: name },
      values.map((value) => el("div", {}, el("dt", {}, value.column.label), show("dd", false, value))),
    );
  const titleClass = visitTitle(visit).length > 60 ? "result long" : "result";
  const sentences = !edge.replaced && table.rows[edge.row - 1].outcome.sentences;
  const element = rollBadge(
    visit.natural,
    table.name,
    workingOf(visit.die, visit.natural, visit.modifier, edge.total),
    title ? show("p", titleClass, title) : el("p", { class: titleClass }, edge.replaced),
    having("subtitle").map((value) => show("p", "subtitle", value)),
    list(
      "stats",
      having("stat").filter((value) => value.column.id !== table.count || valueWords(value) !== "1"),
    ),
    withBoxes && tickBoxes(visit),
    having("text")
      .filter((value) => !value.column.label)
      .map((value) => show("p", false, value)),
    list(
      "facts",
      having("text").filter((value) => value.column.label),
    ),
    sentences && el("p", { class: "effects" }, fromHtml(sentences)),
    visit.checks.map((passed) => el("p", { class: "verdict" }, passed ? "Passed." : "Failed.")),
    visit.followUps.flatMap((further) => showReading(further)),
    visit.cutShort && el("p", { class: "subtitle" }, "Further rolls were left out."),
  );
  element.prepend(...having("art").map((value) => show("span", "art", value)));
  element.classList.toggle("again", edge.again);
  return element;
}

function tickBoxes({ table, values }) {
  const find = (id) => values.find((value) => value.column.id === id);
  const number = (id) => (find(id) ? parseInt(valueWords(find(id)), 10) : NaN);
  const [each, sets] = [number(table.boxes), number(table.count) || 1];
  if (!(each > 0 && sets > 0 && each * sets <= MOST_BOXES)) return null;
  const name = find(table.boxes).column.name;
  const box = (_, index) => el("input", { type: "checkbox", "aria-label": `${name} ${index + 1}` });
  const set = (_, index) =>
    el("span", { role: "group", "aria-label": `${name}, ${index + 1} of ${sets}` }, Array.from({ length: each }, box));
  return el("div", { class: "boxes" }, Array.from({ length: sets }, set));
}
