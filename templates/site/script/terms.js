// Cuts text into the terms that a search compares, and finds the other forms that a word may take.
import { t } from "./words.js";

// Scripts that put no spaces between words are taken a letter at a time, and "DC12" is "DC 12".
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
const LETTER = `[[\\p{L}\\p{M}]--[${UNSPACED}]]`;
const WORD = new RegExp(`[${UNSPACED}]|${LETTER}{2,}(?=\\p{N})|[${LETTER}\\p{N}]+`, "gv");
const ASCII_WORD = /[a-z]{2,}(?=\d)|[a-z\d]+/gi;
const BEYOND_ASCII = /[\u00c0-\u1fff\u2c00-\uffff]/;

/** @type {[RegExp, string][]} */
const ENGLISH_ENDINGS = [
  [/ves$/, "f"],
  [/ives$/, "ife"],
  [/fe?s?$/, "ves"],
  [/(ies|ied|ily)$/, "y"],
  [/y$/, "ie"],
  [/(.)\1(ing|ed|er)$/, "$1"],
  [/(ation|ion|ment|ness|ing|ers?|ed|es|ly|e|y)$/, ""],
  [/s$/, ""],
];

// Those forms that no ending gives, of words that rules often use.
const ENGLISH_FAMILIES = [
  "die dice, man men, woman women, child children, person people, foot feet, tooth teeth, mouse mice, goose geese",
  "die dying dead death, eat ate, drink drank drunk, sleep slept asleep, run ran, flee fled, fly flew flown, fall fell",
  "fight fought, catch caught, buy bought, sell sold, pay paid, steal stole, hide hid, ride rode, swim swam",
  "shoot shot, throw threw, break broke, freeze froze, lose lost, find found, wear wore worn, bite bit, feed fed",
].flatMap((families) => families.split(", ").map((family) => family.split(" ")));

// The words that make a question of the others. On a small site they are rare enough to pass for its subject.
const ASKING = [
  t("a an the i me my we you it is are am be do does can could should to of in on at for with and or s"),
  t("if how what when where which who why go get happen happens work works mean means"),
  t("this that there much many about from have has will"),
].flatMap((words) => words.split(" "));

/** The terms that say what a question is about. @param {string[]} terms */
export function subjectOf(terms) {
  const telling = terms.filter((term) => !ASKING.some((word) => termOf(word) === term));
  return [...new Set(telling.length ? telling : terms)];
}

/** @param {string} text */
const wordPattern = (text) => (BEYOND_ASCII.test(text) ? WORD : ASCII_WORD);

/** @param {string} text */
export const wordsOf = (text) => text.match(wordPattern(text)) ?? [];

/** A question's words. "Don't" is "not", rather than "don" and "t". @param {string} question */
export const askedWordsOf = (question) => wordsOf(question.replace(/\b[a-z]+n['’]t\b/gi, "not"));

/** Each word with its place. @param {string} text */
export const placedWordsOf = (text) => [...text.matchAll(wordPattern(text))];

/** In lower case, without accents or vowel points. @param {string} word */
export function termOf(word) {
  const lower = word.toLowerCase();
  if (!BEYOND_ASCII.test(lower)) return lower;
  const bare = lower.normalize("NFKD").replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g, "");
  return bare.normalize().replaceAll("ß", "ss");
}

/**
 * What the other forms of a term start with. In a language other than English, that is all but its last letters.
 * @param {string} term
 * @param {string} language
 */
export function stemsOf(term, language) {
  if (/\d/.test(term)) return [];
  const isEnglish = language.startsWith("en") && /^[a-z]+$/.test(term);
  const stems = isEnglish
    ? ENGLISH_ENDINGS.map(([ending, stem]) => term.replace(ending, stem))
    : [term.slice(0, Math.max(term.length > 4 ? 4 : 3, term.length - 2))];
  return [...new Set(stems)].filter((stem) => stem !== term && stem.length >= 3);
}

/** @param {string} term @param {string} language */
export function irregularFormsOf(term, language) {
  const families = language.startsWith("en") ? ENGLISH_FAMILIES.filter((family) => family.includes(term)) : [];
  return families.flat().filter((form) => form !== term);
}

/** Matches a term that starts with this stem, but for one letter wrong, missing, added or swapped. @param {string} stem */
export function mistyped(stem) {
  const slips = [...stem].flatMap((letter, at, letters) => {
    if (at === 0) return []; // Without its first letter, it is most often another word.
    const [before, after] = [letters.slice(0, at).join(""), letters.slice(at + 1)];
    const swapped = [after[0], letter, ...after.slice(1)].join("");
    return [`${before}.?${after.join("")}`, `${before}.${letter}${after.join("")}`, before + swapped];
  });
  return new RegExp(`^(?:${slips.join("|")})`, "u");
}
