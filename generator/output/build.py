"""A build: check the source, render what has changed, and commit it."""

from functools import partial

from generator.model.problems import SourceError
from generator.output.cache import Cache, build_key
from generator.output.folder import OutputFolder
from generator.output.groundwork import laying_groundwork
from generator.output.keys import tools_key
from generator.output.lock import lock_folder
from generator.output.request import WAITING, Built, Progress, Request
from generator.parse.files import Source


def build(request: Request, progress: Progress = lambda doing, done, total: None) -> Built:
    """Raises `SourceError`, `OutputError` or `OSError`, and then the last output is as it was."""
    with lock_folder(request.out, on_wait=partial(progress, WAITING, 0, 1)):
        folder = OutputFolder(request.out, request.referee)
        source, tools, cache = Source(request.source), tools_key(request.templates), Cache(request.out)
        last = cache.last_build(folder.manifest)
        if (
            last
            and last.key == build_key(tools, request, source, last.assets, last.named_by_folder)
            and all(map(folder.is_intact, folder.manifest.jobs.values()))
        ):
            if request.strict and last.problems:
                raise SourceError(last.problems)
            return Built(folder.manifest.jobs, problems=last.problems, outdated=last.outdated)

        with laying_groundwork(request):
            from generator.output.run import rebuild  # Slow to import, and not needed when nothing has changed.

            return rebuild(request, source, folder, cache, tools, progress)
