"""What a build must make, and which earlier work it leaves in place."""

from typing import Any, TypeVar

from msgspec import Struct, structs

from generator.aids.downloads import AIDS
from generator.aids.pages import published
from generator.check.settings import check_party
from generator.model.kit import Kit
from generator.output.build import Request
from generator.output.folder import OutputFolder
from generator.output.manifest import JobRecord
from generator.render.fonts import Face, faces, web_fonts
from generator.render.job import Job, Rendered
from generator.render.site import render_site

S = TypeVar("S", bound=Struct)


def as_requested(kit: Kit, request: Request) -> Kit:
    """The published kit, with the command line's settings."""
    settings = kit.settings
    for key, value in request.settings.items():
        settings = _with(settings, key.split("."), value)
    check_party(kit, settings.party)
    return published(structs.replace(kit, settings=settings))


def _with(table: S, path: list[str], value: Any) -> S:
    key, *rest = path
    inner = getattr(table, key)
    if rest and isinstance(inner, tuple):
        value = tuple(_with(each, rest, value) for each in inner)
    elif rest:
        value = _with(inner, rest, value)
    return structs.replace(table, **{key: value})


def left_in_place(request: Request, earlier: dict[str, JobRecord]) -> dict[str, JobRecord]:
    left = {name: record for name, record in earlier.items() if record.aid not in (*request.aids, "fonts")}
    if "site" in left:  # The site stays as it is, so all that it links to must stay too.
        for aid in request.aids:
            files = {file for record in earlier.values() if record.aid == aid for file in record.files}
            left[f"earlier {aid}"] = JobRecord(aid, "", tuple(sorted(files)))
    return left


def jobs_for(kit: Kit, request: Request, folder: OutputFolder, left: dict[str, JobRecord], pdf: bool) -> list[Job]:
    """The site and fonts go first: after the layouts, they would wait while a worker collects its garbage."""
    jobs = []
    if request.aids != ("site",):
        from generator.render.print.jobs import print_jobs

        jobs = list(print_jobs(kit, request.aids, request.templates, pdf))
    if "site" in request.aids:
        linked = [job.downloads for job in jobs] + [kept.downloads for kept in left.values() if folder.exists(kept)]
        downloads = sorted((d for each in linked for d in each), key=lambda d: (AIDS.index(d.aid), d.order))
        jobs.insert(0, Job("site", "site", render_site, (kit, tuple(downloads), request.templates)))
    return [Job("fonts", "fonts", _render_fonts, (faces(kit),)), *jobs]


def _render_fonts(all_faces: tuple[Face, ...]) -> Rendered:
    return Rendered(web_fonts(all_faces))
