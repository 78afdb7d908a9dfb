// @ts-nocheck
// Rolls a table or some dice from the text, and shows the result in a tray at the foot of the page.
import { rollDice, signed } from "./dice.js";
import { $, $$, el } from "./dom.js";
import { library, loadRolls } from "./library.js";
import { log, showLog } from "./log.js";
import { rollBadge, showReading, summary } from "./reading.js";
import { store } from "./storage.js";
import { chanceAnswer, graphIn, Walk } from "./walk.js";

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
  const graph = graphIn(library.tables.get(element.dataset.table).graphs, region);
  const reading = new Walk(region).finish(graph, 0, chanceAnswer);
  report(showReading(reading), summary(reading), () => rollTable(element), graph.region);

  for (const row of $$(".lit")) row.classList.remove("lit");
  const rowOf = ({ table, edge }) => $$(`[data-table="${CSS.escape(table.ref)}"] tbody`)[0]?.rows[edge.row - 1];
  const everyVisit = ({ visits }) => visits.flatMap((visit) => [visit, ...visit.followUps.flatMap(everyVisit)]);
  for (const visit of everyVisit(reading)) rowOf(visit)?.classList.add("lit");
  rowOf(reading.visits.at(-1)).scrollIntoView({ block: "nearest" });
}
