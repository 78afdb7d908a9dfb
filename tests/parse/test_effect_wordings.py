"""An effect in other words does what its usual form does."""

import pytest

from tests.parse.reading import faults, report_on
from tests.play.rolling import kit_of, section


def procedure_with(effect):
    return "".join(
        [
            "## Day\n\nRolls in order: Sky, Foe, Time of Day\n\n",
            section("Sky", "d2 | Sky | Then", "1 | Clear |", f"2 | Gale | {effect}"),
            section("Foe", "d2 | Foe", "1 | Imp", "2 | Ogre"),
            section("Time of Day", "d2 | Time", "1 | Dawn", "2 | Dusk"),
            "## Oil\n\nSizes: d8, d6, d4, empty\nShrinks on: 1-2\n",
        ]
    )


@pytest.mark.parametrize(
    ("words", "sentence"),
    [
        ("End here.", "Stop here."),
        ("→ Time of Day", "Go to Time of Day."),
        ("then go directly to step 3", "Go to Time of Day."),
        ("roll Time of Day next", "Go to Time of Day."),
        ("Foe roll +1", "Foe +1."),
        ("add 1 to the next Foe roll", "Foe +1."),
        ("add 1 to the next Sky roll", "Next time, Sky +1."),
        ("-1 to tomorrow's Foe roll", "Next time, Foe −1."),
        ("Sky +1 next time", "Next time, Sky +1."),
        ("next Time of Day +1", "Next time, Time of Day +1."),
        ("step down the Oil die", "Oil shrinks a step."),
        ("Oil steps up by 2", "Oil grows 2 steps."),
        ("add 1 to Doom", "Add 1 to Doom."),
        ("advance Wear and Tear", "Advance Wear and Tear."),
        ("advance to Time of Day", "Go to Time of Day."),
        ("go to the [clock](#time-of-day) table", "Go to Time of Day."),
        ('Foe 1 becomes "[Dusk](#time-of-day), if it dares"', "Foe 1 becomes “Dusk, if it dares”."),
    ],
)
def test_an_effect_in_other_words(tmp_path, words, sentence):
    (effect,) = kit_of(tmp_path, procedure_with(words)).tables["a.md#sky"].rows[1].effects
    assert effect.sentence.plain == sentence


@pytest.mark.parametrize(
    ("words", "sentences"),
    [
        ("advance Doom, then stop", ["Advance Doom.", "Stop here."]),
        ("advance Doom, Foe +1", ["Advance Doom.", "Foe +1."]),
        ("skip Foe and Time of Day +1", ["Go to Time of Day.", "Time of Day +1."]),
        ('Foe 1 becomes "Bears" and shrink Oil', ["Foe 1 becomes “Bears”.", "Oil shrinks a step."]),
        ("Foe -1. Oil shrinks.", ["Foe −1.", "Oil shrinks a step."]),
        ("increase Heat by 1d4; Heat -1", ["Add 1d4 to Heat.", "Take 1 from Heat."]),
        ("advance Beginning and End", ["Advance Beginning and End."]),
        ("Foe 1 becomes Shield and Sword +1", ["Foe 1 becomes “Shield and Sword +1”."]),
        ("continue", []),
        ("advance Doom, then end", ["Advance Doom.", "Stop here."]),
        ("End the procedure", ["Stop here."]),
        ("reduce the Doom by 2", ["Take 2 from Doom."]),
    ],
)
def test_several_effects_in_other_words(tmp_path, words, sentences):
    effects = kit_of(tmp_path, procedure_with(words)).tables["a.md#sky"].rows[1].effects
    assert [effect.sentence.plain for effect in effects] == sentences


def test_everyday_words_in_another_column_are_prose(tmp_path):
    sky = section("Sky", "d2 | Sky | Notes", "1 | Rain | Reduce speed by 10", "2 | Sun | None")
    assert faults(report_on(tmp_path, f"## Day\n\nRolls in order: Sky\n\n{sky}")) == []


def test_a_list_of_rolls_that_names_no_table_is_no_procedure(tmp_path):
    report = report_on(tmp_path, "## Fight\n\nRolls in order:\n\n1. Initiative\n2. Attack roll\n")
    assert not report.kit.procedures and all(problem.severity == "warning" for problem in report.problems)


def test_the_steps_may_be_a_list(tmp_path):
    tables = section("Sky", "d2 | Sky", "1-2 | Rain") + section("Foe", "d2 | Foe", "1-2 | Elk")
    kit = kit_of(tmp_path, f"## Day\n\n**Rolls in order:**\n\n1. [Sky](#sky)\n2. Foe\n\n{tables}")
    assert kit.procedures[0].steps == ("a.md#sky", "a.md#foe")


def test_a_modifier_to_nothing_known_is_no_counter(tmp_path):
    assert [code for _, _, code in faults(report_on(tmp_path, procedure_with("Heat -1")))] == ["unknown-reference"]


def test_a_counter_with_the_name_of_a_later_step_is_reported(tmp_path):
    assert [code for _, _, code in faults(report_on(tmp_path, procedure_with("add 1 to Foe")))] == ["effect"]


@pytest.mark.parametrize(
    "words",
    [
        "go to [Foe](#foe) if it is dark",
        "go to [Foe](#foe) or [Time of Day](#time-of-day)",
        "+1 to [Foe](#foe) at sea",
        "add 1 to Doom unless they hide",
        "advance Doom, then wait or stop",
        "if it rains, stop",
        "advance Doom twice",
        "add 1d4 to the Foe roll",
        "increase Foe by 2",
    ],
)
def test_no_words_of_an_effect_are_dropped(tmp_path, words):
    assert [code for _, _, code in faults(report_on(tmp_path, procedure_with(words)))] == ["effect"]


@pytest.mark.parametrize(
    ("steps", "count"),
    [
        ("[Sky](#sky) > [Foe](#foe)", 2),
        ("[Sky](#sky) and [the enemy](#foe).", 2),
        ("Sky, [Foe](#foe) twice", None),
        ("[Sky](#sky) or [Foe](#foe)", None),
    ],
)
def test_no_words_of_a_step_are_dropped(tmp_path, steps, count):
    report = report_on(tmp_path, procedure_with("").replace("Sky, Foe, Time of Day", steps))
    assert (None if report.problems else len(report.kit.procedures[0].steps)) == count


@pytest.mark.parametrize(
    ("heading", "cells", "codes"),
    [
        ("Note", "Imp | It bolts. Stop.", ["effect"]),
        ("Note", "Imp | It bolts (go to [Sky](#sky))", ["effect"]),
        ("Note", "Imp | It bolts → Sky", ["effect"]),
        ("Note", "Imp | It bolts. Go to bed.", []),
        ("Next", "Imp | Sky", ["unknown-key"]),
        ("Next", "Imp | It bolts", []),
    ],
)
def test_a_jump_outside_a_then_column_is_reported(tmp_path, heading, cells, codes):
    plain = section("Foe", "d2 | Foe", "1 | Imp", "2 | Ogre")
    foes = section("Foe", f"d2 | Foe | {heading}", f"1 | {cells}", "2 | Ogre |")
    assert [code for _, _, code in faults(report_on(tmp_path, procedure_with("").replace(plain, foes)))] == codes
