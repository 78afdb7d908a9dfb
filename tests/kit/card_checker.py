"""Works a card out again from its printed rolls. It knows the hunt from facts.json, and nothing of the dealer."""

import re
from itertools import accumulate

from tests.support import FACTS

GRADES = list(FACTS["quality"])
COLD, OLD_SPOOR, KILL, DEN, OMEN = 1, 2, 4, 5, 7
BEAR, WRONG = 8, 10


def row_of(ranges, roll):
    (row,) = [number for number, (low, high) in enumerate(ranges, 1) if low <= roll <= high]
    return row


def quarry_ranges(region):
    faces = FACTS["regions"][region]["d100_faces"] if region else [1] * 10
    return [(top - count + 1, top) for top, count in zip(accumulate(faces), faces, strict=True)]


def possible(dice):
    count, sides, bonus = re.fullmatch(r"(\d+)(?:d(\d+))?(?:\+(\d+))?", dice).groups()
    return range(int(count) + int(bonus or 0), int(count) * int(sides or 1) + int(bonus or 0) + 1)


def check_card(card, region):
    sign, *quarry, disposition = card["steps"]
    assert [step["table"] for step in card["steps"]] == ["sign", *["quarry"] * len(quarry), "disposition"]
    assert sign["row"] == row_of(FACTS["sign"], sign["roll"])
    assert disposition["row"] == row_of(FACTS["disposition"], disposition["roll"])
    rows = [row_of(quarry_ranges(region), step["roll"]) for step in quarry]
    assert rows == [step["row"] for step in quarry]
    assert set(rows[:-1]) <= {WRONG} and rows[-1] != WRONG

    met, found = card["readings"]["quarry"], card["readings"]["sign"]
    check_reading(met, {}, rows[-1], disposition["roll"], len(rows) > 1)
    animal = FACTS["quarry"][rows[-1] - 1]
    lowest, highest = map(GRADES.index, animal["quality"] or (GRADES[0], GRADES[-1]))
    grade = GRADES.index(met["values"]["quality"])
    assert lowest <= grade <= highest

    assert bool(found["checks"]) == (sign["row"] == OLD_SPOOR)
    if sign["row"] == COLD:
        assert (found["stopped"], found["rows"], found["marks"], found["advances"]) == (True, {"sign": COLD}, [], [])
        return
    total = max(1, disposition["roll"] - 2 * (sign["row"] == KILL))
    check_reading(found, {"sign": sign["row"]}, rows[-1], total, len(rows) > 1 or sign["row"] == OMEN)
    assert found["values"]["quality"] == GRADES[min(len(GRADES) - 1, grade + (sign["row"] == DEN))]
    same = ("toughness", "hp", "food") + ("number",) * (found["marks"] == met["marks"])
    assert [found["values"][name] for name in same] == [met["values"][name] for name in same]


def check_reading(reading, before, row, disposition, wrong):
    animal, values = FACTS["quarry"][row - 1], reading["values"]
    assert not reading["stopped"]
    assert reading["rows"] == {**before, "quarry": row, "disposition": row_of(FACTS["disposition"], disposition)}
    assert (reading["marks"], reading["advances"]) == ((["wrong"], ["The Dreamer Stirs"]) if wrong else ([], []))
    assert (reading["results"]["disposition"] == "Holds its ground") == (row == BEAR and 5 <= disposition <= 8)
    assert values["animal"] == animal["name"]
    assert values.get("damage", 0) == animal["damage"]
    for stat in ("toughness", "hp"):
        assert animal[stat][0] <= values[stat] <= animal[stat][1]
    assert values["number"] in possible("1" if wrong else animal["number"])
    assert values["food"] in (possible(animal["food"]) if animal["food"] else ("little meat", "feeds a settlement"))
