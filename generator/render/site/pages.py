"""Renders each kind of page inside the frame that they share."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from urllib.parse import quote

from generator.aids.direction import direction_of_language
from generator.aids.downloads import Download
from generator.aids.pages import RULINGS_FILE
from generator.aids.site.addresses import HOME, Addresses
from generator.aids.site.article import Article
from generator.aids.site.navigation import MenuLink, Navigation
from generator.aids.site.rolling import rolls_path
from generator.aids.site.tools import Tools
from generator.model.kit import Kit
from generator.model.text import Text
from generator.render.html import writing_html
from generator.render.site.files import LinkedFiles
from generator.render.site.scripts import Scripts
from generator.render.templates import environment

PageFile = tuple[str, bytes]


class PageRenderer:
    def __init__(
        self,
        kit: Kit,
        addresses: Addresses,
        tools: Tools,
        linked: LinkedFiles,
        downloads: tuple[Download, ...],
        overrides: Path | None,
    ) -> None:
        self._kit, self._addresses, self._tools, self._linked = kit, addresses, tools, linked
        self._navigation = Navigation(kit, addresses)
        self._env = environment(overrides)
        self._all_files = [page.file for page in kit.pages]
        links = [None, *(MenuLink(page.title, addresses.pages[page.file]) for page in kit.pages), None]
        self._neighbours = dict(zip(self._all_files, zip(links, links[2:], strict=False), strict=True))
        settings = kit.settings
        self._url = settings.site.url.rstrip("/") + "/" if settings.site.url else ""
        self._picture = next((download.preview for download in downloads if download.has_pdf), "")
        self._shared = {
            "settings": settings,
            "has_words": bool(kit.language.wordings),
            "referee": kit.referee,
            "kit_id": kit.id,
            "direction": direction_of_language(settings.language),
            "tools": tools,
            "modules": Scripts(overrides),
            "emblem": linked.asset(settings.art),
            "banner": linked.asset(settings.banner),
            "stylesheet": linked.asset(settings.look.stylesheet),
            "rolls_path": partial(rolls_path, addresses),
            "page_paths": addresses.pages,
        }

    def rules(self, article: Article) -> bytes:
        file = article.page.file
        before, after = self._neighbours[file]
        path = self._addresses.pages[file]
        changed = [t.table for region in self._kit.regions.values() for t in region.odds.values() if t.file == file]
        sources = [file, *(self._kit.tables[ref].file for ref in changed)]
        _, markup = self._page(
            "home" if path == HOME else "rules",
            path,
            article.page.title,
            article.description,
            file,
            self._all_files if path == HOME or file == RULINGS_FILE else sources,
            article=article,
            before=before,
            after=after,
            runners=[tool for tool in self._tools.runners if tool.view.procedure.file == file],
        )
        return markup

    def contents(self) -> Iterator[PageFile]:
        if HOME not in self._addresses.pages.values():
            yield self._page("home", HOME, self._kit.settings.title, "", "", self._all_files, article=None)
        for listing in self._navigation.listings():
            yield self._page("contents", listing.path, listing.title, "", listing.folder, (), view=listing)

    def tools(self) -> Iterator[PageFile]:
        for tool in self._tools.all:
            yield self._page(tool.kind, tool.path, tool.title, tool.summary, "", tool.files, view=tool.view)

    def _page(
        self,
        template: str,
        path: str,
        title: str | Text,
        description: str,
        key: str,
        files: Iterable[str],
        **view: object,
    ) -> PageFile:
        """`key` is its place in the menu, and `files` are those that it owes credit to."""
        root = "../" * path.count("/")
        with writing_html(self._linked.links(root)):
            markup = self._env.get_template(f"site/{template}.html").render(
                self._shared,
                path=path,
                root=root,
                title=title,
                description=description or self._kit.settings.subtitle or title,
                url=self._url and self._url + quote(path if path != HOME else ""),
                picture=self._picture and (self._url or root) + self._picture,
                menu=self._navigation.menu(key),
                trail=self._navigation.trail(key),
                credits=self._kit.credits(files),
                **view,
            )
        return path, markup.encode()
