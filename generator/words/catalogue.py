"""Reads the Babel catalogues in `templates/words/`. Babel is slow to import, so import this only when needed."""

import gettext
from collections.abc import Mapping
from functools import cache
from string import Formatter

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po
from babel.numbers import get_decimal_symbol

from generator.resources import TEMPLATES
from generator.words.language import Forms, Language

FOLDER = TEMPLATES / "words"
ALL_MESSAGES = "messages.pot"


def shipped_languages() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.po"))


@cache
def read_catalogue(name: str) -> Catalog:
    with (FOLDER / name).open("rb") as file:
        return read_po(file)


def as_forms(text: str | tuple[str, ...] | list[str] | None) -> Forms:
    return (text,) if isinstance(text, str) else tuple(text or ())


def english_forms() -> dict[str, Forms]:
    """Every message, by its singular."""
    return {as_forms(each.id)[0]: as_forms(each.id) for each in read_catalogue(ALL_MESSAGES) if each.id}


def slots_in(wording: str) -> set[str]:
    """Each `{name}`, as written. Raises ValueError for a stray brace."""
    fields = Formatter().parse(wording)
    return {f"{name}:{spec}!{kind or ''}".rstrip(":!") for _, name, spec, kind in fields if name is not None}


def load_language(code: str, own_words: Mapping[str, str | tuple[str, ...]]) -> Language:
    """Our catalogue for this language, if we have one, under the kit's own words."""
    base = code.partition("-")[0].lower()
    shipped = read_catalogue(f"{base}.po") if base in shipped_languages() else ()
    wordings = {as_forms(each.id)[0]: as_forms(each.string) for each in shipped if is_translated(each)}
    wordings |= {english: as_forms(wording) for english, wording in own_words.items()}
    locale = _locale(code)
    forms = list(map(gettext.c2py(get_plural(locale).plural_expr), range(200)))
    in_use = sorted(set(forms))  # French and Spanish have a form for millions, which nobody should have to give.
    in_scripts = (each for each in read_catalogue(ALL_MESSAGES) if any(f.endswith(".js") for f, _ in each.locations))
    return Language(
        code=code,
        wordings=wordings,
        plural_forms=tuple(map(in_use.index, forms)),
        in_scripts=tuple(as_forms(each.id)[0] for each in in_scripts),
        decimal_mark=get_decimal_symbol(locale),
    )


def is_translated(entry: Message) -> bool:
    return bool(entry.id and entry.string) and all(as_forms(entry.string)) and not entry.fuzzy


def _locale(code: str) -> Locale:
    """A language that Babel does not know counts as English does."""
    for name in (code, code.partition("-")[0]):
        try:
            return Locale.parse(name, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
    return Locale("en")
