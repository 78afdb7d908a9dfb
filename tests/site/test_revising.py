"""Rolling one part of a result again, in the tray and in a run, and what one tap hands to the next."""

import pytest
from playwright.sync_api import expect

from tests.play.rolling import section
from tests.site.browsing import load_dice, site_of
from tests.site.playing import counter, logged, press, type_in

WRECK = "".join(
    [
        "# Wreck\n\n## Dive\n\nRolls in order: Find, Mood\n\n",
        section(
            "Find",
            "d3 | Find | Then",
            "1 | 1d6 coins and a [Tool] | add 1 to Hours",
            "2 | A chest. Roll twice on [Tool](#tool), no duplicates. | ",
            "3 | A [Trap] | ",
        ),
        section("Tool", "d3 | Tool", "1 | saw", "2 | net", "3 | hook"),
        section("Trap", "d2 | Trap | Then", "1 | snare | Mood -1", "2 | pit | "),
        "## Swap\n\nResult: [Tool] for [Tool] (different)\n\n",
        section("Mood", "d2 | Mood", "1 | Low", "2 | High"),
        section("Sky", "d2 | Sky | Then", '1 | Red | next Sky 2 becomes "Storm"', "2 | Clear | "),
    ]
)


@pytest.fixture(scope="module")
def wreck(tmp_path_factory):
    return site_of(tmp_path_factory.mktemp("wreck"), {"index.md": WRECK})


def test_a_part_of_a_run_is_rolled_again_kept_undone_and_copied(visit, wreck):
    page = visit(wreck / "run-dive.html", permissions=["clipboard-read", "clipboard-write"])
    load_dice(page, (2, 6), (1, 3), (3, 3), (5, 6))
    type_in(page, 1)
    parts = page.locator(".sheet .part")
    parts.last.press("Enter")
    parts.first.press("Enter")
    expect(parts.first).to_be_focused()
    type_in(page, 2)
    page.reload()
    expect(parts).to_have_text(["5 (1d6)", "a hook"])
    expect(counter(page, "Hours")).to_have_value("1")
    assert "5 coins and a hook" in logged(page)[0]
    press(page, "Copy")
    expect(page.locator(".sheet")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "5 coins and a hook. Add 1 to Hours. High"
    press(page, "Undo")
    press(page, "Undo")
    expect(parts).to_have_text(["2 (1d6)", "a hook"])


def test_a_slot_that_must_differ_still_does_when_it_is_rolled_again(visit, wreck):
    page = visit(wreck / "index.html")
    load_dice(page, (1, 3), (1, 3), (2, 3), (2, 3), (3, 3))
    press(page, "Roll Swap")
    parts = page.locator(".visit .part")
    expect(parts).to_have_text(["saw", "net"])
    parts.first.click()
    expect(parts).to_have_text(["hook", "net"])


def test_a_part_that_may_have_changed_the_run_stays(visit, wreck):
    page = visit(wreck / "run-dive.html")
    type_in(page, 3)
    expect(page.locator(".sheet .part")).to_have_count(1)
    expect(page.locator(".sheet [role=button]")).to_have_count(0)


@pytest.mark.parametrize(("address", "go"), [("index.html", "Roll Find"), ("run-dive.html", "Roll d3")])
def test_one_follow_up_is_rolled_again_and_is_still_no_duplicate(visit, wreck, address, go):
    page = visit(wreck / address)
    load_dice(page, (2, 3), (1, 3), (2, 3), (2, 3), (3, 3))
    press(page, go)
    drawn = page.locator(".visit .visit")
    expect(drawn.locator(".result")).to_have_text(["saw", "net"])
    drawn.first.get_by_role("button").click()
    expect(drawn.locator(".result")).to_have_text(["hook", "net"])


def test_a_replacement_lasts_for_one_tap(visit, wreck):
    page = visit(wreck / "index.html")
    load_dice(page, (1, 2), (2, 2), (2, 2))
    for result in ("Red", "Storm", "Clear"):
        press(page, "Roll Sky")
        expect(page.locator(".tray .result")).to_have_text(result)
