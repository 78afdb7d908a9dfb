"""No aid shows the syntax that a rule was written in."""

from generator.aids.blocks import texts_in, views
from generator.check.report import load
from generator.model.text import Note
from tests.support import write_files


def printed(kit, **options):
    return [text for page in kit.pages for text in texts_in(views(kit, page.file, page.blocks, **options))]


def test_the_bundled_kits_lines_read_as_rules(kit):
    lines = [text.plain for text in printed(kit)]
    for syntax in ("Sizes:", "Shrinks on", "Rolls in order", "Then:", "Held at base odds", "Other rows keep"):
        assert not any(syntax in line for line in lines)
    assert {
        "d12 → d10 → d8 → d6 → gone",
        "On 1–2 it shrinks one size.",
        "Step 1 · d10 Sign → Step 2 · d10 Quarry → Step 3 · d10 Disposition",
        "1 Hex 2 Method 3 Foraging / Hunting / Fishing 4 Outcome / Large prey 5 Risk",
        "d10 on its table",
        "The odds of The Wrong Beast are the same everywhere.",
        "Rows that are not favoured keep half of their base odds.",
    } <= set(lines)


def test_only_the_book_and_the_site_mark_rulings(kit):
    assert any(text.plain.endswith("gone") and text.find(Note) for text in printed(kit))
    assert not any(text.find(Note) for text in printed(kit, small=True))


def test_a_line_that_states_no_rule_stays_as_written(tmp_path):
    kit = load(write_files(tmp_path, {"a.md": "# Coats\n\n- Sizes: small, large[^a]\n\n[^a]: Or so.\n"})).usable_kit(
        False
    )
    [line] = [text for text in printed(kit, small=True) if text.plain == "Sizes: small, large"]
    assert line.find(Note)
