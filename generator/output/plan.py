"""The jobs that make each aid, and whether an aid that was made earlier still matches the source."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from generator.aids.downloads import AIDS, Download
from generator.aids.pages import published
from generator.model.kit import Kit
from generator.model.problems import SourceError, UnknownName
from generator.output.keys import key_of
from generator.output.manifest import JobRecord
from generator.output.request import EXPORT, FONTS
from generator.render.fonts import Face, faces, web_fonts
from generator.render.job import Job, Rendered
from generator.settle.kit import with_options

PRINTED = tuple(aid for aid in AIDS if aid != "site")


class Planner:
    """Each method takes the command line's settings, since every aid keeps those that it was made with."""

    def __init__(self, kit: Kit, templates: Path | None, tools: str) -> None:
        self._kit, self._templates, self._tools = kit, templates, tools
        self._published: dict[str, Kit] = {}

    def kit(self, settings: dict[str, Any]) -> Kit:
        if (key := key_of(settings)) not in self._published:
            self._published[key] = published(with_options(self._kit, settings))
        return self._published[key]

    def key(self, job: Job) -> str:
        """An export is quick to make, so its key is that of its files, and only a real change outdates it."""
        if job.aid.startswith(EXPORT):
            return key_of(job.arguments)
        return key_of(self._tools, job.arguments, [arguments for _, arguments in job.parts])

    def fonts_job(self, settings: dict[str, Any]) -> Job:
        return Job(FONTS, FONTS, _render_fonts, (faces(self.kit(settings)),))

    def site_job(self, settings: dict[str, Any], downloads: Iterable[Download]) -> Job:
        from generator.render.site import render_site

        in_order = tuple(sorted(downloads, key=lambda each: (AIDS.index(each.aid), each.order, each.name)))
        return Job("site", "site", render_site, (self.kit(settings), in_order, self._templates))

    def jobs(self, aids: Iterable[str], settings: dict[str, Any], pdf: bool) -> list[Job]:
        """For printed aids and exports. The site comes after them, as it lists their downloads."""
        jobs: list[Job] = []
        if printed := tuple(aid for aid in PRINTED if aid in aids):
            from generator.render.print.jobs import print_jobs

            jobs += print_jobs(self.kit(settings), printed, self._templates, pdf)
        for aid in aids:
            if aid.startswith(EXPORT):
                from generator.export.forms import export

                made = export(with_options(self._kit, settings), aid.removeprefix(EXPORT))
                jobs.append(Job(aid, aid, Rendered, (made.files, made.missing, made.warnings)))
        return jobs

    def is_current(self, aid: str, records: dict[str, JobRecord], downloads: Iterable[Download]) -> bool:
        """Whether making this aid again, with the options that it had, would run the same jobs."""
        settings = next(iter(records.values())).settings
        pdf = all(download.has_pdf for record in records.values() for download in record.downloads)
        try:
            jobs = [self.site_job(settings, downloads)] if aid == "site" else self.jobs([aid], settings, pdf)
        except (SourceError, UnknownName):
            return False
        return {job.name: self.key(job) for job in jobs} == {name: record.key for name, record in records.items()}


def _render_fonts(all_faces: tuple[Face, ...]) -> Rendered:
    return Rendered(web_fonts(all_faces))
