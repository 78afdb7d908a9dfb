"""What a build will want whatever its kit says: templates compiled, scripts linked and the usual fonts cut down."""

from collections.abc import Container

from generator.aids.downloads import AIDS

_IN_EVERY_SITE = ("base.html", "widgets.html", "parts.html", "rules.html", "home.html", "contents.html",
                  "not-kept.html", "theme.css")  # fmt: skip


def lay_groundwork(aids: Container[str], has_fonts: bool) -> None:
    from generator.render.templates import environment

    if not has_fonts:
        from generator.aids.themes import choose_theme
        from generator.model.settings import Look
        from generator.render import fonts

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
