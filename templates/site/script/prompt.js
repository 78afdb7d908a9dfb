// The referee's side of a run: the open question, and the buttons that answer it.

import { candidates } from "./deeds.js";
import { signed } from "./dice.js";
import { $, el } from "./dom.js";
import { nameOf, sizeOf, stepped } from "./party.js";
import { replay } from "./run.js";
import { fromHtml, viewResult } from "./view.js";
import { t } from "./words.js";

/**
 * @import { Die } from "./library.js"
 * @import { Procedure, Replay, Run } from "./run.js"
 * @import { Question } from "./walk.js"
 * @typedef {{ title: string, detail?: string, isLast?: boolean, isOff?: boolean, pick: () => void }} Option
 * @typedef {object} Prompt
 * @property {string} words
 * @property {string} [go] What the main button says, if there is one.
 * @property {boolean} [isEnd]
 * @property {boolean} [canFail]
 * @property {Die} [die] Whose roll may be typed.
 * @property {boolean} [takesModifier]
 * @property {Option[]} [options]
 */

const MOST_PREVIEWS = 40;

/** @type {HTMLFormElement} */
export const form = $(".prompt");

/** @param {Replay} now @returns {Prompt} */
export function endPrompt({ lines, ended }) {
  const results = viewResult({ lines })
    .filter(({ layout }) => !layout.again && layout.kind !== "entry")
    .map(({ title }) => title)
    .join(" · ");
  return {
    words: ended === "failed" ? t("It ends here: {results}", { results }) : t("Done: {results}", { results }),
    go: t("Start again"),
    isEnd: true,
  };
}

/** @param {Question} question */
function rollName({ name, again, modifier = 0 }) {
  const values = { name, modifier: `${modifier > 0 ? "+" : ""}${signed(modifier)}` };
  if (modifier) return again ? t("{name} again at {modifier}", values) : t("{name} at {modifier}", values);
  return again ? t("{name} again", values) : name;
}

/**
 * Each row, with what it would say if it were chosen now.
 * @param {Procedure} procedure @param {Run} run @param {Replay} now @param {Question} question
 * @param {(row: number) => void} choose
 * @returns {Prompt}
 */
export function choicePrompt(procedure, run, now, { name, options: titles = [] }, choose) {
  const place = now.lines.filter(({ layout }) => layout.kind !== "mark").length;
  const views = (titles.length <= MOST_PREVIEWS ? titles : []).map((_, index) => {
    const view = viewResult(replay(procedure, { ...run, answers: [...run.answers, index + 1] }))[place];
    return view?.layout.name === name ? view : undefined;
  });
  const effects = views.map((view) => view?.layout.sentences?.filter(({ reminds }) => !reminds) ?? []);
  /** An effect that every row has is no reason to choose one, and nor is a jump where all jump. */
  const isCommon = (/** @type {{ text: string, doneBy?: string }} */ one) =>
    effects.every((row) => row.some(({ text, doneBy }) => text === one.text || (doneBy && one.doneBy)));
  /** @param {number} index */
  const preview = (index) => {
    const own = (effects[index] ?? []).filter((each) => !isCommon(each)).map(({ text }) => text);
    return [views[index]?.summary(false), fromHtml(own.join(" ")).textContent].filter(Boolean).join(" · ");
  };
  const options = titles.map((title, index) => ({
    title: String(title),
    detail: preview(index),
    isLast: run.lastChoices[name] === index + 1,
    pick: () => choose(index + 1),
  }));
  return { words: t("Choose: {name}", { name }), options };
}

/**
 * @param {Replay} now @param {Question} question
 * @param {ReturnType<typeof import("./piles.js").cardMove>} card
 * @param {boolean} isPileEmpty
 * @returns {Prompt}
 */
export function questionPrompt(now, question, card, isPileEmpty) {
  const { kind, die } = question;
  if (kind === "check")
    return { words: t("Player’s check: {check}.", { check: question.name }), go: t("Pass"), canFail: true };
  const roll = rollName(question);
  const words = t("Next: {roll}.", { roll });
  if (card === "reveal") return { words, go: t("Reveal") };
  if (card === "draw" && isPileEmpty)
    return { words: t("Every card has been drawn. Next: {roll}.", { roll }), go: t("Reshuffle and draw") };
  if (card === "draw") return { words, go: t("Draw a card") };
  const rolling = {
    words,
    go: die ? t("Roll {die}", { die: die.label }) : t("Roll"),
    die,
    takesModifier: Boolean(question.modifiedBy) && kind !== "roll",
  };
  if (card) return { ...rolling, words: t("Next: {roll}. A new card cannot start here, so roll it.", { roll }) };
  if (kind !== "try") return rolling;
  return { ...rolling, words: t("{roll}: {chance}.", { roll, chance: fromHtml(now.entry.hint).textContent ?? "" }) };
}

/**
 * @param {import("./state.js").State} state @param {Run} run @param {import("./deeds.js").Deed} deed
 * @param {(ids: string[]) => void} pick
 * @returns {Prompt}
 */
export function deedPrompt(state, run, deed, pick) {
  const { die, party, movable } = candidates(state, run, deed);
  /** @param {string} title @param {import("./party.js").Member[]} members @returns {Option} */
  const option = (title, members) => ({
    title,
    pick: () => pick(members.map(({ id }) => id)),
  });
  const each = party.map((member) => {
    const [before, after] = [sizeOf(die, member.size).label, stepped(member, die, deed.amount ?? 0).label];
    const isOff = !movable.includes(member);
    return {
      ...option(nameOf(member), [member]),
      isOff,
      detail: isOff ? t("Stays {before}", { before }) : `${before} → ${after}`,
    };
  });
  const options = [...(deed.holders || !party.length ? each : [option(t("Everyone"), party)]), option(t("Nobody"), [])];
  const deedWords = deed.content.textContent ?? "";
  const words = party.length
    ? t("{deed} Whose?", { deed: deedWords })
    : t("{deed} Add the party on this page to step it here.", { deed: deedWords });
  return { words, options };
}

/** @param {Option} option */
function optionButton({ title, detail, isLast, isOff, pick }) {
  const attributes = { type: "button", onclick: pick, "aria-disabled": Boolean(isOff) && "true" };
  return el(
    "button",
    attributes,
    el("strong", {}, title),
    " ",
    detail && el("span", {}, detail),
    isLast && el("small", {}, t("Last time")),
  );
}

/** @type {Prompt} */
let shown = { words: "" };

/** A typed roll is never thrown away: the main button takes it. */
function labelMainButton() {
  const roll = shown.die ? form.typed.value.trim() : "";
  form.go.textContent = roll ? t("Use {roll}", { roll }) : shown.go;
}
form.typed.oninput = labelMainButton;

/** @param {Prompt} prompt */
export function showPrompt(prompt) {
  shown = prompt;
  $(".question").textContent = prompt.words;
  $(".question").classList.toggle("ended", Boolean(prompt.isEnd));
  $(".answers", form).hidden = !prompt.go;
  form.fail.hidden = !prompt.canFail;
  form.typed.hidden = !prompt.die;
  form.typed.inputMode = (prompt.die?.totals[0][0] ?? 0) < 0 ? "text" : "numeric";
  form.modifier.hidden = !prompt.takesModifier;
  $(".options").replaceChildren(...(prompt.options ?? []).map(optionButton));
  labelMainButton();
}

export function clearTyping() {
  form.typed.value = "";
  form.modifier.value = "";
  $(".fault", form).textContent = "";
  labelMainButton();
}
