"""Holds a kit to facts.json. Each check raises AssertionError, so that tests can also show it failing."""

import re
from fractions import Fraction
from itertools import islice

from generator.model.pages import Table, walk
from generator.play import usage
from generator.play.compiler import Program
from generator.play.odds import entry_chance, outcomes
from generator.play.regions import in_region
from tests.support import FACTS

GRADES = list(FACTS["quality"])


def ranges(kit, name):
    return [list(span) for span in kit.table_names.find(name).ranges]


def check_ranges(kit):
    assert ranges(kit, "sign") == FACTS["sign"]
    assert ranges(kit, "quarry") == [[animal["row"]] * 2 for animal in FACTS["quarry"]]
    assert ranges(kit, "disposition") == FACTS["disposition"]
    assert {row.title: list(row.ranges[0]) for row in kit.table_names.find("quality").rows} == FACTS["quality"]


def ends(text):
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    return [numbers[0], numbers[-1]]


def check_stats(kit):
    table = kit.table_names.find("quarry")
    for row, animal in zip(table.rows, FACTS["quarry"], strict=True):
        cells = {column.id: cell.plain for column, cell in zip(table.columns, row.cells, strict=True)}
        read = {"row": row.number, "name": cells["animal"]}
        if cells["toughness"]:
            food, grades = re.match(r"[\dd+]+\b", cells["food"]), cells["quality"].split("–")
            read |= {"toughness": ends(cells["toughness"]), "hp": ends(cells["hp"]), "number": cells["number"]}
            read |= {"damage": int(cells["damage"] or 0), "food": food and food[0]}
            read |= {"quality": [grades[0], grades[-1]] if grades[0] in GRADES else None}
        assert read == animal


def check_gathering(kit):
    for name in ("foraging", "hunting", "fishing"):
        (table,) = [block for block in walk(kit.section_names.find(name).blocks) if isinstance(block, Table)]
        assert {row.cells[0].plain: int(row.cells[1].plain) for row in table.rows} == FACTS["gathering"][name]
    depletion = kit.section_names.find("depletion").blocks[1].text.plain
    assert re.findall(r"DC\s\+(\d+)", depletion) == [str(FACTS["gathering"]["repeat_dc"])]
    raises = {row.effects[0].amount for row in kit.table_names.find("hex").counted_rows}
    assert raises == {FACTS["gathering"]["repeat_dc"]}


def check_regions(kit):
    table = kit.table_names.find("quarry")
    derived = {
        id: {
            "favours": list(region.odds[table.ref].favoured),
            "d100_faces": [high - low + 1 for low, high in in_region(table, region).ranges],
        }
        for id, region in kit.regions.items()
    }
    assert derived == FACTS["regions"]


def hunt_odds(kit, start, passing):
    program = Program(kit)
    found = outcomes(program, program.run_procedure(kit.procedure("hunt"), start), {}, passing)
    return {
        "no_game": sum(found.stopped.values()),
        "trail_lost": sum(found.failed.values()),
        "animal_met": found.finished,
        "wrong_beast_met": found.marks["wrong"],
        "charges_or_stalks": found.results["hunt.md#disposition", 1, ""],
    }


def check_hunt_odds(kit):
    def exact(written):
        return {name: Fraction(odds) for name, odds in written.items()}

    from_the_sign = FACTS["odds_from_the_sign"]
    assert hunt_odds(kit, 0, Fraction(1)) == exact(from_the_sign["tracking_check_passes_always"])
    assert hunt_odds(kit, 0, Fraction(3, 5)) == exact(from_the_sign["tracking_check_passes_3_in_5"])
    assert exact(FACTS["odds_from_an_encounter"]).items() <= hunt_odds(kit, 1, Fraction(1)).items()
    assert {e.id: entry_chance(e) for e in kit.procedure("hunt").entries if e.dice} == exact(FACTS["find"])


def check_ration_die(kit):
    die = kit.usage_die("ration die")
    lasts = {
        f"d{size}": {
            "mean_days": usage.mean_rolls(die, size),
            "median_days": usage.rolls_until(die, size),
            "fed_through_day_10": str(next(islice(usage.lasting(die, size), 9, None))),
        }
        for size in die.sizes
    }
    assert {"chain": list(die.sizes), "steps_down_on": list(die.shrinks_on), "lasts": lasts} == FACTS["rations"]
