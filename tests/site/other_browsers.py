"""Firefox and WebKit as Debian ships them, which Playwright cannot drive. Each can open, evaluate, tap and type."""

import json
import os
import shutil
import subprocess
import time
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

import pytest
import websocket
from selenium import webdriver
from selenium.webdriver import ActionChains

from tests.site.browsing import PHONE

# The middle of the last visible match, once it can be tapped.
_FIND = """(selector, words) => {
  const named = (each) => (each.ariaLabel ?? each.textContent).trim().startsWith(words);
  const found = [...document.querySelectorAll(selector)].findLast((each) => each.checkVisibility() && named(each));
  if (document.fonts.status !== "loaded" || !found || found.closest("[inert], [aria-disabled=true]")) return null;
  found.scrollIntoView({ block: "center" });
  const { x, y, width, height } = found.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}"""
_TEXTS = """(selector) => [...document.querySelectorAll(selector)].map(
  (each) => each.matches("input") ? each.value : each.textContent)"""


class Browser:
    def _until(self, holds, function, *arguments):
        deadline = time.monotonic() + 30
        while not holds(value := self.evaluate(f"({function})(...{json.dumps(arguments)})")):
            assert time.monotonic() < deadline, (arguments, value)
            time.sleep(0.05)
        return value

    def tap(self, words, selector="button"):
        self.tap_at(*self._until(bool, _FIND, selector, words))

    def fill(self, label, text):
        self.tap(label, "input")
        self.type(text)

    def expect(self, selector, *beginnings):
        def holds(texts):
            return len(texts) == len(beginnings) and all(map(str.startswith, texts, beginnings))

        self._until(holds, _TEXTS, selector)


class Firefox(Browser):
    """Over WebDriver BiDi, which needs no driver program."""

    def __init__(self, socket):
        self._socket, self._ids = socket, count(1)
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]
        self._send("browsingContext.setViewport", context=self._context, viewport=PHONE)

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(self._socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def _act(self, kind, actions):
        self._send(
            "input.performActions", context=self._context, actions=[{"type": kind, "id": kind, "actions": actions}]
        )

    def open(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, expression):
        script = {"expression": f"JSON.stringify(({expression}) ?? null)", "awaitPromise": False}
        return json.loads(self._send("script.evaluate", target={"context": self._context}, **script)["result"]["value"])

    def tap_at(self, x, y):
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])

    def type(self, text):
        self._act("key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")])


class WebKit(Browser):
    def __init__(self, driver):
        self._driver = driver
        self.open = driver.get

    def evaluate(self, expression):
        return self._driver.execute_script(f"return ({expression})")

    def tap_at(self, x, y):
        actions = ActionChains(self._driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def type(self, text):
        ActionChains(self._driver).send_keys(text).perform()


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not installed")


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox(profile):
    """With a user's settings, since those for automation let files share their storage. It reaches only loopback."""
    (profile / "user.js").write_text(
        'user_pref("remote.prefs.recommended", false);\nuser_pref("termsofuse.bypassNotification", true);\n'
    )
    command = [
        _program("firefox-esr", "firefox"),
        "--headless",
        "--offline",
        "--profile",
        profile,
        "--remote-debugging-port=0",
    ]
    with _running(*command, "about:blank", stderr=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        address = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
        with closing(websocket.create_connection(f"{address}/session", timeout=60, suppress_origin=True)) as socket:
            yield Firefox(socket)


@contextmanager
def webkit(profile):
    program = _program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with _running(_program("Xvfb"), "-displayfd", "1", stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(profile)}
        with webdriver.WebKitGTK(
            options=options, service=webdriver.WebKitGTKService(program, env=environment)
        ) as driver:
            driver.set_window_size(500, PHONE["height"])
            yield WebKit(driver)
