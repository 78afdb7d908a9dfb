// Wakes the page. Search and rolling are loaded only when they are first used.
"use strict";

function loadParts(style, ...scripts) {
  const paths = [`assets/style/${style}.css`, ...scripts.map((name) => `assets/script/${name}.js`)];
  return Promise.all(paths.filter((path) => !$(`script[defer][src$="${path}"]`)).map(load));
}
const loadTray = () => loadParts("results", "dice", "walk", "reading", "log", "tray");

applyTheme();
$(".theme").onclick = () => {
  store.set("theme", document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  applyTheme();
};

$(".search").onsubmit = (event) => event.preventDefault();
$(".search input").onfocus = () => loadParts("search", "search");
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, select")) return;
  event.preventDefault();
  $(".search input").focus();
});

for (const span of $$("main span.dice:not(a *, th *, h1 *)")) {
  span.replaceWith(el("button", { class: "dice", "data-dice": span.dataset.dice }, ...span.childNodes));
}

document.addEventListener("click", async ({ target }) => {
  const dice = target.closest("button.dice");
  const onRow = target.closest("tbody") && !target.closest("a") && getSelection().isCollapsed;
  const table = (onRow || target.closest(".roll")) && target.closest("[data-table]");
  if (!dice && !table && !target.matches(".open-log")) return;
  await loadTray();
  if (dice) rollText(dice.dataset.dice, dice.textContent);
  else if (table) rollTable(table);
  else openLog();
});

// A table too wide for the page can be reached, and so scrolled, from the keyboard.
const widths = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    const overflows = target.classList.toggle("overflows", target.scrollWidth > target.clientWidth);
    if (overflows) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});
document.fonts.ready.then(() => $$(".scroll").forEach((table) => widths.observe(table)));

if ($(".contents")) {
  $(".contents details").open = getComputedStyle($(".contents")).position === "fixed";
  const links = new Map($$(".contents a").map((link) => [link.getAttribute("href").slice(1), link]));
  const mark = (changes) => {
    const reached = changes.find((change) => change.isIntersecting);
    if (reached) links.forEach((link, id) => (link.ariaCurrent = id === reached.target.id ? "true" : null));
  };
  const reading = new IntersectionObserver(mark, { rootMargin: "0px 0px -70%" });
  links.forEach((_, id) => reading.observe(document.getElementById(id)));
}

const current = $(".menu [aria-current]");
if (current?.offsetTop > innerHeight * 0.8) $(".menu").scrollTop = current.offsetTop - innerHeight / 2;

if (location.protocol !== "file:") {
  addEventListener("load", () => navigator.serviceWorker?.register(new URL("offline.js", ROOT)).catch(() => {}));
}
