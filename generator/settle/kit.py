"""The steps of settling, in order."""

from collections.abc import Container, Mapping
from typing import Any, TypeVar

from msgspec import Struct, structs

from generator.model.kit import Kit
from generator.model.problems import Problem
from generator.parse.files import SETTINGS_FILE
from generator.parse.settings import SettingsFile
from generator.settle.defaults import with_defaults
from generator.settle.language import in_its_language
from generator.settle.names import NameResolver
from generator.settle.party import party_faults
from generator.words.language import writing_in

Options = Mapping[str, Any]  # The command line's settings, by dotted key such as "cards.size".
T = TypeVar("T", bound=Struct)


def settle(kit: Kit, file: SettingsFile, damaged: Container[str] = ()) -> tuple[Kit, list[Problem]]:
    """Fills in the defaults, and resolves every name. `damaged` has the rules whose faults are already reported."""
    resolver = NameResolver(kit, file, damaged)
    kit = in_its_language(kit)
    with writing_in(kit.language):
        settings = with_defaults(kit)
    kit = structs.replace(kit, settings=resolver.resolve(settings))
    party = [error.at(SETTINGS_FILE, file.line_of("party", name)) for name, error in party_faults(kit).items()]
    return kit, resolver.problems + party


def with_options(kit: Kit, options: Options) -> Kit:
    """Options go over the settled kit, so `--independent` reaches a default deck too. Raises `UnknownName`."""
    settings = kit.settings
    for key, value in options.items():
        settings = _with_option(settings, key.split("."), value)
    kit = structs.replace(kit, settings=settings)
    for error in party_faults(kit).values():
        raise error
    return kit


def _with_option(section: T, path: list[str], value: Any) -> T:
    """An option for a repeated section, such as `[[deck]]`, applies to each."""
    key, *rest = path
    inner = getattr(section, key)
    if rest and isinstance(inner, tuple):
        value = tuple(_with_option(each, rest, value) for each in inner)
    elif rest:
        value = _with_option(inner, rest, value)
    return structs.replace(section, **{key: value})
