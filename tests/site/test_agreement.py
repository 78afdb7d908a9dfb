"""Fed the same dice, the script and Python give the same reading."""

import json
from itertools import product

import pytest

from generator.check.report import load
from generator.play.chance import Chance
from generator.play.decks import deal_deck
from generator.play.graph import procedure_graph
from generator.play.roll import Roller
from tests.site.browsing import build_site
from tests.support import edited_kit, write_files

# Runs each case as the page does, one move at a time, or reads it from a card.
PLAY = """async (cases) => {
  const { load, loadRolls, valueWords, valueHtml, visitTitle, newRun, replay, makeMove, readCard } = Object.assign(
    {}, ...["load", "library", "reading", "run"].map(rollpress.require),
  );
  const procedure = await load(document.querySelector(".runner").dataset.procedure);
  await loadRolls(procedure.needs);
  const words = (value) => valueWords({ pieces: [valueHtml(value).replaceAll('class="working"', "")] });
  const record = (reading) => ({
    visits: reading.visits.map((visit) => [
      visit.table.ref, visit.natural, visit.modifier, visit.edge.row, visitTitle(visit),
      visit.values.map(words), visit.followUps.map(record), Boolean(visit.cutShort),
    ]),
    ends: [reading.stopped, reading.failed, reading.marks, reading.advances, reading.nextTry],
  });
  const readings = [];
  for (const { region, start, answers, card } of JSON.parse(cases)) {
    const entry = procedure.entries.findIndex((each) => !each.die && each.start === start);
    const run = newRun(entry, region, card ? "0" : "dice", 0);
    if (card) {
      const deck = await load(new Map(procedure.decks[0].paths).get(region));
      run.card = card;
      while (replay(procedure, run).question) makeMove(procedure, run, null, deck);
      readings.push(record(readCard(procedure, region, deck, card, start)));
    } else {
      run.moves.push({ answers });
    }
    const { reading, question } = replay(procedure, run);
    readings.push(question ?? record(reading));
  }
  return JSON.stringify(readings);
}"""

NESTED = """# Trip

**Rolls in order:** [Road](#road), [Camp](#camp)

## Road

| 2d6  | Road                            | Then                                     |
|------|---------------------------------|------------------------------------------|
| 2-4  | Roll twice, ignoring this row   |                                          |
| 5-7  | Roll on [Finds](#finds)         | Camp +2; check "Ride" or stop            |
| 8-10 | 1d4x10 paces, then 4dF more     | Camp -1; advance Miles; roll again       |
| 11+  | Ford                            | check "Swim" or stop; check "Dry" or stop |

## Camp

| d66   | Camp   |
|-------|--------|
| 11-36 | Damp   |
| 41-66 | Snug   |

## Finds

| d4  | Find                |
|-----|---------------------|
| 1-3 | Roll three times    |
| 4   | 2d6kh1 nails        |
"""


class Recorder(Chance):
    """Keeps every answer in the order it was asked for. The given rolls come first on the steps' own tables."""

    def __init__(self, seed, graph, naturals, passing):
        super().__init__(seed)
        self.answers = []
        self._dice, self._graph, self._naturals, self._passing = Chance(seed), graph, list(naturals), passing

    def _noted(self, answer):
        self.answers.append(answer)
        return answer

    def fork(self, *labels):
        return self

    def below(self, limit):
        return self._noted(self._dice.below(limit))

    def roll(self, dice):
        return self._noted(self._dice.roll(dice))

    def natural(self, step, attempt):
        return self._noted(self._naturals.pop(0)) if self._naturals else self.roll(self._graph.tables[step].dice)

    def passes(self, check):
        return self._noted(self._passing)


def record(reading):
    visits = [
        [v.table.ref, v.natural, v.modifier, v.edge.row, v.title, [value.text().plain for value in v.values],
         list(map(record, v.follow_ups)), v.cut_short]
        for v in reading.visits
    ]  # fmt: skip
    ends = [reading.stopped, reading.failed, list(reading.marks), list(reading.advances), reading.next_try]
    return {"visits": visits, "ends": ends}


def paths(graph, at, re_rolls=2):
    """The rolls for every way through the graph. They alternate between the two ends of each range."""
    for edge in graph.nodes[at].edges:
        if not edge.again or re_rolls:
            onward = [()] if edge.to is None else paths(graph, edge.to, re_rolls - edge.again)
            yield from (((edge.low, edge.high)[number % 2], *rest) for number, rest in enumerate(onward, at))


def every_path(kit):
    procedure = kit.procedures[0]
    for region in (None, *kit.regions.values()):
        graph, roller = procedure_graph(kit, procedure, region), Roller(kit, region)
        for (start, at), passing in product(graph.starts.items(), (True, False)):
            for number, naturals in enumerate(paths(graph, at)):
                chance = Recorder(str(number), graph, naturals, passing)
                reading = roller.read(graph, start, chance, chance.natural, chance.passes)
                if passing or reading.failed:
                    yield {"region": region.id if region else "", "start": start, "answers": chance.answers}, reading


def every_card(kit):
    for region in (None, *kit.regions.values()):
        for card in deal_deck(kit, kit.settings.deck[0], region).cards:
            for start, reading in card.readings.items():
                yield {"region": region.id if region else "", "start": start, "card": card.number}, reading


def disagreements(page, pairs):
    pairs = list(pairs)
    played = json.loads(page.evaluate(PLAY, json.dumps([case for case, _ in pairs])))
    wanted = [(case, record(reading)) for case, reading in pairs for _ in range(1 + ("card" in case))]
    return [(case, python, script) for (case, python), script in zip(wanted, played, strict=True) if python != script]


def test_every_path_of_the_hunt(visit, kit, site):
    pairs = list(every_path(kit))
    assert len(pairs) > 5000
    assert disagreements(visit(site / "run-hunt.html"), pairs)[:1] == []


def test_every_printed_card(visit, kit, hosted):
    assert disagreements(visit(hosted + "run-hunt.html"), every_card(kit))[:1] == []


@pytest.mark.parametrize("cases", [every_path, every_card])
def test_nested_rolls_and_the_limit_on_them(visit, tmp_path, cases):
    source = write_files(tmp_path / "source", {"trip.md": NESTED})
    pairs = list(cases(load(source).usable_kit(strict=False)))
    assert "true]" in json.dumps([record(reading)["visits"] for _, reading in pairs])  # Some were cut short.
    assert disagreements(visit(build_site(source, tmp_path / "site") / "run-trip.html"), pairs)[:1] == []


def test_a_changed_number_is_a_disagreement(visit, kit, tmp_path):
    source = edited_kit(tmp_path / "kit", ("hunt.md", "Disposition -2", "Disposition -3"))
    assert disagreements(visit(build_site(source, tmp_path / "site") / "run-hunt.html"), every_card(kit))
