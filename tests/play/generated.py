"""Seeded kits that use every effect, and their odds worked out from the rules' own description, with no graph."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import product

STEPS, SIDES = ("Dawn", "Noon", "Dusk"), ("Omen", "Loot")
DICE = {
    "d4": Counter(range(1, 5)),
    "2d3": Counter(map(sum, product(range(1, 4), repeat=2))),
    "d44": Counter(10 * tens + units for tens, units in product(range(1, 5), repeat=2)),
}


@dataclass
class Row:
    faces: list
    words: str
    draws: tuple = ()  # The tables that it rolls on, once for each roll.
    then: tuple = ()  # Each effect as written, with its kind and arguments.


def generate(seed):
    """Each table's die and rows."""
    luck, tables = random.Random(seed), {}
    for name in reversed((*STEPS, *SIDES)):
        die = luck.choice(list(DICE))
        faces = sorted(DICE[die])
        cuts = [0, *sorted(luck.sample(range(1, len(faces)), 2)), len(faces)]
        rows = [Row(faces[cuts[n] : cuts[n + 1]], f"{name.lower()}{'abc'[n]}") for n in range(3)]
        for number, row in enumerate(rows):
            _dress(luck, name, row, tables, may_loop=number == 1 and len(row.faces) * 2 <= len(faces))
        tables[name] = die, rows
    return tables


def _dress(luck, name, row, tables, may_loop):
    later = STEPS[STEPS.index(name) + 1 :] if name in STEPS else ()
    wordings = [("", ()), (" with 1d6 coins", ())]
    for side in SIDES[SIDES.index(name) + 1 :] if name in SIDES else SIDES:
        wordings += [
            (f" and a [{side}]", (side,)),
            (f" of [{side}] or [{side}]", (side, side)),
            (f". Roll on [{side}](#{side.lower()})", (side,)),
            (f". Roll twice on [{side}](#{side.lower()})", (side, side)),
        ]
    words, row.draws = luck.choice(wordings if name != "Loot" else wordings[:2])
    row.words += words
    effects = [("stop", "stop"), ('check "Nerve" or stop', "check"), ("mark Odd", "mark"), ("add 1d4 to Dread", "")]
    for step in later:
        amount, replaced = luck.choice((-2, -1, 1, 2)), tables[step][1][0]
        effects += [(f"{step} {amount:+d}", "modify", step, amount)] * 2 + [(f"go to {step}", "go", step)]
        effects.append((f'{step} {replaced.faces[0]}-{replaced.faces[-1]} becomes "Changed"', "replace", step))
    row.then = tuple(dict.fromkeys(luck.sample(effects, luck.choice((0, 1, 1, 2))))) if name != "Loot" else ()
    if may_loop and luck.random() < 0.6 and not any(effect[1] == "stop" for effect in row.then):
        row.then += (("roll again", "again"),)


def markdown(tables):
    text = "# Day\n\nRolls in order: Dawn, Noon, Dusk\n\n# Odd\n\nAll is odd.\n\nThen: advance Dread\n\n"
    for name, (die, rows) in tables.items():
        text += f"# {name}\n\n| {die} | What | Then |\n|-|-|-|\n"
        for row in rows:
            text += f"| {row.faces[0]}-{row.faces[-1]} | {row.words} | {'; '.join(each[0] for each in row.then)} |\n"
        text += "\n"
    return text


class Reckoner:
    """Pushes probability through the tables until what is left in loops is too small to matter."""

    def __init__(self, tables, passing):
        self.tables, self.passing = tables, passing
        self.expected = defaultdict(float)  # By table and row.
        self.ends = defaultdict(float)
        waiting = {name: defaultdict(float) for name in (*STEPS, "")}
        waiting["Dawn"][frozenset()] = 1
        for name, following in zip(STEPS, (*STEPS[1:], ""), strict=True):
            for state, odds in self._roll(name, waiting[name]).items():
                facts = dict(state)
                if "ended" in facts:
                    self.ends[facts["ended"]] += odds
                else:
                    step = facts.pop("go", following)
                    waiting[step][frozenset(facts.items())] += odds
        self.ends["finished"] = sum(waiting[""].values())
        self.ends["odd"] = sum(odds for state, odds in waiting[""].items() if ("mark", True) in state)

    def _roll(self, name, states):
        (die, rows), done = self.tables[name], defaultdict(float)
        faces = sorted(DICE[die])
        while sum(states.values()) > 1e-9:
            before, states = states, defaultdict(float)
            for (state, odds), (face, ways) in product(before.items(), DICE[die].items()):
                place = faces.index(face) + dict(state).get(("modify", name), 0)
                total = faces[max(0, min(len(faces) - 1, place))]
                ((number, row),) = [(n, row) for n, row in enumerate(rows, 1) if total in row.faces]
                share = odds * ways / DICE[die].total()
                self.expected[name.lower(), number] += share
                if number == 1 and ("replace", name) in dict(state):
                    done[state] += share
                    continue
                kinds = [effect[1] for effect in row.then]
                for after, part in self._row(row, state, share).items():
                    ends = "ended" in dict(after) and (row.draws or ("check" in kinds and ("ended", "failed") in after))
                    (states if "again" in kinds and not ends else done)[after] += part
        return done

    def _row(self, row, state, odds):
        facts = dict(state)
        for _, kind, *given in row.then:
            if kind == "modify":
                facts["modify", given[0]] = max(-60, min(60, facts.get(("modify", given[0]), 0) + given[1]))
            facts |= {"stop": {"ended": "stopped"}, "mark": {"mark": True}}.get(kind, {})
            facts |= {"go": given[0]} if kind == "go" else {("replace", given[0]): True} if kind == "replace" else {}
        states = {frozenset(facts.items()): odds}
        for table in row.draws:
            states = self._roll(table, states)
        if not any(effect[1] == "check" for effect in row.then):
            return states
        checked = defaultdict(float)
        for state, share in states.items():
            checked[state] += share * self.passing
            checked[frozenset((dict(state) | {"ended": "failed"}).items())] += share * (1 - self.passing)
        return checked
