"""Reads and checks a source, in one edition or both."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import structs

from generator.check.fields import misspelt_keys
from generator.check.links import dead_links
from generator.check.loops import endless_tables, idle_effects, procedure_faults, unbounded_tables
from generator.check.privacy import privacy_faults
from generator.check.reach import unprinted_rules
from generator.check.slots import overfull_tables
from generator.check.tables import modifier_faults, table_faults
from generator.model.kit import Kit
from generator.model.problems import Problem
from generator.model.report import Report
from generator.parse.files import SETTINGS_FILE, Source
from generator.parse.kit import KitReader, PagesReader, page_sources, read_pages
from generator.parse.manuscript import Manuscript
from generator.parse.numbered import GAP
from generator.play.regions import ImpossibleOdds, in_region
from generator.play.sources import tables_behind
from generator.settle.kit import settle
from generator.settle.language import Wording, read_language
from generator.words.language import ENGLISH


def load(path: Path, referee: bool = False) -> Report:
    """One edition of the kit at this path, with our own words in English."""
    return check(Source(path), referee=referee, translate=False)


def check(
    source: Source, pages_reader: PagesReader = read_pages, referee: bool = False, translate: bool = True
) -> Report:
    """One edition, as it will be built. The players' has the referee's problems too: a private page is checked."""
    manuscript = Manuscript(source)
    wording = read_language(manuscript.settings_file) if translate else (ENGLISH, [])
    if referee:
        return _check_edition(manuscript, True, pages_reader, wording)
    return _check_both(manuscript, pages_reader, wording)[0]


def proofread(source: Source, pages_reader: PagesReader = read_pages) -> Report:
    """Every page and table, with all that would be said in building either edition."""
    manuscript = Manuscript(source)
    for_players, for_referee = _check_both(manuscript, pages_reader, read_language(manuscript.settings_file))
    return structs.replace(for_referee, problems=for_players.problems)


def _check_both(manuscript: Manuscript, pages_reader: PagesReader, wording: Wording) -> tuple[Report, Report]:
    if not manuscript.has_two_editions:
        for_players = for_referee = _check_edition(manuscript, False, pages_reader, wording)
    else:
        sources = list(dict.fromkeys([*page_sources(manuscript, True), *page_sources(manuscript, False)]))
        pages = dict(zip(sources, pages_reader(sources), strict=True))  # Most pages are the same in both.
        for_players, for_referee = (
            _check_edition(manuscript, referee, lambda wanted: [pages[each] for each in wanted], wording)
            for referee in (False, True)
        )
    problems = [*for_referee.problems, *privacy_faults(for_players.problems, for_referee.problems)]
    problems += manuscript.unheeded_settings()
    assets = tuple(sorted({*for_players.assets, *for_referee.assets}))
    return structs.replace(for_players, problems=_in_order(problems), assets=assets), for_referee


def _check_edition(manuscript: Manuscript, referee: bool, pages_reader: PagesReader, wording: Wording) -> Report:
    reader = KitReader(manuscript, referee, pages_reader)
    language, word_problems = wording
    kit, problems = settle(structs.replace(reader.kit, language=language), reader.settings_file, reader.damaged)
    kit, rule_problems = _check_rules(kit)
    problems += word_problems + rule_problems + reader.problems + dead_links(reader) + misspelt_keys(kit)
    problems += _source_faults(manuscript.source)
    if (referee or not manuscript.has_two_editions) and not any(problem.severity == "error" for problem in problems):
        problems += unprinted_rules(kit)
    texts = {name: text for name, text, _ in page_sources(manuscript, referee)}
    texts[SETTINGS_FILE] = manuscript.written.get(SETTINGS_FILE, "")
    located = with_source_lines(_without_echoes(problems, reader), texts)
    assets = tuple(sorted(reader.assets.tried | reader.assets.sought))
    return Report(kit, located, texts, assets, frozenset(manuscript.private_files))


def _check_rules(kit: Kit) -> tuple[Kit, list[Problem]]:
    kit, problems = _with_broken_tables(kit)
    region_problems = _region_faults(kit)
    for procedure in kit.procedures:
        if not region_problems and not any(table.broken for table in tables_behind(kit, procedure.steps)):
            problems += procedure_faults(kit, procedure)
    return kit, problems + region_problems + unbounded_tables(kit) + idle_effects(kit)


def with_source_lines(problems: list[Problem], texts: dict[str, str]) -> tuple[Problem, ...]:
    lines = {file: texts.get(file, "").split("\n") for file in {problem.file for problem in problems}}

    def with_source_line(problem: Problem) -> Problem:
        written = "".join(lines[problem.file][problem.line - 1 : problem.line])[:2000].strip().removeprefix(GAP)
        return structs.replace(problem, source=written) if written else problem

    return _in_order(map(with_source_line, problems))


def _in_order(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    return tuple(sorted(dict.fromkeys(problems), key=lambda problem: (problem.file, problem.line)))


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
    for table, problem in overfull_tables([table for table in sound if not faults[table.ref]]):
        faults[table.ref].append(problem)
    roots = steps + [ref for region in kit.regions.values() for ref in region.odds]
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
    for region, stated in ((r, t) for r in kit.regions.values() for t in r.odds.values()):
        try:
            if not kit.tables[stated.table].broken:
                in_region(kit.tables[stated.table], region)
        except ImpossibleOdds as error:
            problems.append(
                Problem(stated.file, stated.line, "region", f"{region.name}: {error.args[0]}", error.args[1])
            )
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
