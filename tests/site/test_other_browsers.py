"""An evening's play in Firefox and in WebKit."""

import pytest

from tests.site.other_browsers import Firefox, firefox, webkit


@pytest.fixture(scope="module", params=[firefox, webkit])
def other(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("profile")) as browser:
        yield browser


def test_both_games_and_the_tracker(other, hosted):
    other.open(hosted + "tracker.html")
    other.fill("Name", "Asa")
    other.tap("Add", ".join button")
    other.fill("Real roll: Asa", "1")
    other.tap("Roll the day")
    other.expect(".party [aria-current]", "d10")

    other.open(hosted + "run-gathering.html")
    for choice in ("First hex", "Forage", "Sparse", "Success"):
        other.tap(choice, ".options button")
    other.expect(".party [aria-current]", "d12")
    other.tap("Undo")
    other.expect(".party [aria-current]", "d10")

    other.open(hosted + "run-hunt.html")
    other.tap("Encounter")
    for roll in ("10", "1"):
        other.fill("Your own roll", roll)
        other.tap(f"Use {roll}")
    other.tap("Add 1 to Larder")
    other.tap("Roll d10")
    other.expect(".question", "Done: Snow hare")
    other.evaluate("sourceBox = document.querySelector('[name=source]'), sourceBox.value = 0, sourceBox.onchange()")
    other.tap("Encounter")
    other.tap("Draw a card")
    other.expect(".pile span", "49 of 50 left")
    for _ in range(2):
        other.tap("Undo")

    other.open(hosted + "hunt.html")
    other.tap("Roll Disposition")
    other.expect(".tray .label", "Disposition")
    other.open(hosted + "tracker.html")
    other.expect(".counter input", "1", "1")


def test_from_disk_the_pages_share_their_state_or_say_that_they_do_not(other, site):
    other.open((site / "tracker.html").as_uri())
    other.tap("Add one to Larder")
    other.open((site / "run-hunt.html").as_uri())
    if isinstance(other, Firefox):
        other.expect(".unkept:not([hidden]) p", "Firefox keeps each page")
        other.expect("[data-counter=Larder] input", "0")
    else:
        other.expect("[data-counter=Larder] input", "1")
