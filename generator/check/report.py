"""A checked kit, with its problems."""

from pathlib import Path

from msgspec import Struct, structs

from generator.check.fields import misspelt_keys
from generator.check.links import dead_links
from generator.check.loops import endless_tables, procedure_faults
from generator.check.privacy import privacy_faults
from generator.check.settings import settings_faults
from generator.check.tables import modifier_faults, table_faults
from generator.model.kit import Kit
from generator.model.problems import Problem, SourceError
from generator.parse.files import Source
from generator.parse.kit import KitReader, PagesReader, read_pages
from generator.play.sources import tables_behind
from generator.play.tint import TintError, tinted


class Report(Struct, frozen=True):
    kit: Kit
    problems: tuple[Problem, ...]
    texts: dict[str, str]  # Of each file that was read.
    assets: tuple[str, ...]  # The other files that were opened.

    def usable_kit(self, strict: bool = False) -> Kit:
        """The kit, unless it has errors, or with `strict` any problem at all."""
        if any(strict or problem.severity == "error" for problem in self.problems):
            raise SourceError(self.problems)
        return self.kit


def load(path: Path) -> Report:
    return check(Source(path))


def check(source: Source, pages_reader: PagesReader = read_pages) -> Report:
    reader = KitReader(source, pages_reader)
    kit, problems = _with_broken_tables(reader.kit)
    region_problems = _region_faults(kit)
    for procedure in kit.procedures:
        if not region_problems and not any(table.broken for table in tables_behind(kit, procedure.steps)):
            problems += procedure_faults(kit, procedure)
    problems += reader.problems + region_problems + dead_links(reader) + privacy_faults(kit) + misspelt_keys(kit)
    problems += settings_faults(kit, reader.settings_file, reader.damaged) + _source_faults(source)
    problems = _without_echoes(problems, reader)
    return Report(kit, with_source_lines(problems, reader.texts), reader.texts, tuple(sorted(reader.assets.tried)))


def with_source_lines(problems: list[Problem], texts: dict[str, str]) -> tuple[Problem, ...]:
    lines = {file: texts.get(file, "").split("\n") for file in {problem.file for problem in problems}}
    return tuple(
        structs.replace(problem, source="".join(lines[problem.file][problem.line - 1 : problem.line])[:2000].strip())
        for problem in sorted(dict.fromkeys(problems), key=lambda problem: (problem.file, problem.line))
    )


def _with_broken_tables(kit: Kit) -> tuple[Kit, list[Problem]]:
    """Marks the tables that cannot be rolled. That is an error only where a procedure or region needs one."""
    steps = [ref for procedure in kit.procedures for ref in procedure.steps]
    faults = {
        ref: table_faults(table) or ([] if ref in steps else modifier_faults(table))
        for ref, table in kit.tables.items()
    }
    sound = [table for ref, table in kit.tables.items() if not faults[ref]]
    for table, problem in endless_tables(sound):
        faults[table.ref].append(problem)
    roots = steps + [ref for region in kit.regions.values() for ref in region.tints]
    needed = {table.ref for table in tables_behind(kit, roots)}
    problems = [
        problem if ref in needed else structs.replace(problem, severity="warning")
        for ref, found in faults.items()
        for problem in found
    ]
    tables = {ref: structs.replace(table, broken=True) if faults[ref] else table for ref, table in kit.tables.items()}
    return structs.replace(kit, tables=tables), problems


def _region_faults(kit: Kit) -> list[Problem]:
    problems = []
    for region, tint in ((r, t) for r in kit.regions.values() for t in r.tints.values()):
        try:
            if not kit.tables[tint.table].broken:
                tinted(kit.tables[tint.table], region)
        except TintError as error:
            problems.append(Problem(tint.file, tint.line, "region", f"{region.name}: {error.args[0]}", error.args[1]))
    return problems


def _without_echoes(problems: list[Problem], reader: KitReader) -> list[Problem]:
    """Leaves out the problems that only follow from another."""
    if any(problem.severity == "error" and problem.code in ("encoding", "unreadable") for problem in reader.problems):
        return [problem for problem in problems if problem.code != "unknown-reference"]  # It may be in that file.
    unknown = {(problem.file, problem.line) for problem in problems if problem.code == "unknown-reference"}
    return [p for p in problems if p.code != "dead-link" or (p.file, p.line) not in unknown]


def _source_faults(source: Source) -> list[Problem]:
    hint = "Copy the file into the folder if it belongs there."
    problems = [
        Problem(name, 1, "outside", "skipped: it links to outside the source folder", hint, "warning")
        for name in source.outside
    ]
    if not source.markdown_files:
        hint = 'Add a .md file, or start from a working kit with "rollpress init".'
        problems.append(Problem(".", 1, "empty", "there is no Markdown in this folder", hint))
    return problems
