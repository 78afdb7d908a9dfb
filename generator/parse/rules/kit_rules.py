"""Reads all the rules that join a kit's tables, in the order that they depend on each other."""

from msgspec import structs

from generator.model.kit import Kit
from generator.parse.rules.effects import EffectReader
from generator.parse.rules.procedures import read_procedures
from generator.parse.rules.regions import read_regions
from generator.parse.rules.roles import read_roles
from generator.parse.rules.rows import finish_tables
from generator.parse.rules.scope import Scope
from generator.parse.rules.usage import read_usage_dice
from generator.parse.settings import SettingsFile


def read_rules(scope: Scope, settings_file: SettingsFile) -> Kit:
    """The scope's kit, with its rules. Their problems are left in the scope."""
    procedures = read_procedures(scope)
    scope.steps = {ref for procedure in procedures for ref in procedure.steps}
    scope.kit.roles.update(read_roles(scope, settings_file))
    usage_dice = read_usage_dice(scope)
    effects = EffectReader(scope, procedures, usage_dice)
    tables = finish_tables(scope, effects)
    return structs.replace(
        scope.kit,
        tables=tables,
        procedures=procedures,
        marks=effects.marks,
        regions=read_regions(scope),
        usage_dice=usage_dice,
    )
