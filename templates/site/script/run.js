// @ts-nocheck
// One run of a procedure, kept as the answers given so far. Everything else comes from replaying them.
import { sum, within } from "./dice.js";
import { chanceAnswer, graphIn, Walk } from "./walk.js";

const cardAnswers = (deck, number, start) =>
  deck.cards[number - 1][start].map((answer) =>
    Array.isArray(answer) ? { cells: answer[0].map((index) => deck.texts[index]), followUps: answer[1] } : answer,
  );

// A printed card as it stands, with every check taken as passed.
export function readCard(procedure, region, deck, number, start) {
  const answers = cardAnswers(deck, number, start);
  const answer = (question) => question.kind === "check" || answers.shift();
  return new Walk(region, true).finish(graphIn(procedure.graphs, region), start, answer);
}

// `source` is "dice", "every" or the number of a deck. `card` is set once one is drawn.
export const newRun = (entry, region, source, modifier) => ({
  entry,
  region,
  source,
  modifier,
  card: 0,
  moves: [],
  ticks: [],
});
export const usesDeck = (source) => /^\d/.test(source);

// Gives the tries and the reading so far, and the next question unless the run is over.
export function replay(procedure, run) {
  const entry = procedure.entries[run.entry];
  const walk = new Walk(run.region, usesDeck(run.source));
  const tries = [];

  function* whole() {
    while (entry.die && !tries.at(-1)?.found) {
      const modifier = tries.length ? 0 : run.modifier;
      const natural = yield { kind: "try", name: entry.name, die: entry.die, modifier, again: tries.length > 0 };
      tries.push({ natural, modifier, found: within(entry.succeeds, natural + modifier) });
    }
    yield* walk.run(graphIn(procedure.graphs, run.region), entry.start);
  }

  const questions = whole();
  let next = questions.next();
  for (const answer of run.moves.flatMap((move) => move.answers)) next = questions.next(answer);
  if (!next.done) walk.settle(walk.reading);
  return { entry, tries, reading: walk.reading, question: next.done ? null : next.value };
}

// Whether the referee answers this question, rather than chance or the card.
function isAsked({ kind }, run) {
  return kind === "roll" ? run.source === "every" : ["try", "step", "check"].includes(kind);
}

// Answers the open question, and all that follow it until the referee is needed again.
export function makeMove(procedure, run, given, deck) {
  let { entry, question } = replay(procedure, run);
  const move = { onCard: usesDeck(run.source) && question.kind === "step", answers: [] };
  const used = sum(run.moves.filter((earlier) => earlier.onCard).map((earlier) => earlier.answers.length));
  const printed = move.onCard ? cardAnswers(deck, run.card, entry.start).slice(used) : [];
  run.moves.push(move);
  do {
    move.answers.push(move.onCard ? printed.shift() : ((move.answers.length ? null : given) ?? chanceAnswer(question)));
    question = replay(procedure, run).question;
  } while (question && !isAsked(question, run));
}
