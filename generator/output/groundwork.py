"""What a build will want whatever its kit says: templates compiled, scripts linked and the usual fonts cut down.

All of that is kept between runs. The first build has a fork prepare it while the kit is being read.
"""

from contextlib import AbstractContextManager, nullcontext
from functools import partial

from generator.aids.downloads import AIDS
from generator.cache import GROUNDWORK
from generator.forks import in_a_fork
from generator.output.request import Request
from generator.workers import can_fork

_IN_EVERY_SITE = ("base.html", "widgets.html", "parts.html", "rules.html", "home.html", "contents.html",
                  "not-kept.html", "theme.css")  # fmt: skip


def laying_groundwork(request: Request) -> AbstractContextManager[object]:
    """Nothing waits for the fork: the build does for itself whatever is not ready."""
    aids = [aid for aid in request.aids if aid in AIDS]
    is_wanted = aids and request.parallel and can_fork() and not request.templates and not GROUNDWORK.get(aids)
    return in_a_fork(partial(_lay, aids)) if is_wanted else nullcontext()


def _lay(aids: list[str]) -> dict[str, None]:
    from generator.aids.themes import choose_theme
    from generator.model.settings import Look
    from generator.render import fonts
    from generator.render.templates import environment

    fonts.web_fonts(fonts.packaged_faces(choose_theme(Look())))
    if "site" in aids:
        from generator.render.site.assets import static_files

        static_files(None)
        for name in _IN_EVERY_SITE:
            environment(None).get_template(f"site/{name}")
    if any(aid in aids for aid in AIDS if aid != "site"):
        from generator.render.print import filters

        for name in environment(None).list_templates(filter_func=lambda name: name.startswith("print/")):
            filters.install(environment(None)).get_template(name)
    GROUNDWORK.put(aids, True)
    return {}
