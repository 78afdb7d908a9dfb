// Runs before the page is drawn, so that a dark page never flashes white.
import { $ } from "./dom.js";
import { store } from "./storage.js";
import "./trouble.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => document.documentElement.dataset.theme === "dark";

export function applyTheme() {
  document.documentElement.dataset.theme = store.get("theme", prefersDark.matches ? "dark" : "light");
  $(".theme")?.setAttribute("aria-pressed", String(isDark()));
}

export function switchTheme() {
  store.set("theme", isDark() ? "light" : "dark");
  applyTheme();
}

prefersDark.onchange = applyTheme;
applyTheme();
