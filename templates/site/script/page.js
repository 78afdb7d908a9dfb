// Wakes the page. Search and rolling are loaded only when they are first used.
import { $, $$, el } from "./dom.js";
import { load } from "./load.js";
import { applyTheme, switchTheme } from "./start.js";
import "./taps.js";
import { retrying } from "./trouble.js";

applyTheme();
$(".theme").onclick = switchTheme;

$(".search").onsubmit = (event) => event.preventDefault();
$(".search input").onfocus = () =>
  Promise.all([load("assets/style/search.css"), retrying(() => import("./search.js"))]);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || /** @type {Element} */ (event.target).matches("input, select")) return;
  event.preventDefault();
  $(".search input").focus();
});

for (const span of $$("main span.dice:not(a *, th *, h1 *)")) {
  span.replaceWith(el("button", { class: "dice", "data-dice": span.dataset.dice }, ...span.childNodes));
}

document.addEventListener("click", async (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  /** @type {HTMLElement | null} */
  const dice = target.closest("button.dice");
  const onRow = target.closest("tbody") && !target.closest("a") && getSelection()?.isCollapsed;
  /** @type {HTMLElement | null} */
  const table = onRow || target.closest(".roll") ? target.closest("[data-table]") : null;
  if (!dice && !table && !target.matches(".open-log")) return;
  await load("assets/style/results.css");
  if (target.matches(".open-log")) return (await retrying(() => import("./tray.js"))).openLog();
  const rolling = await retrying(() => import("./rolling.js"));
  if (dice) rolling.rollText(dice.dataset.dice ?? "", dice.textContent ?? "");
  else if (table) rolling.rollTable(table);
});

// A table too wide for the page can be reached, and so scrolled, from the keyboard.
const widths = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    const overflows = target.classList.toggle("overflows", target.scrollWidth > target.clientWidth);
    if (overflows) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});
document.fonts.ready.then(() => {
  for (const table of $$(".scroll")) widths.observe(table);
});

if ($(".contents")) {
  $(".contents details").toggleAttribute("open", getComputedStyle($(".contents")).position === "fixed");
  const links = new Map($$(".contents a").map((link) => [link.getAttribute("href")?.slice(1) ?? "", link]));
  /** @param {IntersectionObserverEntry[]} changes */
  const mark = (changes) => {
    const reached = changes.find((change) => change.isIntersecting);
    if (reached) for (const [id, link] of links) link.ariaCurrent = id === reached.target.id ? "true" : null;
  };
  const reading = new IntersectionObserver(mark, { rootMargin: "0px 0px -70%" });
  for (const id of links.keys()) reading.observe($(`#${CSS.escape(id)}`));
}

// On a phone the menu has no size until it opens.
const menu = $(".menu");
function scrollToCurrent() {
  const current = $$("[aria-current]", menu).at(-1);
  if (current && current.offsetTop > menu.clientHeight * 0.8)
    menu.scrollTop = current.offsetTop - menu.clientHeight / 2;
}
menu.addEventListener("toggle", scrollToCurrent);
scrollToCurrent();

// A tap that closes the menu or the search does only that. They close before its click, so note it as it begins.
let isClosing = false;
addEventListener(
  "pointerdown",
  ({ target, pointerType }) => {
    const open = $(".menu:popover-open, .search.open") ?? (pointerType === "touch" && $(".search:focus-within"));
    const pressed = /** @type {Element} */ (target);
    isClosing = Boolean(open) && !open.contains(pressed) && !pressed.closest(".trouble");
  },
  { capture: true },
);
addEventListener(
  "click",
  (event) => {
    if (!isClosing || !event.detail) return;
    isClosing = false;
    event.preventDefault();
    event.stopImmediatePropagation();
    menu.hidePopover();
    $(".search input").blur();
  },
  { capture: true },
);

if (location.protocol !== "file:" && navigator.serviceWorker) {
  addEventListener("load", () => import("./keeping.js").catch(() => {}));
}
