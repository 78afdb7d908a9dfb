"""Points links at the site's pages, and gathers the pictures and other files that they use."""

import posixpath
from urllib.parse import quote

from generator.aids.pages import locate
from generator.aids.site.addresses import Addresses, safe_name
from generator.model.kit import Kit
from generator.model.text import Target, UniqueNames
from generator.render.html import Links


class LinkedFiles:
    def __init__(self, kit: Kit, addresses: Addresses, ink: str) -> None:
        self._untaken: dict[str, bytes] = {}
        self._kit, self._addresses, self._ink = kit, addresses, ink
        names = UniqueNames()  # All claimed now, so that no name hangs on which page asks first.
        self._stems = {source: names.claim(safe_name(_split_name(source)[0])) for source in sorted(kit.assets)}
        self._paths: dict[str, str] = {}

    def links(self, root: str = "") -> Links:
        """`root` is the way from the page to the top of the site."""

        def source_of(target: Target) -> str | None:
            path = self.asset(target)
            return root + path if path else None

        def address_of(target: Target) -> str | None:
            place = None if target in self._kit.asset_paths else locate(self._kit, target)
            if not place:
                return source_of(target)
            return root + self._addresses.pages[place.file] + (f"#{quote(place.anchor)}" if place.anchor else "")

        return Links(address_of, source_of)

    def asset(self, key: Target | str) -> str:
        """The path of the file that a link or a setting names, or nothing. Only files asked for are published."""
        source = self._kit.asset_paths.get(key, "")
        if source and source not in self._paths:
            data, suffix = self._kit.assets[source], _split_name(source)[1]
            if suffix == ".svg" and b"currentcolor" in data.lower():
                data, suffix = self._inked(data), ".ink.svg"  # The stylesheet lightens these on a dark page.
            self._paths[source] = f"assets/files/{self._stems[source]}{suffix}"
            self._untaken[self._paths[source]] = data
        return self._paths.get(source, "")

    def take_files(self) -> dict[str, bytes]:
        """Those that were first asked for since the last call."""
        files, self._untaken = self._untaken, {}
        return files

    def _inked(self, svg: bytes) -> bytes:
        """A picture in <img> cannot see the page's colour, so it is given the kit's."""
        from xml.etree import ElementTree

        if ElementTree.fromstring(svg).get("color"):
            return svg
        return svg.replace(b"<svg", f'<svg color="{self._ink}"'.encode(), 1)


def _split_name(source: str) -> tuple[str, str]:
    return posixpath.splitext(posixpath.basename(source).lower())
