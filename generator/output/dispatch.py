"""Runs a build's jobs, and their parts, on the workers."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from generator.model.problems import SourceError
from generator.output.keys import key_of
from generator.output.request import Progress, Request
from generator.render.job import Job, JobCall, Rendered
from generator.render.templates import located_faults
from generator.words.language import Language, current_language, writing_in
from generator.workers import run_all


def part_key(tools: str, call: JobCall) -> str:
    function, arguments = call
    return key_of(tools, function.__module__, function.__qualname__, arguments)


def run_jobs(
    jobs: list[Job], keys: dict[str, tuple[str, ...]], parts: dict[str, Any], request: Request, progress: Progress
) -> Iterator[tuple[Job, Rendered | SourceError]]:
    """`keys` names each job's parts. `parts` holds the results that are already known, and gains the rest."""
    work: list[tuple[Job, str | None, JobCall]] = []  # With the key of a part, or None for a whole job.
    for job in jobs:
        if job.parts:
            calls = dict(zip(keys[job.name], job.parts, strict=True))
            work += [(job, key, call) for key, call in calls.items() if key not in parts]
        else:
            work.append((job, None, (job.function, job.arguments)))
    assembled = [job for job in jobs if job.parts]
    done, total = 0, len(work) + len(assembled)
    progress("Laying out", done, total)

    language = current_language()  # A worker has to be told.
    slow = [job for job, _, _ in work if job.downloads or job.parts or job.aid == "site"]
    attempts = [(_attempt, (call, request.templates, language)) for _, _, call in work]
    for index, result in run_all(attempts, parallel=request.parallel and len(slow) > 1):
        job, key, _ = work[index]
        done += 1
        progress(job.name, done, total)
        if key:
            parts[key] = result
        else:
            yield job, result
    for job in assembled:
        results = [parts[key] for key in keys[job.name]]
        fault = next((result for result in results if isinstance(result, SourceError)), None)
        yield job, fault or _attempt((job.function, (*job.arguments, *results)), request.templates, language)
        done += 1
        progress(job.name, done, total)


def _attempt(call: JobCall, overrides: Path | None, language: Language) -> Any:
    """Returns a fault rather than raising it, so that every aid's faults are reported together."""
    function, arguments = call
    try:
        with located_faults(overrides), writing_in(language):
            return function(*arguments)
    except SourceError as error:
        return error
