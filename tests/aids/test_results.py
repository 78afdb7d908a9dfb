"""What a rolled card or a list says of a result."""

from generator.aids.lists import list_view
from generator.aids.result_text import line_text
from generator.aids.results import steps_of
from generator.play.deal import deal
from generator.play.view import view_result
from tests.play.rolling import kit_of, run_of, section

TRIP = "## Trip\n\n**Rolls in order:** Road, Ruin, Loot\n\n"
ENTRIES = "| Entry | Chance | Starts at |\n|-|-|-|\n| Travel | Always | Road |\n| Map | Always | Ruin |\n\n"


def cards_of(folder, text):
    kit = kit_of(folder, text)
    dealt = deal(kit, kit.procedures[0], None, "a", 12)
    return [steps_of(dealt, card) for card in dealt.cards]


def test_a_card_says_to_jump_over_a_step_that_only_another_entry_reads(tmp_path):
    road = section("Road", "d2 | Road | Then", "1 | Clear |", "2 | Detour | go to Loot")
    rest = section("Ruin", "d2 | Ruin", "1-2 | Tower") + section("Loot", "d2 | Loot", "1-2 | Gold")
    read = {
        tuple(f"{step.result.title.plain} {step.result.effects.plain}".strip() for step in steps)
        for steps in cards_of(tmp_path, TRIP + ENTRIES + road + rest)
    }
    assert read == {("Clear", "Tower", "Gold"), ("Detour Go to Loot.", "Tower", "Gold")}


def test_an_order_that_has_been_carried_out_is_no_title(tmp_path):
    prize = section("Prize", "d4 | Prize", "1-2 | Bell", "3 | Roll again", "4 | Roll twice, ignoring this result")
    results = [steps[0].result for steps in cards_of(tmp_path, "## Fair\n\n**Rolls in order:** Prize\n\n" + prize)]
    assert {(result.title.plain, result.follow_ups) for result in results} == {("Bell", ()), ("Bell; Bell", ())}


def test_a_further_roll_shows_its_modifier(tmp_path):
    road = section("Road", "d2 | Road", "1-2 | A box. Roll on [Loot](#loot) at +1")
    text = "## Trip\n\n**Rolls in order:** Road\n\n" + road + section("Loot", "d2 | Loot", "1 | Tin", "2 | Gold")
    labels = {fact.label for steps in cards_of(tmp_path, text) for fact in steps[0].result.follow_ups}
    assert labels == {"Loot 1 + 1 = 2:", "Loot 2 + 1 → 2:"}


def test_a_series_keeps_what_is_left_to_do(tmp_path):
    sky = section("Sky", "d2 | Sky | Then", "1-2 | Comet | advance Doom; next Sky +1")
    run = run_of(kit_of(tmp_path, "## Night\n\n**Rolls in order:** Sky\n\n" + sky), "night")
    (view,) = view_result(next(run.rolls("a")))
    assert line_text(view, series=True).plain == "Comet. Advance Doom."


LOOP = (
    TRIP
    + ENTRIES
    + section("Road", "d2 | Road | Then", "1 | Clear |", "2 | Detour | go to Loot")
    + section("Ruin", "d2 | Ruin", "1 | Tower", "2 | Crypt")
    + section("Loot", "d2 | Loot | Then", "1 | Gold |", "2 | Map | go to Road")
)


def read_down(steps, place):
    """As a referee would, from this place on the card."""
    while place < len(steps):
        step = steps[place]
        yield step.result.title.plain
        if "Stop here." in step.result.effects.plain:
            return
        ahead = range(place + 1, len(steps))
        place = next((at for at in ahead if f"Go to {steps[at].name}." in step.result.effects.plain), place + 1)


def test_each_entry_of_a_looping_card_reads_as_it_was_dealt(tmp_path):
    kit = kit_of(tmp_path, LOOP)
    dealt = deal(kit, kit.procedures[0], None, "a", 40)
    for card in dealt.cards:
        steps = steps_of(dealt, card)
        (marked,) = (place for place, step in enumerate(steps) if step.note)
        for start, place in ((0, 0), (1, marked)):
            assert list(read_down(steps, place)) == [view.title for view in view_result(card.results[start])]


def test_a_list_numbers_the_rounds_of_a_loop(tmp_path):
    kit = kit_of(tmp_path, LOOP, **{"kit.toml": '[[list]]\nof = "Trip"\nrows = 20\nseries = true\n'})
    loot = {row[-1].plain for row in list_view(kit, kit.settings.list[0]).rows}
    assert {"Gold", "1) Map 2) Gold"} <= loot


def test_a_list_gives_what_came_up_in_place_of_an_order(tmp_path):
    text = section("Road", "d2 | Road", "1-2 | Roll twice on [Loot](#loot)") + section("Loot", "d2 | Loot", "1-2 | Tin")
    (view,) = view_result(next(run_of(kit_of(tmp_path, text), "road").rolls("a")))
    assert line_text(view).plain == "Tin; Tin"


def test_a_link_alone_keeps_its_name(tmp_path):
    text = section("Road", "d2 | Road", "1-2 | [Imps](#imps)") + section("Imps", "d2 | Doing", "1-2 | asleep")
    (view,) = view_result(next(run_of(kit_of(tmp_path, text), "road").rolls("a")))
    assert line_text(view).plain == "Imps → asleep"
