// The tray at the foot of the page, which shows the latest roll or the log.
import { copyText } from "./copying.js";
import { $, el } from "./dom.js";
import { showLog } from "./log.js";
import { t } from "./words.js";

/** @typedef {{ content: HTMLElement[], text: string, repeat: () => void, tint?: string }} Latest */

/** @type {Latest | null} */
let latest = null;
/** @type {Element | null} */
let opener = null;

const shown = el("div", { class: "shown", tabindex: 0, role: "status" });
const again = el("button", { onclick: () => latest?.repeat() }, t("Roll again"));
const copy = el("button", { onclick: copyResult }, t("Copy"));
const log = el("button", { onclick: () => fillTray(log.ariaPressed !== "true" || !latest) }, t("Log"));
const close = el("button", { onclick: closeTray }, t("Close"));
export const tray = el(
  "aside",
  { class: "tray", "aria-label": t("Rolls"), hidden: "" },
  shown,
  el("div", { class: "actions" }, again, copy, log, close),
);
document.body.append(tray);
addEventListener("keydown", (event) => event.key === "Escape" && closeTray());

/** The page keeps as much room clear as the tray takes. */
function keepClear() {
  document.documentElement.style.setProperty("--tray", `${tray.offsetHeight}px`);
}

/** @param {boolean} withLog */
function fillTray(withLog) {
  if (!tray.contains(document.activeElement)) opener = document.activeElement;
  tray.hidden = false;
  again.hidden = !latest;
  copy.hidden = !latest;
  copy.textContent = t("Copy");
  log.ariaPressed = String(withLog);
  shown.replaceChildren(...(withLog || !latest ? [showLog()] : latest.content));
  keepClear();
}

function closeTray() {
  if (tray.contains(document.activeElement) && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  tray.hidden = true;
  keepClear();
}

function copyResult() {
  copyText(latest?.text ?? "", copy, (box) => {
    shown.replaceChildren(box);
    keepClear();
  });
}

export function openLog() {
  $(".menu:popover-open")?.hidePopover();
  fillTray(true);
  shown.scrollTop = 0;
  shown.focus();
}

/** @param {Latest} result @param {boolean} isRevision Of the result that is there, so the tray keeps its place. */
export function report(result, isRevision = false) {
  const top = shown.scrollTop;
  latest = result;
  tray.dataset.tint = result.tint ?? "";
  fillTray(false);
  shown.scrollTop = isRevision ? top : 0;
}
