"""The part of a build that reads the kit and renders."""

from functools import partial
from typing import Any

from msgspec import Struct, structs

from generator.check.report import check, with_source_lines
from generator.model.problems import Problem, SourceError
from generator.model.report import Report
from generator.output.cache import Cache, LastBuild, build_key, part_keys
from generator.output.dispatch import part_key, run_jobs
from generator.output.findings import layout_warnings, locate_fault
from generator.output.folder import OutputFolder
from generator.output.hidden import hidden_keys
from generator.output.keys import key_of
from generator.output.manifest import JobRecord
from generator.output.plan import PRINTED, Planner
from generator.output.reading import read_pages_quickly
from generator.output.request import EXPORT, Built, Progress, Request
from generator.output.schedule import Schedule
from generator.parse.files import Source
from generator.render.print import probe
from generator.words.language import writing_in

_NO_TABLE = Problem(
    "",
    1,
    "empty",
    "there is no roll table to export",
    "A roll table has its die, such as d6, at the head of its first column.",
)


class _Work(Struct):
    """What running the jobs gave."""

    records: dict[str, JobRecord] = {}
    files: dict[str, bytes] = {}
    new_parts: dict[str, Any] = {}
    faults: list[Problem] = []


def rebuild(
    request: Request, source: Source, folder: OutputFolder, cache: Cache, tools: str, progress: Progress
) -> Built:
    progress("Reading", 0, 1)
    load_engine = probe.has_pango if any(aid in PRINTED for aid in request.aids) else None
    read_pages = partial(read_pages_quickly, parallel=request.parallel, meanwhile=load_engine)
    report = check(source, read_pages, request.referee)
    with writing_in(report.kit.language):
        return _build_checked(request, source, report, folder, cache, tools, progress)


def _build_checked(
    request: Request, source: Source, report: Report, folder: OutputFolder, cache: Cache, tools: str, progress: Progress
) -> Built:
    tools_and_words = key_of(tools, report.kit.language)
    planner = Planner(report.usable_kit(request.strict), request.templates, tools_and_words)
    last = cache.last_build(folder.manifest)
    hidden, reviewed = hidden_keys(source, report), last.hidden if last else frozenset()
    schedule = Schedule(request, planner, folder, newly_hidden=not hidden <= reviewed)
    work = _render(schedule, planner, request, folder, cache, tools_and_words, progress)

    found = [*(locate_fault(report, fault) for fault in work.faults), *layout_warnings(report, work.records.values())]
    problems = with_source_lines([*report.problems, *found], report.texts)
    if work.faults or (request.strict and problems):
        raise SourceError(problems)
    if any(aid.startswith(EXPORT) and not work.records[aid].files for aid in request.aids):
        raise SourceError([_NO_TABLE])

    records = schedule.all_records(work.records)
    changed, removed = folder.commit(work.files, records)
    named = report.kit.settings.title == source.name
    last = LastBuild(
        key="" if schedule.without_pdfs else build_key(tools, request, source, report.assets, named),
        assets=report.assets,
        named_by_folder=named,
        problems=problems,
        outdated=tuple(schedule.outdated),
        hidden=hidden if request.review_others else hidden & reviewed,
    )
    cache.save(folder.manifest, last, work.new_parts)
    touched = {job.aid for job in records.values() if not set(job.files).isdisjoint(changed)}
    return Built(
        records,
        changed=tuple(changed),
        removed=tuple(removed),
        problems=problems,
        without_pdfs=schedule.without_pdfs,
        outdated=last.outdated,
        remade=tuple(aid for aid in schedule.remade if aid in touched or removed),
    )


def _render(
    schedule: Schedule,
    planner: Planner,
    request: Request,
    folder: OutputFolder,
    cache: Cache,
    tools: str,
    progress: Progress,
) -> _Work:
    """Runs the jobs whose inputs have changed, or whose files are not as they were left."""
    work, keys, stale = _Work(), {job.name: planner.key(job) for job in schedule.jobs}, []
    for job in schedule.jobs:
        earlier = folder.manifest.jobs.get(job.name)
        if earlier and earlier.key == keys[job.name] and folder.is_intact(earlier):
            work.records[job.name] = structs.replace(earlier, settings=schedule.settings.get(job.aid, {}))
        else:
            stale.append(job)

    wanted = {job.name: tuple(part_key(tools, call) for call in job.parts) for job in stale}
    reusable = part_keys(folder.manifest) & {key for each in wanted.values() for key in each}
    cached = {key: part for key in reusable if (part := cache.read_part(key)) is not None}
    parts = dict(cached)
    for job, result in run_jobs(stale, wanted, parts, request, progress):
        if isinstance(result, SourceError):
            work.faults += result.problems
            continue
        work.files |= result.files
        work.records[job.name] = JobRecord(
            aid=job.aid,
            key=keys[job.name],
            files=tuple(sorted(result.files)),
            downloads=job.downloads,
            missing=result.missing,
            warnings=result.warnings,
            problems=result.problems,
            notes=result.notes,
            settings=schedule.settings.get(job.aid, {}),
            parts=wanted[job.name],
        )
    work.new_parts = {key: part for key, part in parts.items() if key not in cached}
    work.records = {name: work.records[name] for name in keys if name in work.records}  # In a steady order.
    return work
