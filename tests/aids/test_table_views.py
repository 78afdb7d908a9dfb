from generator.aids.tables import roll_view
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
