"""Decides what a build makes: the aids asked for, and any other that may hold what has become private."""

from typing import Any

from generator.aids.downloads import AIDS, Download
from generator.output.folder import OutputFolder
from generator.output.manifest import JobRecord
from generator.output.plan import PRINTED, Planner
from generator.output.request import FONTS, Request
from generator.render.job import Job, Rendered
from generator.render.print import probe

_IGNORE = ".gitignore"
_STILL_LINKED = "still linked"


class Schedule:
    """`newly_hidden` is whether anything has been hidden since the folder was last reviewed."""

    def __init__(self, request: Request, planner: Planner, folder: OutputFolder, newly_hidden: bool) -> None:
        self._planner, self._folder, self._newly_hidden = planner, folder, newly_hidden
        self.jobs: list[Job] = []
        self.settings: dict[str, dict[str, Any]] = {}  # Of each aid that is made.
        self.left = {name: job for name, job in folder.manifest.jobs.items() if job.aid not in request.aids}
        self.outdated: list[str] = []
        self.remade: list[str] = []
        self.without_pdfs = False

        others = sorted({job.aid for job in self.left.values()} - {FONTS, _IGNORE}) if request.review_others else []
        self._add([aid for aid in request.aids if aid != "site"], request.settings)
        for aid in others:
            if aid != "site":
                self._review(aid)
        if "site" in request.aids:  # Last, as it lists all the rest.
            self._add(["site"], request.settings)
        elif "site" in others:
            self._review("site")
        if aids := [aid for aid in self.settings if aid in AIDS]:
            self.left.pop(FONTS, None)
            self.jobs.insert(0, planner.fonts_job(self.settings[aids[0]]))
        if request.referee and folder.can_write(_IGNORE):  # So that git passes over this folder, wherever it is.
            self.jobs.append(Job(_IGNORE, _IGNORE, Rendered, ({_IGNORE: b"*\n"},)))

    def _add(self, aids: list[str], settings: dict[str, Any]) -> None:
        self.settings |= dict.fromkeys(aids, settings)
        if aids == ["site"]:  # First: after the layouts, it would wait while a worker collects its garbage.
            self.jobs.insert(0, self._planner.site_job(settings, self._downloads()))
            return
        if any(aid in PRINTED for aid in aids):
            self.without_pdfs = not probe.has_pango()
        self.jobs += self._planner.jobs(aids, settings, pdf=not self.without_pdfs)

    def _review(self, aid: str) -> None:
        """An aid that matches the source holds nothing private. Of one that does not, that cannot be known."""
        records = {name: job for name, job in self.left.items() if job.aid == aid}
        finished = all(map(self._folder.was_finished, records.values()))
        if finished and self._planner.is_current(aid, records, self._downloads()):
            return
        if not self._newly_hidden:
            self.outdated.append(aid)
            return
        self.remade.append(aid)
        self.left = {name: job for name, job in self.left.items() if job.aid != aid}
        self._add([aid], next(iter(records.values())).settings)

    def _downloads(self) -> list[Download]:
        staying = [job for job in self.left.values() if job.downloads and self._folder.has_files(job)]
        return [download for job in self.jobs for download in job.downloads] + [
            download for job in staying for download in job.downloads
        ]

    def all_records(self, made: dict[str, JobRecord]) -> dict[str, JobRecord]:
        """What the folder will hold. An outdated site keeps the downloads that it links to, until it is made again."""
        records = self.left | made
        if "site" in self.outdated:
            earlier = self._folder.manifest.jobs
            linked = {
                file for name, job in earlier.items() if job.downloads or name == _STILL_LINKED for file in job.files
            }
            records.pop(_STILL_LINKED, None)
            if orphans := linked - {file for job in records.values() for file in job.files}:
                records[_STILL_LINKED] = JobRecord(
                    "site", "", tuple(sorted(orphans)), settings=earlier["site"].settings
                )
        return records
