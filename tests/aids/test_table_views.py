from generator.aids.blocks import texts_in
from generator.aids.screen import screen_view
from generator.aids.tables import PrintedCell, RowView, TableView, roll_view
from generator.model.text import Text
from tests.play.rolling import kit_of, section


def test_effects_follow_no_one_season_where_they_hold_for_all(tmp_path):
    rows = ["1 | Hail | Snow | next Sky +1", "2 | Sun | Frost | "]
    kit = kit_of(tmp_path, section("Sky", "d2 | Summer | Winter | Then", *rows))
    view = roll_view(kit, kit.table_names.find("sky"))
    assert [[cell.text.plain for cell in cells] for cells in (view.header, *(row.cells for row in view.rows))] == [
        ["d2", "Summer", "Winter", "What follows"],
        ["1", "Hail", "Snow", "Next time, Sky +1."],
        ["2", "Sun", "Frost", ""],
    ]


def test_the_screen_has_every_line_of_a_generator_under_its_own_name(tmp_path):
    lines = "**Result:**\n- **Name:** [Given]\n- **Might:** 3d6\n\n"
    table = "| d2 | Given | Trade |\n|-|-|-|\n| 1 | Ada | Eeler |\n| 2 | Bo | Leech |\n"
    (run,) = screen_view(kit_of(tmp_path, f"# Fen\n\n## Folk\n\n{lines}{table}")).groups
    (passage,) = run.passages
    words = [text.plain for text in texts_in(passage.views)]
    assert passage.name == "Folk" and {"Name: [Given]", "Might: 3d6", "Eeler"} <= set(words)


def test_cells_that_span_rows_are_merged_within_the_head_the_body_or_a_run_of_rows():
    def row(*cells, **named):
        return RowView(0, tuple(PrintedCell(Text.of(cell), is_covered=cell == "^") for cell in cells), **named)

    def shape(rows):
        return [" ".join(f"{cell.text.plain}{cell.depth}" for cell in cells) for cells in rows]

    rows = (row("^", "c", is_heading=True), row("d", "e"), row("^", "f"), row("^", "^"), row("g", "h"))
    view = TableView("a.md", 1, "", Text(), row("a", "b").cells, rows)
    assert [*map(shape, view.sections())] == [["a2 b1", "c1"], ["d3 e1", "f2", "", "g1 h1"]]
    assert shape(view.sections(range(2, 4))[1]) == ["^2 f2", ""]
