// Looks a printed card up by its number. It moves nothing, and makes no check.
import { regionName } from "./account.js";
import { $, el } from "./dom.js";
import { deckPath, loadDeck } from "./piles.js";
import { showLines } from "./reading.js";
import { readCard } from "./run.js";
import { heading, imprint } from "./sheet.js";
import { viewResult } from "./view.js";
import { t } from "./words.js";

/** @param {import("./run.js").Procedure} procedure @param {() => import("./play.js").Table} table */
export function wakeLookup(procedure, table) {
  /** @type {HTMLFormElement} */
  const form = $(".lookup");
  const card = $(".card");

  async function lookUp() {
    const { region, path, column } = table();
    const place = { region, column: path ? column : procedure.decks[0].column };
    if (!form.number.value) return;
    const deck = await loadDeck(path || deckPath(procedure, "0", region));
    const [number, size] = [form.number.valueAsNumber, deck.cards.length];
    card.dataset.tint = region;
    if (!deck.cards[number - 1])
      return card.replaceChildren(el("p", {}, t("This deck has cards 1 to {size}.", { size })));
    card.replaceChildren(
      heading(t("Card {number}", { number }), regionName(region)),
      ...showLines(viewResult(readCard(procedure, place, deck, number, Number(form.start.value))), {
        withBoxes: true,
      }),
      el("p", {}, imprint({ number, size, seed: deck.seed, edition: deck.edition })),
    );
  }

  form.start.onchange = lookUp;
  $("[name=source]").addEventListener("change", lookUp);
  addEventListener("regionchange", lookUp);
  form.onsubmit = (event) => {
    event.preventDefault();
    lookUp().then(() => card.scrollIntoView({ block: "nearest" }));
  };
}
