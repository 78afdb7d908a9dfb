"""`check` sees what `build` will, and options reach the default aids."""

import pytest

from generator.aids.site.tracker import tracks
from generator.model.problems import UnknownName
from generator.settle.kit import with_options
from tests.parse.reading import faults, report_on, table

RULES = "# Trip\n\nRolls in order: Sky\n\n## Sky\n\n" + table("d2 | Sky", "1 | Sun", "2 | Rain")
RULES += "## Torch\n\nSizes: d8, d6, d4, out\n\nShrinks on: 1\n"
SHARED_SHEET = '[[sheets.sheet]]\ntitle = "Log"\ntrack = "torch"\nblocks = [{kind = "log"}]\n'


def test_an_option_reaches_the_default_deck(tmp_path):
    kit = with_options(report_on(tmp_path, RULES).usable_kit(strict=True), {"deck.independent": True})
    assert [(deck.procedure, deck.independent) for deck in kit.settings.deck] == [("page.md#trip", True)]


@pytest.mark.parametrize("sheets", ["", SHARED_SHEET])
def test_the_partys_dice_are_checked_and_reach_the_tracker_whatever_the_sheets(tmp_path, sheets):
    def report(size):
        return report_on(tmp_path, {"a.md": RULES, "kit.toml": f'[party]\nAda = "{size}"\nBrin = ""\n{sheets}'})

    assert faults(report("d7")) == [("kit.toml", 2, "unknown-reference")]
    kit = report("d6").usable_kit(strict=True)
    assert tracks(kit)[0].data.party == (("Ada", 6), ("Brin", 8))
    with pytest.raises(UnknownName, match="d7"):
        with_options(kit, {"party": {"Ada": "d7"}})


def test_names_become_refs(tmp_path):
    settings = '[[screen.panel]]\ntitle = "A"\nsections = ["the SKY"]\n[[deck]]\nprocedure = "Trip"\nfeature = "sky"\n'
    settled = report_on(tmp_path, {"a.md": RULES, "kit.toml": settings + SHARED_SHEET}).usable_kit().settings
    assert settled.screen.panel[0].sections == ("a.md#sky",)
    assert (settled.deck[0].procedure, settled.deck[0].feature) == ("a.md#trip", "a.md#sky")
    assert settled.sheets.sheet[0].track == "a.md#torch"


def test_a_default_deck_cannot_overwrite_the_sheets(tmp_path):
    (problem,) = report_on(tmp_path, {"a.md": RULES, "kit.toml": '[sheets]\nfile = "deck"'}).problems
    assert 'both be written to "deck"' in problem.message
