// Ranks the site's sections and rows for a question. MiniSearch scores each word, and this weighs the words together.
import { load } from "./load.js";
import { askedWordsOf, irregularFormsOf, mistyped, stemsOf, subjectOf, termOf, wordsOf } from "./terms.js";

/**
 * @typedef {object} Entry A section, ruling, row, tool or download.
 * @property {number} id
 * @property {string} path From the top of the site, with any anchor.
 * @property {string} heading
 * @property {string} words
 * @property {string} keywords
 * @property {string} page
 * @property {string[]} trail Where it is, outermost first.
 * @property {[string, string][]} [cells] A row's, each after its column's heading.
 *
 * @typedef {{ entry: Entry, score: number, terms: Set<string> }} Hit
 * @typedef {{ id: number, score: number, terms: string[] }} Match MiniSearch's.
 * @typedef {[string, string, string[], [string, string[]][]]} TableData As `aids/site/search.py` writes these two.
 * @typedef {[string, string, string, [string, string, string, string][], TableData[]]} PageData
 */

const BOOST = { heading: 4, keywords: 4, page: 0.4 };
const MOST_WORDS = 12;
const REREAD = 200; // The best hits are read again, for the question as a phrase.
const SHORTEST_TYPO = 4;
const SHORTEST_MISTYPED_STEM = 5;
const AT_ONCE = 400; // Entries that are indexed between two keys.

/** @param {PageData[]} pages */
function entriesOf(pages) {
  const entries = pages.flatMap(([path, page, folder, sections, tables]) => [
    ...sections.map(([anchor, heading, words, keywords]) => ({
      path: anchor ? `${path}#${anchor}` : path,
      trail: anchor ? [folder, page] : [folder],
      heading,
      words,
      keywords,
      page,
    })),
    ...tables.flatMap(([anchor, name, labels, rows]) =>
      rows.map(([heading, texts], index) => {
        const cells = texts.map((text, column) => [labels[column] ?? "", text]).filter(([, text]) => text);
        const [words, trail] = [cells.flat().join(" "), [folder, page, name]];
        return { path: `${path}#${anchor}:${index + 1}`, trail, heading, words, keywords: "", page: name, cells };
      }),
    ),
  ]);
  return /** @type {Entry[]} */ (entries.map((entry, id) => ({ id, ...entry })));
}

/**
 * The entries that hold most of a question's words, above all in their headings. This needs no index.
 * @param {Iterable<Entry>} entries
 * @param {string} question
 */
function likeliest(entries, question) {
  const patterns = wordsOf(question)
    .slice(0, MOST_WORDS)
    .map((word) => new RegExp(word, "i"));
  const held = (/** @type {string} */ text) => patterns.filter((pattern) => pattern.test(text)).length;
  return [...entries]
    .map((entry) => ({ entry, score: 2 * held(entry.heading + entry.keywords) + held(entry.words) }))
    .filter(({ score }) => score)
    .sort(byScore)
    .slice(0, AT_ONCE)
    .map(({ entry }) => entry);
}

/**
 * Loads the site's words, and gives the function that searches them. It answers while they are still being indexed,
 * since the entries that a question is likeliest to find go first.
 * @param {() => void} whenIndexed
 */
