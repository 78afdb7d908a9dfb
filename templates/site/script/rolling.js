// Rolls a table, a generator or some dice from the text. Such a roll moves nothing in the tracker, and makes no check.
import { account, regionName } from "./account.js";
import { rollDice, signed } from "./dice.js";
import { $, $$, el } from "./dom.js";
import { library, loadRolls } from "./library.js";
import { log } from "./log.js";
import { rollBadge, showLines } from "./reading.js";
import { makePressable, rollAgain, shownParts } from "./revising.js";
import { note, readState } from "./state.js";
import { store } from "./storage.js";
import { report, tray } from "./tray.js";
import { summarise, viewResult } from "./view.js";
import { everyLine, Walk } from "./walk.js";
import { colon, t } from "./words.js";

/**
 * @import { Memory } from "./library.js"
 * @import { LineView } from "./view.js"
 * @import { Line } from "./walk.js"
 * @typedef {{ element: HTMLElement, place: Memory, lines: Line[], carries: boolean }} Rolled
 */

const TAPS = "taps"; // Where the state keeps what one tap carries to a later one.

/** @param {string} notation @param {string} label */
export function rollText(notation, label) {
  const { total, faces } = rollDice(notation);
  const working =
    faces.length > 1 || faces[0] !== total ? t("Rolled {faces}", { faces: faces.map(signed).join(", ") }) : "";
  const text = `${label} = ${signed(total)}`;
  log(label + colon() + signed(total));
  const content = [rollBadge(total, t("Dice"), "", el("p", { class: "result" }, text), el("p", {}, working))];
  report({ content, text, repeat: () => rollText(notation, label) });
}

/**
 * Makes each rolled part of a line a button that rolls it again, and adds one for each offer.
 * @param {Rolled} rolled
 * @param {HTMLElement} element
 * @param {LineView} view
 */
function addControls(rolled, element, { line }) {
  /** @param {() => unknown} revise */
  const revising = (revise) => (/** @type {Event} */ event) => {
    const stop = $$("[role=button], .offer", tray).indexOf(/** @type {HTMLElement} */ (event.currentTarget));
    revise();
    showRolled(rolled, true);
    ($$("[role=button], .offer", tray)[stop] ?? $(".shown", tray)).focus({ preventScroll: true });
  };
  for (const [target, part] of shownParts(element, line, rolled.lines)) {
    const press = revising(() => rollAgain(part, rolled.place));
    makePressable(target, press);
  }
  for (const { name, routine } of line.layout.offers ?? []) {
    const onclick = revising(() => line.beneath.push(new Walk(rolled.place).finish(routine).lines));
    element.append(el("button", { class: "offer", onclick }, t("Roll {name}", { name })));
  }
}

/** @param {Rolled} rolled */
function carriedNotice(rolled) {
  const notice = el("p", { class: "carried" }, t("This carries to the next roll."), " ");
  const forget = () => {
    note((state) => delete state.carried[TAPS]);
    rolled.carries = false;
    notice.replaceChildren(t("The next roll starts afresh."));
  };
  notice.append(el("button", { onclick: forget }, t("Start afresh")));
  return notice;
}

/** @param {Rolled} rolled @param {boolean} isRevision */
function showRolled(rolled, isRevision) {
  const { element, lines } = rolled;
  const views = viewResult({ lines });
  const content = showLines(views, { decorate: (shown, view) => addControls(rolled, shown, view) });
  if (rolled.carries) content.push(carriedNotice(rolled));
  const region = element.dataset.tint ? regionName(element.dataset.tint) : "";
  log([region, account(lines, false)].filter(Boolean).join(" · "));
  report({ content, text: summarise(views), repeat: () => rollTable(element), tint: element.dataset.tint }, isRevision);

  for (const row of $$(".lit")) row.classList.remove("lit");
  /** @param {Line} line */
  const rowOf = ({ layout }) =>
    $$(`[data-table="${CSS.escape(layout.ref)}"] tbody:not([data-unlit]) > tr`)[(layout.row ?? 0) - 1];
  for (const line of everyLine(lines)) rowOf(line)?.classList.add("lit");
  if (!isRevision) lines.map(rowOf).findLast(Boolean)?.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} element */
export async function rollTable(element) {
  await loadRolls([element.dataset.rolls ?? ""]);
  const table = library.tables.get(element.dataset.table ?? "");
  const [modifierBox, columnBox] = [element.querySelector("input.modifier"), element.querySelector("select")];
  if (!table || (modifierBox instanceof HTMLInputElement && !modifierBox.reportValidity())) return;
  const place = { region: element.dataset.tint ?? store.get("region", ""), column: columnBox?.value ?? "" };
  const waiting = readState().carried[TAPS] ?? {};
  const modifier =
    Number(waiting[table.modifierKey] ?? 0) + Number(modifierBox instanceof HTMLInputElement ? modifierBox.value : 0);
  const { lines, memory, carried } = new Walk({ ...waiting, ...place, [table.modifierKey]: modifier }).finish(
    table.routine,
  );

  // What this roll did not use was meant for another table, and goes on waiting. No tap makes an entry's roll.
  const { try: _, ...handedOn } = carried;
  const wasReached = (/** @type {string} */ key) =>
    everyLine(lines).some(({ layout }) => key.endsWith(` ${layout.ref}`));
  const unused = Object.fromEntries(Object.entries(waiting).filter(([key]) => key in memory && !wasReached(key)));
  note((state) => Object.assign(state.carried, { [TAPS]: { ...unused, ...handedOn } }));
  showRolled({ element, place, lines, carries: Object.keys(handedOn).length > 0 }, false);
}
