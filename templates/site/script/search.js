// @ts-nocheck
// biome-ignore-all lint: not yet typed.
// Search. It scans the site's whole text, which takes a few milliseconds for each million letters.
import { $, $$, el, ROOT } from "./dom.js";
import { load } from "./load.js";

{
  const SHOWN = 30;
  const form = $(".search");
  const box = $("input", form);
  const panel = $(".found", form);
  let entries = null;

  // Lower case without accents, letter for letter, so that places in the text stay true.
  const bare = (letter) => letter.normalize("NFD")[0].replace(/[‘’]/, "'").replace(/[–−]/, "-");
  const fold = (text) => text.replace(/[\u00c0-\u04ff\u1e00-\u1fff\u2013-\u2019\u2212]/g, bare).toLowerCase();
  const startsWord = (text, at) => at === 0 || !/[\p{L}\p{N}]/u.test(text[at - 1]);

  function wordAt(text, word) {
    for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) if (startsWord(text, at)) return at;
    return -1;
  }

  // 0 unless every word is there. Headings beat text, and the starts of words beat their middles.
  function score(entry, words, phrase) {
    let points = 0;
    for (const word of words) {
      if (wordAt(entry.name, word) >= 0) points += entry.table ? 6 : 10;
      else if (entry.text.includes(word)) points += wordAt(entry.text, word) >= 0 ? 3 : 1;
      else if (entry.name.includes(word) || (words.length > 1 && entry.page.name.includes(word))) points += 1;
      else return 0;
    }
    if (entry.name === phrase) points += entry.table ? 5 : 20;
    if (words.length > 1 && (entry.name.includes(phrase) || entry.text.includes(phrase))) points += 8;
    return points + (entry.anchor ? 0 : 1) + 1 / (2 + entry.name.length);
  }

  function marked(text, words) {
    const pattern = new RegExp(`(${words.map((word) => word.replace(/\W/g, "\\$&")).join("|")})`);
    let at = 0;
    return fold(text)
      .split(pattern)
      .map((piece, index) => {
        const own = text.slice(at, (at += piece.length));
        return index % 2 ? el("mark", {}, own) : own;
      });
  }

  function excerpt(entry, words, phrase) {
    const at = [phrase, ...words].map((word) => entry.text.indexOf(word)).find((place) => place >= 0) ?? 0;
    const from = at < 60 ? 0 : Math.min(at, entry.words.indexOf(" ", at - 45) + 1 || at);
    const shown = entry.words.slice(from, from + 130);
    return (from ? "…" : "") + (from + 130 < entry.words.length ? shown.replace(/( \S{0,15})?$/, "…") : shown);
  }

  function result(entry, words, phrase) {
    const { path, title, folder } = entry.page;
    const href = new URL(path + (entry.anchor && `#${entry.anchor}`), ROOT);
    const where = new Set([folder, entry.anchor && title, entry.table].filter(Boolean));
    const link = el("a", { href }, el("strong", {}, marked(entry.heading, words)), " ");
    link.append(el("small", {}, [...where].join(" › ")));
    link.append(el("span", {}, marked(excerpt(entry, words, phrase), words)));
    return el("li", {}, link);
  }

  function show(open) {
    panel.hidden = !form.classList.toggle("open", open);
  }

  function search() {
    const words = fold(box.value.normalize()).split(/\s+/).filter(Boolean);
    const phrase = words.join(" ");
    const hits = [];
    for (const entry of (phrase && entries) || []) if ((entry.points = score(entry, words, phrase))) hits.push(entry);
    hits.sort((first, second) => second.points - first.points);
    $("ol", panel).replaceChildren(...hits.slice(0, SHOWN).map((entry) => result(entry, words, phrase)));
    const count = hits.length > SHOWN ? `The best ${SHOWN} of ${hits.length}` : `${hits.length || "Nothing"} found`;
    $("p", panel).textContent = entries ? count : "Loading…";
    panel.scrollTop = 0;
    show(Boolean(phrase));
  }

  async function begin() {
    const index = await load("assets/data/search.js");
    entries ??= index.flatMap(([path, title, folder, own]) => {
      const page = { path, title, folder, name: fold(title) };
      return own.map(([anchor, heading, words, table]) => ({
        page,
        anchor,
        heading,
        words,
        table,
        name: fold(heading),
        text: fold(words),
        points: 0,
      }));
    });
    search();
  }

  form.onkeydown = (event) => {
    const stops = [box, ...$$("a", panel)];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
    else if (event.key === "Enter" && event.target === box && !event.isComposing) stops[1]?.click();
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  };

  function close() {
    show(false);
    document.activeElement.blur();
  }

  box.oninput = search;
  box.onfocus = () => panel.hidden && begin();
  panel.onclick = (event) => event.target.closest("a") && close();
  for (const kind of ["pointerdown", "focusin"]) {
    addEventListener(kind, (event) => form.contains(event.target) || show(false));
  }
  begin();
}
