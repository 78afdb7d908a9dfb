"""The kit's `language` and `[words]`, as the language that its aids are written in."""

import re
from collections import Counter

from msgspec import structs

from generator.model.kit import Kit
from generator.model.problems import Problem, suggest
from generator.model.tables import RollTable
from generator.model.text import DiceText
from generator.parse.files import SETTINGS_FILE
from generator.parse.settings import SettingsFile
from generator.words.language import ENGLISH, Language, colon, worded, writing_in

Wording = tuple[Language, list[Problem]]


def read_language(file: SettingsFile) -> Wording:
    settings = file.settings
    if settings.language.partition("-")[0].lower() == "en" and not settings.words:
        return ENGLISH, []
    from generator.words.catalogue import as_forms, english_forms, load_language, slots_in

    known, sound, problems = english_forms(), {}, []
    for english, wording in settings.words.items():
        line = file.line_of("words", english)
        if english not in known:
            message = f'Rollpress never writes "{english}"'
            hint = suggest(english, known, '"rollpress words" lists all that it does write.')
            if english == "private":  # A setting that was typed too low. To pass over it would publish something.
                problems.append(Problem(SETTINGS_FILE, line, "unknown-key", message, "Move it to the top."))
                continue
            problems.append(Problem(SETTINGS_FILE, line, "words", message, hint, "warning"))
        try:
            slots = {slot for form in known.get(english, (english,)) for slot in slots_in(form)}
            is_sound = bool(as_forms(wording)) and all(slots_in(form) <= slots for form in as_forms(wording))
        except ValueError:
            slots, is_sound = set(), False
        if is_sound:
            sound[english] = wording
        else:
            names = ", ".join(f"{{{slot}}}" for slot in sorted(slots))
            hint = f"Between braces it may have only: {names}." if slots else "Write it with no braces."
            problems.append(Problem(SETTINGS_FILE, line, "words", f'this wording of "{english}" cannot be used', hint))
    return load_language(settings.language, sound), problems


def in_its_language(kit: Kit) -> Kit:
    """Pages are read in no language, so the few names that we give while reading them are translated here."""
    if kit.language == ENGLISH:
        return kit
    with writing_in(kit.language):
        ours = {
            "Table": worded("Table"),
            "Region": worded("Region"),
            "Rules": worded("Rules"),
            "empty": worded("empty"),
        }
        tables = {ref: _renamed(table, ours) for ref, table in kit.tables.items()}
    return structs.replace(
        kit,
        language=_with_the_authors_dice(kit),
        settings=structs.replace(kit.settings, title=ours.get(kit.settings.title, kit.settings.title)),
        tables=tables,
        regions={id: structs.replace(each, axis=ours.get(each.axis, each.axis)) for id, each in kit.regions.items()},
        usage_dice=tuple(structs.replace(die, empty=ours.get(die.empty, die.empty)) for die in kit.usage_dice),
    )


def _renamed(table: RollTable, ours: dict[str, str]) -> RollTable:
    name = colon().join(ours.get(part, part) for part in re.split(r"(?<! ): ", table.name))
    return table if name == table.name else structs.replace(table, name=name, english_name=table.name)


def _with_the_authors_dice(kit: Kit) -> Language:
    """Some German authors write `W6` and some `d6`, so we write whichever heads most of their tables."""
    headers = (dice.written for table in kit.tables.values() for dice in table.key_heading.find(DiceText))
    letters = Counter(next(filter(str.isalpha, written)) for written in headers)
    letter = max(letters, key=letters.__getitem__, default="d")
    if letter == "d" or "d{sides}" in kit.settings.words:
        return kit.language
    return structs.replace(kit.language, wordings=kit.language.wordings | {"d{sides}": (letter + "{sides}",)})
