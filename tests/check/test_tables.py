import pytest

from generator.model.problems import SourceError
from tests.parse.reading import faults, printed, report_on, table


@pytest.mark.parametrize(
    ("text", "line", "code", "message", "hint"),
    [
        (table("d6 | a", "1-2 | x", "4-6 | y"), 4, "gap", "no row has 3", "widen"),
        (table("d20 | a", "1-3 | x", "4-6 | y"), 4, "gap", "no row has 7–20", "smaller die"),
        (table("d66 | a", "11-15 | x", "22-66 | y"), 4, "gap", "no row has 16–21", "widen"),
        (table("d% | a", "01-40 | A ladder 41-60 A horse", "61-00 | y"), 3, "gap", "41–60", "run into this one"),
        (table("d4 | a", "1 | x | 2 | z", "3-4 | y"), 3, "gap", "no row has 2", "run into this one"),
        (table("d4 | a", "1 | x", "Z | y", "3-4 | z"), 4, "gap", "no row has 2", '"Z" is not a roll'),
        (table("d6 | a", "1-4 | x", "3-6 | y"), 4, "overlap", "3–4 is also in the row on line 3", "one row"),
        (
            table("d4 | a", "1-4 | x", "5 | y", "6 | z"),
            4,
            "out-of-range",
            "d4 cannot roll 5 (and 1 more row)",
            "1 to 4",
        ),
        (table("2d6 | a", "1-6 | x", "7-12 | y"), 3, "out-of-range", "2d6 cannot roll all of 1-6", "2 to 12"),
        ("It adds flavour.\n\n" + table("d4 | a", "1-4 | x", "5 | y"), 6, "out-of-range", "cannot roll 5", "d4+mod"),
        (
            "Roll a d20 on this table.\n\n" + table("d100 | a", "1-50 | x", "51-100 | y"),
            3,
            "die-mismatch",
            "d20",
            "Change",
        ),
        (table("# | a", "1-3 | x", "4-6 | y"), 1, "ambiguous", "its rows fit a d6", "<!-- roll: 1d6 -->"),
        (table("Roll | a", "1-3 | x", "4-7 | y"), 1, "ambiguous", "no usual die", "<!-- roll: no -->"),
        ("<!-- roll: six -->\n" + table("a | b", "1 | x", "2 | y"), 2, "dice", '"six" is not dice', "header"),
        ("<!-- roll: d6 -->\n" + table("a | b", "x | y"), 2, "dice", "not above a table", "just above"),
        (table("d2 | a", "1 | Roll again", "2 | Roll twice"), 1, "endless", "never ends", "ends the rolling"),
        (table("d100 | a", "1-99 | Roll again", "100 | x"), 1, "endless", "95%", "ends the rolling"),
    ],
)
def test_a_fault_is_located_and_explained(tmp_path, text, line, code, message, hint):
    (problem,) = report_on(tmp_path, text).problems
    assert (problem.file, problem.line, problem.code, problem.severity) == ("page.md", line, code, "warning")
    assert message in problem.message
    assert hint in problem.hint
    assert problem.source == text.split("\n")[line - 1]


def test_the_hint_for_rows_beyond_the_die_works(tmp_path):
    report = report_on(tmp_path, table("d4+mod | a", "1-4 | x", "5 | y"))
    assert ([found.modified for found in report.kit.tables.values()], report.problems) == ([True], ())


BROKEN = "# Loot\n" + table("d6 | Loot", "1-2 | Nail", "4 to 6 | Spoon")


def test_a_broken_table_that_nothing_needs_is_printed_as_written(tmp_path):
    report = report_on(tmp_path, BROKEN)
    assert report.usable_kit().tables["page.md#loot"].broken
    assert "4 to 6" in printed(report.kit)
    with pytest.raises(SourceError):
        report.usable_kit(strict=True)


@pytest.mark.parametrize(
    "rule",
    [
        "Rolls in order: Loot",
        "Rolls in order: Room\n\n# Room\n" + table("d2 | Room", "1 | Bare", "2 | [Loot](page.md#loot)"),
        "# Loot by land\n" + table("Land | Favours", "Fen | Nail"),
    ],
    ids=["procedure", "through a link", "region"],
)
def test_a_broken_table_that_a_rule_needs_is_an_error(tmp_path, rule):
    (problem,) = report_on(tmp_path, {"page.md": BROKEN, "rule.md": rule}).problems
    assert (problem.code, problem.severity, problem.table) == ("gap", "error", 2)


def linked(name, *onward):
    return f"# {name}\n" + table("d2 | a", *(f"{n} | {to}" for n, to in enumerate(onward, 1)))


def test_a_loop_is_reported_on_its_own_tables_only(tmp_path):
    text = linked("Way in", "[[#A]]", "[[#A]]") + linked("A", "[[#B]]", "[[#B]]") + linked("B", "[[#A]]", "Roll again")
    assert faults(report_on(tmp_path, text)) == [("page.md", 8, "endless"), ("page.md", 14, "endless")]


def test_a_long_ring_with_one_way_out_is_sound(tmp_path):
    ring = "".join(linked(f"T{n}", f"[[#T{n + 1}]]", f"[[#T{n + 1}]]") for n in range(1200))
    report = report_on(tmp_path, ring + linked("T1200", "[[#T0]]", "Out"))
    assert (len(report.kit.tables), report.problems) == (1201, ())


def test_a_d1000_is_checked_face_by_face(tmp_path):
    rows = [f"{n % 1000:03} | a" for n in range(1, 1001) if n != 512]
    (problem,) = report_on(tmp_path, table("d1000 | a", *rows)).problems
    assert problem.message == "page: no row has 512"
