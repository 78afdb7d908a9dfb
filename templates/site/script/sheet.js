// Shows a run so far, and says under each line what was done about it.
import { regionName, verdicts } from "./account.js";
import { copyText } from "./copying.js";
import { deedsOf } from "./deeds.js";
import { $, $$, el } from "./dom.js";
import { showLines } from "./reading.js";
import { makePressable, shownParts } from "./revising.js";
import { canRevise } from "./run.js";
import { fromHtml, summarise } from "./view.js";
import { t } from "./words.js";

/**
 * @import { Procedure, Replay, Run } from "./run.js"
 * @import { LineView } from "./view.js"
 * @typedef {object} Actions
 * @property {(key: string, routine: string) => void} offer
 * @property {(event: Event, part: import("./revising.js").Part) => void} revise
 * @property {(key: string, counter: string, amount: number) => void} take
 */

/** @param {Run["cards"][number]} card */
export const imprint = (card) => t("Card {number} of {size} · seed {seed} · edition {edition}", card);

/** @param {string[]} words */
export const heading = (...words) => el("p", { class: "label" }, words.filter(Boolean).join(" · "));

/** @param {LineView[]} views */
function copyButton(views) {
  const button = el("button", { class: "copy" }, t("Copy"));
  button.onclick = () => copyText(summarise(views), button, (box) => button.replaceWith(box));
  return button;
}

/** Its entry, and each region and column that it was played in. @param {Run} run @param {Replay} now */
export function runTitle(run, { entry }) {
  const settings = Object.values(run.settings);
  const columnName = (/** @type {string} */ id) =>
    (id && $(`[name=column] [value="${CSS.escape(id)}"]`)?.textContent) || "";
  const inTurn = (/** @type {string[]} */ names) =>
    names.filter((name, place) => name && name !== names[place - 1]).join(" → ");
  const [regions, columns] = [
    settings.map(({ region }) => regionName(region)),
    settings.map(({ column }) => columnName(column)),
  ];
  return [fromHtml(entry.name).textContent ?? "", inTurn(regions), inTurn(columns)].filter(Boolean).join(" · ");
}

/**
 * A name for each box on the sheet, in order. It changes if the line is rolled again.
 * @param {Run} run
 * @param {Replay} now
 * @param {LineView[]} views
 */
export function boxKeys(run, now, views) {
  return views.flatMap(({ line, layout, boxes: [each, sets] }) =>
    Array.from({ length: each * sets }, (_, box) => `${run.key} ${now.keys.get(line)} ${layout.row} ${each} ${box}`),
  );
}

/** @param {Procedure} procedure @param {Run} run @param {Replay} now @param {LineView} view @param {Actions} actions */
function takings({ takings }, run, now, view, actions) {
  return takings.map(([column, counter]) => {
    const [amount, key] = [view.valueIn(column), `${now.keys.get(view.line)} taking ${counter}`];
    if (run.done[key]) return el("p", { class: "done" }, run.done[key].words);
    if (typeof amount !== "number" || amount <= 0 || view.layout.again) return null;
    const onclick = () => actions.take(key, counter, amount);
    return el("button", { class: "offer", onclick }, t("Add {amount} to {counter}", { amount, counter }));
  });
}

/** @param {Procedure} procedure @param {Run} run @param {Replay} now @param {LineView} view @param {Actions} actions */
function outcomes(procedure, run, now, view, actions) {
  const key = now.keys.get(view.line) ?? "";
  const deeds = deedsOf(view, now).map(({ key, amount, content }) => {
    if (run.done[key]) return el("p", { class: "done" }, run.done[key].words);
    // A column with no number leaves it to the referee. Any other deed is still to come, so it is not asked for.
    return amount === null && !now.question ? el("p", { class: "effects" }, content) : null;
  });
  const offers = (view.layout.offers ?? []).map(({ name, routine }) => {
    const onclick = () => actions.offer(key, routine);
    return run.offered[`${key} ${routine}`]
      ? null
      : el("button", { class: "offer", onclick }, t("Roll {name}", { name }));
  });
  const checks = verdicts(view.line).map((verdict) => el("p", { class: "verdict" }, verdict));
  return [...checks, ...deeds, ...offers, ...takings(procedure, run, now, view, actions)].filter(
    (each) => each !== null,
  );
}

/**
 * @param {Procedure} procedure
 * @param {Run} run
 * @param {Replay} now
 * @param {LineView[]} views
 * @param {Actions} actions
 */
export function showSheet(procedure, run, now, views, actions) {
  const sheet = $(".sheet");
  /** @param {HTMLElement} element @param {LineView} view */
  const decorate = (element, view) => {
    for (const [target, part] of shownParts(element, view.line, now.lines)) {
      if (canRevise(run, now, part)) makePressable(target, (event) => actions.revise(event, part));
    }
    element.append(...outcomes(procedure, run, now, view, actions));
  };
  sheet.dataset.tint = String(now.place.region);
  sheet.replaceChildren(
    heading(runTitle(run, now)),
    copyButton(views),
    ...showLines(views, { withBoxes: true, deedsDone: true, decorate }),
    ...run.cards.map((card) => el("p", {}, imprint(card))),
  );
  const keys = boxKeys(run, now, views);
  for (const [place, box] of $$(".boxes input", sheet).entries()) box.setAttribute("value", keys[place]);
}
