"""Effects, procedures, regions and usage dice, and the rolls that a result asks for."""

from fractions import Fraction

from generator.model import effects as fx
from generator.parse.markdown.inline import InlineReader
from generator.parse.rules.scope import split_text
from tests.parse.reading import printed, report_on, table


def test_text_is_cut_outside_links_quotations_and_entities():
    text = InlineReader("page.md").read('a &amp; b<br>c<br>[d; e](x;y); "f; g";—', 1)
    assert [piece.plain for piece in split_text(text, ";")] == ["a & b", "c", "d; e", '"f; g"']


VOYAGE = (
    "# Voyage\nSail at dawn.\nRolls in order: Wind → Catch\n\n"
    + table("Entry | Chance | Starts at", "Sail | 5-6 on d6 | Wind", "Drift | 1-in-8 | Catch")
    + "# Wind\n"
    + table(
        "d4 | Wind | Then",
        "1 | Calm | stop<br>next try +1",
        '2 | Fog | check "Steer; DC 9" or stop',
        "3 | Gale | Catch −2; mark Soaked",
        '4 | Fair | Catch 1-2 becomes "Cod"',
    )
    + "# Catch\n"
    + table("d4 | Fish | Weight", "1-2 | Old boot | 1", "3 | Grey eel | 2", "4 | Ling | 3")
    + "# Soaked\nAll is wet.\n\n**Then:** set Weight to 9\n\n# Wind by season\n"
    + table("Season | Favours | Exactly", "Winter | Fog, 4 | Fair 30%")
    + "Other rows keep: 1/4\n\n# Lamp\nSizes: d8 > d6 > dark\nShrinks on: 1-2\n"
)


def test_a_kit_of_rules_is_read(tmp_path):
    report = report_on(tmp_path, VOYAGE)
    kit, catch = report.kit, "page.md#catch"
    assert not report.problems
    (voyage,) = kit.procedures
    assert voyage.steps == ("page.md#wind", catch)
    entries = [(entry.id, entry.start, str(entry.dice), entry.succeeds) for entry in voyage.entries]
    assert entries == [("sail", 0, "1d6", ((5, 6),)), ("drift", 1, "1d8", ((1, 1),))]
    (stop, next_try), (check,), (modify, mark), (replace,) = (row.effects for row in kit.tables["page.md#wind"].rows)
    assert (type(stop), next_try.amount, check.label) == (fx.Stop, 1, "Steer; DC 9")
    assert (modify.table, modify.amount, mark.mark, replace.rows, replace.result) == (catch, -2, "soaked", (1,), "Cod")
    assert [(effect.column, effect.value) for effect in kit.marks["soaked"].effects] == [("weight", 9)]
    stated = kit.regions["winter"].odds["page.md#wind"]
    assert (stated.favoured, stated.exact, stated.keep) == ((2, 4), {4: Fraction(3, 10)}, Fraction(1, 4))
    assert [(die.sizes, die.shrinks_on, die.empty) for die in kit.usage_dice] == [((8, 6), (1, 2), "dark")]


def test_notes_that_only_share_a_column_name_are_left_alone(tmp_path):
    text = (
        "# Duel\n"
        + table("d2 | First | Then", "1 | Bow | mark Gifts by court", "2 | Spit | set fire to the barn")
        + "# Gifts by court\nThen: they wait.\n\n"
        + table("Court | Favours", "Winter | Silence, long knives")
        + "# Duel by weapon\n"
        + table("Weapon | Favours", "Pike | The tall")
    )
    report = report_on(tmp_path, text)
    assert (report.problems, report.kit.regions, report.kit.marks) == ((), {}, {})
    assert "set fire to the barn" in printed(report.kit)
