// @ts-nocheck
// biome-ignore-all lint: not yet typed.
// Shows a run so far, its next question, and any card that is looked up.
import { signed } from "./dice.js";
import { $, $$, el } from "./dom.js";
import { counterValue } from "./ledger.js";
import { showLines } from "./reading.js";
import { readCard, usesDeck } from "./run.js";
import { deedsIn, viewResult } from "./view.js";

export const regionName = (id) => $$("[data-region]").find((button) => button.dataset.region === id)?.textContent;
const imprint = ({ cards, seed, edition }, number) =>
  `Card ${number} of ${cards.length} · seed ${seed} · edition ${edition}`;
const heading = (...words) => el("p", { class: "label" }, words.filter(Boolean).join(" · "));

export function showSheet(run, { entry, result, question }, deck) {
  const sheet = $(".sheet");
  const views = viewResult(result);
  const notes = [
    ...(question ? [] : deedsIn(views)).map(({ target: name }) => `${name} is now at ${counterValue(name)}.`),
    run.card && imprint(deck, run.card),
  ];
  sheet.dataset.tint = run.region;
  sheet.replaceChildren(
    heading(entry.name, regionName(run.region)),
    ...showLines(views, { withBoxes: true }),
    ...notes.filter(Boolean).map((note) => el("p", {}, note)),
  );
  $$(".boxes input", sheet).forEach((box, index) => (box.checked = run.ticks.includes(index)));
}

// The words of the prompt, and of its main button.
function wording(run, { entry, result, question }) {
  const outcome = viewResult(result)
    .filter((view) => !view.layout.again)
    .map((view) => view.title)
    .join(" · ");
  if (!question) return [`${result.ended ? "It ends here" : "Done"}: ${outcome}`, "Start again"];
  if (question.kind === "check") return [`Player’s check: ${question.name}.`, "Pass"];
  const modifier = question.modifier ? ` at ${question.modifier > 0 ? "+" : ""}${signed(question.modifier)}` : "";
  const next = `${question.name}${question.again ? " again" : ""}${modifier}`;
  if (question.kind === "try") return [`${next}: ${entry.hint}.`, `Roll ${question.die.label}`];
  if (usesDeck(run.source)) return [`Next: ${next}.`, run.card ? "Reveal" : "Draw a card"];
  return [`Next: ${next}.`, `Roll ${question.die.label}`];
}

export function showPrompt(run, now) {
  const [prompt, { question }] = [$(".prompt"), now];
  [$(".question").textContent, prompt.go.textContent] = wording(run, now);
  prompt.dataset.tint = run.region;
  prompt.fail.hidden = question?.kind !== "check";
  $(".typed").hidden = !question?.die || (usesDeck(run.source) && question.kind !== "try");
  prompt.typed.value = $(".fault").textContent = "";
  prompt.typed.inputMode = question?.die?.totals[0][0] < 0 ? "text" : "numeric";
}

export function showCard(procedure, region, deck, number, start) {
  const card = $(".card");
  card.dataset.tint = region;
  if (!deck.cards[number - 1]) {
    return card.replaceChildren(el("p", {}, `This deck has cards 1 to ${deck.cards.length}.`));
  }
  card.replaceChildren(
    heading(`Card ${number}`, regionName(region)),
    ...showLines(viewResult(readCard(procedure, region, deck, number, start)), { withBoxes: true }),
    el("p", {}, imprint(deck, number)),
  );
}
