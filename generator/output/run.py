"""The part of a build that reads the kit and renders."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct, structs

from generator.aids.downloads import AIDS
from generator.aids.pages import published
from generator.check.report import Report, check, with_source_lines
from generator.check.settings import check_party
from generator.model.kit import Kit
from generator.model.problems import Problem, SourceError
from generator.output.build import Built, Progress, Request
from generator.output.folder import OutputFolder
from generator.output.keys import key_of
from generator.output.manifest import JobRecord, LastBuild
from generator.output.reading import read_pages_quickly
from generator.output.workers import run_all
from generator.parse.files import SETTINGS_FILE, Source
from generator.render.fonts import Face, faces, web_fonts
from generator.render.job import Job, Rendered
from generator.render.print import pango
from generator.render.site import render_site

S = TypeVar("S", bound=Struct)


def run(
    request: Request,
    source: Source,
    folder: OutputFolder,
    tools: str,
    build_key: Callable[[tuple[str, ...]], str],
    progress: Progress,
) -> Built:
    progress("Reading", 0, 1)
    report = check(source, partial(read_pages_quickly, parallel=request.parallel))
    kit = _as_requested(report.usable_kit(request.strict), request)
    pdf = request.aids == ("site",) or pango.available()
    jobs, records = _plan(kit, request, folder, pdf)

    keys = {job.name: key_of(tools, job.arguments) for job in jobs}
    stale = []
    for job in jobs:
        record = folder.manifest.jobs.get(job.name)
        if record and record.key == keys[job.name] and folder.intact(record):
            records[job.name] = record
        else:
            stale.append(job)

    files: dict[str, bytes] = {}
    faults: list[Problem] = []
    progress("Laying out", 0, len(stale))
    calls = [(_attempt, (job.function, job.arguments)) for job in stale]
    for done, (index, result) in enumerate(run_all(calls, request.parallel and len(stale) > 2), 1):
        job = stale[index]
        progress(job.name, done, len(stale))
        if isinstance(result, SourceError):
            faults += result.problems
            continue
        files |= result.files
        own = tuple(sorted(result.files))
        records[job.name] = JobRecord(job.aid, keys[job.name], own, job.downloads, result.missing, result.warnings)

    found = faults + _layout_problems(report, [records[job.name] for job in jobs if job.name in records])
    problems = with_source_lines([*report.problems, *found], report.texts)
    if faults or (request.strict and problems):
        raise SourceError(problems)
    # The manifest is published with the rest, so it must quote nothing from a private page.
    repeatable = pdf and not (problems and any(page.private for page in report.kit.pages))
    last = (
        LastBuild(build_key(report.assets), report.assets, problems)
        if repeatable and not _names_private(report, kit)
        else None
    )
    return Built(records, tuple(folder.commit(files, records, last)), problems, without_pdfs=not pdf)


def _names_private(report: Report, kit: Kit) -> bool:
    return len(kit.assets) < len(report.kit.assets)


def _as_requested(kit: Kit, request: Request) -> Kit:
    settings = kit.settings
    for key, value in request.settings.items():
        settings = _with(settings, key.split("."), value)
    check_party(kit, settings.party)
    return published(structs.replace(kit, settings=settings))


def _with(table: S, path: list[str], value: Any) -> S:
    inner = getattr(table, path[0])
    if path[1:]:
        value = (
            tuple(_with(each, path[1:], value) for each in inner)
            if isinstance(inner, tuple)
            else _with(inner, path[1:], value)
        )
    return structs.replace(table, **{path[0]: value})


def _plan(kit: Kit, request: Request, folder: OutputFolder, pdf: bool) -> tuple[list[Job], dict[str, JobRecord]]:
    """The jobs to do, and the records of earlier work that this build leaves in place."""
    jobs = []
    if request.aids != ("site",):
        from generator.render.print.jobs import print_jobs

        jobs = list(print_jobs(kit, request.aids, request.templates, pdf))
    earlier = folder.manifest.jobs
    left = {name: record for name, record in earlier.items() if record.aid not in (*request.aids, "fonts")}
    if "site" in request.aids:
        linked = [job.downloads for job in jobs] + [
            record.downloads for record in left.values() if folder.exists(record)
        ]
        downloads = sorted((d for each in linked for d in each), key=lambda d: (AIDS.index(d.aid), d.order))
        jobs.append(Job("site", "site", render_site, (kit, tuple(downloads), request.templates)))
    elif "site" in left:  # The site stays as it is, so all that it links to must stay too.
        for record in (record for name, record in earlier.items() if name not in left):
            left[f"linked {record.aid}"] = JobRecord(
                record.aid, "", (*record.files, *left.get(f"linked {record.aid}", record).files)
            )
    jobs.append(Job("fonts", "fonts", _render_fonts, (faces(kit),)))
    return jobs, left


def _render_fonts(all_faces: tuple[Face, ...]) -> Rendered:
    return Rendered(web_fonts(all_faces))


def _attempt(function: Callable[..., Rendered], arguments: tuple[Any, ...]) -> Rendered | SourceError:
    """Returns a fault rather than raising it, so that every aid's faults are reported together."""
    try:
        return function(*arguments)
    except SourceError as error:
        return error


def _layout_problems(report: Report, records: Iterable[JobRecord]) -> list[Problem]:
    problems = []
    hidden = {page.file for page in report.kit.pages if page.private}
    for record in records:
        for character in record.missing:
            places = ((file, text) for file, text in report.texts.items() if character in text and file not in hidden)
            file, text = next(places, (SETTINGS_FILE, character))
            message = f'no font has the character "{character}" (U+{ord(character):04X}), so it prints as a box'
            hint = 'Add a font that has it, under [look] in kit.toml: fonts = ["fonts/Name.ttf"].'
            problems.append(
                Problem(file, text.count("\n", 0, text.index(character)) + 1, "glyph", message, hint, "warning")
            )
        file = report.kit.settings.look.stylesheet or SETTINGS_FILE
        hint = "The PDFs were made without it."
        problems += [Problem(file, 1, "layout", warning, hint, "warning") for warning in record.warnings]
    return problems
