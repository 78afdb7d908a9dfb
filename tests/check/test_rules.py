"""One mistake in a kit's rules gives one error, on its line."""

import pytest

from tests.parse.reading import faults, report_on

RULES = """# Voyage
Rolls in order: Wind, Catch

| Entry | Chance | Starts at |
|---|---|---|
| Sail | 5-6 on d6 | Wind |
| Drift | | Catch |

# Wind
| d4 | Wind | Then |
|---|---|---|
| 1 | Calm | stop |
| 2-3 | Gale | Catch -2 |
| 4 | Squall | mark Soaked |

# Catch
| d4 | Fish | Weight |
|---|---|---|
| 1-2 | Boot | 1 |
| 3-4 | Eel | 2-5 |

# Soaked
Then: set Weight to 9

# Wind by season
| Season | Favours | Exactly |
|---|---|---|
| Winter | Gale, Squall | Squall 30% |

Other rows keep: half

# Lamp
Sizes: d8, d6, dark
Shrinks on: 1-2
"""
SETTINGS = """title = "Voyage"
[look.colours]
winter = "#112233"
soaked = "#223344"
[tables.catch]
rolled = ["Weight"]
[[deck]]
procedure = "Voyage"
cards = 20
[[sheets.sheet]]
title = "Oil"
track = "Lamp"
blocks = [{ kind = "rules", section = "Soaked" }]
"""


def edited(folder, *edits):
    files = {"rules.md": RULES, "kit.toml": SETTINGS}
    for file, old, new in edits:
        assert old in files[file]
        files[file] = files[file].replace(old, new, 1)
    return report_on(folder, files)


def test_the_kit_is_sound_as_it_stands(tmp_path):
    assert edited(tmp_path).problems == ()


@pytest.mark.parametrize(
    ("old", "new", "line", "code", "hint"),
    [
        ("Wind, Catch", "Wind, Cach", 2, "unknown-reference", '"catch"'),
        ("Wind, Catch", "Wind, [Cach](#cach)", 2, "unknown-reference", '"catch"'),
        ("Wind, Catch", "Wind, Catch, Lamp", 2, "unknown-reference", "needs one table"),
        ("Wind, Catch", "Wind, Catch, Wind", 2, "procedure", "once"),
        ("5-6 on d6", "5-7 on d6", 6, "procedure", "5-6 on 1d6"),
        ("| | Catch |", "| | Cath |", 7, "unknown-reference", '"catch"'),
        ("| stop |", "| stpo |", 12, "effect", '"stop"'),
        ("Catch -2", "Cach -2", 13, "unknown-reference", '"catch"'),
        ("Catch -2", 'Catch 1 becomes "Cod"', 13, "effect", "1-2, 3-4"),
        ("Catch -2", "raise Fish", 13, "unknown-reference", 'roll table called "Fish"'),
        ("| 2-5 |", "| 5-2 |", 20, "range", "lower number first"),
        ("set Weight", "set Wieght", 23, "unknown-reference", '"Weight"'),
        ("set Weight to 9", "mark Lamp", 23, "effect", "Move the rest"),
        ("Wind by season", "Wnd by season", 26, "unknown-reference", '"wind"'),
        ("Gale, Squall", "Gail, Squall", 28, "unknown-reference", '"Gale"'),
        ("Squall 30%", "Squall often", 28, "region", "1-in-5"),
        ("Squall 30%", "Squall 95%", 28, "region", "Lower"),
        ("keep: half", "keep: most", 30, "region", "1-in-5"),
        ("Other rows keep", "Other row keep", 30, "unknown-key", '"Other rows keep"'),
        ("d8, d6", "d6, d8", 33, "usage-die", "Sizes: d8, d6"),
        ("Shrinks on: 1-2", "Shrinks on: 9", 34, "usage-die", "1-2"),
        ("5-6 on d6", "one in six", 6, "procedure", "1-in-6"),
        ("5-6 on d6", "about 30%", 6, "procedure", "1-in-6"),
        ("Squall 30%", "30%", 28, "region", "Put the row first"),
        ("| Chance |", "| Odds |", 4, "unknown-key", '"Chance"'),
        ("| Starts at |", "| Start |", 4, "unknown-key", '"Starts at"'),
        ("| Exactly |", "| Exact |", 26, "unknown-key", '"Exactly"'),
    ],
)
def test_one_mistake_in_the_rules(tmp_path, old, new, line, code, hint):
    report = edited(tmp_path, ("rules.md", old, new))
    assert faults(report) == [("rules.md", line, code)]
    assert report.problems[0].severity == "error"
    assert hint in report.problems[0].hint


