import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from generator.resources import BUNDLED_KIT
from tests.cli.calling import call, call_json
from tests.play.rolling import section
from tests.support import FACTS, write_files


@pytest.mark.parametrize(
    ("dice", "faces", "count", "total"),
    [
        ("4d6kh3", range(1, 7), 4, lambda shown: sum(shown) - min(shown)),
        ("d66", range(1, 7), 2, lambda shown: 10 * shown[0] + shown[1]),
        ("4dF+1", (-1, 0, 1), 4, lambda shown: sum(shown) + 1),
    ],
)
def test_dice_odds_equal_a_count_of_every_throw(dice, faces, count, total):
    throws = [total(shown) for shown in product(faces, repeat=count)]
    report = call_json("odds", dice)
    assert Fraction(report["mean"]) == Fraction(sum(throws), len(throws))
    assert [(row["total"], Fraction(row["odds"]), Fraction(row["at_least"])) for row in report["totals"]] == [
        (value, Fraction(ways, len(throws)), Fraction(sum(throw >= value for throw in throws), len(throws)))
        for value, ways in sorted(Counter(throws).items())
    ]


def test_a_table_gives_each_rows_range_and_odds():
    report = call_json("odds", "sign", BUNDLED_KIT)
    assert report["dice"] == "1d10"
    assert [(row["row"], row["range"], row["odds"]) for row in report["rows"]] == [
        (number, [low, high], str(Fraction(high - low + 1, 10))) for number, (low, high) in enumerate(FACTS["sign"], 1)
    ]


def test_a_region_changes_the_odds_and_rerolls_are_solved():
    report = call_json("odds", "quarry", BUNDLED_KIT, "--region", "white-march")
    fox, wrong = report["rows"][4], report["rows"][9]
    assert (report["dice"], fox["odds"], fox["after_rerolls"], wrong["after_rerolls"]) == ("1d100", "1/5", "2/9", "0")


@pytest.mark.parametrize("chance", ["3/5", "60%", "0.6", "3-in-5"])
def test_a_check_is_given_as_a_chance(chance):
    report = call_json("odds", "hunt", BUNDLED_KIT, "--pass", chance)
    assert Fraction(report["finished"]) == Fraction(7, 10) + Fraction(2, 10) * Fraction(3, 5)
    assert [(each["result"], each["odds"]) for each in report["failed"]] == [("Old spoor", "2/25")]


def test_an_entrys_own_roll_is_included():
    report = call_json("odds", "hunt", BUNDLED_KIT, "--entry", "forage")
    assert report["begins"] == FACTS["find"]["forage"]
    assert Fraction(report["finished"]) == Fraction(1, 5) * Fraction(9, 10)


def test_a_usage_die_lasts_as_the_rules_say():
    found = {
        each["size"]: {
            "mean_days": int(each["mean"]),
            "median_days": each["median"],
            "fed_through_day_10": each["lasts"][9],
        }
        for each in call_json("odds", "ration-die", BUNDLED_KIT)["sizes"]
    }
    assert found == FACTS["rations"]["lasts"]


def test_bars_are_in_proportion_and_rare_is_not_shown_as_never():
    lines = {line.split()[0]: line for line in call("odds", "2d4").stdout.splitlines() if "/" in line}
    assert [lines[total].count("█") for total in "2345"] == [5, 10, 15, 20]
    assert lines["5"].endswith("25.0%  1/4")
    assert "<0.1%  1/7776" in call("odds", "5d6").stdout


def test_a_step_in_a_loop_has_expected_counts_and_not_percentages(tmp_path):
    text = "## Delve\n\nRolls in order: Hall, Room\n\n"
    text += section("Hall", "d2 | Hall | Then", "1 | Bend | go back to Hall", "2 | Door |")
    source = write_files(tmp_path, {"a.md": text + section("Room", "d2 | Room", "1 | Crypt", "2 | Well")})
    figures = re.findall(r"(\w+) +█+ +(\S+)", call("odds", "delve", source).stdout)
    assert figures[1:] == [("Bend", "1.000×"), ("Door", "1.000×"), ("Crypt", "50.0%"), ("Well", "50.0%")]


def test_columns_that_are_rolled_apart_have_a_chart_each(tmp_path):
    source = write_files(tmp_path, {"a.md": section("Inn", "d2 | Prefix | Suffix", "1 | Ash | ford", "2 | Elm | wick")})
    said = " ".join(call("odds", "inn", source).stdout.replace("█", "").split())
    assert said == (
        "Inn Prefix: one roll of d2 1 Ash 50.0% 1/2 2 Elm 50.0% 1/2"
        " Suffix: one roll of d2 1 ford 50.0% 1/2 2 wick 50.0% 1/2"
    )
