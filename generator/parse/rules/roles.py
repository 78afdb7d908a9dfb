"""The `[tables.NAME]` settings, matched to real tables and columns."""

from generator.model.problems import UnknownName, suggest
from generator.model.settings import Roles
from generator.model.tables import RollTable
from generator.model.text import slug
from generator.parse.files import SETTINGS_FILE
from generator.parse.rules.scope import Scope
from generator.parse.settings import SettingsFile


def read_roles(scope: Scope, file: SettingsFile) -> dict[str, Roles]:
    found = {}
    for name, roles in file.settings.tables.items():
        try:
            table = scope.kit.table_names.find(name)
        except UnknownName as error:
            scope.problems.append(error.at(SETTINGS_FILE, file.line_of("tables", name)))
        else:
            found[table.ref] = _by_id(scope, file, name, roles, table)
    return found


def _by_id(scope: Scope, file: SettingsFile, name: str, roles: Roles, table: RollTable) -> Roles:
    known = {slug(form): column.id for column in table.columns for form in (column.heading.plain, column.id)}

    def one(role: str, column: str) -> str:
        if column and slug(column) not in known:
            hint = suggest(column, (column.name for column in table.columns))
            error = UnknownName(f'{table.name} has no column called "{column}"', hint)
            scope.problems.append(error.at(SETTINGS_FILE, file.line_of("tables", name, role)))
        return known.get(slug(column), "") if column else ""

    lists = {role: tuple(one(role, column) for column in getattr(roles, role)) for role in ("rolled", "stats", "aside")}
    singles = {role: one(role, getattr(roles, role)) for role in ("subtitle", "boxes", "count", "art")}
    short = {one("short", column): label for column, label in roles.short.items()}
    return Roles(lists["rolled"], lists["stats"], lists["aside"], **singles, short=short)
