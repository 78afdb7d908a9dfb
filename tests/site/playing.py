"""What a referee does on the tracker and on a procedure's page."""

import json
import re

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}"))


def press(page, name):
    """From the keyboard, since a tap rests the buttons for a moment."""
    page.wait_for_selector("[inert]", state="detached")
    expect(button(page, name)).to_be_enabled()
    button(page, name).press("Enter")


def double_tap(page, name):
    """Two separate taps on one spot, whatever is there by the second."""
    page.wait_for_selector("[inert]", state="detached")
    expect(button(page, name)).to_be_enabled()
    button(page, name).hover()
    box = button(page, name).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.evaluate(
        """([x, y]) => {
          const tap = () => document.elementFromPoint(x, y).dispatchEvent(
            new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
          tap();
          return new Promise((done) => setTimeout(() => done(tap()), 120));
        }""",
        [x, y],
    )


def join(page, name, die):
    expect(page.locator(".party li").first).to_be_visible()
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Starting die").select_option(label=die)
    press(page, "Add$")


def names(page):
    return page.locator(".who strong")


def dice(page):
    return page.locator(".party [aria-current]")


def counter(page, name):
    return page.get_by_role("spinbutton", name=name)


def second_tab(page, url=None):
    tab = page.context.new_page()
    tab.goto(url or page.url)
    return tab


def save_file(page, name="Save to a file"):
    with page.expect_download() as download:
        press(page, name)
    return json.loads(download.value.path().read_text("utf-8"))


def load_file(page, contents):
    file = {"name": "saved.json", "mimeType": "application/json", "buffer": json.dumps(contents).encode()}
    page.locator("[type=file]").set_input_files(file)


def type_in(page, *rolls):
    page.wait_for_selector("[inert]", state="detached")
    for roll in rolls:
        page.get_by_label("Your own roll").fill(str(roll))
        page.keyboard.press("Enter")
        expect(page.get_by_label("Your own roll")).to_have_value("")


def results(page):
    return page.locator(".sheet .result")


def logged(page):
    """The lines of the log, newest first, without their times."""
    return page.evaluate(
        "[...rollpress.require('log').showLog().querySelectorAll('li')].map(li => li.lastChild.textContent)"
    )
