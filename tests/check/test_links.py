import pytest

from generator.check.report import load
from tests.parse.reading import report_on
from tests.support import write_files

OTHERS = {"lore/Dragons.md": "# Hoards", "art/map.svg": "<svg/>", "notes.txt": "Text"}


@pytest.mark.parametrize(
    ("link", "message", "hint"),
    [
        ("[[Dragns]]", 'the kit has no page "Dragns"', 'Did you mean "Dragons"?'),
        ("[a](old/Dragons.md)", 'the kit has no page "old/Dragons.md"', 'Did you mean "lore/Dragons.md"?'),
        ("[[Dragons#Hords]]", 'lore/Dragons.md has no heading "Hords"', 'Did you mean "hoards"?'),
        ("[a](#gone)", 'this page has no heading "gone"', "Add that heading, or mend the link."),
        ("![](mapp.svg)", 'the kit has no image "mapp.svg"', 'Did you mean "map.svg"?'),
        ("a[^why]", "this footnote has no text", "Add a line that starts [^label]: and gives its text."),
    ],
)
def test_a_dead_link_is_a_warning_on_its_own_line(tmp_path, link, message, hint):
    (problem,) = report_on(tmp_path, {"page.md": f"One\ntwo {link}", **OTHERS}).problems
    assert (problem.line, problem.severity, problem.message, problem.hint) == (2, "warning", message, hint)


def test_links_to_folders_files_and_other_sites_are_sound(tmp_path):
    text = "[a](lore/) [b](notes.txt) ![[map.svg|100]] [c](https://example.com/x.md) [d](#top) `[[e]]`"
    report = report_on(tmp_path, {"page.md": text, **OTHERS})
    assert (report.problems, list(report.kit.assets)) == ((), ["art/map.svg"])


def test_one_file_alone_is_not_blamed_for_its_neighbours(tmp_path):
    write_files(tmp_path, {"page.md": "[a](other.md)\n\n[b](#gone)"})
    assert [problem.line for problem in load(tmp_path / "page.md").problems] == [3]
