"""Names in kit.toml that match nothing, and aids that would give away a private page."""

from collections.abc import Callable, Container, Iterator
from functools import partial

from generator.model.kit import Kit
from generator.model.names import loose
from generator.model.problems import Problem, UnknownName, suggest
from generator.model.rules import UsageDie
from generator.model.text import slug
from generator.parse.files import SETTINGS_FILE
from generator.parse.order import matches
from generator.parse.settings import KeyPath, SettingsFile

RESERVED_FILES = ("screen", "rules")


def settings_faults(kit: Kit, file: SettingsFile, damaged: Container[str] = ()) -> list[Problem]:
    """`damaged` has the loose names of rules whose own faults are already reported."""
    problems = []
    for path, test in _tests(kit, damaged):
        try:
            test()
        except UnknownName as error:
            problems.append(error.at(SETTINGS_FILE, file.line_of(*path)))
    return problems


def party_size(die: UsageDie, name: str, written: str) -> int | None:
    """The size that `d10` names on a usage die, or None where none is given."""
    sizes = {f"d{size}": size for size in die.sizes}
    if written and written.lower().removeprefix("1") not in sizes:
        raise UnknownName(f'{name} cannot start with "{written}"', f"The {die.name} is one of: {', '.join(sizes)}.")
    return sizes.get(written.lower().removeprefix("1"))


def _tests(kit: Kit, damaged: Container[str]) -> Iterator[tuple[KeyPath, Callable[[], object]]]:
    settings = kit.settings
    for key, patterns in (("pages", settings.pages), ("private", settings.private)):
        yield from (((key, pattern), partial(_some_page, kit, pattern)) for pattern in patterns)
    files = {"*", *(page.file for page in kit.pages)}
    yield from ((("credits", name), partial(_one_of, "file", name, files)) for name in settings.credits)
    coloured = {*kit.regions, *kit.marks}
    for key in ("colours", "short_names"):
        for name in (name for name in getattr(settings.look, key) if loose(name) not in damaged):
            yield (key, name), partial(_one_of, "region or mark", slug(name), coloured)

    def sections(path: KeyPath, names: tuple[str, ...]) -> Iterator[tuple[KeyPath, Callable[[], object]]]:
        return (((*path, name), partial(_printable, kit, name)) for name in names if name)

    yield from sections(("screen", "player_sections"), settings.screen.player_sections)
    for index, panel in enumerate(settings.screen.panel):
        yield from sections(("screen", "panel", index), panel.sections)
    for index, sheet in enumerate(settings.sheets.sheet):
        path: KeyPath = ("sheets", "sheet", index)
        yield from sections(path, tuple(block.section for block in sheet.blocks if block.kind == "rules"))
        needs_die = sheet.track or any(block.kind in ("sizes", "lasts") for block in sheet.blocks)
        if needs_die and loose(sheet.track) not in damaged:
            yield (*path, "track"), partial(_tracked, kit, sheet.track)
        if sheet.credit:
            yield (*path, "credit"), partial(_one_of, "credit", sheet.credit, set(settings.credits))
    for name, written in settings.party.items():
        yield ("party", name), partial(check_party, kit, {name: written})

    taken = [*RESERVED_FILES, settings.sheets.file]
    yield ("sheets", "file"), partial(_free, taken[-1], taken[:-1])
    for index, deck in enumerate(settings.deck):
        if loose(deck.procedure) not in damaged:
            yield ("deck", index, "procedure"), partial(_dealable, kit, deck.procedure, deck.feature)
        for name in (deck.file, *([deck.checklist.file] if deck.checklist else [])):
            yield ("deck", index, "file"), partial(_free, name, list(taken))
            taken.append(name)
        for number, card in enumerate(deck.reference):
            yield from sections(("deck", index, "reference", number), card.sections)


def check_party(kit: Kit, party: dict[str, str]) -> None:
    tracks = [sheet.track for sheet in kit.settings.sheets.sheet if sheet.each_player and sheet.track]
    for die in (die for die in kit.usage_dice if loose(die.id) in map(loose, tracks[:1])):
        for name, written in party.items():
            party_size(die, name, written)


def _one_of(kind: str, name: str, choices: set[str]) -> None:
    if name not in choices:
        raise UnknownName(f'there is no {kind} called "{name}"', suggest(name, sorted(choices), "Remove this line."))


def _free(name: str, taken: list[str]) -> None:
    if name in taken:
        raise UnknownName(f'two aids would both be written to "{name}"', 'Give this one its own name: file = "…".')


def _some_page(kit: Kit, pattern: str) -> None:
    if not any(matches(page.file, pattern) for page in kit.pages):
        raise UnknownName(f'no page matches "{pattern}"', suggest(pattern, (page.file for page in kit.pages)))


def _public(kit: Kit, name: str, *files: str) -> None:
    for file in files:
        if kit.links.pages[file].private:
            raise UnknownName(f'"{name}" would print part of the private page {file}', "Move it to a public page.")


def _printable(kit: Kit, name: str) -> None:
    _public(kit, name, kit.section_names.find(name).file)


def _tracked(kit: Kit, name: str) -> None:
    if not name:
        raise UnknownName("this sheet has a block that needs a usage die", 'Name one: track = "…".')
    _public(kit, name, kit.usage_die(name).file)


def _dealable(kit: Kit, name: str, feature: str) -> None:
    procedure = kit.procedure(name)
    _public(kit, name, procedure.file)
    if feature and kit.table_names.find(feature, procedure.file).ref not in procedure.steps:
        steps = (kit.tables[ref].name for ref in procedure.steps)
        raise UnknownName(f'"{feature}" is not a step of {procedure.name}', suggest(feature, steps))