export async function openFinder(whenIndexed) {
  const [pages] = await Promise.all([load("assets/data/search.js"), load("assets/vendor/minisearch.js")]);
  const entries = entriesOf(pages);
  /** Each word of the site, as written, to its term. @type {Map<string, string>} */
  const vocabulary = new Map();
  const index = new /** @type {any} */ (window).MiniSearch({
    fields: ["heading", "words", "keywords", "page"],
    tokenize: wordsOf,
    processTerm: (/** @type {string} */ word) => vocabulary.get(word) ?? vocabulary.set(word, termOf(word)).get(word),
    searchOptions: { boost: BOOST, tokenize: (/** @type {string} */ term) => [term], processTerm: String },
  });
  const language = document.documentElement.lang;
  const waiting = new Set(entries);
  /** @type {string[]} */
  let terms = [];

  /** @param {Entry[]} some */
  function addToIndex(some) {
    index.addAll(some.filter((entry) => waiting.delete(entry)));
  }

  /** A few at a time, so as not to hold up the typing. @param {number} start */
  function indexFrom(start) {
    addToIndex(entries.slice(start, start + AT_ONCE));
    if (waiting.size) return void setTimeout(indexFrom, 0, start + AT_ONCE);
    terms = [...new Set(vocabulary.values())];
    whenIndexed();
  }
  setTimeout(indexFrom, 0, 0);

  /**
   * The best match for one word in each entry: the word itself, another form of it, or a longer word that holds it.
   * @param {string} term
   */
  function matchesOf(term) {
    /** @type {Map<number, Match>} */
    const best = new Map();
    /** @param {string} asked @param {number} weight @param {object} options */
    const add = (asked, weight, options = {}) => {
      for (const match of /** @type {Match[]} */ (index.search(asked, options))) {
        const known = best.get(match.id) ?? { id: match.id, score: 0, terms: [] };
        best.set(match.id, {
          id: match.id,
          score: Math.max(known.score, match.score * weight),
          terms: [...known.terms, ...match.terms],
        });
      }
    };
    const isNumber = /^\d+$/.test(term);
    add(term, 1, { prefix: term.length > 1 && !isNumber });
    const stems = stemsOf(term, language);
    for (const stem of stems) add(stem, stem.length > 3 ? 0.8 : 0.5, { prefix: true });
    for (const form of irregularFormsOf(term, language)) add(form, 0.5);
    if (isNumber || term.length < SHORTEST_TYPO) return best;
    const isKnown = best.size > 0;
    for (const compound of terms.filter((each) => each.indexOf(term) > 1).slice(0, MOST_WORDS)) add(compound, 0.15);
    if (isKnown) return best;
    // A typo: two letters swapped, or else one wrong, missing or added.
    for (let at = 1; at < term.length; at++)
      add(term.slice(0, at - 1) + term[at] + term[at - 1] + term.slice(at + 1), 0.7);
    add(term, 1, { fuzzy: term.length > 7 ? 2 : 1 });
    const corrected = [...new Set([...best.values()].flatMap((match) => match.terms))].slice(0, MOST_WORDS);
    for (const stem of corrected.flatMap((each) => stemsOf(each, language))) add(stem, 0.4, { prefix: true });
    if (best.size) return best;
    // A typo in a word that the site has only in another form.
    for (const pattern of [term, ...stems].filter((each) => each.length >= SHORTEST_MISTYPED_STEM).map(mistyped)) {
      for (const meant of terms.filter((each) => pattern.test(each)).slice(0, MOST_WORDS)) add(meant, 0.5);
    }
    return best;
  }

  /** Two of the site's words that were typed as one, such as "hitpoints". @param {string} term */
  function parted(term) {
    const forms = [term, ...stemsOf(term, language)];
    if (terms.some((each) => forms.some((form) => each.startsWith(form)))) return [term];
    const firsts = terms.filter((each) => each.length > 2 && term.length - each.length > 2 && term.startsWith(each));
    const first = firsts.find((each) => terms.includes(term.slice(each.length)));
    return first ? [first, term.slice(first.length)] : [term];
  }

  /** @param {string} question @returns {Hit[]} */
  return function find(question) {
    if (waiting.size) addToIndex(likeliest(waiting, question));
    const asked = askedWordsOf(question).slice(0, MOST_WORDS).map(termOf).flatMap(parted);
    /** @type {Map<number, Hit & { share: number }>} */
    const hits = new Map();
    let whole = 0;
    for (const matches of subjectOf(asked)
      .map(matchesOf)
      .filter((each) => each.size)) {
      const rarity = Math.log(1 + entries.length / matches.size);
      whole += rarity;
      for (const { id, score, terms } of matches.values()) {
        const hit = hits.get(id) ?? { entry: entries[id], score: 0, share: 0, terms: new Set() };
        hit.score += score * (hit.entry.cells ? 0.7 : 1); // A rule comes before a row that only names it.
        hit.share += rarity;
        for (const term of terms) hit.terms.add(term);
        hits.set(id, hit);
      }
    }
    // An entry counts for more, the more of the question's rarer words it has.
    for (const hit of hits.values()) hit.score *= (hit.share / whole) ** 2;
    const ranked = [...hits.values()].sort(byScore);
    for (const hit of ranked.slice(0, REREAD)) hit.score *= phraseBonus(hit.entry, asked.join(" "));
    return ranked.sort(byScore);
  };
}

/** @param {Omit<Hit, "terms">} first @param {Omit<Hit, "terms">} second */
const byScore = (first, second) => second.score - first.score || first.entry.id - second.entry.id;

/** @param {Entry} entry @param {string} phrase */
function phraseBonus(entry, phrase) {
  const spelt = (/** @type {string} */ text) => wordsOf(text).map(termOf).join(" ");
  if ([entry.heading, ...entry.keywords.split(",")].some((name) => spelt(name) === phrase)) return 3;
  return phrase.includes(" ") && ` ${spelt(`${entry.heading} ${entry.words}`)} `.includes(` ${phrase} `) ? 2 : 1;
}
