"""The part of a build that reads the kit and renders."""

from functools import partial

from generator.check.report import Report, check, with_source_lines
from generator.model.kit import Kit
from generator.model.problems import Problem, SourceError
from generator.output.build import Built, Progress, Request
from generator.output.dispatch import results
from generator.output.findings import layout_warnings, located
from generator.output.folder import OutputFolder
from generator.output.keys import build_key, key_of
from generator.output.manifest import JobRecord, LastBuild
from generator.output.plan import as_requested, jobs_for, left_in_place
from generator.output.reading import read_pages_quickly
from generator.parse.files import Source
from generator.render.job import Job
from generator.render.print import pango


def run(request: Request, source: Source, folder: OutputFolder, tools: str, progress: Progress) -> Built:
    progress("Reading", 0, 1)
    report = check(source, partial(read_pages_quickly, parallel=request.parallel))
    kit = as_requested(report.usable_kit(request.strict), request)
    pdf = request.aids == ("site",) or pango.available()

    # Whatever was made before a page became private may quote it, so none of that is left in place.
    private = tuple(sorted(key_of(page.file) for page in report.kit.pages if page.private))
    records = left_in_place(request, folder.manifest.jobs) if set(private) <= set(folder.manifest.private) else {}
    jobs = jobs_for(kit, request, folder, records, pdf)
    done, files, faults = _render(jobs, request, folder, tools, progress)

    found = [*(located(report, fault) for fault in faults), *layout_warnings(report, done.values())]
    problems = with_source_lines([*report.problems, *found], report.texts)
    if faults or (request.strict and problems):
        raise SourceError(problems)
    last = _last_build(request, source, tools, report, kit, problems) if pdf else None
    records |= done
    return Built(records, tuple(folder.commit(files, records, last, private)), problems, without_pdfs=not pdf)


def _render(
    jobs: list[Job], request: Request, folder: OutputFolder, tools: str, progress: Progress
) -> tuple[dict[str, JobRecord], dict[str, bytes], list[Problem]]:
    """Runs the jobs whose inputs have changed, or whose files are not as they were left."""
    keys = {job.name: key_of(tools, job.arguments) for job in jobs}
    earlier = folder.manifest.jobs
    records = {name: earlier[name] for name, key in keys.items() if name in earlier and earlier[name].key == key}
    records = {name: record for name, record in records.items() if folder.intact(record)}
    stale = [job for job in jobs if job.name not in records]

    files: dict[str, bytes] = {}
    faults: list[Problem] = []
    for job, result in results(stale, request, progress):
        if isinstance(result, SourceError):
            faults += result.problems
            continue
        files |= result.files
        own = tuple(sorted(result.files))
        records[job.name] = JobRecord(job.aid, keys[job.name], own, job.downloads, result.missing, result.warnings)
    return {job.name: records[job.name] for job in jobs if job.name in records}, files, faults


def _last_build(
    request: Request, source: Source, tools: str, report: Report, kit: Kit, problems: tuple[Problem, ...]
) -> LastBuild | None:
    """None where it might quote a private page, since the manifest is published with the rest."""
    if any(page.private for page in report.kit.pages) and (problems or set(report.assets) - set(kit.assets)):
        return None
    named = kit.settings.title == source.name
    return LastBuild(
        build_key(tools, request.aids, request.settings, source, report.assets, named), report.assets, named, problems
    )