@pytest.mark.parametrize(
    ("old", "new", "line", "hint"),
    [
        ("| Then |", "| Effect |", 10, '"Then"'),
        ("Wind by season", "Seasons", 26, "TABLE by SOMETHING"),
        ("Shrinks on", "Depletes on", 33, "Shrinks on"),
    ],
)
def test_a_rule_in_other_words_is_not_lost_in_silence(tmp_path, old, new, line, hint):
    (problem,) = report_on(tmp_path, RULES.replace(old, new)).problems
    assert problem.line == line and hint in problem.hint


def test_favoured_and_a_leading_the_are_understood(tmp_path):
    report = report_on(tmp_path, RULES.replace("Favours", "Favored").replace("Winter", "The Thaw"))
    assert report.kit.region("thaw").name == "The Thaw"


@pytest.mark.parametrize(
    ("old", "new", "line", "code", "hint"),
    [
        ("[[deck]]", "[deck]", 7, "settings", "[[deck]]"),
        ('soaked = "#223344"', '[look]\npaper = "a4"', 5, "unknown-key", "Move it to the top"),
        ("title", "titel", 1, "unknown-key", '"title"'),
        ('"Voyage"', "“Voyage”", 1, "settings", "straight quotes"),
        ("winter", "wintr", 3, "unknown-reference", '"winter"'),
        ("#223344", "blue", 4, "settings", "#1f3a4d"),
        ("tables.catch", "tables.cach", 5, "unknown-reference", '"catch"'),
        ("Weight", "Wait", 6, "unknown-reference", "Weight"),
        ('procedure = "Voyage"', 'procedure = "Voyag"', 8, "unknown-reference", '"voyage"'),
        ('procedure = "Voyage"', 'procedur = "Voyage"', 8, "unknown-key", '"procedure"'),
        ("cards = 20", "cards = 10001", 9, "settings", "10,000"),
        ('"Lamp"', '"Lam"', 12, "unknown-reference", '"lamp"'),
        ('section = "Soaked"', 'section = "Soked"', 13, "unknown-reference", '"soaked"'),
    ],
)
def test_one_mistake_in_kit_toml(tmp_path, old, new, line, code, hint):
    report = edited(tmp_path, ("kit.toml", old, new))
    assert faults(report) == [("kit.toml", line, code)]
    assert hint in report.problems[0].hint


def test_every_mistake_is_found_in_one_pass(tmp_path):
    slips = [("| stop |", "| stpo |"), ("| 3-4 |", "| 4 |"), ("Gale, Squall", "Gail, Sqall"), ("1-2\n", "9\n")]
    report = edited(tmp_path, *(("rules.md", old, new) for old, new in slips), ("kit.toml", "title", "titel"))
    assert [line for _, line, _ in faults(report)] == [1, 12, 20, 28, 28, 34]


def test_a_modifier_that_traps_a_re_roll_is_endless(tmp_path):
    report = edited(tmp_path, ("rules.md", "| Boot |", "| Roll again |"))
    assert [(problem.code, problem.message[:11]) for problem in report.problems] == [("endless", "Voyage keep")]


def test_a_public_rule_cannot_need_a_private_page(tmp_path):
    secret = "---\nprivate: true\n---\n# Doom\n| d2 | Doom |\n|---|---|\n| 1-2 | Yes |\n"
    assert faults(report_on(tmp_path, {"a.md": "Rolls in order: Doom", "b.md": secret})) == [("a.md", 1, "private")]
