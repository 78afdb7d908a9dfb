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
    ],
)
def test_an_effect_in_other_words(tmp_path, words, sentence):
    (effect,) = kit_of(tmp_path, procedure_with(words)).tables["a.md#sky"].rows[1].effects
    assert effect.sentence.plain == sentence


def test_a_counter_with_the_name_of_a_later_step_is_reported(tmp_path):
    assert [code for _, _, code in faults(report_on(tmp_path, procedure_with("add 1 to Foe")))] == ["effect"]
