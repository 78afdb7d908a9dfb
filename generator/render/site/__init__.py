"""The web SRD."""

from pathlib import Path

from generator.aids.downloads import Download
from generator.aids.site.addresses import Addresses
from generator.aids.site.article import article
from generator.aids.site.rolling import compile_rolls
from generator.aids.site.search import search_index
from generator.aids.site.theme import theme
from generator.aids.site.tools import tools
from generator.model.kit import Kit
from generator.render.job import Rendered
from generator.render.site.assets import static_files, theme_stylesheet
from generator.render.site.data import data_script, words_script
from generator.render.site.files import LinkedFiles
from generator.render.site.offline import WORKER, home_screen_files, offline_worker
from generator.render.site.pages import PageRenderer


def render_site(kit: Kit, downloads: tuple[Download, ...], overrides: Path | None) -> Rendered:
    """Every file of the site, by its path in the output folder. `kit` is a published kit."""
    addresses, colours = Addresses(kit), theme(kit)
    linked = LinkedFiles(kit, addresses, colours.accent.text.light)
    own_tools = tools(kit, addresses, downloads)
    articles = [article(kit, page) for page in kit.pages]

    pages = PageRenderer(kit, addresses, own_tools, linked, downloads, overrides)
    files = dict([*pages.rules(articles), *pages.contents(), *pages.tools()])

    data: dict[str, object] = {**compile_rolls(kit, addresses)}
    for tool in own_tools.runners:
        data |= {own_tools.data_paths[tool.view.data.ref]: tool.view.data, **tool.view.decks}
    files |= {path: data_script(each, linked.links()) for path, each in data.items()}
    files[own_tools.data_paths["tracker"]] = data_script(own_tools.tracker)
    files["assets/data/search.js"] = data_script(search_index(articles, addresses, own_tools))

    if kit.language.wordings:
        files["assets/data/words.js"] = words_script(kit.language)

    files |= linked.files | static_files(overrides)
    files["assets/style/theme.css"] = theme_stylesheet(kit, colours, overrides)
    files |= home_screen_files(kit, colours)
    for_play = ["assets/data/words.js", *(tool.path for tool in own_tools.in_menu), *own_tools.data_paths.values()]
    for_play += [path for tool in own_tools.runners for path in (tool.path, *tool.view.data.needs, *tool.view.decks)]
    files[WORKER] = offline_worker(kit, files, for_play, downloads, overrides)
    return Rendered(files)
