"""Runs a build's jobs, and their parts, on the workers."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from generator.model.problems import SourceError
from generator.output.build import Progress, Request
from generator.output.workers import run_all
from generator.render.job import Call, Job, Rendered
from generator.render.templates import located_faults


def results(jobs: list[Job], request: Request, progress: Progress) -> Iterator[tuple[Job, Rendered | SourceError]]:
    work = [
        (job, place, call) for job in jobs for place, call in enumerate(job.parts or [(job.function, job.arguments)])
    ]
    parallel = request.parallel and sum(job.aid != "fonts" for job, _, _ in work) > 1
    parts: dict[str, dict[int, Any]] = {job.name: {} for job in jobs if job.parts}
    total = len(work) + len(parts)
    progress("Laying out", 0, total)
    calls = [(_attempt, (call, request.templates)) for _, _, call in work]
    for done, (index, result) in enumerate(run_all(calls, parallel), 1):
        job, place, _ = work[index]
        progress(job.name, done, total)
        if job.parts:
            parts[job.name][place] = result
        else:
            yield job, result
    for done, job in enumerate((job for job in jobs if job.parts), len(work) + 1):
        own = [result for _, result in sorted(parts.pop(job.name).items())]
        faults = [result for result in own if isinstance(result, SourceError)]
        yield job, faults[0] if faults else _attempt((job.function, (*job.arguments, *own)), request.templates)
        progress(job.name, done, total)


def _attempt(call: Call, overrides: Path | None) -> Any:
    """Returns a fault rather than raising it, so that every aid's faults are reported together."""
    function, arguments = call
    try:
        with located_faults(overrides):
            return function(*arguments)
    except SourceError as error:
        return error
