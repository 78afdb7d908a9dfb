"""The language that is being written. Outside a build it is English, so the terminal never loads a catalogue."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from msgspec import Struct

Forms = tuple[str, ...]  # A message's wording, or one for each of the language's plural forms.


class Language(Struct, frozen=True):
    """Plain data, so that it can go to a worker and into a cache key."""

    code: str = "en"
    wordings: dict[str, Forms] = {}  # By the English, singular. A message that is not here stays English.
    plural_forms: tuple[int, ...] = ()  # Which form each count below 200 takes. Larger ones repeat from 100.
    in_scripts: tuple[str, ...] = ()  # The messages that the site's scripts need.
    decimal_mark: str = "."

    def wording(self, message: str, plural: str = "", count: int = 1) -> str:
        forms = self.wordings.get(message)
        if not forms:
            return plural if plural and count != 1 else message
        count = abs(count)
        form = self.plural_forms[count if count < 100 else 100 + count % 100] if plural else 0
        return forms[min(form, len(forms) - 1)]


ENGLISH = Language()
_current: ContextVar[Language] = ContextVar("language", default=ENGLISH)
current_language = _current.get


@contextmanager
def writing_in(language: Language) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def worded(message: str, plural: str = "", /, **arguments: object) -> str:
    """As `say`, but translated at once, for where only a string will do. Never put it in an edition or an id."""
    count = arguments.get("count")
    return current_language().wording(message, plural, count if isinstance(count, int) else 0).format(**arguments)


def message(english: str) -> str:
    """Marks a message that is stored now and given to `say` or `worded` later, so that extraction finds it."""
    return english


def colon() -> str:
    """With the space after it. French has one before it too."""
    return worded(":") + " "


def semicolon() -> str:
    return worded(";") + " "


def die_label(sides: int | str) -> str:
    """`d6`, or `W6` in a kit that writes its dice so."""
    return worded("d{sides}", sides=sides)


def with_decimal_mark(number: str) -> str:
    return number.replace(".", current_language().decimal_mark)


def in_a_sentence(noun: str) -> str:
    """A heading such as `Season`, as it stands inside a sentence. German keeps its capital."""
    return noun if current_language().code.lower().partition("-")[0] == "de" else noun.lower()
