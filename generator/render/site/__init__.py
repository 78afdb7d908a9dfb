"""The web SRD."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from generator.aids.downloads import Download
from generator.aids.site.addresses import Addresses
from generator.aids.site.article import article
from generator.aids.site.rolling import compile_rolls
from generator.aids.site.search import IndexedPage, index_article, index_tools
from generator.aids.site.theme import theme
from generator.aids.site.tools import tools
from generator.forks import share_out
from generator.model.kit import Kit
from generator.model.pages import Page
from generator.render.html import to_html
from generator.render.job import Rendered
from generator.render.site.assets import static_files, theme_stylesheet
from generator.render.site.data import data_script, words_script
from generator.render.site.files import LinkedFiles
from generator.render.site.offline import WORKER, home_screen_files, offline_worker
from generator.render.site.pages import PageRenderer

_Share = tuple[dict[str, bytes], list[IndexedPage]]  # Files, and what the search needs to know of them.


def render_site(kit: Kit, downloads: tuple[Download, ...], overrides: Path | None) -> Rendered:
    """Every file of the site, by its path in the output folder. `kit` is a published kit."""
    addresses, colours = Addresses(kit), theme(kit)
    linked = LinkedFiles(kit, addresses, colours.accent.text.light)
    own_tools = tools(kit, addresses, downloads)
    pages = PageRenderer(kit, addresses, own_tools, linked, downloads, overrides)

    def render_rules(page: Page) -> _Share:
        shown, path = article(kit, page), addresses.pages[page.file]
        return {path: pages.rules(shown)} | linked.take_files(), [index_article(shown, path)]

    def render_data() -> _Share:
        links = linked.links()
        rolls = compile_rolls(kit, addresses, write=partial(to_html, links=links))
        files = {path: data_script(each) for path, each in rolls.items()}
        for tool in own_tools.runners:
            data = {own_tools.data_paths[tool.view.data.ref]: tool.view.data, **tool.view.decks}
            files |= {path: data_script(each, links) for path, each in data.items()}
        files[own_tools.data_paths["tracker"]] = data_script(own_tools.tracker)
        if kit.language.wordings:
            files["assets/data/words.js"] = words_script(kit.language)
        return files | linked.take_files(), []

    def render_the_rest() -> _Share:
        files = dict([*pages.contents(), *pages.tools()]) | static_files(overrides) | home_screen_files(kit, colours)
        files["assets/style/theme.css"] = theme_stylesheet(kit, colours, overrides)
        return files | linked.take_files(), []

    rules: list[Callable[[], _Share]] = [partial(render_rules, page) for page in kit.pages]
    shares = share_out([render_data, render_the_rest, *rules])
    files = {path: data for made, _ in shares for path, data in made.items()}
    files["assets/data/search.js"] = data_script(
        [*(page for _, index in shares for page in index), *index_tools(own_tools)]
    )
    for_play = ["assets/data/words.js", *(tool.path for tool in own_tools.in_menu), *own_tools.data_paths.values()]
    for_play += [path for tool in own_tools.runners for path in (tool.path, *tool.view.data.needs, *tool.view.decks)]
    files[WORKER] = offline_worker(kit, files, for_play, downloads, overrides)
    return Rendered(files)
