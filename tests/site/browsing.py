"""Building a site, serving it, and opening it in Chromium."""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

from generator.output.build import build
from generator.output.request import Request
from tests.support import write_files

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1366, "height": 850}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
_AS_USERS_HAVE_IT = ["--disable-back-forward-cache"]


def launch_chromium(playwright):
    """The one that $CHROMIUM names, or one on the PATH, or else Playwright's own, installed if need be."""
    names = filter(None, (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"))
    found = next(filter(None, map(shutil.which, names)), None)
    if not found and not Path(playwright.chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return playwright.chromium.launch(executable_path=found, args=_QUIET, ignore_default_args=_AS_USERS_HAVE_IT)


def build_site(source, out, *aids):
    build(Request(source, out, only=("site", *aids), parallel=False))
    return out


def site_of(folder, files):
    return build_site(write_files(folder / "source", files), folder / "site")


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def send_head(self):
        self.server.asked.append(self.path)
        if self.path in self.server.dropped:
            return None  # The connection closes with no answer.
        del self.headers["If-Modified-Since"]  # Its clock is too coarse for two builds in one second.
        return super().send_head()


@contextmanager
def serving(folder):
    """A loopback server, with `url` and the paths that it was `asked` for. It never answers those in `dropped`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.url, server.asked, server.dropped = f"http://127.0.0.1:{server.server_port}/", [], set()
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        yield server
        server.shutdown()


class _References(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.ids, self.addresses = [], []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.ids += [value for name, value in attributes if name == "id"]
        self.addresses += [value for name, value in attributes if name in ("href", "src")]


def link_faults(site):
    """Dead links, ids used twice, and pages that no chain of links reaches from the home page."""
    pages = {path: _References(path.read_text("utf-8")) for path in site.resolve().rglob("*.html")}
    pages = {path: page for path, page in pages.items() if path.parent != site.resolve() / "print"}
    faults, reached = [], [site.resolve() / "index.html"]
    for path in reached:
        ids = pages[path].ids
        faults += [f"{path.name}: repeated or empty id"] * (len(set(filter(None, ids))) < len(ids))
        for address in (urlsplit(address) for address in set(pages[path].addresses)):
            if address.scheme:
                continue
            target = Path(os.path.normpath(path.parent / unquote(address.path))) if address.path else path
            if not target.is_file() or (address.fragment and unquote(address.fragment) not in pages[target].ids):
                faults.append(f"{path.name}: {address.geturl()}")
            elif target in pages and target not in reached:
                reached.append(target)
    return faults + [f"{path.name}: not reached" for path in pages.keys() - set(reached)]


def load_dice(page, *rolls):
    """Fixes the next random dice. Each is (face, sides)."""
    shares = [(face - 0.5) / sides for face, sides in rolls]
    page.evaluate("shares => { const real = Math.random; Math.random = () => shares.shift() ?? real(); }", shares)
