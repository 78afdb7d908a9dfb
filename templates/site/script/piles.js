// The decks in play. A pile's order is fixed when it is shuffled, so a draw that is undone gives the same card again.
import { below } from "./dice.js";
import { load } from "./load.js";
import { note, readState } from "./state.js";

/**
 * @import { Deck, Procedure, Replay, Run } from "./run.js"
 * @import { Pile, State } from "./state.js"
 */

/** @type {Map<string, Deck>} By path, once loaded. */
export const decks = new Map();

/**
 * Nothing, if the results come from dice.
 * @param {Procedure} procedure
 * @param {string} source
 * @param {string} region
 */
export const deckPath = (procedure, source, region) =>
  new Map(procedure.decks[Number(source)]?.paths).get(region) ?? "";

/** @param {string} path */
export async function loadDeck(path) {
  /** @type {Deck} */
  const deck = await load(path);
  decks.set(path, deck);
  return deck;
}

/** @param {Deck} deck */
const editionOf = ({ seed, edition, cards }) => `${seed} ${edition} ${cards.length}`;

/** @param {Deck} deck @returns {Pile} */
export function shuffled(deck) {
  /** @type {number[]} */
  const order = [];
  for (let number = 1; number <= deck.cards.length; number++) order.splice(below(number), 0, number);
  return { edition: editionOf(deck), order, drawn: [] };
}

/**
 * The pile as it lies, or a fresh one if the deck has changed.
 * @param {State} state
 * @param {string} path
 * @param {Deck} deck
 */
export function pileOf(state, path, deck) {
  const pile = state.piles[path];
  if (pile?.edition === editionOf(deck)) return pile;
  return { ...shuffled(deck), drawn: pile?.edition === "" ? pile.drawn : [] }; // An upgraded pile has no edition yet.
}

/**
 * Fixes a fresh pile's order before its first draw, where Undo does not reach.
 * @param {string} path
 * @param {Deck} deck
 */
export function layPile(path, deck) {
  if (readState().piles[path]?.edition === editionOf(deck)) return;
  note((state) => {
    state.piles[path] = pileOf(state, path, deck);
  });
}

/** @param {Pile} pile */
export const cardsLeft = ({ order, drawn }) => order.filter((number) => !drawn.includes(number));

/**
 * The step from which a new card would be read now. A card can be read only from where the procedure starts.
 * @param {Procedure} procedure @param {Replay} now
 */
export function startOfCard({ starts }, { question, entry, isAtStart }) {
  if (isAtStart) return entry.start;
  return question?.again ? undefined : starts.find(([start]) => start === question?.step)?.[0];
}

/**
 * What the chosen deck does for the open question.
 * @param {Procedure} procedure @param {Run} run @param {Replay} now @param {string} path
 * @returns {"reveal" | "draw" | "cannot" | ""}
 */
export function cardMove(procedure, run, now, path) {
  if (!path || !now.question || now.question.kind === "try" || now.question.kind === "check") return "";
  if (run.hand?.path === path) return "reveal";
  return startOfCard(procedure, now) === undefined ? "cannot" : "draw";
}

/** @param {Run} run @param {string} path @param {Deck} deck @param {number} number @param {number} step */
export function takeCard(run, path, deck, number, step) {
  run.hand = { path, answers: [...deck.cards[number - 1][step]] };
  run.cards.push({ number, size: deck.cards.length, seed: deck.seed, edition: deck.edition });
}
