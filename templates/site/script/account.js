// A result as a line of the log: what was rolled, with what modifier, and what came of it.
import { signed } from "./dice.js";
import { $$ } from "./dom.js";
import { arithmetic, viewResult } from "./view.js";
import { t } from "./words.js";

/** @import { Line } from "./walk.js" */

/** Nothing, on a page with no regions. @param {string | number} id */
export const regionName = (id) => $$("[data-region]").find((button) => button.dataset.region === id)?.textContent ?? "";

/** @param {Line} line */
export const verdicts = ({ checks }) => checks.map((passed) => (passed ? t("Passed.") : t("Failed.")));

/** A run's log says what was done, and does not also ask for it. @param {Line[]} lines @returns {Line[]} */
export function withoutDeeds(lines) {
  return lines.map((line) => ({
    ...line,
    layout: { ...line.layout, closing: line.layout.closing?.filter(([, isDeed]) => !isDeed) },
    slots: Object.fromEntries(Object.entries(line.slots).map(([blank, draws]) => [blank, draws.map(withoutDeeds)])),
    beneath: line.beneath.map(withoutDeeds),
  }));
}

/** @param {Line[]} lines @param {boolean} wereChecksMade */
export function account(lines, wereChecksMade) {
  const said = viewResult({ lines }).map((view) => {
    const { line, layout } = view;
    const result = [view.summary(), ...(wereChecksMade ? verdicts(line) : [])].join(" ");
    if (layout.kind === "mark") return layout.name;
    if (!line.throw) return t("{table}: {result}", { table: layout.name, result });
    const roll = arithmetic(line.throw) || signed(line.throw.natural);
    return t("{table} {roll}: {result}", { table: layout.name, roll, result });
  });
  return said.join(" → ");
}
