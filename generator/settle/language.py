"""The kit's `language` and `[words]`, as the language that its aids are written in."""

from generator.model.problems import Problem, suggest
from generator.parse.files import SETTINGS_FILE
from generator.parse.settings import SettingsFile
from generator.words.language import ENGLISH, Language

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
