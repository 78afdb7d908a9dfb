// Runs before the page is drawn: where the site is, what it remembers, and how it loads more of itself.
"use strict";

const ROOT = new URL("../../", document.currentScript.src);
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

// Keys hold the site's address and name, so kits on one host stay apart.
const store = {
  prefix: `rollpress:${ROOT.pathname}:${document.documentElement.dataset.kit}:`,
  unsaved: new Map(), // Stands in where the browser refuses storage.
  get(key, otherwise) {
    try {
      return JSON.parse(this.unsaved.get(key) ?? localStorage.getItem(this.prefix + key)) ?? otherwise;
    } catch {
      return otherwise;
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(this.prefix + key, JSON.stringify(value));
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, JSON.stringify(value));
    }
  },
};

// Strings among the children are always text.
function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

const loading = new Map();

// Loads a stylesheet, a script or a data file, once. A data file gives its data to deliver().
function load(path) {
  const fetchIt = (resolve, reject) => {
    const url = new URL(path, ROOT);
    const tag = path.endsWith(".css") ? el("link", { rel: "stylesheet", href: url }) : el("script", { src: url });
    tag.onload = () => resolve(tag.delivered);
    tag.onerror = () => {
      loading.delete(path);
      reject(new Error(`Could not load ${path}`));
    };
    $("link[href$='/text.css']").after(tag);
  };
  if (!loading.has(path)) loading.set(path, new Promise(fetchIt));
  return loading.get(path);
}

function deliver(data) {
  document.currentScript.delivered = data;
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
function applyTheme() {
  document.documentElement.dataset.theme = store.get("theme", prefersDark.matches ? "dark" : "light");
  $(".theme")?.setAttribute("aria-pressed", document.documentElement.dataset.theme === "dark");
}
prefersDark.onchange = applyTheme;
applyTheme();
