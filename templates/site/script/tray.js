// @ts-nocheck
// Rolls a table or some dice from the text, and shows the result in a tray at the foot of the page.
import { rollDice, signed } from "./dice.js";
import { $, $$, el } from "./dom.js";
import { library, loadRolls } from "./library.js";
import { log, showLog } from "./log.js";
import { rollBadge, showLines } from "./reading.js";
import { store } from "./storage.js";
import { summarise, viewResult } from "./view.js";
import { everyLine, Walk } from "./walk.js";

const tray = { latest: [], repeat: null, opener: null };
tray.shown = el("div", { class: "shown", tabindex: 0, role: "status" });
tray.again = el("button", { onclick: () => tray.repeat() }, "Roll again");
tray.log = el("button", { onclick: () => fillTray(tray.log.ariaPressed !== "true" || !tray.repeat) }, "Log");
tray.element = el(
  "aside",
  { class: "tray", "aria-label": "Rolls", hidden: "" },
  tray.shown,
  el("div", { class: "actions" }, tray.again, tray.log, el("button", { onclick: closeTray }, "Close")),
);
document.body.append(tray.element);
addEventListener("keydown", (event) => event.key === "Escape" && closeTray());

// The page keeps as much room clear as the tray takes.
function keepClear() {
  document.documentElement.style.setProperty("--tray", `${tray.element.offsetHeight}px`);
}

function fillTray(withLog) {
  if (!tray.element.contains(document.activeElement)) tray.opener = document.activeElement;
  tray.element.hidden = false;
  tray.again.hidden = !tray.repeat;
  tray.log.ariaPressed = withLog;
  tray.shown.replaceChildren(...(withLog ? [showLog()] : tray.latest));
  tray.shown.scrollTop = 0;
  keepClear();
}

function closeTray() {
  if (tray.element.contains(document.activeElement)) tray.opener?.focus({ preventScroll: true });
  tray.element.hidden = true;
  keepClear();
}

export function openLog() {
  $(".menu:popover-open")?.hidePopover();
  fillTray(true);
  tray.shown.focus();
}

function report(latest, text, repeat, tint = "") {
  log(text);
  Object.assign(tray, { latest, repeat });
  tray.element.dataset.tint = tint;
  fillTray(false);
}

export function rollText(notation, label) {
  const { total, faces } = rollDice(notation);
  const working = faces.length > 1 || faces[0] !== total ? `Rolled ${faces.map(signed).join(", ")}` : "";
  const result = el("p", { class: "result" }, `${label} = ${signed(total)}`);
  const shown = rollBadge(total, "Dice", "", result, el("p", {}, working));
  report([shown], `${label}: ${signed(total)}`, () => rollText(notation, label));
}

export async function rollTable(element) {
  await loadRolls([element.dataset.rolls]);
  const region = element.dataset.tint ?? store.get("region", "");
  const result = new Walk({ region }).finish(library.tables.get(element.dataset.table).routine);
  const views = viewResult(result);
  report(showLines(views), summarise(views), () => rollTable(element), element.dataset.tint);

  for (const row of $$(".lit")) row.classList.remove("lit");
  const rowOf = ({ layout }) => $$(`[data-table="${CSS.escape(layout.ref)}"] tbody`)[0]?.rows[layout.row - 1];
  for (const line of everyLine(result.lines)) rowOf(line)?.classList.add("lit");
  result.lines.map(rowOf).findLast(Boolean)?.scrollIntoView({ block: "nearest" });
}
